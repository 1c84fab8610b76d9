"""The rival warbands, one for each opponent in each mode, which remember the matches played against them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from homeland_defense.content.rules import Mode
from homeland_defense.errors import GameError
from homeland_defense.failures import Damaged, set_aside, trying_to
from homeland_defense.storage.brain_index import RIVAL, SUFFIX, About, read_about
from homeland_defense.storage.folders import home
from homeland_defense.storage.matches import MatchResult, matches_against, now
from memas_core.config import Teaching
from memas_core.files import delete_file, write_whole


@dataclass(frozen=True)
class Rival:
    opponent: Teaching
    mode: Mode = Mode.SIEGE

    @property
    def path(self) -> Path:
        return home() / "rivals" / f"{self.mode.word}-{self.opponent.word}{SUFFIX}"

    @property
    def about(self) -> About | None:
        """None until its first match."""
        with self.reading():
            return read_about(self.path) if self.path.exists() else None

    @contextmanager
    def reading(self) -> Iterator[None]:
        """A damaged file is set aside, and a GameError says so."""
        try:
            yield
        except Damaged:
            with trying_to(f"set the damaged rival {self.path} aside"):
                aside = set_aside(self.path)
            raise GameError(f"The rival was damaged, so a new one begins. It is kept as {aside}.") from None

    @property
    def frozen(self) -> bool:
        """A frozen rival still learns within a match, and forgets it afterwards."""
        return self._marker.exists()

    @property
    def _marker(self) -> Path:
        return self.path.with_suffix(".frozen")

    def freeze(self, frozen: bool) -> None:
        with trying_to(f"write {self._marker}"):
            if frozen:
                write_whole(self._marker, b"")
            else:
                delete_file(self._marker)

    def reset(self) -> None:
        with trying_to(f"delete {self.path}"):
            write_whole(self._reset_at, now().encode())
            delete_file(self.path)

    def record(self) -> list[MatchResult]:
        """The finished matches against it, since it was last reset."""
        with trying_to(f"read {self._reset_at}"):
            since = self._reset_at.read_text(encoding="utf-8") if self._reset_at.exists() else ""
        return matches_against(self.opponent.word, RIVAL, self.mode.word, since)

    @property
    def _reset_at(self) -> Path:
        return self.path.with_suffix(".reset")
