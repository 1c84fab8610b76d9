"""Whoever chooses an agent's actions in an environment, and the account of that agent's episode."""

import random
from collections.abc import Callable, Hashable
from typing import Any

import numpy as np

from memas_core.library.minds import Minds
from memas_core.library.spaces import Spaces, mask_of, numbers_of

Script = Callable[[Any, Any, dict[str, Any]], int]  # an agent's name, observation and info, to its action


class Player:
    """One agent's part in one episode. This one takes any possible action at random, and learns nothing.

    An agent whose mask allows nothing waits: its action is a filler, and its rewards add up until it next chooses.
    """

    def __init__(self, spaces: Spaces, chance: random.Random) -> None:
        self.space, self.actions, self.first_action = (
            spaces.observations,
            int(spaces.actions.n),
            int(spaces.actions.start),
        )
        self.chance, self.earned, self.over = chance, 0.0, False
        self.success: bool | None = None  # if the environment says, by "is_success" in its info
        self._owed: float | None = None  # the reward since its last choice, until it learns from it

    def act(self, observation: Any, info: dict[str, Any]) -> int:
        mask = mask_of(observation, info)
        if mask is not None and not np.count_nonzero(mask):
            return self.first_action
        self._owed, self.over = 0.0, False
        return self.first_action + self.choose(observation, info, mask)

    def hear(
        self, reward: float, observation: Any, ended: bool, timed_out: bool, info: dict[str, Any]
    ) -> None:
        """What a step brought."""
        self.earned += float(reward)
        self.success, self.over = info.get("is_success"), ended or timed_out
        if self._owed is not None:
            self._owed += float(reward)
            mask = mask_of(observation, info)
            waiting = mask is not None and not np.count_nonzero(mask)
            if self.over or not waiting:
                self.learn(self._owed, observation, None if waiting else mask, ended)
                self._owed = None

    def hear_and_act(self, reward: float, observation: Any, info: dict[str, Any]) -> int:
        """In an episode that goes on."""
        self.hear(reward, observation, False, False, info)
        return self.act(observation, info)

    def choose(self, observation: Any, info: dict[str, Any], mask: Any) -> int:
        """An action, counted from 0."""
        return self.chance.choice(range(self.actions) if mask is None else np.flatnonzero(mask).tolist())

    def learn(self, reward: float, observation: Any, mask: Any, ended: bool) -> None:
        pass


class Scripted(Player):
    def __init__(self, spaces: Spaces, chance: random.Random, script: Script, name: Hashable) -> None:
        super().__init__(spaces, chance)
        self._script, self._name = script, name

    def choose(self, observation: Any, info: dict[str, Any], mask: Any) -> int:
        return self._script(self._name, observation, info) - self.first_action


class Greedy(Player):
    """A mind that takes its best action, and learns nothing."""

    def __init__(self, spaces: Spaces, chance: random.Random, minds: Minds, agent: int) -> None:
        super().__init__(spaces, chance)
        self.minds, self.agent, self.minds_first = minds, agent, minds.design.first_action

    def choose(self, observation: Any, info: dict[str, Any], mask: Any) -> int:
        numbers = numbers_of(self.space, observation)
        return self.minds.best(numbers, agent=self.agent, possible=mask) - self.minds_first


class Learning(Greedy):
    def choose(self, observation: Any, info: dict[str, Any], mask: Any) -> int:
        numbers = numbers_of(self.space, observation)
        return self.minds.act(numbers, agent=self.agent, possible=mask) - self.minds_first

    def learn(self, reward: float, observation: Any, mask: Any, ended: bool) -> None:
        self.minds.learn(
            reward, numbers_of(self.space, observation), ended=ended, agent=self.agent, possible=mask
        )

    def hear_and_act(self, reward: float, observation: Any, info: dict[str, Any]) -> int:
        if self._owed != 0.0 or mask_of(observation, info) is not None:
            return super().hear_and_act(reward, observation, info)
        self.earned += float(reward)
        action = self.minds.learn_and_act(reward, numbers_of(self.space, observation), agent=self.agent)
        return self.first_action + action - self.minds_first
