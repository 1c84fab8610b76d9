"""Paints the ground of any map: meadow, plots, yard, water, stony ground and the forest floor."""

from functools import cache

import numpy as np
from arcade.gl import Context, Geometry, Program, Texture2D, geometry
from arcade.types import Rect
from numpy.typing import NDArray

from homeland_defense.content.terrain import Terrain
from homeland_defense.ui.field.batch import tint
from homeland_defense.ui.field.lands import Colours, Land
from homeland_defense.ui.field.projection import Numbers, Projection

BORDER = 4  # plots of forest round the map for which distances are kept
WET = Terrain.WATER, Terrain.FORD, Terrain.BRIDGE
_SAMPLES = 6  # to a plot's side

VERTEX = """#version 330
uniform vec2 corner; uniform vec2 across; uniform vec2 up;
in vec2 in_vert; in vec2 in_uv;
out vec2 at;
void main() { gl_Position = vec4(in_vert, 0.0, 1.0); at = corner + across * in_uv.x + up * in_uv.y; }"""

_SHARED = (
    f"""#version 330
uniform sampler2D distances; uniform sampler2D works; uniform sampler2D grain; uniform sampler2D plots;
uniform vec2 extent; uniform float border; uniform float patches; uniform float thickness;
uniform vec3 {", ".join(Colours._fields)};
in vec2 at;
out vec4 pixel;
"""
    + """
float inside(float d) { return clamp(0.5 - d / max(fwidth(d), 1e-4), 0.0, 1.0); }
vec4 look_up(sampler2D fields, vec2 p) { return texture(fields, (p + border) / extent); }
float noise_at(vec2 p) {
    vec2 f = fract(p);
    return texture(grain, (floor(p) + f * f * (3.0 - 2.0 * f) + 0.5) / 64.0).r - 0.5;
}
float noise(float frequency) { return noise_at((at + 7.3) * frequency); }
"""
)

_GROUND = """
float slab(vec2 p, float halfway, float corner) {
    return length(max(abs(fract(p) - 0.5) - halfway + corner, 0.0)) - corner;
}

// Beyond the map a river winds. `Ground._wound` must agree with this.
vec2 wound(vec2 p) {
    vec2 beyond = max(-p, p - (extent - 2.0 * border));
    return p + clamp(0.3 * max(beyond.x, beyond.y), 0.0, 0.7) * sin(0.9 * p.yx);
}

void main() {
    vec4 d = look_up(distances, at);  // to the clearing, water, rock and yard
    d.g = look_up(distances, wound(at)).g;
    vec4 w = look_up(works, at);  // to fords, bridges and walls
    float broad = noise(0.45), middling = noise(1.7), fine = noise(5.3);
    float ragged = middling * 0.26 + fine * 0.09;

    vec3 c = mix(meadow, sunny, clamp(0.25 + broad * 0.9, 0.0, 1.0));
    c = mix(c, mottle, patches * inside(0.2 - middling - fine * 0.3 - broad * 0.5));
    float wood = d.r + ragged;
    c = mix(c, verge, 0.75 * inside(0.02 - wood));
    c = mix(c, undergrowth, 0.8 * inside(0.33 - wood));
    c = mix(c, forest_floor, smoothstep(0.4, 1.7, wood));

    float stony = d.b + ragged * 0.5;
    c = mix(c, scree, inside(min(stony - 0.06, w.b + ragged * 0.5)));
    c = mix(c, stone, inside(stony + 0.05));
    c = mix(c, track, 0.7 * inside(min(w.r, w.g) - 0.4 + ragged * 1.3));

    float shore = d.g + ragged * 0.25, ford = w.r + ragged * 0.6;
    float wet = inside(shore + 0.015), fordable = inside(ford - 0.04);
    c = mix(c, strand, inside(shore - 0.08));
    vec3 river = mix(shallows, water, inside(shore + 0.13 + middling * 0.08));
    river = mix(river, deeps, inside(shore + 0.27 + middling * 0.22));
    river = mix(river, shallows, inside(ford - 0.16));
    river = mix(river, shoal * (1.0 - 0.07 * inside(0.1 - noise(8.0))), fordable);
    // The water lies a little below the land, so the far bank shows its face.
    float sunken = look_up(distances, wound(at) - 0.1 * smoothstep(0.0, 0.3, w.r)).g + ragged * 0.25;
    river = mix(foam, river, inside(max(shore, sunken) + 0.05));
    river = mix(bank, river, inside(sunken + 0.014));
    c = mix(c, river, wet);
    c = mix(c, gloom, (0.85 - 0.2 * wet) * smoothstep(0.8, 3.6, wood));

    float plot = texture(plots, (floor(at) + border + 0.5) / extent).r;
    c = mix(c, seam, plot * 0.6 * inside(slab(at - 0.018, 0.468, 0.09)));
    c = mix(c, mix(turf, pale_turf, mod(floor(at.x) + floor(at.y), 2.0)), plot * inside(slab(at, 0.462, 0.09)));

    c = mix(c, vec3(0.55, 0.52, 0.35), 0.6 * inside(d.a + 0.015));
    vec3 sand = vec3(0.863, 0.784, 0.588) * (1.0 + 0.05 * inside(0.27 - noise(9.0)) - 0.07 * inside(0.3 - fine));
    c = mix(c, sand, inside(d.a + 0.04));

    // Walls and bridges come in pieces, whose own shadows would fall on one another.
    vec2 sun = vec2(-0.22, 0.38);
    float wall = min(w.b, min(look_up(works, at + 0.4 * sun).b, look_up(works, at + sun).b));
    float caster = min(wall + 0.15, look_up(works, at - 0.1).g + 1.0 - wet);
    pixel = vec4(mix(c, vec3(0.055, 0.165, 0.235), 0.32 * (1.0 - smoothstep(-0.04, 0.04, caster))), 1.0);
}"""

