"""Playing one episode of any kind of Gymnasium or PettingZoo environment, whoever chooses the actions."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import VectorEnv
from gymnasium.vector.utils import iterate

from memas_core.library.players import Player
from memas_core.library.spaces import Spaces, discrete, mask_of

_READ_KEYS = ("action_mask", "is_success", "final_obs", "final_info")  # of a vector environment's info

Enter = Callable[[Hashable, dict[str, Any]], Player]  # an agent's name and its first info, to who plays it


class Task(ABC):
    """An environment, and the most steps that an episode of it may take."""

    names: list[Hashable]  # of its agents
    solitary = False  # each agent has a world of its own, so any number of minds can take turns in them

    def __init__(self, env: Any, most_steps: int) -> None:
        self.env, self.most_steps = env, most_steps

    @abstractmethod
    def spaces(self, name: Hashable) -> Spaces: ...

    @abstractmethod
    def play(self, seed: int, enter: Enter) -> None: ...


def task_of(env: Any, most_steps: int) -> Task:
    if most_steps < 1:
        raise ValueError(f"most_steps must be at least 1, not {most_steps}")
    if isinstance(env, gymnasium.Env):
        return _Single(env, most_steps)
    if isinstance(env, VectorEnv):
        return _Vector(env, most_steps)
    if hasattr(env, "possible_agents"):
        return (_InTurn if hasattr(env, "agent_iter") else _Parallel)(env, most_steps)
    raise TypeError(
        f"{type(env).__name__} is not supported: use a Gymnasium environment or vector environment, "
        "or a PettingZoo environment that lists its possible_agents"
    )


class _Single(Task):
    solitary = True

    def __init__(self, env: Any, most_steps: int) -> None:
        super().__init__(env, most_steps)
        self.names = [0]

    def spaces(self, name: Hashable) -> Spaces:
        return Spaces(self.env.observation_space, discrete(self.env.action_space))

    def play(self, seed: int, enter: Enter) -> None:
        observation, info = self.env.reset(seed=seed)
        player, step = enter(0, info), self.env.step
        action = player.act(observation, info)
        for left in reversed(range(self.most_steps)):
            observation, reward, ended, timed_out, info = step(action)
            if ended or timed_out or not left:
                return player.hear(reward, observation, ended, timed_out, info)
            action = player.hear_and_act(reward, observation, info)


class _Vector(Task):
    """Each copy plays one episode. One that has finished goes on unwatched until the last has."""

    solitary = True

    def __init__(self, env: Any, most_steps: int) -> None:
        super().__init__(env, most_steps)
        self.names = list(range(env.num_envs))
        mode = env.metadata.get("autoreset_mode")
        self._resets_itself = getattr(mode, "value", mode) != "Disabled"

    def spaces(self, name: Hashable) -> Spaces:
        return Spaces(self.env.single_observation_space, discrete(self.env.single_action_space))

    def play(self, seed: int, enter: Enter) -> None:
        env, seen = self.env, self._split(*self.env.reset(seed=seed))
        players = [enter(copy, info) for copy, (_, info) in enumerate(seen)]
        for _ in range(self.most_steps):
            actions = [
                _any_possible(player, *own) if player.over else player.act(*own)
                for player, own in zip(players, seen, strict=True)
            ]
            observations, rewards, ended, timed_out, infos = env.step(np.array(actions))
            seen = self._split(observations, infos)
            for copy, (player, (observation, info)) in enumerate(zip(players, seen, strict=True)):
                if not player.over:
                    # A copy that resets in the same step shows the end of its episode in the info.
                    last, last_info = info.get("final_obs", observation), info.get("final_info", info)
                    player.hear(rewards[copy], last, bool(ended[copy]), bool(timed_out[copy]), last_info)
            if all(player.over for player in players):
                break
            if not self._resets_itself and (finished := ended | timed_out).any():
                fresh = self._split(*env.reset(options={"reset_mask": finished}))
                seen = [(fresh if finished[copy] else seen)[copy] for copy in range(len(seen))]

    def _split(self, observations: Any, infos: dict[str, Any]) -> list[tuple[Any, dict[str, Any]]]:
        each = iterate(self.env.observation_space, observations)
        return [(observation, _info_of(infos, copy)) for copy, observation in enumerate(each)]


def _info_of(infos: dict[str, Any], copy: int) -> dict[str, Any]:
    """A vector environment gives each key for all copies, and under "_key" which of them have it."""
    return {
        key: _info_of(value, copy) if isinstance(value, dict) else value[copy]
        for key, value in infos.items()
        if key in _READ_KEYS and (f"_{key}" not in infos or infos[f"_{key}"][copy])
    }


def _any_possible(player: Player, observation: Any, info: dict[str, Any]) -> int:
    mask = mask_of(observation, info)
    return player.first_action + (0 if mask is None else int(np.argmax(mask)))


class _PettingZoo(Task):
    def __init__(self, env: Any, most_steps: int) -> None:
        super().__init__(env, most_steps)
        self.names = list(env.possible_agents)

    def spaces(self, name: Hashable) -> Spaces:
        return Spaces(self.env.observation_space(name), discrete(self.env.action_space(name)))


class _Parallel(_PettingZoo):
    def play(self, seed: int, enter: Enter) -> None:
        env, players = self.env, dict[Hashable, Player]()
        observations, infos = env.reset(seed=seed)
        for _ in range(self.most_steps):
            if not env.agents:
                break
            for name in env.agents:
                if name not in players:
                    players[name] = enter(name, infos.get(name, {}))
            actions = {
                name: players[name].act(observations[name], infos.get(name, {})) for name in env.agents
            }
            observations, rewards, ended, timed_out, infos = env.step(actions)
            for name in actions:
                players[name].hear(
                    rewards[name], observations[name], ended[name], timed_out[name], infos.get(name, {})
                )


class _InTurn(_PettingZoo):
    """An AEC environment. When its turn comes, an agent hears all that it has earned since its last."""

    def play(self, seed: int, enter: Enter) -> None:
        env, players = self.env, dict[Hashable, Player]()
        env.reset(seed=seed)
        for name in env.agent_iter(self.most_steps * len(self.names)):
            observation, reward, ended, timed_out, info = env.last()
            if name not in players:
                players[name] = enter(name, info)
            players[name].hear(reward, observation, ended, timed_out, info)
            env.step(None if ended or timed_out else players[name].act(observation, info))
