"""Where brains are kept, and what their headers say. Menus use this, so it needs no kernel."""

import itertools
import json
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field, model_validator

from homeland_defense.content.rule_set import Name
from homeland_defense.content.rules import Mode
from homeland_defense.errors import GameError
from homeland_defense.failures import check_format, trying_to
from homeland_defense.storage.folders import OWN, home, shipped_assets
from homeland_defense.storage.names import fit_name, folded, name_meant
from memas_core.archive import read_header
from memas_core.config import Config, Teaching
from memas_core.files import delete_file, move_file
from memas_core.jit.records import hash_state

FORMAT = "homeland-defense brain"
VERSION = 2
SUFFIX = ".npz"
SHIPPED = ("memas-e", "memas-c", "escort-memas-e", "escort-memas-c")
CONTROLS = ("untrained", "rush", "scripted")
MOST_RAIDERS = 10_000
MOST_SENSES = 200
MOST_CURVE_POINTS = 500
RIVAL = "rival"  # as results name the brain of any rival

_RESERVED = (*SHIPPED, *CONTROLS, RIVAL)
_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")  # Windows cannot name a file so
Text = Annotated[str, Field(max_length=300)]
Share = Annotated[float, Field(ge=0, le=1)]
Count = Annotated[int, Field(ge=0, le=2**62)]


FIRST_SENSES = {
    Mode.SIEGE: [
        f"{m}: {span}" for m in ("arrows", "stones") for span in ("next step", "direct lane", "this way")
    ],
    Mode.ESCORT: ["arrows: this way", "stones: this way", "time", "villager stands"],
}


class _FirstAbout(BaseModel):
    """What version 1 stored in another form. Its raiders were cavalry and infantry in turn."""

    mode: Mode = Mode.SIEGE
    senses: Literal[1]
    raiders: int = Field(ge=2, le=MOST_RAIDERS)
    curve: list[tuple[Count, Share, Share]] = []


class About(BaseModel):
    """A brain's header."""

    model_config = ConfigDict(frozen=True)

    format: str = FORMAT
    version: int = VERSION
    mode: Mode = Mode.SIEGE
    senses: tuple[Text, ...] = Field(min_length=1, max_length=MOST_SENSES)
    kinds: tuple[Name, ...] = Field(min_length=2, max_length=MOST_RAIDERS)  # of each raider
    config: Config
    raiders: int = Field(ge=2, le=MOST_RAIDERS)
    trials: Count
    memes: Count
    level: Text  # where, against whom and with which seed it was last trained
    level_mark: Text = Field(
        "", exclude_if=lambda mark: not mark
    )  # tells a person's level from its namesakes
    defender: Text
    seed: Count
    matches: Count = 0  # played and remembered, by a rival
    curve: list[tuple[Count, tuple[Share, ...]]] = []  # trials, and the success of each of `distinct_kinds`
    lately: list[tuple[Share, ...]] = []  # the successes in each trial since the curve's last point
    trials_owed: Count = 0  # if its training was interrupted

    @model_validator(mode="before")
    @classmethod
    def _from_version_1(cls, keys: Any) -> Any:
        if not isinstance(keys, dict) or keys.get("version") != 1:
            return keys
        first = _FirstAbout.model_validate(keys)
        return keys | {
            "version": VERSION,
            "senses": FIRST_SENSES[first.mode],
            "kinds": [("cavalry", "infantry")[raider % 2] for raider in range(first.raiders)],
            "curve": [(trials, shares) for trials, *shares in first.curve],
        }

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if len(self.kinds) != self.raiders or len(set(self.senses)) < len(self.senses):
            raise ValueError("its kinds or its senses are damaged")
        return self

    @property
    def distinct_kinds(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.kinds))

    @property
    def opponent(self) -> Teaching:
        return self.config.teaching


@dataclass(frozen=True)
class ListedBrain:
    name: str
    path: Path
    shipped: bool
    about: About | None  # None if it is damaged
    error: str = ""


def own_folder() -> Path:
    return home() / "brains"


def shipped_path(name: str) -> Path:
    return shipped_assets() / "brains" / f"{name}{SUFFIX}"


def name_of(path: Path) -> str:
    """A person's file that is named like a shipped brain, a control or a rival is told apart by a prefix."""
    mistakable = folded(path.stem) in _RESERVED and path != shipped_path(path.stem)
    return OWN + path.stem if mistakable else path.stem


