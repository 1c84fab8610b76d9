"""One crossing of the minefield, as a picture in motion."""

from dataclasses import dataclass

import numpy as np
from arcade import ArcadeContext
from arcade.types import Rect

from homeland_defense.content.terrain import Terrain
from homeland_defense.ui.field import scenery
from homeland_defense.ui.field.atlas import Atlas
from homeland_defense.ui.field.batch import GROUND, Batch, Tint
from homeland_defense.ui.field.painter import (
    AMBER,
    CRIMSON,
    DUST,
    INK,
    PALE_TEAL,
    STEEL,
    TEAL,
    Painter,
    facing,
)
from homeland_defense.ui.field.particles import Particles
from homeland_defense.ui.field.projection import Numbers, Projection
from memas_core.minefield.task import TWO_KINDS, Armour, Fate
from memas_core.minefield.team import Crossing

CELLS_PER_PLOT = 4
# A verge along the two near sides keeps the trees from hiding a mine.
TERRAIN = np.pad(
    np.full((TWO_KINDS.size // CELLS_PER_PLOT,) * 2, Terrain.PLOT), (0, 1), constant_values=Terrain.GRASS
)
SPRITES = {Armour.THIN: "tank-thin", Armour.THICK: "tank-thick"}

_TRAILS: dict[Armour, Tint] = {Armour.THIN: CRIMSON, Armour.THICK: STEEL}
_SIZE = 3 / CELLS_PER_PLOT  # the sprites are baked for three cells a plot
_FADE_STEPS = 1.5


def _in_plots(cells: Numbers) -> Numbers:
    return (np.asarray(cells) + 0.5) / CELLS_PER_PLOT


@dataclass(frozen=True)
class Tank:
    armour: Armour
    route: Numbers  # [step, (x, y)], in plots
    fate: Fate

    @property
    def steps(self) -> int:
        return len(self.route) - 1

    def facing_on(self, leg: int) -> int:
        """That of its last move, if it now stands still."""
        moves = [way for way in np.diff(self.route[: leg + 2], axis=0).tolist() if any(way)]
        return facing(*moves[-1]) if moves else 0

    def fate_at(self, step: float) -> Fate:
        return self.fate if step >= self.steps else Fate.DRIVING


def _tanks_of(crossing: Crossing) -> list[Tank]:
    """Tanks move in turn, so one can be rammed before it takes its step. It is shown waiting for the blow."""
    drives = list(zip(crossing.armours, crossing.routes, crossing.fates, strict=True))
    crashes = {(len(route), *route[-1]) for _, route, fate in drives if fate == Fate.COLLIDED}
    tanks = []
    for armour, route, fate in drives:
        waits = fate == Fate.COLLIDED and (len(route) + 1, *route[-1]) in crashes
        tanks.append(Tank(armour, _in_plots([*route, route[-1]] if waits else route), fate))
    return tanks


class MinefieldView:
    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx, self._particles = ctx, Particles()
        self._fitted: tuple[object, ...] = ()

    def begin(self, crossing: Crossing) -> None:
        self.tanks = _tanks_of(crossing)
        self.step, self.last_step = 0.0, max(tank.steps for tank in self.tanks)
        self._crossing, self._particles = crossing, Particles()

    def advance(self, seconds: float, steps: float) -> list[Fate]:
        """Returns the fates that tanks have just met."""
        before, self.step = self.step, self.step + steps
        ended = [tank for tank in self.tanks if before < tank.steps <= self.step]
        for tank in ended:
            self._mark_end(tank)
        self._particles.advance(seconds)
        return [tank.fate for tank in ended]

    def fit(self, projection: Projection, view: Rect, pixels: tuple[int, int]) -> None:
        if self._fitted != (projection, view, pixels):
            self._fitted, self._view = (projection, view, pixels), view
            batch = Batch(self._ctx, Atlas(self._ctx, projection.scale * pixels[0] / view.width))
            self._painter = Painter(batch, projection)
            self._scenery = scenery.compose(TERRAIN, projection, view, pixels, batch)

    def draw(self) -> None:
        painter, (x, y) = self._painter, _in_plots(self._crossing.target)
        pulse = self._particles.clock % 1.6 / 1.6
        painter.lay("mark/disc", x, y, 0.3, TEAL, 0.45)
        painter.circle(x, y, 0.3 + 0.35 * pulse, 2, PALE_TEAL, 1 - pulse)
        painter.stand("flag/0", x, y)
        for sprite, mines in (("light", self._crossing.light_mines), ("heavy", self._crossing.heavy_mines)):
            east, south = _in_plots(mines).T
            painter.stand(f"mine/{sprite}", east, south, size=_SIZE)
        for tank in self.tanks:
            self._draw_tank(tank)
        self._particles.draw(painter)
        scenery.fill_window(self._ctx, self._scenery)
        painter.batch.draw(self._view)

    def _draw_tank(self, tank: Tank) -> None:
        painter, fate = self._painter, tank.fate_at(self.step)
        leg = min(int(self.step), tank.steps - 1)
        start, way = tank.route[leg], tank.route[leg + 1] - tank.route[leg]
        x, y = place = start + way * min(1.0, self.step - leg)
        east, south = np.vstack([tank.route[: leg + 1], place]).T
        painter.trace(east, south, 0.0, 2, _TRAILS[tank.armour], 0.55)
        painter.lay("mark/dot", east[0], south[0], 0.05, _TRAILS[tank.armour], 0.7)
        if fate in (Fate.MINED, Fate.COLLIDED):
            painter.lay("mark/glow", x, y, 0.32, INK, 0.6)
            painter.stand("tank/wreck", x, y, size=_SIZE, depth=x + y + 0.01)
            return
        fading = (self.step - tank.steps) / _FADE_STEPS if fate == Fate.ARRIVED else 0
        sprite = f"{SPRITES[tank.armour]}/drive-{tank.facing_on(leg)}"
        painter.stand(sprite, x, y, size=_SIZE, alpha=max(0, 1 - fading), depth=x + y + 0.2)
        if fate == Fate.TIMED_OUT:
            painter.circle(x, y, 0.22, 3, DUST)

    def _mark_end(self, tank: Tank) -> None:
        (x, y), emit = tank.route[-1], self._particles.emit
        if tank.fate == Fate.ARRIVED:
            emit("mark/ring", (x, y, 0), 0.6, (0.2, 0.8), PALE_TEAL, layer=GROUND)
            emit("mark/spark", (x, y, 0.5), 0.7, (0.2, 0.08), PALE_TEAL, velocity=(0, 0, 0.8))
        elif tank.fate != Fate.TIMED_OUT:
            emit("mark/ring", (x, y, 0), 0.5, (0.1, 0.9), AMBER, layer=GROUND)
            for puff in range(5):
                drift = (0.05 * (puff % 3 - 1), -0.06, 0.4)
                emit(
                    "mark/dot",
                    (x, y, 0.15),
                    1.3,
                    (0.06, 0.18),
                    INK,
                    alpha=0.4,
                    velocity=drift,
                    delay=0.2 * puff,
                )
            emit("mark/burst", (x, y, 0.15), 0.45, (0.15, 0.55), AMBER)
