"""Reading a map that is drawn in characters, one for each plot."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from homeland_defense.sim.geometry import compass, distances_home
from homeland_defense.sim.terrain import CELLS_PER_PLOT, Terrain
from memas_core.records import Ints

LEAST_SIDE, MOST_SIDE = 5, 25
ENTRIES = "123456789"
LEGEND = {
    ".": Terrain.PLOT,
    ",": Terrain.GRASS,
    "H": Terrain.HOUSE,
    "~": Terrain.WATER,
    "^": Terrain.ROCK,
    "T": Terrain.FOREST,
} | dict.fromkeys(ENTRIES, Terrain.GRASS)
LONGEST_WAY = 45  # steps; a raid stalls at 60, and needs some to spare for detours


@dataclass(frozen=True)
class DrawnMap:
    terrain: Ints  # [row, column]
    house: tuple[int, int]
    entries: dict[int, list[tuple[int, int]]]  # the plots marked with each digit

    def entry_name(self, entry: int) -> str:
        row, column = np.mean(self.entries[entry], axis=0) - self.house
        return compass(column, row)


@lru_cache(64)
def read_map(drawing: str) -> DrawnMap:
    """Spaces, empty lines and letter case mean nothing. Raises ValueError with the cause."""
    rows = [row for line in drawing.upper().splitlines() if (row := "".join(line.split()))]
    if not LEAST_SIDE <= len(rows) <= MOST_SIDE or not LEAST_SIDE <= len(rows[0]) <= MOST_SIDE:
        raise ValueError(f"a map is {LEAST_SIDE} to {MOST_SIDE} plots each way")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise ValueError(f"row {number} has {len(row)} plots, but row 1 has {len(rows[0])}")
        if unknown := [mark for mark in row if mark not in LEGEND]:
            raise ValueError(f"row {number} has {unknown[0]!r}; a map is drawn with . , H ~ ^ T and 1 to 9")
    marks = np.array([list(row) for row in rows])
    terrain = np.array([[LEGEND[mark] for mark in row] for row in rows], np.int64)
    house = _lay_yard(terrain)
    entries = {int(digit): plots for digit in ENTRIES if (plots := _where(marks == digit))}
    if not entries:
        raise ValueError("there is no entry: mark where raiders come from with 1 to 9")
    if not (terrain == Terrain.PLOT).any():
        raise ValueError("there is no plot to build on")
    _check_ways(terrain, house, entries)
    terrain.flags.writeable = False
    return DrawnMap(terrain, house, entries)


def _where(mask: np.ndarray) -> list[tuple[int, int]]:
    return [(int(row), int(column)) for row, column in np.argwhere(mask)]


def _lay_yard(terrain: Ints) -> tuple[int, int]:
    houses = _where(terrain == Terrain.HOUSE)
    if len(houses) != 1:
        raise ValueError(f"there must be one house (H), not {len(houses)}")
    row, column = houses[0]
    if not (0 < row < terrain.shape[0] - 1 and 0 < column < terrain.shape[1] - 1):
        raise ValueError("the house needs room for its yard: one plot on every side")
    yard = terrain[row - 1 : row + 2, column - 1 : column + 2]
    if (yard > Terrain.HOUSE).any():
        raise ValueError(
            "the eight plots round the house are its yard, so they cannot be water, rock or forest"
        )
    yard[yard != Terrain.HOUSE] = Terrain.YARD
    return row, column


def _check_ways(terrain: Ints, house: tuple[int, int], entries: dict[int, list[tuple[int, int]]]) -> None:
    _, steps = distances_home(terrain, house)
    middle = CELLS_PER_PLOT // 2
    for entry, plots in entries.items():
        for row, column in plots:
            way = steps[row * CELLS_PER_PLOT + middle, column * CELLS_PER_PLOT + middle]
            where = f"entry {entry} in row {row + 1}"
            if terrain[row, column] == Terrain.YARD:
                raise ValueError(f"{where} lies in the yard")
            if way < 0:
                raise ValueError(f"the house cannot be reached from {where}")
            if way > LONGEST_WAY:
                raise ValueError(f"{where} is {way} steps from the house; raiders give up past {LONGEST_WAY}")
