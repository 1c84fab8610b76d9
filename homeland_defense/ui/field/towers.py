"""Towers that rise, aim and fire, and their missiles in flight."""

from typing import NamedTuple

import numpy as np

from homeland_defense.content.rules import ARMS, Weapon, ticks
from homeland_defense.match.match import Match, TowerView
from homeland_defense.ui.field.batch import SKY, WHITE
from homeland_defense.ui.field.painter import INK, PALE_AMBER, PALE_TEAL, Painter, Plot, centre, facing
from homeland_defense.ui.field.projection import Numbers, hides
from homeland_defense.ui.field.raiders import Raiders

SEE_THROUGH = 0.35
_TAIL = np.linspace(-0.45, 0, 7)
_TAIL_STRENGTH = np.linspace(0.15, 1, 6)


class Figure(NamedTuple):
    """How a weapon's tower looks, in plots."""

    half_width: float
    height: float
    muzzle: float
    missile: str
    lob: float


FIGURES = {
    Weapon.ARROW: Figure(0.33, 1.35, 0.75, "missile/arrow", 0.1),
    Weapon.LONGBOW: Figure(0.33, 1.65, 0.92, "missile/arrow", 0.18),
    Weapon.BALLISTA: Figure(0.36, 1.0, 0.82, "missile/bolt", 0.0),
    Weapon.STONE: Figure(0.4, 0.85, 1.05, "missile/stone", 0.55),
    Weapon.WINDLASS: Figure(0.4, 0.95, 1.05, "missile/stone", 0.55),
    Weapon.SCATTER: Figure(0.42, 0.85, 1.05, "missile/stone", 0.55),
}


class Standing(NamedTuple):
    view: TowerView
    x: float
    y: float
    lands: int  # the tick at which its shot comes down, or 0
    target: int

    def covers(self, x: float, y: float) -> bool:
        """Whether the tower's picture hides this point of the ground."""
        return hides(x - self.x, y - self.y, *FIGURES[self.view.weapon][:2])


def draw_tower(
    painter: Painter, weapon: Weapon, x: float, y: float, way: int, pose: int, alpha: float
) -> None:
    family = weapon.name.lower()
    painter.erect(f"{family}/base", x, y, alpha)
    painter.erect(f"{family}/weapon-{way}-{pose}", x, y, alpha)


class Towers:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._facing: dict[Plot, int] = {}
        self.standing: dict[Plot, Standing] = {}

    def refresh(self) -> None:
        views = self._match.towers()
        table = self._match.siege.world.towers[: len(views)]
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
        return [(tower.x, tower.y, *FIGURES[tower.view.weapon][:2]) for tower in self.standing.values()]

    def draw(
        self, painter: Painter, raiders: Raiders, now: float, cursor: Plot | None, home: Numbers
    ) -> None:
        """Towers that would hide the cursor's plot turn see-through."""
        shots: dict[Weapon, list[tuple[float, ...]]] = {}
        for plot, tower in self.standing.items():
            view, x, y, lands, target = tower
            alpha = SEE_THROUGH if cursor and cursor != plot and tower.covers(*centre(cursor)) else 1.0
            if view.ambush:
                painter.stand("mark/ambush", x + 0.2, y - 0.2, FIGURES[view.weapon].height, 0.14, depth=SKY)
            if view.built < 1:
                self._draw_scaffold(painter, tower, view.built, alpha)
                continue
            if lands:
                aim_x, aim_y = raiders.place(target)
                self._facing[plot] = facing(aim_x - x, aim_y - y)
                flown = 1 - (lands - now) / ticks(ARMS[view.weapon].flight)
                shots.setdefault(view.weapon, []).append((x, y, aim_x, aim_y, flown))
            way = self._facing.get(plot, facing(x - home[0], y - home[1]))
            pose = 1 if lands else 2 if view.loaded < 0.65 else 0
            draw_tower(painter, view.weapon, x, y, way, pose, alpha)
        for weapon, flights in shots.items():
            _draw_missiles(painter, weapon, *np.array(flights).T[..., None])

    @staticmethod
    def _draw_scaffold(painter: Painter, tower: Standing, progress: float, alpha: float) -> None:
        draw_tower(painter, tower.view.weapon, tower.x, tower.y, 1, 0, 0.4 * alpha)
        painter.erect(f"scaffold/{min(2, int(progress * 3))}", tower.x, tower.y, alpha)
        painter.circle(tower.x, tower.y, 0.5, 3.5, PALE_TEAL, np.where(np.arange(64) < 64 * progress, 1, 0.3))


def _draw_missiles(
    painter: Painter, weapon: Weapon, x: Numbers, y: Numbers, aim_x: Numbers, aim_y: Numbers, flown: Numbers
) -> None:
    """Each argument is a column, with a row for each missile."""
    figure, batch, scale = FIGURES[weapon], painter.batch, painter.projection.scale
    t = (flown * 0.9 + 0.1 + _TAIL).clip(0, 1)
    x, y = x + (aim_x - x) * t, y + (aim_y - y) * t
    across, up = painter.projection.to_screen(
        x, y, figure.muzzle * (1 - t) + 0.3 * t + 4 * figure.lob * t * (1 - t)
    )
    head = across[:, -1], up[:, -1]
    if ARMS[weapon].base == Weapon.STONE:
        batch.lines(across, up, 0.1 * scale * _TAIL_STRENGTH, PALE_AMBER, 0.75 * _TAIL_STRENGTH, SKY)
        painter.lay("mark/glow", x[:, -1], y[:, -1], 0.16, INK, 0.5)
        victims = ARMS[weapon].victims
        for stone in range(victims):
            spread = (stone - (victims - 1) / 2) * 0.22 * scale * t[:, -1]
            batch.sprites(
                figure.missile, head[0] + spread, head[1] - abs(spread) / 2, scale / victims**0.3, depth=SKY
            )
    else:
        batch.lines(across, up, 1.8, WHITE, 0.8 * _TAIL_STRENGTH, SKY)
        dx, dy = head[0] - across[:, -2], head[1] - up[:, -2]
        length = scale / (np.hypot(dx, dy) + 1e-6)
        batch.quads(figure.missile, *head, (dx * length, dy * length, -dy * length, dx * length), depth=SKY)
