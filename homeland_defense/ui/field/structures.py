"""What has been built on a map: its walls, its bridges and the yard round the house."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from homeland_defense.content.terrain import Terrain

Piece = tuple[str, float, float]  # a sprite, and the x and y at which it stands
_AXES = {"x": (1, 0), "y": (0, 1)}


def house_centre(terrain: NDArray[np.integer]) -> tuple[float, float]:
    row, column = np.argwhere(terrain == Terrain.HOUSE).mean(axis=0)
    return float(column) + 0.5, float(row) + 0.5


def joins(built: NDArray[np.bool_]) -> NDArray[np.intp]:
    """For each [row, column], the number of the sprite that joins it to those of its neighbours that are built."""
    near = np.pad(built, 1).astype(np.intp)
    return near[1:-1, 2:] + 2 * near[2:, 1:-1] + 4 * near[1:-1, :-2] + 8 * near[:-2, 1:-1]


def _kind(terrain: NDArray[np.integer], x: float, y: float) -> int:
    rows, columns = terrain.shape
    return terrain[int(y), int(x)] if 0 <= y < rows and 0 <= x < columns else Terrain.FOREST


def _centres(plots: NDArray[np.bool_]) -> list[list[float]]:
    return (np.argwhere(plots)[:, ::-1] + 0.5).tolist()


def walls(terrain: NDArray[np.integer]) -> Iterator[Piece]:
    built = terrain == Terrain.WALL
    shapes = joins(built)
    for x, y in _centres(built):
        yield f"wall/{shapes[int(y), int(x)]}", x, y
    for x, y in _centres(built[1:, 1:] & built[:-1, 1:] & built[1:, :-1] & built[:-1, :-1]):
        yield "wall/core", x + 0.5, y + 0.5


def _bridge_axis(terrain: NDArray[np.integer], x: float, y: float) -> str:
    """The way that leads to dry land at both ends, or failing that at one."""

    def landings(axis: str) -> int:
        found = 0
        for side in (-1, 1):
            (east, south), steps = _AXES[axis], side
            while (kind := _kind(terrain, x + east * steps, y + south * steps)) == Terrain.BRIDGE:
                steps += side
            found += int(kind <= Terrain.HOUSE and kind != Terrain.FORD)
        return found

    return max(_AXES, key=landings)


def decks(terrain: NDArray[np.integer]) -> Iterator[Piece]:
    for x, y in _centres(terrain == Terrain.BRIDGE):
        yield f"bridge/deck-{_bridge_axis(terrain, x, y)}", x, y


def railings(terrain: NDArray[np.integer]) -> Iterator[Piece]:
    """Along every side of a bridge from which one cannot step off, with a pier where it meets the land."""
    for x, y in _centres(terrain == Terrain.BRIDGE):
        for axis, (east, south) in _AXES.items():
            for side in (-1, 1):
                if _kind(terrain, x + side * south, y + side * east) <= Terrain.HOUSE:
                    continue
                rail_x, rail_y = x + 0.48 * side * south, y + 0.48 * side * east
                yield f"bridge/railing-{axis}", rail_x, rail_y
                for end in (-1, 1):
                    if _kind(terrain, x + end * east, y + end * south) != Terrain.BRIDGE:
                        yield "bridge/pier", rail_x + 0.52 * end * east, rail_y + 0.52 * end * south


def yard(terrain: NDArray[np.integer]) -> Iterator[Piece]:
    def inside(x: float, y: float) -> bool:
        return _kind(terrain, x, y) in (Terrain.YARD, Terrain.HOUSE)

    if Terrain.HOUSE not in terrain:
        return
    home_x, home_y = house_centre(terrain)
    for x, y in _centres(np.isin(terrain, (Terrain.YARD, Terrain.HOUSE))):
        for side in (-1, 1):
            if not inside(x, y + side):
                yield "yard/gate-x" if x == home_x else "yard/wall-x", x, y + side * 0.42
            if not inside(x + side, y):
                yield "yard/gate-y" if y == home_y else "yard/wall-y", x + side * 0.42, y
            for other in (-1, 1):
                if not inside(x + side, y) and not inside(x, y + other):
                    yield "yard/post", x + side * 0.42, y + other * 0.42
    for name, east, south in (("well", 0.62, 0.98), ("stores", 1.12, 0.68)):
        if inside(home_x + east, home_y + south):
            yield f"yard/{name}", home_x + east, home_y + south
