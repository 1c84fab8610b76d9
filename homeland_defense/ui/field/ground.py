"""Paints the ground of any map: meadow, plots, yard, water, stony ground and the forest floor."""

from functools import cache

import numpy as np
from arcade.gl import Context, Program, geometry
from arcade.types import Rect
from numpy.typing import NDArray

from homeland_defense.content.terrain import Terrain
from homeland_defense.ui.field.projection import Numbers, Projection

BORDER = 4  # plots of forest round the map for which distances are kept
_SAMPLES = 6  # to a plot's side

VERTEX = """#version 330
uniform vec2 corner; uniform vec2 across; uniform vec2 up;
in vec2 in_vert; in vec2 in_uv;
out vec2 at;
void main() { gl_Position = vec4(in_vert, 0.0, 1.0); at = corner + across * in_uv.x + up * in_uv.y; }"""

_FRAGMENT = """#version 330
uniform sampler2D distances; uniform sampler2D grain; uniform sampler2D plots;
uniform vec2 extent; uniform float border;
in vec2 at;
out vec4 pixel;

vec3 hex(int c) { return vec3((c >> 16) & 255, (c >> 8) & 255, c & 255) / 255.0; }
float inside(float d) { return clamp(0.5 - d / max(fwidth(d), 1e-4), 0.0, 1.0); }
float noise(float frequency) {
    vec2 p = at * frequency + 7.3 * frequency, f = fract(p);
    return texture(grain, (floor(p) + f * f * (3.0 - 2.0 * f) + 0.5) / 64.0).r - 0.5;
}
float slab(vec2 p, float halfway, float corner) {
    return length(max(abs(fract(p) - 0.5) - halfway + corner, 0.0)) - corner;
}

void main() {
    vec4 d = texture(distances, (at + border) / extent);
    float broad = noise(0.45), middling = noise(1.7), fine = noise(5.3);
    float ragged = middling * 0.26 + fine * 0.09;

    vec3 c = mix(hex(0x9BB868), hex(0xB2C270), clamp(0.25 + broad * 0.9, 0.0, 1.0));
    c = mix(c, hex(0x93B266), 0.3 * inside(0.2 - middling - fine * 0.3 - broad * 0.5));
    float wood = d.r + ragged;
    c = mix(c, hex(0x86A862), 0.75 * inside(0.02 - wood));
    c = mix(c, hex(0x62905B), 0.8 * inside(0.33 - wood));
    c = mix(c, hex(0x3F6B54), smoothstep(0.4, 1.7, wood));

    float stony = d.b + ragged * 0.5;
    c = mix(c, hex(0xA3AB7C), inside(stony - 0.06));
    c = mix(c, hex(0x8E9484), inside(stony + 0.05));
    float shore = d.g + ragged * 0.3;
    c = mix(c, hex(0xC2BF8C), inside(shore - 0.07));
    c = mix(c, hex(0xD8EBDD), inside(shore + 0.015));
    c = mix(c, hex(0x7DB5AE), inside(shore + 0.05));
    c = mix(c, hex(0x5F9EA2), inside(shore + 0.19 + middling * 0.1));
    c = mix(c, hex(0x4E8B96), inside(shore + 0.42 + middling * 0.25));
    c = mix(c, hex(0x24494C), 0.85 * smoothstep(0.8, 3.6, wood));

    float plot = texture(plots, (floor(at) + border + 0.5) / extent).r;
    vec3 turf = mix(hex(0xB7CC7C), hex(0xC7D68A), mod(floor(at.x) + floor(at.y), 2.0));
    c = mix(c, hex(0x6F9656), plot * 0.6 * inside(slab(at - 0.018, 0.468, 0.09)));
    c = mix(c, turf, plot * inside(slab(at, 0.462, 0.09)));

    c = mix(c, hex(0x8C8558), 0.6 * inside(d.a + 0.015));
    vec3 sand = hex(0xDCC896) * (1.0 + 0.05 * inside(0.27 - noise(9.0)) - 0.07 * inside(0.3 - fine));
    pixel = vec4(mix(c, sand, inside(d.a + 0.04)), 1.0);
}"""


