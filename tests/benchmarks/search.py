"""Exact search, against the flat scan and the papers' greedy tree.

One bank learns from a stream of continuous senses until it has so many memes. The flat and the greedy store are
given those same memes, and all three are asked about states that none has met.
"""

from functools import partial

import numpy as np

from memas_core.config import Config, Search
from memas_core.jit.compiled import kernel
from memas_core.learner.classes import add_meme
from memas_core.learner.memes import new_memes, with_room
from memas_core.learner.mind import assimilate
from memas_core.learner.scan import LANES
from memas_core.learner.search import compete
from tests.benchmarks.measuring import SEED, duration, figure, race, versus

LEVELS = 255
SIZES = (100, 1000, 5000, 100_000)  # exact search starts to divide a bank at 4,096
CONFIG = Config(state_vigilance=0.9, value_vigilance=0.9, search=Search.EXACT)


def rover(chance, count):
    """12 senses of a rover among round rocks: 9 ranges, and the bearing and distance of its goal."""
    rocks = np.random.default_rng(0).random((12, 2)) @ [1, 1j]
    place, heading = chance.random((count, 2)) @ [1, 1j], np.exp(2j * np.pi * chance.random(count))
    rays = heading[:, None] * np.exp(1j * np.linspace(-np.pi / 2, np.pi / 2, 9))
    seen = (rocks - place[:, None, None]) / rays[:, :, None]
    hits = (seen.real > 0) & (abs(seen.imag) < 0.08)
    ranges = np.where(hits, seen.real - np.sqrt(np.maximum(0, 0.08**2 - seen.imag**2)), 1).min(axis=2)
    goal = (0.5 + 0.5j - place) / heading
    bearing = goal / abs(goal)
    return np.column_stack(
        [ranges.clip(0, 1), bearing.real / 2 + 0.5, bearing.imag / 2 + 0.5, abs(goal) / 0.71]
    )


def arm(chance, count):
    """6 senses of a two-jointed arm: the sine, cosine and speed of each joint."""
    angles = 2 * np.pi * chance.random((count, 2))
    return (
        np.column_stack([np.sin(angles), np.cos(angles), np.tanh(chance.normal(0, 0.6, (count, 2)))]) / 2
        + 0.5
    )


def noise(chance, count):
    """12 unrelated senses: the worst case for any tree."""
    return chance.random((count, 12))


def coded(senses):
    steps = np.rint(senses * LEVELS).astype(np.uint8)
    return np.hstack([steps, LEVELS - steps])


@kernel
def teach(memes, config, states, values, size):
    for row in range(len(states)):
        if memes.pool.memes < size:
            assimilate(memes, config, 0, states[row], values[row], False)


@kernel
def fill(memes, weights):
    for row in range(len(weights)):
        add_meme(memes, 0, weights[row])


@kernel
def ask(memes, states, winners):
    for row in range(len(states)):
        winners[row] = compete(memes, 0, states[row], 0.0)[0]


def winners(memes, states):
    found = np.zeros(len(states), np.int64)
    ask(memes, states, found)
    return found


def holding(weights, search):
    memes = new_memes(CONFIG.but(search=search), 1, weights.shape[1], LEVELS)
    for start in range(0, len(weights), 1000):
        memes = with_room(memes, 1000)
        fill(memes, weights[start : start + 1000])
    return memes


def compared(source, learned, states):
    slots = learned.notes["slot"][: learned.pool.memes]
    weights = learned.weights[slots // LANES, :, slots % LANES]
    stores = holding(weights, Search.FLAT), learned, holding(weights, Search.GREEDY)
    flat, exact, greedy = race(*(partial(winners, memes, states) for memes in stores), turns=9)
    assert np.array_equal(exact.result, flat.result)
    gain, target = flat.seconds / exact.seconds, 4 if len(weights) == max(SIZES) else 0.9
    peers = (
        f"flat scan: {duration(flat.seconds / len(states))}. The papers' tree: "
        f"{figure(flat.seconds / greedy.seconds)}×, with {np.mean(greedy.result == flat.result):.0%} of winners right"
    )
    work = f"{source.__name__}, {len(weights):,} memes"
    return versus(work, duration(exact.seconds / len(states)), peers, gain, target)


def measure():
    for source in (rover, arm, noise):
        chance = np.random.default_rng(SEED)
        memes = new_memes(CONFIG, 1, coded(source(chance, 1)).shape[1], LEVELS)
        for size in SIZES:
            while memes.pool.memes < size:
                memes, senses = with_room(memes, 5000), source(chance, 5000)
                values = (senses[:, 0] + senses[:, -1] + chance.random(len(senses))) / 3
                teach(memes, CONFIG.packed(), coded(senses), values, size)
            yield compared(source, memes, coded(source(chance, 500 if size > 5000 else 5000)))
