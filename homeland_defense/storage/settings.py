"""The player's preferences and last choices, kept in `settings.yaml` in the data folder."""

from pathlib import Path
from typing import Annotated, Literal

import yaml
from pydantic import BaseModel, Field

from homeland_defense.content.rules import DifficultyWord
from homeland_defense.content.yaml_reader import Mistakes, read_outline
from homeland_defense.errors import GameError
from homeland_defense.failures import set_aside
from homeland_defense.storage.folders import home
from memas_core.files import write_whole

VERSION = 1
_LARGEST_FILE = 16_384

Volume = Annotated[float, Field(ge=0, le=1)]
Side = Annotated[int, Field(ge=1, le=16_384)]


class _Versioned(BaseModel):
    version: int = VERSION


class Settings(_Versioned):
    music_volume: Volume = 0.6
    effects_volume: Volume = 0.8
    full_screen: bool = False
    window_size: tuple[Side, Side] = (1280, 720)
    interface_scale: Annotated[float, Field(ge=0.5, le=1)] = 1.0  # of the largest that fits the window
    reduced_motion: bool = False
    keys: dict[str, str] = {}  # by action, only where the player has chosen a key
    opponent: Literal["memas-e", "memas-c", "mystery"] = "memas-e"
    difficulty: DifficultyWord = "veterans"
    campaign_rival: bool = True  # or else the campaign is fought against the standard warband
    perks: list[str] = []


class SettingsFile:
    """The game starts whatever the file holds. `problem` says why the defaults are in use, if they are."""

    def __init__(self) -> None:
        self.path: Path = home() / "settings.yaml"
        self.settings = Settings()
        self.problem: str | None = None
        self._stored: Settings | None = Settings()  # None while the file must be left as it is
        try:
            self._read()
        except FileNotFoundError:
            pass
        except OSError as error:
            self._leave(f"The settings could not be read ({error.strerror}).")
        except (Mistakes, ValueError):
            self._set_aside()

    def save(self) -> None:
        """Write any changes. Raises GameError if they cannot be written."""
        settings = self.settings.model_copy(deep=True)  # the window may change them meanwhile
        if self._stored not in (None, settings):
            text = yaml.safe_dump(settings.model_dump(mode="json"), sort_keys=False)
            try:
                write_whole(self.path, text.encode())
            except OSError as error:
                raise GameError(f"The settings could not be saved: {error.strerror}.") from None
            self._stored = settings

    def _read(self) -> None:
        if self.path.stat().st_size > _LARGEST_FILE:
            raise ValueError("too large to be settings")
        text = self.path.read_bytes()
        if read_outline(text, _Versioned).version > VERSION:
            self._leave("The settings come from a newer release of the game.")
        else:
            self.settings = read_outline(text, Settings)
            self._stored = self.settings.model_copy(deep=True)

    def _leave(self, reason: str) -> None:
        self._stored = None
        self.problem = f"{reason} The defaults are in use, and changes will not be kept."

    def _set_aside(self) -> None:
        try:
            aside = set_aside(self.path)
        except OSError:
            self._leave("The settings file is damaged.")
        else:
            self.problem = (
                f"The settings file was damaged, so the defaults are in use. It is kept as {aside.name}."
            )
