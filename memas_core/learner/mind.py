"""One TD-FALCON mind: reading a value from a bank of memes, and teaching it a new one."""

from memas_core.config import Config, Resonance, Update
from memas_core.jit.compiled import inlined
from memas_core.jit.records import Bytes
from memas_core.learner.classes import add_meme, generalise
from memas_core.learner.memes import NONE, Memes, Note, overlap
from memas_core.learner.search import compete

MOST_LESSONS = 2**16 - 1


@inlined
def value_of(memes: Memes, config: Config, meme: int) -> float:
    """The readout (3)."""
    return config.initial_value if meme == NONE else memes.notes[meme].value


@inlined
def td_rate(memes: Memes, config: Config, meme: int) -> float:
    """A young meme averages its lessons; an old one keeps following the world at a steady rate."""
    lessons = 0 if meme == NONE else memes.notes[meme].lessons
    return max(config.td_rate, config.first_td_rate / (1.0 + config.first_td_rate * lessons))


@inlined
def updated_value(
    config: Config, rate: float, value: float, reward: float, ahead: float, ended: bool
) -> float:
    """The temporal-difference update (6-8). `ahead` is the best value of the next state."""
    if config.update == Update.CONVEX:
        target = reward if ended else (1.0 - config.discount) * reward + config.discount * ahead
        change = rate * (target - value)
    elif config.update == Update.TD_FALCON and ended:
        return reward
    else:
        target = reward if ended else reward + config.discount * ahead
        change = rate * (target - value) * (1.0 - value)
    return min(1.0, max(0.0, value + change))


@inlined
def assimilate(memes: Memes, config: Config, bank: int, state: Bytes, value: float, imitated: bool) -> bool:
    """Teach a bank that `state` is worth `value`: match (4) with match tracking, then update (5).

    Returns whether any state may now have another winner.
    """
    size = memes.pool.state_size
    least_overlap = config.state_vigilance * size
    while True:
        meme = compete(memes, bank, state, least_overlap)[0]
        if meme == NONE:
            note = memes.notes[add_meme(memes, bank, state)]
            note.value, note.imitated, reshaped = value, imitated, True
            break
        note = memes.notes[meme]
        if value_match(note, config, value) >= config.value_vigilance:
            reshaped = generalise(memes, meme, state, config.learning_rate)
            resonate(note, config, value)
            break
        common = overlap(memes, note.slot, state)
        # Vigilance cannot rise above a perfect match, so that meme is overwritten: values can fall and rise.
        if common == size:
            reshaped = generalise(memes, meme, state, 1.0)
            note.value, note.spread = value, 0.0
            break
        least_overlap = common + memes.pool.grain  # match tracking: try only memes that match more closely
    count_lesson(note)
    return reshaped


@inlined
def count_lesson(note: Note) -> None:
    note.lessons = min(note.lessons + 1, MOST_LESSONS)


@inlined
def value_match(note: Note, config: Config, value: float) -> float:
    """|R ∧ w| (4), where R = (value, 1 - value)."""
    least = note.value * (1.0 if config.resonance == Resonance.LEAST else 1.0 - note.spread)
    return 1.0 - (max(least + note.spread, value) - min(least, value))


@inlined
def resonate(note: Note, config: Config, value: float) -> None:
    """The update (5) of the value channel."""
    rate = config.learning_rate
    if config.resonance == Resonance.OVERWRITE:
        note.value = (1.0 - rate) * note.value + rate * value
    elif config.resonance == Resonance.AND:
        good, bad = note.value * (1.0 - note.spread), (1.0 - note.value) * (1.0 - note.spread)
        good -= rate * max(0.0, good - value)
        bad -= rate * max(0.0, bad - (1.0 - value))
        note.value = good / (good + bad) if good + bad > 0.0 else 0.5
        note.spread = max(0.0, 1.0 - good - bad)
    elif config.resonance == Resonance.LEAST:
        least, most = float(note.value), float(note.value) + note.spread
        least -= rate * max(0.0, least - value)
        most += rate * max(0.0, value - most)
        note.value, note.spread = least, min(1.0, most) - least
