"""How well the library's defaults learn other people's tasks: the mean return of greedy play, over five seeds."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any, NamedTuple

import gymnasium
import numpy as np
import pettingzoo

from memas_core import evaluate, minds_for, train
from tests.benchmarks.measuring import SEEDS, Row, figure

MOST_STEPS = 1000


class Lesson(NamedTuple):
    trials: int
    tests: int  # episodes
    make: Callable[[str], Any] = gymnasium.make
    team: str | None = None  # the other agents play at random


def grid_image(name):
    return import_module("minigrid.wrappers").ImgObsWrapper(gymnasium.make(name))


def particles(name):
    return import_module(f"mpe2.{name}").parallel_env()


def board_game(name):
    return pettingzoo.make("aec", f"classic/{name}")


LESSONS = {
    "CartPole-v1": Lesson(500, 50),
    "Acrobot-v1": Lesson(500, 50),
    "MountainCar-v0": Lesson(500, 100),
    "LunarLander-v3": Lesson(1000, 50),
    "CliffWalking-v1": Lesson(500, 1),
    "Taxi-v4": Lesson(2000, 500),
    "FrozenLake-v1": Lesson(3000, 1000),
    "MiniGrid-Empty-5x5-v0": Lesson(500, 1, grid_image),
    "simple_v3": Lesson(1000, 200, particles),
    "simple_spread_v4": Lesson(1000, 200, particles),
    # These three were chosen before any of them was run, and nothing was tuned on them.
    "MiniGrid-LavaGapS5-v0": Lesson(2000, 100, grid_image),
    "simple_adversary_v3": Lesson(2000, 200, particles, "agent"),
    "tictactoe_v3": Lesson(5000, 500, board_game, "player_1"),
}


def at_random(env, lesson):
    """With an ε of 1 that never falls, training is random play."""
    config = minds_for(env, team=lesson.team).design.config
    config = config.but(exploration_floor=1, teaching="solo", shared_episodes=0, replays=0)
    minds, against = minds_for(env, team=lesson.team, config=config), lesson.team and "random"
    return train(minds, env, max(20, lesson.tests), against=against, most_steps=MOST_STEPS).mean()


def learned(env, lesson, seed):
    minds, terms = minds_for(env, team=lesson.team, seed=seed), {"against": lesson.team and "random"}
    train(minds, env, lesson.trials, most_steps=MOST_STEPS, **terms)
    return evaluate(minds, env, lesson.tests, seed=seed, most_steps=MOST_STEPS, **terms).mean()


def measure():
    for name, lesson in LESSONS.items():
        env = lesson.make(name)
        returns = [*map(partial(learned, env, lesson), SEEDS)]
        told = f"{figure(np.mean(returns))} ({figure(min(returns))} to {figure(max(returns))})"
        yield Row(f"{name}, {lesson.trials:,} trials", told, f"at random: {figure(at_random(env, lesson))}")
