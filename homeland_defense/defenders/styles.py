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
        return (habit_on(level),)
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


@lru_cache(64)
def habit_on(level: Level) -> Step:
    """The plot that reaches most of the direct lanes, and the tower that kills most of the level's raiders."""
    field, shares = field_of(level), [wave.shares for _, wave in level.schedule]
    weapon = max(
        towers_of(level),
        key=lambda w: sum(
            sum(mix.get(k.word, ())) * w.arms.harm(k, level.mode) for mix in shares for k in level.kinds
        ),
    )
    trodden = np.bincount(field.starts, minlength=len(field.cells))
    for cell in field.homeward[::-1]:
        if (nearer := field.cells[cell].after[AHEAD]) >= 0:
            trodden[nearer] += trodden[cell]
    x, y = np.transpose([plot_centre(plot) for plot in level.plots])[:, :, None]
    reached = (field.cells["x"] - x) ** 2 + (field.cells["y"] - y) ** 2 <= weapon.arms.range**2
    return Step(int((reached @ trodden).argmax()), weapon, repeats=True)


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
