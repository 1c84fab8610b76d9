"""The raiders' names."""

import random

_FIRST = (
    "Ag",
    "Bran",
    "Dag",
    "Ein",
    "Frey",
    "Gun",
    "Hal",
    "Ing",
    "Jor",
    "Kol",
    "Rag",
    "Sig",
    "Thor",
    "Ul",
    "Vig",
)
_LAST = ("ar", "da", "frid", "grim", "hild", "mund", "na", "rik", "run", "stein", "vald", "wen")
_NAMES = random.Random(0).sample(
    [first + last for last in _LAST for first in _FIRST], len(_FIRST) * len(_LAST)
)


def raider_name(index: int) -> str:
    lap, place = divmod(index, len(_NAMES))
    return f"{_NAMES[place]} {lap + 1}" if lap else _NAMES[place]
