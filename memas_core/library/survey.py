"""A little random play, which shows what an environment's senses and rewards really span."""

import math
import random
from collections.abc import Hashable
from typing import Any

import numpy as np

from memas_core.jit.records import Floats
from memas_core.library.design import Design
from memas_core.library.episodes import Task
from memas_core.library.players import Player
from memas_core.library.senses import Bounded, Category, Sense, Unbounded, complaint
from memas_core.library.spaces import Spaces, numbers_of
from memas_core.modular.config import ModularConfig

SURVEY_STEPS = 2000
PAPERS_SPREAD, MODULAR_SPREAD = 2.0, 4.0  # a squashed sense's `spread`, in standard deviations of random play
TRUSTED_SHARE = 0.5  # of a declared range: if random play covers this much of it, the range is kept


class _Surveyor(Player):
    def __init__(
        self, spaces: Spaces, chance: random.Random, seen: list[Floats], rewards: set[tuple[float, bool]]
    ) -> None:
        super().__init__(spaces, chance)
        self._seen, self._rewards = seen, rewards

    def choose(self, observation: Any, info: dict[str, Any], mask: Any) -> int:
        self._seen.append(numbers_of(self.space, observation).copy())
        return super().choose(observation, info, mask)

    def learn(self, reward: float, observation: Any, mask: Any, ended: bool) -> None:
        if not math.isfinite(reward):
            raise ValueError(f"the reward is {reward}, not a finite number")
        self._rewards.add((abs(reward), ended))


def survey(task: Task, names: list[Hashable], design: Design) -> tuple[list[Sense], float]:
    """The senses of these agents, scaled, and the largest discounted return that their rewards could add up to."""
    chance, seen, rewards = random.Random(f"{design.seed}/survey"), list[Floats](), set[tuple[float, bool]]()
    members = set(names)

    def enter(name: Hashable, _info: dict[str, Any]) -> Player:
        spaces = task.spaces(name)
        return _Surveyor(spaces, chance, seen, rewards) if name in members else Player(spaces, chance)

    while (before := len(seen)) < SURVEY_STEPS:
        task.play(chance.getrandbits(31), enter)
        if len(seen) == before:
            raise ValueError("no agent had a possible action in a whole episode")
    spread = MODULAR_SPREAD if isinstance(design.config, ModularConfig) else PAPERS_SPREAD
    senses = [
        _scaled(sense, numbers, spread)
        for sense, numbers in zip(design.senses, np.array(seen).T, strict=True)
    ]
    for_ever = 1 - design.config.discount
    returns = (size if ended and not design.lasting_end else size / for_ever for size, ended in rewards)
    return senses, max(returns, default=0) or 1.0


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
