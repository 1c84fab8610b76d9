"""A match on show, whether played or replayed: the field, the top bar, the inspector and the pace."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial

import numpy as np
from arcade import MOUSE_BUTTON_LEFT, MOUSE_BUTTON_RIGHT, key
from arcade.types import LBWH

from homeland_defense.match.match import Match
from homeland_defense.ui import sprites
from homeland_defense.ui.field.painter import Plot, centre
from homeland_defense.ui.field.projection import Projection
from homeland_defense.ui.field.view import FieldView
from homeland_defense.ui.kit import Action, Box, Point, Ui, theme
from homeland_defense.ui.match import blind_panel, messages, pause_menu, top_bar, tower_panels, waves
from homeland_defense.ui.match.alarms import Alarms
from homeland_defense.ui.match.cursor import Cursor
from homeland_defense.ui.match.fear_marks import FearMarks
from homeland_defense.ui.match.fear_panel import FearPanel, Sale
from homeland_defense.ui.match.feedback import Feedback
from homeland_defense.ui.match.layout import Layout, layout_for
from homeland_defense.ui.match.minds import Minds
from homeland_defense.ui.match.news_board import NewsBoard
from homeland_defense.ui.match.outlook import Outlook
from homeland_defense.ui.match.session import SPEEDS, Session
from homeland_defense.ui.match.steering import PANS, ZOOMS, Steering
from homeland_defense.ui.shell.screen import Screen
from homeland_defense.ui.words import WORDS

SMOOTH_FRAME = 0.04  # seconds; with slower frames, panels that took turns would be seen to lag
LONGEST_WAIT = 0.045  # seconds, for a frame without a tick


@lru_cache(1)
def _seen_through(layout: Layout, projection: Projection) -> Layout:
    return replace(layout, projection=projection)


class Stage(Screen):
    """A blind stage has no `minds`, and so shows nothing that could give the opponent away."""

    keeps_focus = False
    music = "match"
    puts_off_collecting = True

    def __init__(self, match: Match, advance: Callable[[int], None], opponent: str, blind: bool) -> None:
        super().__init__()
        self.match, self._opponent = match, opponent
        self._emblem = sprites.emblem_of("mystery" if blind else match.warband.opponent.word)
        self.field = FieldView(self.window.ctx, match)
        self.session = session = Session(match, advance, self.field, self.refuse, blind)
        self.cursor = Cursor(session)
        self.feedback = Feedback(session, self.window.audio)
        self.minds = None if blind else Minds(session, self.feedback, self.window.audio)
        self.alarms = Alarms(session, self.feedback, self.window.audio)
        self.fears = FearMarks(session)
        self.outlook = Outlook(session)
        self.news = None if blind else NewsBoard(session)
        self.fear_panel = self.minds and FearPanel(session, self.fears, self.outlook, self.minds)
        self.sale = Sale(session, self.fears)
        self.menu_open = False
        self._put_off = 0.0  # seconds since the last frame that had time to spare
        self._actions: dict[str, Action] = {}
        self._keys_down: set[int] = set()
        self.shift_held = False  # at the latest key or click
        self.bind("pause", session.toggle_pause)
        self.bind("speed", lambda: session.set_speed(SPEEDS.index(session.speed) + 1))
        self._steering = Steering(self.field.camera)
        for name in PANS:
            self.bind(name)
        for name, notches in ZOOMS.items():
            self.bind(name, partial(self._zoom, notches))
        if self.minds:
            self.bind("read_mind", self._read_next_mind)
        self.bind("danger", self.outlook.choose_next)

    @property
    def layout(self) -> Layout:
        """With the camera's projection."""
        layout, camera = self._fitted_layout, self.field.camera
        return layout if camera.zoom == 1 else _seen_through(layout, camera.projection)

    @property
    def _fitted_layout(self) -> Layout:
        return layout_for(self.window.ui.screen, self.match.level.map, len(self.match.level.offered))

    @property
    def shows_news(self) -> bool:
        """False while its words are not on show, so that no marker stands without its words."""
        return not self.match.over

    @property
    def corners(self) -> tuple[Box, Box]:
        """Where the brief or a lesson goes, and where a hint does."""
        layout, preview = self._fitted_layout, self.session.preview
        if preview and not self.match.waves:  # the brief must not hide where the first wave comes from
            entries = self.match.level.drawn.entries
            x, y = np.transpose([centre(plot) for entry in preview.entries for plot in entries[entry]])
            if layout.prefers_spare(x, y):
                return layout.spare, layout.note
        return layout.note, layout.spare

    @property
    def notice_y(self) -> float:
        """Above the cards, since the top of the field has words of its own."""
        return self._fitted_layout.dock.y - 52

    @property
    def _news_room(self) -> Box:
        """What the column has left. A tower's panel or an open mind leaves nothing."""
        layout, session = self._fitted_layout, self.session
        if session.armed is not None:
            taken: float = tower_panels.IN_HAND
        elif self.fear_panel and session.watched is None and session.tower is None:
            taken = self.fear_panel.height
        else:
            return layout.inspector._replace(height=0)
        top = layout.inspector.y + taken + 6
        return layout.inspector._replace(y=top, height=layout.overlay.y - 8 - top)

    @property
    def pointer(self) -> Point:
        """In design units, y up."""
        x, y = self.controls.pointer
        return x, self.window.ui.screen.height - y

    @property
    def _asked_about(self) -> Plot | None:
        """The plot of which the raiders' beliefs are explained."""
        if self.session.armed is not None or self.session.led or self.cursor.raider is not None:
            return None
        pointed = self.cursor.plot or (self.fear_panel and self.fear_panel.pointed(*self.controls.pointer))
        return (
            pointed if pointed in self.fears.fears or pointed in self.fears.decoys else self.session.selected
        )

    def bind(self, name: str, action: Action = lambda: None) -> None:
        """Give this screen one of `keys.ACTIONS`. One that lasts while its key is `held` needs no `action`."""
        self._actions[name] = action

    def held(self, name: str) -> bool:
        return any(self.window.keys.does(symbol, name) for symbol in self._keys_down)

    def refuse(self, reason: str) -> None:
        self.window.audio.play("refusal")
        self.notify(reason)

    def chores(self) -> list[Action]:
        """What would make its first frame slow: painting the land, the lettering, and the first sprites."""
        return [self.aim, self.refresh, self.draw_scene]

    def on_hide_view(self) -> None:
        self._keys_down.clear()

    def on_deactivate(self) -> None:
        self.session.paused = not self.match.over
        self._keys_down.clear()  # their release will go to another window

    def on_hide(self) -> None:
        self.on_deactivate()

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        super().on_mouse_motion(x, y, dx, dy)
        self.cursor.by_keys = False

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        self.controls.pointer = self.window.ui.from_window(x, y)
        if not self.controls.cover(*self.controls.pointer):
            self.field.camera.zoom_by(scroll_y, self.pointer)

    def on_scene_press(self, x: float, y: float, button: int) -> None:
        if button == MOUSE_BUTTON_LEFT:
            self.on_field_click(button)
        else:
            self._steering.grip(self.pointer)

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        if self._steering.gripping:
            self.on_mouse_motion(x, y, dx, dy)
            self._steering.drag(self.pointer)
        else:
            super().on_mouse_drag(x, y, dx, dy, buttons, modifiers)

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        super().on_mouse_release(x, y, button, modifiers)
        if button != MOUSE_BUTTON_LEFT and self._steering.let_go() and button == MOUSE_BUTTON_RIGHT:
            self.on_field_click(button)

    def on_field_click(self, button: int) -> None:
        """The left button was pressed on the field, or the right one clicked there without a drag."""

    def _zoom(self, notches: int) -> None:
        self.field.camera.zoom_by(notches, self.layout.open_ground.center)

    def on_scene_key(self, symbol: int, modifiers: int) -> None:
        if self.menu_open:
            return
        self._keys_down.add(symbol)
        self.shift_held = bool(modifiers & key.MOD_SHIFT)
        if name := next((name for name in self._actions if self.window.keys.does(symbol, name)), None):
            selected = self.session.selected
            self._actions[name]()
            if (plot := self.session.selected) and plot != selected:
                self.field.camera.bring_into(self.layout.open_ground, *centre(plot))

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._keys_down.discard(symbol)

    def _read_next_mind(self) -> None:
        if self.minds and not self.minds.watch_next(-1 if self.shift_held else 1):
            self.refuse("No raider is on the field")

    def back(self) -> None:
        if self.menu_open:
            self.menu_open = self.keeps_focus = False
            self.controls.focus = None
        elif not self.session.cancel():
            self.open_menu()

    def open_menu(self) -> None:
        self.menu_open = self.keeps_focus = True

    def start_afresh(self) -> None:
        """The match has leapt to another tick."""
        self.field.effects.clear()
        if (self.session.watched or 0) >= len(self.match.members):  # a reserve who has yet to join
            self.session.watched = None
        self.session.catch_up()
        for part in self.feedback, self.minds, self.alarms, self.fears, self.outlook, self.news, self.sale:
            if part:
                part.start_afresh()
        self.busy = False

    def let_pass(self, seconds: float, stopped: bool) -> None:
        tick = self.match.tick
        played = 0.0 if stopped else self.session.play(seconds)
        # Work that can wait is left to the frames in which no tick falls.
        self._put_off = self._put_off + seconds if self.match.tick != tick else 0.0
        if self._put_off > LONGEST_WAIT:
            self._put_off = 0.0
        self.busy = played > 0 and seconds < SMOOTH_FRAME
        read_a_mind = self.minds and self.minds.advance(played)
        shown = seconds if played or not self.session.paused else 0  # passing signs wait out a pause
        self.feedback.advance(seconds)  # but words would bury the towers while the player plans
        self.alarms.advance(shown)
        self.outlook.advance()
        spare = not (self._put_off or read_a_mind)
        spare &= not self.fears.advance(seconds, self.outlook.turnings, spare)
        if self.news and played:
            spare &= not self.news.advance(seconds, spare)
        if self.news:
            self.news.fit(self._news_room)
        self.turns = 2 * spare
        self.sale.advance()
        if self._keys_down:
            self._steering.pan(self.held, seconds)
        calm = self.window.settings.reduced_motion
        self.field.advance(seconds if self.match.over else played, seconds, calm)

    def aim(self) -> None:
        """Fit the field to the window, and find what the pointer is on."""
        layout, ui = self._fitted_layout, self.window.ui
        self.field.fit(layout.projection, LBWH(0, 0, layout.screen.width, layout.screen.height), ui.pixels)
        self.cursor.point(None if self.controls.cover(*self.controls.pointer) else self.pointer)

    def draw_field(self, unveiled: Plot | None = None) -> None:
        """Whatever would hide the cursor's plot, or else the `unveiled` one, turns see-through."""
        if not self._put_off:  # and before drawing, or writing to a sheet would wait for the graphics card
            self.field.load_ahead()
        session, asked = self.session, self._asked_about
        self.fears.draw(asked)
        self.outlook.draw(self.fear_panel.turnings(asked) if self.fear_panel and asked else [])
        if not self.outlook.showing and session.watched is None:  # one set of lines at a time
            self.alarms.draw()
        if self.minds:
            self.minds.draw(arcs=not self.outlook.showing)
        if self.news and self.shows_news:
            self.news.draw()
        waves.mark_entries(self.session, self.window.decoration_time)
        self.window.default_camera.use()
        target = self.cursor.target if self.cursor.raider is None else None
        cursor = target if target in session.plots else session.selected or unveiled
        self.field.draw(cursor, session.led, building=session.armed is not None)

    def compose_words(self, ui: Ui) -> None:
        """What floats over the field, under every panel."""
        layout = self.layout
        if self.field.camera.settled:
            ui.part("counts", self._compose_counts)
        else:  # they must keep pace with the ground
            self._compose_counts(ui)
        if self.minds:
            self.minds.compose_tags(ui, layout)
        self.feedback.compose(ui, layout)
        ui.part("compass", waves.compass, 52, layout.screen.bottom - 50)

    def _compose_counts(self, ui: Ui) -> None:
        self.outlook.compose_tags(ui, self.layout)
        named = dict.fromkeys(self.outlook.feared, theme.VIOLET)
        if self.news and self.shows_news:
            named |= self.news.named
        self.fears.compose_letters(ui, self.layout, named)

    def compose_panels(self, ui: Ui) -> None:
        """All but the dock, and but the inspector while a tower is selected."""
        layout, session, minds = self.layout, self.session, self.minds
        if session.armed is not None:
            pass  # the inspector describes what is in hand
        elif minds and session.watched is not None:
            ui.part("mind", minds.compose_mind, layout.inspector, session.watched)
        elif session.tower is None:
            if self.fear_panel:
                ui.part("fears", self.fear_panel.compose, layout.inspector)
            else:
                ui.part(
                    "tally",
                    blind_panel.panel,
                    layout.inspector,
                    self.match.level.kinds,
                    self.feedback.fates,
                    WORDS[self.match.level.mode].success,
                )
        # An open mind takes the room of this panel, and so does advice on a sale.
        if session.armed is not None or (session.watched is None and not self.sale.words):
            ui.part("outlook", self.outlook.compose_panel, layout)
        ui.part(
            "top bar",
            top_bar.compose,
            layout.top_bar,
            session,
            self._opponent,
            self._emblem,
            self.feedback.alarm,
            self.open_menu,
        )
        # The pointer rests on an ambush just built, so during a fight the tip would hide the fight.
        asked = self._asked_about
        if session.planning and asked in (self.cursor.plot, session.selected):
            self.fears.compose_tip(
                ui, layout, None if self.sale.words and asked == session.selected else asked
            )

    def compose_news(self, ui: Ui) -> None:
        level = self.match.level
        if self.news and self.news.lines and (room := self._news_room).height:
            ui.part("news", self.news.compose, room)
        elif not self.match.waves and level.brief and not level.tutorial:
            ui.part("brief", messages.brief, self.corners[0], level.title, level.brief)

    def compose_menu(self, ui: Ui, rows: Sequence[Mapping[str, Action]]) -> None:
        asides = {
            "Settings": self.opener("settings"),
            "Bestiary": self.opener("bestiary", self.match.level),
        }
        keys = ui.keys.listed(self._actions) | {"Let go, or open this menu": ["Esc"]}
        pause_menu.compose(ui, self.match.level, [{"Resume": self.back}, asides, *rows], keys)

    def compose_verdict(self, ui: Ui, strength: float) -> None:
        words = WORDS[self.match.level.mode]
        messages.banner(ui, self.layout, words.won if self.match.won else words.lost, strength)
