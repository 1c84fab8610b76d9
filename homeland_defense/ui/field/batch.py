"""Draws thousands of sprites and lines from NumPy arrays in one call, back to front."""

from functools import cache

import numpy as np
from arcade.gl import BufferDescription, Context, Program
from arcade.types import Rect
from PIL import ImageColor

from homeland_defense.ui.field.atlas import STROKE, Atlas
from homeland_defense.ui.field.projection import Numbers

Tint = tuple[float, float, float]
WHITE: Tint = (1.0, 1.0, 1.0)
# Depths below and above every piece on the field, whose own depth is x + y.
GROUND, SKY = -1.0, 1000.0

_VERTEX = """#version 330
uniform vec4 view;
in vec2 point; in vec2 texel; in vec4 colour;
out vec2 uv; out vec4 tint;
void main() {
    gl_Position = vec4((point - view.xy) / view.zw * 2.0 - 1.0, 0.0, 1.0);
    uv = texel;
    tint = vec4(colour.rgb * colour.a, colour.a);
}"""
_FRAGMENT = """#version 330
uniform sampler2D atlas;
in vec2 uv; in vec4 tint;
out vec4 pixel;
void main() { pixel = texture(atlas, uv) * tint; }"""
# Which of (left, bottom, right, top) each corner of a quad's two triangles takes.
_CORNER_X, _CORNER_Y = [0, 2, 2, 0, 2, 0], [1, 1, 3, 1, 3, 3]


def tint(colour: str) -> Tint:
    red, green, blue = ImageColor.getrgb(colour)[:3]
    return red / 255, green / 255, blue / 255


@cache
def _program(ctx: Context) -> Program:
    return ctx.program(vertex_shader=_VERTEX, fragment_shader=_FRAGMENT)


class Batch:
    """Collects quads for one frame. Every argument may be a number or an array, as long as `x` is."""

    def __init__(self, ctx: Context, atlas: Atlas) -> None:
        self.atlas = atlas
        self._ctx = ctx
        # One column a quad: sprite, position, its two axes, tint, alpha, depth.
        self._quads = np.empty((12, 1024), np.float32)
        self._count = 0
        self._buffer = ctx.buffer(reserve=1024, usage="stream")
        self._geometry = ctx.geometry(
            [BufferDescription(self._buffer, "2f 2f 4f", ["point", "texel", "colour"])]
        )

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
        row = self.atlas[sprite] if isinstance(sprite, str) else sprite
        values = (row, x, y, *axes, *colour, alpha, depth)
        single = not isinstance(x, np.ndarray)
        start = self._count
        self._count += 1 if single else x.size
        if self._count > self._quads.shape[1]:
            self._quads = np.hstack([self._quads, np.empty((12, self._count), np.float32)])
        if single:
            self._quads[:, start] = values
        elif x.size:
            block = self._quads[:, start : self._count].reshape(12, *x.shape)
            for field, value in enumerate(values):
                block[field] = value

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

    def draw(self, view: Rect) -> None:
        """Draw everything collected, with `view` filling the viewport, and start afresh."""
        quads = self._quads[:, : self._count]
        self._count = 0
        shown = np.flatnonzero(quads[10] > 0.004)
        if not shown.size:
            return
        quads = quads[:, shown[np.argsort(quads[11, shown], kind="stable")]]
        rows = quads[0].astype(np.intp)
        edges, uvs = self.atlas.edges[rows].T, self.atlas.uvs[rows].T
        along, up = edges[_CORNER_X], edges[_CORNER_Y]
        vertices = np.empty((8, 6, shown.size), np.float32)
        vertices[0] = quads[1] + along * quads[3] + up * quads[5]
        vertices[1] = quads[2] + along * quads[4] + up * quads[6]
        vertices[2], vertices[3] = uvs[_CORNER_X], uvs[_CORNER_Y]
        vertices[4:] = quads[7:11, None]
        self._buffer.orphan(vertices.nbytes)
        self._buffer.write(vertices.T.tobytes())

        ctx, program = self._ctx, _program(self._ctx)
        program["view"] = view.left, view.bottom, view.width, view.height
        self.atlas.texture.use(0)
        ctx.blend_func = ctx.ONE, ctx.ONE_MINUS_SRC_ALPHA  # the atlas is premultiplied
        with ctx.enabled(ctx.BLEND):
            self._geometry.render(program, vertices=6 * shown.size)
        ctx.blend_func = ctx.BLEND_DEFAULT
