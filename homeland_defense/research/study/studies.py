"""The studies set up on this machine. Each keeps its own level and brains, so that everyone meets the same."""

import hashlib
import json
import sqlite3
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from homeland_defense.content.level import Level
from homeland_defense.content.rules import Difficulty
from homeland_defense.errors import GameError
from homeland_defense.failures import trying_to
from homeland_defense.storage import levels
from homeland_defense.storage.brain_index import SUFFIX, digest_of, name_of
from homeland_defense.storage.database import insert, reading, select, writing
from homeland_defense.storage.folders import home
from homeland_defense.storage.names import composed, fit_name
from homeland_defense.storage.ratings import Contender, Task, plain
from memas_core.archive import read_arrays, read_header
from memas_core.files import write_whole


def studies_folder() -> Path:
    return home() / "studies"


class KeptBrain(BaseModel):
    name: str
    trials: int
    digest: str = Field(pattern=r"^[0-9a-f]{64}$")

    @property
    def path(self) -> Path:
        """It does not name the opponent, so neither can a message about the file."""
        return studies_folder() / "brains" / f"{self.digest}{SUFFIX}"


def _stored(level: Any) -> Any:
    return Level.stored(level) if isinstance(level, dict) else level


class Design(BaseModel):
    model_config = ConfigDict(frozen=True)

    task: Task
    seed: int | None = Field(None, ge=0, lt=2**32)
    level: Annotated[Level, BeforeValidator(_stored)] | None = (
        None  # the observer task has none of these three
    )
    difficulty: Difficulty = Difficulty.VETERANS
    brains: dict[Contender, KeptBrain] = {}

    def reckon_mark(self) -> str:
        """It follows from what participants meet, and not from how the files were named, typed or packed."""
        brains = {
            opponent: digest_of(read_header(brain.path), read_arrays(brain.path))
            for opponent, brain in self.brains.items()
        }
        facts = [
            self.task,
            self.seed,
            self.level and levels.mark_of(self.level),
            self.difficulty.word,
            brains,
        ]
        return _mark(json.dumps(facts, sort_keys=True))


def _mark(text: str) -> str:
    return f"v{hashlib.sha256(text.encode()).hexdigest()[:8]}"


@dataclass(frozen=True)
class Study:
    name: str
    design: Design
    mark: str  # the same on every machine with the same design; it is stored, so no later release changes it


@dataclass(frozen=True)
class _Row:
    name: str
    design: str

    def study(self) -> Study:
        with trying_to(f"open the study {self.name!r}"):
            design = Design.model_validate_json(self.design)
        # The first release stored no mark, and hashed the text of the design.
        return Study(self.name, design, str(json.loads(self.design).get("mark") or _mark(self.design)))


def study_name(typed: str) -> str:
    return fit_name(plain(typed).lower(), "A study's")


def keep_brain(path: Path, trials: int) -> KeptBrain:
    with trying_to(f"copy the brain {path} for the study"):
        contents = path.read_bytes()
        kept = KeptBrain(name=name_of(path), trials=trials, digest=hashlib.sha256(contents).hexdigest())
        write_whole(kept.path, contents)
    return kept


def store_study(name: str, design: Design) -> Study:
    """Its design can change only until the first person has joined."""
    mark = design.reckon_mark()
    with writing() as database:
        known = _row_named(database, name)
        if known and _is_joined(database, known.name):
            if (study := known.study()).design.reckon_mark() == mark:
                return study
            raise GameError(
                f"People have joined the study {known.name!r} under another set-up. "
                "Run it by its name alone to go on as before, or give the new set-up a new name."
            )
        stored = json.dumps(design.model_dump(mode="json") | {"mark": mark})
        row = _Row(known.name if known else study_name(name), stored)
        insert(database, "studies", vars(row), replace=True)
    return row.study()


def find_study(name: str) -> Study | None:
    with reading() as database:
        row = _row_named(database, name)
    return row.study() if row else None


def _row_named(database: sqlite3.Connection, typed: str) -> _Row | None:
    name = study_name(typed)
    return next(
        (row for row in select(database, _Row, "SELECT * FROM studies") if composed(row.name) == name), None
    )


def _is_joined(database: sqlite3.Connection, name: str) -> bool:
    return database.execute("SELECT 1 FROM participants WHERE study = ?", [name]).fetchone() is not None


def all_studies() -> list[Study]:
    """The newest first."""
    with reading() as database:
        rows = select(database, _Row, "SELECT * FROM studies ORDER BY rowid DESC")
    return [row.study() for row in rows]
