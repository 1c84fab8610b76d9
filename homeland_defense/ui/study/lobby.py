"""Where each participant arrives, and where the last one has left."""

from homeland_defense.errors import GameError
from homeland_defense.research.study.participants import find_participant
from homeland_defense.research.study.sitting import Sitting
from homeland_defense.research.study.studies import Study
from homeland_defense.ui.kit import Box, Choice, Dialog, Face, Ui, theme
from homeland_defense.ui.menu_kit.menu import Menu
from homeland_defense.ui.shell.screen import Screen
from homeland_defense.ui.study.sitting import SittingScreen
from homeland_defense.ui.study.tasks import WORDING, minutes_needed, picture


class LobbyScreen(Menu):
    def __init__(self, back_to: Screen, study: Study, station: int | None = None) -> None:
        super().__init__(back_to)
        self._study, self._station = study, station

    def back(self) -> None:
        choices = Choice("Stay", style="primary"), Choice("Leave the study", super().back)
        why = "The rest of the game names the opponents, so participants should stay here until they have finished."
        self.ask(Dialog("Leave the study?", why, choices))

    def compose(self, ui: Ui) -> None:
        room, design = self.heading(ui, "Study", self._study.name), self._study.design
        panel = Box.around(room.center_x, room.center_y - 16, 1080, 480)
        ui.panel(panel, 14)
        picture(ui, design.level, Box(panel.x + 28, panel.y + 28, 560, 424))
        words = Box(panel.x + 626, panel.y + 28, panel.width - 666, 424)
        ui.text("Welcome", words.x, words.y + 44, 46, face=Face.SERIF)
        end = ui.paragraph(WORDING[design.task].plan, Box(words.x, words.y + 92, words.width, 110), 19)
        ui.icon("clock", words.x + 9, end + 30, 18, theme.MUTED)
        ui.text(f"About {minutes_needed(design)} minutes", words.x + 28, end + 30, 16, theme.MUTED)
        begin = self.opener("study notice", self._study, self._station)
        new = Box(words.x, words.bottom - 132, words.width, 60)
        ui.button("Take part", new, begin, "primary", icon="play", size=21, default=True)
        ui.button("I have a code", Box(words.x, words.bottom - 58, words.width, 50), self._ask_code, size=17)

    def _ask_code(self, typed: str = "", problem: str = "") -> None:
        def go_on() -> None:
            try:
                who = find_participant(self._study.name, dialog.entry or "")
            except GameError as error:
                self._ask_code(dialog.entry or "", str(error))
            else:
                self.go(SittingScreen(self, Sitting(self._study, who, self._station)))

        advice = problem or "Type its six letters, to go on where you stopped or to delete your answers."
        choices = Choice("Go on", go_on, "primary"), Choice("Cancel")
        self.ask(dialog := Dialog("Your code", advice, choices, typed, 12))
