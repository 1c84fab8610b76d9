"""Searches for the scripted defenders' habits and for the `scripted` raiders' rule.

    python -m tests.benchmarks.tuning habits|siege|escort [generations]

It plays only seeds under 1,000, which `homeland-defense balance` never reports on.
"""

import sys
from itertools import zip_longest

import numpy as np

from homeland_defense.content.rules import Controller, Mode
from homeland_defense.defenders.scripted import HABITS, Reader
from homeland_defense.defenders.styles import Style
from homeland_defense.research.balance.grounds import wilds
from homeland_defense.research.balance.plan_search import best_plan
from homeland_defense.sim.script import SCRIPTS, Script
from homeland_defense.storage import levels
from homeland_defense.training.evaluate import Sparring
from homeland_defense.training.opponents import brain_named

CHILDREN, PARENTS, SPREAD = 14, 4, 0.4


def search(start, cost, generations):
    """An evolution strategy on the logarithms. Each generation plays new seeds."""
    chance, middle = np.random.default_rng(0), np.log([*start.values()])
    for generation in range(generations):
        steps = chance.normal(0, SPREAD * (1 - 0.6 * generation / generations), (CHILDREN // 2, len(middle)))
        children = middle + np.vstack([steps, -steps])
        costs = [cost(dict(zip(start, np.exp(child), strict=True)), generation) for child in children]
        middle = children[np.argsort(costs)[:PARENTS]].mean(axis=0)
        print(generation, round(np.mean(costs), 3), file=sys.stderr)
    return {name: float(f"{value:.2g}") for name, value in zip(start, np.exp(middle), strict=True)}


def habits(generations):
    """Some grounds are played with a searched plan to follow, and the others with none."""
    planned = [levels.shipped(levels.DEFAULT), wilds(1), wilds(2), wilds(3)]
    grounds = [*planned, *map(levels.shipped, levels.CAMPAIGN[1::2])]
    sparrings = [Sparring(brain_named("memas-e", level).warband, level) for level in grounds]
    plans = [best_plan(sparring, 0, 6)[:10] for sparring in sparrings[: len(planned)]]

    def cost(tried, generation):
        tried, shares = tuple((HABITS | tried).items()), []
        for sparring, plan in zip_longest(sparrings, plans, fillvalue=()):
            seeds = range(10 * generation, 10 * generation + (6 if plan else 1))
            share = sparring.evaluate(Reader(habits=tried, opening=plan), seeds).success["all"]
            shares.append(np.sqrt(share) * (1 if plan else 0.5))
        return np.mean(shares)

    return search({name: value for name, value in HABITS.items() if name != "trust"}, cost, generations)


def script(mode, generations):
    names = (levels.DEFAULT, levels.PROVING_GROUND) if mode == Mode.SIEGE else ("caravan", "crossing")
    grounds = [(brain_named("scripted", level).warband, level) for level in map(levels.shipped, names)]

    def cost(tried, generation):
        sparrings = [Sparring(*ground, Controller.SCRIPTED, script=Script(**tried)) for ground in grounds]
        seeds = range(3 * generation, 3 * generation + 3)
        return -np.mean([each.evaluate(style, seeds).success["all"] for each in sparrings for style in Style])

    return search(
        {name: value for name, value in SCRIPTS[mode]._asdict().items() if value}, cost, generations
    )


if __name__ == "__main__":
    what, generations = sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 20
    print(habits(generations) if what == "habits" else script(Mode.named(what), generations))
