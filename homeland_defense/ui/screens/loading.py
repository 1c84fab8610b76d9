"""The wait before a match, while its kernels compile in another process and then load in this one."""

import math
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from typing import TYPE_CHECKING

from homeland_defense.errors import GameError
from homeland_defense.training.lineup import Lineup, fresh_seed
from homeland_defense.ui import sprites
from homeland_defense.ui.kit import Box, Dialog, Face, Ui, theme
from homeland_defense.ui.screens.menu import Menu

if TYPE_CHECKING:
    from homeland_defense.ui.screens.siege import Siege

_TIPS = (
    "Arrows kill riders and glance off armour. Stones kill infantry and mostly miss riders.",
    "Raiders know your towers as they stood when their wave set out. Anything newer is an ambush.",
    "Keep some gold in hand, watch which lane they choose, and build just ahead of them.",
    "Click any raider to see what it is thinking, and whom it learns from.",
    "You can build while the game is paused.",
)
_TIP_SECONDS = 6
_LOADER = ThreadPoolExecutor(1)  # one, so that an abandoned load never runs beside the next


def _muster(choice: Menu, lineup: Lineup) -> "Siege":
    from homeland_defense.ui.screens.siege import Siege  # the first import of a kernel

    return Siege(choice, lineup)


class LoadingScreen(Menu):
    """`choice` is the screen on which the opponent was chosen."""

    def __init__(self, choice: Menu, lineup: Lineup) -> None:
        super().__init__(choice)
        self._choice, self._seconds = choice, 0.0
        self.lineup = replace(lineup, seed=fresh_seed() if self.window.seed is None else self.window.seed)
        self._siege: Future[Siege] | None = None

    def on_update(self, delta_time: float) -> None:
        self._seconds += delta_time
        if self._siege is None:
            if not self.window.compiling:
                self._siege = _LOADER.submit(_muster, self._choice, self.lineup)
        elif self._siege.done() and self.dialog is None:
            try:
                self._siege.result().begin(again=lambda: self.go(LoadingScreen(self._choice, self.lineup)))
            except GameError as error:
                self.back()
                self._choice.ask(Dialog("The match cannot start", str(error)))

    def compose(self, ui: Ui) -> None:
        self.heading(ui, "")
        panel = Box.around(*ui.stage.center, 720, 400)
        ui.panel(panel, 14)
        middle = panel.center_x
        ui.caption(self.lineup.level.title, middle, panel.y + 40, align="center")
        ui.text("The warband is gathering", middle, panel.y + 74, 32, face=Face.SERIF, align="center")
        lawn = Box(panel.x + 120, panel.y + 108, panel.width - 240, 128)
        ui.rect(lawn, theme.FOREST, 10, fade_to=theme.MEADOW)
        for place, (kind, rate) in enumerate((("infantry", 8), ("cavalry", 12), ("infantry", 8))):
            frame = int(self._seconds * rate + 2 * place) % sprites.WALK_FRAMES
            name = f"{kind}/walk-7-{frame}"
            ui.sprite(
                sprites.texture(name),
                sprites.anchors()[name],
                middle + 120 * (place - 1),
                panel.y + 210,
                0.56,
            )
        track = Box(panel.x + 120, panel.y + 250, panel.width - 240, 8)
        ui.rect(track, theme.WELL, 4)
        sweep = (track.width - 120) * (1 - math.cos(2.2 * self._seconds)) / 2
        ui.rect(Box(track.x + round(sweep), track.y, 120, 8), theme.VIOLET, 4)
        slow = self.window.compiling and self._seconds > 2
        status = "Compiling their minds for this computer. Only the first start takes this long."
        ui.text(
            status if slow else "Waking their minds…", middle, panel.y + 282, 14, theme.MUTED, align="center"
        )
        ui.rule(panel.x + 40, panel.y + 310, panel.width - 80)
        tip = _TIPS[(self.lineup.seed + int(self._seconds / _TIP_SECONDS)) % len(_TIPS)]
        ui.paragraph(tip, Box(panel.x + 110, panel.y + 332, panel.width - 220, 50), 17, align="center")
