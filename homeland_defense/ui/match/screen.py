"""The match screen: it joins the session, the field, the panels and the input."""

from functools import partial

import arcade
from arcade import key
from arcade.types import LBWH

from homeland_defense.sim.commands import Order
from homeland_defense.sim.match import Match
from homeland_defense.sim.rules import TOWERS, Weapon
from homeland_defense.ui import sprites
from homeland_defense.ui.field import marks
from homeland_defense.ui.field.view import FieldView
from homeland_defense.ui.kit import Action, Choice, Dialog, Screen, Ui
from homeland_defense.ui.kit.screen import ARROWS
from homeland_defense.ui.match import building, menu, notes, top_bar, waves
from homeland_defense.ui.match.cursor import Cursor
from homeland_defense.ui.match.feedback import Feedback
from homeland_defense.ui.match.layout import Layout, layout_for
from homeland_defense.ui.match.minds import OVERLAYS, Minds
from homeland_defense.ui.match.session import SPEEDS, Session
from homeland_defense.ui.match.tutorial import Tutorial

ENDING_SECONDS = 2.4


class MatchScreen(Screen):
    """Calls `on_finish` once the match is over, and `on_quit` or `on_restart` if the player gives it up."""

    keeps_focus = False
    music = "match"

    def __init__(
        self, match: Match, opponent_label: str, on_finish: Action, on_quit: Action, on_restart: Action
    ) -> None:
        super().__init__()
        self.match, self._opponent = match, opponent_label
        self._on_finish, self._on_quit, self._on_restart = on_finish, on_quit, on_restart
        emblem = f"emblem/{match.warband.opponent.word}"
        self._emblem = emblem if emblem in sprites.anchors() else "emblem/solo"
        self.field = FieldView(self.window.ctx, match)
        self.session = Session(match, self.field, self._refuse)
        self.cursor = Cursor(self.session)
        self.feedback = Feedback(self.session, self.window.audio)
        self.minds = Minds(self.session, self.feedback)
        self.tutorial = Tutorial(self.session)
        self._menu_open = False
        self._offer: Weapon | None = None
        self._seconds = 0.0
        self._ending: float | None = None  # seconds since the match ended
        self._keys = self._bind_keys()

    @property
    def layout(self) -> Layout:
        return layout_for(self.window.ui.screen, self.match.level.map)

    def on_update(self, delta_time: float) -> None:
        self._seconds += delta_time
        stopped = self._menu_open or self.dialog or self.tutorial.holding
        played = 0.0 if stopped else self.session.play(delta_time)
        self.tutorial.advance()
        self.minds.advance(played, delta_time)
        self.feedback.advance(delta_time if played or not self.session.paused else 0)
        self.field.effects.advance(delta_time if self.match.over else played, delta_time, self.field.damage)
        if self.match.over:
            self._end(delta_time)

    def draw_scene(self) -> None:
        self._aim()
        self.minds.draw()
        waves.mark_entries(self.session, self._seconds)
        self.cursor.draw(self._offer)
        if plot := self.tutorial.plot:
            marks.beckon(self.field.painter, plot, self._seconds)
        self.window.default_camera.use()
        target = self.cursor.target if self.cursor.raider is None else None
        self.field.draw(target if target in self.session.plots else self.session.selected)

    def compose(self, ui: Ui) -> None:
        layout, session, self._offer = self.layout, self.session, None
        self.minds.compose_tags(ui, layout)
        self.feedback.compose(ui, layout)
        waves.compass(ui, 52, layout.screen.bottom - 50)
        if (
            session.selected
            and session.is_free(session.selected)
            and session.armed is None
            and not self.cursor.by_keys
        ):
            self._offer = building.plot_menu(ui, layout, session, session.selected)
        building.cards(ui, layout.dock, session)
        if session.watched is not None:
            self.minds.compose_mind(ui, layout.inspector, session.watched)
        elif session.tower:
            self._offer = building.tower_panel(ui, layout.inspector, session, session.tower)
        else:
            self.minds.compose_warband(ui, layout.inspector)
        self.minds.compose_overlay(ui, layout.overlay)
        waves.panel(ui, layout.wave, session)
        top_bar.compose(
            ui, layout.top_bar, session, self._opponent, self._emblem, self.feedback.alarm, self._open_menu
        )
        self._compose_notes(ui, layout)
        if self._menu_open:
            actions: dict[str, Action] = {
                "Resume": self.back,
                "Restart": partial(self._confirm, "Restart", self._on_restart),
                "Abandon": partial(self._confirm, "Abandon", self._on_quit),
            }
            menu.compose(ui, self.match.level.title, self.match.level.brief, actions)

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        super().on_mouse_motion(x, y, dx, dy)
        self.cursor.by_keys = False

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._shift_held = bool(modifiers & key.MOD_SHIFT)
        super().on_mouse_press(x, y, button, modifiers)

    def on_scene_press(self, x: float, y: float, button: int) -> None:
        self.cursor.by_keys = False
        self._aim()
        if button == arcade.MOUSE_BUTTON_LEFT:
            self.cursor.click(repeat=self._shift_held)
        else:
            self.session.cancel()

    def on_scene_key(self, symbol: int, modifiers: int) -> None:
        if self._menu_open:
            return
        if symbol in ARROWS:
            self.cursor.step(*ARROWS[symbol])
        elif symbol == key.M:
            if not self.minds.watch_next(-1 if modifiers & key.MOD_SHIFT else 1):
                self._refuse("No raider is on the field")
        elif symbol in self._keys:
            self._keys[symbol]()

    def back(self) -> None:
        if self._menu_open:
            self._menu_open = self.keeps_focus = False
            self.controls.focus = None
        elif not self.session.cancel():
            self._open_menu()

    def on_deactivate(self) -> None:
        self.session.paused = not self.match.over

    def on_close_request(self) -> None:
        if not self.match.over:
            self._confirm("Quit", self._quit_game)
        else:  # the result is stored on the way out
            self._on_finish()
            self.window.close()

    def _bind_keys(self) -> dict[int, Action]:
        session, minds = self.session, self.minds
        keys: dict[tuple[int, ...], Action] = {
            (key.KEY_1, key.NUM_1): partial(session.pick, TOWERS[0]),
            (key.KEY_2, key.NUM_2): partial(session.pick, TOWERS[1]),
            (key.ENTER, key.NUM_ENTER): self._build_in_hand,
            (key.Q,): partial(session.upgrade, 0),
            (key.W,): partial(session.upgrade, 1),
            (key.T,): lambda: session.aim(session.tower.priority + 1 if session.tower else 0),
            (key.S, key.DELETE): session.sell,
            (key.Z, key.BACKSPACE): session.undo,
            (key.N,): partial(session.order, Order.CALL_WAVE),
            (key.D,): lambda: minds.show_danger(OVERLAYS.index(minds.overlay) + 1),
            (key.SPACE, key.P, key.PAUSE): session.toggle_pause,
            (key.F,): lambda: session.set_speed(SPEEDS.index(session.speed) + 1),
        }
        return {symbol: action for symbols, action in keys.items() for symbol in symbols}

    def _build_in_hand(self) -> None:
        if self.session.armed is not None:
            self.session.build(self.cursor.target, self.session.armed)

    def _aim(self) -> None:
        """Fit the field to the window, and find what the pointer is on."""
        layout, ui, (x, y) = self.layout, self.window.ui, self.controls.pointer
        width, height = layout.screen.width, layout.screen.height
        self.field.fit(
            layout.projection, LBWH(0, 0, width, height), (round(width * ui.scale), round(height * ui.scale))
        )
        self.cursor.point(None if self.controls.cover(x, y) else (x, height - y))

    def _compose_notes(self, ui: Ui, layout: Layout) -> None:
        match = self.match
        if self._ending is not None:
            notes.banner(
                ui,
                layout,
                "The house stands" if match.won else "The house has fallen",
                min(1, self._ending * 4),
            )
            return
        if self.tutorial.step:
            notes.prompt(ui, layout.note, self.tutorial, self._seconds)
        elif self.minds.news_seconds > 0:
            notes.news(ui, layout.note, "What changed", self.minds.news)
        elif not match.waves and match.level.brief and not match.level.tutorial:
            notes.news(ui, layout.note, "The siege", [match.level.brief])
        if self.session.paused:
            notes.paused(ui, layout)

    def _refuse(self, reason: str) -> None:
        self.window.audio.play("refusal")
        self.notify(reason)

    def _open_menu(self) -> None:
        if not self.match.over:
            self._menu_open = self.keeps_focus = True

    def _confirm(self, verb: str, action: Action) -> None:
        choices = Choice("Keep playing", style="primary"), Choice(verb, action, "danger")
        self.ask(Dialog(f"{verb} this siege?", "The match so far will be lost.", choices))

    def _quit_game(self) -> None:
        self._on_quit()
        self.window.close()

    def _end(self, seconds: float) -> None:
        if self._ending is None:
            self._ending = 0.0
            self.session.armed = self.session.selected = None
            (self.field.effects.celebrate if self.match.won else self.field.effects.collapse)()
        elif self._ending < ENDING_SECONDS:
            self._ending += seconds
            if self._ending >= ENDING_SECONDS:
                self._on_finish()
