"""The names that people give to brains, levels and studies, in any script."""

import unicodedata
from collections.abc import Iterable

from homeland_defense.errors import GameError

MOST_LETTERS = 40

_JOINERS = "\u200c\u200d"  # invisible, and part of the spelling of Persian and Sinhala


def composed(name: str) -> str:
    """An accent can be typed as part of its letter or after it, and macOS often does the second."""
    return unicodedata.normalize("NFC", name)


def folded(name: str) -> str:
    """Equal for names that differ only in letter case, or in how their accents were typed."""
    return composed(composed(name).strip().casefold())


def fit_name(typed: str, whose: str = "A") -> str:
    """The name as it is to be stored. Raises GameError if it could not name a file on every system."""
    name = composed(typed.strip())
    # Marks are accents, and the vowels of the Indian scripts. They are not counted, as lowering İ adds one.
    letters = [each for each in name if unicodedata.category(each)[0] != "M" and each not in _JOINERS]
    if not (
        0 < len(letters) <= MOST_LETTERS
        and len(name.encode(errors="replace")) <= 240
        and (name[0].isalnum() or name[0] == "_")
        and all(each.isalnum() or each in " -_" for each in letters)
    ):
        raise GameError(f"{whose} name is 1 to {MOST_LETTERS} letters, digits, spaces and hyphens.")
    return name


def name_meant(typed: str, names: Iterable[str]) -> str | None:
    """The name that is spelled exactly so, or else the only one that is alike. Raises GameError if several are."""
    alike = [name for name in names if folded(name) == folded(typed)]
    for exact in typed, typed.strip():
        if exact in alike:
            return exact
    if len(alike) > 1:
        raise GameError(f"{typed!r} could be {' or '.join(alike)}. Spell it exactly.")
    return alike[0] if alike else None
