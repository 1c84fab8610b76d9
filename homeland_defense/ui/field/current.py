"""Streaks of light that drift down a river, and ripples that come and go on still water."""

import numpy as np
from numpy.typing import NDArray

from homeland_defense.content.terrain import Terrain
from homeland_defense.ui.field.batch import GROUND, Tint
from homeland_defense.ui.field.ground import WET, Ground, rounded
from homeland_defense.ui.field.painter import Painter
from homeland_defense.ui.field.projection import Numbers

MOST = 260
LIFE = 2.6  # seconds
_FINE = 3  # samples to a plot's side
_BEYOND = 2  # plots past the map's edge


def _spread(wet: NDArray[np.bool_], source: tuple[Numbers, ...]) -> NDArray[np.floating]:
    """The length of the way by water from the source to each plot; infinite where there is none."""
    rows, columns = wet.shape
    padded = np.full((rows + 2, columns + 2), np.inf)
    lengths = padded[1:-1, 1:-1]
    lengths[source] = 0
    while True:
        steps = [padded[i : i + rows, j : j + columns] + np.hypot(i - 1, j - 1) for i, j in np.ndindex(3, 3)]
        shorter = np.where(wet, np.min(steps, axis=0), np.inf)
        if (shorter == lengths).all():
            return lengths
        lengths[:] = shorter


def flow(terrain: NDArray[np.integer]) -> NDArray[np.floating]:
    """[east or south, row, column]: which way the water runs. It is still unless it is long or has a crossing."""
    wet = np.isin(terrain, WET)
    unseen, ways = wet.copy(), np.zeros((2, *terrain.shape))
    while unseen.any():
        lengths = _spread(wet, tuple(np.argwhere(unseen)[0]))
        body = np.isfinite(lengths)
        unseen &= ~body
        ends = []
        for _ in range(2):  # the farthest plot from anywhere is one end, and the farthest from that the other
            end = np.unravel_index(np.where(body, lengths, -1).argmax(), body.shape)
            lengths = _spread(wet, end)
            ends.append((sum(end), lengths))
        _, lengths = min(ends, key=lambda end: end[0])  # it runs down the screen
        if lengths[body].max() ** 2 < 1.5 * body.sum() and (terrain[body] == Terrain.WATER).all():
            continue
        height = np.where(body, lengths, np.nan)
        padded = np.pad(height, 1, constant_values=np.nan)
        for i, j in np.ndindex(3, 3):
            drop = np.nan_to_num(padded[i : i + len(height), j : j + height.shape[1]] - height)
            ways += drop * np.reshape((j - 1, i - 1), (2, 1, 1)) / max(1, (i - 1) ** 2 + (j - 1) ** 2)
    return ways / (np.hypot(*ways) + 1e-9)


class Current:
    def __init__(self, terrain: NDArray[np.integer], ground: Ground, colour: Tint) -> None:
        self._colour, dice = colour, np.random.default_rng(4)
        ways = np.pad(flow(terrain), ((0, 0), (_BEYOND,) * 2, (_BEYOND,) * 2), mode="edge")
        ways = np.array([rounded(way.repeat(_FINE, 0).repeat(_FINE, 1), 2) for way in ways])
        rows, columns = np.indices(ways.shape[1:]).reshape(2, -1)
        x, y = (np.array([columns, rows]) + dice.random((2, rows.size))) / _FINE - _BEYOND
        way = ways[:, rows, columns]
        running = np.hypot(*way) > 0.15
        way = np.where(running, way / (np.hypot(*way) + 1e-9), [[0.707], [-0.707]])
        run = np.where(running, 0.8, 0.1)
        along = np.linspace(-0.65, 0.65, 5)[:, None] * np.maximum(run, 0.4)
        path = x + way[0] * along, y + way[1] * along
        # They are drawn over the scenery, so they keep clear of banks, bridges and whatever stands in front.
        clear = (ground.to_water(*path) < -0.1) & np.isin(ground.kind(*path), (Terrain.WATER, Terrain.FORD))
        clear &= ground.kind(path[0] + 0.25, path[1] + 0.25) < Terrain.ROCK
        clear &= ground.kind(path[0] + 0.25, path[1] + 0.25) != Terrain.BRIDGE
        kept = dice.permutation(np.flatnonzero(clear.all(axis=0) & (running | (dice.random(x.size) < 0.4))))[
            :MOST
        ]
        self._x, self._y, self._way, self._run = x[kept], y[kept], way[:, kept], run[kept]
        self._phase, self._length = dice.random(kept.size), dice.uniform(0.09, 0.2, kept.size)

    def draw(self, painter: Painter, seconds: float) -> None:
        if self._x.size:
            age = (seconds / LIFE + self._phase) % 1
            (east, south), drift = self._way, (age - 0.5) * self._run
            x, y, strength = self._x + east * drift, self._y + south * drift, 2.6 * age * (1 - age)
            painter.lay(
                "mark/dot", x, y, self._length, self._colour, strength, (east, south), GROUND - 1, 0.14
            )
