"""Structured memes: filing a new meme in its bank's tree, and dividing classes that have grown too large.

Greedy search has the papers' tree (Alg. 4 and 5). Exact search has one level of classes, each of one block, and
cuts a full one in half. Both file `memes.held`, so whatever is to move is first picked up with `hold`.
"""

from memas_core.config import Search
from memas_core.jit.compiled import inlined, routine, shared
from memas_core.jit.records import Ints
from memas_core.learner.memes import (
    FLAT_UP_TO,
    NONE,
    Memes,
    Weights,
    enlist,
    free_slot,
    member_in,
    size_of,
    update_weights,
)
from memas_core.learner.scan import LANES
from memas_core.learner.search import descend, most_active


@inlined
def hold(memes: Memes, slot: int) -> None:
    for feature in range(len(memes.held)):
        memes.held[feature] = memes.weights[slot // LANES, feature, slot % LANES]


@inlined
def owner_of(memes: Memes, slot: int) -> int:
    return memes.blocks[slot // LANES].owner


@routine
def cover(memes: Memes, slot: int) -> None:
    """AND the held weights into a slot and into each class above it."""
    while slot != NONE:
        update_weights(memes, slot, memes.held, 1.0)
        slot = memes.classes[owner_of(memes, slot)].slot


@inlined
def generalise(memes: Memes, meme: int, state: Weights, rate: float) -> bool:
    """Update a meme's state weights (5), and those of its ancestors. Returns whether any may have changed."""
    slot = memes.notes[meme].slot
    changed = update_weights(memes, slot, state, rate)
    if memes.classes[memes.notes[meme].bank].divided:
        hold(memes, slot)
        cover(memes, slot)
    return changed


@inlined
def file_in(memes: Memes, class_index: int, meme: int) -> None:
    memes.notes[meme].slot = slot = enlist(memes, class_index, meme)
    cover(memes, slot)


@routine
def add_subclass(memes: Memes, parent: int) -> int:
    index = memes.pool.classes
    slot = enlist(memes, parent, index)
    if index == len(memes.classes):
        raise MemoryError("the meme store is full: make room before each compiled call")
    memes.pool.classes += 1
    subclass = memes.classes[index]
    subclass.first, subclass.last, subclass.slot = NONE, NONE, slot
    subclass.depth, memes.classes[parent].divided = memes.classes[parent].depth + 1, True
    return index


@routine
def upper_half(memes: Memes, block: int) -> int:
    """One bit for each lane of a full block that is above the median in the feature that varies most."""
    weights, widest, most = memes.weights[block], 0, 0.0
    for feature in range(len(weights)):
        total, squares = 0.0, 0.0
        for lane in range(LANES):
            weight = float(weights[feature, lane])
            total, squares = total + weight, squares + weight * weight
        if LANES * squares - total * total > most:
            widest, most = feature, LANES * squares - total * total
    upper = 0
    for lane in range(LANES):
        rank, weight = 0, weights[widest, lane]
        for other in range(LANES):
            rank += weights[widest, other] < weight or (weights[widest, other] == weight and other < lane)
        upper |= (rank >= LANES // 2) << lane
    return upper


@routine
def file_and_halve(memes: Memes, class_index: int, meme: int) -> None:
    """File a meme. If that fills a class of exact search, half of its memes move to a new class."""
    file_in(memes, class_index, meme)
    full = memes.classes[class_index]
    if full.size == LANES and full.depth > 0 and memes.pool.search == Search.EXACT:
        upper = upper_half(memes, full.first)
        sibling = add_subclass(memes, owner_of(memes, full.slot))
        full.size = 0
        free_slot(memes, full.slot)
        for lane in range(LANES):
            slot = full.first * LANES + lane
            hold(memes, slot)
            free_slot(memes, slot)
            file_in(memes, sibling if upper >> lane & 1 else class_index, member_in(memes, slot))


@routine
def divide(memes: Memes, class_index: int) -> None:
    """Class splitting (Alg. 5): each meme joins the best subclass that it matches, or founds one."""
    parent, exact = memes.classes[class_index], memes.pool.search == Search.EXACT
    vigilance = memes.pool.class_vigilance[parent.depth]
    block, count = parent.first, parent.size
    parent.first, parent.last, parent.size = NONE, NONE, 0
    for place in range(count):
        slot = block * LANES + place % LANES
        hold(memes, slot)
        if exact:
            subclass = descend(memes, class_index, memes.held) if place else NONE
        else:
            subclass = most_active(memes, class_index, memes.held, vigilance * size_of(memes.held))[0]
        if subclass == NONE:
            subclass = add_subclass(memes, class_index)
        file_and_halve(memes, subclass, member_in(memes, slot))
        if place % LANES == LANES - 1:
            block = memes.blocks[block].following


@inlined
def new_meme(memes: Memes, bank: int, state: Weights) -> int:
    """Number a meme, and hold its weights."""
    pool, meme = memes.pool, memes.pool.memes
    if meme == len(memes.notes):
        raise MemoryError("the meme store is full: make room before each compiled call")
    if size_of(state) > pool.state_size:
        raise ValueError("weights must come from complement-coded states")
    pool.memes += 1
    memes.notes[meme].bank = bank
    for feature in range(len(state)):
        memes.held[feature] = state[feature]
    return meme


@shared
def add_meme(memes: Memes, bank: int, state: Weights) -> int:
    """Commit a meme with the weights `state` (Alg. 4, lines 13 to 17)."""
    pool, meme = memes.pool, new_meme(memes, bank, state)
    class_index = descend(memes, bank, memes.held)
    home = memes.classes[class_index]
    file_and_halve(memes, class_index, meme)
    most = FLAT_UP_TO if pool.search == Search.EXACT else pool.class_size
    if pool.search != Search.FLAT and home.size > most and home.depth < pool.class_depth:
        divide(memes, class_index)
    return meme


@routine
def trace_path(memes: Memes, meme: int, path: Ints) -> None:
    """Write which subclass, counted from the oldest, leads to a meme at each depth."""
    home = memes.classes[owner_of(memes, memes.notes[meme].slot)]
    while home.slot != NONE:
        parent = memes.classes[owner_of(memes, home.slot)]
        block, place = parent.first, home.slot % LANES
        while block != home.slot // LANES:
            block, place = memes.blocks[block].following, place + LANES
        path[parent.depth] = place
        home = parent


@routine
def add_meme_at(memes: Memes, bank: int, state: Weights, path: Ints) -> None:
    """Put a saved meme where `trace_path` found it. A bank's memes must come oldest first."""
    meme, class_index = new_meme(memes, bank, state), bank
    for place in path:
        home = memes.classes[class_index]
        if place == NONE:
            break
        if place > home.size or (home.size > 0 and not home.divided):
            raise ValueError("class_path is not a tree")
        if place == home.size:
            class_index = add_subclass(memes, class_index)
        else:
            block = home.first
            for _ in range(place // LANES):
                block = memes.blocks[block].following
            class_index = memes.blocks[block].members[place % LANES]
    home, pool = memes.classes[class_index], memes.pool
    if home.divided or (home.depth < pool.class_depth and home.size >= pool.class_size + home.depth):
        raise ValueError("class_path is not a tree")
    file_in(memes, class_index, meme)
