"""Judging a state sense by sense, for tasks whose senses are separate risks that seldom come together.

A state's parts are the quiet state, in which every sense is 0, and one for each sense that is not, in which that
sense stands alone. Each part has a meme of its own, and the state is worth the product of their values. So what a mind
learns of one risk serves it beside any other. A state here is its senses followed by their complements.
"""

from memas_core.config import Config
from memas_core.jit.compiled import inlined, routine
from memas_core.jit.records import Bytes
from memas_core.learner.memes import NONE, Memes
from memas_core.learner.mind import assimilate, td_rate, value_of
from memas_core.learner.search import compete

QUIET = -1
LEAST_VALUE = 0.01  # of a part, so that none can hide the others for good


@inlined
def isolate(memes: Memes, state: Bytes, sense: int, part: Bytes) -> None:
    senses = len(state) // 2
    for other in range(senses):
        part[other] = state[other] if other == sense else 0
        part[senses + other] = memes.pool.levels - part[other]


@routine
def judge_parts(
    memes: Memes, config: Config, bank: int, state: Bytes, part: Bytes
) -> tuple[int, float, float]:
    """The meme of the part that is worth least, its activation, and the state's value. `part` is scratch."""
    weakest, its_activation, least, product = NONE, 0.0, 2.0, 1.0
    for sense in range(QUIET, len(state) // 2):
        if sense == QUIET or state[sense]:
            isolate(memes, state, sense, part)
            meme, activation = compete(memes, bank, part, 0.0)
            value = value_of(memes, config, meme)
            product *= value
            if value < least:
                weakest, its_activation, least = meme, activation, value
    return weakest, its_activation, product


@routine
def teach_parts(
    memes: Memes,
    config: Config,
    bank: int,
    state: Bytes,
    part: Bytes,
    expected: float,
    worth: float,
    imitated: bool,
) -> None:
    """Every part moves by the error of the product. At most one meme is added."""
    known = memes.pool.memes
    for sense in range(QUIET, len(state) // 2):
        if (sense == QUIET or state[sense]) and memes.pool.memes == known:
            isolate(memes, state, sense, part)
            meme = compete(memes, bank, part, 0.0)[0]
            value = max(LEAST_VALUE, value_of(memes, config, meme))
            value += td_rate(memes, config, meme) * (worth - expected)

            assimilate(memes, config, bank, part, min(1.0, max(LEAST_VALUE, value)), imitated)
