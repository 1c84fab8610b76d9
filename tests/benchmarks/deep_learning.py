"""Peers: Stable-Baselines3's DQN and PPO on the one-tank minefield, with settings chosen to learn it soonest."""

from functools import cache, partial

import gymnasium
import numpy as np
import torch
from stable_baselines3 import DQN, PPO
from stable_baselines3.common.logger import Logger

from memas_core.minefield.environment import MinefieldEnv
from memas_core.minefield.task import ONE_TANK
from tests.benchmarks.measuring import timed

torch.set_num_threads(1)

STEPS_BETWEEN_TESTS, MOST_STEPS = 256, 20_000
LEARNERS = {
    "DQN": partial(
        DQN,
        learning_rate=5e-3,
        gamma=0.3,
        batch_size=64,
        train_freq=8,
        target_update_interval=100,
        exploration_initial_eps=0.5,
        exploration_final_eps=0.5,
        buffer_size=MOST_STEPS,
    ),
    "PPO": partial(
        PPO, learning_rate=5e-3, gamma=0.3, n_steps=STEPS_BETWEEN_TESTS, batch_size=128, n_epochs=8
    ),
}


class OneTank(gymnasium.Env):
    """Senses and rewards are centred on 0, which suits a network."""

    def __init__(self):
        self._env = MinefieldEnv(ONE_TANK)
        (self._tank,) = self._env.possible_agents
        self.observation_space = gymnasium.spaces.Box(-1, 1, self._env.observation_space(self._tank).shape)
        self.action_space = self._env.action_space(self._tank)

    def reset(self, seed=None, options=None):
        observations, _ = self._env.reset(seed=seed)
        return 2 * observations[self._tank] - 1, {}

    def step(self, action):
        observation, reward, *rest = (part[self._tank] for part in self._env.step({self._tank: int(action)}))
        return 2 * observation - 1, 2 * reward - 1, *rest


def passes(model, seed, fields, success):
    env, failures = OneTank(), 0
    choose = cache(lambda seen: model.predict(np.array(seen), deterministic=True)[0])
    for field in range(fields):
        observation, over = env.reset(seed=None if field else seed)[0], False
        while not over:
            observation, _, ended, timed_out, info = env.step(choose(tuple(observation.tolist())))
            over = ended or timed_out
        failures += not info["is_success"]
        if failures > (1 - success) * fields:
            return False
    return True


def seconds_to(name, seed, fields, success):
    """Of learning alone, until so large a share of fresh fields is crossed greedily."""
    model, seconds = LEARNERS[name]("MlpPolicy", OneTank(), seed=seed, device="cpu"), 0.0
    model.set_logger(Logger(None, []))  # or each call of `learn` makes a folder
    while model.num_timesteps < MOST_STEPS:
        seconds += timed(lambda: model.learn(STEPS_BETWEEN_TESTS, reset_num_timesteps=False)).seconds
        if passes(model, seed + 1, fields, success):
            return seconds
    return np.inf
