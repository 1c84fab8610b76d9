"""The store of memes: fixed-size column blocks from one pool, chained into classes.

A bank holds one mind's memes for one action, and is the root of a tree of classes. A class lists either memes or,
once it is divided, subclasses, oldest first. Each has a slot (block * LANES + lane) for its weights, and those of
a class are the fuzzy AND of its members'. A flat bank is a class that is never divided.

Weights count in steps of 1/levels. With fast learning they only take values that inputs had, so they are bytes.
With slow learning they are float32 multiples of `grain`, which makes every sum of them exact.
"""

import math
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from memas_core.config import DEEPEST_CLASS, Config, Search
from memas_core.jit.bundles import bundle
from memas_core.jit.compiled import inlined, kernel, routine
from memas_core.jit.records import Floats, Ints, Record, Singles, Table
from memas_core.learner.scan import LANES

NONE = -1
CACHE_LINE = 64
FLAT_UP_TO = 64 * LANES  # exact search divides no smaller bank, where a tree can cost more than it saves

Weights = NDArray[Any]


class Note(Record):
    """What a meme holds beside its state weights. Memes are numbered as they are made."""

    value: Annotated[float, np.float32]
    spread: Annotated[float, np.float32]  # 1 - |w| in the value channel: 0 unless resonance ANDs it
    slot: int
    bank: int
    lessons: Annotated[int, np.uint16]
    imitated: bool


class Class(Record):
    first: int  # its first and last block
    last: int
    size: int
    slot: int  # NONE for a bank
    depth: int
    divided: bool


class Block(Record):
    following: int
    owner: int
    members: Annotated[Ints, (np.int64, LANES)]  # the meme or subclass in each lane


class Pool(Record):
    memes: int  # how many memes, classes and blocks are in use
    classes: int
    blocks: int
    banks: int  # how many; bank n is class n
    levels: int
    grain: float  # the least step of a slowly learned weight
    bias: float  # α, in weight steps
    state_size: float  # |x|: complement coding makes it the same for every state
    uncommitted: Annotated[float, np.float32]  # the activation of a meme of all ones
    search: int
    class_size: int
    class_depth: int
    class_vigilance: Annotated[Floats, (np.float32, DEEPEST_CLASS)]  # for dividing a class at each depth


@bundle
class Memes(NamedTuple):
    pool: Pool
    notes: Table[Note]
    classes: Table[Class]
    blocks: Table[Block]
    weights: Weights  # [block, feature, lane]; all ones in a free lane
    norms: Singles  # [block, lane]: α + |w|; infinite in a free lane, so that it never wins
    held: Weights  # [feature]: scratch for the meme that is being filed


def new_memes(config: Config, banks: int, features: int, levels: int) -> Memes:
    if not 0 < levels <= 255 or not 0 < features * levels < 2**16:
        raise ValueError(f"{features} features of {levels} levels do not fit: 255 levels and 65,535 in all")
    dtype = np.uint8 if config.learning_rate == 1.0 else np.float32
    # The vigilance for dividing a class (13) rises with depth, to the memes' own at the greatest depth (21).
    depths = np.arange(1, DEEPEST_CLASS + 1) / config.class_depth
    bias, ones = config.choice_bias * levels, features * levels
    pool = Pool.one(
        classes=banks,
        banks=banks,
        levels=levels,
        grain=2.0 ** (ones.bit_length() - 24),
        bias=bias,
        state_size=ones / 2,
        uncommitted=np.float32(ones / 2) / np.float32(bias + ones),
        search=config.search,
        class_size=config.class_size,
        class_depth=config.class_depth,
        class_vigilance=np.round(1.0 - (1.0 - config.state_vigilance) ** depths, 6),
    )
    return Memes(
        pool,
        Note.table(0),
        Class.table(banks, first=NONE, last=NONE, slot=NONE),
        Block.table(0),
        np.zeros((0, features, LANES), dtype),
        np.zeros((0, LANES), np.float32),
        np.zeros(features, dtype),
    )


