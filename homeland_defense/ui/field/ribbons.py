"""Routes on the ground, as smooth ribbons. A point is a complex number: x and y in plots."""

from collections.abc import Sequence

import numpy as np

from homeland_defense.ui.field.batch import GROUND, WHITE, Tint
from homeland_defense.ui.field.painter import Painter, in_plots
from homeland_defense.ui.field.projection import Numbers

POINTER_GAP = 8  # points
_BLUR = np.array([1, 2, 3, 2, 1]) / 9


def smoothed(way: Sequence[tuple[int, int]], aside: float = 0.0) -> Numbers:
    """Two points for each cell, moved so many plots to the right."""
    cells = in_plots(np.array(way)) @ [1, 1j]
    points = np.interp(np.arange(-4, 4 * len(cells) + 1, 2) / 4, np.arange(len(cells)), cells)
    points = np.convolve(points, _BLUR, "valid")
    return points + aside * 1j * _headings(points) if aside else points


def _headings(points: Numbers) -> Numbers:
    steps = np.gradient(points) if len(points) > 1 else np.ones(1)
    return steps / (abs(steps) + 1e-9)


def draw_ribbon(
    painter: Painter,
    points: Numbers,
    width: float,
    colour: Tint,
    rim: Tint,
    alpha: float,
    dashed: bool = False,
) -> None:
    shown = alpha * (np.arange(len(points) - 1) % 3 < 2) if dashed else alpha
    x, y = painter.projection.to_screen(points.real, points.imag)
    painter.batch.lines(x, y, width + 2.6, rim, 0.85 * shown, GROUND)
    painter.batch.lines(x, y, width, colour, shown, GROUND + 0.01)


def draw_flow(painter: Painter, points: Numbers, seconds: float, colour: Tint, rim: Tint = WHITE) -> None:
    """Pointers that run along a ribbon."""
    along = np.arange(seconds * 5 % POINTER_GAP, len(points) - 1, POINTER_GAP)
    first = along.astype(int)
    steps = points[first + 1] - points[first]
    at, way = points[first] + steps * (along - first), steps / (abs(steps) + 1e-9)
    for radius, ink in (0.17, rim), (0.11, colour):
        painter.lay("mark/pointer", at.real, at.imag, radius, ink, 1.0, (way.real, way.imag), GROUND + 0.02)
