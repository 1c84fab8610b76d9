"""Playing a replay: once through against its hashes, and then to and fro."""

import copy
import math
import time
from bisect import bisect_right
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Self

from pydantic import ValidationError

from homeland_defense.content.level import Level
from homeland_defense.errors import GameError
from homeland_defense.failures import OtherRelease, trying_to
from homeland_defense.match.log import MatchLog
from homeland_defense.match.match import Match, Moment
from homeland_defense.replay import checkpoints
from homeland_defense.replay.replay_file import Header, Replay, read_replay, read_warband
from homeland_defense.replay.replays import describe
from homeland_defense.storage.brains import brain_from

CHECK_TICKS = 50
STRIDE_TICKS = 5  # played at a time, so that even a crowded match can be checked between frames
CHECK_FIRST_SECONDS = 0.3  # enough for most replays; a longer one is checked while it is watched
LONGEST_SEEK = 0.04  # seconds of work between two moments that are kept for scrubbing
MOST_MOMENTS, MOST_MOMENT_BYTES = 64, 200 * 2**20  # past either, every second one is dropped


class OtherRules(GameError):
    """The replay would not play as it was recorded."""


def check_of(match: Match) -> tuple[int, int, int]:
    return match.tick, len(match.log.orders), int(match.outcome_hash()[:15], 16)


def other_rules(header: Header, sign: str) -> OtherRules:
    return OtherRules(
        f"This replay was made under other rules, or altered, so it cannot be played: {sign}.\n{describe(header)}"
    )


def level_of(header: Header) -> Level:
    try:
        return Level.stored(header.level)
    except ValidationError:
        raise other_rules(header, "its level does not fit these rules") from None


class Rerun:
    """A replay's match from its first tick, with the recorded orders."""

    def __init__(self, path: Path) -> None:
        self._replay = read_replay(path)
        self.verified = -1  # the tick of the last check that it has passed
        self._passed = 0  # how many checks
        self.header = header = self._replay.header
        self._orders = self._replay.orders.tolist()
        level, stored = level_of(header), read_warband(path, header)
        with trying_to(f"read the warband of the replay {path}"):
            try:
                warband = brain_from(*stored).warband
            except OtherRelease as error:
                raise other_rules(header, str(error)) from None
        self.match = Match(
            level,
            warband,
            header.seed,
            rehearsing=header.difficulty == "warlords",
            controller=header.controller,
            plays_on=header.plays_on,
        )

    def twin(self) -> Self:
        """Another run from the first tick. Ask before this one has begun."""
        twin, match = copy.copy(self), self.match
        twin.match = Match(match.level, match.warband, match.seed, plays_on=match.plays_on, setup=match.setup)
        return twin

    def skip_to_checkpoint(self, own: Header) -> list[tuple[int, int, int]]:
        """Leap to the match's checkpoint if it has a sound one, and return the checks that are thereby passed.

        `own` describes the match as it was really set up, whatever the replay's header claims.
        """
        checkpoint = checkpoints.find(Replay(own, self._replay.orders, self._replay.checks))
        if checkpoint is None:
            return []
        start, checks = self.match.moment(), [*map(tuple, self._replay.checks.tolist())]
        self.match.return_to(checkpoint.moment)
        if check_of(self.match) != checkpoint.check:
            self.match.return_to(start)
            return []
        self._passed = checks.index(checkpoint.check) + 1
        return checks[: self._passed]

    def verify(self) -> Iterator[None]:
        """Play it through, a little at a time. Raises OtherRules at the first difference."""
        match, header = self.match, self.header
        for check in self._replay.checks[self._passed :].tolist():
            tick, given, _ = check
            while match.tick + STRIDE_TICKS < tick:
                self.play_to(match.tick + STRIDE_TICKS, given)
                yield
            self.play_to(tick, given)
            if header.hashes_outcomes and check_of(match) != tuple(check):
                raise self._parted()
            self.verified = tick
            yield
        if header.hashes_outcomes and header.fingerprint not in (None, match.outcome_hash()):
            raise self._parted()
        if (result := header.result) and not (
            match.over
            and (result.won, result.intruders, result.felled, result.waves)
            == (match.won, match.intruders, match.felled, match.waves)
        ):
            raise other_rules(header, "it ends with another result")

    def play_to(self, tick: int, most_orders: int | None = None) -> None:
        """The orders of the tick itself are given too."""
        match, most_orders = self.match, len(self._orders) if most_orders is None else most_orders
        while (given := len(match.log.orders)) < most_orders and self._orders[given][0] <= tick:
            when, *order = self._orders[given]
            match.advance(when - match.tick)
            if match.tick != when or not match.repeat(*order):
                raise self._parted()
        match.advance(tick - match.tick)
        if match.tick != tick:
            raise self._parted()

    def _parted(self) -> OtherRules:
        return other_rules(self.header, f"it differs from the recording at {self.match.seconds:.0f} s")


