"""Draws thousands of sprites and lines from NumPy arrays in one call, back to front."""

from collections.abc import Callable
from functools import cache

import numpy as np
from arcade.gl import Context, Program, Texture2D
from arcade.types import Rect
from numpy.typing import NDArray
from PIL import ImageColor

from homeland_defense.ui.field.atlas import STROKE, Atlas, row_of
from homeland_defense.ui.field.projection import Numbers

Quads = NDArray[np.float32]  # a row for each
Tint = tuple[float, float, float]
WHITE: Tint = (1.0, 1.0, 1.0)
# Depths below and above every piece on the field, whose own depth is x + y.
GROUND, SKY = -1.0, 1000.0

_QUADS_ACROSS = 256  # in a row of the texture that carries them to the card

# There is no vertex buffer: each vertex looks up its quad, and the quad's sprite, in two textures.
_VERTEX = f"""#version 330
uniform vec4 view;
uniform sampler2D quads; uniform sampler2D table;
out vec2 texel; flat out vec4 tint;
void main() {{
    int quad = gl_VertexID / 6, vertex = gl_VertexID % 6;
    ivec2 at = ivec2(quad % {_QUADS_ACROSS} * 3, quad / {_QUADS_ACROSS});
    vec4 place = texelFetch(quads, at, 0);
    vec4 axes = texelFetch(quads, at + ivec2(1, 0), 0), colour = texelFetch(quads, at + ivec2(2, 0), 0);
    vec4 edges = texelFetch(table, ivec2(0, int(place.x)), 0), texels = texelFetch(table, ivec2(1, int(place.x)), 0);
    vec2 corner = vec2(vertex == 1 || vertex == 2 || vertex == 4, vertex == 2 || vertex > 3);
    vec2 own = mix(edges.xy, edges.zw, corner);
    vec2 point = place.yz + own.x * axes.xy + own.y * axes.zw;
    gl_Position = vec4((point - view.xy) / view.zw * 2.0 - 1.0, 0.0, 1.0);
    texel = mix(texels.xy, texels.zw, corner);
    tint = vec4(colour.rgb * colour.a, colour.a);
}}"""
_FRAGMENT = """#version 330
uniform sampler2D far_sheet; uniform sampler2D near_sheet;
in vec2 texel; flat in vec4 tint;
out vec4 pixel;
vec4 far_pixel() { return textureLod(far_sheet, texel / vec2(textureSize(far_sheet, 0)), 0.0); }
vec4 near_pixel() { return textureLod(near_sheet, -texel / vec2(textureSize(near_sheet, 0)), 0.0); }
void main() { pixel = PIXEL * tint; }"""


@cache
def tint(colour: str) -> Tint:
    red, green, blue = ImageColor.getrgb(colour)[:3]
    return red / 255, green / 255, blue / 255


@cache
def _program(ctx: Context, zoomed: bool) -> Program:
    """Software GL pays for both sheets at every pixel, so the near one is left out until it is in use."""
    pixel = "(texel.x < 0.0 ? near_pixel() : far_pixel())" if zoomed else "far_pixel()"
    program = ctx.program(vertex_shader=_VERTEX, fragment_shader=_FRAGMENT.replace("PIXEL", pixel))
    for unit, name in enumerate(("far_sheet", "near_sheet", "quads", "table")):
        program.set_uniform_safe(name, unit)
    return program


def _numbers(ctx: Context, size: tuple[int, int]) -> Texture2D:
    return ctx.texture(size, dtype="f4", filter=(ctx.NEAREST, ctx.NEAREST))


