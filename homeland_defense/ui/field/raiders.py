"""The warband on the move, drawn between the simulation's ticks."""

import math

import numpy as np

from homeland_defense.content.rules import FULL_HEALTH, Mode
from homeland_defense.content.terrain import Terrain
from homeland_defense.match.match import Match
from homeland_defense.ui.field import looks
from homeland_defense.ui.field.atlas import STROKE, frames
from homeland_defense.ui.field.batch import SKY, tint
from homeland_defense.ui.field.painter import INK, Painter, in_plots
from homeland_defense.ui.field.projection import Numbers, Projection, hides
from homeland_defense.ui.sprites import FACINGS, WALK_FRAMES

SHOWING_THROUGH = 0.55  # the opacity of whatever is behind a building
CROWD = 45  # with more afield, trails are left out and raiders shrink, so that each can still be told apart
HEALTH = tint("#FF5A6B")
TRAIL_STEPS = 5
_BACK = np.arange(2)
_DASH = np.array([[0.8, 0.25], [0.2, 0.75]])  # its two ends, as shares of a step's end and start


def facing_of(heading: Numbers) -> Numbers:
    """Headings start at north, facings at east."""
    return (heading - 2) % FACINGS


def under(
    projection: Projection, who: Numbers, x: Numbers, y: Numbers, size: float, point: tuple[float, float]
) -> int | None:
    """Which of these walkers has its body under a screen point."""
    across, up = projection.to_screen(x[who], y[who], 0.28 * size)
    distance = np.hypot(across - point[0], (up - point[1]) * 0.85)
    if distance.size and distance.min() < max(14, 0.3 * size * projection.scale):
        return int(who[distance.argmin()])
    return None


def show_through(painter: Painter, tall: Numbers, rows: Numbers, x: Numbers, y: Numbers, size: float) -> None:
    """Walkers show faintly through buildings. `tall` has a row for each: x, y, half width, height."""
    hidden = hides(x[:, None] - tall[:, 0], y[:, None] - tall[:, 1], tall[:, 2], tall[:, 3]).any(axis=1)
    painter.stand(rows[hidden], x[hidden], y[hidden], size=size, alpha=SHOWING_THROUGH, depth=SKY - 1)


def _gaits(look: str) -> list[Numbers]:
    """[on land or in water, facing, frame]: sprites' rows."""
    gaits = "walk", "wade" if looks.RAIDERS[look].wades else "walk"
    return [frames(f"{look}/{gait}-{{}}-{{}}", FACINGS, WALK_FRAMES) for gait in gaits]


