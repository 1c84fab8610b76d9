"""Into a participant's rounds and out again. Kernels are imported late, since the menus import this module."""

from functools import partial
from typing import Any

from homeland_defense.research.study.design import TUTORIALS
from homeland_defense.research.study.questions import questions_for
from homeland_defense.research.study.sitting import Sitting
from homeland_defense.storage import levels
from homeland_defense.storage.matches import MatchResult
from homeland_defense.storage.ratings import RatedMatch, Rating
from homeland_defense.ui.debrief.rating import RatingScreen
from homeland_defense.ui.kit import Action, Box, Face, Ui, theme
from homeland_defense.ui.launch.loading import LoadingScreen, WaitingScreen
from homeland_defense.ui.menu_kit.menu import Menu
from homeland_defense.ui.study.tasks import picture
from memas_core.config import Teaching

_FAILURE = "The round cannot start"


class _TanksWait(WaitingScreen):
    def compose(self, ui: Ui) -> None:
        self.heading(ui, "")
        panel = Box.around(*ui.stage.center, 720, 400)
        ui.panel(panel, 14)
        ui.text("The tanks are training", panel.center_x, panel.y + 58, 32, face=Face.SERIF, align="center")
        picture(ui, None, Box(panel.x + 120, panel.y + 100, panel.width - 240, 210))
        ui.bar(
            Box(panel.x + 120, panel.y + 326, panel.width - 240, 8),
            self.window.decoration_time / 2 % 1,
            theme.VIOLET,
        )
        first = "The first time on a computer, this can take a minute."
        ui.text(first, panel.center_x, panel.y + 362, 14, theme.MUTED, align="center")


class Rounds:
    """Every round leads back to `home`, with no debrief between."""

    def __init__(self, home: Menu, sitting: Sitting) -> None:
        self._home, self._sitting, self._design = home, sitting, sitting.study.design
        self._leave = partial(home.go, home)
        task = self._design.task
        self.practice_level = levels.shipped(TUTORIALS[task]) if task in TUTORIALS else None

    @property
    def interrupted(self) -> bool:
        return self._sitting.who.watched > 0 or self._sitting.saved_match.exists()

    def practise(self) -> None:
        if level := self._design.level:
            load = self._load_practice_match
            self._home.go(WaitingScreen(self._home, "Practice", load, _FAILURE, lambda: level.mode))
        else:
            self._home.go(_TanksWait(self._home, "Practice", self._load_practice_crossings, _FAILURE))

    def meet(self) -> None:
        sitting = self._sitting
        if level := self._design.level:
            self._home.go(LoadingScreen(self._home, sitting.lineup(level), self._played, sitting.saved_match))
        else:
            self._home.go(_TanksWait(self._home, sitting.alias, self._load_crossings, _FAILURE))

    def ask_about(self, match: RatedMatch) -> Menu:
        def save(answers: dict[str, Any], comment: str) -> None:
            self._sitting.rate(match, Rating(**answers, comment=comment))
            self._leave()

        questions, title = questions_for(self._design.task), f"What did you think of {self._sitting.alias}?"
        self._home.go(screen := RatingScreen(questions, title, save, comment=True, leave=self._leave))
        return screen

    def _load_practice_match(self) -> Action:
        from homeland_defense.research.study.practice import practice_lineup

        lineup, saved = practice_lineup(self._design.task), self._sitting.saved_match
        return lambda: self._home.go(LoadingScreen(self._home, lineup, lambda *_: self._practised(), saved))

    def _load_practice_crossings(self) -> Action:
        from homeland_defense.research.study.observing import practice_crossings
        from homeland_defense.ui.study.observer import ObserverScreen

        crossings = practice_crossings(self._sitting.seed)
        return lambda: self._home.go(ObserverScreen(crossings, "Practice", self._practised, self._leave))

    def _load_crossings(self) -> Action:
        from homeland_defense.research.study.observing import traits_of_crossings
        from homeland_defense.ui.study.observer import ObserverScreen
        from memas_core.minefield.team import observer_crossings

        sitting = self._sitting
        crossings = observer_crossings(Teaching.named(sitting.opponent), sitting.seed)
        traits = traits_of_crossings(crossings)

        def note(watched: int) -> None:
            self._home.in_background(
                partial(sitting.note_watched, watched), failure="Your place was not saved"
            )

        def finish() -> None:
            self._home.window.io_thread.report(wait=True)  # or a late note would pass for the next team's
            self._finished(sitting.observed(traits))

        return lambda: self._home.go(
            ObserverScreen(crossings, sitting.alias, finish, self._leave, sitting.who.watched, note)
        )

    def _practised(self) -> None:
        self._leave()
        self._home.attempt(self._sitting.finish_practice, "Your progress was not saved")

    def _played(self, result: MatchResult, _match: object) -> None:
        self._finished(self._sitting.played(result))

    def _finished(self, match: RatedMatch) -> None:
        """The questions are asked even if the match cannot be kept, since the answers bring it with them."""
        self.ask_about(match).attempt(partial(self._sitting.hold, match), "Your progress was not saved")
