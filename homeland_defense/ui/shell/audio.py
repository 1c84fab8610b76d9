"""Effects and music, played by name. With no audio device pyglet's silent driver takes them."""

import math
import time
from collections.abc import Callable
from contextlib import suppress

import arcade
from pyglet.media import Player, get_audio_driver

from homeland_defense.storage.folders import shipped_assets
from homeland_defense.storage.settings import Settings
from homeland_defense.ui.field import looks

# The shortest gap, in real seconds, between two plays of a sound of battle, and between any two of them.
_BATTLE_GAPS = {"arrow": 0.2, "bolt": 0.2, "stone": 0.3, "impact": 0.3, "glance": 0.25}
_BATTLE_GAPS |= {raider.fall_sound: 0.25 for raider in looks.RAIDERS.values()}
_BATTLE_GAPS |= {missile.hit_sound: 0.3 for missile in looks.MISSILES.values()}
_BATTLE_GAPS |= {"pot": 0.3, "bees": 0.4, "hornets": 0.4, "chop": 0.2}
_BATTLE_GAP = 0.08
_OTHER_GAPS = {"intruder": 0.35, "horn": 1.5, "alarm": 1.5, "news": 0.8, "fear-empty": 0.8}
_USUAL_GAP = 0.05
_FADE_SECONDS = 0.8
_RETRY_SECONDS = 1.0
# When the last output goes, Windows fails each call, and then pyglet drops its engine until one returns.
_NO_OUTPUT = (OSError, AttributeError)


class Audio:
    def __init__(self, settings: Settings, clock: Callable[[], float] = time.monotonic) -> None:
        self._settings = settings
        self._clock = clock
        self._sounds = {path.stem: arcade.Sound(path) for path in (shipped_assets() / "sounds").glob("*.wav")}
        self._played: dict[str, float] = {}
        self._battle_played = -math.inf
        self._wanted: str | None = None
        self._fade = 0.0
        self._next_try = -math.inf  # at starting the music
        self.playing: str | None = None
        self.music: Player | None = None

    def play(self, name: str) -> bool:
        """Play an effect, unless it would crowd the last. Returns whether it was played."""
        sound, now = self._sounds[name], self._clock()
        gap = _BATTLE_GAPS.get(name) or _OTHER_GAPS.get(name, _USUAL_GAP)
        if self._settings.effects_volume == 0 or now - self._played.get(name, -math.inf) < gap:
            return False
        if name in _BATTLE_GAPS:
            if now - self._battle_played < _BATTLE_GAP:
                return False
            self._battle_played = now
        self._played[name] = now
        with suppress(*_NO_OUTPUT):
            sound.play(_gain(self._settings.effects_volume))
            return True
        return False

    def play_music(self, name: str | None) -> None:
        """Fade out what is playing, if it is another piece, then fade this one in."""
        self._wanted = name

    def update(self, seconds: float) -> None:
        _forget_destroyed_voices()
        step = seconds / _FADE_SECONDS
        self._fade = min(1, self._fade + step) if self.playing == self._wanted else max(0, self._fade - step)
        if self._fade == 0 and self.playing != self._wanted:
            self.stop_music()
            self.playing = self._wanted
        volume = self._fade * _gain(self._settings.music_volume)
        with suppress(*_NO_OUTPUT):
            if self.playing and self.music is None and self._clock() >= self._next_try:
                self._next_try = self._clock() + _RETRY_SECONDS
                self.music = self._sounds[f"music-{self.playing}"].play(0, loop=True)
            if self.music and self.music.volume != volume:
                self.music.volume = volume

    def stop_music(self) -> None:
        if self.music:
            with suppress(*_NO_OUTPUT):
                arcade.stop_sound(self.music)
        self.music = self.playing = None
        self._next_try = -math.inf


def _forget_destroyed_voices() -> None:
    """While Windows has no output. pyglet would use them again when one returns, and crash."""
    engine = getattr(get_audio_driver(), "_xa2_driver", None)
    if engine and engine._xaudio2 is None:
        engine._emitting_voices.clear()


def _gain(volume: float) -> float:
    """Equal steps of a slider should sound like equal steps."""
    return volume**1.5
