"""The dimmed picture of a level on which the debrief draws routes."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from PIL import Image, ImageDraw

from homeland_defense.content.drawn_map import read_map
from homeland_defense.content.level import Level
from homeland_defense.match.traits import Route
from homeland_defense.ui.field import scenery
from homeland_defense.ui.field.painter import in_plots
from homeland_defense.ui.field.projection import Projection
from homeland_defense.ui.kit import Box, Point, Ui, theme
from homeland_defense.ui.menu_kit.level_pictures import pixels_of, zoomed

FRAME = Box(0, 0, 418, 350)  # every map has this size, so that one picture serves them all
_ZOOM = 1.1

Size = tuple[int, int]


_zoomed = lru_cache(4)(zoomed)


def projection_of(level: Level, size: Size) -> Projection:
    return _zoomed(level.terrain.shape, size, _ZOOM)


def land(ui: Ui, level: Level) -> Image.Image:
    """Painting it takes several frames' time, so ask for it once before the match begins. Draw only on a copy."""
    return _land(level.map, level.land, pixels_of(ui, FRAME))


@lru_cache(1)
def _land(drawing: str, land: str, size: Size) -> Image.Image:
    terrain = read_map(drawing).terrain
    picture = scenery.picture(terrain, size, zoomed(terrain.shape, size, _ZOOM), land=land)
    return Image.blend(picture, Image.new("RGBA", size, theme.PANEL), 0.5)


def point_of(level: Level, frame: Box, cell: tuple[int, int]) -> Point:
    x, up = projection_of(level, (round(frame.width), round(frame.height))).to_screen(*map(in_plots, cell))
    return frame.x + x, frame.bottom - up


def flag(ui: Ui, x: float, y: float) -> None:
    """It marks the entry that the words beside a map tell of."""
    ui.circle(x, y, 14, theme.CRIMSON, theme.WHITE, 2)
    ui.icon("flag", x, y, 14, theme.WHITE)


def route_mask(routes: Iterable[Route], projection: Projection, size: Size, spread: float = 0) -> Image.Image:
    """Each route is shifted by up to `spread` plots, so that a busy way looks broad."""
    mask = Image.new("L", (2 * size[0], 2 * size[1]))
    draw, shifts = ImageDraw.Draw(mask), np.random.default_rng(0)
    for route in routes:
        x, up = projection.to_screen(*in_plots(np.transpose(route)) + shifts.uniform(-spread, spread, (2, 1)))
        draw.line((2 * np.column_stack([x, size[1] - up])).ravel().tolist(), 255, size[0] // 180)
    return mask.reduce(2)