class Playback:
    """A replay to watch. One run goes ahead to check it, and the one on show never passes what has been checked.

    Making one checks it for `patience` seconds, which by default is to its end. Every method that plays on raises
    OtherRules if the checking finds a difference.
    """

    def __init__(self, path: Path, patience: float = math.inf) -> None:
        self._shown = Rerun(path)
        self._ahead = self._shown.twin()
        self.header, self.match, self.ticks = self._shown.header, self._shown.match, self._shown.header.ticks
        self.checked = False  # to its end
        self._checking = self._ahead.verify()
        self._moments = [self.match.moment()]
        self._spacing, self._work = (
            LONGEST_SEEK,
            0.0,
        )  # seconds of checking: between moments, and since the last
        self.check_on(patience)
        self.seek(0)

    @property
    def story(self) -> MatchLog:
        """As far as it has been checked."""
        return self._ahead.match.log

    @property
    def checked_until(self) -> int:
        """A tick. The last one counts only once the result has been compared too."""
        return self.ticks if self.checked else min(self._ahead.verified, self.ticks - 1)

    @property
    def ended(self) -> bool:
        return self.match.tick == self.ticks

    def check_on(self, seconds: float, until: float = math.inf) -> None:
        """For so long, or until that tick has been checked."""
        deadline = time.perf_counter() + seconds
        while not self.checked and self.checked_until < until and (began := time.perf_counter()) < deadline:
            self.checked = next(self._checking, True) is True
            self._ahead.match.take_events()
            self._work += time.perf_counter() - began
            if self._work > self._spacing:
                self._keep_moment()

    def advance(self, ticks: int) -> None:
        tick = min(self.match.tick + ticks, self.ticks)
        self.check_on(math.inf, tick)
        self._shown.play_to(tick)

    def seek(self, tick: int, patience: float = math.inf) -> bool:
        """Returns False if it has run out of patience on the way. Then ask again.

        What happens on the way is in the log, but leaves no events.
        """
        tick, deadline = min(max(0, tick), self.ticks), time.perf_counter() + patience
        self.check_on(patience, tick)
        if self.checked_until < tick:
            return False
        ticks = [moment.state.world.state.tick for moment in self._moments]
        latest = bisect_right(ticks, tick) - 1
        if not ticks[latest] <= self.match.tick <= tick:
            self.match.return_to(self._moments[latest])
        while True:
            self._shown.play_to(min(tick, self.match.tick + CHECK_TICKS))
            self.match.take_events()
            if self.match.tick == tick or time.perf_counter() > deadline:
                return self.match.tick == tick

    def _keep_moment(self) -> None:
        self._moments.append(self._ahead.match.moment())
        self._work = 0.0
        while len(self._moments) > MOST_MOMENTS or sum(map(bytes_of, self._moments[1:])) > MOST_MOMENT_BYTES:
            self._moments, self._spacing = self._moments[::2], 2 * self._spacing


def bytes_of(moment: Moment) -> int:
    def size(part: Any) -> int:
        return sum(map(size, part)) if isinstance(part, tuple) else part.nbytes

    return size(moment.state[1:]) + moment.log.nbytes  # the field is shared
