"""Evens out what differs between Windows, macOS and Linux, so that screens get the same events on each."""

from typing import Any

import pyglet
from arcade import MOUSE_BUTTON_LEFT, MOUSE_BUTTON_RIGHT, key

from homeland_defense.ui.shell import macos
from homeland_defense.ui.shell.keyboard_layouts import MACOS_PLACES, X11_PLACES, hotkey_symbol

_BORDERS, _BARS = 16, 88  # the room that a window's frame, its title and the task bar take, across and down


def on_macos() -> bool:
    return pyglet.compat_platform == "darwin"


def full_screen_shortcut() -> str:
    return "Ctrl+Cmd+F" if on_macos() else "F11"


def room_for_window() -> tuple[int, int]:
    """The largest window that fits the desktop, in the units of a window's size."""
    screen = pyglet.display.get_display().get_default_screen()
    scale = 1 if on_macos() else screen.get_scale()  # only macOS measures its screens in those units too
    return int(screen.width / scale) - _BORDERS, int(screen.height / scale) - _BARS


class NativeWindow(pyglet.window.Window):
    """Comes between arcade's window and pyglet's, and adds the event `on_full_screen_key`."""

    _control_click = False  # the left button is down, and stands for the right

    def __init__(self, **options: Any) -> None:
        super().__init__(file_drops=True, **options)  # arcade does not pass this option on
        if on_macos():
            macos.ask_before_quitting(self._close_for_quit)
        elif pyglet.compat_platform == "win32":  # where a new window may open partly off the screen
            screen, (width, height) = self.screen, self.get_framebuffer_size()
            self.set_location(
                screen.x + (screen.width - width) // 2, screen.y + (screen.height - height) * 2 // 5
            )

    def dispatch_event(self, *event: Any) -> None:
        match event:
            case ("on_key_press" | "on_key_release") as name, symbol, modifiers:
                self._dispatch_key(name, symbol, modifiers)
            case ("on_mouse_press" | "on_mouse_release" | "on_mouse_drag") as name, *place, button, modifiers:
                if name == "on_mouse_press":
                    self._control_click = on_macos() and bool(modifiers & key.MOD_CTRL)
                if self._control_click and button == MOUSE_BUTTON_LEFT:
                    button = MOUSE_BUTTON_RIGHT
                super().dispatch_event(name, *place, button, modifiers)
            case _:
                super().dispatch_event(*event)

    def _dispatch_key(self, name: str, symbol: int | None, modifiers: int) -> None:
        if on_macos() and (code := macos.key_code()) is not None:
            symbol = hotkey_symbol(symbol, MACOS_PLACES.get(code))
        if symbol is None:
            return
        if name == "on_key_release":
            super().dispatch_event(name, symbol, modifiers)
        elif symbol == key.F11 or (
            symbol == key.F and modifiers & key.MOD_CTRL and modifiers & key.MOD_COMMAND
        ):
            super().dispatch_event("on_full_screen_key")
        elif not modifiers & key.MOD_COMMAND:  # Cmd-W and its like are no orders
            super().dispatch_event(name, symbol, modifiers)

    def _event_text_symbol(self, event: Any) -> tuple[str | None, int | None]:
        """Only pyglet's X11 window calls this, and nothing else there knows the key's place."""
        text, symbol = super()._event_text_symbol(event)
        return text, hotkey_symbol(symbol, X11_PLACES.get(event.xkey.keycode))

    def _close_for_quit(self) -> bool:
        """As the close button does. False if the window stays open, to ask or to report something."""
        if self.context is not None:
            pyglet.event.EventDispatcher.dispatch_event(self, "on_close")  # at once, never queued
        return self.context is None


NativeWindow.register_event_type("on_full_screen_key")
