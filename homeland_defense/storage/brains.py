"""A brain is a saved warband: reading and writing one."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import numpy as np

from homeland_defense.errors import GameError
from homeland_defense.sim import senses
from homeland_defense.sim.warband import Warband
from homeland_defense.storage.barracks import About, read_about, unreadable
from memas_core.archive import read_arrays, write_archive


@dataclass(frozen=True)
class Brain:
    about: About
    warband: Warband

    @classmethod
    def of(cls, warband: Warband, **history: Any) -> Self:
        return cls(About(senses=senses.VERSION, **_facts(warband), **history), warband)

    def grown(self, warband: Warband, **history: Any) -> Self:
        """The same brain, after its warband has learned more."""
        return replace(self, about=self.about.model_copy(update=_facts(warband) | history), warband=warband)


def _facts(warband: Warband) -> dict[str, Any]:
    return {
        "config": warband.config,
        "raiders": warband.size,
        "trials": warband.trials,
        "memes": warband.memes,
    }


def save_brain(brain: Brain, path: Path) -> None:
    arrays = {**brain.warband.minds, "raids": brain.warband.raids, "wins": brain.warband.wins}
    try:
        write_archive(path, brain.about.model_dump(mode="json"), arrays)
    except (OSError, ValueError) as error:
        raise GameError(
            f"Cannot save the brain to {path}: {getattr(error, 'strerror', None) or error}."
        ) from None


def load_brain(path: Path) -> Brain:
    about = read_about(path)
    try:
        if about.senses != senses.VERSION:
            raise ValueError("its raiders have the senses of another release")
        minds = read_arrays(path)
        raids, wins = (minds.pop(name, np.zeros(0)) for name in ("raids", "wins"))
        if any(column.shape != (about.raiders,) or column.dtype != np.int64 for column in (raids, wins)):
            raise ValueError("its raiders' records are damaged")
        warband = Warband(about.config, minds, raids, wins)
        warband.mustered()
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from None
    return Brain(about, warband).grown(warband)
