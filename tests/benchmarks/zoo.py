"""Peers: Stable-Baselines3's PPO and DQN, with the tuned settings that RL Baselines3 Zoo publishes for each task."""

import time

import torch
from stable_baselines3 import DQN, PPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.logger import Logger
from stable_baselines3.common.vec_env import VecNormalize

from tests.benchmarks.goals import GROWTH, Reached, passes

torch.set_num_threads(1)

MOST_SECONDS = 60


def ppo(envs, steps, n_steps, gae_lambda, gamma, n_epochs, normalised=False, **rest):
    settings = {"n_steps": n_steps, "gae_lambda": gae_lambda, "gamma": gamma, "n_epochs": n_epochs}
    return PPO, envs, steps, normalised, settings | rest


def dqn(steps, *values):
    names = (
        "learning_rate batch_size buffer_size learning_starts gamma target_update_interval train_freq "
        "gradient_steps exploration_fraction exploration_final_eps"
    )
    settings = dict(zip(names.split(), values, strict=True))
    return DQN, 1, steps, False, settings | {"policy_kwargs": {"net_arch": [256, 256]}}


def falling(start):
    return lambda remaining: start * remaining


SETTINGS = {
    "CartPole-v1": [
        ppo(8, 100_000, 32, 0.8, 0.98, 20, batch_size=256, learning_rate=falling(1e-3), clip_range=falling(0.2)),
        dqn(50_000, 2.3e-3, 64, 100_000, 1000, 0.99, 10, 256, 128, 0.16, 0.04),
    ],
    "Acrobot-v1": [
        ppo(16, 10**6, 256, 0.94, 0.99, 4, normalised=True),
        dqn(100_000, 6.3e-4, 128, 50_000, 0, 0.99, 250, 4, -1, 0.12, 0.1),
    ],
    "MountainCar-v0": [
        ppo(16, 10**6, 16, 0.98, 0.99, 4, normalised=True),
        dqn(120_000, 4e-3, 128, 10_000, 1000, 0.98, 600, 16, 8, 0.2, 0.07),
    ],
    "LunarLander-v3": [
        ppo(16, 10**6, 1024, 0.98, 0.999, 4, batch_size=64, ent_coef=0.01),
        dqn(100_000, 6.3e-4, 128, 50_000, 0, 0.99, 250, 4, -1, 0.12, 0.1),
    ],
}  # fmt: skip


class Examiner(BaseCallback):
    """Stops training at the goal or the cap. Its own tests are not on the learner's clock."""

    def __init__(self, name, seed, cap):
        super().__init__()
        self.name, self.seed, self.cap = name, seed, cap
        self.episodes, self.seconds, self.due, self.reached = 0, 0.0, 1000, False
        self.start = time.process_time()

    def choose(self, observation):
        scaler = self.model.get_vec_normalize_env()
        seen = scaler.normalize_obs(observation) if scaler else observation
        with torch.no_grad():
            return int(self.model.policy._predict(torch.as_tensor(seen)[None], deterministic=True))

    def _on_rollout_start(self):
        """The policy has just been updated."""
        if self.model.num_timesteps >= self.due:
            self.due, self.seconds = GROWTH * self.model.num_timesteps, time.process_time() - self.start
            self.reached = passes(self.name, [self.choose], self.seed + self.model.num_timesteps)
            self.start = time.process_time() - self.seconds

    def _on_step(self):
        self.episodes += int(self.locals["dones"].sum())
        if not self.reached:
            self.seconds = time.process_time() - self.start
        return not self.reached and self.seconds < self.cap


def better_learner(name, seed):
    """The quicker of the two for this seed, and its name. The second stops once it is slower than the first."""
    best = Reached(0, MOST_SECONDS, False), "neither"
    for learner, envs, steps, normalised, settings in SETTINGS[name]:
        env = make_vec_env(name, envs, seed=seed)
        env = VecNormalize(env, gamma=settings["gamma"]) if normalised else env
        model = learner("MlpPolicy", env, seed=seed, device="cpu", **settings)
        model.set_logger(Logger(None, []))
        examiner = Examiner(name, seed, best[0].seconds)
        model.learn(steps, examiner)
        if examiner.reached:
            best = Reached(examiner.episodes, examiner.seconds, True), learner.__name__
    return best