def _signed_distance(region: NDArray[np.bool_]) -> NDArray[np.float32]:
    """Plots from each sample to the region's edge: negative inside, and at most BORDER."""

    def to(targets: NDArray[np.bool_]) -> NDArray[np.float32]:
        squared = np.where(targets, 0, BORDER**2).astype(np.float32)
        for _ in range(2):  # a squared distance separates into a pass along each axis
            samples = (np.arange(len(squared) * _SAMPLES, dtype=np.float32) + 0.5) / _SAMPLES
            gaps = np.maximum(
                abs(samples[:, None] - np.arange(len(squared), dtype=np.float32) - 0.5) - 0.5, 0
            )
            squared = (gaps[:, :, None] ** 2 + squared).min(axis=1).T
        return np.sqrt(squared)

    return to(region) - to(~region)


def rounded(field: NDArray[np.floating], passes: int) -> NDArray[np.floating]:
    for axis in (0, 1) * passes:
        field = (np.roll(field, 1, axis) + field + np.roll(field, -1, axis)) / 3
    return field


@cache
def _program(ctx: Context) -> Program:
    return ctx.program(vertex_shader=VERTEX, fragment_shader=_FRAGMENT)


def cover(program: Program, projection: Projection, view: Rect) -> None:
    """Run a program built on VERTEX over the viewport, which shows `view`. Its `at` is the map's point."""
    corner = np.array(projection.to_ground(view.left, view.bottom))
    program["corner"] = tuple(corner)
    program["across"] = tuple(projection.to_ground(view.right, view.bottom) - corner)
    program["up"] = tuple(projection.to_ground(view.left, view.top) - corner)
    geometry.quad_2d_fs().render(program)


class Ground:
    def __init__(self, terrain: NDArray[np.integer]) -> None:
        self._plots = np.pad(terrain, BORDER, constant_values=Terrain.FOREST)
        # Water that reaches the map's edge runs on under the trees.
        clearing = self._plots != Terrain.FOREST
        self._plots[np.pad(terrain == Terrain.WATER, BORDER, mode="edge")] = Terrain.WATER
        regions = (
            (clearing, 2),
            (self._plots == Terrain.WATER, 3),
            (self._plots == Terrain.ROCK, 2),
            (np.isin(self._plots, (Terrain.YARD, Terrain.HOUSE)), 0),
        )
        self._distances = np.dstack([rounded(_signed_distance(region), passes) for region, passes in regions])

    def kind(self, x: Numbers, y: Numbers) -> Numbers:
        return _sample(self._plots, x, y, 1)

    def depth_in_forest(self, x: Numbers, y: Numbers) -> Numbers:
        return _sample(self._distances[..., 0], x, y, _SAMPLES)

    def paint(self, ctx: Context, projection: Projection, view: Rect) -> None:
        """Fill the viewport, which shows `view`."""
        rows, columns = self._plots.shape
        grain = np.random.default_rng(2).integers(0, 256, 64 * 64, np.uint8)
        buildable = (self._plots == Terrain.PLOT).astype(np.float32)
        textures = {
            "distances": ctx.texture(
                (columns * _SAMPLES, rows * _SAMPLES),
                dtype="f4",
                data=self._distances.tobytes(),
                wrap_x=ctx.CLAMP_TO_EDGE,
                wrap_y=ctx.CLAMP_TO_EDGE,
            ),
            "grain": ctx.texture(
                (64, 64), components=1, data=grain.tobytes(), wrap_x=ctx.REPEAT, wrap_y=ctx.REPEAT
            ),
            "plots": ctx.texture(
                (columns, rows),
                components=1,
                dtype="f4",
                data=buildable.tobytes(),
                wrap_x=ctx.CLAMP_TO_EDGE,
                wrap_y=ctx.CLAMP_TO_EDGE,
            ),
        }
        program = _program(ctx)
        for unit, (name, texture) in enumerate(textures.items()):
            texture.use(unit)
            program[name] = unit
        program["extent"] = columns, rows
        program["border"] = BORDER
        cover(program, projection, view)


def _sample(grid: NDArray, x: Numbers, y: Numbers, per_plot: int) -> Numbers:
    row = np.clip(np.floor((y + BORDER) * per_plot).astype(int), 0, grid.shape[0] - 1)
    column = np.clip(np.floor((x + BORDER) * per_plot).astype(int), 0, grid.shape[1] - 1)
    return grid[row, column]
