"""Everything on a map that never moves, composed once into a texture."""

import zlib
from collections.abc import Sequence

import arcade
import numpy as np
from arcade.gl import Context, Framebuffer
from arcade.types import LBWH, Rect
from numpy.typing import NDArray
from PIL import Image
from pyglet import gl

from homeland_defense.content.terrain import Terrain
from homeland_defense.ui.field.atlas import STROKE, Atlas, frames
from homeland_defense.ui.field.batch import WHITE, Batch, tint
from homeland_defense.ui.field.ground import Ground
from homeland_defense.ui.field.projection import DOWN, RISE, SQUASH, Numbers, Projection
from homeland_defense.ui.sprites import VARIANTS

TREE_HEIGHT = 1.1
GLOOM = np.array([0.46, 0.54, 0.76])  # what is left of a tree's colour deep in the forest
TUFT, PETAL, RIPPLE = tint("#5F8A50"), tint("#F6EAD0"), tint("#D8EBDD")


def house_centre(terrain: NDArray[np.integer]) -> tuple[float, float]:
    row, column = np.argwhere(terrain == Terrain.HOUSE).mean(axis=0)
    return float(column) + 0.5, float(row) + 0.5


class _Landscaper:
    """Plants a map. The same map always gets the same trees, at any size."""

    def __init__(
        self, terrain: NDArray[np.integer], projection: Projection, view: Rect, batch: Batch
    ) -> None:
        self.terrain, self.projection, self.view, self.batch = terrain, projection, view, batch
        self.ground = Ground(terrain)
        self.dice = np.random.default_rng(zlib.crc32(terrain.astype(np.uint8).tobytes()))

    def scatter(self, spacing: float, margin: float) -> tuple[Numbers, Numbers]:
        """Evenly untidy points, over the map and a margin round it."""
        rows, columns = self.terrain.shape
        x, y = np.meshgrid(
            *(np.arange(spacing / 2 - margin, side + margin, spacing) for side in (columns, rows))
        )
        x, y = (axis.ravel() + self.dice.uniform(-0.36, 0.36, axis.size) * spacing for axis in (x, y))
        return x, y

    def stand(self, family: str, x: Numbers, y: Numbers, size: Numbers, keep: Numbers) -> None:
        variant = self.dice.integers(VARIANTS, size=x.size)
        across, up = self.projection.to_screen(x, y)
        reach = 2 * self.projection.scale
        keep = keep & (abs(across - self.view.x) < self.view.width / 2 + reach)
        keep &= abs(up - self.view.y) < self.view.height / 2 + reach
        gloom = np.clip((self.ground.depth_in_forest(x, y)[keep] - 0.45) / 3.1, 0, 1) ** 0.85
        colour = 1 + np.outer(GLOOM - 1, gloom)
        rows = frames(family + "/{}", VARIANTS)
        size = size[keep] * self.projection.scale
        self.batch.sprites(
            rows[variant[keep]], across[keep], up[keep], size, colour, depth=(x + y)[keep] + 100
        )

    def headroom(self, x: Numbers, y: Numbers) -> Numbers:
        """How tall a thing may be here before it hides ground that raiders walk on."""
        back = np.arange(0.0, 2.0, 0.1)[:, None]
        hides = np.any(
            [self.ground.kind(x - back + side, y - back - side) <= Terrain.HOUSE for side in (-0.08, 0.08)],
            axis=0,
        )
        return np.where(hides.any(axis=0), hides.argmax(axis=0) * 0.1 + 0.15, 9) * 2 * DOWN / RISE

    def plant_forest(self) -> None:
        span = sum(self.terrain.shape)
        coarse = max(1.0, span / 30)  # big maps are drawn small, so their trees may be bigger
        x, y = self.scatter(0.66 * coarse, 0.85 * span)
        depth, luck = self.ground.depth_in_forest(x, y), self.dice.random(x.size)
        wooded = self.ground.kind(x, y) == Terrain.FOREST
        grown = (self.dice.uniform(0.75, 1.12, x.size) + 0.08 * depth) * coarse
        size = np.minimum(grown, self.headroom(x, y) / TREE_HEIGHT)
        tree = wooded & (depth > 0.55) & (size > 0.62)
        leafy = ((np.sin(x * 0.9 + 1) + np.sin(y * 0.8 + 2) > 0.45) & (luck < 0.7)) | (luck < 0.07)
        self.stand("oak", x, y, size, tree & leafy)
        self.stand("pine", x, y, size, tree & ~leafy)
        rows, columns = self.terrain.shape
        verge = wooded & ~tree & (depth > 0.15) & ((x < 0) | (y < 0) | (x > columns) | (y > rows))
        self.stand("bush", x, y, grown, verge & (luck < 0.5))
        self.stand("rock", x, y, grown * 0.6, verge & (luck > 0.87))

    def fill_obstacles(self) -> None:
        """Copses and crags inside the map: dense, so that they read as closed, and low."""
        x, y = self.scatter(1 / 3, 0)
        kind, luck = self.ground.kind(x, y), self.dice.random(x.size)
        size = np.clip(self.headroom(x, y) / TREE_HEIGHT, 0.5, self.dice.uniform(0.6, 0.9, x.size))
        copse = (kind == Terrain.FOREST) & (self.ground.depth_in_forest(x, y) < 0.7)
        self.stand("pine", x, y, size, copse & (luck < 0.5))
        self.stand("oak", x, y, size, copse & (luck > 0.85))
        self.stand("bush", x, y, size + 0.3, copse & (luck > 0.5) & (luck < 0.7))
        x, y = self.scatter(0.5, 0)
        size = np.clip(self.headroom(x, y) * 2, 0.8, 1.5) * self.dice.uniform(0.7, 1.1, x.size)
        self.stand("rock", x, y, size, self.ground.kind(x, y) == Terrain.ROCK)

    def sow(self) -> None:
        """Grass tufts, flowers and ripples."""
        scale = self.projection.scale
        x, y = self.scatter(0.36, 0.5)
        kind, luck = self.ground.kind(x, y), self.dice.random(x.size)
        across, up = self.projection.to_screen(x, y)
        meadow = np.isin(kind, (Terrain.GRASS, Terrain.FOREST))
        tufts = (meadow & (luck < 0.55)) | ((kind == Terrain.PLOT) & (luck < 0.14))
        for blade in (-1, 0, 1):
            axes = (blade * 0.016 * scale, (0.055 - 0.016 * abs(blade)) * scale, 0.014 * scale, 0)
            self.batch.quads(STROKE, across[tufts] + blade * 0.02 * scale, up[tufts], axes, TUFT, 0.4)
        flowers = meadow & (luck > 0.9)
        spread = self.dice.uniform(-0.1, 0.1, (2, 4, flowers.sum())) * scale
        self.batch.sprites(
            "mark/dot",
            across[flowers] + spread[0],
            up[flowers] + spread[1] * SQUASH,
            0.016 * scale,
            PETAL,
            0.8,
        )
        open_water = np.all([self.ground.kind(x + d, y - d) == Terrain.WATER for d in (-0.3, 0, 0.3)], axis=0)
        ripples = open_water & (luck < 0.3)
        self.batch.sprites("mark/dot", across[ripples], up[ripples], 0.1 * scale, RIPPLE, 0.35, squash=0.09)

    def wall_yard(self) -> None:
        def put(name: str, x: float, y: float) -> None:
            self.batch.sprites(
                f"yard/{name}", *self.projection.to_screen(x, y), self.projection.scale, WHITE, 1, x + y + 100
            )

        def in_yard(x: float, y: float) -> bool:
            return self.ground.kind(x, y) in (Terrain.YARD, Terrain.HOUSE)

        home_x, home_y = house_centre(self.terrain)
        for y, x in (np.argwhere(np.isin(self.terrain, (Terrain.YARD, Terrain.HOUSE))) + 0.5).tolist():
            for side in (-1, 1):
                if not in_yard(x, y + side):
                    put("gate-x" if x == home_x else "wall-x", x, y + side * 0.42)
                if not in_yard(x + side, y):
                    put("gate-y" if y == home_y else "wall-y", x + side * 0.42, y)
                for other in (-1, 1):
                    if not in_yard(x + side, y) and not in_yard(x, y + other):
                        put("post", x + side * 0.42, y + other * 0.42)
        for name, east, south in (("well", 0.62, 0.98), ("stores", 1.12, 0.68)):
            if in_yard(home_x + east, home_y + south):
                put(name, home_x + east, home_y + south)


