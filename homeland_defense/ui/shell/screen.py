"""The base of every view: it turns the window's events into presses of controls."""

from functools import partial

import arcade
from arcade import key
from pyglet.image.atlas import AllocatorException

from homeland_defense.ui.kit import theme
from homeland_defense.ui.kit.controls import Action, Control, Controls
from homeland_defense.ui.kit.dialog import Choice, Dialog
from homeland_defense.ui.kit.widgets import Ui
from homeland_defense.ui.shell.window import GameWindow

ARROWS = {key.LEFT: (-1, 0), key.RIGHT: (1, 0), key.UP: (0, -1), key.DOWN: (0, 1)}
CONFIRM = (key.ENTER, key.NUM_ENTER, key.SPACE)


class Screen(arcade.View):
    """A subclass describes its interface in `compose`, every frame, over whatever `draw_scene` drew.

    Tab and the arrows move the focus, Enter and Space press, and Escape goes back. Where `keeps_focus` is
    false, those keys belong to the scene until Tab moves into the interface, and again after Escape.
    """

    window: GameWindow
    keeps_focus = True
    music: str | None = "menu"
    busy = False  # whether its parts may take turns to be composed, until the player does something
    puts_off_collecting = False  # whether its frames have no time for the collection of old garbage
    turns = 1  # how many of them are composed in such a frame

    def __init__(self) -> None:
        super().__init__(background_color=theme.PANEL)
        self.controls = Controls()
        self.controls.focus_shown = self.window.ui.controls.focus_shown
        self.dialog: Dialog | None = None
        self._focus_under_dialog: str | None = None
        self._dragged: str | None = None
        self._disturbed = True  # by input, since the last frame
        self._notice, self._notice_seconds = "", 0.0

    def compose(self, ui: Ui) -> None:
        raise NotImplementedError

    def draw_scene(self) -> None:
        self.clear()

    def back(self) -> None:
        """Escape was pressed."""

    def on_scene_press(self, x: float, y: float, button: int) -> None:
        """A click that missed the interface, in window coordinates."""

    def on_scene_key(self, symbol: int, modifiers: int) -> None:
        """A key that the interface had no use for."""

    def on_close_request(self) -> None:
        """The window's close button was pressed."""
        self.window.close()

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        self.notify("To watch a replay, drop it on the title screen or the history.")

    def go(self, screen: "Screen") -> None:
        self.window.show_view(screen)

    def usher(self, screen: "Screen", chores: list[Action]) -> None:
        """Go to a screen. Its `chores` only save its first frame some work, so none but a waiting screen does them."""
        self.go(screen)

    def open(self, name: str, *arguments: object) -> None:
        """Go to a screen by its name in `ui/screens.py`. It leads back to this one."""
        self.go(self.window.screens[name](self, *arguments))

    def opener(self, name: str, *arguments: object) -> Action:
        """`open`, as the action of a control."""
        return partial(self.open, name, *arguments)

    def ask(self, dialog: Dialog) -> None:
        if self.dialog is None:
            self._focus_under_dialog = self.controls.focus
        self.dialog, self.controls.focus = dialog, None

    def close_dialog(self) -> None:
        self.dialog, self.controls.focus = None, self._focus_under_dialog

    @property
    def notice_y(self) -> float:
        return 100

    def notify(self, text: str) -> None:
        """Show a line for a few seconds, without interrupting."""
        self._notice, self._notice_seconds = text, 2 + len(text) / 20 if text else 0

    def fade_notice(self, seconds: float) -> None:
        self._notice_seconds -= seconds

    def refresh(self, unhurried: bool = False) -> Controls:
        """Compose the interface as it now stands, so that no event meets a control that has gone."""
        self._disturbed = not unhurried
        try:
            self._compose_all(unhurried)
        except AllocatorException:
            self.window.ui.forget()
            self._compose_all()
        if self.controls.focused is None:
            self.controls.focus = None
            if (self.keeps_focus or self.dialog) and self.controls.usable:
                self.controls.focus_default()
                self._compose_all()
        return self.controls

    def on_draw(self) -> None:
        self.refresh(unhurried=not self._disturbed and self.window.ui.controls is self.controls and self.busy)
        self._disturbed = False
        self.draw_scene()
        self.window.default_camera.use()
        self.window.ui.present()

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        controls = self.controls
        before, controls.pointer = controls.at(*controls.pointer), self.window.ui.from_window(x, y)
        self._disturbed |= controls.at(*controls.pointer) is not before

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        controls = self.refresh()
        controls.pointer = self.window.ui.from_window(x, y)
        controls.focus_shown = False
        control = controls.at(*controls.pointer)
        if not (self.keeps_focus or self.dialog):
            controls.focus = None
        elif control and control.enabled:
            controls.focus = control.label
        if not controls.cover(*controls.pointer):
            self.on_scene_press(x, y, button)
        elif control and button == arcade.MOUSE_BUTTON_LEFT:
            self._dragged = control.label
            self._slide(control)
            self._press(control)

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, _buttons: int, _modifiers: int) -> None:
        self.on_mouse_motion(x, y, dx, dy)
        for control in self.refresh().usable:
            if control.label == self._dragged:
                self._slide(control)

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._dragged = None

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        controls = self.refresh()
        focused = controls.focused
        if self.dialog and self.dialog.entry is not None and symbol == key.SPACE:
            return
        if symbol == key.ESCAPE:
            self._escape()
        elif symbol == key.TAB:
            controls.focus_shown = True
            controls.focus_next(-1 if modifiers & key.MOD_SHIFT else 1)
        elif focused and symbol in ARROWS:
            controls.focus_shown = True
            across, down = ARROWS[symbol]
            if focused.nudge and across:
                focused.nudge(across)
            else:
                controls.focus_towards(across, down)
        elif focused and symbol in CONFIRM:
            controls.focus_shown = True
            self._press(focused)
        elif bound := next((control for control in controls.all if control.hotkey == symbol), None):
            self._press(bound)
        elif self.dialog is None:
            self.on_scene_key(symbol, modifiers)

    def on_text(self, text: str) -> None:
        if self.dialog:
            self.dialog.type(text)

    def on_text_motion(self, motion: int) -> None:
        if self.dialog and self.dialog.entry and motion == key.MOTION_BACKSPACE:
            self.dialog.entry = self.dialog.entry[:-1]

    def _compose_all(self, unhurried: bool = False) -> None:
        ui = self.window.ui
        ui.controls, ui.keys, ui.shrink = (
            self.controls,
            self.window.keys,
            self.window.settings.interface_scale,
        )
        ui.begin(unhurried, self.turns)
        self.compose(ui)
        if self.dialog:
            self.dialog.compose(ui, self._choose)
        if self._notice_seconds > 0:
            ui.notice(self._notice, min(1, self._notice_seconds * 3), self.notice_y)

    def _choose(self, choice: Choice) -> None:
        self.close_dialog()
        if choice.action:
            choice.action()

    def _escape(self) -> None:
        if self.dialog:
            self._choose(Choice("Escape"))
        elif self.controls.focus and not self.keeps_focus:
            self.controls.focus = None
        else:
            self.back()

    def _press(self, control: Control) -> None:
        if not control.enabled:
            self.window.audio.play("refusal")
        elif control.action:
            if control.sound:
                self.window.audio.play(control.sound)
            control.action()

    def _slide(self, control: Control) -> None:
        if control.slide:
            control.slide((self.controls.pointer[0] - control.box.x) / control.box.width)
