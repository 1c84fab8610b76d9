"""Ratings as CSV files, which carry them from one machine to another."""

import csv
import io
import re
import sqlite3
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from homeland_defense.errors import GameError
from homeland_defense.failures import OtherRelease, trying_to
from homeland_defense.research.study import csv_io
from homeland_defense.research.study.csv_io import RowError
from homeland_defense.research.study.participants import Withdrawals
from homeland_defense.storage.database import insert, reading, writing
from homeland_defense.storage.ratings import RatedMatch, ratings_in
from memas_core.files import write_whole

VERSION = 1
COLUMNS = (*RatedMatch.model_fields, "version")  # it comes last, so that a row cut short is noticed
MOST_STUDIES = 200

_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_TEXT = ("study", "participant", "level", "brain", "comment")
_WHOLE_NUMBERS = ("position", "seed", "routes", "intelligence", "human")
_SHARES = ("success", "variety", "blunders", "dithering")
# Re-saving a file may round its other columns, which is no disagreement.
_EXACT = ("study", "participant", "position", "mode", "blind", "opponent", "routes", "intelligence", "human")


class Imported(NamedTuple):
    added: int = 0
    replaced: int = 0
    known: int = 0
    withdrawn: int = 0  # of participants whose data has been deleted here


def export_ratings(ratings: Sequence[RatedMatch], path: Path, force: bool = False) -> None:
    """Unless forced, it replaces a file only if no row would be lost but those of deleted participants.

    The file may be another machine's, or hold someone's notes.
    """
    rows = ([*(_cell(*item) for item in rated.row().items()), VERSION] for rated in ratings)
    contents = csv_io.sheet_of([COLUMNS, *rows])
    with trying_to(f"write {path}"):
        if path.exists() and not force and not _is_within(path, contents):
            raise GameError(f"{path} exists, and holds something else. Choose another file, or add --force.")
        write_whole(path, contents)


def _is_within(path: Path, contents: bytes) -> bool:
    if not path.is_file() or path.stat().st_size > max(len(contents), csv_io.MOST_BYTES):
        return False
    try:
        lost = _rows_in(path.read_bytes()) - _rows_in(contents)
    except (UnicodeDecodeError, csv.Error):
        return False
    with reading() as database:
        withdrawn = Withdrawals(database)
    study, code = COLUMNS.index("study"), COLUMNS.index("participant")
    return all(
        len(row) == len(COLUMNS)
        and withdrawn.cover(csv_io.from_text(row[study]), csv_io.from_text(row[code]))
        for row in lost
    )


def _rows_in(contents: bytes) -> set[tuple[str, ...]]:
    return set(map(tuple, csv.reader(io.StringIO(contents.decode("utf-8-sig"), newline=""))))


def _cell(column: str, value: Any) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"  # a spreadsheet would translate TRUE
    harmless = (
        not isinstance(value, str) or column == "played_at" or (column == "id" and _UUID.fullmatch(value))
    )
    return value if harmless else csv_io.as_text(value)


def import_ratings(paths: Sequence[Path], replace: bool = False, day_first: bool | None = None) -> Imported:
    """Every row of every file is imported, or none. `replace` lets a file correct a stored rating."""
    try:
        files = [(path, read_ratings(path, day_first)) for path in paths]
        with writing() as database:
            merger = _Merger(database, replace)
            for path, rows in files:
                with trying_to(f"import {path}"):
                    for number, rated in rows:
                        merger.merge(number, rated)
    except GameError as error:
        raise GameError(f"{error} Nothing was imported.") from None
    return Imported(**merger.outcomes)


def read_ratings(path: Path, day_first: bool | None = None) -> list[tuple[int, RatedMatch]]:
    with trying_to(f"import {path}"):
        rows = csv_io.read_sheet(path, COLUMNS)
        if len({(cells["study"].lower(), cells["design"].lower()) for _, cells in rows}) > MOST_STUDIES:
            raise ValueError(f"it holds more than {MOST_STUDIES} studies")
        dates = csv_io.Dates((cells["played_at"] for _, cells in rows), day_first)
        return [(number, _rating(number, cells, dates)) for number, cells in rows]


def _rating(number: int, cells: dict[str, str], dates: csv_io.Dates) -> RatedMatch:
    version = csv_io.read_whole_number(cells.pop("version"))
    if version != str(VERSION):
        if version.isdecimal() and len(version) < 9 and int(version) > VERSION:
            raise OtherRelease(f"row {number}: a newer release of the game made it")
        raise RowError(number, f"its version is not {VERSION}, so it is cut short, or is not a rating")
    given = {
        name: cell for name, cell in cells.items() if name == "comment" or cell.lower() not in csv_io.MISSING
    }
    fields = {name: _value(name, cell) for name, cell in given.items()}
    try:
        return RatedMatch.model_validate(fields | {"played_at": dates.read(cells["played_at"])})
    except ValidationError as invalid:
        error = invalid.errors()[0]
        column, cause = str(next(iter(error["loc"]), "")), error["msg"].removeprefix("Value error, ")
    except ValueError as unreadable:
        column, cause = "played_at", str(unreadable)
    if column and column not in given:
        raise RowError(number, f"{column} is empty")
    cause = cause.replace("Input should", "it must")
    raise RowError(number, f"{column} is {given[column][:40]!r}, but {cause}" if column else cause)


def _value(column: str, cell: str) -> object:
    if column in _SHARES:
        return csv_io.read_number(cell)
    if column in _WHOLE_NUMBERS:
        return csv_io.read_whole_number(cell)
    return csv_io.from_text(cell if column in _TEXT else cell.lower())


class _Merger:
    def __init__(self, database: sqlite3.Connection, replace: bool) -> None:
        self._database, self._replace = database, replace
        self._by_id = {rated.id: rated for rated in ratings_in(database)}
        self._taken = {place: rated.id for rated in self._by_id.values() for place in _places(rated)}
        self._withdrawn = Withdrawals(database)
        self._brought: set[str] = set()
        self.outcomes: Counter[str] = Counter()

    def merge(self, number: int, rated: RatedMatch) -> None:
        if self._withdrawn.cover(rated.study or "", rated.participant or ""):
            self.outcomes["withdrawn"] += 1
            return
        if any(self._taken.setdefault(place, rated.id) != rated.id for place in _places(rated)):
            raise RowError(number, f"{rated.participant} has another rating of that opponent or position")
        other = self._by_id.get(rated.id)
        column = other and _disagreement(other, rated)
        if column and rated.id in self._brought:
            raise RowError(number, f"an earlier row has the same id and another {column}")
        if column and not self._replace:
            raise RowError(
                number, f"{column} differs from the stored rating; to take the file's, add --replace"
            )
        self._brought.add(rated.id)
        self.outcomes["replaced" if column else "known" if other else "added"] += 1
        if column or not other:
            self._by_id[rated.id] = rated
            insert(self._database, "ratings", rated.row(), replace=True)


def _places(rated: RatedMatch) -> list[tuple[object, ...]]:
    """A participant rates each opponent once, and has one A and one B."""
    return [(rated.study, rated.participant, key) for key in (rated.opponent, rated.position) if rated.study]


def _disagreement(one: RatedMatch, other: RatedMatch) -> str | None:
    if one.comment.casefold() != other.comment.casefold():
        return "comment"
    return next((name for name in (*_EXACT, "guess") if getattr(one, name) != getattr(other, name)), None)
