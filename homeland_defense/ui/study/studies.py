"""The organiser's screen: take up a study, or begin a new one."""

from functools import partial

from homeland_defense.errors import GameError
from homeland_defense.research.study.design import LEVELS, open_study
from homeland_defense.research.study.participants import participants_of
from homeland_defense.research.study.sitting import Step, step_of
from homeland_defense.research.study.studies import Study, all_studies, find_study
from homeland_defense.storage import levels
from homeland_defense.storage.names import MOST_LETTERS
from homeland_defense.storage.ratings import Task
from homeland_defense.ui.kit import Box, Choice, Dialog, Face, Ui, theme
from homeland_defense.ui.menu_kit.menu import Menu
from homeland_defense.ui.menu_kit.widgets import Pager
from homeland_defense.ui.shell.screen import Screen
from homeland_defense.ui.study.tasks import WORDING, picture

_COLUMNS, _ROWS = 3, 2


def _listed() -> list[tuple[Study, list[Step]]]:
    return [(study, [*map(step_of, participants_of(study.name))]) for study in all_studies()]


class StudiesScreen(Menu):
    def __init__(self, back_to: Screen) -> None:
        super().__init__(back_to)
        self._levels = {task: levels.shipped(name) for task, name in LEVELS.items()}
        self._studies: list[tuple[Study, list[Step]]] = []
        self._pager = Pager(_COLUMNS * _ROWS)

    def on_show_view(self) -> None:
        self.in_background(_listed, partial(setattr, self, "_studies"), "The studies cannot be read")

    def compose(self, ui: Ui) -> None:
        room = self.heading(ui, "Study", "People meet both opponents blind, and rate them.")
        new = room._replace(height=356)
        ui.panel(new)
        ui.caption("Begin a new study", new.x + 22, new.y + 26)
        cards = Box(new.x + 22, new.y + 48, new.width - 44, 286).columns(len(WORDING), 16)
        for (task, words), card in zip(WORDING.items(), cards, strict=True):
            ui.card(words.title, card, partial(self._ask_name, task), default=task == "siege")
            picture(ui, self._levels.get(task), Box(card.x + 12, card.y + 12, card.width - 24, 176))
            ui.text(words.title, card.x + 16, card.y + 214, 24, face=Face.SERIF)
            ui.paragraph(words.pitch, Box(card.x + 16, card.y + 236, card.width - 32, 42), 14, theme.MUTED)
        self._old(ui, Box(room.x, new.bottom + 14, room.width, room.bottom - new.bottom - 14))

    def _old(self, ui: Ui, panel: Box) -> None:
        ui.panel(panel)
        ui.caption("Go on with a study", panel.x + 22, panel.y + 26)
        shown = self._pager.compose(ui, self._studies, Box(panel.right - 182, panel.y + 10, 160, 30))
        grid = Box(panel.x + 22, panel.y + 48, panel.width - 44, panel.height - 92)
        cells = [cell for row in grid.rows(_ROWS, 10) for cell in row.columns(_COLUMNS, 16)]
        for (study, steps), card in zip(shown, cells, strict=False):
            ui.card(f"Study {study.name}", card, self.opener("study lobby", study))
            ui.text(study.name, card.x + 16, card.y + 22, 18, face=Face.BOLD, max_width=card.width - 32)
            done = steps.count(Step.DONE)
            facts = f"{WORDING[study.design.task].title} · {done} finished · {len(steps) - done} under way"
            ui.text(facts, card.x + 16, card.y + 46, 13, theme.MUTED)
        if not self._studies:
            ui.text(
                "None has been set up on this computer yet.", *grid.center, 16, theme.MUTED, align="center"
            )
        hint = "To choose the level, the brains or the match length:  homeland-defense study run NAME --file FILE.yaml"
        ui.text(hint, panel.x + 22, panel.bottom - 23, 13, theme.MUTED)

    def _ask_name(self, task: Task, typed: str = "", problem: str = "") -> None:
        def begin() -> None:
            name = dialog.entry or ""
            try:
                if find_study(name):
                    raise GameError("There is a study of that name already.")
                self.open("study lobby", open_study(name, task=task))
            except GameError as error:
                self._ask_name(task, name, str(error))

        advice = problem or "Give it the same name on every computer whose results you will merge."
        choices = Choice("Begin", begin, "primary"), Choice("Cancel")
        self.ask(dialog := Dialog("Name the study", advice, choices, typed, MOST_LETTERS))
