"""The scripted defenders' styles, and the build orders that they follow or open with."""

import random
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from homeland_defense.content.drawn_map import read_map
from homeland_defense.content.geometry import plot_centre
from homeland_defense.content.level import Level
from homeland_defense.content.rule_set import Weapon
from homeland_defense.content.rules import Role
from homeland_defense.content.terrain import Terrain
from homeland_defense.sim.modes import field_of
from homeland_defense.sim.state.field import AHEAD
from memas_core.config import Choice


class Style(Choice):
    RANDOM = 0
    RING = 1
    ARROWS = 2
    SEAL = 3
    COUNTER = 4
    HABIT = 5
    WARDEN = 6


FIXED_STYLES = (Style.RANDOM, Style.RING, Style.ARROWS, Style.SEAL)


class Step(NamedTuple):
    plot: int  # an index into Level.plots
    weapon: int  # an upgrade is built as its base tower, then upgraded
    waits: bool = False  # for a wave to set out, so that it is an ambush
    repeats: bool = False  # it is sold before each wave, and built again once that has set out


Plan = tuple[Step, ...]

# The sixteen places round the yard, clockwise from a corner, as (rows, columns) from the house.
_SIDE = [(-2, -2), (-2, -1), (-2, 0), (-2, 1)]
_RING = [
    *_SIDE,
    *((column, -row) for row, column in _SIDE),
    *((-row, -column) for row, column in _SIDE),
    *((-column, row) for row, column in _SIDE),
]
# The kinds take turns: one mid-side and the other at the corners, then both in the places between.
_SPREAD_EVENLY = (2, 12, 10, 8, 6, 0, 14, 4, 3, 9, 11, 5, 7, 13, 15, 1)
_SEAL = (1, 10, 6, 13, 3, 8, 15)  # as evenly as seven can stand


def towers_of(level: Level) -> list[Weapon]:
    """What can be built, less the other pieces if there is any tower."""
    return [weapon for weapon in level.offered if weapon.arms.role == Role.TOWER] or list(level.offered)


def plan_for(style: Style, level: Level, seed: int | str) -> Plan:
    """The build order of one match. `counter` and `warden` have none: they answer what they see."""
    chance, towers = random.Random(f"{seed}/plan"), towers_of(level)
    if style in (Style.COUNTER, Style.WARDEN):
        return ()
    if style == Style.HABIT:
        return (Step(_busiest_plots(level)[0], _deadliest(level), repeats=True),)
    if style in (Style.RANDOM, Style.ARROWS):
        hand = [towers[0]] * 2 + towers if style == Style.ARROWS else sorted(level.offered * 2)
        plots = chance.sample(range(len(level.plots)), len(level.plots))
        return tuple(map(Step, plots, _shuffled_hands(hand, chance)))
    turn = 4 * chance.randrange(4)
    if style == Style.RING:
        flip = chance.randrange(len(towers))
        places = [
            (place + turn, towers[(built + flip) % len(towers)]) for built, place in enumerate(_SPREAD_EVENLY)
        ]
    else:
        places = [(place + turn, towers[1 % len(towers)]) for place in _SEAL]
        places += [(place + turn + 1, towers[0]) for place in _SEAL]
    return _on_nearest_plots(level.map, tuple(places))


def with_habits(plan: Plan, level: Level, seed: int | str) -> Plan:
    """The plan, and beside it the same ambushes in every wave: as many as can be sold, on some of the busier plots."""
    chance, busiest = random.Random(f"{seed}/habit"), _busiest_plots(level)
    busier = busiest[: len(busiest) // 2 + 1]
    plots = chance.sample(busier, min(len(busier), level.rules.sales_per_wave))
    habits = (Step(plot, chance.choice(towers_of(level)), repeats=True) for plot in plots)
    return (*habits, *(step for step in plan if step.plot not in plots))


def _deadliest(level: Level) -> Weapon:
    """The tower that kills most of the level's raiders."""
    shares = {kind: sum(sum(wave.shares.get(kind.word, ())) for wave in level.waves) for kind in level.kinds}
    return max(
        towers_of(level), key=lambda w: sum(n * w.arms.harm(kind, level.mode) for kind, n in shares.items())
    )


@lru_cache(64)
def _busiest_plots(level: Level) -> list[int]:
    """By how much of the direct lanes a tower there would reach."""
    field = field_of(level)
    trodden = np.bincount(field.starts, minlength=len(field.cells))
    for cell in field.homeward[::-1]:
        if (nearer := field.cells[cell].after[AHEAD]) >= 0:
            trodden[nearer] += trodden[cell]
    x, y = np.transpose([plot_centre(plot) for plot in level.plots])[:, :, None]
    reached = (field.cells["x"] - x) ** 2 + (field.cells["y"] - y) ** 2 <= towers_of(level)[0].arms.range ** 2
    return np.argsort(-(reached @ trodden), kind="stable").tolist()


@lru_cache(64)
def narrow_plots(level: Level) -> list[bool]:
    """Whether each plot lies in a gap that is one plot wide, or at the end of one."""
    closed = np.pad(level.terrain > Terrain.HOUSE, 2, constant_values=True)
    across, down = (~closed & np.roll(closed, 1, axis) & np.roll(closed, -1, axis) for axis in (0, 1))
    narrow = (
        across
        | down
        | np.roll(across, 1, 1)
        | np.roll(across, -1, 1)
        | np.roll(down, 1, 0)
        | np.roll(down, -1, 0)
    )
    return [bool(narrow[row + 2, column + 2]) for row, column in level.plots]


def _shuffled_hands(hand: Sequence[int], chance: random.Random) -> Iterator[int]:
    while True:
        yield from chance.sample(hand, len(hand))


@lru_cache(256)
def _on_nearest_plots(drawing: str, places: tuple[tuple[int, int], ...]) -> Plan:
    """Terrain may have taken a place in the ring, so each tower gets the free plot nearest to its own."""
    drawn = read_map(drawing)
    house_row, house_column = drawn.house
    free = {
        index: (row - house_row, column - house_column) for index, (row, column) in enumerate(drawn.plots)
    }
    plan = []
    for place, weapon in places[: len(free)]:
        row, column = _RING[place % len(_RING)]
        _, plot = min(((r - row) ** 2 + (c - column) ** 2, plot) for plot, (r, c) in free.items())
        del free[plot]
        plan.append(Step(plot, weapon))
    return tuple(plan)
