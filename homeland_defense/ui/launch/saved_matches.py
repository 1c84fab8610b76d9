"""Starting a match when a saved one is waiting."""

from functools import partial

from homeland_defense.play.lineup import Lineup
from homeland_defense.replay import replays
from homeland_defense.replay.replay_file import Header
from homeland_defense.storage import levels
from homeland_defense.storage.rivals import Rival
from homeland_defense.ui.kit import Choice, Dialog
from homeland_defense.ui.menu_kit.menu import Menu
from homeland_defense.ui.words import clock


def start_or_continue(menu: Menu, lineup: Lineup) -> None:
    """Start the match, unless one on its level or against its rival was left. Then the player chooses."""

    def decide(saved: replays.Entry | None) -> None:
        if menu.window.current_view is not menu:
            return
        if saved and saved.header:
            menu.ask(_question(menu, lineup, saved, saved.header))
        else:
            menu.open("new match", lineup)

    # On the I/O thread, so that it comes after the save of the match just left.
    menu.in_background(partial(_saved_match, lineup), decide)


def _saved_match(lineup: Lineup) -> replays.Entry | None:
    saved = replays.unfinished()
    here = (entry for entry in saved if entry.header and _same_level(entry.header, lineup))
    elsewhere = (entry for entry in saved if entry.header and _same_rival(entry.header, lineup))
    return next(here, None) or next(elsewhere, None)


def _same_level(header: Header, lineup: Lineup) -> bool:
    return header.level_name == lineup.level.name and header.level_file in (
        None,
        levels.file_of(lineup.level),
    )


def _same_rival(header: Header, lineup: Lineup) -> bool:
    """A rival can remember only one of two matches that begin from the same memory."""
    rival = Rival(lineup.opponent, lineup.level.mode)
    same = (header.opponent, header.mode) == (rival.opponent.word, rival.mode.word)
    return same and header.rival and lineup.rival and not rival.frozen


def _question(menu: Menu, lineup: Lineup, saved: replays.Entry, header: Header) -> Dialog:
    start = menu.opener("new match", lineup)
    discard = partial(menu.in_background, partial(replays.delete, saved.path), lambda _: start())
    choices = (
        Choice("Continue it", menu.opener("continue match", saved.path, header.level_title), "primary"),
        Choice("Start a new one", start),
        Choice("Discard and start", discard),
    )
    message = f"You left a match on {header.level_title} at {clock(header.seconds)}."
    if _same_rival(header, lineup):
        message += " If your rival fights a new one first, it will forget that one."
    return Dialog("A saved match is waiting", message, choices)
