"""Files as the first release saved them. Never make them again: a new version of a format adds its own.

The samples of the database, a study and ratings are among the studies' tests.
"""

import shutil
from pathlib import Path

import pytest

from homeland_defense.play.recording import resume
from homeland_defense.replay import replays
from homeland_defense.replay.playback import OtherRules, Rerun
from homeland_defense.replay.replay_file import read_header
from homeland_defense.sim.state.commands import Order
from homeland_defense.storage.brains import load_brain
from homeland_defense.storage.levels import read_level
from homeland_defense.storage.settings import SettingsFile
from homeland_defense.training.recorded import read_recording
from homeland_defense.training.train import train
from memas_core import archive

SAMPLES = Path(__file__).with_name("samples")


@pytest.mark.parametrize("mode", ["siege", "escort"])
def test_a_brain_trains_on_in_a_level(mode):
    brain, level = load_brain(SAMPLES / f"{mode}-brain-1.npz"), read_level(SAMPLES / f"{mode}-level-1.yaml")
    assert (brain.about.mode.word, brain.about.raiders, brain.about.trials) == (mode, 8, 12)
    assert train(brain.warband, level, 1, seed=0).trials == 13


@pytest.mark.parametrize(("mode", "intruders"), [("siege", 23), ("escort", 9)])
def test_a_replay_shows_its_result_and_gives_its_orders_under_any_rules(mode, intruders):
    path = SAMPLES / f"{mode}-1.replay"
    header = read_header(replays.import_file(path))
    assert (header.mode, header.result.intruders, header.rating.routes) == (mode, intruders, 4)
    assert read_recording(path).orders


@pytest.mark.parametrize("mode", ["siege", "escort"])
def test_a_replay_plays_as_it_was_recorded(mode):
    """If this fails the rules have changed, and nobody's replays will play."""
    rerun = Rerun(SAMPLES / f"{mode}-1.replay")
    list(rerun.verify())
    assert rerun.match.intruders == rerun.header.result.intruders


@pytest.mark.parametrize("change", ["orders", "result"])
@pytest.mark.parametrize("mode", ["siege", "escort"])
def test_an_altered_replay_is_noticed(mode, change, tmp_path):
    header, arrays = (
        archive.read_header(SAMPLES / f"{mode}-1.replay"),
        archive.read_arrays(SAMPLES / f"{mode}-1.replay"),
    )
    if change == "orders":
        arrays["orders"][arrays["orders"][:, 1] == Order.BUILD, 3] ^= 1  # the other tower
    else:
        header["result"]["felled"] += 1
    archive.write_archive(tmp_path / "altered.replay", header, arrays)
    with pytest.raises(OtherRules, match="altered"):
        list(Rerun(tmp_path / "altered.replay").verify())


def test_an_unfinished_match_is_continued():
    shutil.copytree(SAMPLES / "unfinished-1", replays.folder())
    (entry,) = replays.unfinished()
    _, match, _ = resume(entry.path)
    assert match.tick == 200 and match.towers()


def test_settings_are_read(home):
    home.mkdir()
    shutil.copy(SAMPLES / "settings-1.yaml", home / "settings.yaml")
    file = SettingsFile()
    assert file.problem is None and (file.settings.music_volume, file.settings.difficulty) == (
        0.25,
        "warlords",
    )
