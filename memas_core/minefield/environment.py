"""The minefield as a PettingZoo parallel environment. It needs the `pettingzoo` extra."""

import secrets
from typing import Any, ClassVar

import numpy as np
from gymnasium.spaces import Box, Discrete
from pettingzoo import ParallelEnv

from memas_core.jit.compiled import kernel
from memas_core.jit.records import Bools, Bytes, Ints, Singles
from memas_core.minefield.field import (
    BORDER,
    HEAVY,
    LIGHT,
    MOVE_COUNT,
    MOVES,
    TARGET,
    Field,
    drive,
    lay_out,
    new_field,
    sense_names,
)
from memas_core.minefield.senses import LEVELS, sense
from memas_core.minefield.task import SIX_TANKS, Fate, Task

_SYMBOLS = {BORDER: "#", HEAVY: "X", LIGHT: "x", TARGET: "*"}
_OUTCOMES = [{"fate": fate.word, "is_success": fate == Fate.ARRIVED} for fate in Fate]
_ARROWS = "↑↗→↘↓↙←↖"


@kernel
def _advance(field: Field, restart: bool, moves: Ints, senses: Bytes, possible: Bools) -> None:
    """Lay out a new field, or drive each tank in turn. Then fill in what each senses."""
    if restart:
        lay_out(field)
    for index in range(0 if restart else len(field.tanks)):
        if field.tanks[index].fate == Fate.DRIVING:
            drive(field, index, moves[index])
    for index in range(len(field.tanks)):
        sense(field, field.tanks[index])
        for feature in range(senses.shape[1]):
            senses[index, feature] = field.senses[0, feature]
        for move in range(MOVE_COUNT):
            possible[index, move] = field.possible[move]


class MinefieldEnv(ParallelEnv):
    """An observation is `sense_names`, each from 0 to 1 and never mirrored; an action is an index into `move_names`.

    All tanks choose before any moves, so two can meet in a cell that both saw empty. The info holds `action_mask`,
    `fate` and `is_success`. A move into the border turns the tank and leaves it where it was.
    """

    metadata: ClassVar[dict[str, Any]] = {"name": "minefield_v0", "render_modes": ["ansi"]}

    def __init__(self, task: Task = SIX_TANKS, render_mode: str | None = None) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode must be 'ansi' or None, not {render_mode!r}")
        self.task, self.render_mode = task.but(mirror=False), render_mode
        self.sense_names, self.move_names = sense_names(task), MOVES
        self.minds_hint = {
            "sense_names": list(self.sense_names),
            "action_names": list(MOVES),
            "rated_rewards": True,
            "settings": {"discount": 0.5},
        }
        self._index = {f"{armour.word}_{index}": index for index, armour in enumerate(task.armours)}
        self.possible_agents = list(self._index)
        self.agents: list[str] = []
        self.observation_spaces = {name: Box(0.0, 1.0, (len(self.sense_names),)) for name in self._index}
        self.action_spaces = {name: Discrete(MOVE_COUNT) for name in self._index}
        self._field = new_field(self.task, secrets.randbits(64))

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: Any = None
    ) -> tuple[dict[str, Singles], dict[str, Any]]:
        if seed is not None:
            self._field = new_field(self.task, seed)
        self.agents = list(self.possible_agents)
        return self._advance(np.zeros(len(self.agents), np.int64), restart=True)

    def step(self, actions: dict[str, int]) -> tuple[Any, Any, Any, Any, Any]:
        moves = np.zeros(len(self._index), np.int64)
        for agent in self.agents:
            if not self.action_spaces[agent].contains(actions.get(agent)):
                raise ValueError(
                    f"{agent} needs a move from 0 to {MOVE_COUNT - 1}, not {actions.get(agent)!r}"
                )
            moves[self._index[agent]] = actions[agent]
        observations, infos = self._advance(moves, restart=False)
        tanks = {agent: self._field.tanks[self._index[agent]] for agent in self.agents}
        self.agents = [agent for agent, tank in tanks.items() if tank.fate == Fate.DRIVING]
        return (
            observations,
            {agent: float(tank.reward) for agent, tank in tanks.items()},
            {agent: tank.fate not in (Fate.DRIVING, Fate.TIMED_OUT) for agent, tank in tanks.items()},
            {agent: bool(tank.fate == Fate.TIMED_OUT) for agent, tank in tanks.items()},
            infos,
        )

    def render(self) -> str:
        """`X` is a heavy mine, `x` a light one, `*` the target, and an arrow a tank."""
        marks = [
            next((mark for bit, mark in _SYMBOLS.items() if held & bit), ".") for held in self._field.cells
        ]
        width = self.task.size + 2
        for agent in self.agents:
            tank = self._field.tanks[self._index[agent]]
            marks[self._field.routes[self._index[agent], tank.steps]] = _ARROWS[tank.heading]
        return "\n".join(" ".join(marks[start : start + width]) for start in range(0, len(marks), width))

    def _advance(self, moves: Ints, *, restart: bool) -> tuple[dict[str, Singles], dict[str, Any]]:
        senses = np.empty((len(moves), len(self.sense_names)), np.uint8)
        possible = np.empty((len(moves), MOVE_COUNT), np.bool_)
        _advance(self._field, restart, moves, senses, possible)
        observations, masks, fates = (
            senses / np.float32(LEVELS),
            possible.view(np.int8),
            self._field.tanks["fate"],
        )
        places = {agent: self._index[agent] for agent in self.agents}
        return (
            {agent: observations[index] for agent, index in places.items()},
            {
                agent: {"action_mask": masks[index], **_OUTCOMES[fates[index]]}
                for agent, index in places.items()
            },
        )


parallel_env = MinefieldEnv  # the name that PettingZoo's own environments use
