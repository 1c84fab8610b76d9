"""The shortest walk between any two cells, for escorts. It knows the terrain and nothing of towers."""

from typing import Annotated

import numpy as np

from homeland_defense.content import geometry
from homeland_defense.content.geometry import UNREACHABLE
from homeland_defense.content.terrain import Terrain
from memas_core.jit.records import Ints, Record, Table


class Walk(Record):
    length: Annotated[int, np.int16]  # or UNREACHABLE
    heading: Annotated[int, np.int16]  # of its first step


def neighbours_of(terrain: Ints) -> Ints:
    """[cell, heading]: the cell that a step leads to, or UNREACHABLE."""
    is_open = geometry.open_steps(terrain)
    offsets = [dy * is_open.shape[2] + dx for dx, dy in geometry.HEADINGS]
    cells = np.arange(is_open[0].size)[:, None]
    return np.ascontiguousarray(np.where(is_open.reshape(8, -1).T, cells + offsets, UNREACHABLE))


def round_the_house(terrain: Ints) -> Ints:
    return neighbours_of(np.where(terrain == Terrain.HOUSE, Terrain.ROCK, terrain))


def walks_between(neighbours: Ints, x: Ints, y: Ints) -> Table[Walk]:
    """[goal, cell]. Of the steps that lie on a shortest walk, it takes the one that points most nearly there."""
    from scipy.sparse import csgraph, csr_array  # slow to import, and a siege has no use for it

    count = len(neighbours)
    cell, heading = np.nonzero(neighbours != UNREACHABLE)
    steps = csr_array(
        (np.take(geometry.STEP_LENGTHS, heading), (cell, neighbours[cell, heading])), (count,) * 2
    )
    length = np.nan_to_num(csgraph.dijkstra(steps), posinf=UNREACHABLE).astype(np.int16)
    walks = Walk.table(count, count, length=length)
    for goal in range(count):
        shortest = length[goal, neighbours] + geometry.STEP_LENGTHS == length[goal, :, None]
        toward = geometry.alignments(x[goal] - x, y[goal] - y).T
        walks["heading"][goal] = np.where(shortest & (neighbours != UNREACHABLE), toward, -np.inf).argmax(1)
    return walks
