import uuid

import pytest

from homeland_defense.storage.folders import HOME_VARIABLE


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty data folder, so that no test can touch a player's own."""
    folder = tmp_path / "home"
    monkeypatch.setenv(HOME_VARIABLE, str(folder))
    return folder


@pytest.fixture(autouse=True)
def checkpoint_folder(tmp_path_factory, monkeypatch):
    """Apart from the player's own, and from those of other tests."""
    folder = tmp_path_factory.getbasetemp() / "checkpoints" / uuid.uuid4().hex
    monkeypatch.setattr("homeland_defense.replay.checkpoints.folder", lambda: folder)
    return folder
