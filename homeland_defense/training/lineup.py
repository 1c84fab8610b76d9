"""Who meets whom, and where. Menus build one of these, so it needs no kernel."""

import secrets
from dataclasses import dataclass, field

from homeland_defense.errors import GameError
from homeland_defense.sim.level import Level
from homeland_defense.sim.rules import Difficulty
from homeland_defense.storage.barracks import find_brain, read_about
from memas_core.config import Teaching

OPPONENTS = (Teaching.MEMAS_E, Teaching.MEMAS_C)

_TITLES = {Teaching.MEMAS_E: "MeMAS-E", Teaching.MEMAS_C: "MeMAS-C"}


def opponent_title(opponent: Teaching) -> str:
    return _TITLES.get(opponent, opponent.word.capitalize())


def fresh_seed() -> int:
    return secrets.randbelow(1_000_000)


@dataclass(frozen=True)
class Lineup:
    level: Level
    opponent: Teaching = Teaching.MEMAS_E
    brain: str | None = None  # a name or a file; None for the opponent's shipped brain
    rival: bool = False  # the opponent's rival warband, in place of a brain
    difficulty: Difficulty = Difficulty.VETERANS  # a rival is as green or as seasoned as it has become
    seed: int = field(default_factory=fresh_seed)
    alias: str | None = None  # what the opponent is called, if who it is must stay hidden

    @property
    def title(self) -> str:
        return self.alias or opponent_title(self.opponent)


def opponent_of(brain: str, wanted: Teaching | None = None) -> Teaching:
    """How a brain chooses its teachers. Raises GameError if it is unreadable, or not the wanted opponent."""
    opponent = read_about(find_brain(brain)).opponent
    if wanted not in (None, opponent):
        raise GameError(f"The brain {brain} is {opponent.word}, so it cannot stand for {wanted.word}.")
    return opponent
