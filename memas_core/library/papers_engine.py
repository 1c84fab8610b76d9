"""The papers' mind behind `Minds`. Its values run from 0 to 1, and `Fitting` turns a task's rewards into them."""

from typing import Any, NamedTuple

import numpy as np

from memas_core import snapshot
from memas_core.acting import act, learn, recall
from memas_core.config import Judging
from memas_core.jit.binding import bound
from memas_core.jit.bundles import bundle
from memas_core.jit.compiled import inlined, kernel
from memas_core.jit.records import Bools, Bytes, Floats, Ints, Record, Table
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
from memas_core.society import Shape, Society, new_society, with_room_for
from memas_core.teaching.teachers import end_trial


class Terms(Record):
    return_scale: float  # a value v stands for the return (2v - 1) · return_scale,
    rated_rewards: bool  # or if this is set, for the reward v at every step for ever


@bundle
class Fitting(NamedTuple):
    """How a task's rewards and senses reach the mind."""

    terms: Terms
    sources: Ints  # [row, feature]: places in the coded observation; one row, or one for each action
    senses: Bytes  # [row, feature]: what the mind is shown


@inlined
def _show(fitting: Fitting, state: Bytes) -> None:
    for row in range(len(fitting.sources)):
        for feature in range(fitting.sources.shape[1]):
            fitting.senses[row, feature] = state[0, fitting.sources[row, feature]]


@kernel
def _step(society: Society, fitting: Fitting, desk: Desk, rows: int, learning: bool, acting: bool) -> int:
    if not accept(desk, rows, society.memes.pool.levels, learning):
        return REFUSED
    for row in range(rows if learning else 0):
        request, discount = desk.requests[row], society.config.discount
        agent, reward, values = request.agent, request.reward, society.values[request.agent]
        if not fitting.terms.rated_rewards:
            weight = 1.0 if request.ended else 1.0 - discount  # of a reward in the convex update
            reward = 0.5 + 0.5 * reward / fitting.terms.return_scale / weight
        expected = values[society.agents[agent].action]
        _show(fitting, desk.states[row])
        learn(society, agent, reward, fitting.senses, desk.possible[row], request.ended)
        ahead = reward if request.ended else values[first_best(values, desk.possible[row])]
        count_lesson(desk, request, (1.0 - discount) * reward + discount * ahead - expected)
    action = 0
    for row in range(rows if acting else 0):
        request = desk.requests[row]
        _show(fitting, desk.states[row])
        count_action(society, desk, request.agent)
        society.agents[request.agent].appraised = False  # the state or the memes may have changed since
        request.action = action = act(society, request.agent, fitting.senses, desk.possible[row])
    return action


@kernel
def _consider(
    society: Society, fitting: Fitting, desk: Desk, rows: int, winners: Ints, values: Floats
) -> int:
    if not accept(desk, rows, society.memes.pool.levels, False):
        return REFUSED
    for row in range(rows):
        request = desk.requests[row]
        _show(fitting, desk.states[row])
        for action in range(len(winners)):
            winners[action], _, values[action] = recall(society, request.agent, fitting.senses, action)
        request.action = first_best(values, desk.possible[row])
    return desk.requests[rows - 1].action


@kernel
def _end_trial(society: Society, turns: Table[Turn], successes: Bools) -> None:
    finish_turns(society, turns, successes)
    end_trial(society)


class PapersEngine(Engine):
    borrowing = False

    def __init__(self, design: Design, saved: Snapshot | None) -> None:
        super().__init__(design)
        whole, self._features = design.shape, design.features_of_each_action
        self._banks, per_action = list(design.banks or whole.bank_of_action), design.senses_of_each_action > 0
        own = self._features if per_action else self._features[:1]
        sources = np.hstack([own, own + whole.features // 2])  # and their complements
        terms = Terms.one(return_scale=design.return_scale, rated_rewards=design.rated_rewards)
        self._fitting = Fitting(terms, sources, np.zeros(sources.shape, np.uint8))
        shape = Shape(sources.shape[1], whole.levels, self._banks, per_action)
        blank = new_society(design.config, shape, design.attributes, design.seed)
        self.society = blank if saved is None else snapshot.restored(blank, saved)
        self.unknown_worth, self._room = self._worth(design.config.initial_value), 0
        self._winners, self._values = np.zeros(len(design.actions), np.int64), np.zeros(len(design.actions))
        self._step, self._consider, self._end_trial = bound(_step), bound(_consider), bound(_end_trial)

    def step(self, desk: Desk, rows: int, learning: bool, acting: bool) -> int:
        if self._room < rows:
            self.society, self._room = with_room_for(self.society, rows + ROOM), rows + ROOM
        self._room -= rows * learning
        return self._step(self.society, self._fitting, desk, rows, learning, acting)

    def consider(self, desk: Desk, rows: int) -> int:
        return self._consider(self.society, self._fitting, desk, rows, self._winners, self._values)

    def values(self) -> Floats:
        return self._worth(self._values)

    def reason(self, agent: int, action: int, possible: Bools) -> Meme | None:
        return None if self._winners[action] == NONE else self._meme(self._winners[action], action)

    def meme(self, index: int) -> Meme:
        """With the first of the actions that share its bank."""
        return self._meme(
            index, self._banks.index(self.society.memes.notes[index].bank % self.society.tally.banks_each)
        )

    def _meme(self, index: int, action: int) -> Meme:
        weights = np.zeros((2, self.design.shape.features // 2))
        weights[:, self._features[action]] = snapshot.weights_of(self.society, index).reshape(2, -1)
        if (
            self.design.config.judging == Judging.BY_SENSE
        ):  # its memes speak of one sense, and the others are 0
            weights[:, weights[1] == self.society.memes.pool.levels] = 0
        return self._rule(
            index, weights.ravel(), action, self._worth(float(self.society.memes.notes[index].value))
        )

    def modules(self, agent: int) -> list[Module]:
        """One for each action."""
        notes, modules = self.society.memes.notes[: self.society.memes.pool.memes], []
        for action, features in enumerate(self._features):
            memes = np.flatnonzero(
                notes["bank"] == agent * self.society.tally.banks_each + self._banks[action]
            )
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
        if self.design.rated_rewards:
            return value / (1 - self.design.config.discount)
        return (2 * value - 1) * self.design.return_scale
