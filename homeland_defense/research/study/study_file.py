"""The short YAML file that sets a study up."""

from pathlib import Path
from typing import Annotated, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, field_validator, model_validator

from homeland_defense.content.rules import DifficultyWord
from homeland_defense.content.yaml_reader import read_outline_file
from homeland_defense.storage.ratings import Task

VERSION = 1
MOST_BYTES = 64 * 1024
MOST_MINUTES = 60

_ANY_CASE = BeforeValidator(lambda word: word.lower() if isinstance(word, str) else word)
NameOrFile = Annotated[str, Field(min_length=1, max_length=1000)]


def _minutes(length: object) -> object:
    """Also as the game's clock shows it, 2:30."""
    minutes, colon, seconds = str(length).partition(":")
    return (
        int(minutes) + int(seconds) / 60 if colon and (minutes + seconds).isdecimal() and seconds else length
    )


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Brains(_Part):
    memas_e: NameOrFile = "memas-e"
    memas_c: NameOrFile = "memas-c"


class StudyFile(_Part):
    version: int = Field(VERSION, ge=1)
    task: Annotated[Task, _ANY_CASE] | None = Field(None, description="by default, that of the level")
    level: NameOrFile | None = None
    difficulty: Annotated[DifficultyWord, _ANY_CASE] = "veterans"
    brains: Brains = Brains()
    minutes: Annotated[float, BeforeValidator(_minutes), Field(gt=0, le=MOST_MINUTES)] | None = None
    seed: int | None = Field(None, ge=0, lt=2**32, description="by default, each participant has their own")

    @field_validator("version")
    @classmethod
    def _known(cls, version: int) -> int:
        if version > VERSION:
            raise ValueError("this file was made for a newer release of the game")
        return version

    @model_validator(mode="after")
    def _fits_the_task(self) -> Self:
        if self.task == "observer" and (idle := self.model_fields_set - {"version", "task", "seed"}):
            raise ValueError(f"the observer task has no {' or '.join(sorted(idle))}")
        return self


def read_study_file(path: Path) -> StudyFile:
    return read_outline_file(path, StudyFile, "study file", MOST_BYTES)
