"""Recorded play as a defender to train against."""

from collections import deque
from dataclasses import dataclass
from pathlib import Path

from homeland_defense.content.level import Level
from homeland_defense.content.rule_set import FIRST, STANDARD, shipped_rules
from homeland_defense.errors import GameError
from homeland_defense.replay import replays
from homeland_defense.replay.playback import OtherRules, level_of
from homeland_defense.replay.replay_file import SUFFIX, read_replay
from homeland_defense.sim.orders import obey
from homeland_defense.sim.setup import Defence
from homeland_defense.sim.tick import MatchState, advance
from homeland_defense.storage.levels import SHIPPED

PLENTY = 10**9  # of gold
MOST_OWN = 200  # the latest matches, for the barracks


@dataclass(frozen=True)
class Recording:
    level: Level
    seed: int
    orders: list[list[int]]  # (tick, order, plot, detail)
    ticks: int


def read_recording(path: Path) -> Recording:
    """Only its orders are used. Those given under the first rules are given again under today's."""
    replay = read_replay(path)
    try:
        level = level_of(replay.header)
    except OtherRules:
        raise GameError(f"The level of {path} does not fit the rules of this release.") from None
    level = level.under(STANDARD) if level.rules == shipped_rules(FIRST) else level
    return Recording(level, replay.header.seed, replay.orders.tolist(), replay.header.ticks)


def recordings_in(folder: Path, level: Level | None = None) -> list[Recording]:
    """Those of one level or of all, in the order of their names. Raises GameError if one cannot be read."""
    if not folder.is_dir():
        raise GameError(f"{folder} is not a folder.")
    recordings = map(read_recording, sorted(folder.glob(f"[!.]*{SUFFIX}")))
    found = [recording for recording in recordings if level is None or _is_same(recording.level, level)]
    if not found:
        raise GameError(f"{folder} holds no replays{f' of {level.name}' if level else ''}.")
    if len({recording.level.mode for recording in found}) > 1:
        raise GameError(f"{folder} holds both sieges and escorts. Choose one level's with --level.")
    return found


def _is_same(recorded: Level, level: Level) -> bool:
    """People's files may share a name, and may have been edited since, so the title tells them apart."""
    return recorded.name == level.name and (level.name in SHIPPED or recorded.title == level.title)


def own_recordings(mode: str = "siege") -> list[Recording]:
    recordings: list[Recording] = []
    for entry in replays.history(most=replays.count()):
        if entry.header and entry.header.mode == mode and len(recordings) < MOST_OWN:
            try:
                recordings.append(read_recording(entry.path))
            except GameError:
                continue  # the history says what is wrong with it
    if not recordings:
        raise GameError(f"You have not finished any {mode} match yet.")
    return recordings


def reenactment(recording: Recording) -> Defence:
    """For one match. Recorded towers go up on schedule, whatever the gold."""
    orders = deque(recording.orders)

    def defend(match: MatchState, until: int) -> None:
        state = match.world.state
        while orders and orders[0][0] <= state.tick:
            _, order, plot, detail = orders.popleft()
            state.gold, state.sales = PLENTY, 0
            obey(match.field, match.world, order, plot, detail, True)
        advance(match, min(until, orders[0][0]) if orders else until)

    return defend
