"""What grows and lies about on a map. The same map always gets the same trees, at any size."""

import zlib

import numpy as np
from arcade.types import Rect
from numpy.typing import NDArray

from homeland_defense.content.terrain import Terrain
from homeland_defense.ui.field.atlas import STROKE, frames
from homeland_defense.ui.field.batch import tint
from homeland_defense.ui.field.ground import Ground
from homeland_defense.ui.field.lands import Land
from homeland_defense.ui.field.painter import Painter
from homeland_defense.ui.field.projection import DOWN, RISE, SQUASH, Numbers
from homeland_defense.ui.sprites import VARIANTS

STANDING = 100  # added to the depth of whatever stands, since x + y is negative beyond the map's far corner
TREE_HEIGHT = 1.1
LILY = tint("#7FAA74")


class Planter:
    def __init__(
        self, terrain: NDArray[np.integer], land: Land, ground: Ground, painter: Painter, view: Rect
    ) -> None:
        self._shape, self._land, self._ground, self._painter, self._view = (
            terrain.shape,
            land,
            ground,
            painter,
            view,
        )
        self._dice = np.random.default_rng(zlib.crc32(terrain.astype(np.uint8).tobytes()))

    def plant(self) -> None:
        self._sow()
        self._line_shores()
        self._fill_obstacles()
        self._plant_forest()

    def _scatter(self, spacing: float, margin: float) -> Numbers:
        """Evenly untidy points in view, over the map and a margin round it: x, y, and two dice for each."""
        rows, columns = self._shape
        grid = np.meshgrid(
            *(np.arange(spacing / 2 - margin, side + margin, spacing) for side in (columns, rows))
        )
        dice = self._dice.random((4, grid[0].size))
        x, y = np.reshape(grid, (2, -1)) + (dice[:2] - 0.5) * 0.72 * spacing
        projection, view = self._painter.projection, self._view
        (across, up), reach = projection.to_screen(x, y), 2.5 * projection.scale
        seen = (abs(across - view.x) < view.width / 2 + reach) & (abs(up - view.y) < view.height / 2 + reach)
        return np.vstack([x, y, dice[2:]])[:, seen]

    def _stand(self, family: str, x: Numbers, y: Numbers, size: Numbers, keep: Numbers) -> None:
        x, y, size = x[keep], y[keep], size[keep]
        variant = (x * 1000 + y * 7000).astype(int) % VARIANTS
        gloom = np.clip((self._ground.depth_in_forest(x, y) - 0.45) / 3.1, 0, 1) ** 0.85
        colour = 1 + np.outer(np.subtract(self._land.shade, 1), gloom)
        rows = frames(family + "/{}", VARIANTS)[variant]
        self._painter.stand(rows, x, y, 0.0, size, colour, depth=x + y + STANDING)

    def _headroom(self, x: Numbers, y: Numbers) -> Numbers:
        """How tall a thing may be here before it hides open ground, water or a wall."""
        back = np.arange(0.0, 2.0, 0.1, dtype=np.float32)[:, None]
        x, y = x.astype(np.float32), y.astype(np.float32)
        kinds = np.array([self._ground.kind(x - back + side, y - back - side) for side in (-0.08, 0.08)])
        hides = ((kinds != Terrain.FOREST) & (kinds != Terrain.ROCK)).any(axis=0)
        return np.where(hides.any(axis=0), hides.argmax(axis=0) * 0.1 + 0.15, 9) * 2 * DOWN / RISE

    def _plant_forest(self) -> None:
        land, (rows, columns) = self._land, self._shape
        coarse = max(1.0, (rows + columns) / 30)  # big maps are drawn small, so their trees may be bigger
        x, y, luck, growth = self._scatter(0.66 * coarse, 0.85 * (rows + columns) + 4)
        depth = self._ground.depth_in_forest(x, y)
        wooded = (self._ground.kind(x, y) == Terrain.FOREST) & (self._ground.to_water(x, y) > 0.12)
        grown = (0.75 + 0.37 * growth + 0.08 * depth) * coarse
        size = np.minimum(grown, self._headroom(x, y) / TREE_HEIGHT)
        roomy, thinned = wooded & (depth > 0.55) & (size > 0.62), luck * 37 % 1 > land.woods
        grove = ((np.sin(x * 0.9 + 1) + np.sin(y * 0.8 + 2) > 0.45) & (luck < 0.7)) | (luck < 0.07)
        self._stand(land.trees[0], x, y, size, roomy & ~thinned & ~grove)
        self._stand(land.trees[1], x, y, size, roomy & ~thinned & grove)
        if land.rock == "crag":
            self._stand("crag", x, y, size * (1.3 + 0.25 * depth), roomy & thinned & (luck < 0.55))
        else:
            self._stand(land.bush, x, y, size * 1.3, roomy & thinned)
        verge = wooded & ~roomy & (depth > 0.15) & ((x < 0) | (y < 0) | (x > columns) | (y > rows))
        self._stand(land.bush, x, y, grown, verge & (luck < 0.5))
        self._stand("rock", x, y, grown * 0.6, verge & (luck > 0.87))

    def _fill_obstacles(self) -> None:
        """Copses and crags inside the map: dense, so that they read as closed, and low."""
        land = self._land
        x, y, luck, growth = self._scatter(1 / 3, 0)
        size = np.clip(self._headroom(x, y) / TREE_HEIGHT, 0.5, 0.6 + 0.3 * growth)
        copse = (self._ground.kind(x, y) == Terrain.FOREST) & (self._ground.depth_in_forest(x, y) < 0.7)
        self._stand(land.trees[0], x, y, size, copse & (luck < 0.5 * land.woods))
        self._stand(land.trees[1], x, y, size, copse & (luck > 0.85))
        self._stand(land.bush, x, y, size + 0.3, copse & (luck > 0.5) & (luck < 0.7))
        x, y, _, growth = self._scatter(0.5, 0)
        size = np.clip(self._headroom(x, y) * 2, 1.0, 1.6) * (0.7 + 0.4 * growth)
        self._stand(land.rock, x, y, size, self._ground.kind(x, y) == Terrain.ROCK)

    def _line_shores(self) -> None:
        """Reeds, lilies and pebbles by deep water, and the stones of the fords."""
        ground, land = self._ground, self._land
        x, y, luck, growth = self._scatter(0.24, 3)
        shore, kind = ground.to_water(x, y), ground.kind(x, y)
        around = np.array([ground.kind(x + east, y + south) for east in (-0.3, 0.3) for south in (-0.3, 0.3)])
        free = (kind == Terrain.WATER) & ~np.isin(around, (Terrain.FORD, Terrain.BRIDGE)).any(axis=0)
        beds = 0.5 + 0.3 * np.sin(x * 2.3 + y) + 0.2 * np.sin(y * 3.1 - x)  # they grow in clumps
        edge = free & (shore > -0.12)
        self._stand(
            "reeds",
            x,
            y,
            0.6 + 0.4 * growth,
            edge & (luck * 0.4 + beds * 0.6 < 0.2 + 0.45 * land.reeds) & (land.reeds > 0),
        )
        self._stand("pebble", x, y, 0.5 + 0.6 * growth, edge & (luck > 0.88))
        lilies = free & (shore < -0.12) & (luck < land.lilies) & (beds < 0.42)
        self._painter.lay("mark/dot", x[lilies], y[lilies], 0.05 + 0.04 * growth[lilies], LILY)
        ford = kind == Terrain.FORD
        brink = ford & (around == Terrain.WATER).any(axis=0)
        stones = (brink & (luck < 0.62)) | (ford & (luck < 0.25))
        size = np.where(brink, 0.75, 0.4) + 0.4 * growth
        self._painter.lay(
            "mark/dot", x[stones], y[stones], 0.16 * size[stones], tint(land.colours.foam), 0.75
        )
        self._stand("pebble", x, y, size, stones)

    def _sow(self) -> None:
        """Grass tufts and flowers."""
        batch, projection = self._painter.batch, self._painter.projection
        x, y, luck, growth = self._scatter(0.36, 0.5)
        kind, scale = self._ground.kind(x, y), projection.scale
        across, up = projection.to_screen(x, y)
        meadow = np.isin(kind, (Terrain.GRASS, Terrain.FOREST)) & (self._ground.to_water(x, y) > 0.1)
        tufts = (meadow & (luck < 0.55)) | ((kind == Terrain.PLOT) & (luck < 0.14))
        for blade in (-1, 0, 1):
            axes = (blade * 0.016 * scale, (0.055 - 0.016 * abs(blade)) * scale, 0.014 * scale, 0)
            batch.quads(
                STROKE, across[tufts] + blade * 0.02 * scale, up[tufts], axes, tint(self._land.tuft), 0.4
            )
        flowers = meadow & (luck > 0.9)
        aside, above = (
            (growth[flowers] * [[[13], [47], [89], [151]], [[29], [61], [113], [173]]] % 1 - 0.5)
            * 0.2
            * scale
        )
        place = across[flowers] + aside, up[flowers] + above * SQUASH
        batch.sprites("mark/dot", *place, 0.016 * scale, tint(self._land.petal), 0.8)
