"""The ground that is covered against a kind, painted on the ground in three bands: plain, hatched and cross-hatched."""

from functools import cache

import numpy as np
from arcade.gl import Context, Program
from arcade.types import Rect
from PIL import Image

from homeland_defense.content.terrain import CELLS_PER_PLOT
from homeland_defense.ui.field import ground
from homeland_defense.ui.field.batch import tint
from homeland_defense.ui.field.projection import Numbers, Projection

# The chance of a kill at which each band begins, and its colour. They darken, so hue is never needed.
BANDS = ((0.15, "#C4F5EC"), (0.5, "#4FDCD0"), (0.85, "#12808A"))
_MARGIN = 2  # cells without cover round the map
_FINE = 6  # samples to a cell's side

_FRAGMENT = """#version 330
uniform sampler2D cover; uniform vec2 extent; uniform float margin;
uniform vec3 starts; uniform vec3 colours[3];
in vec2 at;
out vec4 pixel;

float line(float d, float width) { return clamp(width - abs(d) / max(fwidth(d), 1e-5), 0.0, 1.0); }
float stripes(float t) { return clamp(0.9 - abs(fract(t) - 0.5) / fwidth(t), 0.0, 1.0); }

void main() {
    float f = texture(cover, (at + margin) / extent).r;
    vec3 within = clamp((f - starts) / max(fwidth(f), 1e-5) + 0.5, 0.0, 1.0);
    vec3 c = mix(mix(colours[0], colours[1], within.y), colours[2], within.z);
    c = mix(c, vec3(1.0), 0.4 * max(within.y * stripes(at.x * 6.0), within.z * stripes(at.y * 6.0)));
    float rim = line(f - starts.x, 1.4) * step(0.5 * starts.x, f);
    pixel = vec4(mix(c, colours[2], rim), max(within.x * (0.5 + 0.16 * within.y), rim));
}"""


@cache
def _program(ctx: Context) -> Program:
    program = ctx.program(vertex_shader=ground.VERTEX, fragment_shader=_FRAGMENT)
    program["margin"] = _MARGIN / CELLS_PER_PLOT
    program["starts"] = [start for start, _ in BANDS]
    program["colours"] = [share for _, colour in BANDS for share in tint(colour)]
    return program


class Stain:
    """`cover` is [y, x] by cell, from 0 to 1."""

    def __init__(self, ctx: Context, cover: Numbers) -> None:
        self._ctx, self.cover = ctx, cover
        cover = ground.rounded(np.pad(cover, _MARGIN), 1) / 2 + np.pad(cover, _MARGIN) / 2  # without corners
        rows, columns = cover.shape
        size = columns * _FINE, rows * _FINE
        smooth = Image.fromarray(cover.astype(np.float32)).resize(size, Image.Resampling.BICUBIC)
        self._texture = ground.field_texture(ctx, np.asarray(smooth))
        self._extent = columns / CELLS_PER_PLOT, rows / CELLS_PER_PLOT

    def paint(self, projection: Projection, view: Rect) -> None:
        """Over what the viewport holds, which shows `view`."""
        self._texture.use(0)
        program = _program(self._ctx)
        program["extent"] = self._extent
        with self._ctx.enabled(self._ctx.BLEND):
            ground.cover(program, projection, view)
