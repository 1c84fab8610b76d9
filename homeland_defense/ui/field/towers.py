"""Everything that stands on a plot: towers that rise, aim and fire, and the other pieces."""

from collections.abc import Collection
from functools import cache
from typing import NamedTuple

import numpy as np

from homeland_defense.content.rule_set import Weapon
from homeland_defense.content.rules import Role, ticks
from homeland_defense.match.match import Match, TowerView
from homeland_defense.match.ways import march_of
from homeland_defense.ui import sprites
from homeland_defense.ui.field import looks, pieces
from homeland_defense.ui.field.batch import SKY
from homeland_defense.ui.field.missiles import Shot, draw_shots
from homeland_defense.ui.field.painter import PALE_TEAL, Painter, Plot, centre, facing, in_plots
from homeland_defense.ui.field.projection import Numbers, Projection, hides
from homeland_defense.ui.field.raiders import SHOWING_THROUGH, Raiders

SEE_THROUGH = 0.35
ARCHERS = 4  # in the picture of a company
HOUSE_OUTLINE = (1.0, 1.5)  # half width, height
_BAKED = Projection(sprites.PIXELS_PER_PLOT, 0, 0)


@cache
def _silhouette(still: tuple[str, ...]) -> dict[int, int]:
    """Half the width of a tower's picture in each of its rows, in baked pixels from its foot, y up."""
    halves: dict[int, int] = {}
    for name in still:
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
        if abs(x - self.x - y + self.y) > 1 or self.view.weapon.arms.role not in (Role.TOWER, Role.DECOY):
            return False
        across, up = _BAKED.to_screen(x - self.x, y - self.y)
        return abs(across) < _silhouette(looks.still_of(self.view.weapon)).get(round(up), 0)


def draw_ghost(painter: Painter, weapon: Weapon, plot: Plot, alpha: float) -> None:
    """Any piece, as it would stand there."""
    x, y = centre(plot)
    places = pieces.company_places(x, y, ARCHERS if weapon.arms.role == Role.COMPANY else 1)
    for sprite in looks.still_of(weapon):
        for place in places:
            painter.erect(sprite, *place, alpha)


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
        self.exposed: Collection[Plot] = ()  # the decoys that raiders have found out
        self._marches: dict[tuple[Plot, Plot], Numbers] = {}
        for weapon in match.level.weapons:  # now, since each would hold up a frame
            _silhouette(looks.still_of(weapon))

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
            (tower.x, tower.y, *looks.of_tower(tower.view.weapon)[:2])
            for tower in self.standing.values()
            if tower.view.weapon.arms.role in (Role.TOWER, Role.DECOY)
        ]

    def draw(
        self, painter: Painter, raiders: Raiders, now: float, cursor: Plot | None, home: Numbers
    ) -> None:
        """Towers that would hide the cursor's plot turn see-through, and those behind the house show through it."""
        shots: dict[looks.TowerLook, list[Shot]] = {}
        palisades = np.zeros(self._match.level.terrain.shape)
        for plot, tower in self.standing.items():
            view, x, y, lands, target = tower
            arms = view.weapon.arms
            if arms.role == Role.PALISADE and view.built == 1:
                palisades[plot] = view.health / arms.health
                continue
            look = looks.of_tower(view.weapon)
            alpha = SEE_THROUGH if cursor and cursor != plot and tower.covers(*centre(cursor)) else 1.0
            if view.marching:
                self._draw_march(painter, view, now)
                continue
            if view.ambush:
                painter.stand("mark/ambush", x + 0.2, y - 0.2, look.height, 0.14, depth=SKY)
            if view.rising:
                self._draw_rising(painter, tower, alpha)
                continue
            if lands and look.shot:
                aim_x, aim_y = raiders.place(target)
                self._facing[plot] = facing(aim_x - x, aim_y - y)
                flown = 1 - (lands - now) / ticks(arms.flight)
                shots.setdefault(look, []).append((x, y, aim_x, aim_y, flown))
            way = self._facing.get(plot, facing(x - home[0], y - home[1]))
            pose = 1 if lands else 2 if view.loaded < 0.65 else 0
            self._draw_piece(painter, view, way, pose, alpha)
            if hides(x - home[0], y - home[1], HOUSE_OUTLINE[0] + 0.3, HOUSE_OUTLINE[1] + 0.3):
                if arms.role == Role.TOWER:
                    draw_tower(
                        painter, view.weapon, x, y, way, pose, SHOWING_THROUGH * alpha, sum(home) + 0.01
                    )
                else:
                    still = looks.still_of(view.weapon)[0]
                    painter.erect(still, x, y, SHOWING_THROUGH * alpha, sum(home) + 0.01)
        if palisades.any():
            pieces.draw_palisades(painter, palisades)
        for look, flights in shots.items():
            draw_shots(painter, look, flights)

    def _draw_piece(self, painter: Painter, view: TowerView, way: int, pose: int, alpha: float) -> None:
        x, y = centre(view.plot)
        match view.weapon.arms.role:
            case Role.DECOY:
                pieces.draw_decoy(painter, view.plot, view.plot in self.exposed, alpha)
            case Role.TRAP:
                pieces.draw_trap(painter, view.plot, sprung=view.loaded < 1)
                if view.loaded < 1:
                    _draw_progress(painter, x, y, view.loaded, 2.0)
            case Role.COMPANY:
                pieces.draw_company(painter, x, y, way, ARCHERS, 0.0, pose)
            case _:
                draw_tower(painter, view.weapon, x, y, way, pose, alpha)

    def _draw_march(self, painter: Painter, company: TowerView, now: float) -> None:
        assert company.came_from
        match, ends = self._match, (company.came_from, company.plot)
        if ends not in self._marches:
            self._marches = {ends: in_plots(np.array(march_of(match, *ends), float))}
        way, world = self._marches[ends], match.state.world
        record = world.towers[world.slots[match.plots.index(company.plot)]]
        along = (len(way) - 1) * min(1.0, (now - record.begun) / (record.finished - record.begun))
        step = min(int(along), len(way) - 2)
        (x, y), (east, south) = way[step].tolist(), (way[step + 1] - way[step]).tolist()
        x, y = x + east * (along - step), y + south * (along - step)
        pieces.draw_company(painter, x, y, facing(east, south), ARCHERS, now)
        painter.lay("mark/dot", way[step + 1 :, 0], way[step + 1 :, 1], 0.05, PALE_TEAL, 0.9)
        pieces.draw_rally_flag(painter, *centre(company.plot), now / ticks(1))

    @staticmethod
    def _draw_rising(painter: Painter, tower: Standing, alpha: float) -> None:
        view = tower.view
        draw_ghost(painter, view.weapon, view.plot, 0.45 * alpha)
        if view.weapon.arms.role in (Role.TOWER, Role.DECOY):
            painter.erect(f"scaffold/{min(2, int(view.built * 3))}", tower.x, tower.y, alpha)
        _draw_progress(painter, tower.x, tower.y, view.built, 3.5)


def _draw_progress(painter: Painter, x: float, y: float, share: float, width: float) -> None:
    painter.circle(x, y, 0.5, width, PALE_TEAL, np.where(np.arange(64) < 64 * share, 1, 0.3))
