"""The three questions that follow a match."""

from functools import partial

from arcade import key

from homeland_defense.storage.database import MatchResult, Rating, store_rating
from homeland_defense.study.questions import QUESTIONS, SCALE, Question
from homeland_defense.ui.kit import Box, Face, Screen, Ui, theme
from homeland_defense.ui.kit.widgets import Style
from homeland_defense.ui.screens.menu import Menu


class RatingScreen(Menu):
    def __init__(self, back_to: Screen, result: MatchResult, opponent: str) -> None:
        super().__init__(back_to)
        self._onward, self._result, self._opponent = back_to, result, opponent
        self._answers: dict[str, int] = {}

    def compose(self, ui: Ui) -> None:
        panel = Box.around(*ui.stage.center, 700, 640)
        ui.panel(panel, 14)
        inner = panel.inset(40, 30)
        ui.text(f"How did {self._opponent} fight?", inner.x, inner.y + 20, 32, face=Face.SERIF)
        note = "Answer any, all or none. Your answers stay on this computer."
        ui.text(note, inner.x, inner.y + 56, 15, theme.MUTED)
        for number, question in enumerate(QUESTIONS):
            self._question(ui, question, Box(inner.x, inner.y + 88 + 140 * number, inner.width, 130))
        row = Box(inner.x, inner.bottom - 52, inner.width, 52)
        save = Box(row.right - 220, row.y, 220, row.height)
        ui.button("Save rating", save, self._save, "primary", size=18, enabled=bool(self._answers))
        ui.button("Skip", Box(save.x - 134, row.y, 120, row.height), self.back)
        end = ui.keycap(
            "5",
            ui.text("to", ui.keycap("1", row.x, row.center_y) + 6, row.center_y, 13, theme.MUTED) + 6,
            row.center_y,
        )
        ui.text("answer in turn", end + 8, row.center_y, 13, theme.MUTED)

    def on_scene_key(self, symbol: int, modifiers: int) -> None:
        """A digit answers the question that has the focus, and moves on."""
        answer = next((n for n in SCALE if symbol in (key.KEY_0 + n, key.NUM_0 + n)), None)
        keys = [question.key for question in QUESTIONS]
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
            ui.button(
                f"{question.key} {answer}",
                cell,
                pick,
                style,
                text=str(answer),
                icon=icon,
                size=19,
                default=answer == 3,
            )
        ui.text(question.lowest, row.x + 2, row.bottom + 17, 14, theme.MUTED)
        ui.text(question.highest, row.right - 2, row.bottom + 17, 14, theme.MUTED, align="right")

    def _answer(self, question: Question, answer: int) -> None:
        """Choosing an answer again takes it back."""
        if self._answers.pop(question.key, None) != answer:
            self._answers[question.key] = answer

    def _save(self) -> None:
        def store() -> None:
            store_rating(self._result, Rating(**self._answers))
            self.back()
            self._onward.notify("Your rating is saved.")

        self.attempt(store, "The rating was not saved")
