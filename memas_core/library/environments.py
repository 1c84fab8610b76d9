"""Minds for Gymnasium and PettingZoo parallel environments with discrete actions."""

import dataclasses
import math
import random
from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from memas_core.config import Config
from memas_core.jit.records import Floats
from memas_core.library.episodes import Outcome, Seen, Task
from memas_core.library.minds import LONG_TASKS, Minds
from memas_core.library.senses import Sense, Unbounded, complaint

MOST_STEPS = 10_000  # an episode that goes on longer is treated as timed out
SURVEY_STEPS = 5000  # of random play, from which scales are taken
SPREAD = 2.0  # standard deviations of random play


def minds_for(
    env: Any,
    agents: int | Sequence[Sequence[float]] | None = None,
    *,
    config: Config = LONG_TASKS,
    return_scale: float | None = None,
    seed: int = 0,
    sense_names: Sequence[str] | None = None,
    action_names: Sequence[str] | None = None,
) -> Minds:
    """Blank minds that fit an environment. A little random play fixes the scales of rewards and unbounded senses.

    In Gymnasium each of `agents` plays its own episode. In PettingZoo there is a mind for each possible agent.
    """
    task = Task(env, SURVEY_STEPS)
    senses, actions = task.senses, int(task.actions.n)
    for what, names, count in (("sense", sense_names, len(senses)), ("action", action_names, actions)):
        if names is not None and len(names) != count:
            raise ValueError(f"there are {len(names)} {what} names for {count} {what}s")
    if sense_names is not None:
        senses = [
            dataclasses.replace(sense, name=name) for sense, name in zip(senses, sense_names, strict=True)
        ]
    observations, surveyed_scale = _survey(task, config.discount, seed)
    return Minds(
        [_scaled(sense, column) for sense, column in zip(senses, observations.T, strict=True)],
        actions if action_names is None else action_names,
        len(task.names) if agents is None else agents,
        config=config,
        return_scale=surveyed_scale if return_scale is None else return_scale,
        seed=seed,
        first_action=int(task.actions.start),
    )


def train(minds: Minds, env: Any, trials: int, *, most_steps: int = MOST_STEPS) -> Floats:
    """Learn for so many trials. Returns what each agent earned in each, as [trial, agent]; NaN if it did not play.

    Episodes are seeded by the minds' seed and the trials done, so training can stop, be saved, and go on.
    """
    task, earned = _fitting(minds, env, most_steps), np.zeros((trials, minds.agents))
    for trial in range(trials):
        outcomes = _trial(minds, task, f"{minds.design.seed}/trial {minds.trials}", learning=True)
        earned[trial] = _earnings(minds, outcomes)
        told = all(outcome.success is not None for outcome in outcomes.values())
        minds.end_trial(
            [agent in outcomes and bool(outcomes[agent].success) for agent in range(minds.agents)]
            if told
            else None
        )
    return earned


def evaluate(minds: Minds, env: Any, trials: int, *, seed: int = 0, most_steps: int = MOST_STEPS) -> Floats:
    """Like `train`, but in other episodes, where each agent takes its best action and nothing is learned."""
    task, earned = _fitting(minds, env, most_steps), np.zeros((trials, minds.agents))
    for trial in range(trials):
        earned[trial] = _earnings(minds, _trial(minds, task, f"{seed}/evaluation {trial}", learning=False))
    return earned


def _fitting(minds: Minds, env: Any, most_steps: int) -> Task:
    task, design = Task(env, most_steps), minds.design
    needed = len(task.senses), int(task.actions.n), minds.agents if task.alone else len(task.names)
    if needed != (held := (len(design.senses), len(design.actions), minds.agents)):
        raise ValueError(
            f"the environment's senses, actions and agents number {needed}, but the minds' {held}"
        )
    return task


def _trial(minds: Minds, task: Task, key: str, learning: bool) -> dict[int, Outcome]:
    agent_of: dict[Hashable, int] = {name: agent for agent, name in enumerate(task.names)}
    decide = minds.act if learning else minds.best

    def choose(name: Hashable, seen: Seen) -> int:
        return decide(seen.numbers, agent=agent_of[name], possible=seen.possible) - minds.design.first_action

    def learn(name: Hashable, reward: float, seen: Seen, ended: bool) -> None:
        minds.learn(reward, seen.numbers, ended=ended, agent=agent_of[name], possible=seen.possible)

    outcomes, seeds = dict[int, Outcome](), random.Random(key)
    for turn in range(minds.agents if task.alone else 1):
        if task.alone:
            agent_of[task.names[0]] = turn
        played = task.play(seeds.getrandbits(31), choose, learn if learning else None)
        outcomes |= {agent_of[name]: outcome for name, outcome in played.items()}
    return outcomes


def _earnings(minds: Minds, outcomes: dict[int, Outcome]) -> list[float]:
    return [outcomes[agent].earned if agent in outcomes else math.nan for agent in range(minds.agents)]


def _survey(task: Task, discount: float, seed: int) -> tuple[Floats, float]:
    """Observations met in random play, and the largest discounted return that its rewards could add up to."""
    chance, observations, largest = random.Random(f"{seed}/survey"), list[Floats](), 0.0

    def choose(_name: Hashable, seen: Seen) -> int:
        observations.append(seen.numbers.copy())
        allowed = range(task.actions.n) if seen.possible is None else np.flatnonzero(seen.possible).tolist()
        return chance.choice(allowed)

    def note(_name: Hashable, reward: float, _seen: Seen, ended: bool) -> None:
        nonlocal largest
        if not math.isfinite(reward):
            raise ValueError(f"the reward is {reward}, not a finite number")
        largest = max(largest, abs(reward) if ended else abs(reward) / (1 - discount))

    while (before := len(observations)) < SURVEY_STEPS:
        task.play(chance.getrandbits(31), choose, note)
        if len(observations) == before:
            raise ValueError("no agent had a possible action in a whole episode")
    return np.array(observations), largest or 1.0


def _scaled(sense: Sense, numbers: Floats) -> Sense:
    if not np.isfinite(numbers).all():
        raise ValueError(complaint(sense, numbers[~np.isfinite(numbers)][0]))
    if not isinstance(sense, Unbounded):
        return sense
    return Unbounded(sense.name, float(numbers.mean()), SPREAD * float(numbers.std()) or 1.0)
