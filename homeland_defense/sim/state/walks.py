"""Shortest walks over the terrain. They know nothing of what has been built."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np

from homeland_defense.content import geometry
from homeland_defense.content.geometry import DIAGONAL, STRAIGHT, UNREACHABLE
from homeland_defense.content.terrain import Terrain
from memas_core.jit.compiled import inlined, kernel
from memas_core.jit.records import Floats, Grid, Ints, Record

_HEADINGS = np.array([(dx, dy, np.sqrt(dx * dx + dy * dy)) for dx, dy in geometry.HEADINGS])


class Walk(Record):
    length: Annotated[int, np.int16]  # or UNREACHABLE
    heading: Annotated[int, np.int8]  # of its first step
    awkward: bool  # as the first leg of a route: see siege/waypoints.py
    next: Annotated[int, np.int16]  # the cell that this leads to


def neighbours_of(terrain: Ints) -> Ints:
    """[cell, heading]: the cell that a step leads to, or UNREACHABLE."""
    is_open = geometry.open_steps(terrain)
    offsets = [dy * is_open.shape[2] + dx for dx, dy in geometry.HEADINGS]
    cells = np.arange(is_open[0].size)[:, None]
    return np.ascontiguousarray(np.where(is_open.reshape(8, -1).T, cells + offsets, UNREACHABLE))


def round_the_house(terrain: Ints) -> Ints:
    return neighbours_of(np.where(terrain == Terrain.HOUSE, Terrain.ROCK, terrain))


def walks_to(goals: Sequence[int] | Ints, neighbours: Ints, width: int, reach: int = 0) -> Grid[Walk]:
    """[goal, cell]. A walk ends on its goal, or within `reach` cells of it either way."""
    walks = Walk.grid(len(goals), len(neighbours), length=UNREACHABLE)
    queue = np.zeros((2, len(neighbours)), np.int64)
    _fill(np.array(goals, np.int64), neighbours, int(width), reach, _HEADINGS, queue, walks)
    return walks


@inlined
def step_length(heading: int) -> int:
    return DIAGONAL if heading & 1 else STRAIGHT


@kernel
def _fill(
    goals: Ints, neighbours: Ints, width: int, reach: int, headings: Floats, queue: Ints, walks: Grid[Walk]
) -> None:
    cells = len(neighbours)
    for row in range(len(goals)):
        first = last = (
            0  # of a ring of the cells whose neighbours may yet be shortened; its second row marks them
        )
        for dy in range(-reach, reach + 1):
            for dx in range(-reach, reach + 1):
                queue[0, last] = cell = goals[row] + dy * width + dx
                walks[row, cell].length, walks[row, cell].next, last = 0, cell, last + 1
        while first < last:
            cell, first = queue[0, first % cells], first + 1
            queue[1, cell] = 0
            for heading in range(8):
                other, length = neighbours[cell, heading], walks[row, cell].length + step_length(heading)
                if other != UNREACHABLE and not 0 <= walks[row, other].length <= length:
                    walks[row, other].length = length
                    if not queue[1, other]:
                        queue[0, last % cells], queue[1, other], last = other, 1, last + 1
        # Of the steps that lie on a shortest walk, take the one that points most nearly at the goal.
        for cell in range(cells):
            walk, best = walks[row, cell], -np.inf
            east, south = goals[row] % width - cell % width, goals[row] // width - cell // width
            for heading in range(8):
                other = neighbours[cell, heading]
                if other != UNREACHABLE and walks[row, other].length + step_length(heading) == walk.length:
                    toward = (headings[heading, 0] * east + headings[heading, 1] * south) / headings[
                        heading, 2
                    ]
                    if toward > best:
                        walk.heading, walk.next, best = heading, other, toward
