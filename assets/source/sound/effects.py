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
    voice,
    wood,
)

Effects = dict[str, tuple[float, Wave]]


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


def _clatter(strike: Callable[[float, float], Wave], pitches: tuple[int, ...], gap: float) -> Wave:
    """Things that tumble, each sooner and softer than the last."""
    return mixed((gap * i**0.85, 0.8**i, strike(pitch, 0.16)) for i, pitch in enumerate(pitches))


def _falls() -> Effects:
    thud = mixed([(0, 1, glide(300, 120, 0.16, 20)), (0, 0.6, noise(0.1, 400, 2200, 45))])
    falls = {
        "cavalry": (0.35, voice((820, 1050, 900, 640), 0.3, (900, 1900), 0.07)),
        "infantry": (0.5, _clatter(_metal, (820, 1130, 690), 0.06)),
        "wader": (
            0.8,
            mixed([(0, 1, _clatter(wood, (980, 1240), 0.05)), (0.06, 0.7, noise(0.24, 900, 5000, 13))]),
        ),
        "sapper": (1.1, _clatter(wood, (150, 230, 120, 190, 260), 0.07)),
        "shieldbearer": (0.9, mixed([(0, 0.6, _metal(310, 0.3)), (0.09, 1, drum(62, 0.25))])),
    }
    return {f"{look}-falls": (0.27, mixed([(0, 1, thud), (0.02, *own)])) for look, own in falls.items()}


def _fire_and_bees() -> Effects:
    swarm = mixed(
        (0.03 * i, 1, voice((f, f * 1.2, f * 1.05), 0.36, (700, 1800), 0.02))
        for i, f in enumerate((196, 221, 243))
    )
    shards = _clatter(_metal, (2300, 3100, 2700), 0.025)
    return {
        "pot": (
            0.25,
            mixed(
                [
                    (0, 0.5, _metal(420, 0.15)),
                    (0.02, 1, _whoosh(0.38, 120, 600)),
                    (0.05, 0.3, _whoosh(0.3, 2500, 6000)),
                ]
            ),
        ),
        "bees": (0.17, swarm),
        "hornets": (
            0.2,
            mixed(
                (0.04 * i, 1, voice((f, f * 1.5, f), 0.3, (500, 1300), 0.04))
                for i, f in enumerate((118, 139))
            ),
        ),
        "arrows-hit": (0.15, mixed([(0, 1, wood(520, 0.07)), (0, 0.5, noise(0.05, 1500, 5000, 70))])),
        "fire-hit": (0.28, mixed([(0, 0.35, shards), (0.02, 1, shaped(noise(0.45, 90, 800, 6), 0.05, 0.2))])),
        "bees-hit": (0.16, voice((330, 560, 300, 480), 0.2, (1200, 2600), 0.05)),
    }


def _pieces_and_signs() -> Effects:
    shout = mixed(
        (0.035 * i, 1, voice((f, f * 1.35, f * 1.3, f), 0.34, (720, 1150, 2500)))
        for i, f in enumerate((190, 226))
    )
    timbers = _clatter(wood, (130, 210, 160, 290, 110, 240, 330), 0.085)
    return {
        "chop": (0.24, mixed([(0, 1, wood(270)), (0, 0.5, noise(0.06, 1200, 4500, 60))])),
        "palisade-breaks": (
            0.5,
            mixed([(0, 0.9, noise(0.3, 500, 3800, 14)), (0, 1, drum(60, 0.5)), (0.05, 1, timbers)]),
        ),
        "trap": (
            0.4,
            mixed(
                [
                    (0, 1, wood(420, 0.06)),
                    (0.04, 0.8, _metal(1350, 0.3)),
                    (0.04, 0.8, _whoosh(0.12, 2500, 7000)),
                ]
            ),
        ),
        "decoy-exposed": (
            0.34,
            mixed(
                [
                    (0, 0.5, voice((70, 95, 60), 0.35, (600, 1400), 0.1)),
                    (0.32, 1, _clatter(wood, (200, 310), 0.08)),
                ]
            ),
        ),
        "rally": (0.3, _call((0, "A4", 0.13), (0.11, "D5", 0.25))),
        "alarm": (
            0.42,
            mixed(
                [(0, 0.8, shout), (0.2, 1, _call((0, "Eb4", 0.14), (0.14, "A4", 0.14), (0.28, "A4", 0.36)))]
            ),
        ),
        "news": (0.16, reverberant(_run(harp, "E5 A5 B5", 0.05, 0.4), 0.4, 0.3)),
        "fear-empty": (0.22, reverberant(_run(bell, "B5 F5 D5", 0.09, 0.5), 0.4, 0.3)),
        "captain-falls": (
            0.5,
            mixed(
                [
                    (0, 1.2, drum(58, 0.6)),
                    (0.05, 1, _call((0, "A3", 0.25), (0.22, "F3", 0.25), (0.44, "D2 D3", 0.7))),
                ]
            ),
        ),
    }


def effects() -> Effects:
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
        **_falls(),
        **_fire_and_bees(),
        **_pieces_and_signs(),
    }
