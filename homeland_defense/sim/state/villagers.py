"""The villagers of an escort, as state."""

from enum import IntEnum
from typing import Annotated

import numpy as np

from memas_core.jit.records import Ints, Record

WAYPOINTS = 8
FORESIGHT = 64  # steps

_GIVEN = ("Al", "Bea", "Ced", "Ed", "God", "Hil", "Mil", "Os", "Row", "Wil", "Win")
_ENDINGS = ("da", "win", "ith", "ric", "wyn", "bert", "ena")


class Whereabouts(IntEnum):
    ON_THE_ROAD = 0  # its party has not come yet
    WAITING = 1  # at its gate for the next wave; it takes orders already
    OUTSIDE = 2
    SAFE = 3
    CAUGHT = 4


class Villager(Record):
    status: int
    origin: int  # it walks from this cell to the next, between these two ticks; standing, the cells are one
    cell: int
    left: int
    arrives: int
    heading: int
    nearest: int  # the cell in which raiders can seize it
    goals: int
    goal: Annotated[Ints, (np.int16, WAYPOINTS)]  # cells, the next first
    # What anyone who watches would expect of it: its way to the yard, and the ticks to each cell of that.
    foreseen: int
    ahead: Annotated[Ints, (np.int16, FORESIGHT)]
    after: Annotated[Ints, (np.int16, FORESIGHT)]


def villager_name(index: int) -> str:
    lap = index // (len(_GIVEN) * len(_ENDINGS))
    name = _GIVEN[index % len(_GIVEN)] + _ENDINGS[index % len(_ENDINGS)]
    return f"{name} {lap + 1}" if lap else name
