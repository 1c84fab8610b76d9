"""After a match against the mystery opponent: the rating, the guess, and only then the answer."""

from dataclasses import replace
from functools import partial
from typing import Any

from homeland_defense.play.lineup import MOTTOS, OPPONENTS, faction_name, opponent_title
from homeland_defense.research.study.questions import questions_for
from homeland_defense.storage.matches import MatchResult
from homeland_defense.storage.ratings import Rating
from homeland_defense.ui.debrief.rating import RatingScreen, keep_rating
from homeland_defense.ui.kit import Box, Face, Ui, theme
from homeland_defense.ui.menu_kit.menu import Menu
from homeland_defense.ui.menu_kit.widgets import emblem
from homeland_defense.ui.shell.screen import Screen
from memas_core.config import Teaching


def mystery_rating(result: MatchResult, onward: Screen) -> RatingScreen:
    def guess(answers: dict[str, Any], _comment: str = "") -> None:
        screen.go(GuessScreen(onward, result, Rating(**answers)))

    title = "How did the mystery opponent fight?"
    screen = RatingScreen(questions_for(result.mode), title, guess, partial(guess, {}))
    return screen


class GuessScreen(Menu):
    def __init__(self, onward: Screen, result: MatchResult, rating: Rating) -> None:
        super().__init__(onward)
        self._result, self._rating = result, rating
        self._revealed = False

    def back(self) -> None:
        if self._revealed:
            super().back()
        else:
            self._guess(None)

    def on_close_request(self) -> None:
        if not self._revealed:
            self._guess(None)
        super().on_close_request()

    def compose(self, ui: Ui) -> None:
        panel = Box.around(*ui.stage.center, 760, 520)
        ui.panel(panel, 14)
        inner = panel.inset(40, 30)
        title, line = self._words()
        ui.text(title, inner.center_x, inner.y + 24, 36, face=Face.SERIF, align="center")
        ui.text(line, inner.center_x, inner.y + 64, 16, theme.MUTED, align="center")
        cards = Box(inner.x, inner.y + 98, inner.width, 280).columns(len(OPPONENTS), 20)
        for opponent, card in zip(OPPONENTS, cards, strict=True):
            self._card(ui, opponent, card)
        button = Box.around(inner.center_x, inner.bottom - 26, 260, 52)
        if self._revealed:
            ui.button("See the debrief", button, self.back, "primary", size=18)
        else:
            ui.button("I cannot tell", button, self.back, default=True)  # so that neither is suggested

    def _words(self) -> tuple[str, str]:
        if not self._revealed:
            return "Which opponent was it?", "They had the same bodies. Only their choice of teacher differs."
        guess, answer = self._rating.guess, self._result.opponent
        verdict = (
            "You guessed right." if guess == answer else "It fooled you." if guess else "You made no guess."
        )
        return f"It was the {faction_name(answer)}", f"{verdict} The debrief shows who taught whom."

    def _card(self, ui: Ui, opponent: Teaching, card: Box) -> None:
        title, answer = opponent_title(opponent), self._revealed and opponent.word == self._result.opponent
        if self._revealed:
            ui.rect(card, theme.CARD if answer else theme.WELL, 8, theme.AMBER if answer else None, 2)
        else:
            ui.card(title, card, partial(self._guess, opponent.word))
        dim = self._revealed and not answer
        emblem(ui, opponent.word, Box.around(card.center_x, card.y + 78, 92, 106), dim)
        ui.text(
            faction_name(opponent),
            card.center_x,
            card.y + 162,
            22,
            theme.MUTED if dim else theme.TEXT,
            Face.HEAVY,
            "center",
        )
        motto = Box(card.x + 26, card.y + 186, card.width - 52, 62)
        ui.paragraph(MOTTOS[opponent], motto, 15, theme.MUTED if dim else theme.VIOLET, align="center")
        if self._rating.guess == opponent.word:
            ui.caption("Your guess", card.center_x, card.bottom - 24, theme.BRIGHT_TEAL, "center")

    def _guess(self, word: str | None) -> None:
        self._rating, self._revealed = replace(self._rating, guess=word), True
        keep_rating(self, self._result, self._rating)
        self.window.audio.play("star" if word == self._result.opponent else "finished")
