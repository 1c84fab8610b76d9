"""The papers' mind behind `Minds`. Its value v, from 0 to 1, stands for the return (2v - 1) · return_scale."""

from typing import Any

import numpy as np

from memas_core import snapshot
from memas_core.acting import act, learn, recall
from memas_core.jit.binding import bound
from memas_core.jit.compiled import kernel
from memas_core.jit.records import Bools, Floats, Ints, Table
from memas_core.learner.memes import NONE
from memas_core.library.design import Design
from memas_core.library.desk import (
    REFUSED,
    Desk,
    Turn,
    accept,
    count_action,
    count_lesson,
    finish_turns,
    first_best,
)
from memas_core.library.engine import ROOM, Engine, Module
from memas_core.library.rules import Meme
from memas_core.snapshot import Snapshot
from memas_core.society import Society, new_society, with_room_for
from memas_core.teaching.teachers import end_trial


@kernel
def _step(
    society: Society,
    desk: Desk,
    rows: int,
    learning: bool,
    acting: bool,
    return_scale: float,
    lasting_end: bool,
) -> int:
    if not accept(desk, rows, society.memes.pool.levels, learning):
        return REFUSED
    for row in range(rows if learning else 0):
        request, discount = desk.requests[row], society.config.discount
        agent, values = request.agent, society.values[request.agent]
        weight = (
            1.0 if request.ended and not lasting_end else 1.0 - discount
        )  # of a reward in the convex update
        reward, expected = (
            0.5 + 0.5 * request.reward / return_scale / weight,
            values[society.agents[agent].action],
        )
        learn(society, agent, reward, desk.states[row], desk.possible[row], request.ended)
        ahead = reward if request.ended else values[first_best(values, desk.possible[row])]
        count_lesson(desk, request, (1.0 - discount) * reward + discount * ahead - expected)
    action = 0
    for row in range(rows if acting else 0):
        request = desk.requests[row]
        count_action(society, desk, request.agent)
        society.agents[request.agent].appraised = False  # the state or the memes may have changed since
        request.action = action = act(society, request.agent, desk.states[row], desk.possible[row])
    return action


@kernel
def _consider(society: Society, desk: Desk, rows: int, winners: Ints, values: Floats) -> int:
    if not accept(desk, rows, society.memes.pool.levels, False):
        return REFUSED
    for row in range(rows):
        for action in range(len(winners)):
            winners[action], _, values[action] = recall(
                society, desk.requests[row].agent, desk.states[row], action
            )
        desk.requests[row].action = first_best(values, desk.possible[row])
    return desk.requests[rows - 1].action


@kernel
def _end_trial(society: Society, turns: Table[Turn], successes: Bools) -> None:
    finish_turns(society, turns, successes)
    end_trial(society)


class PapersEngine(Engine):
    borrowing = False

    def __init__(self, design: Design, saved: Snapshot | None) -> None:
        super().__init__(design)
        blank = new_society(design.config, design.shape, design.attributes, design.seed)
        self.society = blank if saved is None else snapshot.restored(blank, saved)
        self.unknown_worth, self._room = self._worth(design.config.initial_value), 0
        self._winners, self._values = np.zeros(len(design.actions), np.int64), np.zeros(len(design.actions))
        self._step, self._consider, self._end_trial = bound(_step), bound(_consider), bound(_end_trial)

    def step(self, desk: Desk, rows: int, learning: bool, acting: bool) -> int:
        if self._room < rows:
            self.society, self._room = with_room_for(self.society, rows + ROOM), rows + ROOM
        self._room -= rows * learning
        return self._step(
            self.society, desk, rows, learning, acting, self.design.return_scale, self.design.lasting_end
        )

    def consider(self, desk: Desk, rows: int) -> int:
        return self._consider(self.society, desk, rows, self._winners, self._values)

    def values(self) -> Floats:
        return self._worth(self._values)

    def reason(self, agent: int, action: int, possible: Bools) -> Meme | None:
        return None if self._winners[action] == NONE else self.meme(self._winners[action])

    def meme(self, index: int) -> Meme:
        note, weights = self.society.memes.notes[index], snapshot.weights_of(self.society, index)
        return self._rule(index, weights, int(note.bank) % len(self._values), self._worth(float(note.value)))

    def modules(self, agent: int) -> list[Module]:
        """Each action has a bank of its own, which sees every feature."""
        features, notes = np.arange(self.design.shape.features // 2), self.society.memes.notes
        banks, modules = notes["bank"][: self.society.memes.pool.memes], []
        for action in range(len(self._values)):
            memes = np.flatnonzero(banks == agent * len(self._values) + action)
            worths = self._worth(notes["value"][memes, None].astype(np.float64))
            modules.append(Module(features, np.ones(len(features)), 0.0, np.array([action]), memes, worths))
        return modules

    def end_trial(self, desk: Desk, successes: Bools) -> None:
        self._end_trial(self.society, desk.turns, successes)

    def snapshot(self) -> Snapshot:
        return snapshot.snapshot(self.society)

    def owners_of(self, saved: Snapshot) -> dict[str, Ints]:
        return snapshot.owners_of(saved)

    def _worth(self, value: Any) -> Any:
        return (2 * value - 1) * self.design.return_scale
