"""One match, from its start to its result. This module imports kernels, so only a waiting screen imports it."""

from functools import cache, partial

from homeland_defense.storage.matches import store_match
from homeland_defense.training import hosting
from homeland_defense.training.lineup import Lineup
from homeland_defense.ui.match.screen import MatchScreen
from homeland_defense.ui.screens.loading import After, LoadingScreen
from homeland_defense.ui.screens.menu import Menu
from homeland_defense.ui.screens.mystery import mystery_rating
from homeland_defense.ui.screens.rating import rating_of_match
from homeland_defense.ui.screens.result import ResultScreen

_load_kernels = cache(hosting.warm_up)


class Battle:
    """Made off the main thread, so making one touches nothing of the window."""

    def __init__(self, choice: Menu, lineup: Lineup, after: After | None) -> None:
        _load_kernels()
        self._choice, self._lineup, self._after = choice, lineup, after
        self._match = hosting.start_match(lineup)

    def begin(self) -> None:
        restart = self._quit if self._after else self._restart
        self._choice.go(MatchScreen(self._match, self._lineup.title, self._finish, self._quit, restart))

    def _finish(self) -> None:
        choice, result = self._choice, hosting.result_of(self._lineup, self._match)
        if self._after:
            self._after(result, self._match)
            return
        choice.in_background(partial(store_match, result), failure="The match was not saved")
        self._let_rival_remember()
        home = choice.back_to or choice
        if result.blind:  # the debrief would give the answer away
            choice.go(mystery_rating(result, ResultScreen(home, self._match, result, self._again)))
        else:
            rating = rating_of_match(result, partial(choice.go, home))
            choice.go(ResultScreen(rating, self._match, result, self._again))

    def _quit(self) -> None:
        self._let_rival_remember()
        self._choice.go(self._choice)

    def _restart(self) -> None:
        self._let_rival_remember()
        self._again()

    def _again(self) -> None:
        self._choice.go(LoadingScreen(self._choice, self._lineup))

    def _let_rival_remember(self) -> None:
        remember = partial(hosting.let_rival_remember, self._lineup, self._match)
        self._choice.in_background(remember, failure="The rival was not saved")
