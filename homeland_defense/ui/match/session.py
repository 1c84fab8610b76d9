"""A match as the player drives it: its pace, what is selected, and the orders given."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from homeland_defense.content.rule_set import Weapon
from homeland_defense.content.rules import TICKS_PER_SECOND, Mode, Priority, Role
from homeland_defense.match.match import Match, TowerView
from homeland_defense.sim.state.commands import Command, Order, Refusal
from homeland_defense.sim.state.events import Happening
from homeland_defense.ui.field.painter import Plot
from homeland_defense.ui.field.view import FieldView

Told = tuple[int, Any, int, int, int, Any]  # the fields of an Event, as plain numbers

SPEEDS = (1, 2, 4)
LONGEST_FRAME = 0.1  # seconds; after a stall the match slows down rather than leaping ahead


class Session:
    def __init__(
        self,
        match: Match,
        advance: Callable[[int], None],
        field: FieldView,
        refused: Callable[[str], None],
        blind: bool,
    ) -> None:
        self.match, self.field, self.blind = match, field, blind
        self._advance, self.refused = advance, refused
        self._listeners: list[list[Callable[[Told], None]]] = [[] for _ in Happening]
        self.speed = 1
        self.paused = False
        self.held = False  # a lesson waits for the player
        self.watching = False  # a replay takes no orders
        self.armed: Weapon | None = None  # the next click builds this
        self.selected: Plot | None = None
        self.watched: int | None = None  # a raider
        self.led: list[int] = []  # villagers
        self.escort = match.level.mode == Mode.ESCORT
        self.plots = set(match.plots)
        level = match.level
        self.company = next((weapon for weapon in level.offered if weapon.arms.role == Role.COMPANY), None)
        # Whom a tower picked out would show who the captains are.
        self.priorities = [p for p in Priority if p != Priority.CAPTAIN or (level.captains and not blind)]
        self._fraction = 0.0  # of a tick
        self.catch_up()

    @property
    def tower(self) -> TowerView | None:
        standing = self.field.towers.standing
        return standing[self.selected].view if self.selected in standing else None

    @property
    def field_is_clear(self) -> bool:
        state = self.match.state.world.state
        return not (state.afield or state.all_waiting)

    @property
    def planning(self) -> bool:
        """Whether there is no running fight for signs to hide."""
        return self.paused or self.held or self.field_is_clear

    def listen(self, happenings: Iterable[Happening], listener: Callable[[Told], None]) -> None:
        for what in happenings:
            self._listeners[what].append(listener)

    def mustered(self, weapon: Weapon) -> TowerView | None:
        """The company that its card sends marching, since no more can be mustered."""
        if weapon.arms.role != Role.COMPANY:
            return None
        companies = [
            each.view for each in self.field.towers.standing.values() if each.view.weapon.base == weapon
        ]
        return companies[0] if len(companies) >= weapon.arms.most else None

    def is_free(self, plot: Plot | None) -> bool:
        return plot in self.plots and plot not in self.field.towers.standing

    def play(self, seconds: float) -> float:
        """Let real seconds pass. Returns the match's seconds that did."""
        if self.paused or self.match.over:
            return 0.0
        played = min(seconds, LONGEST_FRAME) * self.speed
        ticks, self._fraction = divmod(self._fraction + played * TICKS_PER_SECOND, 1)
        if ticks:
            self._advance(int(ticks))
            self.catch_up()
        else:
            self.field.follow(self.match.tick + self._fraction)
        return played

    def toggle_pause(self) -> None:
        self.paused = not self.paused

    def set_speed(self, index: int) -> None:
        self.speed = SPEEDS[index % len(SPEEDS)]

    def order(self, order: Order, plot: Plot | None = None, detail: int = 0, to: Plot | None = None) -> bool:
        command = Command(order, plot, detail, to=to)
        cost, refusal = self.match.quote(command).cost, self.match.order(command)
        if refusal == Refusal.TOO_DEAR:
            self.refused(f"{refusal.message}: you need {cost - self.match.gold} more")
        elif refusal:
            self.refused(refusal.message)
        self.catch_up()
        return not refusal

    def price(self, weapon: Weapon) -> int:
        return self.match.quote(Command(Order.BUILD, self.match.plots[0], weapon)).cost

    def pick(self, weapon: Weapon) -> None:
        """Build on the selected plot if it is free; otherwise take the tower in hand, or put it down."""
        if self.is_free(self.selected):
            self.build(self.selected, weapon)
        else:
            self.armed = None if self.armed == weapon else weapon

    def build(self, plot: Plot | None, weapon: Weapon, keep_in_hand: bool = False) -> None:
        """Palisades are laid in rows, so one always stays in hand."""
        if company := self.mustered(weapon):
            self.march(company, plot)
        elif self.order(Order.BUILD, plot, weapon) and not (
            keep_in_hand or weapon.arms.role == Role.PALISADE
        ):
            self.armed = None

    def march(self, company: TowerView, plot: Plot | None) -> None:
        if plot not in self.plots:
            self.refused("They can stand only on a plot")
        elif self.order(Order.MARCH, company.plot, to=plot):
            self.armed = self.selected = None

    def select(self, plot: Plot | None) -> None:
        self.selected, self.led = plot, []
        if self.tower:
            self.watched = None

    def upgrade(self, choice: int) -> None:
        weapon = self.tower.weapon if self.tower else None
        if weapon is None:
            self.refused("Select a tower first")
        elif weapon.base != weapon:
            self.refused("A tower takes only one upgrade")
        elif choice >= len(weapon.upgrades):
            self.refused(Refusal.NOT_ALLOWED.message)
        else:
            self._order_tower(Order.UPGRADE, weapon.upgrades[choice])

    def aim(self, priority: int) -> None:
        if self.tower and self.tower.weapon.arms.role not in (Role.TOWER, Role.COMPANY):
            self.refused("Only towers and archers choose a target")
        else:
            self._order_tower(Order.AIM, self.priorities[priority % len(self.priorities)])

    def sell(self) -> None:
        """An unfinished tower is undone instead, which pays more."""
        self._order_tower(Order.UNDO if self.tower and self.tower.rising else Order.SELL)

    @property
    def undoable(self) -> Plot | None:
        """The plot of the latest tower that is not finished."""
        rising = [tower.view for tower in reversed(self.field.towers.standing.values()) if tower.view.rising]
        return min(rising, key=lambda view: view.built).plot if rising else None

    def undo(self) -> None:
        if self.undoable:
            self.order(Order.UNDO, self.undoable)
        else:
            self.refused("Nothing to undo: only an unfinished tower can be taken back")

    def cancel(self) -> bool:
        """Let go of one thing. False if nothing was held or selected."""
        if self.armed is not None:
            self.armed = None
        elif self.led:
            self.led = []
        elif self.selected is not None:
            self.selected = None
        elif self.watched is not None:
            self.watched = None
        else:
            return False
        return True

    def _order_tower(self, order: Order, detail: int = 0) -> None:
        if self.tower:
            self.order(order, self.selected, detail)
        else:
            self.refused("Select a tower first")

    def catch_up(self) -> None:
        self.field.follow(self.match.tick + self._fraction)
        self.field.towers.refresh()
        self.led = [who for who in self.led if who in self.field.villagers.seen]
        self.preview = self.match.next_wave()
        for table in self.match.take_event_tables():
            for told in np.asarray(table).tolist():
                for listener in self._listeners[told[1]]:
                    listener(told)
