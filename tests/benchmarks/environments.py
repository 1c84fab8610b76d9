"""Stepping the PettingZoo environments, and learning through the library's `train`."""

import copy
from functools import partial

import gymnasium

import memas_core
from homeland_defense.training.environment import SiegeEnv
from memas_core.minefield.environment import MinefieldEnv
from memas_core.minefield.field import AHEAD
from memas_core.minefield.task import ONE_TANK, SIX_TANKS, TWO_KINDS
from tests.benchmarks.measuring import SEED, Row, figure, race


def straight_ahead(env, episodes):
    """Returns the choices that agents had."""
    choices = 0
    for episode in range(episodes):
        _, infos = env.reset(seed=None if episode else SEED)
        while env.agents:
            choices += sum(1 for agent in env.agents if 1 in infos[agent]["action_mask"].tobytes())
            *_, infos = env.step(dict.fromkeys(env.agents, AHEAD))
    return choices


def unlearning(env, steps):
    env.reset(seed=SEED)
    for step in range(steps):
        if any(env.step(step % 2)[2:4]):
            env.reset()
    return steps


def learning(blank, env, trials):
    """In CartPole each step earns 1."""
    return memas_core.train(copy.deepcopy(blank), env, trials).sum()


def measure():
    for work, env, episodes in (
        ("the minefield, one tank", MinefieldEnv(ONE_TANK), 500),
        ("the minefield, six tanks", MinefieldEnv(SIX_TANKS), 200),
        ("the minefield, 100 tanks on 64×64", MinefieldEnv(TWO_KINDS.but(size=64, thin=50, thick=50)), 10),
        ("the siege", SiegeEnv(), 1),
    ):
        (run,) = race(partial(straight_ahead, env, episodes), turns=3)
        yield Row(f"PettingZoo: {work}", f"{figure(run.result / run.seconds)} moves/s")

    env = gymnasium.make("CartPole-v1")
    blank = memas_core.minds_for(env, seed=SEED)
    ours, bare = race(partial(learning, blank, env, 200), partial(unlearning, env, 10_000), turns=3)
    ours_told, bare_told = (f"{figure(run.result / run.seconds)} steps/s" for run in (ours, bare))
    yield Row("`train` on Gymnasium's CartPole", ours_told, f"the environment alone: {bare_told}")
