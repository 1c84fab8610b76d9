"""The player's stars and best scores on one level."""

from homeland_defense.content.level import Level
from homeland_defense.errors import GameError
from homeland_defense.replay import replays
from homeland_defense.replay.replay_file import read_header
from homeland_defense.storage import levels
from homeland_defense.storage.matches import MatchResult, matches_of


def stars_on(level: Level) -> int:
    return max((result.stars for result in matches_on(level)), default=0)


def matches_on(level: Level) -> list[MatchResult]:
    """The highest score first."""
    key = levels.key_of(level)
    if key == level.name:
        return matches_of(key)
    # The first release stored a match on any file under the file's name alone.
    has_namesake = levels.own_file(level.name) is not None
    found = matches_of(key, level.name)
    return [result for result in found if result.level == key or _was_on(level, result, has_namesake)]


def _was_on(level: Level, result: MatchResult, has_namesake: bool) -> bool:
    """The replay tells. Where a level in the data folder has the same name, it has the first claim."""
    try:
        header = read_header(replays.path_of(result.id))
    except GameError:
        return not has_namesake
    return header.level_title == level.title and (not has_namesake or header.level.get("map") == level.map)
