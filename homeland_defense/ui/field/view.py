"""A match in progress, as one picture: scenery, then marks, pieces and effects in a single batch."""

import math
from collections.abc import Collection

import numpy as np
from arcade.gl import Context
from arcade.types import Rect

from homeland_defense.content.level import Level
from homeland_defense.content.rules import Mode
from homeland_defense.match.match import Match
from homeland_defense.ui import sprites
from homeland_defense.ui.field import danger, scenery
from homeland_defense.ui.field.atlas import Atlas
from homeland_defense.ui.field.batch import Batch
from homeland_defense.ui.field.effects import Effects
from homeland_defense.ui.field.painter import Painter, Plot
from homeland_defense.ui.field.projection import Numbers, Projection, hides
from homeland_defense.ui.field.raiders import FAMILIES, Raiders
from homeland_defense.ui.field.towers import FIGURES, Towers
from homeland_defense.ui.field.villagers import Villagers

RUINED = 4  # the last stage of the house's damage
HOUSE_OUTLINE = (1.0, 1.5)  # half width, height


def house_damage(level: Level, intruders: int) -> int:
    return 0 if level.mode == Mode.ESCORT else min(RUINED, RUINED * intruders // level.intruders)


class FieldView:
    def __init__(self, ctx: Context, match: Match) -> None:
        self._ctx, self._match, self._terrain = ctx, match, match.level.terrain
        self.home = scenery.house_centre(self._terrain)
        self.raiders = Raiders(match.siege.field, match.siege.world)
        self.villagers = Villagers(match)
        self.towers = Towers(match)
        self.effects = Effects(self.raiders, self.villagers, self.home)
        self.now = 0.0
        self._fitted: tuple[object, ...] = ()
        self._felt: Numbers = None  # the danger that the backdrop shows

    @property
    def damage(self) -> int:
        return house_damage(self._match.level, self._match.intruders)

    def fit(self, projection: Projection, view: Rect, pixels: tuple[int, int]) -> None:
        """Resample the sprites and compose the scenery, unless they already suit."""
        if self._fitted != (projection, view, pixels):
            self._fitted, self._view = (projection, view, pixels), view
            batch = Batch(self._ctx, Atlas(self._ctx, projection.scale * pixels[0] / view.width))
            self.painter = Painter(batch, projection)
            self._scenery = self._backdrop = scenery.compose(self._terrain, projection, view, pixels, batch)
            self._stained = self._ctx.framebuffer(color_attachments=[self._ctx.texture(pixels)])
            self._felt = None
            self._unloaded = (name for start in self._likely() for name in sprites.starting(start))

    def _likely(self) -> list[str]:
        """How the names begin of the sprites that this match may show, soonest first."""
        raiders, towers = FAMILIES, [weapon.word for weapon in FIGURES]
        villagers = ["farmer/", "goodwife/"] if self._match.level.villagers else []
        walks = [f"{look}/wa" for look in raiders]  # walking and wading
        falls = [f"{look}/fall" for look in raiders]
        icons = [f"icon/{look}" for look in (*raiders, "coin")]
        first = ["mark/", "scaffold/", *(f"{look}/base" for look in towers), *villagers]
        return [*first, *walks, "missile/", *falls, *icons, *(f"{look}/weapon" for look in towers), "house/"]

    def stain(self, felt: Numbers) -> None:
        """Show a map of danger, or None. It is painted into the backdrop, so only a new one costs anything."""
        if felt is not self._felt:
            self._felt, self._backdrop = felt, self._scenery if felt is None else self._stained
            if felt is not None:
                with self._stained.activate():
                    scenery.copy_colour(self._scenery, self._stained)
                    self._stained.use(force=True)
                    danger.paint(self._ctx, self.painter.projection, self._view, felt)

    def follow(self, now: float) -> None:
        """Move everyone on; `now` is in ticks."""
        self.now = now
        self.raiders.move(now)
        self.villagers.move(now)

    def plot_at(self, x: float, y: float) -> Plot | None:
        """The map's square at a point of the ground."""
        row, column = math.floor(y), math.floor(x)
        rows, columns = self._terrain.shape
        return (row, column) if 0 <= row < rows and 0 <= column < columns else None

    def on_house(self, x: float, y: float, as_seen: bool) -> bool:
        """Whether the house stands on a point of the ground or, `as_seen`, hides it."""
        east, south = x - self.home[0], y - self.home[1]
        return max(abs(east), abs(south)) < 0.9 or (as_seen and hides(east, south, *HOUSE_OUTLINE))

    def draw(self, cursor: Plot | None, led: Collection[int]) -> None:
        """Marks already given to `painter` are drawn with the rest."""
        painter, (x, y) = self.painter, self.home
        east, south = (cursor[1] + 0.5 - x, cursor[0] + 0.5 - y) if cursor else (0, 0)
        veiled = -5 < east + south < 0 and abs(east - south) <= 2
        painter.erect(f"house/{self.damage}", x, y, alpha=0.45 if veiled else 1.0)
        self.towers.draw(painter, self.raiders, self.now, cursor, self.home)
        tall = np.array([(x, y, *HOUSE_OUTLINE), *self.towers.outlines()])
        self.raiders.draw(painter, tall)
        self.villagers.draw(painter, led, tall)
        self.effects.draw(painter, self.damage)
        scenery.fill_window(self._ctx, self._backdrop)
        painter.batch.draw(self._view)
        painter.batch.atlas.load_ahead(self._unloaded)
