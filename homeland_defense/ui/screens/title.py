"""The first screen."""

from collections.abc import Callable

from homeland_defense.storage import levels
from homeland_defense.ui import sprites
from homeland_defense.ui.kit import Box, Face, Screen, Ui, theme
from homeland_defense.ui.screens.barracks import BarracksScreen
from homeland_defense.ui.screens.bestiary import BestiaryScreen
from homeland_defense.ui.screens.diorama import Diorama
from homeland_defense.ui.screens.levels import LevelsScreen, campaign_stars
from homeland_defense.ui.screens.menu import Menu
from homeland_defense.ui.screens.opponent import OpponentScreen
from homeland_defense.ui.screens.settings import SettingsScreen

ENTRIES: dict[str, Callable[[Menu], Screen]] = {
    "Barracks": BarracksScreen,
    "Bestiary": BestiaryScreen,
    "Settings": SettingsScreen,
}


class TitleScreen(Menu):
    def __init__(self) -> None:
        super().__init__(None)
        self._meadow = levels.shipped(levels.DEFAULT)
        self._diorama: Diorama | None = None
        self._stars = ""

    def on_show_view(self) -> None:
        self._stars = campaign_stars(self.stars_won())

    def on_draw(self) -> None:
        Screen.on_draw(self)  # its scene moves, unlike the other menus'

    def draw_scene(self) -> None:
        ui = self.window.ui
        if self._diorama is None or self._diorama.pixels != ui.pixels:
            self._diorama = Diorama(self.window, ui)
        self._diorama.draw(self.window.time)

    def compose(self, ui: Ui) -> None:
        left, top = ui.stage.x + 72, ui.stage.y
        ui.rect(Box(-400, -400, left + 800, ui.screen.height + 800), theme.faded(theme.WELL, 0.86), blur=260)
        ui.image(sprites.texture("emblem/game"), Box(left, top + 62, 72, 84))
        for word, y in (("Homeland", 196), ("Defense", 264)):
            ui.text(word, left, top + y + 4, 73, theme.faded(theme.WELL, 0.8), Face.SERIF)
            ui.text(word, left, top + y, 73, face=Face.SERIF)
        ui.icon("spark", left + 8, top + 328, 16, theme.VIOLET)
        ui.text(
            "Every raider has a mind, and it is learning.", left + 24, top + 328, 17, theme.VIOLET, Face.BOLD
        )

        play, campaign = Box(left, top + 378, 344, 58), Box(left, top + 448, 344, 52)
        meadow = self.opener(OpponentScreen, self._meadow)
        ui.button("Play the Meadow", play, meadow, "primary", icon="play", size=21)
        ui.button("Campaign", campaign, self.opener(LevelsScreen), icon="flag", size=19)
        ui.text(self._stars, campaign.right - 14, campaign.center_y, 13, theme.AMBER, Face.HEAVY, "right")
        ui.icon("star", campaign.right - 68, campaign.center_y - 1, 14, theme.AMBER)
        others = {label: self.opener(screen) for label, screen in ENTRIES.items()}
        cells = [cell for row in Box(left, top + 512, 344, 132).rows(3, 9) for cell in row.columns(3, 9)]
        for (label, action), cell in zip((others | {"Quit": self.window.close}).items(), cells, strict=False):
            ui.button(label, cell, action, size=15)

        x = left
        for key, meaning in (("Arrows", "move"), ("Enter", "choose"), ("Esc", "back")):
            x = ui.text(meaning, ui.keycap(key, x, top + 668) + 7, top + 667, 13, theme.MUTED) + 18
