"""Opening the game."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import arcade

from homeland_defense.content.rules import Mode
from homeland_defense.play.challenge import Challenge
from homeland_defense.play.lineup import Lineup, has_minds, opponent_of
from homeland_defense.storage import levels
from homeland_defense.storage.brain_index import find_brain, read_about
from homeland_defense.ui import NoWindow
from homeland_defense.ui.launch.loading import LoadingScreen, watching
from homeland_defense.ui.menus.challenge import ChallengeScreen
from homeland_defense.ui.menus.opponent import OpponentScreen
from homeland_defense.ui.menus.title import TitleScreen
from homeland_defense.ui.screens import SCREENS
from homeland_defense.ui.shell.screen import Screen
from homeland_defense.ui.shell.window import GameWindow
from memas_core.config import Teaching


def play(
    level: str | None = None, opponent: str | None = None, brain: str | None = None, seed: int | None = None
) -> None:
    """Run the game until its window closes. Raises GameError for a bad choice, or if no window can open."""
    lineup = lineup_asked_for(level, opponent, brain)
    run(partial(first_screen, lineup=lineup, chosen=bool(opponent or brain)), seed)


def take_up(challenge: Challenge) -> None:
    run(lambda title: ChallengeScreen(title, challenge))


def watch(replay: Path) -> None:
    run(lambda title: watching(title, lambda: replay, replay.stem))


def run(first: Callable[[TitleScreen], Screen], seed: int | None = None) -> None:
    """Open the window on the screen that `first` makes, which may lead back to the title."""
    window = _open_window()
    window.seed = seed
    window.start_compiling()
    window.show_view(first(TitleScreen()))
    arcade.run()


def first_screen(title: TitleScreen, lineup: Lineup | None, chosen: bool) -> Screen:
    """Skip the menus that the command line has answered. `chosen` is whether it named the opponent."""
    if lineup is None:
        return title
    choice = OpponentScreen(title, lineup.level)
    return LoadingScreen(choice, lineup) if chosen else choice


def lineup_asked_for(level: str | None, opponent: str | None, brain: str | None) -> Lineup | None:
    if not (level or opponent or brain):
        return None
    wanted = Teaching.named(opponent) if opponent else None
    mode = read_about(find_brain(brain)).mode if brain and has_minds(brain) else Mode.SIEGE
    return Lineup(
        levels.find_level(level or levels.DEFAULTS[mode]),
        opponent_of(brain, wanted) if brain else Teaching.MEMAS_E if wanted is None else wanted,
        brain,
    )


def _open_window() -> GameWindow:
    try:
        return GameWindow(SCREENS)
    except Exception as error:  # each platform's driver has its own, with no common base
        raise NoWindow(error) from None
