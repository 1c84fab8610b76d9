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
    AMBUSHED = 20  # raider, plot: it follows the KILLED of one who did not reckon with that tower
    ALARM = 21  # raider: the fallen; plot, cell; detail: the missile
    HEARD = 22  # raider, plot, cell; detail: the missile
    TOLD = 23  # raider: the listener; plot: one that it now thinks differently of; detail: the speaker
    REASSURED = 24  # raider, plot, cell: it found a fear empty; detail: the missile
    UNMASKED = 25  # raider, plot, cell: it found a decoy out
    CHOPPED = 26  # raider, plot, cell; detail: the health left
    BROKEN = 27  # raider, plot, cell: a palisade has fallen
    SHIELDED = 28  # raider, plot, cell; detail: the raider whose shield stopped the shot
    CAPTAIN_FELL = 29  # raider, cell; detail: how many pupils it had
    MARCHED = 30  # plot: where a company is going; detail: the plot that it left
    SCOUTED = 31  # Warlords have scouted again in the middle of a wave
    TURNED = (
        32  # raider, cell; plot: the feared one that changed its route; detail: the option that it gave up
    )


class Event(Record):
    tick: Annotated[int, np.int32]
    what: Annotated[int, np.int16]
    raider: Annotated[int, np.int32]
    plot: Annotated[int, np.int32]
    cell: Annotated[int, np.int16]
    detail: Annotated[int, np.int32]
