"""Playing a replay: once through against its hashes, and then to and fro."""

import time
from bisect import bisect_right
from collections.abc import Callable, Iterator
from pathlib import Path

from pydantic import ValidationError

from homeland_defense.content.level import Level
from homeland_defense.errors import GameError
from homeland_defense.failures import OtherRelease, trying_to
from homeland_defense.match.match import Match
from homeland_defense.replay.replay_file import Header, read_replay, read_warband
from homeland_defense.replay.replays import describe
from homeland_defense.storage.brains import brain_from

CHECK_TICKS = 50
LONGEST_SEEK = 0.04  # seconds of work between two moments that are kept for scrubbing
MOST_MOMENTS = 64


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

    def verify(self) -> Iterator[None]:
        """Play it through, a few seconds at a time. Raises OtherRules at the first difference."""
        match, header = self.match, self.header
        for check in self._replay.checks.tolist():
            tick, given, _ = check
            while match.tick + CHECK_TICKS < tick:
                self._play_to(match.tick + CHECK_TICKS, given)
                yield
            self._play_to(tick, given)
            if header.hashes_outcomes and check_of(match) != tuple(check):
                raise self._parted()
            yield
        if header.hashes_outcomes and header.fingerprint not in (None, match.outcome_hash()):
            raise self._parted()
        if (result := header.result) and not (
            match.over
            and (result.won, result.intruders, result.felled, result.waves)
            == (match.won, match.intruders, match.felled, match.waves)
        ):
            raise other_rules(header, "it ends with another result")

    def _play_to(self, tick: int, most_orders: int) -> None:
        """The orders of the tick itself are given too."""
        match = self.match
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


class Playback(Rerun):
    """A replay to watch. Making one plays it through, so it is known to be right, and every seek is short."""

    def __init__(self, path: Path, progress: Callable[[float], object] | None = None) -> None:
        super().__init__(path)
        self.ticks = self.header.ticks
        self._moments = [self.match.moment()]
        spacing, kept_at = LONGEST_SEEK, time.thread_time()
        for _ in self.verify():
            self.match.take_events()
            if time.thread_time() - kept_at > spacing:
                self._moments.append(self.match.moment())
                if len(self._moments) > MOST_MOMENTS:
                    self._moments, spacing = self._moments[::2], 2 * spacing
                kept_at = time.thread_time()
            if progress:
                progress(self.match.tick / max(1, self.ticks))
        self.story = self.match.log.copy()
        self.seek(0)

    @property
    def ended(self) -> bool:
        return self.match.tick == self.ticks

    def advance(self, ticks: int) -> None:
        self._play_to(min(self.match.tick + ticks, self.ticks), len(self._orders))

    def seek(self, tick: int) -> None:
        """What happens on the way is in the log, but leaves no events."""
        tick = min(max(0, tick), self.ticks)
        ticks = [moment.state.world.state.tick for moment in self._moments]
        latest = bisect_right(ticks, tick) - 1
        if not ticks[latest] <= self.match.tick <= tick:
            self.match.return_to(self._moments[latest])
        self.advance(tick - self.match.tick)
        self.match.take_events()
