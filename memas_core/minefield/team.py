"""A team of tanks that learns the minefield, from Python."""

from dataclasses import dataclass

import numpy as np

from memas_core.config import Config, Teaching
from memas_core.jit.records import Bools, Bytes, Floats, Ints, copy_state
from memas_core.minefield.field import HEAVY, LIGHT, MOVE_COUNT, Field, new_field
from memas_core.minefield.memo import new_memo
from memas_core.minefield.senses import LEVELS
from memas_core.minefield.task import TWO_KINDS, Armour, Fate, Task
from memas_core.minefield.trials import draw_states, run_trials, survey
from memas_core.society import Shape, Society, new_society, with_room_for

# The papers call the third kind "not clearly differentiated" from the other two.
_ATTRIBUTE = {Armour.THIN: 0.0, Armour.THICK: 1.0, Armour.THIRD: 0.5}
_TANK_TRIALS_A_CALL = 10_000  # Ctrl-C is seen only between compiled calls


@dataclass(frozen=True)
class Crossing:
    """One trial, to draw or to watch. Places are (x, y), with y counted down from the top."""

    heavy_mines: Ints
    light_mines: Ints
    target: tuple[int, int]
    armours: list[Armour]
    routes: list[Ints]  # for each tank, its place at the start and after each step
    fates: list[Fate]


class Team:
    """Teams with the same task and seed meet the same fields, whatever their minds.

    Without the `memo`, a team learns the same but searches its minds at every step, which is how searches are timed.
    """

    def __init__(self, task: Task, config: Config, seed: int, memo: bool = True) -> None:
        self.task, self._seed, self._with_memo = task, seed, memo
        self._field = new_field(task, seed, "training")
        shape = Shape(self._field.senses.shape[1], LEVELS, range(MOVE_COUNT))
        self.society = new_society(config, shape, [[_ATTRIBUTE[armour]] for armour in task.armours], seed)

    def train(self, trials: int) -> Bytes:
        """Returns each Fate, as [trial, tank]."""
        self.society, fates = self._run(self._field, self.society, trials, learning=True)
        return fates

    def test(self, trials: int) -> Bytes:
        """The same on fresh fields, with no exploring, imitating or learning. The team stays as it was."""
        society = self.society._replace(stream=self.society.stream.copy())
        return self._run(new_field(self.task, self._seed, "test"), society, trials, learning=False)[1]

    def cross(self, field_seed: int) -> Crossing:
        """How a copy of the team crosses a fresh field, imitating and exploring as in training."""
        field = new_field(self.task, field_seed, "crossing")
        self._run(field, copy_state(self.society), 1, learning=True)

        def places(cells: Ints) -> Ints:
            return np.stack(np.divmod(cells, self.task.size + 2)[::-1], axis=1) - 1

        return Crossing(
            places(np.flatnonzero(field.cells & HEAVY)),
            places(np.flatnonzero(field.cells & LIGHT)),
            (int(field.terms.target_x), int(field.terms.target_y)),
            self.task.armours,
            [places(route[: tank.steps + 1]) for route, tank in zip(field.routes, field.tanks, strict=True)],
            [Fate(fate) for fate in field.tanks["fate"]],
        )

    def values(self, states: Bytes, possible: Bools) -> Floats:
        """[tank, state, move], for states from `draw_states`."""
        values = np.empty((len(self.society.agents), len(states), MOVE_COUNT))
        survey(self.society, states, possible, values)
        return values

    def _run(self, field: Field, society: Society, trials: int, *, learning: bool) -> tuple[Society, Bytes]:
        tanks, done = len(field.tanks), 0
        fates, memo = np.zeros((trials, tanks), np.uint8), new_memo(tanks * (learning and self._with_memo))
        while done < trials:
            society = with_room_for(society, 2 * tanks * self.task.steps) if learning else society
            done += run_trials(
                field, society, memo, learning, fates[done : done + _TANK_TRIALS_A_CALL // tanks]
            )
        return society, fates


class Diversity:
    """The entropy of the moves that a team's minds prefer, in bits, as a mean over random states."""

    def __init__(self, task: Task, seed: int, states: int = 10_000) -> None:
        field = new_field(task, seed, "states")
        drawn, possible = (
            np.empty((states, *field.senses.shape), np.uint8),
            np.empty((states, MOVE_COUNT), np.bool_),
        )
        draw_states(field, drawn, possible)
        rows = np.hstack([drawn[:, 0], possible])
        _, distinct, self._counts = np.unique(
            rows.view(f"V{rows.shape[1]}"), return_index=True, return_counts=True
        )
        self._states, self._possible = drawn[distinct], possible[distinct]

    def of(self, team: Team) -> float:
        return float(
            np.average(move_entropy(team.values(self._states, self._possible)), weights=self._counts)
        )


def move_entropy(values: Floats) -> Floats:
    """For each state of [tank, state, move]. A tank with several best moves counts equally for each."""
    best = values == values.max(axis=2, keepdims=True)
    shares = (best / best.sum(axis=2, keepdims=True)).mean(axis=0)
    return -(shares * np.log2(np.where(shares > 0, shares, 1.0))).sum(axis=1)


def observer_crossings(teaching: Teaching, seed: int) -> list[Crossing]:
    """What the papers' observers rated: ten crossings of `TWO_KINDS` by a team that has trained for 1,000 trials.

    They are the first ten, failures included, and one seed gives the same fields under every way of teaching.
    """
    team = Team(TWO_KINDS, Config(teaching=teaching), seed)
    team.train(1000)
    return [team.cross(10 * seed + crossing) for crossing in range(10)]
