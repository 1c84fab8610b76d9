"""Names for places that a player can find on the map."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from string import ascii_uppercase

import numpy as np

from homeland_defense.content.drawn_map import DrawnMap, read_map
from homeland_defense.content.geometry import compass
from homeland_defense.content.level import Level
from homeland_defense.content.terrain import Terrain
from memas_core.jit.records import Bools

Plot = tuple[int, int]  # (row, column)

WIDEST_GAP = 2  # plots
CLOSE, FAR = 2.5, 4.5  # plots from the house


class Letters:
    """Each place that a match speaks of gets a letter when it is first named, and keeps it.

    The letter also stands on the field, since a compass name is hard to place on a slanted map.
    """

    def __init__(self) -> None:
        self._numbers: dict[Plot, int] = {}

    def number(self, plot: Plot) -> int:
        return self._numbers.setdefault(plot, len(self._numbers))

    def of(self, plot: Plot) -> str:
        """After Z come AA, AB and so on."""
        left, letters = self.number(plot) + 1, ""
        while left:
            left, last = divmod(left - 1, len(ascii_uppercase))
            letters = ascii_uppercase[last] + letters
        return letters

    def on(self, plot: Plot) -> str:
        return f"on plot {self.of(plot)}"


def _at_landmark(level: Level, plot: Plot) -> str | None:
    (row, column), passes = plot, landmarks(level)
    beside = [(row + down, column + across) for down in (0, -1, 1) for across in (0, -1, 1)]
    names = {passes[near] for near in ([plot] if plot in passes else beside) if near in passes}
    return f"at {names.pop()}" if len(names) == 1 else None


def where(level: Level, plot: Plot) -> str:
    """As in "at the north ford" or "north-east of the house". Neighbouring plots may share a name."""
    if name := _at_landmark(level, plot):
        return name
    south, east = np.subtract(plot, level.drawn.house)
    distance = np.hypot(east, south)
    how_far = "just " if distance < CLOSE else "far " if distance > FAR else ""
    return f"{how_far}{compass(east, south)} of the house"


def landmarks(level: Level) -> dict[Plot, str]:
    """The plots of each ford, bridge and gap that has a name of its own, as in "the north ford"."""
    return _landmarks(level.map)


@lru_cache(64)
def _landmarks(drawing: str) -> dict[Plot, str]:
    drawn = read_map(drawing)
    sorts = {
        "ford": drawn.terrain == Terrain.FORD,
        "bridge": drawn.terrain == Terrain.BRIDGE,
        "gap": _gaps(drawn.terrain) | _gaps(drawn.terrain.T).T,
    }
    return {
        plot: name
        for noun, sort in sorts.items()
        for name, patch in _named(drawn, noun, [*_patches(sort)])
        for plot in patch
    }


def _named(drawn: DrawnMap, noun: str, patches: list[list[Plot]]) -> Iterator[tuple[str, list[Plot]]]:
    """Two in one direction are the near and the far. More than two go unnamed, since a name must not mislead."""
    sides = defaultdict(list)
    for patch in patches:
        south, east = np.mean(patch, axis=0) - drawn.house
        sides[compass(east, south)].append((np.hypot(east, south), patch))
    for side, found in sides.items():
        if len(found) == 1:
            yield f"the {noun}" if len(patches) == 1 else f"the {side} {noun}", found[0][1]
        elif len(found) == 2 and abs(found[0][0] - found[1][0]) >= 1:
            yield f"the near {side} {noun}", min(found)[1]
            yield f"the far {side} {noun}", max(found)[1]


def _gaps(terrain: np.ndarray) -> Bools:
    """Short runs of open ground along a row, between two rocks or two walls."""
    gaps = np.zeros(terrain.shape, bool)
    for row, ground in enumerate(terrain):
        closed = np.flatnonzero(ground > Terrain.HOUSE)
        for left, right in pairwise(closed):
            if right - left <= WIDEST_GAP + 1 and ground[left] == ground[right] in (
                Terrain.ROCK,
                Terrain.WALL,
            ):
                gaps[row, left + 1 : right] = ground[left + 1 : right] <= Terrain.PLOT
    return gaps


def _patches(chosen: Bools) -> Iterator[list[Plot]]:
    left = {(int(row), int(column)) for row, column in np.argwhere(chosen)}
    while left:
        patch = [min(left)]
        left.remove(patch[0])
        for row, column in patch:  # which grows as it is read
            beside = left & {(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)}
            left -= beside
            patch += sorted(beside)
        yield patch
