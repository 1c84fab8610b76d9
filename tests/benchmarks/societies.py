"""What each way of learning together is worth: the episodes that each of eight agents needs to reach a goal."""

from functools import partial

import numpy as np

from memas_core import evaluate, minds_for, train
from memas_core.minefield.environment import MinefieldEnv
from memas_core.minefield.task import TWO_KINDS
from tests.benchmarks.goals import GOALS, changed, minds_to_goal, to_goal, typical
from tests.benchmarks.measuring import SEEDS, Row, figure

AGENTS, MOST_EPISODES = 8, 300
ARMOUR, ARRIVALS, FIELDS = (
    TWO_KINDS.but(size=16, steps=30, heavy_mines=10, light_mines=10, thin=4, thick=4),
    0.6,
    50,
)
ALONE = {"shared_episodes": 0}
WAYS = {
    "solo": ALONE | {"teaching": "solo"},
    "MeMAS-C": ALONE | {"teaching": "memas-c"},
    "MeMAS-E": ALONE,
    "MeMAS-E with attention": ALONE | {"attention_rate": 0.05},
    "MeMAS-E with two-way advice": ALONE | {"imitation": "two-way"},
    "MeMAS-E with shared episodes": {},
}


def tanks_to_goal(seed, **changes):
    """Four thin and four thick tanks in one minefield, until each kind arrives often enough in fresh fields."""
    env = MinefieldEnv(ARMOUR)
    minds = changed(minds_for(env, seed=seed), changes)
    thin = np.char.startswith(env.possible_agents, "thin")

    def passed(episodes):
        told = []
        evaluate(minds, env, FIELDS, seed=seed + episodes, callback=told.append)
        arrivals = np.mean([trial.successes for trial in told], axis=0)
        return min(arrivals[thin].mean(), arrivals[~thin].mean()) >= ARRIVALS

    return to_goal(partial(train, minds, env), passed, MOST_EPISODES)


TASKS = {name: partial(minds_to_goal, name, agents=AGENTS, most_episodes=MOST_EPISODES) for name in GOALS}
TASKS["two kinds of tank"] = tanks_to_goal


def row(task, way):
    runs = [TASKS[task](seed, **WAYS[way]) for seed in SEEDS]
    episodes, stopped = [run.episodes for run in runs], sum(not run.reached for run in runs)
    told = f"{figure(typical(runs).episodes)} ({min(episodes)} to {max(episodes)})"
    return Row(f"{task}: {way}", told + (f"; {stopped} stopped at {MOST_EPISODES}" if stopped else ""))


def measure():
    return (row(task, way) for task in TASKS for way in WAYS)
