"""Finished matches and their ratings, in SQLite."""

import sqlite3
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path

from homeland_defense.errors import GameError
from homeland_defense.storage.folders import home

VERSION = 1
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS matches (
    id TEXT PRIMARY KEY,
    played_at TEXT NOT NULL,
    level TEXT NOT NULL,
    opponent TEXT NOT NULL,
    brain TEXT NOT NULL,
    difficulty TEXT NOT NULL,
    seed INTEGER NOT NULL,
    won INTEGER NOT NULL,
    intruders INTEGER NOT NULL,
    felled INTEGER NOT NULL,
    waves INTEGER NOT NULL,
    seconds REAL NOT NULL,
    stars INTEGER NOT NULL
);
CREATE TABLE IF NOT EXISTS ratings (
    match_id TEXT PRIMARY KEY REFERENCES matches (id),
    routes INTEGER CHECK (routes BETWEEN 1 AND 5),
    intelligence INTEGER CHECK (intelligence BETWEEN 1 AND 5),
    human INTEGER CHECK (human BETWEEN 1 AND 5)
);
PRAGMA user_version = {VERSION};
COMMIT;
"""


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
    id: str = field(default_factory=lambda: uuid.uuid4().hex)  # unique across machines
    played_at: str = field(default_factory=lambda: datetime.now(UTC).isoformat(timespec="seconds"))


@dataclass(frozen=True)
class Rating:
    """Each answer is 1 to 5, or None if it was skipped."""

    routes: int | None = None
    intelligence: int | None = None
    human: int | None = None


def database_path() -> Path:
    return home() / "matches.sqlite"


@contextmanager
def _database() -> Iterator[sqlite3.Connection]:
    path = database_path()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.row_factory = sqlite3.Row
            connection.execute("PRAGMA foreign_keys = ON")
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise GameError(f"{path} was written by a newer release of the game, so it was left alone.")
            if version == 0:
                connection.executescript(_SCHEMA)
            yield connection
    except (OSError, sqlite3.Error) as error:
        raise GameError(f"Cannot use {path}: {getattr(error, 'strerror', None) or error}.") from None


def store_match(result: MatchResult) -> None:
    """Storing a match again changes nothing, so a failed save can be retried."""
    row = asdict(result)
    with _database() as database:
        columns, places = ", ".join(row), ", ".join("?" * len(row))
        database.execute(
            f"INSERT INTO matches ({columns}) VALUES ({places}) ON CONFLICT DO NOTHING", [*row.values()]
        )


def store_rating(result: MatchResult, rating: Rating) -> None:
    """Replaces an earlier rating of the same match. One with every answer skipped is not kept."""
    store_match(result)
    if rating != Rating():
        with _database() as database:
            database.execute(
                "INSERT OR REPLACE INTO ratings VALUES (:id, :routes, :intelligence, :human)",
                asdict(rating) | {"id": result.id},
            )


def stars_by_level() -> dict[str, int]:
    with _database() as database:
        return dict(database.execute("SELECT level, MAX(stars) FROM matches GROUP BY level").fetchall())


def best_scores(level: str, most: int = 5) -> list[MatchResult]:
    with _database() as database:
        query = "SELECT * FROM matches WHERE level = ? ORDER BY felled DESC, played_at LIMIT ?"
        rows = database.execute(query, (level, most)).fetchall()
    return [replace(MatchResult(**row), won=bool(row["won"])) for row in rows]
