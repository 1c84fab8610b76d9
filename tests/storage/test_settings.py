import pytest

from homeland_defense.storage.folders import HOME_VARIABLE
from homeland_defense.storage.settings import Settings, SettingsFile


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setenv(HOME_VARIABLE, str(tmp_path))
    return tmp_path / "settings.yaml"


def test_changes_persist(path):
    file = SettingsFile()
    file.settings.music_volume, file.settings.window_size, file.settings.opponent = (
        0.25,
        (1600, 900),
        "memas-c",
    )
    file.save()
    assert SettingsFile().settings == file.settings != Settings()


@pytest.mark.parametrize("damage", [b"", b"\xff\x00\x81", b"a: [", b"music_volume: 7", b"- 1", b"[" * 3000])
def test_a_damaged_file_is_set_aside(path, damage):
    path.write_bytes(damage)
    file = SettingsFile()
    (aside,) = path.parent.glob("settings.damaged-*")
    assert file.settings == Settings()
    assert aside.name in file.problem
    assert aside.read_bytes() == damage


def test_a_newer_file_is_left_untouched(path):
    path.write_text("version: 2\nmusic_volume: loud")
    file = SettingsFile()
    file.settings.full_screen = True
    file.save()
    assert "newer" in file.problem
    assert path.read_text() == "version: 2\nmusic_volume: loud"
