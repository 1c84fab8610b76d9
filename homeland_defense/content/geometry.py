"""The walking grid: cells (x east, y south), eight headings, and the distance home over the terrain."""

import heapq

import numpy as np

from homeland_defense.content.rules import HOUSE_REACH
from homeland_defense.content.terrain import CELLS_PER_PLOT, Terrain
from memas_core.jit.records import Bools, Ints

HEADINGS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
STRAIGHT, DIAGONAL = 5, 7  # step lengths, whole so that distances are exact
STEP_LENGTHS = (STRAIGHT, DIAGONAL) * 4
UNREACHABLE = -1


def plot_centre(plot: tuple[int, int]) -> tuple[int, int]:
    """The (x, y) of a plot's middle cell."""
    row, column = plot
    return column * CELLS_PER_PLOT + CELLS_PER_PLOT // 2, row * CELLS_PER_PLOT + CELLS_PER_PLOT // 2


def alignments(east: Ints | float, south: Ints | float) -> np.ndarray:
    """[heading, ...]: how far a direction leads along each heading."""
    return np.array([(dx * east + dy * south) / np.sqrt(dx * dx + dy * dy) for dx, dy in HEADINGS])


def compass(east: float, south: float) -> str:
    return COMPASS[alignments(east, south).argmax()]


def open_steps(terrain: Ints) -> Bools:
    """[heading, y, x]: whether that step stays on open ground without cutting a corner."""
    ground = (terrain <= Terrain.HOUSE).repeat(CELLS_PER_PLOT, 0).repeat(CELLS_PER_PLOT, 1)
    height, width = ground.shape
    padded = np.pad(ground, 1)

    def beside(dx: int, dy: int) -> Bools:
        return padded[1 + dy : 1 + dy + height, 1 + dx : 1 + dx + width]

    return np.array([ground & beside(dx, dy) & beside(dx, 0) & beside(0, dy) for dx, dy in HEADINGS])


def distances_home(terrain: Ints, house: tuple[int, int]) -> tuple[Ints, Ints]:
    """[y, x] twice: the length of the shortest walk into the house, and its steps. Towers play no part."""
    can_step = open_steps(terrain).transpose(1, 2, 0).tolist()
    distance = np.full((len(can_step), len(can_step[0])), UNREACHABLE)
    steps = distance.copy()
    home_x, home_y = plot_centre(house)
    reach = range(-HOUSE_REACH, HOUSE_REACH + 1)
    frontier = [(0, 0, home_x + dx, home_y + dy) for dx in reach for dy in reach]
    while frontier:
        length, taken, x, y = heapq.heappop(frontier)
        if distance[y, x] == UNREACHABLE:
            distance[y, x], steps[y, x] = length, taken
            for (dx, dy), step, is_open in zip(HEADINGS, STEP_LENGTHS, can_step[y][x], strict=True):
                if is_open:
                    heapq.heappush(frontier, (length + step, taken + 1, x + dx, y + dy))
    return distance, steps
