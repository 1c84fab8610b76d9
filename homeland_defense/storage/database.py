"""The one SQLite file that holds matches, ratings and studies. Any number of processes may share it."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from homeland_defense.errors import GameError
from homeland_defense.failures import set_aside
from homeland_defense.storage.folders import home

Row = TypeVar("Row")

VERSION = 1
PATIENCE_SECONDS = 10.0  # for another process to finish writing

# Each row is checked by its model when it is read, so columns need no types.
_TABLES = (
    "CREATE TABLE matches (id PRIMARY KEY, played_at, mode, level, opponent, brain, difficulty, seed, blind,"
    " won, intruders, felled, waves, seconds, stars, success, variety, blunders, dithering)",
    "CREATE TABLE ratings (id PRIMARY KEY, played_at, study, design, participant, experience, position, mode,"
    " blind, level, difficulty, seed, opponent, brain, raiders_won, success, variety, blunders, dithering,"
    " routes, intelligence, human, guess, comment, UNIQUE (study, participant, opponent))",
    "CREATE TABLE studies (name PRIMARY KEY, design)",
    "CREATE TABLE participants (study, code, experience, first, watched, unrated, PRIMARY KEY (study, code))",
    "CREATE TABLE withdrawn (study, code, PRIMARY KEY (study, code))",
)


class _Damaged(Exception):
    pass


def database_path() -> Path:
    return home() / "matches.sqlite"


@contextmanager
def reading() -> Iterator[sqlite3.Connection]:
    """One consistent view. It creates no file, so it also works in a read-only folder."""
    with _transaction(writes=False) as database:
        yield database


@contextmanager
def writing() -> Iterator[sqlite3.Connection]:
    """All of the changes are stored, or none."""
    with _transaction(writes=True) as database:
        yield database


def select(database: sqlite3.Connection, model: type[Row], query: str, *values: object) -> list[Row]:
    rows = [dict(row) for row in database.execute(query, values)]
    try:
        return _adapter(model).validate_python(rows)  # type: ignore[arg-type]
    except ValidationError:
        raise _Damaged from None


@cache
def _adapter(model: Any) -> TypeAdapter[Any]:
    return TypeAdapter(list[model])


def insert(database: sqlite3.Connection, table: str, row: Mapping[str, Any], replace: bool = False) -> None:
    """A row whose key is taken is dropped, unless it is to replace the other."""
    verb, places = "REPLACE" if replace else "IGNORE", ", ".join("?" * len(row))
    database.execute(f"INSERT OR {verb} INTO {table} ({', '.join(row)}) VALUES ({places})", [*row.values()])


@contextmanager
def _transaction(writes: bool) -> Iterator[sqlite3.Connection]:
    path, opened = database_path(), None
    try:
        if writes:
            path.parent.mkdir(parents=True, exist_ok=True)
        place = path if writes or (path.exists() and path.stat().st_size) else ":memory:"
        with closing(sqlite3.connect(place, PATIENCE_SECONDS, isolation_level=None)) as database:
            opened = path.stat().st_ino if place == path else None
            database.row_factory = sqlite3.Row
            database.text_factory = bytes.decode
            database.execute("PRAGMA secure_delete = ON")  # or a deleted participant would linger in the file
            database.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            _check_format(database, path)
            yield database
            database.execute("COMMIT")
    except (_Damaged, UnicodeDecodeError):
        raise _set_aside(path, opened) from None
    except (OSError, UnicodeEncodeError, sqlite3.Error) as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise _set_aside(path, opened) from None
        raise GameError(f"Cannot use {path}: {getattr(error, 'strerror', None) or error}.") from None


def _check_format(database: sqlite3.Connection, path: Path) -> None:
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version > VERSION:
        raise GameError(f"{path} was written by a newer release of the game, so it was left alone.")
    tables = {sql for (sql,) in database.execute("SELECT sql FROM sqlite_master WHERE sql IS NOT NULL")}
    if version == 0 and not tables:
        for table in _TABLES:
            database.execute(table)
        database.execute(f"PRAGMA user_version = {VERSION}")
    elif not tables.issuperset(_TABLES):
        raise _Damaged


def _set_aside(path: Path, opened: int | None) -> GameError:
    with suppress(OSError):
        if path.stat().st_ino == opened:  # or another process has set it aside, and this is its successor
            aside = set_aside(path)
            return GameError(
                f"The record of matches and ratings was damaged, so a new one begins. It is kept as {aside}."
            )
    return GameError(f"The record of matches and ratings, {path}, is damaged.")
