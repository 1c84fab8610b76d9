"""The questions that follow a match."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from arcade import key

from homeland_defense.play.lineup import faction_name
from homeland_defense.research.study.questions import SCALE, Question, questions_for
from homeland_defense.storage.matches import MatchResult
from homeland_defense.storage.ratings import Rating, store_rating
from homeland_defense.ui.kit import Action, Box, Choice, Dialog, Face, Ui, theme
from homeland_defense.ui.kit.widgets import Style
from homeland_defense.ui.menu_kit.menu import Menu

LONGEST_COMMENT = 500


class RatingScreen(Menu):
    """`save` is given the answers by key, and the comment. Without `skip`, every question must be answered."""

    def __init__(
        self,
        questions: Sequence[Question],
        title: str,
        save: Callable[[dict[str, int], str], object],
        skip: Action | None = None,
        comment: bool = False,
        leave: Action | None = None,
    ) -> None:
        super().__init__(None)
        self._questions, self._title, self._save, self._skip = questions, title, save, skip
        self._leave = leave or skip
        self._answers: dict[str, int] = {}
        self._comment = "" if comment else None

    def back(self) -> None:
        if self._leave:
            self._leave()

    def compose(self, ui: Ui) -> None:
        panel = Box.around(*ui.stage.center, 700, 640)
        ui.panel(panel, 14)
        inner = panel.inset(40, 30)
        ui.text(self._title, inner.x, inner.y + 20, 32, face=Face.SERIF, max_width=inner.width)
        needed = "Answer any, all or none." if self._skip else "Please answer each question."
        ui.text(f"{needed} Your answers stay on this computer.", inner.x, inner.y + 56, 15, theme.MUTED)
        for number, question in enumerate(self._questions):
            self._question(ui, question, Box(inner.x, inner.y + 88 + 140 * number, inner.width, 130))
        row = Box(inner.x, inner.bottom - 52, inner.width, 52)
        ready = len(self._answers) >= (1 if self._skip else len(self._questions))
        save = Box(row.right - 220, row.y, 220, row.height)
        store = partial(self._save, self._answers, self._comment or "")
        keep = partial(self.attempt, store, "The rating was not saved")
        ui.button("Save rating", save, keep, "primary", size=18, enabled=ready)
        if self._skip:
            ui.button("Skip", Box(save.x - 134, row.y, 120, row.height), self._skip)
        if self._comment is None:
            _key_hint(ui, row.x, row.center_y)
        else:
            text, icon = ("Edit your comment", "check") if self._comment else ("Add a comment", None)
            ui.button("Comment", row._replace(width=220), self._ask_comment, text=text, icon=icon)

    def on_scene_key(self, symbol: int, modifiers: int) -> None:
        """A digit answers the question that has the focus, and moves on."""
        answer = next((n for n in SCALE if symbol in (key.KEY_0 + n, key.NUM_0 + n)), None)
        keys = [question.key for question in self._questions]
        focused = (self.controls.focus or "").partition(" ")[0]
        if answer and focused in keys:
            self._answers[focused] = answer
            self.window.audio.play("click")
            following = keys[keys.index(focused) + 1 :]
            self.controls.focus = f"{following[0]} 3" if following else "Save rating"
            self.controls.focus_shown = True

    def _question(self, ui: Ui, question: Question, box: Box) -> None:
        ui.rule(box.x, box.y, box.width)
        ui.text(question.text, box.x, box.y + 28, 18, face=Face.BOLD)
        row = Box(box.x, box.y + 52, box.width, 48)
        for answer, cell in zip(SCALE, row.columns(len(SCALE), 12), strict=True):
            style: Style = "primary" if self._answers.get(question.key) == answer else "plain"
            pick, icon = partial(self._answer, question, answer), "check" if style == "primary" else None
            label = f"{question.key} {answer}"
            ui.button(label, cell, pick, style, text=str(answer), icon=icon, size=19, default=answer == 3)
        ui.text(question.lowest, row.x + 2, row.bottom + 17, 14, theme.MUTED)
        ui.text(question.highest, row.right - 2, row.bottom + 17, 14, theme.MUTED, align="right")

    def _answer(self, question: Question, answer: int) -> None:
        """Choosing an answer again takes it back."""
        if self._answers.pop(question.key, None) != answer:
            self._answers[question.key] = answer

    def _ask_comment(self) -> None:
        def keep() -> None:
            self._comment = (dialog.entry or "").strip()

        choices = Choice("Keep comment", keep, "primary"), Choice("Cancel")
        advice = "It is optional. Please leave out your name."
        self.ask(dialog := Dialog("Your comment", advice, choices, self._comment, LONGEST_COMMENT))


def _key_hint(ui: Ui, x: float, y: float) -> None:
    x = ui.text("to", ui.keycap(str(SCALE[0]), x, y) + 6, y, 13, theme.MUTED)
    ui.text("answer in turn", ui.keycap(str(SCALE[-1]), x + 6, y) + 8, y, 13, theme.MUTED)


def keep_rating(screen: Menu, result: MatchResult, rating: Rating) -> None:
    def thank(_: None) -> None:
        if rating != Rating(guess=rating.guess):
            screen.window.notify("Your rating is saved.")

    screen.in_background(partial(store_rating, result, rating), thank, "The rating was not saved")


def rating_of_match(result: MatchResult, onward: Action) -> RatingScreen:
    def save(answers: dict[str, Any], _comment: str) -> None:
        keep_rating(screen, result, Rating(**answers))
        onward()

    title = f"How did {faction_name(result.opponent)} fight?"
    screen = RatingScreen(questions_for(result.mode), title, save, onward)
    return screen
