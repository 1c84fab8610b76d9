"""Ratings. Each carries the facts of its match, so that it means the same on any machine."""

import re
import sqlite3
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from homeland_defense.errors import GameError
from homeland_defense.storage.database import insert, reading, select, writing
from homeland_defense.storage.matches import MatchResult
from homeland_defense.storage.names import composed
from memas_core.config import Teaching

MOST_COMMENT_LETTERS = 2000

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")  # a terminal would obey some


def plain(text: str) -> str:
    """On one line, with single spaces."""
    return " ".join(_CONTROLS.sub(" ", text).split())


def is_same_study(name: str, other: str) -> bool:
    return composed(plain(name).lower()) == composed(plain(other).lower())


def _lines(text: str) -> str:
    return "\n".join(map(plain, text.splitlines())).strip()


def _minute(moment: datetime) -> datetime:
    """Spreadsheets drop the seconds and the time zone, so neither may matter."""
    if not 2000 <= moment.year < 3000:
        raise ValueError("the year must be from 2000 to 2999")
    return moment.replace(second=0, microsecond=0, tzinfo=moment.tzinfo or UTC).astimezone(UTC)


def _opponent(word: str) -> str:
    if word not in (known := [teaching.word for teaching in Teaching]):
        raise ValueError(f"it must be one of {', '.join(known)}")
    return word


Task = Literal["siege", "escort", "observer"]
Experience = Literal["novice", "casual", "experienced"]
Contender = Literal["memas-e", "memas-c"]
CONTENDERS: tuple[Contender, Contender] = ("memas-e", "memas-c")
Answer = Annotated[int, Field(ge=1, le=5)] | None
Share = Annotated[float, Field(ge=0, le=1), AfterValidator(lambda share: round(share, 4))] | None
Name = Annotated[str, Field(max_length=300), AfterValidator(lambda name: plain(name).lower())]
Code = Annotated[str, Field(max_length=40), AfterValidator(lambda code: plain(code).upper())]


@dataclass(frozen=True)
class Rating:
    """Each answer is 1 to 5, or None if it was skipped."""

    routes: int | None = None  # an observer's first question is on diversity
    intelligence: int | None = None
    human: int | None = None
    guess: str | None = None  # which opponent a mystery one was taken for
    comment: str = ""


class RatedMatch(BaseModel):
    """A row of the database, and of an exported file."""

    model_config = ConfigDict(frozen=True)

    id: Name
    played_at: Annotated[datetime, AfterValidator(_minute)]
    study: Name | None = None
    design: Name | None = Field(None, description="differs between studies that were not set up alike")
    participant: Code | None = None
    experience: Experience | None = None
    position: Annotated[int, Field(ge=1, le=2)] | None = Field(None, description="1 for opponent A, 2 for B")
    mode: Task
    blind: bool
    level: Name = ""
    difficulty: Name = ""
    seed: int = Field(ge=0, lt=2**63)
    opponent: Annotated[Name, AfterValidator(_opponent)]
    brain: Name = ""
    raiders_won: bool | None = None
    success: Share = None
    variety: Share = None
    blunders: Share = None
    dithering: Share = None
    routes: Answer = None
    intelligence: Answer = None
    human: Answer = None
    guess: Contender | None = None
    comment: Annotated[str, Field(max_length=MOST_COMMENT_LETTERS), AfterValidator(_lines)] = ""

    @model_validator(mode="after")
    def _whole(self) -> Self:
        given = [part is not None for part in (self.study, self.design, self.participant, self.position)]
        if any(given) and not all(given):
            raise ValueError("study, design, participant and position must be all given or all empty")
        if self.study is not None and self.opponent not in CONTENDERS:
            raise ValueError(f"a study's opponent is {' or '.join(CONTENDERS)}")
        return self

    def row(self) -> dict[str, Any]:
        return self.model_dump(mode="json")

    @classmethod
    def of(cls, result: MatchResult, **more: Any) -> Self:
        return cls.model_validate(asdict(result) | {"raiders_won": not result.won} | more)


def store_rating(result: MatchResult, rating: Rating) -> None:
    """Stores the match too. A rating with nothing in it is not kept.

    An open rating replaces an earlier one. A blind one is final, since the answer has been seen since.
    """
    rated = RatedMatch.of(result, **asdict(rating))
    with writing() as database:
        insert(database, "matches", asdict(result))
        seen = database.execute("SELECT 1 FROM ratings WHERE id = ? AND blind", (result.id,)).fetchone()
        if rating != Rating() and not seen:
            insert(database, "ratings", rated.row(), replace=True)


def rating_of(match_id: str) -> Rating | None:
    with reading() as database:
        return next(iter(select(database, Rating, "SELECT * FROM ratings WHERE id = ?", match_id)), None)


def rated_ids() -> set[str]:
    with reading() as database:
        return {match for (match,) in database.execute("SELECT id FROM ratings")}


def all_ratings(study: str | None = None) -> list[RatedMatch]:
    """Of one study, or of everything. Raises GameError if there is no such study."""
    with reading() as database:
        ratings = ratings_in(database)
        known = {name for (name,) in database.execute("SELECT name FROM studies")}
    if study is None:
        return ratings
    known |= {rated.study for rated in ratings if rated.study}
    if not any(is_same_study(str(name), study) for name in known):
        others = f"There are: {', '.join(sorted(map(str, known)))}." if known else "None has been run here."
        raise GameError(f"There is no study called {study!r}. {others}")
    return [rated for rated in ratings if rated.study and is_same_study(rated.study, study)]


def ratings_in(database: sqlite3.Connection) -> list[RatedMatch]:
    return select(database, RatedMatch, "SELECT * FROM ratings ORDER BY played_at, position, id")
