"""Choosing villagers and telling them where to go, by mouse or by keys."""

import math
from functools import partial

from homeland_defense.content.terrain import CELLS_PER_PLOT, Terrain
from homeland_defense.sim.state.commands import Refusal
from homeland_defense.sim.state.villagers import Whereabouts, villager_name
from homeland_defense.ui.field import marks
from homeland_defense.ui.field.batch import SKY, WHITE
from homeland_defense.ui.field.painter import PALE_TEAL, centre
from homeland_defense.ui.field.villagers import HEIGHT
from homeland_defense.ui.kit import Action, Box, Face, Point, Ui, theme
from homeland_defense.ui.match import widgets
from homeland_defense.ui.match.cursor import Cursor
from homeland_defense.ui.match.layout import Layout
from homeland_defense.ui.match.session import Session
from homeland_defense.ui.match.steering import LEAST_DRAG
from homeland_defense.ui.shell.audio import Audio

GROUPS = {"Outside": Whereabouts.OUTSIDE, "At the gate": Whereabouts.WAITING}


class Leader:
    """Screen points are in design units, y up."""

    def __init__(self, session: Session, cursor: Cursor, audio: Audio) -> None:
        self._session, self._cursor, self._audio = session, cursor, audio
        self._match, self._field, self._villagers = session.match, session.field, session.field.villagers
        self._pressed: Point | None = None
        self._spot: Point | None = None  # the place that the arrow keys have reached

    @property
    def leading(self) -> bool:
        """Whether a click or Enter would send villagers somewhere."""
        return bool(self._session.led) and self._session.armed is None

    def choose(self, villagers: list[int], adding: bool = False) -> None:
        session = self._session
        session.led = sorted({*villagers, *(session.led if adding else ())})
        session.armed = session.selected = self._spot = None

    def choose_party(self) -> None:
        """Those outside, and at the next press those at the gate."""
        groups = [group for status in GROUPS.values() if (group := self._villagers.group(status))]
        self.choose(groups[-1 if groups[0] == self._session.led else 0] if groups else [])

    def choose_next(self, adding: bool) -> None:
        seen, last = self._villagers.seen, max(self._session.led, default=-1)
        self.choose(([who for who in seen if who > last] or seen)[:1], adding)

    def press(self, at: Point) -> None:
        self._pressed = at

    def release(self, at: Point, shift: bool) -> None:
        """A drag chooses; a click chooses a villager, sends those chosen, or else is the cursor's."""
        start, self._pressed = self._pressed, None
        if start is None:
            return
        if math.dist(start, at) >= LEAST_DRAG:
            self.choose(self._villagers.within(self._field.painter.projection, start, at), shift)
        elif self._cursor.villager is not None:
            self.choose([self._cursor.villager], shift)
        elif self.leading and self._cursor.raider is None:
            if self.send(shift) and not shift:
                self._session.led = []  # so that the next click is free to pick a plot
        else:
            self._cursor.click(shift)

    def step(self, east: int, south: int) -> None:
        rows, columns = self._match.level.terrain.shape
        x, y = self._spot or self._villagers.middle(self._session.led)
        self._spot = centre((min(max(0, int(y) + south), rows - 1), min(max(0, int(x) + east), columns - 1)))
        self._cursor.by_keys = True

    def send(self, queued: bool) -> bool:
        """To wherever the pointer or the arrow keys point."""
        if (goal := self._goal) is None:
            self._session.refused("Show them where to go with the arrow keys")
            return False
        if goal == self._field.home:
            return self.send_home(queued)
        x, y = (at * CELLS_PER_PLOT - 0.5 for at in goal)
        return self._obeyed(self._match.lead(self._session.led, x, y, queued), goal)

    def send_home(self, queued: bool = False) -> bool:
        return self._obeyed(self._match.lead_home(self._hearers, queued), self._field.home)

    def halt(self) -> None:
        self._obeyed(self._match.halt(self._hearers), None)

    def draw(self) -> None:
        painter, hovered = self._field.painter, self._cursor.villager
        if hovered is not None:
            painter.lay("mark/ring", *self._villagers.place(hovered), 0.3, WHITE, 0.8)
        elif self.leading and self._cursor.raider is None and (goal := self._goal):
            plot = self._field.plot_at(*goal)
            if goal == self._field.home:
                painter.circle(*goal, 1.3, 4, PALE_TEAL)
            elif plot and self._match.level.terrain[plot] <= Terrain.HOUSE:
                painter.lay("mark/ring", *goal, 0.3, PALE_TEAL)
                painter.stand("flag/0", *goal, size=0.8, alpha=0.9, depth=SKY)
            elif plot:
                marks.forbid(painter, plot)

    def compose_over_field(self, ui: Ui, layout: Layout) -> None:
        villagers, hovered = self._villagers, self._cursor.villager
        for status, text in ((Whereabouts.OUTSIDE, "Awaiting orders"), (Whereabouts.WAITING, "Next party")):
            if idle := villagers.idle(villagers.group(status)):
                top = min(idle, key=lambda who: sum(villagers.place(who)))
                colour = theme.AMBER if status == Whereabouts.OUTSIDE else theme.BRIGHT_TEAL
                widgets.tag(ui, layout, text, (*villagers.place(top), HEIGHT), colour, 14)
        if hovered is not None:
            widgets.tag(ui, layout, villager_name(hovered), (*villagers.place(hovered), 0), theme.TEXT, -18)
        if self._pressed:
            (x, y), (across, up) = ui.controls.pointer, self._pressed
            down = layout.screen.height - up
            if math.dist((x, y), (across, down)) >= LEAST_DRAG:
                box = Box(min(x, across), min(y, down), abs(x - across), abs(y - down))
                ui.rect(box, theme.faded(theme.BRIGHT_TEAL, 0.18), 3, theme.WHITE, 1.5)

    def compose_card(self, ui: Ui, box: Box) -> None:
        led = self._session.led
        ui.panel(box)
        widgets.icon(ui, "villager", Box(box.x + 6, box.y + 7, 44, 44))
        ui.text(
            f"{self._match.safe} safe", box.x + 29, box.y + 65, 12, theme.BRIGHT_TEAL, Face.BOLD, "center"
        )
        groups, orders = (
            row.columns(2, 4) for row in Box(box.x + 56, box.y + 6, box.width - 62, 68).rows(2, 4)
        )
        for (label, status), cell in zip(GROUPS.items(), groups, strict=True):
            group = self._villagers.group(status)
            chosen, choose = bool(group) and group == led, partial(self.choose, group)
            ui.card(label, cell, choose, selected=chosen, enabled=bool(group))
            ink = theme.TEXT if group else theme.MUTED
            ui.text(f"{label}: {len(group)}", *cell.center, 13, ink, Face.BOLD, "center")
        actions: tuple[tuple[str, str, Action], ...] = (
            ("Go home", "send_home", self.send_home),
            ("Halt", "halt", self.halt),
        )
        for (label, name, action), cell in zip(actions, orders, strict=True):
            ui.card(label, cell, action)
            ui.text(label, cell.x + 10, cell.center_y, 13, face=Face.HEAVY)
            ui.key_hint(name, cell.right - 7, cell.center_y)

    @property
    def _hearers(self) -> list[int]:
        """With nobody chosen, a call is to everyone outside, or failing that to the next party."""
        return self._session.led or self._villagers.group(Whereabouts.OUTSIDE) or self._villagers.seen

    @property
    def _goal(self) -> Point | None:
        """A point of the map. Anywhere on the house, as it is seen, means home."""
        by_keys = self._cursor.by_keys
        goal = self._spot if by_keys else self._cursor.ground
        return self._field.home if goal and self._field.on_house(*goal, as_seen=not by_keys) else goal

    def _obeyed(self, refusal: Refusal, goal: Point | None) -> bool:
        if refusal:
            self._session.refused(refusal.message)
        else:
            self._audio.play("click")
            if goal:
                self._field.effects.beckon(*goal)
        self._session.catch_up()
        return not refusal
