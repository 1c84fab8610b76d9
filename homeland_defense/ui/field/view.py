"""A match in progress, as one picture: scenery, then marks, pieces and effects in a single batch."""

import math
from collections.abc import Collection
from itertools import compress

import numpy as np
from arcade.gl import Context
from arcade.types import Rect

from homeland_defense.content.level import Level
from homeland_defense.content.rules import TICKS_PER_SECOND, Mode
from homeland_defense.match.match import Match
from homeland_defense.ui import sprites
from homeland_defense.ui.field import looks, signs, structures
from homeland_defense.ui.field.atlas import Atlas, near_sheet
from homeland_defense.ui.field.backdrop import Backdrop
from homeland_defense.ui.field.batch import Batch
from homeland_defense.ui.field.camera import Camera
from homeland_defense.ui.field.cover import Stain
from homeland_defense.ui.field.effects import Effects
from homeland_defense.ui.field.painter import Painter, Plot, centre
from homeland_defense.ui.field.projection import Numbers, Projection, hides
from homeland_defense.ui.field.raiders import Raiders
from homeland_defense.ui.field.scenery import Scenery
from homeland_defense.ui.field.towers import HOUSE_OUTLINE, Towers
from homeland_defense.ui.field.villagers import Villagers

RUINED = 4  # the last stage of the house's damage
_SHADOWING = (1.0, 1.8)  # the half width and height within which the house hides much of a plot


def house_damage(level: Level, intruders: int) -> int:
    return 0 if level.mode == Mode.ESCORT else min(RUINED, RUINED * intruders // level.intruders)


class FieldView:
    def __init__(self, ctx: Context, match: Match) -> None:
        self._ctx, self._match, self._terrain = ctx, match, match.level.terrain
        self.home = structures.house_centre(self._terrain)
        self.raiders = Raiders(match)
        self.villagers = Villagers(match)
        self.towers = Towers(match)
        self.effects = Effects(self.raiders, self.villagers, self.home)
        self.now = 0.0
        behind = np.array([*map(centre, match.plots)]) - self.home
        self.hidden_plots = [*compress(match.plots, hides(behind[:, 0], behind[:, 1], *_SHADOWING))]
        self._fitted: tuple[object, ...] = ()
        self._stain: Stain | None = None
        self.camera = Camera()
        near_sheet(ctx)
        self.calm = False
        self.seconds = 0.0  # for whatever moves only to please the eye

    @property
    def damage(self) -> int:
        return house_damage(self._match.level, self._match.intruders)

    def fit(self, projection: Projection, screen: Rect, pixels: tuple[int, int]) -> None:
        """Call before each frame, with the projection that shows the whole map. A new size is slow to paint."""
        camera, density = self.camera, pixels[0] / screen.width
        camera.fit(projection, screen)
        if self._fitted != (projection, screen, pixels):
            self._fitted, self._screen = (projection, screen, pixels), screen
            likely = dict.fromkeys(name for start in self._likely() for name in sprites.starting(start))
            atlas = Atlas(self._ctx, projection.scale * density, likely)
            self.painter = Painter(Batch(self._ctx, atlas), projection)
            self._scenery = Scenery(
                self._terrain, self._match.level.land, projection, screen, self.painter.batch
            )
            self.backdrop = Backdrop(self._scenery, atlas, screen, pixels)
            self._unloaded = iter(likely)
        self.painter.projection = camera.projection
        self.painter.batch.atlas.show_at(camera.projection.scale * density, camera.settled)

    def _likely(self) -> list[str]:
        """How the names begin of the sprites that this match may show, soonest first."""
        level = self._match.level
        raiders, towers = [*map(looks.name_of, level.kinds)], [*map(looks.name_of, level.weapons)]
        villagers = ["farmer/", "goodwife/"] if level.villagers else []
        walks = [f"{look}/wa" for look in raiders]  # walking and wading
        falls = [f"{look}/fall" for look in raiders]
        icons = [f"icon/{look}" for look in (*raiders, "coin")]
        stills = [sprite for weapon in level.offered for sprite in looks.still_of(weapon)]
        first = ["mark/", "sign/", "scaffold/", *stills, *villagers]
        return [
            *first,
            *walks,
            "missile/",
            *falls,
            *icons,
            *(f"{look}/" for look in towers),
            "banner/",
            "house/",
        ]

    def stain(self, cover: Numbers) -> None:
        """Show a map of cover, or None. Only a new one costs anything."""
        if cover is not (self._stain and self._stain.cover):
            self._stain = None if cover is None else Stain(self._ctx, cover)

    def advance(self, played: float, real: float, calm: bool) -> None:
        """Let seconds of the match and of the clock pass. When `calm`, motion is reduced."""
        self.calm = calm
        self.seconds += 0 if calm else real
        self.camera.advance(real, gliding=not calm)
        self.effects.advance(played, real, self.damage, calm)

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

    def draw(self, cursor: Plot | None, led: Collection[int], building: bool = False) -> None:
        """Marks already given to `painter` are drawn with the rest. While `building`, the house hides no plot."""
        painter, (x, y) = self.painter, self.home
        east, south = (cursor[1] + 0.5 - x, cursor[0] + 0.5 - y) if cursor else (0, 0)
        veiled = (-5 < east + south < 0 and abs(east - south) <= 2) or (building and self.hidden_plots)
        painter.erect(f"house/{self.damage}", x, y, alpha=0.45 if veiled else 1.0)
        self.towers.draw(painter, self.raiders, self.now, cursor, self.home)
        tall = np.array([(x, y, *HOUSE_OUTLINE), *self.towers.outlines()])
        self.raiders.draw(painter, tall)
        if len(choppers := self.raiders.flagged("chopping")):
            signs.draw_chopping(painter, self.raiders, choppers, self.now / TICKS_PER_SECOND)
        self.villagers.draw(painter, led, tall)
        self.effects.draw(painter, self.damage)
        self._scenery.current.draw(painter, self.seconds)
        self._scenery.draw_walls(painter)
        self.backdrop.draw(self.camera, self._stain)
        painter.batch.draw(self._screen)

    def load_ahead(self) -> None:
        """Store a few more of the sprites that the match may show, or sharper copies of those on show."""
        self.painter.batch.atlas.load_ahead(self._unloaded)
