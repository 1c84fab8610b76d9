"""Playing one episode of a Gymnasium or a PettingZoo parallel environment, whoever chooses the actions."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

import gymnasium
import numpy as np

from memas_core.jit.records import Floats
from memas_core.library.spaces import discrete, mask_of, numbers_of, senses_of


class Seen(NamedTuple):
    numbers: Floats
    possible: Any  # a mask, or None if any action is
    waiting: bool  # its mask allows nothing, so it has no choice to make at this step


class Outcome(NamedTuple):
    """Of one agent's episode."""

    earned: float
    success: bool | None  # if the environment says, by "is_success" in its info


Choose = Callable[[Hashable, Seen], int]
Learn = Callable[[Hashable, float, Seen, bool], None]  # the agent, its reward, what followed, and "ended"


class _Alone:
    """A Gymnasium environment as a parallel one with a single agent."""

    possible_agents = (0,)

    def __init__(self, env: gymnasium.Env[Any, Any]) -> None:
        self.env = env
        self.agents: tuple[int, ...] = ()

    def observation_space(self, _agent: int) -> Any:
        return self.env.observation_space

    def action_space(self, _agent: int) -> Any:
        return self.env.action_space

    def reset(self, seed: int) -> tuple[dict[int, Any], ...]:
        self.agents = self.possible_agents
        observation, info = self.env.reset(seed=seed)
        return {0: observation}, {0: info}

    def step(self, actions: dict[int, int]) -> tuple[dict[int, Any], ...]:
        observation, reward, ended, timed_out, info = self.env.step(actions[0])
        if ended or timed_out:
            self.agents = ()
        return {0: observation}, {0: reward}, {0: ended}, {0: timed_out}, {0: info}


class Task:
    """An environment whose agents all have the same spaces."""

    def __init__(self, env: Any, most_steps: int) -> None:
        self.alone, self._most_steps = isinstance(env, gymnasium.Env), most_steps
        if not self.alone and (hasattr(env, "agent_iter") or not hasattr(env, "possible_agents")):
            raise TypeError(
                f"{type(env).__name__} is not supported: use one Gymnasium environment, or a PettingZoo "
                "parallel environment that lists its possible_agents"
            )
        self._env = env = _Alone(env) if self.alone else env
        self.names = list(env.possible_agents)
        first = self.names[0]
        self._space, self.actions = env.observation_space(first), discrete(env.action_space(first))
        self.senses = list(senses_of(self._space))
        for name in self.names:
            if env.observation_space(name) != self._space or env.action_space(name) != self.actions:
                raise TypeError(f"{name} and {first} have different spaces, so neither can imitate the other")

    def play(self, seed: int, choose: Choose, learn: Learn | None = None) -> dict[Hashable, Outcome]:
        env, first_action = self._env, int(self.actions.start)
        observations, infos = env.reset(seed=seed)
        seen, earned, told = self._seen(observations, infos), dict[Hashable, float](), dict(infos)
        owed = dict[Hashable, float]()  # the reward since each agent's last choice, until it learns from it
        for _ in range(self._most_steps):
            if not env.agents:
                break
            actions = dict.fromkeys(env.agents, first_action)
            for name in actions:
                if not seen[name].waiting:
                    actions[name], owed[name] = first_action + choose(name, seen[name]), 0.0
            observations, rewards, ended, timed_out, infos = env.step(actions)
            seen = self._seen(observations, infos)
            told |= infos
            for name in actions:
                earned[name] = earned.get(name, 0.0) + float(rewards[name])
                if learn and name in owed:
                    owed[name] += float(rewards[name])
                    if ended[name] or timed_out[name] or not seen[name].waiting:
                        learn(name, owed.pop(name), seen[name], ended[name])
        return {name: Outcome(total, told.get(name, {}).get("is_success")) for name, total in earned.items()}

    def _seen(self, observations: dict[Any, Any], infos: dict[Any, Any]) -> dict[Any, Seen]:
        seen = {}
        for name, observation in observations.items():
            mask = mask_of(observation, infos.get(name, {}))
            waiting = mask is not None and not np.count_nonzero(mask)
            seen[name] = Seen(numbers_of(self._space, observation), None if waiting else mask, waiting)
        return seen
