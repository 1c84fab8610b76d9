"""How far the player has come in the campaign. It follows from the stored matches."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from homeland_defense.failures import trying_to
from homeland_defense.storage.folders import home
from homeland_defense.storage.levels import CAMPAIGN
from homeland_defense.storage.matches import MatchResult, stars_by_level, store_match
from memas_core.files import write_whole

# The campaign of release 0.1. What its wins opened stays open.
_FIRST_ORDER = ("homestead", "fords", "steppe", "quarry", "lakeside", "wildwood", "crossroads", "citadel")


@dataclass(frozen=True)
class Progress:
    stars: Mapping[str, int] = field(default_factory=dict)  # the best on each level
    opened_before: frozenset[str] = frozenset()  # under the first order

    def stars_on(self, *levels: str) -> int:
        return sum(self.stars.get(level, 0) for level in levels)

    def is_open(self, level: str) -> bool:
        """Each siege of the campaign opens when the one before it is won. Every other level is always open."""
        place = CAMPAIGN.index(level) if level in CAMPAIGN else 0
        return place == 0 or self.stars_on(level, CAMPAIGN[place - 1]) > 0 or level in self.opened_before

    @property
    def front(self) -> str:
        """The first siege that is not yet won, or else the last."""
        return next((level for level in CAMPAIGN if not self.stars_on(level)), CAMPAIGN[-1])


def read_progress() -> Progress:
    stars = stars_by_level()
    with trying_to(f"read {_note()}"):
        if _note().exists():
            return Progress(stars, frozenset(_note().read_text(encoding="utf-8").split()))
    return Progress(stars, frozenset(after for won, after in pairwise(_FIRST_ORDER) if stars.get(won)))


def store_progress(result: MatchResult) -> None:
    """Store a match. Those stored before the note exists are the first release's, so the note comes first."""
    if result.level in CAMPAIGN and not _note().exists():
        with trying_to(f"write {_note()}"):
            write_whole(_note(), "\n".join(sorted(read_progress().opened_before)).encode())
    store_match(result)


def _note() -> Path:
    return home() / "opened-sieges.txt"
