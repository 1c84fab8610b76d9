"""The four tasks with continuous senses, and the one test by which every learner is said to have reached a goal."""

import math
import time
from functools import partial
from statistics import geometric_mean
from typing import NamedTuple

import gymnasium

from memas_core import Minds, minds_for, train

TEST_EPISODES = 20
GROWTH = 1.15  # a learner is tested each time that its training has grown by this factor


class Goal(NamedTuple):
    mean_return: float
    trials: int  # the most that are played
    slack: float  # a test fails at once when its episodes have fallen short by this much in all


GOALS = {
    "CartPole-v1": Goal(475, 500, 400),
    "Acrobot-v1": Goal(-110, 500, 300),
    "MountainCar-v0": Goal(-130, 500, 130),
    "LunarLander-v3": Goal(150, 1000, 400),
}


class Reached(NamedTuple):
    """What it took to reach a goal. If the learner gave up first, both figures are lower bounds."""

    episodes: float
    seconds: float  # CPU time of training alone, the environment's included
    reached: bool


def passes(name, choices, seed):
    """Whether greedy play reaches the goal in fresh episodes. `choices` holds a policy for each agent, in turn."""
    env, goal, shortfall = gymnasium.make(name), GOALS[name], 0.0
    for episode in range(TEST_EPISODES):
        choose = choices[episode % len(choices)]
        observation, over = env.reset(seed=None if episode else seed)[0], False
        shortfall += goal.mean_return
        while not over:
            observation, reward, ended, timed_out, _ = env.step(choose(observation))
            shortfall, over = shortfall - reward, ended or timed_out
        if shortfall > goal.slack:
            return False
    return shortfall <= 0


def to_goal(learn, passed, most_episodes):
    """Call `learn(episodes)` and `passed(episodes so far)` in turn."""
    episodes, seconds = 0, 0.0
    while episodes < most_episodes:
        more = min(max(2, math.ceil(episodes * (GROWTH - 1))), most_episodes - episodes)
        start = time.process_time()
        learn(more)
        episodes, seconds = episodes + more, seconds + time.process_time() - start
        if passed(episodes):
            return Reached(episodes, seconds, True)
    return Reached(episodes, seconds, False)


def minds_to_goal(name, seed, agents=1, most_episodes=None, **changes):
    """The library's minds, with every default but `changes`. The time of `minds_for` counts."""
    env, start = gymnasium.make(name), time.process_time()
    minds = minds_for(env, agents, seed=seed)
    preparing = time.process_time() - start
    minds = changed(minds, changes)
    choices = [partial(minds.best, agent=agent) for agent in range(agents)]
    reached = to_goal(
        partial(train, minds, env),
        lambda episodes: passes(name, choices, seed + episodes),
        most_episodes or GOALS[name].trials,
    )
    return reached._replace(seconds=reached.seconds + preparing)


def changed(blank, changes):
    return Minds.from_design(blank.design.but(config=blank.design.config.but(**changes)))


def typical(runs):
    """The geometric mean of some runs."""
    episodes, seconds, reached = zip(*runs, strict=True)
    return Reached(
        geometric_mean([max(1, count) for count in episodes]), geometric_mean(seconds), all(reached)
    )
