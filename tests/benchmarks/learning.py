"""How well the library's defaults learn Gymnasium's tasks with discrete actions: the mean return, over 3 seeds."""

import gymnasium
import numpy as np

from memas_core import evaluate, minds_for, train
from tests.benchmarks.measuring import SEED, Row, figure

TRIALS = {
    "CartPole-v1": 1000,
    "Taxi-v4": 2000,
    "FrozenLake-v1": 3000,
    "CliffWalking-v1": 500,
    "Blackjack-v1": 10_000,
    "Acrobot-v1": 500,
    "MountainCar-v0": 500,
    "FrozenLake8x8-v1": 3000,
    "CliffWalkingSlippery-v1": 500,
}
MOST_STEPS = 500


def at_random(env, episodes):
    env.reset(seed=SEED)
    env.action_space.seed(SEED)
    total = 0.0
    for _ in range(episodes):
        for _ in range(MOST_STEPS):
            _, reward, ended, timed_out, _ = env.step(env.action_space.sample())
            total += reward
            if ended or timed_out:
                break
        env.reset()
    return total / episodes


def learned(env, trials, seed):
    minds = minds_for(env, seed=seed)
    train(minds, env, trials, most_steps=MOST_STEPS)
    return evaluate(minds, env, trials // 10, seed=seed, most_steps=MOST_STEPS).mean()


def measure():
    for name, trials in TRIALS.items():
        env = gymnasium.make(name)
        returns = [learned(env, trials, seed) for seed in range(SEED, SEED + 3)]
        told = f"{figure(np.mean(returns))} ({figure(min(returns))} to {figure(max(returns))})"
        yield Row(f"{name}, {trials:,} trials", told, f"at random: {figure(at_random(env, trials // 10))}")
