"""Routes on the ground, as smooth ribbons. A point is a complex number: x and y in plots."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from homeland_defense.ui.field.batch import GROUND, WHITE, Quads, Tint
from homeland_defense.ui.field.painter import DEEP_VIOLET, VIOLET, Painter, in_plots
from homeland_defense.ui.field.projection import Numbers

POINTER_GAP, POINTER_PACE = 12, 5  # in points, and points a second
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


class Ribbon(NamedTuple):
    points: Numbers
    width: float  # screen units
    colour: Tint
    rim: Tint
    alpha: float = 1.0
    dashed: bool = False
    flowing: bool = False  # pointers run along it


def taken_way(points: Numbers) -> Ribbon:
    return Ribbon(points, 3.4, VIOLET, DEEP_VIOLET, flowing=True)


def shunned_way(points: Numbers) -> Ribbon:
    return Ribbon(points, 1.8, WHITE, DEEP_VIOLET, 0.9, dashed=True)


class Ribbons:
    """Any number, drawn in a few array calls. Each lies over those after it."""

    def __init__(self, ribbons: Sequence[Ribbon]) -> None:
        columns = [np.empty((14, 0))]
        for place, (points, width, colour, rim, alpha, dashed, flowing) in enumerate(ribbons):
            step, start, end = np.arange(len(points) - 1), points[:-1], points[1:]
            shown, depth = alpha * ((step % 3 < 2) | (not dashed)), GROUND + 0.5 - place / 100
            phase = (step + 3 * place) % POINTER_GAP if flowing else -1
            parts = start.real, end.real, start.imag, end.imag, width, shown, depth, phase, *colour, *rim
            columns.append(np.array(np.broadcast_arrays(*parts)))
        self._segments, self._flowing = np.hstack(columns), any(ribbon.flowing for ribbon in ribbons)
        self._drawn: tuple[object, Quads] | None = None  # the lines as last drawn, after what they depend on

    def draw(self, painter: Painter, seconds: float = 0.0, strength: float = 1.0) -> None:
        if not (segments := self._segments).size:
            return
        width, alpha, depth, phase = segments[4:8, :, None]
        colour, rim = segments[8:11, :, None], segments[11:, :, None]

        def draw_lines() -> None:
            x, y = painter.projection.to_screen(segments[:2].T, segments[2:4].T)
            painter.batch.lines(x, y, width + 2.6, rim, 0.85 * strength * alpha, depth)
            painter.batch.lines(x, y, width, colour, strength * alpha, depth + 0.003)

        if self._drawn and self._drawn[0] == (painter.projection, strength):
            painter.batch.repeat(self._drawn[1])
        else:
            self._drawn = (painter.projection, strength), painter.batch.recorded(draw_lines)
        whole, part = divmod(seconds * POINTER_PACE % POINTER_GAP, 1)
        if self._flowing and len(under := np.flatnonzero(phase == whole)):
            from_x, to_x, from_y, to_y = segments[:4, under, None]
            east, south = to_x - from_x, to_y - from_y
            length, size = np.hypot(east, south) + 1e-9, (7 + 1.5 * width[under]) / painter.projection.scale
            place, way = (from_x + part * east, from_y + part * south), (east / length, south / length)
            for share, ink in (1.0, rim), (0.66, colour):
                painter.lay(
                    "mark/pointer", *place, share * size, ink[:, under], strength, way, depth[under] + 0.006
                )