@kernel
def blocks_needed(pool: Pool, new_memes: int) -> int:
    """The most blocks that can be in use after so many more memes."""
    if pool.search == Search.GREEDY:
        divided = pool.class_size + pool.class_depth  # the largest class to divide; each meme may get a block
        return pool.blocks + new_memes * (2 + divided + divided // LANES)
    # A divided bank's blocks are at least half full, and it leaves behind those that it had while it was flat.
    return pool.banks + (pool.memes + new_memes) // (LANES if pool.search == Search.FLAT else 20)


@kernel
def has_room(memes: Memes, new_memes: int) -> bool:
    pool = memes.pool
    return pool.memes + new_memes <= len(memes.notes) and blocks_needed(pool, new_memes) <= len(memes.blocks)


def with_room(memes: Memes, new_memes: int) -> Memes:
    """The same store, grown if it must be. Kernels cannot grow it, and each step adds at most one meme."""
    if has_room(memes, new_memes):
        return memes
    pool = memes.pool
    notes, blocks = pool.memes + new_memes, blocks_needed(pool, new_memes)
    notes, blocks = notes + notes // 4, blocks + blocks // 4
    return memes._replace(
        notes=_grown(memes.notes, notes),
        classes=_grown(memes.classes, pool.banks + blocks),  # each subclass owns a block
        blocks=_grown(memes.blocks, blocks),
        weights=_grown(memes.weights, blocks),
        norms=_grown(memes.norms, blocks),
    )


def _grown(array: Any, length: int) -> Any:
    """Spare room is zeros, which cost no memory until they are used. Rows of lanes start on cache lines."""
    if length <= len(array):
        return array
    size = length * math.prod(array.shape[1:]) * array.itemsize
    memory = np.zeros(size + CACHE_LINE, np.uint8)
    memory = memory[-memory.ctypes.data % CACHE_LINE :][:size]
    memory[: array.nbytes] = array.ravel().view(np.uint8)
    return memory.view(array.dtype).reshape(length, *array.shape[1:])


def bank_sizes(memes: Memes) -> Ints:
    return np.bincount(memes.notes["bank"][: memes.pool.memes], minlength=memes.pool.banks)


@routine
def free_slot(memes: Memes, slot: int) -> None:
    for feature in range(len(memes.held)):
        memes.weights[slot // LANES, feature, slot % LANES] = memes.pool.levels
    memes.norms[slot // LANES, slot % LANES] = np.inf


@routine
def enlist(memes: Memes, class_index: int, member: int) -> int:
    """Give a meme or a subclass the next free slot of a class."""
    owner = memes.classes[class_index]
    lane = owner.size % LANES
    if lane == 0 and (owner.size > 0 or owner.last == NONE):
        block = memes.pool.blocks
        if block == len(memes.blocks):
            raise MemoryError("the meme store is full: make room before each compiled call")
        memes.pool.blocks += 1
        memes.blocks[block].following, memes.blocks[block].owner = NONE, class_index
        for slot in range(block * LANES, (block + 1) * LANES):
            free_slot(memes, slot)
        if owner.size == 0:
            owner.first = block
        else:
            memes.blocks[owner.last].following = block
        owner.last = block
    owner.size += 1
    memes.blocks[owner.last].members[lane] = member
    return owner.last * LANES + lane


@inlined
def member_in(memes: Memes, slot: int) -> int:
    return memes.blocks[slot // LANES].members[slot % LANES]


@inlined
def size_of(state: Weights) -> float:
    """|x|"""
    size = 0
    for feature in range(len(state)):
        size += state[feature]
    return size


@inlined
def overlap(memes: Memes, slot: int, state: Weights) -> float:
    """|x ∧ w|"""
    total = 0
    for feature in range(len(state)):
        total += min(state[feature], memes.weights[slot // LANES, feature, slot % LANES])
    return total


@inlined
def update_weights(memes: Memes, slot: int, state: Weights, rate: float) -> bool:
    """w ← (1 - β)·w + β·(x ∧ w) (5), rounded down to the grain. Returns whether the state lay outside the box."""
    block, lane, grain = slot // LANES, slot % LANES, memes.pool.grain
    size, outside = 0, False
    for feature in range(len(state)):
        old, new = memes.weights[block, feature, lane], state[feature]
        if new < old:
            outside = True
            memes.weights[block, feature, lane] = new + grain * int((1.0 - rate) * (old - new) / grain)
        size += memes.weights[block, feature, lane]
    memes.norms[block, lane] = memes.pool.bias + size
    return outside
