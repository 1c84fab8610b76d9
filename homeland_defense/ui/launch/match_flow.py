"""One match, from its start to its result. This module imports kernels, so only a waiting screen imports it."""

import gc
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import cast

from homeland_defense.content.rules import Mode
from homeland_defense.errors import GameError
from homeland_defense.match.match import Match
from homeland_defense.play import matches
from homeland_defense.play.lineup import Lineup
from homeland_defense.play.recording import Recorder, resume
from homeland_defense.play.war import next_siege
from homeland_defense.replay.playback import CHECK_FIRST_SECONDS, Playback
from homeland_defense.replay.replay_file import mode_of_replay
from homeland_defense.storage.matches import MatchResult
from homeland_defense.storage.progress import Progress, read_progress, store_progress
from homeland_defense.ui import sprites
from homeland_defense.ui.debrief import routes
from homeland_defense.ui.debrief.mystery import mystery_rating
from homeland_defense.ui.debrief.rating import rating_of_match
from homeland_defense.ui.debrief.screen import ResultScreen
from homeland_defense.ui.kit import Action, Dialog
from homeland_defense.ui.kit.lettering import load_letters
from homeland_defense.ui.match.screen import MatchScreen
from homeland_defense.ui.match.stage import Stage
from homeland_defense.ui.menu_kit.menu import Menu
from homeland_defense.ui.replay.screen import ReplayScreen
from homeland_defense.ui.shell.screen import Screen
from homeland_defense.ui.words import opponent_label

After = Callable[[MatchResult, Match], object]


@cache
def _load_for_good(mode: Mode) -> None:
    matches.warm_up(mode)
    sprites.load_all()
    load_letters()
    gc.freeze()  # or each full collection would walk all of Numba, in the middle of a frame


def _get_ready(mode: Mode) -> None:
    _load_for_good(mode)
    gc.collect()  # earlier matches are cycles of few objects and much memory, which Python is slow to notice


def _raise_curtain(stage: Stage) -> None:
    cast(Screen, stage.window.current_view).usher(stage, stage.chores())


def new_battle(choice: Menu, lineup: Lineup) -> Action:
    """Like the other loaders here, it runs on the I/O thread, and returns the action that shows what it loaded."""
    _get_ready(lineup.level.mode)
    match = matches.start_match(lineup)
    return _Battle(choice, lineup, match, Recorder(match, lineup)).begin


def continued_battle(choice: Menu, path: Path) -> Action:
    _get_ready(mode_of_replay(path))
    return _Battle(choice, *resume(path)).begin


def hosted_battle(host: Menu, lineup: Lineup, after: After, saved_at: Path) -> Action:
    _get_ready(lineup.level.mode)
    with suppress(GameError):  # what cannot be continued starts afresh
        return _HostedBattle(host, *resume(saved_at), after).begin
    match = matches.start_match(lineup)
    return _HostedBattle(host, lineup, match, Recorder(match, lineup, saved_at), after).begin


def viewer(back_to: Menu, path: Path) -> Action:
    _get_ready(mode_of_replay(path))
    playback = Playback(path, CHECK_FIRST_SECONDS)
    header = playback.header
    label = header.alias if header.alias and header.hidden else opponent_label(header.opponent, header.brain)
    return lambda: _raise_curtain(ReplayScreen(playback, label, partial(back_to.go, back_to), header.hidden))


def _offer_next_siege(debrief: ResultScreen, home: Menu, won: MatchResult, progress: Progress) -> None:
    if lineup := next_siege(won.level, home.window.settings, progress):
        # By way of the map, which tells what is new there and lets the stars just won be spent.
        debrief.offer_next(lineup.level.title, home.opener("war", lineup.level.name, progress))


class _RecordedMatch:
    def __init__(self, choice: Menu, lineup: Lineup, match: Match, recorder: Recorder) -> None:
        self._choice, self._lineup, self._match, self._recorder = choice, lineup, match, recorder
        self._problem: str | None = None
        self._result, self._over = cache(partial(matches.result_of, lineup, match)), False

    def _show(self, finish: Action, restart: Action | None = None, abandon: Action | None = None) -> None:
        lineup, blind = self._lineup, self._lineup.alias is not None
        label = lineup.alias or opponent_label(lineup.opponent.word, lineup.brain_name)
        screen = MatchScreen(self._match, label, finish, self._leave, restart, blind, abandon, self._record)
        _raise_curtain(screen)

    def _record(self) -> None:
        self._recorder.follow()
        if self._match.over and not self._over:  # a crowded match's traits take several frames to measure
            self._over = True
            self._choice.in_background(self._result)
        if (problem := self._recorder.problem) != self._problem:
            self._problem = problem
            if problem:
                self._choice.window.notify(f"This match is not being saved. {problem}")

    def _leave(self) -> None:
        begun = self._match.waves or self._match.log.orders
        keep = self._recorder.save if begun else self._recorder.discard
        self._choice.in_background(keep, failure="The match was not saved")
        self._choice.go(self._choice)


class _HostedBattle(_RecordedMatch):
    """Another flow's match, such as a study's. Its host stores the result, and deletes the recording."""

    def __init__(self, host: Menu, lineup: Lineup, match: Match, recorder: Recorder, after: After) -> None:
        super().__init__(host, lineup, match, recorder)
        self._after = after

    def begin(self) -> None:
        self._show(self._finish)

    def _finish(self) -> None:
        self._recorder.close()
        self._after(self._result(), self._match)


class _Battle(_RecordedMatch):
    def begin(self) -> None:
        routes.prepare(self._choice.window.ui, self._match.level)  # while the player still waits
        self._show(self._finish, self._restart, self._abandon)

    def _finish(self) -> None:
        choice, result = self._choice, self._result()
        choice.in_background(partial(store_progress, result), failure="The match was not saved")
        choice.in_background(partial(self._recorder.finish, result), failure="The replay was not saved")
        self._let_rival_remember()
        home = choice if choice.receives_results else choice.back_to or choice
        onward = home if result.blind else rating_of_match(result, partial(choice.go, home))
        debrief = ResultScreen(onward, self._match, result, self._again)
        choice.go(mystery_rating(result, debrief) if result.blind else debrief)
        if result.won and isinstance(home, Menu):
            choice.fetch(read_progress, partial(_offer_next_siege, debrief, home, result))

    def _abandon(self) -> None:
        self._give_up()
        self._choice.go(self._choice)

    def _restart(self) -> None:
        self._give_up()
        self._again()

    def _again(self) -> None:
        self._choice.open("new match", self._lineup)

    def _give_up(self) -> None:
        self._choice.in_background(self._recorder.discard, failure="The recording was not removed")
        self._let_rival_remember()

    def _let_rival_remember(self) -> None:
        remember = partial(matches.let_rival_remember, self._lineup, self._match)
        self._choice.in_background(remember, self._explain_forgetting, "The rival was not saved")

    def _explain_forgetting(self, in_step: bool) -> None:
        if not in_step:
            why = "It has fought another match, or been reset, since this one began. It stays as it is now."
            self._choice.window.alert(Dialog("Your rival forgets this match", why))
