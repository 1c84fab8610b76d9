"""One TD-FALCON mind: reading a value from a bank of memes, and teaching it a new one."""

import numpy as np

from memas_core.compiled import inlined
from memas_core.config import Config, Update
from memas_core.memes import NONE, Memes, add_meme, most_active, overlap, set_weights
from memas_core.records import Bytes

MOST_LESSONS = 2**16 - 1


@inlined
def size_of(state: Bytes) -> int:
    """|x|"""
    size = 0
    for feature in range(len(state)):
        size += state[feature]
    return size


@inlined
def winner(memes: Memes, bank: int, state: Bytes, least_overlap: float) -> int:
    """The competition (2), or NONE if the uncommitted meme of all ones wins it."""
    meme, activation = most_active(memes, bank, state, least_overlap)
    uncommitted = np.float32(size_of(state)) / np.float32(memes.pool.bias + len(state) * memes.pool.levels)
    return meme if activation >= uncommitted else NONE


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
    if config.update == Update.BOUNDED:
        target = reward if ended else reward + config.discount * ahead
        return min(1.0, max(0.0, value + rate * (target - value) * (1.0 - value)))
    target = reward if ended else (1.0 - config.discount) * reward + config.discount * ahead
    return value + rate * (target - value)


@inlined
def assimilate(memes: Memes, config: Config, bank: int, state: Bytes, value: float, imitated: bool) -> None:
    """Teach a bank that `state` is worth `value`: match (4) with match tracking, then update (5)."""
    size = size_of(state)
    least_overlap = config.state_vigilance * size
    while True:
        meme = winner(memes, bank, state, least_overlap)
        if meme == NONE:
            meme, resonates = add_meme(memes, bank), False
            memes.notes[meme].imitated = imitated
            break
        resonates = 1.0 - abs(memes.notes[meme].value - value) >= config.value_vigilance
        common = overlap(memes, meme, state)
        # Vigilance cannot rise above a perfect match, so that meme is overwritten: values can fall and rise.
        if resonates or common == size:
            break
        least_overlap = common + 0.5
    set_weights(memes, meme, state, resonates)
    note = memes.notes[meme]
    note.value = value
    note.lessons = min(note.lessons + 1, MOST_LESSONS)
