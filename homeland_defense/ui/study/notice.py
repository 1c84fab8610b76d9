"""The notice of what a study stores, before anything is."""

from homeland_defense.research.study.participants import enrol
from homeland_defense.research.study.sitting import Sitting, Step
from homeland_defense.research.study.studies import Study
from homeland_defense.ui.kit import Box, Face, Ui, theme
from homeland_defense.ui.menu_kit.menu import Menu
from homeland_defense.ui.study.page_layout import onward, step_page
from homeland_defense.ui.study.sitting import SittingScreen

_NOTICE = (
    (
        "check",
        "What is stored",
        "A random code, your experience with games, your answers and comments, when you gave them, and what "
        "happened in each round.",
    ),
    (
        "close",
        "What is not",
        "Your name, or anything else about you. Please keep it out of your comments, too.",
    ),
    (
        "lock",
        "Where it goes",
        "It stays on this computer. The organiser can copy it, to combine it with other people’s answers.",
    ),
    (
        "undo",
        "You can stop",
        "Take a break or leave whenever you like. With your code you can go on later, or delete your answers.",
    ),
)


class NoticeScreen(Menu):
    def __init__(self, lobby: Menu, study: Study, station: int | None) -> None:
        super().__init__(lobby)
        self._lobby, self._study, self._station = lobby, study, station

    def compose(self, ui: Ui) -> None:
        room = self.heading(ui, "Study", self._study.name)
        _, page = step_page(ui, room, self._study.design.task, Step.NOTICE, "Before you begin")
        rows = page._replace(height=page.height - 80).rows(len(_NOTICE), 10)
        for (icon, title, text), row in zip(_NOTICE, rows, strict=True):
            ui.rect(row, theme.CARD, 8)
            ui.circle(row.x + 42, row.center_y, 22, theme.mix(theme.CARD, theme.TEAL, 0.3))
            ui.icon(icon, row.x + 42, row.center_y, 19, theme.BRIGHT_TEAL)
            ui.text(title, row.x + 82, row.y + 24, 17, face=Face.HEAVY)
            ui.paragraph(text, Box(row.x + 82, row.y + 39, row.width - 104, 44), 15, theme.MUTED)
        agree = onward(ui, page, "I agree", lambda: self.attempt(self._join, "You could not be enrolled"))
        ui.button("No, thank you", Box(agree.x - 194, agree.y, 180, agree.height), self.back)

    def _join(self) -> None:
        sitting = Sitting(self._study, enrol(self._study.name), self._station)
        self.go(SittingScreen(self._lobby, sitting, new=True))
