"""Drawing in design units, at the window's own pixels.

The window is always at least 1280×720 units, whatever its size and shape. Everything is drawn anew each
frame; the quads of a call are remembered, so an unchanged call costs one look-up.
"""

import math
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from itertools import islice, pairwise
from typing import Any, Literal

import arcade
from arcade.types import Color
from PIL import Image, ImageOps

from homeland_defense.ui.kit import icons, lettering
from homeland_defense.ui.kit.box import Box, Point
from homeland_defense.ui.kit.quads import QuadRenderer, picture_quad, shape_quad
from homeland_defense.ui.kit.theme import CLEAR, MUTED, TEXT, WHITE, Face

DESIGN_WIDTH, DESIGN_HEIGHT = 1280, 720
LINE_SPACING = 1.36
_REMEMBERED_CALLS = 4096

Align = Literal["left", "center", "right"]
_SHIFT = {"left": 0.0, "center": 0.5, "right": 1.0}


class Canvas:
    """`screen` is the whole window, `stage` the 1280×720 units in its middle, `scale` pixels a unit."""

    def __init__(self, window: arcade.Window) -> None:
        self._window = window
        self._renderer = QuadRenderer(window.ctx)
        self.pixels, self.scale = (0, 0), 0.0
        self.shrink = 1.0  # below 1, everything is drawn smaller and the screen has more units
        self._quads: list[bytes] = []
        self._calls: dict[Hashable, bytes] = {}
        self._pictures: dict[Hashable, tuple[tuple[int, int, int, int], int, int]] = {}
        self.texts: list[str] = []
        self.begin()

    def begin(self) -> None:
        width, height = self._window.get_framebuffer_size()
        viewport = (max(width, 64), max(height, 64))  # a minimised window may have no size
        scale = self.shrink * min(viewport[0] / DESIGN_WIDTH, viewport[1] / DESIGN_HEIGHT)
        if (viewport, scale) != (self.pixels, self.scale):
            self.pixels, self.scale = viewport, scale
            self.screen = Box(0, 0, viewport[0] / self.scale, viewport[1] / self.scale)
            self.stage = Box.around(*self.screen.center, DESIGN_WIDTH, DESIGN_HEIGHT)
            self.forget()
        # The oldest go a few at a time, since to make all of a frame's again would hold it up.
        for old in [*islice(self._calls, max(0, len(self._calls) - _REMEMBERED_CALLS))]:
            del self._calls[old]
        self._quads.clear()
        self.texts.clear()

    def forget(self) -> None:
        self._calls.clear()
        self._pictures.clear()
        self._renderer.empty_atlas(self.scale)

    @property
    def quads(self) -> bytes:
        return b"".join(self._quads)

    def present(self) -> None:
        self._renderer.draw(self.quads, self.pixels)

    def from_window(self, x: float, y: float) -> Point:
        """A point in arcade's window coordinates, as mouse events give it, in design units."""
        units = self.screen.width / max(self._window.width, 1)
        return x * units, self.screen.height - y * units

    def to_window(self, x: float, y: float) -> Point:
        points = self._window.width / self.screen.width
        return x * points, (self.screen.height - y) * points

    def rect(
        self,
        box: Box,
        fill: Color = CLEAR,
        radius: float = 0,
        border: Color | None = None,
        border_width: float = 1,
        *,
        fade_to: Color | None = None,
        blur: float = 0,
    ) -> None:
        """A rounded box. `fade_to` is the colour at its foot; `blur` makes a shadow or a glow of it."""
        self._add(self._rect, box, fill, radius, border, border_width, fade_to, blur)

    def circle(
        self,
        x: float,
        y: float,
        radius: float,
        fill: Color = CLEAR,
        border: Color | None = None,
        border_width: float = 1,
    ) -> None:
        self.rect(Box.around(x, y, 2 * radius, 2 * radius), fill, radius, border, border_width)

    def line(self, points: Sequence[Point], color: Color, width: float = 1) -> None:
        self._add(self._line, tuple(points), color, width)

    def polygon(self, points: Sequence[Point], color: Color) -> None:
        """Each new outline is rasterised once, so round any that change from frame to frame."""
        self._add(self._polygon, tuple(points), color)

    def icon(self, name: str, x: float, y: float, size: float, color: Color = TEXT) -> None:
        """One of `icons.ICONS`, centred on the point."""
        self._add(self._icon, name, x, y, size, color)

    def image(self, texture: arcade.Texture, box: Box, tint: Color = WHITE) -> None:
        """A texture without its clear margin, as large as fits the box. Each new size is resampled once."""
        self._add(self._image, texture, box, tint)

    def sprite(
        self, texture: arcade.Texture, anchor: Sequence[float], x: float, y: float, zoom: float
    ) -> None:
        """A texture with its anchor pixel on the point, so that the frames of an animation line up."""
        left, top, right, bottom = texture.image.getbbox() or (0, 0, 1, 1)
        corner = x + (left - anchor[0]) * zoom, y + (top - anchor[1]) * zoom
        self.image(texture, Box(*corner, (right - left) * zoom, (bottom - top) * zoom))

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float = 15,
        color: Color = TEXT,
        face: Face = Face.BODY,
        align: Align = "left",
        *,
        max_width: float | None = None,
        spaced: bool = False,
    ) -> float:
        """One line whose capitals are centred on `y`. Returns the x at which it ends."""
        self.texts.append(text)
        if max_width is not None:
            text = lettering.shortened(text, max_width, size, face)
        width = lettering.text_width(text, size, face, spaced)
        left = x - width * _SHIFT[align]
        self._add(self._text, text, left, y, size, color, face, spaced)
        return left + width

    def caption(self, text: str, x: float, y: float, color: Color = MUTED, align: Align = "left") -> float:
        """A small heading in spaced capitals."""
        return self.text(text.upper(), x, y, 11, color, Face.HEAVY, align, spaced=True)

    def paragraph(
        self,
        text: str,
        box: Box,
        size: float = 15,
        color: Color = TEXT,
        face: Face = Face.BODY,
        align: Align = "left",
    ) -> float:
        """Wrapped text, cut short if it overflows the box. Returns the y at which it ends."""
        step = size * LINE_SPACING
        lines = lettering.wrapped(text, box.width, size, face)
        room = max(1, int(box.height / step + 0.01))
        if len(lines) > room:
            lines = (*lines[: room - 1], " ".join(lines[room - 1 : room + 1]) + "…")
        x = box.x + box.width * _SHIFT[align]
        for row, line in enumerate(lines):
            self.text(line, x, box.y + (row + 0.5) * step, size, color, face, align, max_width=box.width)
        return box.y + len(lines) * step

    def _add(self, make: Callable[..., bytes], *arguments: Any) -> None:
        key = (make.__name__, arguments)
        quads = self._calls.get(key)
        if quads is None:
            quads = self._calls[key] = make(*arguments)
        self._quads.append(quads)

    def _picture(
        self,
        key: Hashable,
        paint: Callable[[], tuple[Image.Image, int, int]],
        x: float,
        y: float,
        tint: Color,
    ) -> bytes:
        region, left, top = self._pictures.get(key) or self._store(key, paint)
        return picture_quad(round(x * self.scale) + left, round(y * self.scale) + top, region, tint)

    def _store(
        self, key: Hashable, paint: Callable[[], tuple[Image.Image, int, int]]
    ) -> tuple[tuple[int, int, int, int], int, int]:
        picture, left, top = paint()
        self._pictures[key] = self._renderer.store(picture), left, top
        return self._pictures[key]

    def _rect(
        self,
        box: Box,
        fill: Color,
        radius: float,
        border: Color | None,
        border_width: float,
        fade_to: Color | None,
        blur: float,
    ) -> bytes:
        scale = self.scale
        width, height = max(1, round(box.width * scale)), max(1, round(box.height * scale))
        place = (round(box.x * scale) + width / 2, round(box.y * scale) + height / 2, width / 2, height / 2)
        rim = max(1, round(border_width * scale)) if border else 0
        if border and fill.a == 0:
            fill = Color(border.r, border.g, border.b, 0)  # or the border's inner edge would darken
        edge = (min(radius * scale, width / 2, height / 2), rim, max(0.8, blur * scale))
        return shape_quad(place, edge, (fill, fade_to or fill, border or fill))

    def _line(self, points: tuple[Point, ...], color: Color, width: float) -> bytes:
        half = max(0.5, width * self.scale / 2)
        pixels = [(x * self.scale, y * self.scale) for x, y in points]
        quads = []
        for (x0, y0), (x1, y1) in pairwise(pixels):
            angle, length = math.atan2(y1 - y0, x1 - x0), math.hypot(x1 - x0, y1 - y0)
            place = ((x0 + x1) / 2, (y0 + y1) / 2, length / 2 + half, half)
            quads.append(shape_quad(place, (half, 0, 1), (color,) * 3, (math.cos(angle), math.sin(angle))))
        return b"".join(quads)

    def _polygon(self, points: tuple[Point, ...], color: Color) -> bytes:
        def paint() -> tuple[Image.Image, int, int]:
            xs, ys = ([point[axis] * self.scale for point in points] for axis in (0, 1))
            left, top = math.floor(min(xs)), math.floor(min(ys))
            outline = [(x - left, y - top) for x, y in zip(xs, ys, strict=True)]
            return icons.rasterise([outline], int(max(xs)) + 1 - left, int(max(ys)) + 1 - top), left, top

        return self._picture(points, paint, 0, 0, color)

    def _icon(self, name: str, x: float, y: float, size: float, color: Color) -> bytes:
        side = max(2, round(size * self.scale))

        def paint() -> tuple[Image.Image, int, int]:
            half = side / 2
            outlines = [[((u + 1) * half, (v + 1) * half) for u, v in each] for each in icons.ICONS[name]]
            return icons.rasterise(outlines, side, side), 0, 0

        return self._picture((name, side), paint, x - size / 2, y - size / 2, color)

    def _image(self, texture: arcade.Texture, box: Box, tint: Color) -> bytes:
        room = (max(8, round(box.width * self.scale)), max(8, round(box.height * self.scale)))

        def paint() -> tuple[Image.Image, int, int]:
            picture = texture.image.crop(texture.image.getbbox())
            # Lanczos is slow over many pixels, so a large picture is first averaged down to twice its size or so.
            if (step := max(picture.width // room[0], picture.height // room[1]) // 2) > 1:
                picture = picture.reduce(step)
            picture = ImageOps.contain(picture, room, Image.Resampling.LANCZOS)
            return picture, (room[0] - picture.width) // 2, (room[1] - picture.height) // 2

        return self._picture((texture, room), paint, box.x, box.y, tint)

    def _text(
        self, text: str, x: float, y: float, size: float, color: Color, face: Face, spaced: bool
    ) -> bytes:
        baseline = y + size * lettering.CAP_HEIGHT / 2
        pen, pixels = float(round(x * self.scale)), size * self.scale
        fine, row = lettering.fineness(pixels), round(baseline * self.scale)
        quads, nudge = [], 0.0
        for piece, used, width in lettering.pieces(text, face, spaced):
            if not piece.isspace():
                whole, steps_in = divmod(round((pen + nudge) * fine), fine)
                glyphs = (piece, used, pixels, steps_in)
                region, left, top = self._pictures.get(glyphs) or self._store(
                    glyphs, partial(lettering.rasterise, *glyphs)
                )
                quads.append(picture_quad(whole + left, row + top, region, color))
            pen += width * pixels
            if piece.isspace():  # a word starts on a whole pixel, so that one picture of it serves everywhere
                nudge = round(pen + nudge) - pen
        return b"".join(quads)
