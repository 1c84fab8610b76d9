"""Two loops in D Dorian, so that the pitched effects are in tune with both."""

from collections.abc import Callable, Iterator

from assets.source.sound.synth import Wave, drum, flute, harp, mixed, reverberant, strings, wood

Part = tuple[float, float, Wave]

_CHORDS = {
    "Dm": "D3 A3 D4 F4 A4",
    "C": "C3 G3 C4 E4 G4",
    "F": "F2 C3 F3 A3 C4",
    "G": "G2 D3 G3 B3 D4",
    "Am": "A2 E3 A3 C4 E4",
}


def _tune(instrument: Callable[[str, float], Wave], score: str, beat: float, gain: float) -> Iterator[Part]:
    """A score is notes as pitch:beats, with "-" for a rest and "|" between bars."""
    start = 0.0
    for note in score.replace("|", " ").split():
        pitch, beats = note.split(":")
        seconds = float(beats) * beat
        if pitch != "-":
            yield start, gain, instrument(pitch, seconds + 0.08)
        start += seconds


def _accompaniment(chords: list[str], pattern: list[int | None], bar: float) -> Iterator[Part]:
    """The harp picks the pattern's notes of each chord over held strings."""
    for number, chord in enumerate(chords):
        pitches = _CHORDS[chord].split()
        for step, index in enumerate(pattern):
            if index is not None:
                yield (number + step / len(pattern)) * bar, 0.36 if step else 0.55, harp(pitches[index])
        for pitch in (pitches[0], pitches[3]):
            yield number * bar - 0.2, 0.075, strings(pitch, bar + 0.9)


def menu() -> Wave:
    """A slow air in three."""
    beat = 60 / 78
    chords = "Dm C F G Dm F C Am F C G Dm F G Am Dm".split()  # noqa: SIM905
    air = """
        D5:1.5 E5:.5 F5:1 | E5:2 C5:1 | A4:1 C5:1 F5:1 | D5:2.5 -:.5 |
        D5:1.5 F5:.5 A5:1 | A5:1 G5:1 F5:1 | G5:1.5 F5:.5 E5:1 | E5:2 -:1 |
        F5:1.5 G5:.5 A5:1 | G5:2 E5:1 | D5:1 B4:1 D5:.5 E5:.5 | F5:2 -:1 |
        A4:1 C5:1 F5:1 | D5:1.5 C5:.5 B4:1 | C5:1 E5:1.5 C5:.5 | D5:2 -:1
    """
    parts = [*_accompaniment(chords, [0, 1, 2, 3, 4, 2], 3 * beat), *_tune(flute, air, beat, 0.17)]
    return reverberant(mixed(parts, loop=len(chords) * 3 * beat), 2.2, 0.4, loop=True)


def match() -> Wave:
    """A soft march with long rests in its tune, to be heard for minutes on end."""
    beat = 60 / 100
    chords = ("Dm Dm C C Dm Dm G Am " * 2 + "F C G Dm F G Am Am").split()
    tune = """
        -:32 | A4:3 D5:1 | F5:1.5 E5:.5 D5:2 | E5:3 G4:1 | C5:3 -:1 |
        A4:2 D5:1 E5:1 | F5:2 A5:2 | G5:1.5 F5:.5 D5:2 | E5:3 -:1 |
        F5:3 C5:1 | E5:3 -:1 | D5:2 B4:2 | A4:3 -:1 | C5:2 F5:2 | D5:3 B4:1 | A4:4 | -:4
    """
    parts = [
        *_accompaniment(chords, [0, None, 1, 2, None, 1, 3, 1], 4 * beat),
        *_tune(flute, tune, beat, 0.13),
    ]
    steps = [(0, 0.42, drum(73)), (1.5, 0.16, drum(98)), (2, 0.28, drum(73)), (3, 0.06, wood(440))]
    parts += [((4 * bar + at) * beat, gain, hit) for bar in range(len(chords)) for at, gain, hit in steps]
    return reverberant(mixed(parts, loop=len(chords) * 4 * beat), 1.8, 0.32, loop=True)
