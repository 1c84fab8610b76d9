"""The units and the choices that every rule set shares. Menus can read them without Numba."""

from typing import Literal

from memas_core.config import Choice

TICKS_PER_SECOND = 10
HOUSE_REACH = 2  # cells from the house's centre at which a raider is in
FULL_HEALTH = 100


def ticks(seconds: float) -> int:
    return round(seconds * TICKS_PER_SECOND)


class Mode(Choice):
    SIEGE = 0
    ESCORT = 1


class Move(Choice):
    """Relative to the way home. None leads backwards."""

    LEFT = 0
    BEAR_LEFT = 1
    AHEAD = 2
    BEAR_RIGHT = 3
    RIGHT = 4


class Priority(Choice):
    """Whom a tower shoots."""

    SUREST = 0  # the kind that it kills best, then the nearest to the house
    FIRST = 1  # the nearest to the house
    LAST = 2  # the farthest from the house
    CAPTAIN = 3  # a captain, and otherwise the surest


class Difficulty(Choice):
    RECRUITS = 0
    VETERANS = 1
    WARLORDS = 2


DifficultyWord = Literal["recruits", "veterans", "warlords"]  # as files spell it


class Controller(Choice):
    """What chooses a raider's moves."""

    MIND = 0
    RUSH = 1  # always the shortest way
    OUTSIDE = 2  # Python code, or the moves that a replay holds
    SCRIPTED = 3  # a fixed rule on the raiders' own senses


class Role(Choice):
    """What a piece does on its plot."""

    TOWER = 0
    PALISADE = 1  # raiders cannot enter the plot until they have chopped it down
    DECOY = 2  # scouts take it for every tower on offer at once
    TRAP = 3  # scouts never see it
    COMPANY = 4  # it can march to another plot