_HAZE = """
void main() {
    vec2 level = vec2((at.x - at.y) * 0.17, (at.x + at.y) * 0.42);  // mist lies in banks across the screen
    float banks = smoothstep(-0.25, 0.45, noise_at(level + 20.0) + 0.45 * noise_at(level * 2.7 + 9.0));
    float wood = smoothstep(-0.6, 2.2, look_up(distances, at).r);
    pixel = vec4(haze, thickness * (0.2 * banks + wood * (0.12 + 0.62 * banks)));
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

    if not region.any():
        return np.full(np.multiply(region.shape, _SAMPLES), BORDER, np.float32)
    return to(region) - to(~region)


def rounded(field: NDArray[np.floating], passes: int) -> NDArray[np.floating]:
    for _ in range(2 * passes):  # along each axis in turn
        field = np.vstack([field[:1], field, field[-1:]])
        field = ((field[:-2] + field[1:-1] + field[2:]) / 3).T
    return field


def _to_water(wet: NDArray[np.bool_]) -> NDArray[np.floating]:
    """Plots of water that touch only at a corner are joined, so that a slanting river is not a row of ponds."""
    distance = _signed_distance(wet)
    north_west, south_east, north_east, south_west = wet[:-1, :-1], wet[1:, 1:], wet[:-1, 1:], wet[1:, :-1]
    slanting = (north_west == south_east) & (north_east == south_west) & (north_west != north_east)
    offsets = (np.arange(2 * _SAMPLES) + 0.5) / _SAMPLES - 1
    neck = np.hypot(*np.meshgrid(offsets, offsets)) - 0.5
    for row, column in np.argwhere(slanting) * _SAMPLES:
        around = distance[row : row + 2 * _SAMPLES, column : column + 2 * _SAMPLES]
        np.minimum(around, neck, out=around)
    return rounded(distance, 5)


@cache
def _program(ctx: Context, main: str) -> Program:
    return ctx.program(vertex_shader=VERTEX, fragment_shader=_SHARED + main)


@cache
def _screen(ctx: Context) -> Geometry:
    return geometry.quad_2d_fs()


def cover(program: Program, projection: Projection, view: Rect) -> None:
    """Run a program built on VERTEX over the viewport, which shows `view`. Its `at` is the map's point."""
    corner = np.array(projection.to_ground(view.left, view.bottom))
    program["corner"] = tuple(corner)
    program["across"] = tuple(projection.to_ground(view.right, view.bottom) - corner)
    program["up"] = tuple(projection.to_ground(view.left, view.top) - corner)
    _screen(program.ctx).render(program)


