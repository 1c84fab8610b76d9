"""The match screen: a stage on which the player gives the orders."""

from functools import partial

import arcade
from arcade import key

from homeland_defense.content.rules import TOWERS, Weapon
from homeland_defense.match.match import Match
from homeland_defense.sim.state.commands import Order
from homeland_defense.ui.field import marks
from homeland_defense.ui.field.painter import centre
from homeland_defense.ui.kit import Action, Choice, Dialog, Ui
from homeland_defense.ui.match import messages, pause_menu, tower_panels, waves
from homeland_defense.ui.match.stage import Stage
from homeland_defense.ui.match.tutorial import Tutorial
from homeland_defense.ui.match.villager_orders import Leader
from homeland_defense.ui.shell.screen import ARROWS

ENDING_SECONDS = 2.4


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
        self._shift_held = False
        self._offer: Weapon | None = None
        self._ending: float | None = None  # seconds since the match ended
        self._bind_orders()

    def on_update(self, delta_time: float) -> None:
        self.let_pass(delta_time, stopped=bool(self.menu_open or self.dialog or self.tutorial.holding))
        self.tutorial.advance()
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
            marks.beckon(self.field.painter, plot, self.seconds)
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
        if session.tower and session.watched is None:
            self._offer = tower_panels.tower_panel(ui, layout.inspector, session, session.tower)
        ui.part("wave", waves.panel, layout.wave, session, partial(waves.call_button, session=session))
        self.compose_panels(ui)
        self._compose_notes(ui)
        if self.menu_open:
            self._compose_menu(ui)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._shift_held = bool(modifiers & key.MOD_SHIFT)
        super().on_mouse_press(x, y, button, modifiers)

    def on_scene_press(self, x: float, y: float, button: int) -> None:
        self.cursor.by_keys = False
        self.aim()
        leader = self.leader if self.session.armed is None else None
        if button == arcade.MOUSE_BUTTON_LEFT:
            if leader:
                leader.press(self.pointer)
            else:
                self.cursor.click(repeat=self._shift_held)
        elif leader and leader.leading:
            leader.send(self._shift_held)
        else:
            self.session.cancel()

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        super().on_mouse_release(x, y, button, modifiers)
        if self.leader and button == arcade.MOUSE_BUTTON_LEFT:
            self.leader.release(self.pointer, self._shift_held)

    def on_scene_key(self, symbol: int, modifiers: int) -> None:
        self._shift_held = bool(modifiers & key.MOD_SHIFT)
        if symbol in ARROWS and not self.menu_open:
            (self.leader if self.leader and self.leader.leading else self.cursor).step(*ARROWS[symbol])
        else:
            super().on_scene_key(symbol, modifiers)

    def open_menu(self) -> None:
        if not self.match.over:
            super().open_menu()

    def on_close_request(self) -> None:
        (self._on_finish if self.match.over else self._on_quit)()  # it is stored on the way out
        self.window.close()

    def _bind_orders(self) -> None:
        session = self.session
        self.bind(partial(session.pick, TOWERS[0]), key.KEY_1, key.NUM_1)
        self.bind(partial(session.pick, TOWERS[1]), key.KEY_2, key.NUM_2)
        self.bind(self._enter, key.ENTER, key.NUM_ENTER)
        self.bind(partial(session.upgrade, 0), key.Q)
        self.bind(partial(session.upgrade, 1), key.W)
        self.bind(lambda: session.aim(session.tower.priority + 1 if session.tower else 0), key.T)
        self.bind(session.sell, key.S, key.DELETE)
        self.bind(session.undo, key.Z, key.BACKSPACE)
        self.bind(partial(session.order, Order.CALL_WAVE), key.N)
        if leader := self.leader:
            self.bind(leader.choose_party, key.A)
            self.bind(lambda: leader.choose_next(self._shift_held), key.V)
            self.bind(lambda: leader.send_home(self._shift_held), key.H)
            self.bind(leader.halt, key.X)

    def _enter(self) -> None:
        if self.session.armed is not None:
            self.session.build(self.cursor.target, self.session.armed)
        elif self.leader and self.leader.leading:
            self.leader.send(self._shift_held)

    def _compose_notes(self, ui: Ui) -> None:
        if self._ending is not None:
            self.compose_verdict(ui, min(1, self._ending * 4))
            return
        note, spare = self.layout.note, self.layout.spare
        if plot := self.tutorial.plot:  # the prompt keeps away from what it points at
            x, _ = self.layout.projection.to_screen(*centre(plot))
            spare, note = sorted((note, spare), key=lambda corner: abs(corner.center_x - x))
        if self.tutorial.step:
            messages.prompt(ui, note, self.tutorial, self.seconds)
        else:
            self.compose_news(ui)
        if self.session.paused:
            messages.paused(ui, spare, "Paused. You can still give orders.")

    def _compose_menu(self, ui: Ui) -> None:
        ways = {"Restart": self._on_restart, "Abandon": self._on_abandon}
        giving_up: dict[str, Action] = {
            verb: partial(self._confirm, verb, way) for verb, way in ways.items() if way
        }
        rows = [row for row in (giving_up, {"Save and leave": self._on_quit}) if row]
        self.compose_menu(ui, rows, pause_menu.ORDER_KEYS + (pause_menu.LEADING_KEYS if self.leader else ()))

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
