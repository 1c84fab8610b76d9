"""Windows refuses to replace, move or delete a file while another program, such as a virus scanner, has it open."""

import os
from collections import Counter

import pytest

from homeland_defense.errors import GameError
from homeland_defense.replay import replays
from homeland_defense.storage import brain_index
from homeland_defense.storage.brains import save_brain, save_new_brain
from homeland_defense.storage.rivals import Rival
from homeland_defense.storage.settings import SettingsFile
from memas_core import files
from memas_core.config import Teaching
from tests.storage.playing import finished, small_brain


def scan_each_file(monkeypatch, refusals):
    tries = Counter()

    def held(change):
        def attempt(path, *more, **options):
            tries[change, str(path)] += 1
            if os.path.lexists(path) and tries[change, str(path)] <= refusals:
                raise PermissionError(13, "The file is being used by another process")
            return change(path, *more, **options)

        return attempt

    for name in "replace", "rename", "unlink":
        monkeypatch.setattr(os, name, held(getattr(os, name)))
    monkeypatch.setattr(files, "PAUSES", [0] * len(files.PAUSES))


def test_a_file_that_is_open_for_a_moment_is_saved_renamed_and_deleted(monkeypatch, home):
    brain, rival = small_brain(), Rival(Teaching.MEMAS_E)
    scan_each_file(monkeypatch, refusals=3)
    brain_index.rename_brain(save_new_brain(brain).stem, "wolf")
    assert brain.is_saved_in(home / "brains/wolf.npz")
    brain_index.delete_brain("wolf")
    save_brain(brain, rival.path)
    for frozen in True, False:
        rival.freeze(frozen)
    rival.reset()
    replays.keep(path := finished()[0])
    replays.delete(path)
    left = {(file.parent.name, file.suffix) for file in home.rglob("*") if file.is_file()}
    assert left == {("warbands", ".npz"), ("rivals", ".reset")}
    (home / "settings.yaml").write_text("[")
    assert "It is kept as" in SettingsFile().problem


def test_a_file_that_stays_open_is_left_as_it_was_and_the_cause_is_told(monkeypatch, home):
    first, second = small_brain(0), small_brain(1)
    save_brain(first, path := home / "wolf.npz")
    scan_each_file(monkeypatch, refusals=100)
    with pytest.raises(GameError, match="used by another process"):
        save_brain(second, path)
    assert first.is_saved_in(path)
