"""A little random play, which shows what an environment's senses, rewards and episodes really span."""

import math
import random
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from memas_core.config import Config
from memas_core.jit.records import Floats
from memas_core.library.design import Design
from memas_core.library.episodes import Task
from memas_core.library.players import Player
from memas_core.library.senses import Bounded, Category, Sense, Unbounded, complaint
from memas_core.library.spaces import Spaces, numbers_of
from memas_core.modular.config import ModularConfig

SURVEY_STEPS = 2000
PAPERS_SPREAD, MODULAR_SPREAD = 2.0, 5.0  # a squashed sense's `spread`, in standard deviations of random play
HIGHEST_DISCOUNT = 0.997
TRUSTED_SHARE = 0.5  # of a declared range: if random play covers this much of it, the range is kept


@dataclass
class Survey:
    observations: list[Floats] = field(default_factory=list)
    largest_reward: float = 0.0  # by size, on the way
    largest_last_reward: float = 0.0
    time_limit: int = 0  # the most choices in an episode that timed out, or 0 if none did

    def scaled_senses(self, design: Design) -> list[Sense]:
        spread = MODULAR_SPREAD if isinstance(design.config, ModularConfig) else PAPERS_SPREAD
        columns = zip(design.senses, np.array(self.observations).T, strict=True)
        senses = [_scaled(sense, numbers, spread) for sense, numbers in columns]
        own = design.senses_of_each_action * len(design.actions)  # these must keep one scale for all actions
        return [*design.senses[:own], *senses[own:]]

    def largest_return(self, discount: float) -> float:
        """That the rewards could add up to."""
        return max(self.largest_last_reward, self.largest_reward / (1 - discount)) or 1.0

    def fitted_to_time_limit(self, config: Config) -> Config:
        """Look as far ahead as an episode lasts. Less would miss its goal, and more drown its rewards in guesses."""
        if not self.time_limit:
            return config
        return config.but(discount=min(HIGHEST_DISCOUNT, 1 - 1 / self.time_limit))


class _Surveyor(Player):
    def __init__(self, spaces: Spaces, chance: random.Random, found: Survey) -> None:
        super().__init__(spaces, chance)
        self._found, self._choices = found, 0

    def choose(self, observation: Any, info: dict[str, Any], mask: Any) -> int:
        self._found.observations.append(numbers_of(self.space, observation).copy())
        self._choices += 1
        return super().choose(observation, info, mask)

    def learn(self, reward: float, observation: Any, mask: Any, ended: bool) -> None:
        if not math.isfinite(reward):
            raise ValueError(f"the reward is {reward}, not a finite number")
        found = self._found
        if ended:
            found.largest_last_reward = max(found.largest_last_reward, abs(reward))
        else:
            found.largest_reward = max(found.largest_reward, abs(reward))
            if self.over:
                found.time_limit = max(found.time_limit, self._choices)


def survey(task: Task, names: list[Hashable], seed: int) -> Survey:
    """What these agents of a task meet."""
    chance, found, members = random.Random(f"{seed}/survey"), Survey(), set(names)

    def enter(name: Hashable, _info: dict[str, Any]) -> Player:
        spaces = task.spaces(name)
        return _Surveyor(spaces, chance, found) if name in members else Player(spaces, chance)

    while (before := len(found.observations)) < SURVEY_STEPS:
        task.play(chance.getrandbits(31), enter)
        if len(found.observations) == before:
            raise ValueError("no agent had a possible action in a whole episode")
    return found


def _scaled(sense: Sense, numbers: Floats, spread: float) -> Sense:
    """A declared range may be far wider than what occurs in it, which would make all observations look alike."""
    if not np.isfinite(numbers).all():
        raise ValueError(complaint(sense, numbers[~np.isfinite(numbers)][0]))
    declared = sense.high - sense.low if isinstance(sense, Bounded) else math.inf
    if isinstance(sense, Category) or np.ptp(numbers) >= TRUSTED_SHARE * declared:
        return sense
    if np.ptp(numbers) == 0:
        return Unbounded(sense.name, float(numbers[0]), min(1.0, declared / 2))
    return Unbounded(sense.name, float(numbers.mean()), spread * float(numbers.std()) or 1.0)
