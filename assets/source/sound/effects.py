"""Each effect, with its peak level. Those heard many times a second are the quietest and shortest."""

from collections.abc import Callable

from assets.source.sound.synth import (
    Wave,
    bell,
    drum,
    glide,
    harp,
    horn,
    mixed,
    noise,
    reverberant,
    ringing,
    shaped,
    wood,
)


def _run(instrument: Callable[[str, float], Wave], pitches: str, gap: float, seconds: float) -> Wave:
    return mixed((gap * i, 1, instrument(pitch, seconds)) for i, pitch in enumerate(pitches.split()))


def _whoosh(seconds: float, low: float, high: float) -> Wave:
    return shaped(noise(seconds, low, high), 0.35 * seconds, 0.65 * seconds)


def _metal(frequency: float, seconds: float) -> Wave:
    return ringing(frequency, seconds, [(1, 1, 22), (1.51, 0.6, 28), (2.32, 0.4, 40), (2.9, 0.2, 55)])


def _call(*notes: tuple[float, str, float]) -> Wave:
    """Horns: a start, the pitches that sound together, and a length."""
    parts = ((start, 1, horn(pitch, seconds)) for start, chord, seconds in notes for pitch in chord.split())
    return reverberant(mixed(parts), 0.9, 0.3)


def effects() -> dict[str, tuple[float, Wave]]:
    victory = _call(
        (0, "D4", 0.2),
        (0.18, "F#4", 0.2),
        (0.36, "A4", 0.2),
        (0.54, "G3 G4 B4", 0.42),
        (0.92, "A3 E4 C#5", 0.4),
        (1.3, "D3 A3 F#4 D5", 1.3),
    )
    defeat = _call(
        (0, "D3 A3 F4", 0.6), (0.55, "Bb2 G3 D4", 0.6), (1.1, "A2 E3 C#4", 0.6), (1.65, "D2 F3 D4", 1.3)
    )
    hammering = mixed((0.11 * i, 1 - 0.12 * i, wood(pitch)) for i, pitch in enumerate((310, 370, 335)))
    coins = mixed((0.055 * i, 1, _metal(pitch, 0.25)) for i, pitch in enumerate((2100, 2640, 2350, 3130)))
    twang = ringing(196, 0.16, [(n, 1 / n, 24 + 5 * n) for n in range(1, 8)])
    return {
        "click": (0.22, wood(760, 0.07)),
        "build": (0.5, mixed([(0, 1, hammering), (0, 0.5, drum(110, 0.2))])),
        "finished": (0.34, reverberant(_run(harp, "A4 D5", 0.08, 0.6), 0.4, 0.25)),
        "sell": (0.3, mixed([(0, 0.9, wood(240)), (0.04, 1, coins)])),
        "undo": (0.3, mixed([(0, 1, glide(700, 300, 0.2, 12)), (0, 0.4, _whoosh(0.2, 500, 2000))])),
        "upgrade": (0.42, mixed([(0, 0.8, hammering), (0.2, 0.7, _run(bell, "D5 F5 A5 D6", 0.07, 0.7))])),
        "refusal": (0.36, mixed([(0, 1, wood(190, 0.14)), (0.11, 1, wood(150, 0.18))])),
        "arrow": (0.2, mixed([(0, 0.6, twang), (0.01, 1, _whoosh(0.15, 1500, 4200))])),
        "bolt": (0.27, mixed([(0, 1, wood(210)), (0, 0.7, twang), (0.02, 0.8, _whoosh(0.2, 900, 2800))])),
        "stone": (0.27, mixed([(0, 0.8, wood(140, 0.18)), (0.03, 1, _whoosh(0.34, 220, 900))])),
        "impact": (0.3, mixed([(0, 1, drum(70, 0.28)), (0, 0.8, noise(0.28, 250, 1800, 16))])),
        "kill": (0.27, mixed([(0, 1, glide(300, 120, 0.16, 20)), (0, 0.6, noise(0.1, 400, 2200, 45))])),
        "glance": (0.17, _metal(1750, 0.18)),
        "intruder": (
            0.45,
            mixed([(0, 1, drum(90, 0.3)), (0, 0.7, wood(170)), (0.03, 0.4, bell("Eb4", 0.5))]),
        ),
        "horn": (0.45, _call((0, "D3", 0.42), (0.36, "D3 A3", 1.1))),
        "early": (0.4, mixed([(0, 1, _call((0, "A3", 0.15), (0.14, "D4", 0.35))), (0.25, 0.25, coins)])),
        "victory": (0.6, mixed([(0, 1, victory), (0.54, 1, drum()), (1.3, 1.5, drum())])),
        "defeat": (0.5, mixed([(0, 1, defeat), (1.65, 1.5, drum(60, 0.8))])),
        "star": (0.36, reverberant(_run(bell, "A5 D6", 0.05, 0.7), 0.5, 0.3)),
    }