class Ground:
    def __init__(self, ctx: Context, terrain: NDArray[np.integer], land: Land) -> None:
        self._ctx, self._land = ctx, land
        self._plots = plots = np.pad(terrain, BORDER, constant_values=Terrain.FOREST)
        clearing = plots != Terrain.FOREST
        # Water that reaches the map's edge runs on under the trees.
        plots[np.pad(np.isin(terrain, WET), BORDER, mode="edge") & ~clearing] = Terrain.WATER
        self._distances = np.dstack(
            [
                rounded(_signed_distance(clearing), 2),
                _to_water(np.isin(plots, WET)),
                rounded(_signed_distance(plots == Terrain.ROCK), 2),
                _signed_distance(np.isin(plots, (Terrain.YARD, Terrain.HOUSE))),
            ]
        )
        works = [_signed_distance(plots == kind) for kind in (Terrain.FORD, Terrain.BRIDGE, Terrain.WALL)]
        grain = np.random.default_rng(2).integers(0, 256, 64 * 64, np.uint8)
        self._textures = {
            "distances": field_texture(ctx, self._distances),
            "works": field_texture(ctx, np.dstack([*works, works[0]])),
            "plots": field_texture(ctx, plots == Terrain.PLOT),
            "grain": ctx.texture(
                (64, 64), components=1, data=grain.tobytes(), wrap_x=ctx.REPEAT, wrap_y=ctx.REPEAT
            ),
        }

    def kind(self, x: Numbers, y: Numbers) -> Numbers:
        return _sample(self._plots, *self._wound(x, y), 1)

    def depth_in_forest(self, x: Numbers, y: Numbers) -> Numbers:
        return _sample(self._distances[..., 0], x, y, _SAMPLES)

    def to_water(self, x: Numbers, y: Numbers) -> Numbers:
        """In plots, and negative in it."""
        return _sample(self._distances[..., 1], *self._wound(x, y), _SAMPLES)

    def paint(self, projection: Projection, view: Rect) -> None:
        """Fill the viewport, which shows `view`."""
        cover(self._ready(_GROUND), projection, view)

    def paint_haze(self, projection: Projection, view: Rect) -> None:
        if self._land.haze:
            self._ctx.blend_func = (*self._ctx.BLEND_DEFAULT, self._ctx.ZERO, self._ctx.ONE)  # stays opaque
            with self._ctx.enabled(self._ctx.BLEND):
                cover(self._ready(_HAZE), projection, view)
            self._ctx.blend_func = self._ctx.BLEND_DEFAULT

    def _wound(self, x: Numbers, y: Numbers) -> tuple[Numbers, Numbers]:
        rows, columns = np.subtract(self._plots.shape, 2 * BORDER)
        swing = (0.3 * np.maximum(np.maximum(-x, x - columns), np.maximum(-y, y - rows))).clip(0, 0.7)
        return x + swing * np.sin(0.9 * y), y + swing * np.sin(0.9 * x)

    def _ready(self, main: str) -> Program:
        program, land = _program(self._ctx, main), self._land
        uniforms: dict[str, object] = {name: tint(colour) for name, colour in land.colours._asdict().items()}
        uniforms |= {
            "extent": self._plots.shape[::-1],
            "border": BORDER,
            "patches": land.patches,
            "thickness": land.haze,
        }
        for unit, (name, texture) in reversed([*enumerate(self._textures.items())]):
            texture.use(unit)
            uniforms[name] = unit
        for name, value in uniforms.items():
            program.set_uniform_safe(name, value)
        return program


def field_texture(ctx: Context, field: NDArray) -> Texture2D:
    """From numbers that are indexed [row, column], with one or four at each."""
    rows, columns, components = np.atleast_3d(field).shape
    data, edge = field.astype(np.float32).tobytes(), ctx.CLAMP_TO_EDGE
    return ctx.texture(
        (columns, rows), components=components, dtype="f4", data=data, wrap_x=edge, wrap_y=edge
    )


def _sample(grid: NDArray, x: Numbers, y: Numbers, per_plot: int) -> Numbers:
    row = np.clip(np.floor((y + BORDER) * per_plot).astype(int), 0, grid.shape[0] - 1)
    column = np.clip(np.floor((x + BORDER) * per_plot).astype(int), 0, grid.shape[1] - 1)
    return grid[row, column]
