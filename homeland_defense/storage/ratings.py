"""Ratings. Each carries the facts of its match, so that it means the same on any machine."""

import sqlite3
from dataclasses import asdict, dataclass
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from homeland_defense.storage.database import insert, reading, select, writing
from homeland_defense.storage.matches import MatchResult
from memas_core.config import Teaching

MOST_COMMENT_LETTERS = 2000

Mode = Literal["siege", "escort", "observer"]
Experience = Literal["novice", "casual", "experienced"]
Contender = Literal["memas-e", "memas-c"]
Answer = Annotated[int, Field(ge=1, le=5)] | None
Share = Annotated[float, Field(ge=0, le=1)] | None
Name = Annotated[str, Field(max_length=300)]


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

    id: str = Field(min_length=1, max_length=64)
    played_at: Name
    study: Name | None = None
    design: Name | None = Field(None, description="differs between studies that were not set up alike")
    participant: Name | None = None
    experience: Experience | None = None
    position: Annotated[int, Field(ge=1, le=2)] | None = Field(None, description="1 for opponent A, 2 for B")
    mode: Mode
    blind: bool
    level: Name = ""
    difficulty: Name = ""
    seed: int = Field(ge=0, lt=2**63)
    opponent: Annotated[str, AfterValidator(lambda word: Teaching.named(word).word)]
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
    comment: str = Field("", max_length=MOST_COMMENT_LETTERS)

    @model_validator(mode="after")
    def _whole(self) -> Self:
        given = [part is not None for part in (self.study, self.design, self.participant, self.position)]
        if any(given) and not all(given):
            raise ValueError("study, design, participant and position must be all given or all empty")
        return self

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
            insert(database, "ratings", dict(rated), replace=True)


def rating_of(match_id: str) -> Rating | None:
    with reading() as database:
        return next(iter(select(database, Rating, "SELECT * FROM ratings WHERE id = ?", match_id)), None)


def rated_ids() -> set[str]:
    with reading() as database:
        return {match for (match,) in database.execute("SELECT id FROM ratings")}


def all_ratings() -> list[RatedMatch]:
    with reading() as database:
        return ratings_in(database)


def ratings_in(database: sqlite3.Connection) -> list[RatedMatch]:
    return select(database, RatedMatch, "SELECT * FROM ratings ORDER BY played_at, id")