def list_brains() -> list[ListedBrain]:
    """The shipped brains, then the player's own by name."""
    listed = []
    for path in [*map(shipped_path, SHIPPED), *_own_files()]:
        is_shipped = path.parent != own_folder()
        try:
            listed.append(ListedBrain(name_of(path), path, is_shipped, read_about(path)))
        except GameError as error:
            listed.append(ListedBrain(name_of(path), path, is_shipped, None, str(error)))
    return listed


def find_brain(name_or_file: str, mode: Mode = Mode.SIEGE) -> Path:
    """An opponent's name stands for its shipped brain in that mode."""
    name = name_or_file.strip().casefold()
    if f"{mode.word}-{name}" in SHIPPED:
        name = f"{mode.word}-{name}"
    if name in SHIPPED:
        return shipped_path(name)
    if own := _own(name_or_file):
        return own
    path = Path(name_or_file)
    if path.suffix or os.path.isfile(path):  # noqa: PTH113 (it never raises)
        return path
    known = ", ".join([*SHIPPED, *map(name_of, _own_files())])
    raise GameError(f"There is no brain called {name_or_file!r}. Give a file, or one of: {known}.")


def read_about(path: Path) -> About:
    with trying_to(f"read the brain {path}"):
        return about_from(read_header(path))


def about_from(header: Mapping[str, Any]) -> About:
    """Raises ValueError with the cause."""
    check_format(header, FORMAT, VERSION)
    return About.model_validate(header)


def digest_of(header: Mapping[str, Any], arrays: Mapping[str, NDArray[Any]]) -> str:
    """A hash of what a brain's file holds, however it was packed."""
    return hash_state(np.array(json.dumps(header)), *(arrays[name] for name in sorted(arrays)))


@contextmanager
def unused_path(stem: str) -> Iterator[Path]:
    """`stem-1`, or the next number that is free. No other process is given it meanwhile."""
    with trying_to(f"save a brain in {own_folder()}"):
        own_folder().mkdir(parents=True, exist_ok=True)
        for number in itertools.count(1):
            name = f"{stem}-{number}"
            claim = own_folder() / f".{name}.claim"
            try:
                claim.touch(exist_ok=False)
            except FileExistsError:
                continue
            try:
                if not _namesakes(name):
                    yield own_folder() / f"{name}{SUFFIX}"
                    return
            finally:
                delete_file(claim)


def path_for_new(name: str, renamed: Path | None = None) -> Path:
    """Where a brain of that name would be kept. Raises GameError if the name is unfit, or is another brain's."""
    name = fit_name(name)
    if folded(name) in _RESERVED or _DEVICES.fullmatch(folded(name)) or _namesakes(name) - {renamed}:
        raise GameError(f"The name {name!r} is taken.")
    return own_folder() / f"{name}{SUFFIX}"


def check_destination(path: Path, may_replace: bool) -> None:
    """Refuse now what could not be saved later, so that no training is wasted."""
    with trying_to(f"save the brain to {path}"):
        if path.is_dir():
            raise GameError(f"{path} is a folder; give a file's name.")
        if path.exists() and not may_replace:
            raise GameError(f"{path} exists. Choose another file, or add --force to replace it.")
    check_folder(path.parent)


def check_folder(folder: Path) -> None:
    with trying_to(f"save a brain in {folder}"):
        nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
        if not nearest.is_dir() or not os.access(nearest, os.W_OK):
            raise PermissionError(f"{nearest} is not a folder that you can write to")


def rename_brain(name: str, new_name: str) -> None:
    path = _own_or_error(name)
    if new_name.strip() != name:
        with trying_to(f"rename {path}"):
            move_file(path, path_for_new(new_name, path))


def delete_brain(name: str) -> None:
    path = _own_or_error(name)
    with trying_to(f"delete {path}"):
        delete_file(path)


def _own_files() -> list[Path]:
    return sorted(own_folder().glob(f"*{SUFFIX}"), key=lambda path: path.stem.casefold())


def _namesakes(name: str) -> set[Path]:
    """The files that would clash with that name on Windows or macOS."""
    return {path for path in _own_files() if folded(path.stem) == folded(name)}


def _own(name: str) -> Path | None:
    files = {name_of(path): path for path in _own_files()}
    meant = name_meant(name, files)
    return None if meant is None else files[meant]


def _own_or_error(name: str) -> Path:
    if path := _own(name):
        return path
    raise GameError(f"{name!r} is not one of your own brains. The shipped ones never change.")
