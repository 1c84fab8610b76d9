"""Reading a map that is drawn in characters, one for each plot."""

import statistics
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from homeland_defense.content.faults import Faults
from homeland_defense.content.geometry import compass, distances_home
from homeland_defense.content.terrain import CELLS_PER_PLOT, Terrain
from memas_core.jit.records import Ints

LEAST_SIDE, MOST_SIDE = 5, 25
ENTRIES = "123456789"
LEGEND = {
    ".": Terrain.PLOT,
    ",": Terrain.GRASS,
    "H": Terrain.HOUSE,
    "~": Terrain.WATER,
    "-": Terrain.FORD,
    "=": Terrain.BRIDGE,
    "#": Terrain.WALL,
    "^": Terrain.ROCK,
    "T": Terrain.FOREST,
} | dict.fromkeys(ENTRIES, Terrain.GRASS)
LONGEST_WAY = 45  # steps; a raid stalls at 60, and needs some to spare for detours

RowFault = tuple[int | None, str]  # None for the map as a whole


@dataclass(frozen=True)
class DrawnMap:
    terrain: Ints  # [row, column]
    house: tuple[int, int]
    entries: dict[int, list[tuple[int, int]]]  # the plots marked with each digit
    plots: tuple[tuple[int, int], ...]  # where towers can stand

    def entry_name(self, entry: int) -> str:
        row, column = np.mean(self.entries[entry], axis=0) - self.house
        return compass(column, row)


@lru_cache(64)
def read_map(drawing: str) -> DrawnMap:
    """Spaces, empty lines and letter case mean nothing. Raises Faults with every mistake."""
    lines = {n: row for n, line in enumerate(drawing.upper().splitlines()) if (row := "".join(line.split()))}
    rows, width = list(lines.values()), max(map(len, lines.values()), default=0)
    if not (LEAST_SIDE <= len(rows) <= MOST_SIDE and LEAST_SIDE <= width <= MOST_SIDE):
        hint = "; begin it with `map: |`, and give each row a line" if len(rows) == 1 else ""
        size = f"a map is {LEAST_SIDE} to {MOST_SIDE} plots each way, not {width} by {len(rows)}{hint}"
        raise Faults([((), size)])
    # A slip counts as grass, so that it hides no other mistake.
    marks = np.array([list(row.ljust(width, ",")) for row in rows])
    terrain = np.array([[LEGEND.get(mark, Terrain.GRASS) for mark in row] for row in marks], np.int64)
    houses = _where(terrain == Terrain.HOUSE)
    entries = {int(digit): plots for digit in ENTRIES if (plots := _where(marks == digit))}
    faults = [*_slips(rows), *_house_faults(terrain, houses)]
    if not entries:
        faults.append((None, "there is no entry: mark where raiders come from with 1 to 9"))
    if len(houses) == 1 and (yard := _yard(terrain, houses[0])).shape == (3, 3):
        yard[yard < Terrain.HOUSE] = Terrain.YARD
        faults += _way_faults(terrain, houses[0], entries)
    if not (terrain == Terrain.PLOT).any():
        faults.append((None, "there is no plot to build on"))
    if faults:
        raise Faults([(() if row is None else (list(lines)[row],), message) for row, message in faults])
    terrain.flags.writeable = False
    return DrawnMap(terrain, houses[0], entries, tuple(_where(terrain == Terrain.PLOT)))


def _where(mask: np.ndarray) -> list[tuple[int, int]]:
    return [(int(row), int(column)) for row, column in np.argwhere(mask)]


def _slips(rows: list[str]) -> Iterator[RowFault]:
    usual = statistics.mode(map(len, rows))
    for number, row in enumerate(rows):
        if len(row) != usual:
            yield number, f"row {number + 1} has {len(row)} plots, where the others have {usual}"
        if unknown := [mark for mark in row if mark not in LEGEND]:
            yield (
                number,
                f"row {number + 1} has {unknown[0]!r}; a map is drawn with . , H ~ - = # ^ T and 1 to 9",
            )


def _yard(terrain: Ints, house: tuple[int, int]) -> Ints:
    row, column = house
    return terrain[max(0, row - 1) : row + 2, max(0, column - 1) : column + 2]


def _house_faults(terrain: Ints, houses: list[tuple[int, int]]) -> Iterator[RowFault]:
    if len(houses) != 1:
        yield houses[1][0] if houses else None, f"there must be one house (H), not {len(houses)}"
    elif (yard := _yard(terrain, houses[0])).shape != (3, 3):
        yield houses[0][0], "the house needs room for its yard: one plot on every side"
    elif not np.isin(yard, (Terrain.GRASS, Terrain.PLOT, Terrain.HOUSE)).all():
        yield houses[0][0], "the eight plots round the house are its yard: no water, wall, rock or forest"


def _way_faults(
    terrain: Ints, house: tuple[int, int], entries: dict[int, list[tuple[int, int]]]
) -> Iterator[RowFault]:
    """At most one for each entry."""
    _, steps = distances_home(terrain, house)
    middle = CELLS_PER_PLOT // 2
    for entry, plots in entries.items():
        for row, column in plots:
            way = steps[row * CELLS_PER_PLOT + middle, column * CELLS_PER_PLOT + middle]
            if terrain[row, column] == Terrain.YARD:
                yield row, f"entry {entry} lies in the yard"
            elif way < 0:
                yield row, f"the house cannot be reached from entry {entry}"
            elif way > LONGEST_WAY:
                yield row, f"entry {entry} is {way} steps from the house; raiders give up past {LONGEST_WAY}"
            else:
                continue
            break
