"""Colours and typefaces. One hue has one meaning, and no meaning rests on hue alone."""

from enum import StrEnum
from functools import lru_cache
from pathlib import Path

from arcade.types import Color

from homeland_defense.storage.folders import shipped_assets

_hex = Color.from_hex_string

TEAL = _hex("#25A5A0")  # arrows, and the player
BRIGHT_TEAL = _hex("#3CC7BE")
AMBER = _hex("#F5AE35")  # stones, and gold
CRIMSON = _hex("#D92F45")  # the enemy
ROSE = _hex("#FF8792")  # the enemy, as text on a panel
VIOLET = _hex("#C9B2FF")  # learning
DEEP_VIOLET = _hex("#6C64A0")

MEADOW = _hex("#9BB868")
FOREST = _hex("#3C7B5C")
PANEL = _hex("#18242C")
CARD = _hex("#23343E")
WELL = _hex("#0E171D")
RULE = _hex("#3B4F58")
TEXT = _hex("#F6EAD0")
MUTED = _hex("#97A8AE")
WHITE = _hex("#FFFFFF")
CLEAR = Color(0, 0, 0, 0)


class Face(StrEnum):
    BODY = "Lato-Medium"
    BOLD = "Lato-Bold"
    HEAVY = "Lato-Black"
    SERIF = "Vollkorn-Bold"

    @property
    def path(self) -> Path:
        return shipped_assets() / "fonts" / f"{self.value}.ttf"


@lru_cache(maxsize=2048)
def mix(start: Color, end: Color, share: float) -> Color:
    return Color(*(round(a + (b - a) * share) for a, b in zip(start, end, strict=True)))


@lru_cache(maxsize=2048)
def faded(color: Color, opacity: float) -> Color:
    return Color(color.r, color.g, color.b, round(color.a * opacity))
