"""A file that names code never makes it run."""

from pathlib import Path

import pytest

from homeland_defense.errors import GameError
from homeland_defense.outside import code
from homeland_defense.play.lineup import Lineup
from homeland_defense.play.matches import start_match
from homeland_defense.play.recording import Recorder, resume
from homeland_defense.replay.playback import Playback
from homeland_defense.research.study.design import open_study
from homeland_defense.storage.brains import save_brain
from homeland_defense.storage.settings import SettingsFile
from tests.storage.playing import level_from, play_on, small_brain

NAME = "telltale.py:f"
RAN = Path("ran")


@pytest.fixture(autouse=True)
def telltale(run):
    Path("telltale.py").write_text("open('ran', 'w').close()\ndef f(view): return getattr(view, 'direct', 0)")
    code._loaded.clear()


def test_a_brain_that_was_trained_against_code(run):
    brain = small_brain()
    save_brain(brain.grown(brain.warband, defender=NAME), Path("a.npz"))
    again = "train --resume a.npz --level glade.yaml --trials 1"
    assert run("evaluate --brain a.npz --level glade.yaml --matches 1 --record tapes").status == 0
    for options in "", "--defender=":
        assert f"--defender {NAME}" in run(f"{again} {options}").err
    for line in "brains show a.npz", f"{again} --defender ring", f"{again} --replays tapes":
        assert run(line).status == 0
    assert not RAN.exists()
    assert run(f"{again} --defender {NAME}").status == 0 and RAN.exists()


def test_an_unfinished_match_against_code():
    code.load(NAME)
    lineup = Lineup(level_from(), brain=NAME)
    match = start_match(lineup)
    recorder = Recorder(match, lineup)
    play_on(match, recorder, until=60)
    recorder.save()
    RAN.unlink(), code._loaded.clear()
    Playback(recorder.path)
    for going_on in lambda: resume(recorder.path), lambda: start_match(lineup):
        with pytest.raises(GameError, match=f"--brain {NAME}"):
            going_on()
    assert recorder.path.exists() and not RAN.exists()


def test_a_study():
    Path("study.yaml").write_text(f"brains: {{memas-e: '{NAME}'}}")
    with pytest.raises(GameError, match="telltale"):
        open_study("pilot", Path("study.yaml"))
    assert not RAN.exists()


def test_settings(home):
    home.mkdir()
    (home / "settings.yaml").write_text(f"opponent: '{NAME}'\nbrain: '{NAME}'")
    assert SettingsFile().settings.opponent == "memas-e" and not RAN.exists()
