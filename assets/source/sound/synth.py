"""Instruments and mixing. A sound is an array of samples; a pitch is a name such as "F#4"."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

RATE = 22050
Wave = NDArray[np.float64]

_SEMITONES = {"C": -9, "D": -7, "E": -5, "F": -4, "G": -2, "A": 0, "B": 2}


def hertz(pitch: str) -> float:
    accidental = pitch.count("#") - pitch.count("b")
    return 440 * 2 ** ((_SEMITONES[pitch[0]] + accidental) / 12 + int(pitch[-1]) - 4)


def clock(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE)) / RATE


def shaped(wave: Wave, attack: float = 0.002, release: float = 0.02) -> Wave:
    """Fade both ends, since a sudden start or stop is heard as a click."""
    time = np.arange(len(wave)) / RATE
    rise, fall = np.minimum(time / attack, 1), np.minimum(time[::-1] / release, 1)
    return wave * (np.sin(rise * np.pi / 2) * np.sin(fall * np.pi / 2)) ** 2


def filtered(wave: Wave, low: float, high: float) -> Wave:
    frequency = np.fft.rfftfreq(len(wave), 1 / RATE) + 1e-6
    gain = 1 / np.sqrt((1 + (low / frequency) ** 4) * (1 + (frequency / high) ** 6))
    return np.fft.irfft(np.fft.rfft(wave) * gain, len(wave))


def noise(seconds: float, low: float, high: float, decay: float = 0) -> Wave:
    time = clock(seconds)
    wave = filtered(np.random.default_rng(len(time)).standard_normal(len(time)), low, high)
    return shaped(wave / np.abs(wave).max() * np.exp(-decay * time))


def ringing(frequency: float, seconds: float, modes: Iterable[tuple[float, float, float]]) -> Wave:
    """A struck or plucked body. A mode is a ratio to the frequency, a strength and a rate of decay."""
    time = clock(seconds)
    wave = np.zeros(len(time))
    for ratio, strength, decay in modes:
        if frequency * ratio < 0.45 * RATE:
            wave += strength * np.sin(2 * np.pi * frequency * ratio * time) * np.exp(-decay * time)
    return shaped(wave, release=seconds / 4)


def glide(start: float, end: float, seconds: float, decay: float) -> Wave:
    time = clock(seconds)
    frequency = end + (start - end) * np.exp(-5 * time / seconds)
    return shaped(np.sin(2 * np.pi * np.cumsum(frequency) / RATE) * np.exp(-decay * time))


def _blown(
    frequency: float, seconds: float, harmonics: Sequence[float], vibrato: float, swell: float
) -> Wave:
    time = clock(seconds)
    waver = vibrato * np.sin(2 * np.pi * 5.1 * time) * np.minimum(time / 0.6, 1)
    phase = 2 * np.pi * frequency * np.cumsum(1 + waver) / RATE
    wave = np.zeros(len(time))
    for number, strength in enumerate(harmonics, 1):
        # Higher harmonics speak later, which is what makes a breath sound like one.
        wave += strength * shaped(np.sin(number * phase), swell * (1 + 0.25 * number), 2 * swell)
    return wave


def harp(pitch: str, seconds: float = 2.4) -> Wave:
    modes = [(n, np.sin(0.27 * np.pi * n) / n**1.7, 1.2 + 0.9 * n) for n in range(1, 11)]
    return ringing(hertz(pitch), seconds, modes)


def bell(pitch: str, seconds: float = 0.9) -> Wave:
    return ringing(hertz(pitch), seconds, [(1, 1, 5), (2, 0.3, 8), (3.01, 0.12, 12), (4.2, 0.06, 20)])


def flute(pitch: str, seconds: float) -> Wave:
    frequency = hertz(pitch)
    breath = shaped(noise(seconds, frequency, 3 * frequency), 0.05, 0.1)
    return _blown(frequency, seconds, [1, 0.2, 0.11, 0.02], 0.004, 0.05) + 0.04 * breath


def horn(pitch: str, seconds: float) -> Wave:
    return _blown(hertz(pitch), seconds, [0.8, 0.75, 0.5, 0.3, 0.18, 0.1, 0.05, 0.02], 0.002, 0.035) / 2


def strings(pitch: str, seconds: float) -> Wave:
    harmonics = [1, 0.4, 0.2, 0.08, 0.03]
    voices = [_blown(hertz(pitch) * detune, seconds, harmonics, 0.001, 0.45) for detune in (0.997, 1, 1.002)]
    return (voices[0] + 2 * voices[1] + voices[2]) / 4


def voice(pitches: Sequence[float], seconds: float, formants: Sequence[float], tremble: float = 0) -> Wave:
    """A throat or a wing: a buzz that slides through these frequencies, and rings near its formants."""
    time = clock(seconds)
    frequency = np.interp(time, np.linspace(0, seconds, len(pitches)), pitches)
    frequency *= 1 + tremble * np.sin(2 * np.pi * 23 * time)
    phase, wave = 2 * np.pi * np.cumsum(frequency) / RATE, np.zeros(len(time))
    for number in range(1, int(0.45 * RATE / frequency.max())):
        ring = sum(1 / (1 + ((number * frequency - formant) / (0.16 * formant)) ** 2) for formant in formants)
        wave += ring * np.sin(number * phase) / number**0.8
    return shaped(wave / np.abs(wave).max(), 0.12 * seconds, 0.5 * seconds)


def wood(frequency: float, seconds: float = 0.12) -> Wave:
    body = ringing(frequency, seconds, [(1, 1, 45), (2.45, 0.5, 70), (4.1, 0.2, 110)])
    return body + 0.3 * noise(seconds, 800, 4000, 160)


def drum(frequency: float = 80, seconds: float = 0.45) -> Wave:
    return glide(1.7 * frequency, frequency, seconds, 10) + 0.25 * noise(seconds, 150, 900, 35)


def mixed(parts: Iterable[tuple[float, float, Wave]], loop: float | None = None) -> Wave:
    """Parts are a start in seconds, a gain and a sound. In a loop, what runs past the end wraps round."""
    placed = [(round(start * RATE), gain * wave) for start, gain, wave in parts]
    total = np.zeros(round(loop * RATE) if loop else max(start + len(wave) for start, wave in placed))
    for start, wave in placed:
        total[(start + np.arange(len(wave))) % len(total)] += wave
    return total


def reverberant(wave: Wave, seconds: float, share: float, loop: bool = False) -> Wave:
    room = shaped(noise(seconds, 200, 3000, 6.5 / seconds), attack=0.03)
    dry = wave if loop else np.pad(wave, (0, len(room)))
    wet = np.fft.irfft(np.fft.rfft(dry) * np.fft.rfft(room / np.linalg.norm(room), len(dry)), len(dry))
    return dry + share * wet
