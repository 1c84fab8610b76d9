"""What the window needs from macOS that pyglet does not pass on. Call these only there."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

_CANCEL, _TERMINATE_NOW = 0, 1  # NSApplicationTerminateReply
_KEY_EVENTS = (10, 11)  # NSEventTypeKeyDown and NSEventTypeKeyUp


def _cocoa() -> Any:
    return import_module("pyglet.app.cocoa")


def ask_before_quitting(may_quit: Callable[[], bool]) -> None:
    """Cmd-Q, the Dock's Quit and logging out end the process at once, unless its delegate objects."""

    @_cocoa()._AppDelegate_Implementation._AppDelegate.method("Q@")
    def applicationShouldTerminate_(_delegate: object, _application: object) -> int:
        return _TERMINATE_NOW if may_quit() else _CANCEL


def key_code() -> int | None:
    """The place on the keyboard of the key whose event is being handled."""
    event = _cocoa().NSApplication.sharedApplication().currentEvent()
    return event.keyCode() if event and event.type() in _KEY_EVENTS else None
