"""Towers that rise, aim and fire."""

from functools import cache
from typing import NamedTuple

import numpy as np

from homeland_defense.content.rule_set import Weapon
from homeland_defense.content.rules import ticks
from homeland_defense.match.match import Match, TowerView
from homeland_defense.ui import sprites
from homeland_defense.ui.field import looks
from homeland_defense.ui.field.batch import SKY
from homeland_defense.ui.field.missiles import Shot, draw_shots
from homeland_defense.ui.field.painter import PALE_TEAL, Painter, Plot, centre, facing
from homeland_defense.ui.field.projection import Numbers, Projection, hides
from homeland_defense.ui.field.raiders import SHOWING_THROUGH, Raiders

SEE_THROUGH = 0.35
HOUSE_OUTLINE = (1.0, 1.5)  # half width, height
_BAKED = Projection(sprites.PIXELS_PER_PLOT, 0, 0)


@cache
def _silhouette(look: str) -> dict[int, int]:
    """Half the width of a tower's picture in each of its rows, in baked pixels from its foot, y up."""
    halves: dict[int, int] = {}
    for name in (f"{look}/base", f"{look}/weapon-1-0"):
        (x, y), solid = sprites.anchors()[name], np.array(sprites.image(name).getchannel("A")) > 200
        for row, half in enumerate((solid * abs(np.arange(solid.shape[1]) - x)).max(axis=1).tolist()):
            halves[y - row] = max(half, halves.get(y - row, 0))
    return halves


class Standing(NamedTuple):
    view: TowerView
    x: float
    y: float
    lands: int  # the tick at which its shot comes down, or 0
    target: int

    def covers(self, x: float, y: float) -> bool:
        """Whether the tower's picture hides this point of the ground."""
        across, up = _BAKED.to_screen(x - self.x, y - self.y)
        return abs(across) < _silhouette(looks.name_of(self.view.weapon)).get(round(up), 0)


def draw_tower(
    painter: Painter,
    weapon: Weapon,
    x: float,
    y: float,
    way: int,
    pose: int,
    alpha: float,
    depth: float | None = None,
) -> None:
    look = looks.name_of(weapon)
    painter.erect(f"{look}/base", x, y, alpha, depth)
    painter.erect(f"{look}/weapon-{way}-{pose}", x, y, alpha, depth)


class Towers:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._facing: dict[Plot, int] = {}
        self.standing: dict[Plot, Standing] = {}

    def refresh(self) -> None:
        views = self._match.towers()
        table = self._match.state.world.towers[: len(views)]
        self.standing = {
            view.plot: Standing(view, *centre(view.plot), lands, target)
            for view, lands, target in zip(
                views, table["lands"].tolist(), table["target"].tolist(), strict=True
            )
        }

    def at(self, x: float, y: float) -> Plot | None:
        """The nearest tower whose picture hides this point of the ground."""
        return max(
            (plot for plot, tower in self.standing.items() if tower.covers(x, y)), key=sum, default=None
        )

    def outlines(self) -> list[tuple[float, float, float, float]]:
        return [
            (tower.x, tower.y, *looks.of_tower(tower.view.weapon)[:2]) for tower in self.standing.values()
        ]

    def draw(
        self, painter: Painter, raiders: Raiders, now: float, cursor: Plot | None, home: Numbers
    ) -> None:
        """Towers that would hide the cursor's plot turn see-through, and those behind the house show through it."""
        shots: dict[Weapon, list[Shot]] = {}
        for plot, tower in self.standing.items():
            view, x, y, lands, target = tower
            alpha = SEE_THROUGH if cursor and cursor != plot and tower.covers(*centre(cursor)) else 1.0
            if view.ambush:
                painter.stand(
                    "mark/ambush", x + 0.2, y - 0.2, looks.of_tower(view.weapon).height, 0.14, depth=SKY
                )
            if view.built < 1:
                self._draw_scaffold(painter, tower, view.built, alpha)
                continue
            if lands:
                aim_x, aim_y = raiders.place(target)
                self._facing[plot] = facing(aim_x - x, aim_y - y)
                flown = 1 - (lands - now) / ticks(view.weapon.arms.flight)
                shots.setdefault(view.weapon, []).append((x, y, aim_x, aim_y, flown))
            way = self._facing.get(plot, facing(x - home[0], y - home[1]))
            pose = 1 if lands else 2 if view.loaded < 0.65 else 0
            draw_tower(painter, view.weapon, x, y, way, pose, alpha)
            if hides(x - home[0], y - home[1], HOUSE_OUTLINE[0] + 0.3, HOUSE_OUTLINE[1] + 0.3):
                draw_tower(painter, view.weapon, x, y, way, pose, SHOWING_THROUGH * alpha, sum(home) + 0.01)
        for weapon, flights in shots.items():
            draw_shots(painter, looks.of_tower(weapon), flights)

    @staticmethod
    def _draw_scaffold(painter: Painter, tower: Standing, progress: float, alpha: float) -> None:
        draw_tower(painter, tower.view.weapon, tower.x, tower.y, 1, 0, 0.4 * alpha)
        painter.erect(f"scaffold/{min(2, int(progress * 3))}", tower.x, tower.y, alpha)
        painter.circle(tower.x, tower.y, 0.5, 3.5, PALE_TEAL, np.where(np.arange(64) < 64 * progress, 1, 0.3))
