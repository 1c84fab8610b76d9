"""Finding and reading levels: the shipped ones, and the player's own."""

import hashlib
import json
import os
from dataclasses import dataclass
from pathlib import Path

from pydantic import Field

from homeland_defense.content.level import Level
from homeland_defense.content.rules import Mode
from homeland_defense.content.yaml_reader import read_outline_file
from homeland_defense.errors import GameError
from homeland_defense.storage.folders import OWN, home, shipped_levels
from homeland_defense.storage.names import composed, name_meant

DEFAULT = "meadow"
ENDLESS = "endless"
PROVING_GROUND, LONG_ROAD = "proving-ground", "long-road"
CAMPAIGN = (
    *("homestead", "fords", "steppe", "crossroads"),
    *("lakeside", "wildwood", "causeway", "heronmere"),
    *("quarry", "pass", "gatehouse", "citadel"),
)
ESCORTS = ("footpath", "caravan", "crossing", "pilgrims")
SHIPPED = (DEFAULT, *CAMPAIGN, ENDLESS, PROVING_GROUND, *ESCORTS, LONG_ROAD)
DEFAULTS = {Mode.SIEGE: DEFAULT, Mode.ESCORT: "caravan"}  # for people to play, where none is named
TRAINING_GROUNDS = {Mode.SIEGE: PROVING_GROUND, Mode.ESCORT: LONG_ROAD}
SUFFIXES = (".yaml", ".yml")
MOST_BYTES = 64 * 1024


class OwnLevel(Level):
    """A person's level. Many files may have its name, so it knows which one it came from."""

    file: Path | None = Field(None, exclude=True)  # absolute, so it is never written into a replay or a study


@dataclass(frozen=True)
class ListedLevel:
    name: str
    path: Path
    level: Level | None  # None if it is broken
    error: str = ""


def own_folder() -> Path:
    return home() / "levels"


def shipped(name: str) -> Level:
    return read_level(shipped_levels() / f"{name}.yaml")


def own_levels() -> list[ListedLevel]:
    listed = []
    for path in _own_files():
        try:
            listed.append(ListedLevel(_name(path), path, read_level(path)))
        except GameError as error:
            listed.append(ListedLevel(_name(path), path, None, str(error)))
    return listed


def find_level(name_or_file: str) -> Level:
    path = Path(name_or_file)
    if _file_named(name_or_file) is None and (path.suffix or os.path.isfile(path)):  # noqa: PTH113 (it never raises)
        return read_level(path)
    return find_named(name_or_file)


def find_named(name: str) -> Level:
    if path := _file_named(name):
        return read_level(path)
    known = ", ".join([*SHIPPED, *(_name(path).removeprefix(OWN) for path in _own_files())])
    raise GameError(f"There is no level called {name!r}. Give a file, or one of: {known}.")


def read_level(path: Path) -> Level:
    if _is_in(shipped_levels(), path):
        return read_outline_file(path, Level, "level", MOST_BYTES, "played", name=path.stem)
    file = path.parent.resolve() / path.name
    return read_outline_file(path, OwnLevel, "level", MOST_BYTES, "played", name=_name(path), file=file)


def as_edited(level: Level) -> Level:
    """As its file is now, unless that has gone. Raises GameError if an edit has broken it."""
    file = _source(level)
    return read_level(file) if file and os.path.isfile(file) else level  # noqa: PTH113 (it never raises)


def key_of(level: Level) -> str:
    """What its matches, and so its stars, are stored under. No change to its contents changes this.

    It is the level's name, with a hash of the file's path if that lies outside the data folder.
    """
    if (file := _source(level)) is None or _is_in(own_folder(), file):
        return level.name
    return f"{level.name}@{hashlib.sha256(os.fsencode(file)).hexdigest()[:8]}"


def mark_of(level: Level) -> str:
    """A hash of its contents. Neither its file's name nor how it was typed changes this."""
    facts = level.model_dump(mode="json", exclude={"name", "version"})
    facts["map"] = ["".join(row.split()) for row in level.map.upper().splitlines() if row.strip()]
    facts |= {key: composed(" ".join(getattr(level, key).split())) for key in ("title", "brief")}
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:16]


def file_of(level: Level) -> str | None:
    """For `from_file`. It is relative within the data folder, which may be moved."""
    if (file := _source(level)) is None:
        return None
    return file.name if _is_in(own_folder(), file) else str(file)


def from_file(level: Level, file: str | None) -> Level:
    """A stored level, knowing again the file that it came from. The first release did not note that."""
    path = own_folder() / file if file else None
    if path is None and level.name.startswith(OWN):
        alike = (own for own in own_levels() if own.level and own.level.title == level.title)
        path = next((own.path for own in alike if own.name == level.name), None)
    if path is None:
        return level
    return OwnLevel.model_construct(level.model_fields_set, **dict(level), file=path)


def own_file(name: str) -> Path | None:
    """The level in the data folder that has exactly this name."""
    return next((path for path in _own_files() if _name(path) == name), None)


def _source(level: Level) -> Path | None:
    return level.file if isinstance(level, OwnLevel) else None


def _file_named(name: str) -> Path | None:
    if (word := name.strip().lower()) in SHIPPED:
        return shipped_levels() / f"{word}.yaml"
    full_name = name if word.startswith(OWN) else OWN + name.strip()
    meant = name_meant(full_name, map(_name, _own_files()))
    return None if meant is None else own_file(meant)


def _name(path: Path) -> str:
    """Beside glen.yaml in the data folder, glen.yml keeps its suffix."""
    usual = path.with_name(path.stem + SUFFIXES[0])
    twin = _is_in(own_folder(), path) and usual.exists() and path.exists() and not usual.samefile(path)
    return OWN + (path.name if twin else path.stem)


def _is_in(folder: Path, path: Path) -> bool:
    return path.parent.resolve() == folder.resolve()


def _own_files() -> list[Path]:
    return sorted(path for path in own_folder().glob("*") if path.suffix.lower() in SUFFIXES)
