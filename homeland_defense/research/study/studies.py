"""The studies set up on this machine. Each keeps its own level and brains, so that everyone meets the same."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field

from homeland_defense.content.level import Level
from homeland_defense.content.rules import Difficulty
from homeland_defense.errors import GameError
from homeland_defense.failures import trying_to
from homeland_defense.storage.brain_index import FIT_NAME, MOST_NAME_LETTERS, SUFFIX
from homeland_defense.storage.database import insert, reading, select, writing
from homeland_defense.storage.folders import home
from homeland_defense.storage.ratings import Contender, Task, plain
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


class Design(BaseModel):
    model_config = ConfigDict(frozen=True)

    task: Task
    seed: int | None = Field(None, ge=0, lt=2**32)
    level: Level | None = None  # the observer task has none of these three
    difficulty: Difficulty = Difficulty.VETERANS
    brains: dict[Contender, KeptBrain] = {}


@dataclass(frozen=True)
class Study:
    name: str
    design: Design
    mark: str  # the same on every machine with the same design


@dataclass(frozen=True)
class _Row:
    name: str
    design: str

    def study(self) -> Study:
        with trying_to(f"open the study {self.name!r}"):
            design = Design.model_validate_json(self.design)
        return Study(self.name, design, f"v{hashlib.sha256(self.design.encode()).hexdigest()[:8]}")


def study_name(typed: str) -> str:
    name = plain(typed).lower()
    if not FIT_NAME.fullmatch(name):
        raise GameError(f"A study's name is 1 to {MOST_NAME_LETTERS} letters, digits, spaces and hyphens.")
    return name


def keep_brain(path: Path, trials: int) -> KeptBrain:
    with trying_to(f"copy the brain {path} for the study"):
        contents = path.read_bytes()
        kept = KeptBrain(name=path.stem, trials=trials, digest=hashlib.sha256(contents).hexdigest())
        write_whole(kept.path, contents)
    return kept


def store_study(name: str, design: Design) -> Study:
    """Its design can change only until the first person has joined."""
    row = _Row(study_name(name), design.model_dump_json())
    with writing() as database:
        query = "SELECT * FROM studies WHERE name = ? AND name IN (SELECT study FROM participants)"
        if select(database, _Row, query, row.name) not in ([], [row]):
            raise GameError(
                f"People have joined the study {row.name!r} under another set-up. "
                "Run it by its name alone to go on as before, or give the new set-up a new name."
            )
        insert(database, "studies", vars(row), replace=True)
    return row.study()


def find_study(name: str) -> Study | None:
    with reading() as database:
        rows = select(database, _Row, "SELECT * FROM studies WHERE name = ?", study_name(name))
    return rows[0].study() if rows else None


def all_studies() -> list[Study]:
    """The newest first."""
    with reading() as database:
        rows = select(database, _Row, "SELECT * FROM studies ORDER BY rowid DESC")
    return [row.study() for row in rows]
