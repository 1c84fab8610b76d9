"""Who meets whom, and where. Menus build one of these, so it needs no kernel."""

import secrets
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from homeland_defense.content.level import Level
from homeland_defense.content.rules import Difficulty
from homeland_defense.errors import GameError
from homeland_defense.outside.code import is_code
from homeland_defense.storage.brain_index import CONTROLS, RIVAL, SUFFIX, find_brain, name_of, read_about
from homeland_defense.storage.folders import OWN
from homeland_defense.storage.levels import as_edited
from memas_core.config import Teaching

OPPONENTS = (Teaching.MEMAS_E, Teaching.MEMAS_C)

MYSTERY = "Mystery"
CHALLENGE = "challenge/"  # and its code make the name of a challenge's level
STANDINGS = {Teaching.MEMAS_E: "harder", Teaching.MEMAS_C: "easier"}
MOTTOS = {
    Teaching.MEMAS_E: "Many chiefs. Each raider learns from a comrade who does well and is like itself.",
    Teaching.MEMAS_C: "One chief. Every raider learns from the one who does best, of whatever kind.",
}

_FACTIONS = {"memas-e": "Free Clans", "memas-c": "Iron Crown"}
_TITLES = {
    "memas-e": "MeMAS-E",
    "memas-c": "MeMAS-C",
    "memas-e-2013": "MeMAS-E 2013",
    "elite-2013": "MeMAS-C 2013",
}


def opponent_title(opponent: Teaching | str) -> str:
    word = opponent if isinstance(opponent, str) else opponent.word
    return _TITLES.get(word, word.capitalize())


def faction_name(opponent: Teaching | str) -> str:
    """What the war calls it. One that has no part in the war keeps its title."""
    return _FACTIONS.get(opponent if isinstance(opponent, str) else opponent.word, opponent_title(opponent))


def faction_title(opponent: Teaching | str) -> str:
    """As in "Free Clans (MeMAS-E)"."""
    name, title = faction_name(opponent), opponent_title(opponent)
    return title if name == title else f"{name} ({title})"


def fresh_seed() -> int:
    return secrets.randbelow(1_000_000)


@dataclass(frozen=True)
class Lineup:
    level: Level
    opponent: Teaching = Teaching.MEMAS_E
    brain: str | None = None  # a name or a file; None for the opponent's shipped brain
    rival: bool = False  # the opponent's rival warband, in place of a brain
    difficulty: Difficulty = Difficulty.VETERANS  # a rival begins as Veterans, whatever this is
    seed: int = field(default_factory=fresh_seed)
    alias: str | None = None  # what the opponent is called, if who it is must stay hidden
    brain_known_as: str | None = None  # if `brain` is a replay's copy of it

    @property
    def title(self) -> str:
        return self.alias or opponent_title(self.opponent)

    @property
    def brain_name(self) -> str:
        """As results and replays record it."""
        if self.rival:
            return RIVAL
        brain = self.brain_known_as or self.brain or self.opponent.word
        is_file = brain.endswith(SUFFIX) or Path(brain).name != brain.removeprefix(OWN)
        return name_of(Path(brain)) if is_file and not is_code(brain) else brain

    def for_new_match(self, seed: int) -> Self:
        """With the level as its file is now, and Mystery drawn by chance alone: a seed would give it away."""
        if self.level.name.startswith(CHALLENGE):  # its seed is part of it
            return self
        opponent = secrets.choice(OPPONENTS) if self.alias == MYSTERY else self.opponent
        return replace(self, level=as_edited(self.level), opponent=opponent, seed=seed)


def has_minds(brain: str) -> bool:
    """False for a control and for outside code, which have no file of minds."""
    return not is_code(brain) and brain.strip().lower() not in CONTROLS


def opponent_of(brain: str, wanted: Teaching | None = None) -> Teaching:
    """How a brain chooses its teachers. Raises GameError if it is unreadable, or not the wanted opponent."""
    opponent = read_about(find_brain(brain)).opponent if has_minds(brain) else Teaching.MEMAS_E
    if wanted not in (None, opponent):
        raise GameError(f"The brain {brain} is {opponent.word}, so it cannot stand for {wanted.word}.")
    return opponent