def compose(
    terrain: NDArray[np.integer], projection: Projection, view: Rect, pixels: tuple[int, int], batch: Batch
) -> Framebuffer:
    """The scenery that `view` takes in, without the house, at that size in pixels."""
    ctx: Context = batch.atlas.ctx
    canvas = ctx.framebuffer(color_attachments=[ctx.texture(pixels)])
    landscaper = _Landscaper(terrain, projection, view, batch)
    with canvas.activate():
        landscaper.ground.paint(ctx, projection, view)
        landscaper.sow()
        if Terrain.HOUSE in terrain:
            landscaper.wall_yard()
        landscaper.fill_obstacles()
        landscaper.plant_forest()
        batch.draw(view)
    return canvas


def copy_colour(source: Framebuffer, target: Framebuffer) -> None:
    """arcade's own copy always asks for depth too, and a driver may then refuse all of it."""
    gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, source.glo)  # type: ignore[attr-defined]
    gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, target.glo)  # type: ignore[attr-defined]
    area = (0, 0, *source.size)
    gl.glBlitFramebuffer(*area, *area, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)


def fill_window(ctx: Context, source: Framebuffer) -> None:
    copy_colour(source, ctx.screen)
    ctx.screen.use(force=True)  # the copy leaves its source bound for reading


def picture(
    terrain: NDArray[np.integer],
    size: tuple[int, int],
    projection: Projection | None = None,
    pieces: Sequence[tuple[str, float, float]] = (),
) -> Image.Image:
    """A map with its house or other pieces, for menus. By default it is fitted whole; `projection` is y up."""
    ctx, view = arcade.get_window().ctx, LBWH(0, 0, *size)
    projection = projection or Projection.fit(terrain.shape, *view.lbwh)
    batch = Batch(ctx, Atlas(ctx, projection.scale))
    canvas = compose(terrain, projection, view, size, batch)
    with canvas.activate():
        for sprite, x, y in pieces or [("house/0", *house_centre(terrain))]:
            batch.sprites(sprite, *projection.to_screen(x, y), projection.scale, depth=x + y)
        batch.draw(view)
    return Image.frombytes("RGBA", size, canvas.read(components=4)).transpose(Image.Transpose.FLIP_TOP_BOTTOM)
