"""The scripted defenders' styles, and the build orders of those that follow a fixed plan."""

import random
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from homeland_defense.content.drawn_map import read_map
from homeland_defense.content.level import Level
from memas_core.config import Choice


class Style(Choice):
    RANDOM = 0
    RING = 1
    ARROWS = 2
    SEAL = 3
    COUNTER = 4


FIXED_STYLES = tuple(style for style in Style if style != Style.COUNTER)


class Step(NamedTuple):
    plot: int  # an index into Level.plots
    weapon: int  # an upgrade is built as its base tower, then upgraded
    waits: bool = False  # for a wave to set out, so that it is an ambush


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


def plan_for(style: Style, level: Level, seed: int | str) -> Plan:
    """The build order of one match. `counter` has none: it answers what it sees."""
    chance, towers = random.Random(f"{seed}/plan"), level.offered
    if style == Style.COUNTER:
        return ()
    if style in (Style.RANDOM, Style.ARROWS):
        hand = [towers[0]] * 2 + list(towers) if style == Style.ARROWS else sorted(towers * 2)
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
