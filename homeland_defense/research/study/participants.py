"""The people in a study, known only by their codes, and how far each has come."""

import hashlib
import re
import secrets
import shutil
import sqlite3
import zlib
from collections import Counter
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, Json

from homeland_defense.errors import GameError
from homeland_defense.failures import trying_to
from homeland_defense.research.study.studies import studies_folder, study_name
from homeland_defense.storage.database import insert, reading, select, writing
from homeland_defense.storage.ratings import (
    CONTENDERS,
    Contender,
    Experience,
    RatedMatch,
    Rating,
    is_same_study,
    plain,
)
from memas_core.files import patiently

ANY_STUDY = ""  # for a code that was deleted before its study was known here

_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # they spell no word, and look like no digit
_SELECT = """SELECT *, (SELECT COUNT(*) FROM ratings WHERE ratings.study = participants.study AND participant = code)
    AS rated FROM participants WHERE study = ?"""


class Participant(BaseModel):
    model_config = ConfigDict(frozen=True)

    study: str
    code: str
    experience: Experience | None
    # Drawn once they have practised, so that those who leave at once upset no balance.
    first: Contender | None
    watched: int = Field(ge=0)  # crossings of the team now being observed
    unrated: Json[RatedMatch] | None  # a match that has been played, and awaits its answers
    rated: int


def saved_matches(study: str, code: str) -> Path:
    """Where a participant's unfinished match lies, away from the history and its replays."""
    return studies_folder() / "unfinished" / hashlib.sha256(f"{study}\n{code}".encode()).hexdigest()[:32]


def forget_saved_matches(study: str, code: str) -> None:
    with trying_to("delete the unfinished match"), suppress(FileNotFoundError):
        patiently(lambda: shutil.rmtree(saved_matches(study, code)))


def participants_of(study: str) -> list[Participant]:
    with reading() as database:
        return select(database, Participant, f"{_SELECT} ORDER BY rowid", study)


def find_participant(study: str, typed_code: str) -> Participant:
    with reading() as database:
        return _participant(database, study, _as_issued(typed_code))


def enrol(study: str) -> Participant:
    with writing() as database:
        taken = {code for _, code in _everyone(database) | _withdrawn(database)}
        while (code := "-".join("".join(secrets.choice(_LETTERS) for _ in "abc") for _ in "ab")) in taken:
            pass
        insert(database, "participants", {"study": study, "code": code, "watched": 0})
        return _participant(database, study, code)


def note_experience(who: Participant, experience: Experience) -> Participant:
    with writing() as database:
        return _update(database, who, "experience = ?", experience)


def draw_order(who: Participant, station: int | None = None) -> Participant:
    """They get the order that fewer have had here.

    Chance settles a tie, unless the machine has a number: then odd and even machines settle it opposite ways.
    """
    with writing() as database:
        had = Counter(
            first
            for (first,) in database.execute("SELECT first FROM participants WHERE study = ?", [who.study])
        )
        turn = secrets.randbelow(2) if station is None else (station + zlib.crc32(who.study.encode())) % 2
        first = min(CONTENDERS[turn], CONTENDERS[1 - turn], key=lambda opponent: had[opponent])
        return _update(database, who, "first = COALESCE(first, ?)", first)


def note_watched(who: Participant, crossings: int) -> Participant:
    with writing() as database:
        return _update(database, who, "watched = ?", crossings)


def hold_unrated(who: Participant, match: RatedMatch) -> Participant:
    with writing() as database:
        if _participant(database, who.study, who.code).rated > who.rated:  # in another window
            return _participant(database, who.study, who.code)
        return _update(database, who, "unrated = ?", match.model_dump_json())


def rate(who: Participant, match: RatedMatch, rating: Rating) -> Participant:
    """The first answers about an opponent stand."""
    rated = RatedMatch.model_validate(dict(match) | asdict(rating))
    with writing() as database:
        insert(database, "ratings", rated.row())
        return _update(database, who, "unrated = NULL, watched = 0")


def locate(typed_code: str, study: str | None = None) -> tuple[str, str] | None:
    """The study and code of someone who took part here, or whose ratings were imported."""
    with reading() as database:
        holders = sorted(
            (name, code) for name, code in _everyone(database) if _bare(code) == _bare(typed_code)
        )
    found = [(name, code) for name, code in holders if study is None or is_same_study(name, study)]
    if not holders:
        return None
    if not found:
        raise GameError(f"The code {typed_code!r} is in the study {holders[0][0]!r}, not in {study!r}.")
    exact = [each for each in found if each[1] == plain(typed_code).upper()] or found
    if len(exact) > 1:
        listed = ", ".join(f"{code} in {name}" for name, code in exact)
        raise GameError(f"That could be {listed}. Add --study NAME, and give the code exactly.")
    return exact[0]


def awaited(typed_code: str, study: str | None = None) -> tuple[str, str]:
    """The study and code of someone whose ratings may yet be imported."""
    if not re.fullmatch(r"\w{3}-\w{3}", code := _as_issued(typed_code)):
        raise GameError(
            f"Nobody here has the code {typed_code!r}, and a code has six letters, as in ZBV-CMG."
        )
    return study_name(study) if study else ANY_STUDY, code


def withdraw(study: str, code: str) -> int:
    """Returns how many ratings went. Only the code stays, so that no import can bring them back."""
    forget_saved_matches(study, code)
    with writing() as database:
        insert(database, "withdrawn", {"study": study, "code": code})
        database.execute("DELETE FROM participants WHERE study = ? AND code = ?", (study, code))
        return database.execute(
            "DELETE FROM ratings WHERE study = ? AND participant = ?", (study, code)
        ).rowcount


class Withdrawals:
    """Whose data has been deleted here."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._studies: dict[str, list[str]] = {}
        for study, code in _withdrawn(database):
            self._studies.setdefault(code, []).append(study)

    def cover(self, study: str, code: str) -> bool:
        return any(name == ANY_STUDY or is_same_study(name, study) for name in self._studies.get(code, ()))


def _withdrawn(database: sqlite3.Connection) -> set[tuple[str, str]]:
    return {(str(study), str(code)) for study, code in database.execute("SELECT study, code FROM withdrawn")}


def _as_issued(typed_code: str) -> str:
    letters = _bare(typed_code)
    return f"{letters[:3]}-{letters[3:]}"


def _bare(code: str) -> str:
    return re.sub(r"[\W_]", "", code).upper()


def _everyone(database: sqlite3.Connection) -> set[tuple[str, str]]:
    query = "SELECT study, code FROM participants UNION SELECT study, participant FROM ratings WHERE study NOTNULL"
    return {(str(study), str(code)) for study, code in database.execute(query)}


def _participant(database: sqlite3.Connection, study: str, code: str) -> Participant:
    if found := select(database, Participant, f"{_SELECT} AND code = ?", study, code):
        return found[0]
    raise GameError(f"Nobody with the code {code.strip('-')} has joined this study on this computer.")


def _update(database: sqlite3.Connection, who: Participant, change: str, *values: object) -> Participant:
    """Raises GameError, and so stores nothing, if they have been deleted meanwhile."""
    database.execute(
        f"UPDATE participants SET {change} WHERE study = ? AND code = ?", (*values, who.study, who.code)
    )
    return _participant(database, who.study, who.code)
