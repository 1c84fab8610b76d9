import pytest

from memas_core.regrouping import enlarged
from memas_core.snapshot import fingerprint, restored, snapshot
from memas_core.society import new_society
from tests.core.worlds import BODIES, LIVELY, SHAPE, blank, play_trial, played


@pytest.mark.parametrize("config", [LIVELY, LIVELY.but(search="greedy", resonance="and")])
def test_an_enlarged_society_goes_on_as_one_restored_into_as_many_places(config):
    def roomier():
        return new_society(config, SHAPE, [*BODIES, *BODIES[:3]], 0)

    society = played(blank(config), 12)
    assert (society.memes.pool.classes > society.memes.pool.banks) == (config is not LIVELY)
    twin = restored(roomier(), snapshot(society))
    twin.agents["newcomer"][: len(BODIES)] = society.agents["newcomer"]
    larger = enlarged(society, roomier())
    for _ in range(6):
        larger, twin = play_trial(larger, SHAPE), play_trial(twin, SHAPE)
    assert fingerprint(larger) == fingerprint(twin)
