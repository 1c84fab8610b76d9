"""The store of memes: fixed-size column blocks from one pool, chained into banks.

A bank holds one mind's memes for one action, oldest first. A meme is known by block * LANES + lane. Weights are
bytes that count in steps of 1/levels: with fast learning they only take values that inputs had.
"""

from typing import Annotated, NamedTuple

import numpy as np

from memas_core.compiled import inlined, routine
from memas_core.records import Bytes, Ints, Record, Singles, Table
from memas_core.scan import LANES, scan_block

NONE = -1


class Note(Record):
    """What a meme holds beside its weights."""

    value: Annotated[float, np.float32]
    lessons: Annotated[int, np.uint16]
    imitated: bool


class Bank(Record):
    first: int
    last: int
    size: int


class Pool(Record):
    blocks_used: int
    levels: int
    bias: float  # α, in weight steps


class Memes(NamedTuple):
    pool: Pool
    banks: Table[Bank]
    weights: Bytes  # [block, feature, lane]
    norms: Singles  # [block, lane]: α + |w|
    notes: Table[Note]  # [meme]
    following: Ints  # [block]: the bank's next block


def new_memes(banks: int, features: int, levels: int, choice_bias: float) -> Memes:
    if not 0 < levels <= 255 or not 0 < features * levels < 2**16:
        raise ValueError(f"{features} features of {levels} levels do not fit: 255 levels and 65,535 in all")
    return Memes(
        Pool.one(levels=levels, bias=choice_bias * levels),
        Bank.table(banks, first=NONE, last=NONE),
        np.zeros((0, features, LANES), np.uint8),
        np.ones((0, LANES), np.float32),
        Note.table(0),
        np.zeros(0, np.int64),
    )


def blocks_needed(banks: int, new_memes: int) -> int:
    """The most blocks that so many new memes can take: at worst each bank's last block is full."""
    return min(new_memes, banks + new_memes // LANES)


_blocks_needed = routine(blocks_needed)


@routine
def has_room(memes: Memes, new_memes: int) -> bool:
    return memes.pool.blocks_used + _blocks_needed(len(memes.banks), new_memes) <= len(memes.following)


def with_room(memes: Memes, new_memes: int) -> Memes:
    """The same store, grown if it must be. Kernels cannot grow it, and each step adds at most one meme."""
    needed = memes.pool.blocks_used + blocks_needed(len(memes.banks), new_memes)
    if needed <= len(memes.following):
        return memes
    extra = needed + needed // 4 - len(memes.following)
    return memes._replace(
        weights=np.concatenate([memes.weights, np.zeros((extra, *memes.weights.shape[1:]), np.uint8)]),
        norms=np.concatenate([memes.norms, np.ones((extra, LANES), np.float32)]),
        notes=np.concatenate([memes.notes, Note.table(extra * LANES)], dtype=Note.dtype),  # type: ignore
        following=np.concatenate([memes.following, np.full(extra, NONE)]),
    )


@routine
def add_meme(memes: Memes, bank_index: int) -> int:
    bank = memes.banks[bank_index]
    lane = bank.size % LANES
    if lane == 0:
        block = memes.pool.blocks_used
        if block == len(memes.following):
            raise MemoryError("the meme store is full: make room before each compiled call")
        memes.pool.blocks_used += 1
        if bank.size == 0:
            bank.first = block
        else:
            memes.following[bank.last] = block
        bank.last = block
    bank.size += 1
    return bank.last * LANES + lane


@inlined
def set_weights(memes: Memes, meme: int, state: Bytes, keep_common: bool) -> None:
    """w ← x ∧ w (5) if `keep_common`, otherwise w ← x."""
    block, lane = meme // LANES, meme % LANES
    size = 0
    for feature in range(len(state)):
        weight = min(state[feature], memes.weights[block, feature, lane]) if keep_common else state[feature]
        memes.weights[block, feature, lane] = weight
        size += weight
    memes.norms[block, lane] = memes.pool.bias + size


@inlined
def overlap(memes: Memes, meme: int, state: Bytes) -> int:
    """|x ∧ w|"""
    total = 0
    for feature in range(len(state)):
        total += min(state[feature], memes.weights[meme // LANES, feature, meme % LANES])
    return total


@inlined
def most_active(memes: Memes, bank: int, state: Bytes, least_overlap: float) -> tuple[int, float]:
    """The winner (2) among a bank's memes that overlap enough, and its activation. Ties go to the oldest."""
    winner, highest = NONE, np.float32(0.0)
    block = memes.banks[bank].first
    while block != NONE:
        activation, lane = scan_block(memes.weights[block], memes.norms[block], state, least_overlap)
        if activation > highest:
            winner, highest = block * LANES + lane, activation
        block = memes.following[block]
    return winner, float(highest)
