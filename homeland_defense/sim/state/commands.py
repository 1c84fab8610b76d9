"""What a defender can ask for, and why it may be refused."""

from enum import IntEnum
from typing import NamedTuple


class Order(IntEnum):
    BUILD = 0  # detail: the Weapon
    UPGRADE = 1  # detail: the Weapon
    AIM = 2  # detail: the Priority
    SELL = 3
    UNDO = 4
    CALL_WAVE = 5
    LEAD = 6  # a villager; detail: the cell to walk to
    LEAD_ON = 7  # the same, once it has been everywhere that it was sent before
    CHOOSE = 8  # for a raider that outside code steers; detail: the option
    MARCH = 9  # a company; `to` is its new plot


class Command(NamedTuple):
    order: Order
    plot: tuple[int, int] | None = None  # (row, column)
    detail: int = 0
    villager: int | None = None
    to: tuple[int, int] | None = None


class Refusal(IntEnum):
    NONE = 0
    TOO_DEAR = 1
    NOT_A_PLOT = 2
    TAKEN = 3
    NO_TOWER = 4
    ALREADY_SOLD = 5
    FINISHED = 6
    UNFINISHED = 7
    NOT_ALLOWED = 8
    TOO_SOON = 9
    NO_MORE_WAVES = 10
    OVER = 11
    NO_VILLAGER = 12
    NO_WAY = 13
    LONG_WAY = 14
    NO_MORE = 15
    MARCHING = 16

    @property
    def message(self) -> str:
        return _MESSAGES[self]


class Quote(NamedTuple):
    refusal: Refusal  # false if there is none
    cost: int  # negative if the command pays


_MESSAGES = {
    Refusal.NONE: "",
    Refusal.TOO_DEAR: "Not enough gold",
    Refusal.NOT_A_PLOT: "Nothing can be built there",
    Refusal.TAKEN: "Something stands there",
    Refusal.NO_TOWER: "No tower stands there",
    Refusal.ALREADY_SOLD: "No more towers can be sold this wave",
    Refusal.FINISHED: "Too late to undo: the tower is finished",
    Refusal.UNFINISHED: "The tower is not finished",
    Refusal.NOT_ALLOWED: "That is not on offer here",
    Refusal.TOO_SOON: "The next wave is not ready yet",
    Refusal.NO_MORE_WAVES: "That was the last wave",
    Refusal.OVER: "The match is over",
    Refusal.NO_VILLAGER: "That villager is not out there",
    Refusal.NO_WAY: "Nobody can walk there",
    Refusal.LONG_WAY: "They cannot remember a longer way",
    Refusal.NO_MORE: "You cannot have more of those",
    Refusal.MARCHING: "They are still on the march",
}
