"""A brain is a saved warband: reading and writing one."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import numpy as np

from homeland_defense.failures import trying_to
from homeland_defense.sim.memories import no_memories
from homeland_defense.sim.warband import Warband
from homeland_defense.storage.brain_index import About, about_from, digest_of, unused_path
from memas_core.archive import read_arrays, read_header, write_archive
from memas_core.snapshot import Snapshot


@dataclass(frozen=True)
class Brain:
    about: About
    warband: Warband

    @classmethod
    def of(cls, warband: Warband, **history: Any) -> Self:
        return cls(About(**_facts(warband), **history), warband)

    def grown(self, warband: Warband, **history: Any) -> Self:
        """The same brain, after its warband has learned more."""
        return replace(self, about=self.about.model_copy(update=_facts(warband) | history), warband=warband)

    def parts(self) -> tuple[dict[str, Any], Snapshot]:
        """The header and the arrays of its file."""
        band = self.warband
        return self.about.model_dump(mode="json"), {
            **band.minds,
            "raids": band.raids,
            "wins": band.wins,
            "memories": band.memories,
        }

    def digest(self) -> str:
        return digest_of(*self.parts())

    def is_saved_in(self, path: Path) -> bool:
        try:
            return digest_of(read_header(path), read_arrays(path)) == self.digest()
        except (OSError, ValueError):
            return False


def _facts(warband: Warband) -> dict[str, Any]:
    return {
        "mode": warband.mode,
        "senses": warband.senses,
        "kinds": warband.kinds,
        "config": warband.config,
        "raiders": warband.size,
        "trials": warband.trials,
        "memes": warband.memes,
    }


def save_brain(brain: Brain, path: Path) -> None:
    with trying_to(f"save the brain to {path}"):
        write_archive(path, *brain.parts())


def save_new_brain(brain: Brain) -> Path:
    """Among the player's own, under its opponent's name and a number."""
    with unused_path(brain.about.opponent.word) as path:
        save_brain(brain, path)
    return path


def load_brain(path: Path) -> Brain:
    with trying_to(f"read the brain {path}"):
        header = read_header(path)
        about_from(header)  # before the arrays, which a newer release may store in another way
        return brain_from(header, read_arrays(path))


def brain_from(header: Mapping[str, Any], arrays: Snapshot) -> Brain:
    """Raises ValueError with the cause."""
    about, minds = about_from(header), dict(arrays)
    memories = minds.pop("memories", no_memories())  # version 1 has none
    raids, wins = (minds.pop(name, np.zeros(0)) for name in ("raids", "wins"))
    if any(column.shape != (about.raiders,) or column.dtype != np.int64 for column in (raids, wins)):
        raise ValueError("its raiders' records are damaged")
    if not np.all((wins >= 0) & (wins <= raids) & (raids < 2**62)):
        raise ValueError("its raiders' records are out of range")
    if np.shape(minds.get("fitness", ())) != (about.raiders,):
        raise ValueError(f"it does not hold {about.raiders} minds")
    warband = Warband(about.config, about.mode, about.senses, about.kinds, minds, raids, wins, memories)
    warband.check()
    return Brain(about, warband).grown(warband)
