"""Volumes and the window."""

from functools import partial

import arcade

from homeland_defense.storage.folders import home
from homeland_defense.ui.kit import Box, Face, Ui, theme
from homeland_defense.ui.menu_kit.menu import Menu

_SIZES = ((1280, 720), (1600, 900), (1920, 1080), (2560, 1440))


class SettingsScreen(Menu):
    def on_show_view(self) -> None:
        width, height = arcade.get_display_size()
        self._sizes = [size for size in _SIZES if size[0] <= width and size[1] <= height] or [_SIZES[0]]

    def back(self) -> None:
        super().back()
        self.window.save_settings()

    def compose(self, ui: Ui) -> None:
        self.heading(ui, "Settings")
        window, settings = self.window, self.window.settings
        panel = Box.around(ui.stage.center_x, ui.stage.center_y + 16, 680, 500)
        ui.panel(panel, 14)
        x, y, width, _ = panel.inset(36)
        ui.caption("Sound", x + 6, y + 4)
        volumes = {"Music": settings.music_volume, "Effects": settings.effects_volume}
        for row, (label, volume) in enumerate(volumes.items()):
            line = y + 46 + 52 * row
            ui.text(label, x + 6, line, 16, face=Face.BOLD)
            slider = Box(x + 150, line - 16, width - 220, 32)
            ui.slider(label, slider, volume, partial(self._set_volume, label))
            ui.text(f"{volume:.0%}", x + width - 6, line, 16, face=Face.HEAVY, align="right")
        ui.rule(x, y + 138, width)
        ui.caption("Display", x + 6, y + 168)
        ui.toggle("Full screen", Box(x, y + 190, width, 40), window.fullscreen, window.use_full_screen)
        ui.keycap("F11", x + 150, y + 210)
        ui.text("Window size", x + 6, y + 264, 16, face=Face.BOLD)
        current = next((i for i, size in enumerate(self._sizes) if size == window.get_size()), None)
        labels = ["{} × {}".format(*size) for size in self._sizes]
        ui.segmented(Box(x + 150, y + 244, width - 156, 40), labels, current, self._resize)
        ui.rule(x, y + 312, width)
        ui.caption("Your data", x + 6, y + 342)
        ui.text("Progress, ratings, brains and your own levels are kept in", x + 6, y + 370, 15, theme.MUTED)
        ui.paragraph(str(home()), Box(x + 6, y + 384, width - 12, 62), 15)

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