class Raiders:
    """`x`, `y` and `facing` hold every member of the warband; `afield` indexes those to be seen."""

    def __init__(self, match: Match) -> None:
        field, terrain = match.state.field, match.level.terrain
        self._match, self._hunters = match, match.level.mode == Mode.ESCORT
        self._centres = in_plots(field.cells["x"]) + 1j * in_plots(
            field.cells["y"]
        )  # x and y in one array call
        self._take_up_world()
        # Large maps are drawn small, so their raiders are drawn larger than life.
        self._full_size = min(1.4, max(1.0, (field.terms.width + field.terms.height) / 54) ** 0.45)
        self.size = self._full_size
        # These and the next few are indexed by kind.
        self.looks = [looks.name_of(kind) for kind in match.level.rules.kinds]
        bodies = [looks.RAIDERS[look] for look in self.looks]
        self._heights, self._paces = np.array([(body.height, body.pace) for body in bodies]).T
        self._trail_colours = np.transpose([tint(body.trail) for body in bodies])
        self._walks = np.array([_gaits(look) for look in self.looks])
        self._deep = (terrain == Terrain.WATER).astype(int)
        self._wet = np.isin(terrain, (Terrain.WATER, Terrain.FORD))
        self.move(0.0)

    def _take_up_world(self) -> None:
        """The match has new arrays whenever reserves join or a replay seeks."""
        self._world = self._match.state.world
        self.kinds = self._world.raiders["kind"]
        # Each keeps to its own side of a cell, so that those who share one do not merge.
        members = np.arange(len(self.kinds))
        turn, reach = members * math.pi * (3 - math.sqrt(5)), 0.05 + 0.025 * (members % 4)
        self._aside = reach * np.exp(1j * turn)

    def move(self, now: float) -> None:
        """Place everyone at `now`, in ticks."""
        if self._world is not self._match.state.world:
            self._take_up_world()
        table = self._world.raiders
        left, origin, cell = table["left"], table["origin"], table["cell"]
        self._now = now
        self._along = ((now - left) / np.maximum(table["arrives"] - left, 1)).clip(0, 1)
        start = self._centres[origin]
        places = start + (self._centres[cell] - start) * self._along + self._aside
        self.x, self.y = places.real, places.imag
        self.facing = facing_of(table["heading"])
        self.afield = self._world.afield[: self._world.state.afield].copy()
        crowded = min(1.0, max(0.0, (len(self.afield) - CROWD) / 80))
        self.size += (self._full_size * (1 - 0.2 * crowded) - self.size) * 0.03

    def place(self, raider: int) -> tuple[float, float]:
        return float(self.x[raider]), float(self.y[raider])

    def start(self, raider: int) -> tuple[float, float]:
        """Where it set out."""
        place = complex(self._centres[self._world.trails[raider, 0]])
        return place.real, place.imag

    def flagged(self, flag: str) -> Numbers:
        """Those afield of whose record this is true."""
        return self.afield[self._world.raiders[flag][self.afield]]

    def height(self, raider: int) -> float:
        return float(self._heights[self.kinds[raider]]) * self.size

    def look(self, raider: int) -> str:
        return self.looks[self.kinds[raider]]

    def at(self, projection: Projection, across: float, up: float) -> int | None:
        """The raider whose body is under a screen point."""
        return under(projection, self.afield, self.x, self.y, self.size, (across, up))

    def draw(self, painter: Painter, tall: Numbers) -> None:
        who = self.afield
        if not len(who):
            return
        kinds, x, y = self.kinds[who], self.x[who], self.y[who]
        frame = (self._now * self._paces[kinds] + who * 2.3).astype(int) % WALK_FRAMES
        frame *= (self._world.raiders["origin"] != self._world.raiders["cell"])[who]  # or it lurks, or chops
        if self._hunters:
            self._draw_health(painter, who)
        plots = y.astype(int), x.astype(int)
        if (wet := self._wet[plots]).any():
            ripple = (frame[wet] + 1) / WALK_FRAMES
            painter.lay("mark/ring", x[wet], y[wet], 0.12 + 0.16 * ripple, alpha=1.15 - ripple)
        rows = self._walks[kinds, self._deep[plots], self.facing[who], frame]
        steps = self._world.raiders["steps"][who]
        alpha = np.where(steps <= 1, np.minimum(1, 0.45 + self._along[who] * 1.5), 1.0)
        painter.stand(rows, x, y, size=self.size, alpha=alpha)
        show_through(painter, tall, rows, x, y, self.size)
        if len(who) <= CROWD:
            self.draw_trails(painter, who, TRAIL_STEPS, 2.0)

    def draw_trails(self, painter: Painter, who: Numbers, length: int, width: float) -> None:
        """A dash for each step lately finished, fading with age."""
        age = np.arange(length)
        step = self._world.raiders["steps"][who, None] - 1 - age
        passed = self._centres[self._world.trails[who[:, None, None], np.maximum(step[..., None] - _BACK, 0)]]
        dashes = passed @ _DASH + self._aside[who, None, None]
        x, y = dashes.real, dashes.imag
        alpha = 0.7 * (step > 0) * (1 - (age + self._along[who, None]) / length)
        painter.trace(x, y, 0.0, width, self._trail_colours[:, self.kinds[who], None, None], alpha[..., None])

    def _draw_health(self, painter: Painter, who: Numbers) -> None:
        above = self._heights[self.kinds[who]] * self.size + 0.1
        across, up = painter.projection.to_screen(self.x[who], self.y[who], above)
        half, health = 0.2 * painter.projection.scale, self._world.raiders["health"][who] / FULL_HEALTH
        painter.batch.quads(STROKE, across - half - 1, up, (2 * half + 2, 0, 0, 4.4), INK, depth=SKY - 1)
        painter.batch.quads(STROKE, across - half, up, (2 * half * health, 0, 0, 2.6), HEALTH, depth=SKY - 1)
