import pytest

from homeland_defense.errors import GameError
from homeland_defense.play.lineup import Lineup
from homeland_defense.play.matches import start_match
from homeland_defense.storage.brains import save_brain
from homeland_defense.storage.rivals import Rival
from memas_core.archive import write_archive
from memas_core.config import Teaching
from tests.storage.playing import level_from, small_brain

RIVAL = Rival(Teaching.MEMAS_E)


def meet_the_rival():
    return start_match(Lineup(level_from(), rival=True))


@pytest.mark.parametrize("place", [0.01, 0.5], ids=["header", "minds"])
def test_a_damaged_rival_is_set_aside_and_a_new_one_begins(place):
    save_brain(small_brain(), RIVAL.path)
    damaged = bytearray(RIVAL.path.read_bytes())
    at = int(place * len(damaged))
    damaged[at : at + 200] = bytes(200)
    RIVAL.path.write_bytes(damaged)
    with pytest.raises(GameError, match="kept as") as told:
        meet_the_rival()
    (aside,) = RIVAL.path.parent.iterdir()
    assert aside.name in str(told.value) and aside.read_bytes() == damaged
    assert RIVAL.about is None and meet_the_rival().warband.size != small_brain().warband.size


def test_a_rival_from_another_release_is_left_as_it_is():
    header, arrays = small_brain().parts()
    write_archive(RIVAL.path, header | {"version": header["version"] + 1}, arrays)
    before = RIVAL.path.read_bytes()
    with pytest.raises(GameError, match="release"):
        meet_the_rival()
    assert RIVAL.path.read_bytes() == before
