"""Finding and reading levels: the shipped ones, and the player's own."""

import os
from dataclasses import dataclass
from pathlib import Path

from homeland_defense.content.level import Level
from homeland_defense.content.rules import Mode
from homeland_defense.content.yaml_reader import read_outline_file
from homeland_defense.errors import GameError
from homeland_defense.storage.folders import home, shipped_levels

DEFAULT = "meadow"
ENDLESS = "endless"
CAMPAIGN = ("homestead", "fords", "steppe", "quarry", "lakeside", "wildwood", "crossroads", "citadel")
ESCORTS = ("footpath", "caravan", "crossing", "pilgrims")
SHIPPED = (DEFAULT, *CAMPAIGN, ENDLESS, *ESCORTS)
TRAINING_GROUNDS = {Mode.SIEGE: DEFAULT, Mode.ESCORT: "caravan"}
OWN = "own/"  # keeps a player's level, and its stars, apart from a shipped one of the same name
SUFFIXES = (".yaml", ".yml")
MOST_BYTES = 64 * 1024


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
    known = ", ".join([*SHIPPED, *(path.stem for path in _own_files())])
    raise GameError(f"There is no level called {name!r}. Give a file, or one of: {known}.")


def read_level(path: Path) -> Level:
    return read_outline_file(path, Level, "level", MOST_BYTES, "played", name=_name(path))


def _file_named(name: str) -> Path | None:
    name = name.strip().lower()
    if name in SHIPPED:
        return shipped_levels() / f"{name}.yaml"
    return next((path for path in _own_files() if name in (path.stem.lower(), _name(path).lower())), None)


def _name(path: Path) -> str:
    return path.stem if path.parent.resolve() == shipped_levels().resolve() else OWN + path.stem


def _own_files() -> list[Path]:
    return sorted(path for path in own_folder().glob("*") if path.suffix.lower() in SUFFIXES)
