"""What is marked on the ground under the pieces: plots, ranges, entries and a raider's choices."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from homeland_defense.content.rule_set import Weapon
from homeland_defense.content.terrain import CELLS_PER_PLOT
from homeland_defense.sim.state.field import NONE, Field
from homeland_defense.ui.field import looks
from homeland_defense.ui.field import painter as paint
from homeland_defense.ui.field.batch import GROUND, SKY, WHITE, Tint, tint
from homeland_defense.ui.field.painter import Painter, Plot, centre, in_plots


@cache
def _dashes(pattern: str) -> np.ndarray:
    """The opacity of each segment of a circle."""
    return np.resize([float(mark == "-") for mark in pattern], 64)


def frame(painter: Painter, plot: Plot, colour: Tint = WHITE, alpha: float = 1.0) -> None:
    painter.lay("mark/tile", *centre(plot), 0.48, colour, 0.3 * alpha)
    painter.lay("mark/frame", *centre(plot), 0.49, colour, alpha)
    painter.lay(
        "mark/frame", *centre(plot), 0.49, colour, 0.3 * alpha, depth=SKY - 1
    )  # seen through the house


def behind_house(painter: Painter, plot: Plot, home: tuple[float, float]) -> None:
    """A free plot, seen through the house."""
    for sprite, alpha in ("mark/tile", 0.22), ("mark/frame", 0.55):
        painter.lay(sprite, *centre(plot), 0.46, WHITE, alpha, depth=sum(home) + 0.005)


def forbid(painter: Painter, plot: Plot) -> None:
    frame(painter, plot, paint.CRIMSON, 0.8)
    painter.stand("mark/dot", *centre(plot), 0, 0.22, paint.CRIMSON, depth=SKY)
    painter.stand("mark/cross", *centre(plot), 0, 0.11, WHITE, depth=SKY)


def beckon(painter: Painter, plot: Plot, clock: float) -> None:
    """Draw the eye to a plot."""
    pulse, (x, y) = math.sin(clock * 5), centre(plot)
    frame(painter, plot, WHITE, 0.75 + 0.25 * pulse)
    across, up = painter.projection.to_screen(x, y, 0.55 + 0.08 * pulse)
    for size, colour in ((17, paint.INK), (13, paint.AMBER)):
        painter.batch.quads("mark/pointer", across, up, (0, -size, size, 0), colour, depth=SKY)


def reach(painter: Painter, plot: Plot, weapon: Weapon, filled: bool = True) -> None:
    """Each missile's ring has its own pattern."""
    if not weapon.arms.range:
        return
    missile, (x, y) = looks.of_tower(weapon).missile, centre(plot)
    radius, pattern = weapon.arms.range / CELLS_PER_PLOT, _dashes(missile.dashes)
    fill, rim, shadow = map(tint, missile.colours)
    if filled:
        painter.lay("mark/disc", x, y, radius / 0.98, fill, 0.2)
        painter.lay("mark/ring", x, y, radius / 0.97, fill, 0.2)
        painter.circle(x + 0.015, y + 0.015, radius, 2.0, shadow, 0.55 * pattern)
    painter.circle(
        x, y, radius, 2.2 if filled else 1.6, rim if filled else shadow, (1 if filled else 0.5) * pattern
    )


@lru_cache(8)
def _ways_in(sides: tuple[tuple[Plot, ...], ...], home: tuple[float, float]) -> np.ndarray:
    """Columns with a row for each plot: its x and y, and the east and south of its side's way home."""
    rows = []
    for plots in sides:
        places = np.array([*map(centre, plots)])
        way = home - places.mean(axis=0)
        rows += [(*place, *way / np.hypot(*way)) for place in places]
    return np.transpose(rows)[..., None]


def entries(
    painter: Painter,
    sides: tuple[tuple[Plot, ...], ...],
    home: tuple[float, float],
    clock: float,
    alpha: float,
) -> None:
    """Pointers that run in from where a wave will appear. A lower `alpha` also makes them smaller."""
    x, y, east, south = _ways_in(sides, home)
    run = (np.arange(2) + (clock * 0.8 + 0.5) % 1) / 2
    x, y = x + east * (run - 0.6) * 0.9, y + south * (run - 0.6) * 0.9
    strength = (0.45 + 0.55 * alpha) * np.minimum(1, 2.5 * np.sin(run * math.pi))
    painter.lay("sign/entry", x, y, 0.2 + 0.1 * alpha, WHITE, strength, (east, south))


def choices(
    painter: Painter,
    field: Field,
    cell: int,
    place: tuple[float, float],
    values: Sequence[float | None],
    chosen: int,
) -> None:
    """A pointer for each move open from a cell, sized by its value, round a raider's place."""
    here = field.cells[cell]
    x, y = place
    for move, (after, value) in enumerate(zip(here.after.tolist(), values, strict=True)):
        if after != NONE and value is not None:
            east, south = int(field.cells[after].x - here.x), int(field.cells[after].y - here.y)
            way = east / math.hypot(east, south), south / math.hypot(east, south)
            at, size = (x + way[0] * 0.62, y + way[1] * 0.62), 0.06 + 0.1 * value
            painter.lay(
                "mark/pointer", *at, size + 0.035, paint.DEEP_VIOLET, 0.9 if move == chosen else 0.55, way
            )
            if move == chosen:
                painter.lay("mark/pointer", *at, size, WHITE, 1.0, way)


def plan(painter: Painter, start: tuple[float, float], route: Sequence[tuple[int, int]]) -> None:
    """A hunter's way to where it means to make its catch, which is crossed."""
    cells = in_plots(np.array(route))
    corners = np.vstack([start, cells])
    halves = np.arange(2 * len(corners) - 1) / 2
    x, y = (np.interp(halves, range(len(corners)), axis) for axis in corners.T)
    dashes = np.arange(len(halves) - 1, 0, -1) % 2 * 1.0
    painter.trace(x, y, 0.0, 4.2, paint.DEEP_VIOLET, 0.3 + 0.7 * dashes)
    painter.trace(x, y, 0.0, 1.6, WHITE, dashes)
    painter.lay("mark/dot", x[-1], y[-1], 0.2, paint.DEEP_VIOLET, 0.85)
    painter.stand("mark/cross", x[-1], y[-1], 0, 0.07, WHITE, depth=GROUND)
