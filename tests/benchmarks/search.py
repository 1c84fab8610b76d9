"""Times the three searches side by side: `uv run python tests/benchmarks/search.py [--seed N]`.

One bank learns from a stream of continuous senses until it has so many memes. The flat and the greedy store are
given those same memes, and all three are asked about states that none has met.
"""

import time
from pathlib import Path

import numpy as np
import typer
from rich.console import Console
from rich.table import Table

from memas_core.classes import add_meme
from memas_core.compiled import kernel_decorator
from memas_core.config import Config, Search
from memas_core.memes import new_memes, with_room
from memas_core.mind import assimilate
from memas_core.scan import LANES
from memas_core.search import compete

kernel = kernel_decorator(Path(__file__).parent)

LEVELS = 255
SIZES = (100, 1000, 4000, 5000, 10_000, 100_000)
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


def holding_the_same(learned, search):
    slots = learned.notes["slot"][: learned.pool.memes]
    weights = learned.weights[slots // LANES, :, slots % LANES]
    memes = new_memes(CONFIG.but(search=search), 1, weights.shape[1], LEVELS)
    for start in range(0, len(weights), 1000):
        memes = with_room(memes, 1000)
        fill(memes, weights[start : start + 1000])
    return memes


def race(stores, states):
    """The least of several turns each, in µs a search, and each store's winners."""
    times, winners = np.full(len(stores), np.inf), np.zeros((len(stores), len(states)), np.int64)
    for _ in range(9):
        for index, memes in enumerate(stores):
            start = time.perf_counter()
            ask(memes, states, winners[index])
            times[index] = min(times[index], (time.perf_counter() - start) / len(states) * 1e6)
    return times, winners


def main(seed: int = 0):
    table = Table(
        "senses", "memes", "flat µs", "exact µs", "gain", "same", "greedy µs", "gain", "same", box=None
    )
    for source in (rover, arm, noise):
        chance = np.random.default_rng(seed)
        exact = new_memes(CONFIG, 1, coded(source(chance, 1)).shape[1], LEVELS)
        for size in SIZES:
            while exact.pool.memes < size:
                exact, senses = with_room(exact, 5000), source(chance, 5000)
                values = (senses[:, 0] + senses[:, -1] + chance.random(len(senses))) / 3
                teach(exact, CONFIG.packed(), coded(senses), values, size)
            stores = holding_the_same(exact, Search.FLAT), exact, holding_the_same(exact, Search.GREEDY)
            times, winners = race(stores, coded(source(chance, 500 if size > 3000 else 5000)))
            row = [source.__name__, f"{size:,}", f"{times[0]:.3f}"]
            for other in (1, 2):
                same = np.mean(winners[other] == winners[0])
                row += [f"{times[other]:.3f}", f"{times[0] / times[other]:.2f}×", f"{same:.0%}"]
            table.add_row(*row)
    Console().print(table)


if __name__ == "__main__":
    typer.run(main)
