"""The competition (2) among a bank's memes. Ties go to the oldest, in every search."""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from memas_core.config import Search
from memas_core.jit.compiled import inlined, routine, shared
from memas_core.learner.memes import NONE, Memes, Weights
from memas_core.learner.scan import lanes_within, scan_block

ROUNDING = 1e-6  # more than float32 can lose in a bound, as a share of the largest norm


@inlined
def best_in_block(memes: Memes, block: int, state: Weights, least_overlap: float) -> tuple[np.float32, int]:
    return scan_block(memes.weights[block], memes.norms[block], state, memes.pool.levels, least_overlap)


@inlined
def most_active(memes: Memes, class_index: int, state: Weights, least_overlap: float) -> tuple[int, float]:
    """The most active (1) of a class's own members that overlap enough, and its activation."""
    winner, highest = NONE, np.float32(0.0)
    block = memes.classes[class_index].first
    while block != NONE:
        activation, lane = best_in_block(memes, block, state, least_overlap)
        if activation > highest:
            winner, highest = memes.blocks[block].members[lane], activation
        block = memes.blocks[block].following
    return winner, float(highest)


@routine
def descend(memes: Memes, class_index: int, state: Weights) -> int:
    """Follow the most active subclass down to a class of memes (Alg. 4 and 6)."""
    while memes.classes[class_index].divided:
        oldest = memes.blocks[memes.classes[class_index].first].members[0]
        class_index = max(oldest, most_active(memes, class_index, state, 0.0)[0])
    return class_index


@inlined
def reach(memes: Memes, activation: float, least_overlap: float) -> float:
    """The greatest α + deficit of a class that can hold a meme so active, and overlapping so much.

    With deficit = |w| - |x ∧ w|, T = 1 - (α + deficit) / (α + |w|). No meme has less deficit than its class.
    """
    norm = memes.pool.bias + memes.pool.state_size
    return min((1.0 - activation) * norm, norm - least_overlap) + ROUNDING * norm


@shared
def search_classes(
    memes: Memes, bank: int, state: Weights, least_overlap: float, least_activation: float
) -> tuple[int, float]:
    """Greedy search scans one class. Exact search goes on to each that might hold a meme as good."""
    nearest = descend(memes, bank, state)
    winner, highest = most_active(memes, nearest, state, least_overlap)
    block = memes.classes[bank].first if memes.pool.search == Search.EXACT else NONE
    unseen = -1  # one bit for each subclass in this block that is still to be searched
    while block != NONE:
        limit = reach(memes, max(highest, least_activation), least_overlap)
        unseen &= lanes_within(memes.weights[block], memes.norms[block], state, memes.pool.levels, limit)
        while unseen:
            subclass = memes.blocks[block].members[trailing_zeros(unseen)]
            unseen &= unseen - 1
            if subclass != nearest:
                only = memes.classes[subclass].first
                activation, lane = best_in_block(memes, only, state, least_overlap)
                if activation > highest or (
                    activation == highest and memes.blocks[only].members[lane] < winner
                ):
                    winner, highest = memes.blocks[only].members[lane], float(activation)
                    break  # to test the rest against the better bound
        if not unseen:
            block, unseen = memes.blocks[block].following, -1
    return winner, highest


@inlined
def compete(memes: Memes, bank: int, state: Weights, least_overlap: float) -> tuple[int, float]:
    """The winner and its activation, or NONE and 0 if the uncommitted meme of all ones wins."""
    uncommitted = float(memes.pool.uncommitted)
    if memes.classes[bank].divided:
        meme, activation = search_classes(memes, bank, state, least_overlap, uncommitted)
    else:
        meme, activation = most_active(memes, bank, state, least_overlap)
    return (meme, activation) if activation >= uncommitted else (NONE, 0.0)
