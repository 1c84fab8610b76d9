"""The game's one window, and what its screens share."""

import gc
from collections.abc import Callable, Mapping
from typing import Any, Protocol, cast

import arcade
import pyglet

from homeland_defense.content.rules import Mode
from homeland_defense.job import Job
from homeland_defense.play.jobs import compile_each_mode
from homeland_defense.storage.settings import SettingsFile
from homeland_defense.ui import sprites
from homeland_defense.ui.kit import Dialog, Ui
from homeland_defense.ui.kit.keys import KeyMap
from homeland_defense.ui.shell.audio import Audio
from homeland_defense.ui.shell.io_thread import IoThread
from homeland_defense.ui.shell.native_window import NativeWindow, room_for_window

SMALLEST = (640, 360)
FRAME = 1 / 60
LONGEST_FRAME = 0.25  # seconds that one update may cover
ASLEEP = 5.0  # seconds; so long a gap between frames means that the computer was suspended
_COLLECTING = gc.get_threshold()


class _Shown(Protocol):
    """What the window asks of the `Screen` that it shows."""

    music: str | None
    dialog: Dialog | None
    puts_off_collecting: bool

    def ask(self, dialog: Dialog) -> None: ...
    def notify(self, text: str) -> None: ...
    def fade_notice(self, seconds: float) -> None: ...
    def on_close_request(self) -> None: ...


class GameWindow(arcade.Window, NativeWindow):
    seed: int | None = None  # of every match, if the command line gave one
    compiler: Job | None = None
    minimised = False

    def __init__(self, screens: Mapping[str, Callable[..., Any]]) -> None:
        self.screens = screens
        self.io_thread = IoThread()
        self.alerts: list[Dialog] = []
        self._compiled: set[Mode] = set()
        self.load_settings()
        wanted = self.settings.window_size
        share = min(1, *(room / side for room, side in zip(room_for_window(), wanted, strict=True)))
        width, height = (max(least, int(side * share)) for least, side in zip(SMALLEST, wanted, strict=True))
        # Multisampling triples the frame time on software GL; edges are smoothed where they are drawn.
        super().__init__(width, height, "Homeland Defense", resizable=True, antialiasing=False, vsync=True)
        self.set_minimum_size(*SMALLEST)
        icon = sprites.image("emblem/game").resize((64, 64))
        self.set_icon(pyglet.image.ImageData(*icon.size, "RGBA", icon.tobytes(), -4 * icon.width))
        self.ui = Ui(self)
        if self.settings.full_screen:
            self.set_fullscreen(True)

    @property
    def _shown(self) -> _Shown | None:
        return cast(_Shown | None, self.current_view)

    @property
    def decoration_time(self) -> float:
        """Seconds, for whatever moves only to please the eye. They stand still if motion is reduced."""
        return 0.0 if self.settings.reduced_motion else self.time

    def show_view(self, new_view: arcade.View) -> None:
        """Where frames must be short, young objects are collected in small lots and old ones not at all."""
        hurried = cast(_Shown, new_view).puts_off_collecting
        gc.set_threshold(*((_COLLECTING[0], 0, 10**9) if hurried else _COLLECTING))
        super().show_view(new_view)

    def start_compiling(self) -> None:
        self.compiler = Job(compile_each_mode)
        self.set_draw_rate(4 * FRAME)  # on software GL, drawing would take cores from the compiler

    def compiling(self, mode: Mode = Mode.SIEGE) -> bool:
        """Whatever needs a mode's kernels waits for this. If the compiler fails, it compiles them itself."""
        return self.compiler is not None and self.compiler.running and mode not in self._compiled

    def load_settings(self) -> None:
        self.settings_file = SettingsFile()
        self.settings = self.settings_file.settings
        self.audio, self.keys = Audio(self.settings), KeyMap(self.settings)
        if self.settings_file.problem:
            self.alert(Dialog("Settings", self.settings_file.problem))

    def save_settings(self) -> None:
        self.io_thread.run(self.settings_file.save, lambda _: None, lambda error: self.notify(str(error)))

    def alert(self, dialog: Dialog) -> None:
        """Show a dialog on whichever screen is open, as soon as it shows no other."""
        self.alerts.append(dialog)

    def notify(self, text: str) -> None:
        if self._shown:
            self._shown.notify(text)

    def catch_up(self, wait: bool = False) -> None:
        """Hear from the work that runs beside the window."""
        if self.compiler and self.compiler.running:
            self.compiler.poll()
            slowed = not self._compiled
            self._compiled.update(self.compiler.take_reports())
            if slowed and not self.compiling():
                self.set_draw_rate(FRAME)
        self.io_thread.report(wait)
        if self.alerts and (screen := self._shown) and screen.dialog is None:
            screen.ask(self.alerts.pop(0))

    def use_full_screen(self, on: bool) -> None:
        self.settings.full_screen = on
        self.set_fullscreen(on)
        self.save_settings()

    def _dispatch_updates(self, delta_time: float) -> None:
        """arcade would make up for a night's sleep one step at a time."""
        if delta_time > ASLEEP:
            self.dispatch_event("on_deactivate")
        super()._dispatch_updates(min(delta_time, LONGEST_FRAME))

    def draw(self, dt: float) -> None:
        if not self.minimised:
            super().draw(dt)

    def on_hide(self) -> None:
        self.minimised = True

    def on_show(self) -> None:
        self.minimised = False

    on_expose = on_show

    def on_update(self, delta_time: float) -> None:
        if self._shown:
            self.audio.play_music(None if self.minimised else self._shown.music)
            self._shown.fade_notice(delta_time)
        self.audio.update(delta_time)
        self.catch_up()

    def on_full_screen_key(self) -> None:
        self.use_full_screen(not self.fullscreen)

    def on_close(self) -> None:
        if self._shown:
            self._shown.on_close_request()
        else:
            self.close()

    def close(self) -> None:
        """Finish saving first. If that fails, the window stays open to say so, and the next close works."""
        if self.context is not None:  # pyglet also closes a window that failed to open, or closed already
            if not self.fullscreen and not self.minimised:
                self.settings.window_size = self.get_size()
            self.save_settings()
            known = len(self.alerts)
            self.io_thread.report(wait=True)
            if len(self.alerts) > known:
                return
        self.audio.stop_music()
        super().close()
