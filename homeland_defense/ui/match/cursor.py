"""Pointing at the field by mouse or keys, and the marks that show what a click or a key would do."""

import math

from homeland_defense.content.rule_set import Weapon
from homeland_defense.content.rules import Role
from homeland_defense.match.match import TowerView
from homeland_defense.sim.state.commands import Order
from homeland_defense.ui.field import marks
from homeland_defense.ui.field.batch import WHITE
from homeland_defense.ui.field.painter import Plot, centre
from homeland_defense.ui.field.towers import draw_ghost
from homeland_defense.ui.kit import Point
from homeland_defense.ui.match.session import Session


class Cursor:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.plot: Plot | None = None  # under the pointer
        self.raider: int | None = None
        self.villager: int | None = None
        self.ground: Point | None = None
        self.by_keys = False
        self._left_at: Plot | None = None
        self._laid_to: Point | None = None  # the ground that a dragged row of palisades has reached

    @property
    def target(self) -> Plot | None:
        return self._session.selected if self.by_keys else self.plot

    @property
    def company(self) -> TowerView | None:
        """The selected company, which a click on a free plot sends there."""
        tower = self._session.tower
        return (
            tower if tower and tower.weapon.arms.role == Role.COMPANY and not self._session.watching else None
        )

    def point(self, at: Point | None) -> None:
        """`at` is on the screen, y up; None while the pointer is over a panel."""
        session, field = self._session, self._session.field
        self.plot = self.raider = self.villager = self.ground = None
        if at is None or self.by_keys:
            return
        projection = field.painter.projection
        x, y = self.ground = projection.to_ground(*at)
        self.plot = field.plot_at(x, y)
        if session.armed is None:
            if session.escort:
                self.villager = field.villagers.at(projection, *at)
            if not session.blind and self.villager is None:
                self.raider = field.raiders.at(projection, *at)
            if tower := field.towers.at(x, y):
                self.plot = tower
                if self.raider is not None and sum(field.raiders.place(self.raider)) < sum(centre(tower)):
                    self.raider = None  # it is behind the tower

    def click(self, repeat: bool) -> None:
        session = self._session
        if session.armed is not None:
            session.selected = None
            session.build(self.plot, session.armed, keep_in_hand=repeat)
            self._laid_to = self.ground
        elif (company := self.company) and session.is_free(self.plot):
            session.march(company, self.plot)
        elif self.raider is not None:
            session.watched, session.selected = self.raider, None
        elif self.plot in session.plots and self.plot != session.selected:
            session.select(self.plot)
        else:
            session.cancel()

    def drag(self) -> None:
        """With a palisade in hand, lay one on each free plot that the pointer has crossed."""
        session, start, end = self._session, self._laid_to, self.ground
        if not (start and end and session.armed is not None and session.armed.arms.role == Role.PALISADE):
            return
        self._laid_to, steps = end, math.ceil(2 * math.dist(start, end))
        for step in range(1, steps + 1):
            plot = session.field.plot_at(
                *(a + (b - a) * step / steps for a, b in zip(start, end, strict=True))
            )
            if session.is_free(plot) and not session.order(Order.BUILD, plot, session.armed):
                return self.release()

    def release(self) -> None:
        self._laid_to = None

    def step(self, east: int, south: int) -> None:
        """Select the nearest plot that way, leaping the yard and whatever else cannot be built on."""
        session = self._session
        x, y = session.field.home
        row, column = here = session.selected or self._left_at or (int(y), int(x))

        def ahead(plot: Plot) -> int:
            return (plot[1] - column) * east + (plot[0] - row) * south

        def effort(plot: Plot) -> int:
            return ahead(plot) + 5 * abs((plot[1] - column) * south - (plot[0] - row) * east)

        if session.selected or not self._left_at:
            here = min((plot for plot in session.match.plots if ahead(plot) > 0), key=effort, default=here)
        self.by_keys = True
        if here in session.plots:
            self._left_at = here
            session.select(here)

    def draw(self, offer: Weapon | None) -> None:
        """`offer` is a tower or an upgrade that the pointer rests on, in a panel."""
        session, field = self._session, self._session.field
        painter, standing, selected = field.painter, field.towers.standing, session.selected
        weapon, plot = (offer, selected) if offer is not None else (session.armed, self.target)
        if weapon is None and self.company and session.is_free(self.plot):
            weapon, plot = self.company.weapon, self.plot
        if session.armed is not None or session.led or session.is_free(selected):
            for other, tower in standing.items():
                marks.reach(painter, other, tower.view.weapon, filled=False)
        for hidden in field.hidden_plots if session.planning or session.armed is not None else ():
            if session.is_free(hidden):
                marks.behind_house(painter, hidden, field.home)
        if selected:
            marks.frame(painter, selected)
            if session.tower:
                marks.reach(painter, selected, session.tower.weapon, filled=offer is None)
            elif weapon is None:
                marks.reach(painter, selected, session.match.level.offered[0])
        if weapon is not None and plot:
            if session.is_free(plot):
                marks.frame(painter, plot)
                draw_ghost(painter, weapon, plot, 0.75)
            if session.is_free(plot) or offer is not None:
                marks.reach(painter, plot, weapon)
            elif plot != selected:
                marks.forbid(painter, plot)
        elif self.raider is not None:
            painter.lay("mark/ring", *field.raiders.place(self.raider), 0.36 * field.raiders.size, WHITE, 0.8)
        elif self.plot in session.plots and self.plot != selected and not session.led:
            marks.frame(painter, self.plot, WHITE, 0.6)
            if self.plot in standing:
                marks.reach(painter, self.plot, standing[self.plot].view.weapon)
