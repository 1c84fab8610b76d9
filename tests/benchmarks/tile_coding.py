"""A peer: Sarsa(λ) with tile coding and replacing traces, in one compiled call for each step."""

import time
from functools import partial

import gymnasium
import numpy as np
from numba import njit

from memas_core import minds_for
from memas_core.library.senses import Unbounded
from tests.benchmarks.goals import GOALS, passes, to_goal

TILINGS, TILES, SLOTS, SENSE_SHARE = 16, 8, 2**15, 0.75
RATE, TRACE, DISCOUNT, EXPLORATION, LEAST_EXPLORATION = 0.8, 0.9, 0.99, 0.2, 0.01
PATIENCE = 200  # episodes in which the rate halves, and exploration falls to its least
TRACED_STEPS = 40  # after which a trace is below 0.01

compiled = njit(fastmath=True, error_model="numpy", _nrt=False)


@compiled
def greedy(observation, scales, seen, weights, tiles):
    """Fill in the active tile of each tiling. Returns the best action, with ties drawn at random."""
    for tiling in range(TILINGS):
        tile = 0
        for sense in seen[tiling]:
            share = (observation[sense] - scales[sense, 0]) / scales[sense, 1]
            share = (
                0.5 + 0.5 * share / np.sqrt(1 + share * share) if scales[sense, 2] else min(1, max(0, share))
            )
            tile = tile * (TILES + 1) + int(share * TILES + tiling * (2 * sense + 1) % TILINGS / TILINGS)
        tiles[tiling] = tiling * SLOTS + (tile if tile < SLOTS else (tile * 2654435761 >> 13) % SLOTS)
    best, most, ties = 0, -1e30, 0
    for action in range(weights.shape[1]):
        value = value_of(weights, tiles, action)
        ties = 1 if value > most else ties + (value == most)
        if value > most or (value == most and np.random.random() * ties < 1):
            best, most = action, value
    return best


@compiled
def value_of(weights, tiles, action):
    total = 0.0
    for tile in tiles:
        total += weights[tile, action]
    return total / TILINGS


@compiled
def step(observation, reward, ended, now, age, scales, seen, weights, visited, past):
    """Learn from the last step and choose the next. A row of `past` is a step's tiles, and then its action."""
    action = greedy(observation, scales, seen, weights, past[now, :TILINGS])
    if np.random.random() < max(LEAST_EXPLORATION, EXPLORATION * (1 - age)):
        action = int(np.random.random() * weights.shape[1])
    past[now, TILINGS] = action
    if now:
        ahead = 0.0 if ended else value_of(weights, past[now, :TILINGS], action)
        expected = value_of(weights, past[now - 1, :TILINGS], past[now - 1, TILINGS])
        change = RATE / (1 + age) * (reward + DISCOUNT * ahead - expected)
        for tile in past[now - 1, :TILINGS]:
            visited[tile, past[now - 1, TILINGS]] = now - 1
        for then in range(now - 1, max(-1, now - 1 - TRACED_STEPS), -1):
            for tile in past[then, :TILINGS]:
                if visited[tile, past[then, TILINGS]] == then:
                    weights[tile, past[then, TILINGS]] += change
            change *= DISCOUNT * TRACE
    return action


@njit
def seed_with(seed):
    np.random.seed(seed)


def sarsa_to_goal(name, seed):
    """Its senses are scaled by the same random play as the minds', whose time it is charged too."""
    env, chance, start = gymnasium.make(name), np.random.default_rng(seed), time.process_time()
    senses, actions = minds_for(env, seed=seed).design.senses, env.action_space.n
    scales = np.array(
        [(s.centre, s.spread, 1) if isinstance(s, Unbounded) else (s.low, s.high - s.low, 0) for s in senses]
    )
    each = max(2, round(SENSE_SHARE * len(senses)))
    seen = np.array([np.sort(chance.permutation(len(senses))[:each]) for _ in range(TILINGS)])
    weights, visited = (
        np.zeros((TILINGS * SLOTS, actions), np.float32),
        np.zeros((TILINGS * SLOTS, actions), np.int16),
    )
    past, played = np.zeros((env.spec.max_episode_steps + 1, TILINGS + 1), np.int64), 0
    seed_with(seed)
    env.reset(seed=seed)
    preparing = time.process_time() - start

    def learn(episodes):
        nonlocal played
        for _ in range(episodes):
            observation, reward, ended, timed_out, age = env.reset()[0], 0.0, False, False, played / PATIENCE
            for now in range(len(past)):
                action = step(
                    observation, float(reward), ended, now, age, scales, seen, weights, visited, past
                )
                if ended or timed_out:
                    break
                observation, reward, ended, timed_out, _ = env.step(action)
            played += 1

    choose = partial(greedy, scales=scales, seen=seen, weights=weights, tiles=np.zeros(TILINGS, np.int64))
    reached = to_goal(learn, lambda episodes: passes(name, [choose], seed + episodes), GOALS[name].trials)
    return reached._replace(seconds=reached.seconds + preparing)
