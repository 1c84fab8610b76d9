"""Where brains are kept, and what their headers say. Menus use this, so it needs no kernel."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from homeland_defense.errors import GameError
from homeland_defense.storage.folders import home, shipped_assets
from memas_core.archive import read_header
from memas_core.config import Config, Teaching

FORMAT = "homeland-defense brain"
VERSION = 1
SUFFIX = ".npz"
SHIPPED = ("memas-e", "memas-c")
CONTROLS = ("rush", "untrained")
MOST_RAIDERS = 10_000
MOST_CURVE_POINTS = 500
MOST_NAME_LETTERS = 40

_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")  # Windows cannot name a file so
Share = Annotated[float, Field(ge=0, le=1)]
Count = Annotated[int, Field(ge=0, le=2**62)]


class About(BaseModel):
    """A brain's header."""

    model_config = ConfigDict(frozen=True)

    format: str = FORMAT
    version: int = VERSION
    senses: int
    config: Config
    raiders: int = Field(ge=2, le=MOST_RAIDERS)
    trials: Count
    memes: Count
    level: str  # where, against whom and with which seed it was last trained
    defender: str
    seed: Count
    matches: Count = 0  # played and remembered, by a rival
    curve: list[tuple[Count, Share, Share]] = []  # (trials, the cavalry's success, the infantry's)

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


def list_brains() -> list[ListedBrain]:
    """The shipped brains, then the player's own by name."""
    listed = []
    for path in [*map(shipped_path, SHIPPED), *_own_files()]:
        is_shipped = path.parent != own_folder()
        try:
            listed.append(ListedBrain(path.stem, path, is_shipped, read_about(path)))
        except GameError as error:
            listed.append(ListedBrain(path.stem, path, is_shipped, None, str(error)))
    return listed


def find_brain(name_or_file: str) -> Path:
    name = name_or_file.strip().casefold()
    if name in SHIPPED:
        return shipped_path(name)
    if own := _own(name):
        return own
    path = Path(name_or_file)
    if path.suffix or path.is_file():
        return path
    known = ", ".join([*SHIPPED, *(path.stem for path in _own_files())])
    raise GameError(f"There is no brain called {name_or_file!r}. Give a file, or one of: {known}.")


def read_about(path: Path) -> About:
    try:
        header = read_header(path)
        if header.get("format") != FORMAT:
            raise ValueError("it is not a brain")
        if header.get("version") != VERSION:
            raise ValueError("a newer release of the game made it")
        return About.model_validate(header)
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from None


def unreadable(path: Path, error: OSError | ValueError) -> GameError:
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        return GameError(f"Cannot read the brain {path}: {'.'.join(map(str, first['loc']))}: {first['msg']}.")
    return GameError(f"Cannot read the brain {path}: {getattr(error, 'strerror', None) or error}.")


def unused_name(stem: str) -> str:
    """`stem-1`, or the next number that is free."""
    taken = {path.stem.casefold() for path in _own_files()}
    return next(name for n in range(1, len(taken) + 2) if (name := f"{stem}-{n}").casefold() not in taken)


def path_for_new(name: str) -> Path:
    """Where a brain of that name would be kept. Raises GameError if the name is unfit or taken."""
    name = name.strip()
    if not re.fullmatch(rf"\w[\w \-]{{0,{MOST_NAME_LETTERS - 1}}}", name):
        raise GameError(f"A name is 1 to {MOST_NAME_LETTERS} letters, digits, spaces and hyphens.")
    if name.casefold() in (*SHIPPED, *CONTROLS) or _DEVICES.fullmatch(name.casefold()) or _own(name):
        raise GameError(f"The name {name!r} is taken.")
    return own_folder() / f"{name}{SUFFIX}"


def check_destination(path: Path, may_replace: bool) -> None:
    """Refuse now what could not be saved later, so that no training is wasted."""
    folder = next(parent for parent in path.absolute().parents if parent.exists())
    if path.is_dir():
        raise GameError(f"{path} is a folder; give a file's name.")
    if path.exists() and not may_replace:
        raise GameError(f"{path} exists. Choose another file, or add --force to replace it.")
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise GameError(f"Cannot save the brain to {path}: {folder} is not a folder that you can write to.")


def rename_brain(name: str, new_name: str) -> None:
    path, new_name = _own_or_error(name), new_name.strip()
    only_case = new_name.casefold() == path.stem.casefold()
    try:
        path.rename(path.with_stem(new_name) if only_case else path_for_new(new_name))
    except OSError as error:
        raise GameError(f"Cannot rename {path}: {error.strerror}.") from None


def delete_brain(name: str) -> None:
    path = _own_or_error(name)
    try:
        path.unlink()
    except OSError as error:
        raise GameError(f"Cannot delete {path}: {error.strerror}.") from None


def _own_files() -> list[Path]:
    return sorted(own_folder().glob(f"*{SUFFIX}"), key=lambda path: path.stem.casefold())


def _own(name: str) -> Path | None:
    return next((path for path in _own_files() if path.stem.casefold() == name.casefold()), None)


def _own_or_error(name: str) -> Path:
    if path := _own(name):
        return path
    raise GameError(f"{name!r} is not one of your own brains. The shipped ones never change.")
