"""The player's own finished matches. A study's matches and imported ones are never among them."""

import uuid
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime

from homeland_defense.storage.database import insert, reading, select, writing


def new_id() -> str:
    """Unique across machines. Its hyphens keep a spreadsheet from taking it for a number."""
    return str(uuid.uuid4())


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


@dataclass(frozen=True)
class MatchResult:
    level: str
    opponent: str
    brain: str
    difficulty: str
    seed: int
    won: bool  # by the defender
    intruders: int
    felled: int  # the score of an endless match
    waves: int
    seconds: float
    stars: int
    mode: str = "siege"
    blind: bool = False  # the opponent was not named
    success: float | None = None  # these four are study.traits.Traits
    variety: float | None = None
    blunders: float | None = None
    dithering: float | None = None
    id: str = field(default_factory=new_id)  # also its replay's
    played_at: str = field(default_factory=now)


@dataclass(frozen=True)
class _Stars:
    level: str
    stars: int


def store_match(result: MatchResult) -> None:
    """Storing a match again changes nothing, so a failed save can be retried."""
    with writing() as database:
        insert(database, "matches", asdict(result))


def stars_by_level() -> dict[str, int]:
    with reading() as database:
        query = "SELECT level, MAX(stars) AS stars FROM matches GROUP BY level"
        return {best.level: best.stars for best in select(database, _Stars, query)}


def matches_of(*levels: str) -> list[MatchResult]:
    """The highest score first."""
    query = f"SELECT * FROM matches WHERE level IN ({', '.join('?' * len(levels))}) ORDER BY felled DESC, played_at"
    with reading() as database:
        return select(database, MatchResult, query, *levels)


def matches_against(opponent: str, brain: str, mode: str, since: str = "") -> list[MatchResult]:
    query = "SELECT * FROM matches WHERE opponent = ? AND brain = ? AND mode = ? AND played_at > ?"
    with reading() as database:
        return select(database, MatchResult, query, opponent, brain, mode, since)


def best_scores(level: str, most: int = 5) -> list[MatchResult]:
    return matches_of(level)[:most]
