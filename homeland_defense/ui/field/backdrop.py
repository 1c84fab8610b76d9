"""The scenery behind a match, kept as pictures so that a frame only has to copy one.

While the camera moves, the pictures at hand are stretched. Once it rests, a sharp one is painted, a strip a frame.
"""

from functools import cache
from typing import NamedTuple

from arcade.gl import Context, Framebuffer, Program
from arcade.types import LBWH, Rect

from homeland_defense.ui.field.atlas import Atlas
from homeland_defense.ui.field.camera import Camera
from homeland_defense.ui.field.cover import Stain
from homeland_defense.ui.field.scenery import Scenery, copy_colour, fill_window, new_canvas

STRIPS = 12

_VERTEX = """#version 330
uniform vec4 place;  // left, bottom, width and height, as shares of the screen
out vec2 uv;
void main() {
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4((place.xy + uv * place.zw) * 2.0 - 1.0, 0.0, 1.0);
}"""
_FRAGMENT = """#version 330
uniform sampler2D picture;
in vec2 uv;
out vec4 pixel;
void main() { pixel = vec4(texture(picture, uv).rgb, 1.0); }"""


@cache
def _program(ctx: Context) -> Program:
    return ctx.program(vertex_shader=_VERTEX, fragment_shader=_FRAGMENT)


class _Picture(NamedTuple):
    canvas: Framebuffer
    shows: Rect  # of the fitted view

    def holds(self, part: Rect) -> bool:
        return (self.shows | part) == self.shows


class Backdrop:
    def __init__(self, scenery: Scenery, atlas: Atlas, screen: Rect, pixels: tuple[int, int]) -> None:
        self._scenery, self._atlas, self._ctx, self._screen = scenery, atlas, atlas.ctx, screen
        self._whole = self._near = _Picture(scenery.composed(screen, pixels), screen)
        self._stained, *self._spares = (new_canvas(self._ctx, pixels) for _ in range(3))
        self._stained_from: tuple[object, ...] = ()
        self._painting, self._strips_done = screen, 0
        self._corners = self._ctx.geometry()

    def is_sharp(self, camera: Camera) -> bool:
        return camera.shown in (self._whole.shows, self._near.shows)

    def draw(self, camera: Camera, stain: Stain | None) -> None:
        shown = camera.shown
        if camera.settled and not self.is_sharp(camera) and self._atlas.need(self._scenery.sprites):
            self._paint_strip(shown)
        if self.is_sharp(camera):
            picture = self._whole if shown == self._whole.shows else self._near
            fill_window(self._ctx, self._with_stain(picture, camera, stain) if stain else picture.canvas)
            return
        for picture in (self._whole, self._near)[self._near.holds(shown) :]:
            self._stretch(picture, shown)
        if stain:
            stain.paint(camera.projection, self._screen)

    def _paint_strip(self, shown: Rect) -> None:
        strip = self._strips_done if shown == self._painting else 0
        canvas, height = self._spares[0], shown.height / STRIPS
        low, high = (canvas.height * edge // STRIPS for edge in (strip, strip + 1))
        with canvas.activate():
            canvas.scissor = 0, low, canvas.width, high - low
            self._scenery.paint(shown, LBWH(shown.left, shown.bottom + strip * height, shown.width, height))
            canvas.scissor = None
        self._painting, self._strips_done = shown, (strip + 1) % STRIPS
        if not self._strips_done:
            self._near = _Picture(canvas, shown)
            self._spares.reverse()

    def _with_stain(self, picture: _Picture, camera: Camera, stain: Stain) -> Framebuffer:
        """Only a new stain or picture costs anything."""
        if self._stained_from != (picture, stain):
            self._stained_from = picture, stain
            with self._stained.activate():
                copy_colour(picture.canvas, self._stained)
                self._stained.use(force=True)
                stain.paint(camera.projection, self._screen)
        return self._stained

    def _stretch(self, picture: _Picture, shown: Rect) -> None:
        program, part = _program(self._ctx), picture.shows
        left, bottom = (part.left - shown.left) / shown.width, (part.bottom - shown.bottom) / shown.height
        program["place"] = left, bottom, part.width / shown.width, part.height / shown.height
        picture.canvas.color_attachments[0].use(0)
        self._corners.render(program, mode=self._ctx.TRIANGLE_STRIP, vertices=4)
