import wave

import numpy as np
import pytest

from homeland_defense.storage.folders import shipped_assets
from homeland_defense.storage.settings import Settings
from homeland_defense.ui.shell.audio import Audio

FILES = sorted((shipped_assets() / "sounds").glob("*.wav"))


def samples(path):
    with wave.open(str(path)) as file:
        return np.frombuffer(file.readframes(file.getnframes()), "<i2") / 32768


def test_sounds_are_audible_and_never_clip():
    peaks = [np.abs(samples(path)).max() for path in FILES]
    assert min(peaks) > 0.1
    assert max(peaks) < 0.7


def test_no_sound_clicks_at_its_ends_or_where_it_loops():
    for path in FILES:
        sound = samples(path)
        if path.stem.startswith("music"):
            # A jump at the seam would show as a bend sharper than nearly any in the piece.
            bends = np.abs(np.diff(np.roll(sound, 2), 2))
            assert bends[:2].max() < np.quantile(bends, 0.999), path.name
        else:
            assert np.abs(sound[[0, -1]]).max() < 0.001, path.name


def test_a_crowded_battle_is_thinned_but_the_players_own_sounds_are_not():
    now = 0.0
    audio = Audio(Settings(), clock=lambda: now)
    heard = 0
    for frame in range(60):
        now = frame / 60
        heard += sum(audio.play(name) for name in ["arrow", "stone", "cavalry-falls", "glance", "impact"] * 5)
    assert 6 <= heard <= 13
    assert audio.play("build")


def test_the_volumes_are_separate_and_music_changes_by_fading():
    audio = Audio(Settings(effects_volume=0, music_volume=1))
    assert not audio.play("click")
    audio.play_music("menu")
    audio.update(1)
    audio.update(1)
    assert audio.music.volume == 1
    audio.play_music("match")
    audio.update(0.4)
    assert (audio.playing, audio.music.volume) == ("menu", pytest.approx(0.5))
    audio.update(1)
    assert audio.playing == "match"
    audio.stop_music()
