"""The match screen: a stage on which the player gives the orders."""

from functools import partial

import arcade
from arcade import key

from homeland_defense.content.rule_set import Weapon
from homeland_defense.match.match import Match
from homeland_defense.sim.state.commands import Order
from homeland_defense.sim.state.events import Happening
from homeland_defense.ui.field import marks
from homeland_defense.ui.field.painter import centre
from homeland_defense.ui.kit import Action, Choice, Dialog, Ui
from homeland_defense.ui.kit.keys import TOWER_ACTIONS, UPGRADE_ACTIONS
from homeland_defense.ui.match import messages, tower_panels, waves
from homeland_defense.ui.match.session import Told
from homeland_defense.ui.match.stage import Stage
from homeland_defense.ui.match.tutorial import Tutorial
from homeland_defense.ui.match.villager_orders import Leader

ENDING_SECONDS = 2.4
_WAYS = {"north": (0, -1), "west": (-1, 0), "south": (0, 1), "east": (1, 0)}


class MatchScreen(Stage):
    """Calls `on_finish` once the match is over, and `on_frame` after every update.

    `on_quit` leaves it to be continued later, so only restarting and abandoning, where they are offered, ask first.
    """

    def __init__(
        self,
        match: Match,
        opponent_label: str,
        on_finish: Action,
        on_quit: Action,
        on_restart: Action | None,
        blind: bool = False,
        on_abandon: Action | None = None,
        on_frame: Action | None = None,
    ) -> None:
        super().__init__(match, match.advance, opponent_label, blind)
        self._on_finish, self._on_quit, self._on_restart = on_finish, on_quit, on_restart
        self._on_abandon, self._on_frame = on_abandon, on_frame
        self.session.paused = match.tick > 0
        self.leader = Leader(self.session, self.cursor, self.window.audio) if self.session.escort else None
        self.tutorial = Tutorial(self.session)
        self._offer: Weapon | None = None
        self._ending: float | None = None  # seconds since the match ended
        self._bind_orders()
        self.session.listen((Happening.SOLD, Happening.UNDONE), self._let_go_of_sold)
        self.session.held = self.tutorial.holding

    @property
    def shows_news(self) -> bool:
        return super().shows_news and self.tutorial.step is None

    def on_update(self, delta_time: float) -> None:
        self.let_pass(delta_time, stopped=bool(self.menu_open or self.dialog or self.tutorial.holding))
        self.tutorial.advance()
        self.session.held = self.tutorial.holding
        if self._on_frame:
            self._on_frame()
        if self.match.over:
            self._end(delta_time)

    def draw_scene(self) -> None:
        self.aim()
        self.cursor.draw(self._offer)
        if self.leader:
            self.leader.draw()
        if plot := self.tutorial.plot:
            marks.beckon(self.field.painter, plot, self.window.decoration_time)
        self.draw_field(plot)

    def compose(self, ui: Ui) -> None:
        layout, session, self._offer = self.layout, self.session, None
        self.compose_words(ui)
        plot = session.selected
        if plot and session.is_free(plot) and session.armed is None and not self.cursor.by_keys:
            self._offer = tower_panels.plot_menu(ui, layout, session, plot)
        dock = layout.dock
        if self.leader:
            dock, card = layout.escort_dock
            self.leader.compose_over_field(ui, layout)
            ui.part("party", self.leader.compose_card, card)
        ui.part("cards", tower_panels.cards, dock, session)
        if session.armed is not None:
            ui.part("in hand", tower_panels.in_hand, layout.inspector, session, session.armed)
        elif session.tower and session.watched is None:
            self._offer = tower_panels.tower_panel(ui, layout.inspector, session, session.tower)
            if self.sale.words:
                self.sale.compose(ui, layout, tower_panels.panel_of(layout.inspector, session, session.tower))
        ui.part(
            "wave",
            waves.panel,
            layout.wave,
            session,
            partial(waves.call_button, session=session, seconds=self.window.decoration_time),
        )
        self.compose_panels(ui)
        self._compose_notes(ui)
        if self.menu_open:
            self._compose_menu(ui)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.shift_held = bool(modifiers & key.MOD_SHIFT)
        super().on_mouse_press(x, y, button, modifiers)

    def on_field_click(self, button: int) -> None:
        self.cursor.by_keys = False
        self.aim()
        leader = self.leader if self.session.armed is None else None
        if button == arcade.MOUSE_BUTTON_LEFT:
            if leader:
                leader.press(self.pointer)
            else:
                self.cursor.click(repeat=self.shift_held)
        elif leader and leader.leading:
            leader.send(self.shift_held)
        else:
            self.session.cancel()

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        super().on_mouse_drag(x, y, dx, dy, buttons, modifiers)
        if buttons & arcade.MOUSE_BUTTON_LEFT:
            self.aim()
            self.cursor.drag()

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        super().on_mouse_release(x, y, button, modifiers)
        self.cursor.release()
        if self.leader and button == arcade.MOUSE_BUTTON_LEFT:
            self.leader.release(self.pointer, self.shift_held)

    def open_menu(self) -> None:
        if not self.match.over:
            super().open_menu()

    def on_close_request(self) -> None:
        (self._on_finish if self.match.over else self._on_quit)()  # it is stored on the way out
        self.window.close()

    def _bind_orders(self) -> None:
        session = self.session
        for name, way in _WAYS.items():
            self.bind(name, partial(self._step, *way))
        for name, tower in zip(TOWER_ACTIONS, self.match.level.offered, strict=False):
            self.bind(name, partial(session.pick, tower))
        for choice, name in enumerate(UPGRADE_ACTIONS):
            self.bind(name, partial(session.upgrade, choice))
        self.bind("confirm", self._enter)
        self.bind("target", lambda: session.aim(session.tower.priority + 1 if session.tower else 0))
        self.bind("sell", session.sell)
        self.bind("undo", session.undo)
        self.bind("call_wave", partial(session.order, Order.CALL_WAVE))
        if session.company is not None:
            self.bind("archers", partial(session.pick, session.company))
        if leader := self.leader:
            self.bind("choose_party", leader.choose_party)
            self.bind("choose_villager", lambda: leader.choose_next(self.shift_held))
            self.bind("send_home", lambda: leader.send_home(self.shift_held))
            self.bind("halt", leader.halt)

    def _let_go_of_sold(self, event: Told) -> None:
        """For the keyboard the selection is the cursor, so there it stays."""
        if self.match.plots[event[3]] == self.session.selected and not self.cursor.by_keys:
            self.session.selected = None

    def _step(self, east: int, south: int) -> None:
        (self.leader if self.leader and self.leader.leading else self.cursor).step(east, south)

    def _enter(self) -> None:
        if self.session.armed is not None:
            self.session.build(self.cursor.target, self.session.armed)
        elif self.leader and self.leader.leading:
            self.leader.send(self.shift_held)

    def _compose_notes(self, ui: Ui) -> None:
        if self._ending is not None:
            self.compose_verdict(ui, min(1, self._ending * 4))
            return
        note, spare = self.corners
        if plot := self.tutorial.plot:  # the prompt keeps away from what it points at
            x, _ = self.layout.projection.to_screen(*centre(plot))
            spare, note = sorted((note, spare), key=lambda corner: abs(corner.center_x - x))
        if self.tutorial.step:
            messages.prompt(ui, note, self.tutorial, self.window.decoration_time)
        else:
            self.compose_news(ui)
        if self.session.paused:
            messages.paused(ui, spare, "Paused. You can still give orders.")
        elif self.match.waves and not self.tutorial.step and waves.is_awaited(self.session):
            messages.hint(ui, spare, "The field is clear. Call the next wave.", "flag", "call_wave")

    def _compose_menu(self, ui: Ui) -> None:
        ways = {"Restart": self._on_restart, "Abandon": self._on_abandon}
        giving_up: dict[str, Action] = {
            verb: partial(self._confirm, verb, way) for verb, way in ways.items() if way
        }
        rows = [row for row in (giving_up, {"Save and leave": self._on_quit}) if row]
        self.compose_menu(ui, rows)

    def _confirm(self, verb: str, action: Action) -> None:
        choices = Choice("Keep playing", style="primary"), Choice(verb, action, "danger")
        self.ask(Dialog(f"{verb} this match?", "The match so far will be lost.", choices))

    def _end(self, seconds: float) -> None:
        if self._ending is None:
            self._ending = 0.0
            self.session.armed = self.session.selected = None
            if self.match.won:
                self.field.effects.celebrate()
            elif not self.session.escort:
                self.field.effects.collapse()
        elif self._ending < ENDING_SECONDS:
            self._ending += seconds
            if self._ending >= ENDING_SECONDS:
                self._on_finish()
