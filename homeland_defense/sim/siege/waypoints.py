"""The places by way of which a route may lead to the house. They depend on the terrain alone."""

from typing import Any, cast

import numpy as np

from homeland_defense.content.geometry import HEADINGS, STRAIGHT, UNREACHABLE, plot_centre
from homeland_defense.content.level import Level
from homeland_defense.content.rules import HOUSE_REACH
from homeland_defense.content.terrain import CELLS_PER_PLOT, Terrain
from homeland_defense.sim.state.field import Cell
from homeland_defense.sim.state.walks import Walk, neighbours_of, walks_to
from memas_core.jit.records import Grid, Ints, Table

MOST_WAYPOINTS = 64
LEAST_LEG = 3 * STRAIGHT  # to a waypoint
SPARSER = 120  # the distance from the house at which they lie half as thick


def walks_of(level: Level, cells: Table[Cell]) -> tuple[Ints, Grid[Walk], Ints]:
    """The walks home and then to each waypoint; if any kind wades, the same again with the water open."""
    width, (x, y) = level.terrain.shape[1] * CELLS_PER_PLOT, plot_centre(level.drawn.house)
    grounds, goals, walks = [level.terrain], _waypoints(cells), []
    if any(kind.body.wades for kind in level.kinds):
        grounds.append(np.where(level.terrain == Terrain.WATER, Terrain.FORD, level.terrain))
    for ground in grounds:
        outside = np.where(np.isin(ground, (Terrain.YARD, Terrain.HOUSE)), Terrain.ROCK, ground)
        walks.append(walks_to([y * width + x], _steps(ground, cells), width, HOUSE_REACH))
        walks.append(walks_to(goals, _steps(outside, cells), width))
        walks[-1]["awkward"][:] = _awkward(walks[-1], walks[-2]["heading"][0, goals])
    return neighbours_of(level.terrain), cast(Any, np.concatenate)(walks, dtype=Walk.dtype), goals


def _awkward(legs: Grid[Walk], onward: Ints) -> Ints:
    """[waypoint, cell]: whether a leg is too short, or ends in a hairpin with the heading from there to the house."""
    rows, length = np.arange(len(legs))[:, None], legs["length"]
    last = np.where(length[rows, legs["next"]] > 0, legs["next"], np.arange(length.shape[1]))
    for _ in range(int(length.max() // STRAIGHT).bit_length()):  # each round leaps twice as far along the leg
        last = last[rows, last]
    turn = (onward[:, None] - legs["heading"][rows, last]) & 7
    return (length < LEAST_LEG) | ((turn >= 3) & (turn <= 5))


def _steps(terrain: Ints, cells: Table[Cell]) -> Ints:
    """Nobody slips across the point where four plots meet, so palisades that touch at a corner are closed."""
    neighbours = neighbours_of(terrain)
    for heading, (dx, dy) in enumerate(HEADINGS):
        leaves = [
            (cells[axis] + d) // CELLS_PER_PLOT != cells[axis] // CELLS_PER_PLOT
            for axis, d in (("x", dx), ("y", dy))
        ]
        neighbours[leaves[0] & leaves[1], heading] = UNREACHABLE
    return neighbours


def _waypoints(cells: Table[Cell]) -> Ints:
    """Each is as far as can be from those before. None is a plot's middle, where a tower may stand."""
    x, y, distance = (cells[name].astype(np.int64) for name in ("x", "y", "distance"))
    middles = (x % CELLS_PER_PLOT == 1) & (y % CELLS_PER_PLOT == 1)
    free = np.flatnonzero((distance > 0) & ~cells["in_yard"] & ~middles)
    room, chosen = np.full(len(free), 2**40), [free[distance[free].argmin()]]
    while len(chosen) < min(MOST_WAYPOINTS, len(free) // 4):
        gaps = (x[free] - x[chosen[-1]]) ** 2 + (y[free] - y[chosen[-1]]) ** 2
        room = np.minimum(room, gaps * 10**6 // (SPARSER + distance[free]) ** 2)
        chosen.append(free[room.argmax()])
    return np.array(chosen)
