"""Still pictures of levels, for the menus."""

from collections.abc import Callable
from functools import cache, lru_cache

import arcade
from PIL import Image, ImageDraw, ImageFilter

from homeland_defense.content.drawn_map import read_map
from homeland_defense.content.level import Level
from homeland_defense.ui.field import scenery
from homeland_defense.ui.field.projection import Projection
from homeland_defense.ui.kit import Box, Point, Ui, theme

_GALLERY_ZOOM = 1.08
VALLEY = """
    T , , 1 , , , , T
    , , , , , , , , ,
    , , . . . . . , ,
    , , . , , , . , ,
    , , . , H , . , ,
    , , . , , , . , ,
    , , . . . . . , ,
    , , , , , , , , ,
    T , , , , , , , ~
    T T , , , , , ~ ~
"""


def pixels_of(ui: Ui, box: Box) -> tuple[int, int]:
    return max(8, round(box.width * ui.scale)), max(8, round(box.height * ui.scale))


def zoomed(shape: tuple[int, ...], size: tuple[int, int], zoom: float) -> Projection:
    width, height = size[0] * zoom, size[1] * zoom
    return Projection.fit(shape, (size[0] - width) / 2, (size[1] - height) / 2, width, height)


def framed(picture: Image.Image) -> arcade.Texture:
    """With its corners rounded like a card's."""
    mask = Image.new("L", (picture.width * 2, picture.height * 2))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, mask.width - 1, mask.height - 1), picture.width / 22, 255)
    picture.putalpha(mask.reduce(2))
    return arcade.Texture(picture, hit_box_algorithm=arcade.hitbox.algo_bounding_box)


def point_on(level: Level, box: Box, plot: tuple[int, int]) -> Point:
    """Where the middle of a plot lies in the gallery's picture."""
    projection = zoomed(level.terrain.shape, (round(box.width), round(box.height)), _GALLERY_ZOOM)
    x, up = projection.to_screen(plot[1] + 0.5, plot[0] + 0.5)
    return box.x + x, box.bottom - up


class Gallery:
    """Paints one picture a frame, so that a screen full of them opens at once."""

    def __init__(self) -> None:
        self._painted: dict[tuple[str, str, float, float], arcade.Texture] = {}
        self._wanted: tuple[Level, Box, tuple[int, int]] | None = None

    def show(self, ui: Ui, level: Level, box: Box, dimmed: bool = False) -> None:
        texture, size = self._painted.get((level.map, level.land, box.width, box.height)), pixels_of(ui, box)
        if self._wanted is None and (texture is None or texture.size != size):
            self._wanted = level, box, size
        if texture is None:
            ui.rect(box, theme.WELL, 6)
        else:
            ui.image(texture, box, theme.mix(theme.RULE, theme.MUTED, 0.45) if dimmed else theme.WHITE)

    def paint_next(self) -> None:
        if self._wanted:
            (level, box, size), self._wanted = self._wanted, None
            terrain = level.terrain
            picture = scenery.picture(
                terrain, size, zoomed(terrain.shape, size, _GALLERY_ZOOM), land=level.land
            )
            self._painted[level.map, level.land, box.width, box.height] = framed(picture)


@cache
def _dusk() -> Image.Image:
    terrain, size = read_map(VALLEY).terrain, (480, 270)
    valley = scenery.picture(terrain, size, zoomed(terrain.shape, size, 0.9))
    return Image.blend(
        valley.filter(ImageFilter.GaussianBlur(1.6)), Image.new("RGBA", size, theme.WELL), 0.68
    )


def dusk(size: tuple[int, int], _scale: float) -> Image.Image:
    return _dusk().resize(size, Image.Resampling.BILINEAR)


Backdrop = Callable[[tuple[int, int], float], Image.Image]  # from the window's pixels, and those in a unit


class Sheet:
    """A menu over its backdrop. It is painted again only when it changes, so a menu at rest is free."""

    def __init__(
        self, window: arcade.Window, size: tuple[int, int], scale: float, backdrop: Backdrop
    ) -> None:
        self._window, context = window, window.ctx
        pixels = backdrop(size, scale).transpose(Image.Transpose.FLIP_TOP_BOTTOM).tobytes()
        self._backdrop = context.framebuffer(color_attachments=[context.texture(size, data=pixels)])
        self._painted = context.framebuffer(color_attachments=[context.texture(size)])
        self._quads: bytes | None = None

    def draw(self, ui: Ui) -> None:
        if (quads := ui.quads) != self._quads:
            self._quads = quads
            scenery.copy_colour(self._backdrop, self._painted)
            self._painted.use(force=True)
            ui.present()
        scenery.fill_window(self._window.ctx, self._painted)


sheet_for = lru_cache(maxsize=2)(Sheet)
