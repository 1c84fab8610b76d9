"""Judging a state sense by sense, for tasks whose senses are separate risks that seldom come together.

A state's parts are the quiet state, in which every sense is 0, and one for each sense that is not, in which that
sense stands alone. Each part has a meme of its own, and the state is worth the product of their values. So what a mind
learns of one risk serves it beside any other. A state here is its senses followed by their complements.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from memas_core.config import Config
from memas_core.jit.bundles import bundle
from memas_core.jit.compiled import inlined, routine
from memas_core.jit.records import Bytes, Ints
from memas_core.learner.memes import NONE, Memes
from memas_core.learner.mind import value_of
from memas_core.learner.scan import LANES
from memas_core.learner.search import compete

QUIET = -1  # stands for the quiet part among the senses
GENERAL = 0  # the risk of the quiet part, and of every sense that the task puts in no other


@bundle
class Parts(NamedTuple):
    risks: Ints  # [sense]: see learner/blame.py
    own_memes: Ints  # [bank, place]: the meme that matches a part exactly, or NONE; empty unless they last
    state: Bytes  # scratch: [feature], one part


def new_parts(config: Config, banks: int, features: int, levels: int, risks: Sequence[int]) -> Parts:
    places = features // 2 * (levels + 1) if config.keeps_parts_apart else 0
    return Parts(
        np.array(risks or [GENERAL] * (features // 2), np.int64),
        np.full((banks, places), NONE, np.int32),
        np.zeros(features, np.uint8),
    )


@inlined
def place_of(memes: Memes, sense: int, level: int) -> int:
    """In `Parts.own_memes`. The quiet part has place 0, which is the first sense's level 0."""
    return sense * (memes.pool.levels + 1) + level


@routine
def register(memes: Memes, parts: Parts, meme: int) -> None:
    """Note a new meme if it is the first to match some part exactly. It then wins that part for good."""
    senses, place, note = len(parts.risks), 0, memes.notes[meme]
    weights = memes.weights[note.slot // LANES, :, note.slot % LANES]
    for sense in range(senses):
        if weights[sense] + weights[senses + sense] != memes.pool.levels or (weights[sense] and place):
            return
        place = place_of(memes, sense, int(weights[sense])) if weights[sense] else place
    if parts.own_memes.shape[1] and parts.own_memes[note.bank, place] == NONE:
        parts.own_memes[note.bank, place] = meme


@inlined
def own_meme(memes: Memes, parts: Parts, bank: int, state: Bytes, sense: int) -> int:
    if parts.own_memes.shape[1] == 0:
        return NONE
    return parts.own_memes[bank, 0 if sense == QUIET else place_of(memes, sense, state[sense])] + 0


@routine
def nearest_meme(memes: Memes, parts: Parts, bank: int, state: Bytes, sense: int) -> int:
    """It leaves the part in `parts.state`."""
    senses = len(parts.risks)
    for other in range(senses):
        parts.state[other] = state[other] if other == sense else 0
        parts.state[senses + other] = memes.pool.levels - parts.state[other]
    return compete(memes, bank, parts.state, 0.0)[0]


@inlined
def meme_for(memes: Memes, parts: Parts, bank: int, state: Bytes, sense: int) -> int:
    meme = own_meme(memes, parts, bank, state, sense)
    return nearest_meme(memes, parts, bank, state, sense) if meme == NONE else meme


@routine
def judge_parts(
    memes: Memes, config: Config, parts: Parts, bank: int, state: Bytes
) -> tuple[int, float, float]:
    """The meme of the part that is worth least; 1 if every part has its own meme, and else 0; and the state's value."""
    weakest, known, least, product = NONE, 1.0, 2.0, 1.0
    for sense in range(QUIET, len(parts.risks)):
        if sense == QUIET or state[sense]:
            meme = own_meme(memes, parts, bank, state, sense)
            if meme == NONE:
                meme, known = nearest_meme(memes, parts, bank, state, sense), 0.0
            value = value_of(memes, config, meme)
            product *= value
            if value < least:
                weakest, least = meme, value
    return weakest, known, product


@routine
def take_after(memes: Memes, parts: Parts, bank: int, model: int, share: float) -> None:
    """Move each meme of a bank by a share of the way to the value of the same part in another bank."""
    for place in range(parts.own_memes.shape[1]):
        own, its = parts.own_memes[bank, place], parts.own_memes[model, place]
        if own != NONE and its != NONE:
            memes.notes[own].value += share * (memes.notes[its].value - memes.notes[own].value)
