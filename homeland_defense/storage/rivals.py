"""The rival warbands, one for each opponent in each mode, which remember the matches played against them."""

from dataclasses import dataclass
from pathlib import Path

from homeland_defense.errors import GameError
from homeland_defense.sim.rules import Mode
from homeland_defense.storage.barracks import SUFFIX, About, read_about
from homeland_defense.storage.folders import home
from memas_core.config import Teaching
from memas_core.files import write_whole


@dataclass(frozen=True)
class Rival:
    opponent: Teaching
    mode: Mode = Mode.SIEGE

    @property
    def path(self) -> Path:
        return home() / "rivals" / f"{self.mode.word}-{self.opponent.word}{SUFFIX}"

    @property
    def about(self) -> About | None:
        """None until its first match. Raises GameError if its file is damaged."""
        return read_about(self.path) if self.path.exists() else None

    @property
    def frozen(self) -> bool:
        """A frozen rival still learns within a match, and forgets it afterwards."""
        return self._marker.exists()

    @property
    def _marker(self) -> Path:
        return self.path.with_suffix(".frozen")

    def freeze(self, frozen: bool) -> None:
        try:
            if frozen:
                write_whole(self._marker, b"")
            else:
                self._marker.unlink(missing_ok=True)
        except OSError as error:
            raise GameError(f"Cannot write {self._marker}: {error.strerror}.") from None

    def reset(self) -> None:
        try:
            self.path.unlink(missing_ok=True)
        except OSError as error:
            raise GameError(f"Cannot delete {self.path}: {error.strerror}.") from None