class Batch:
    """Collects quads for one frame. Every argument may be a number or an array, as long as `x` is."""

    def __init__(self, ctx: Context, atlas: Atlas) -> None:
        self.atlas = atlas
        self._ctx = ctx
        # One column a quad: sprite, position, depth; its two axes; tint and alpha.
        self._quads = np.empty((12, 4096), np.float32)
        self._count = 0
        self._geometry = ctx.geometry()
        self._sent, self._table = _numbers(ctx, (3 * _QUADS_ACROSS, 16)), _numbers(ctx, (2, len(atlas.table)))

    def quads(
        self,
        sprite: Numbers,
        x: Numbers,
        y: Numbers,
        axes: tuple[Numbers, Numbers, Numbers, Numbers],
        colour: Numbers = WHITE,
        alpha: Numbers = 1.0,
        depth: Numbers = GROUND,
    ) -> None:
        """Sprites (a name, or rows of the atlas) whose own x and y axes are mapped on to `axes`."""
        row = row_of(sprite) if isinstance(sprite, str) else sprite
        values = (row, x, y, depth, *axes, *colour, alpha)
        single = not isinstance(x, np.ndarray)
        start = self._claim(1 if single else x.size)
        if single:
            self._quads[:, start] = values
        elif x.size:
            block = self._quads[:, start : self._count].reshape(12, *x.shape)
            for field, value in enumerate(values):
                block[field] = value

    def recorded(self, draw: Callable[[], object]) -> Quads:
        """Call `draw`, and return what it added, for `repeat`."""
        start = self._count
        draw()
        return self._quads[:, start : self._count].T.copy()

    def repeat(self, quads: Quads) -> None:
        start = self._claim(len(quads))
        self._quads[:, start : self._count] = quads.T

    def _claim(self, count: int) -> int:
        """Returns the first of so many new columns."""
        self._count += count
        if self._count > self._quads.shape[1]:
            self._quads = np.hstack([self._quads, np.empty((12, self._count), np.float32)])
        return self._count - count

    def sprites(
        self,
        sprite: Numbers,
        x: Numbers,
        y: Numbers,
        size: Numbers,
        colour: Numbers = WHITE,
        alpha: Numbers = 1.0,
        depth: Numbers = GROUND,
        squash: Numbers = 1.0,
    ) -> None:
        self.quads(sprite, x, y, (size, 0, 0, size * squash), colour, alpha, depth)

    def lines(
        self,
        x: Numbers,
        y: Numbers,
        width: Numbers,
        colour: Numbers = WHITE,
        alpha: Numbers = 1.0,
        depth: Numbers = GROUND,
    ) -> None:
        """Polylines along the arrays' last axis. `width` and `alpha` may vary by segment."""
        dx, dy = x[..., 1:] - x[..., :-1], y[..., 1:] - y[..., :-1]
        across = width / (np.hypot(dx, dy) + 1e-6)
        self.quads(
            STROKE, x[..., :-1], y[..., :-1], (dx, dy, -dy * across, dx * across), colour, alpha, depth
        )

    def take(self) -> Quads:
        """Everything collected that can be seen, back to front. The batch starts afresh."""
        quads = self._quads[:, : self._count]
        self._count = 0
        shown = np.flatnonzero(quads[11] > 0.004)
        return quads.T[shown[np.argsort(quads[3, shown], kind="stable")]]

    def draw(self, view: Rect, quads: Quads | None = None) -> None:
        """Draw quads that were taken before, or else all that is collected, with `view` filling the viewport."""
        quads = self.take() if quads is None else quads
        if not len(quads):
            return
        ctx, atlas = self._ctx, self.atlas
        atlas.need(quads[:, 0].astype(np.intp))
        if atlas.changed:
            self._table.write(atlas.table.tobytes())
            atlas.changed = False
        rows = -(-len(quads) // _QUADS_ACROSS)
        if rows > self._sent.height:
            self._sent = _numbers(ctx, (3 * _QUADS_ACROSS, 2 * rows))
        padded = quads.tobytes().ljust(rows * _QUADS_ACROSS * quads[0].nbytes, b"\0")
        self._sent.write(padded, viewport=(0, 0, 3 * _QUADS_ACROSS, rows))

        program = _program(ctx, atlas.zoomed)
        program["view"] = view.left, view.bottom, view.width, view.height
        self._sent.use(2)
        self._table.use(3)
        atlas.use()
        ctx.blend_func = ctx.ONE, ctx.ONE_MINUS_SRC_ALPHA  # the atlas is premultiplied
        with ctx.enabled(ctx.BLEND):
            self._geometry.render(program, vertices=6 * len(quads))
        ctx.blend_func = ctx.BLEND_DEFAULT
