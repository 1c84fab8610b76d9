"""The siege as a PettingZoo parallel environment. It needs the `pettingzoo` extra."""

import random
from typing import Any, ClassVar

import numpy as np
from gymnasium.spaces import Box, Discrete
from pettingzoo import ParallelEnv

from homeland_defense.content.rules import Kind, Mode, Move
from homeland_defense.defenders.scripted import defend, new_defender
from homeland_defense.defenders.styles import Style
from homeland_defense.errors import GameError
from homeland_defense.sim.battle.movement import march
from homeland_defense.sim.siege.senses import AHEAD, LEVELS, sense
from homeland_defense.sim.state.field import MOVES, NONE, Field
from homeland_defense.sim.state.world import FEATURES, Status, World
from homeland_defense.sim.thinking import reward
from homeland_defense.sim.warband import SIEGE_CONFIG, Warband
from homeland_defense.storage import levels
from homeland_defense.training.evaluate import Sparring
from memas_core.jit.compiled import kernel
from memas_core.jit.records import Bools, Floats, Ints, Singles, copy_state

SENSES = FEATURES // 2  # of each move; their complements are for memes alone
OBSERVED = MOVES * SENSES + 1

_KINDS = [kind.word for kind in Kind]
_ENDS = (Status.FELL, Status.ENTERED)


@kernel
def _look(field: Field, world: World, observations: Singles, possible: Bools, rewards: Floats) -> None:
    """Fill in the rows of the raiders who are due."""
    for index in world.due[: world.state.due]:
        raider = world.raiders[index]
        rewards[index] = reward(field, raider) if raider.steps else 0.0
        observations[index, OBSERVED - 1] = raider.kind
        if raider.status == Status.AFIELD or raider.status == Status.GAVE_UP:
            sense(field, world, raider.report, raider.cell, raider.heading)
            for move in range(MOVES):
                possible[index, move] = world.possible[move] and raider.status == Status.AFIELD
                for feature in range(SENSES):
                    seen = world.senses[move, feature] / LEVELS if world.possible[move] else 0.0
                    observations[index, move * SENSES + feature] = seen


@kernel
def _steer(field: Field, world: World, moves: Ints, possible: Bools) -> None:
    for index in world.due[: world.state.due]:
        if world.raiders[index].status == Status.AFIELD:
            march(field, world, index, moves[index] if possible[index, moves[index]] else AHEAD, NONE)
        else:
            world.raiders[index].status = Status.IN_CAMP
        for move in range(MOVES):
            possible[index, move] = False
    world.state.due = 0


class SiegeEnv(ParallelEnv):
    """A whole match against a scripted defender, played on even if the house falls. An agent is one raid.

    Raiders walk at their own speeds, and a step lasts until one of them must choose. For the others,
    `info["action_mask"]` allows nothing, and their actions are ignored. A move that is not possible goes ahead.
    """

    metadata: ClassVar[dict[str, Any]] = {"name": "siege_v0", "render_modes": []}
    render_mode = None

    def __init__(self, level: str = levels.DEFAULT, defender: str = Style.RANDOM.word) -> None:
        self.level, self._style = levels.find_level(level), Style.named(defender)
        if self.level.mode != Mode.SIEGE:
            raise GameError(f"{self.level.title} is not a siege.")
        self.move_names = [move.word for move in Move]
        self.possible_agents = [f"raid_{number}" for number in range(self.level.raids)]
        self.agents: list[str] = []
        # Agents join during an episode, so they share their spaces: seeding one seeds them all.
        self.observation_spaces = dict.fromkeys(self.possible_agents, Box(0.0, 1.0, (OBSERVED,)))
        self.action_spaces = dict.fromkeys(self.possible_agents, Discrete(MOVES))
        self._sparring = Sparring(Warband.blank(SIEGE_CONFIG, 0), self.level, rushing=True)
        self._seeds = random.Random()

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Any = None) -> tuple[Any, Any]:
        if seed is None:
            seed = self._seeds.getrandbits(63)
        self._seeds.seed(int(seed))
        siege = self._sparring.new_siege(seed)
        self._siege = siege._replace(field=siege.field._replace(terms=copy_state(siege.field.terms)))
        self._siege.field.terms.steered = True
        self._defender = new_defender(self._style, self.level, seed)
        raiders = len(siege.world.raiders)
        self._observations = np.zeros((raiders, OBSERVED), np.float32)
        self._possible, self._moves = np.zeros((raiders, MOVES), np.bool_), np.zeros(raiders, np.int64)
        self._names, self._afield = iter(self.possible_agents), dict[int, str]()
        observations, *_, infos = self._play_on()
        return observations, infos

    def step(self, actions: dict[str, int]) -> tuple[Any, ...]:
        if not self.agents:
            raise RuntimeError("no episode is under way: call reset")
        for index in np.flatnonzero(self._possible[:, AHEAD]).tolist():
            name = self._afield[index]
            if not self.action_spaces[name].contains(actions.get(name)):
                raise ValueError(f"{name} needs a move from 0 to {MOVES - 1}, not {actions.get(name)!r}")
            self._moves[index] = actions[name]
        return self._play_on()

    def _play_on(self) -> tuple[dict[str, Any], ...]:
        """Tick until a raider must choose. Returns what `step` does."""
        field, world = self._siege.field, self._siege.world
        statuses, rewards = world.raiders["status"], np.zeros(len(self._moves))
        rows, earned, choosing, over = dict[str, tuple[Any, ...]](), dict[int, float](), False, False
        while not (choosing or over):
            _steer(field, world, self._moves, self._possible)
            tick = int(world.state.tick) + 1
            defend(self._siege, self._defender, tick)
            _look(field, world, self._observations, self._possible, rewards)
            over = tick == field.terms.end_tick
            for index in world.due[: world.state.due].tolist():
                if statuses[index] == Status.AFIELD:
                    choosing, earned[index] = True, float(rewards[index])
                    if index not in self._afield and not over:
                        self._afield[index] = next(self._names)
                else:
                    rows[self._afield.pop(index)] = self._row(index, float(rewards[index]), True)
        for index, name in self._afield.items():
            rows[name] = self._row(index, earned.get(index, 0.0), over)
        self.agents = [] if over else list(self._afield.values())
        return tuple({name: row[column] for name, row in rows.items()} for column in range(5))

    def _row(self, index: int, earned: float, finished: bool) -> tuple[Any, ...]:
        observation, status = (
            self._observations[index].copy(),
            int(self._siege.world.raiders["status"][index]),
        )
        info = {
            "action_mask": self._possible[index].astype(np.int8),
            "kind": _KINDS[int(observation[-1])],
            "is_success": status == Status.ENTERED,
        }
        return observation, earned, status in _ENDS, finished and status not in _ENDS, info


parallel_env = SiegeEnv  # the name that PettingZoo's own environments use
