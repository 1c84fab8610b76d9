"""The title's moving picture: raiders circling a house. It is a drawing, with no simulation behind it."""

import math

import arcade
import numpy as np
from arcade.types import LBWH

from homeland_defense.content.drawn_map import read_map
from homeland_defense.ui.field import scenery
from homeland_defense.ui.field.atlas import Atlas
from homeland_defense.ui.field.batch import SKY, Batch
from homeland_defense.ui.field.painter import VIOLET, facing
from homeland_defense.ui.field.projection import DOWN, SQUASH, Projection
from homeland_defense.ui.kit import Point, Ui
from homeland_defense.ui.menu_kit.level_pictures import VALLEY
from homeland_defense.ui.sprites import WALK_FRAMES

_HOUSE = 4.5
_HOUSE_ON_STAGE = (872, 372)
_UNITS_PER_PLOT = 92
_TOWERS = (("arrow", 3.5, 6.5), ("stone", 6.5, 5.5), ("arrow", 5.5, 2.5), ("stone", 2.5, 4.5))
# kind, radius of its round in plots, radians a second, frames a second, where each troop starts
_ROUNDS = (("cavalry", 3.85, -0.17, 11, (1.3, 3.4, 5.5)), ("infantry", 3.1, 0.09, 7, (0.2, 2.3, 4.4)))
_FILE = ((0.0, 0.0), (0.3, 0.16), (0.5, -0.1))  # radians behind the leader, and plots outside it
_SHOTS = {
    "arrow": ("infantry", 1.7, 0.25, 0.15),
    "stone": ("cavalry", 3.1, 0.8, 1.1),
}  # at, every, flight, lob


class TitleScene:
    def __init__(self, window: arcade.Window, ui: Ui) -> None:
        self.made_for = ui.pixels, ui.scale
        self._window, self._view = window, LBWH(0, 0, *ui.pixels)
        scale = _UNITS_PER_PLOT * ui.scale
        x, y = ui.stage.x + _HOUSE_ON_STAGE[0], ui.screen.height - ui.stage.y - _HOUSE_ON_STAGE[1]
        self._projection = Projection(scale, x * ui.scale, y * ui.scale + 2 * _HOUSE * DOWN * scale)
        self._batch = Batch(window.ctx, Atlas(window.ctx, scale))
        terrain = read_map(VALLEY).terrain
        self._scenery = scenery.compose(terrain, self._projection, self._view, ui.pixels, self._batch)

    def draw(self, seconds: float) -> None:
        scenery.fill_window(self._window.ctx, self._scenery)
        self._stand("house/0", _HOUSE, _HOUSE)
        raiders = {kind: self._march(seconds, kind, *round_) for kind, *round_ in _ROUNDS}  # type: ignore[arg-type]
        for number, (weapon, x, y) in enumerate(_TOWERS):
            self._defend(seconds + 0.7 * number, weapon, (x, y), raiders[_SHOTS[weapon][0]])
        self._batch.draw(self._view)

    def _stand(self, sprite: str, x: float, y: float) -> None:
        self._batch.sprites(sprite, *self._projection.to_screen(x, y), self._projection.scale, depth=x + y)

    def _march(
        self, seconds: float, kind: str, radius: float, pace: float, rate: float, starts: tuple[float, ...]
    ) -> list[Point]:
        places: list[Point] = []
        for start in starts:
            for behind, outside in _FILE:
                angle = start + pace * seconds - math.copysign(behind, pace)
                x, y = (_HOUSE + (radius + outside) * turn(angle) for turn in (math.cos, math.sin))
                way = facing(-math.sin(angle) * pace, math.cos(angle) * pace)
                self._stand(f"{kind}/walk-{way}-{int(seconds * rate + 2 * len(places)) % WALK_FRAMES}", x, y)
                places.append((x, y))
            glow = min(1.0, 0.9 + 2 * math.sin(0.7 * seconds + start))
            self._imitate(places[-len(_FILE)], places[-1], glow, seconds)
        return places

    def _imitate(self, teacher: Point, student: Point, glow: float, seconds: float) -> None:
        batch, scale = self._batch, self._projection.scale
        along = np.append(np.linspace(0, 1, 17), (seconds * 0.7 + np.arange(3) / 3) % 1)
        x, y = (a + (b - a) * along for a, b in zip(teacher, student, strict=True))
        across, up = self._projection.to_screen(x, y, 1.0 + 2.4 * along * (1 - along))
        batch.lines(across[:17], up[:17], 0.026 * scale, VIOLET, glow, SKY)
        batch.sprites("mark/dot", across[17:], up[17:], 0.035 * scale, alpha=glow, depth=SKY)
        batch.sprites("mark/spark", across[0], up[0], 0.11 * scale, alpha=glow, depth=SKY)
        for place in (teacher, student):
            feet = self._projection.to_screen(*place)
            batch.sprites("mark/ring", *feet, 0.34 * scale, VIOLET, glow, squash=SQUASH)

    def _defend(self, seconds: float, weapon: str, place: Point, targets: list[Point]) -> None:
        _, every, flight, lob = _SHOTS[weapon]
        target = min(targets, key=lambda raider: math.dist(raider, place))
        east, south = target[0] - place[0], target[1] - place[1]
        flown = seconds % every / flight
        pose = 1 if flown < 0.4 else 2 if flown < 2 else 0
        self._stand(f"{weapon}/base", *place)
        self._stand(f"{weapon}/weapon-{facing(east, south)}-{pose}", *place)
        if flown < 1:
            along = np.array([flown, flown + 0.02])
            height = 1 - 0.8 * along + 4 * lob * along * (1 - along)
            x, y = self._projection.to_screen(place[0] + east * along, place[1] + south * along, height)
            heading, scale = math.atan2(y[1] - y[0], x[1] - x[0]), self._projection.scale
            cos, sin = scale * math.cos(heading), scale * math.sin(heading)
            self._batch.quads(f"missile/{weapon}", x[0], y[0], (cos, sin, -sin, cos), depth=SKY)
