"""What the simulation tells the outside world."""

from enum import IntEnum
from typing import Annotated

import numpy as np

from memas_core.jit.records import Record


class Happening(IntEnum):
    """Each comment lists the fields that the event fills, beside `tick`."""

    WAVE = 0  # detail: its number, from 0
    SET_OUT = 1  # raider, cell; detail: its kind
    STEPPED = 2  # raider, cell: where it heads; detail: the teacher whose move it is, or -1
    ENTERED = 3  # raider, cell
    GAVE_UP = 4  # raider, cell: it stalled
    FIRED = 5  # plot, raider: the target; detail: the weapon
    KILLED = 6  # plot, raider, cell; detail: the weapon
    GLANCED = 7  # plot, raider, cell; detail: the weapon
    BUILT = 8  # plot; detail: the weapon
    FINISHED = 9  # plot; detail: the weapon
    UPGRADED = 10  # plot; detail: the weapon
    SOLD = 11  # plot; detail: the gold
    UNDONE = 12  # plot; detail: the gold
    CALLED = 13  # detail: the gold
    ORDERED = 14  # cell: the Order that was obeyed; plot and detail: as it was given
    APPEARED = 15  # cell; detail: the villager, who sets out with its party
    WALKED = 16  # cell: where it heads; detail: the villager
    SAFE = 17  # cell; detail: the villager
    CAUGHT = 18  # raider: who carries it off, or -1 at nightfall; cell; detail: the villager
    WITHDREW = 19  # raider, cell: nobody was left to hunt


class Event(Record):
    tick: Annotated[int, np.int32]
    what: Annotated[int, np.int16]
    raider: Annotated[int, np.int32]
    plot: Annotated[int, np.int32]
    cell: Annotated[int, np.int16]
    detail: Annotated[int, np.int32]
