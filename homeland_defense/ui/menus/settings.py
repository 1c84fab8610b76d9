"""Volumes, the window, the interface and the way to the keys."""

from functools import partial

from homeland_defense.storage.folders import home
from homeland_defense.ui.kit import Box, Face, Ui, theme
from homeland_defense.ui.menu_kit.menu import Menu
from homeland_defense.ui.shell.native_window import full_screen_shortcut, room_for_window

_SIZES = ((1280, 720), (1600, 900), (1920, 1080), (2560, 1440))
_SCALES = (0.7, 0.8, 0.9, 1.0)


class SettingsScreen(Menu):
    def on_show_view(self) -> None:
        width, height = room_for_window()
        self._sizes = [size for size in _SIZES if size[0] <= width and size[1] <= height] or [(width, height)]

    def back(self) -> None:
        super().back()
        self.window.save_settings()

    def compose(self, ui: Ui) -> None:
        self.heading(ui, "Settings")
        settings = self.window.settings
        panel = Box.around(ui.stage.center_x, ui.stage.center_y + 34, 680, 610)
        ui.panel(panel, 14)
        x, y, width, _ = panel.inset(36, 28)
        ui.caption("Sound", x + 6, y + 4)
        volumes = {"Music": settings.music_volume, "Effects": settings.effects_volume}
        for row, (label, volume) in enumerate(volumes.items()):
            line = y + 38 + 42 * row
            ui.text(label, x + 6, line, 16, face=Face.BOLD)
            slider = Box(x + 150, line - 16, width - 220, 32)
            ui.slider(label, slider, volume, partial(self._set_volume, label))
            ui.text(f"{volume:.0%}", x + width - 6, line, 16, face=Face.HEAVY, align="right")
        ui.rule(x, y + 110, width)
        self._display(ui, x, y + 134, width)
        ui.rule(x, y + 360, width)
        ui.text("Keys", x + 6, y + 396, 16, face=Face.BOLD)
        ui.button("Change keys", Box(x + 150, y + 376, 200, 40), self.opener("keys"), size=15)
        ui.rule(x, y + 432, width)
        ui.caption("Your data", x + 6, y + 456)
        ui.text("Progress, ratings, brains and your own levels are kept in", x + 6, y + 484, 15, theme.MUTED)
        ui.paragraph(str(home()), Box(x + 6, y + 498, width - 12, 62), 15)

    def _display(self, ui: Ui, x: float, y: float, width: float) -> None:
        window, settings = self.window, self.window.settings
        ui.caption("Display", x + 6, y)
        ui.toggle("Full screen", Box(x, y + 18, width, 40), window.fullscreen, window.use_full_screen)
        ui.keycap(full_screen_shortcut(), x + 150, y + 38)
        ui.text("Window size", x + 6, y + 88, 16, face=Face.BOLD)
        current = next((i for i, size in enumerate(self._sizes) if size == window.get_size()), None)
        labels = ["{} × {}".format(*size) for size in self._sizes]
        ui.segmented(Box(x + 150, y + 68, width - 156, 40), labels, current, self._resize)
        ui.text("Interface size", x + 6, y + 140, 16, face=Face.BOLD)
        current = next((i for i, scale in enumerate(_SCALES) if scale == settings.interface_scale), None)
        labels = [f"{scale:.0%}" for scale in _SCALES]
        ui.segmented(Box(x + 150, y + 120, width - 156, 40), labels, current, self._rescale)
        reduce = partial(setattr, settings, "reduced_motion")
        ui.toggle("Reduce motion", Box(x, y + 172, width, 40), settings.reduced_motion, reduce)

    def _rescale(self, index: int) -> None:
        self.window.settings.interface_scale = _SCALES[index]

    def _set_volume(self, label: str, volume: float) -> None:
        if label == "Music":
            self.window.settings.music_volume = volume
        else:
            self.window.settings.effects_volume = volume
            self.window.audio.play("finished")

    def _resize(self, index: int) -> None:
        if self.window.fullscreen:
            self.window.use_full_screen(False)
        self.window.settings.window_size = self._sizes[index]
        self.window.set_size(*self._sizes[index])
