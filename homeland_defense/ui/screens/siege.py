"""One match, from its start to its result. This module imports kernels, so only the loading screen imports it."""

from functools import cache, partial

from homeland_defense.errors import GameError
from homeland_defense.storage.database import store_match
from homeland_defense.training import hosting
from homeland_defense.training.lineup import Lineup, opponent_title
from homeland_defense.ui.kit import Action
from homeland_defense.ui.match.screen import MatchScreen
from homeland_defense.ui.screens.menu import Menu
from homeland_defense.ui.screens.result import ResultScreen

_load_kernels = cache(hosting.warm_up)


class Siege:
    """Made off the main thread, so making one touches nothing of the window."""

    def __init__(self, choice: Menu, lineup: Lineup) -> None:
        _load_kernels()
        self._choice, self._lineup = choice, lineup
        self._match = hosting.start_match(lineup)
        self._remember = partial(hosting.let_rival_remember, lineup, self._match)

    def begin(self, again: Action) -> None:
        self._again = again
        label = opponent_title(self._match.warband.opponent)
        self._choice.go(MatchScreen(self._match, label, self._finish, self._quit, self._restart))

    def _finish(self) -> None:
        result = hosting.result_of(self._lineup, self._match)
        unsaved = [partial(store_match, result), self._remember]

        def save() -> None:
            """A second try must not make the rival remember the match twice."""
            errors = []
            for step in unsaved.copy():
                try:
                    step()
                    unsaved.remove(step)
                except GameError as error:
                    errors.append(str(error))
            if errors:
                raise GameError("\n".join(errors))

        screen = ResultScreen(self._choice.back_to or self._choice, self._match, result, self._again)
        screen.attempt(save, "The match was not saved")
        self._choice.go(screen)

    def _quit(self) -> None:
        self._let_rival_remember()
        self._choice.go(self._choice)

    def _restart(self) -> None:
        if self._let_rival_remember():
            self._again()
        else:
            self._choice.go(self._choice)

    def _let_rival_remember(self) -> bool:
        return self._choice.attempt(self._remember, "The rival was not saved")
