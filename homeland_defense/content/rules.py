"""The numbers of the game. They are the same against every opponent, and menus can read them without Numba."""

from dataclasses import dataclass, replace
from typing import Literal

from memas_core.config import Choice

TICKS_PER_SECOND = 10
STALL_STEPS = 60
BUILD_SECONDS = 1.0
REFUND_PERCENT = 90
AMBUSH_PACE = 3  # a tower reloads so many times faster after a shot at a raider who never scouted it
HOUSE_REACH = 2  # cells from the house's centre at which a raider is in
BLAST_RADIUS = 1.5  # cells
VILLAGER_SPEED = 0.85  # cells a second
FULL_HEALTH = 100


def ticks(seconds: float) -> int:
    return round(seconds * TICKS_PER_SECOND)


class Mode(Choice):
    SIEGE = 0
    ESCORT = 1


class Kind(Choice):
    CAVALRY = 0
    INFANTRY = 1


class Move(Choice):
    """Relative to the way home. None leads backwards."""

    LEFT = 0
    BEAR_LEFT = 1
    AHEAD = 2
    BEAR_RIGHT = 3
    RIGHT = 4


class Weapon(Choice):
    """The two towers, then their upgrades."""

    ARROW = 0
    STONE = 1
    LONGBOW = 2
    BALLISTA = 3
    WINDLASS = 4
    SCATTER = 5


class Priority(Choice):
    """Whom a tower shoots."""

    SUREST = 0  # the kind that it kills best, then the nearest to the house
    FIRST = 1  # the nearest to the house
    LAST = 2  # the farthest from the house


class Difficulty(Choice):
    RECRUITS = 0
    VETERANS = 1
    WARLORDS = 2


DifficultyWord = Literal["recruits", "veterans", "warlords"]  # as files spell it


@dataclass(frozen=True)
class Body:
    title: str
    speed: float  # cells a second
    armour: float  # the attributes that MeMAS-E compares, from 0 to 1
    agility: float


@dataclass(frozen=True)
class Arms:
    title: str
    blurb: str
    base: Weapon  # what it is built as, and all that raiders can tell of it
    price: int  # of the first such tower, or of the upgrade
    range: float  # cells
    reload: float  # seconds
    flight: float  # seconds
    kills: tuple[float, float]  # the chance that a hit kills, by Kind
    victims: int = 1  # the most raiders that one shot hits

    @property
    def ambush_reload(self) -> float:
        """A tower has one shot in the air at a time."""
        return max(self.flight, self.reload / AMBUSH_PACE)

    @property
    def wounds(self) -> tuple[int, int]:
        """In an escort nothing is left to chance: the health that a hit takes, by Kind."""
        return (FULL_HEALTH, 5) if self.kills[Kind.CAVALRY] == 1 else (50, FULL_HEALTH)


BODIES = {
    Kind.CAVALRY: Body("Light cavalry", speed=2.0, armour=0.0, agility=1.0),
    Kind.INFANTRY: Body("Heavy infantry", speed=1.25, armour=1.0, agility=0.0),
}

_ARROWS = Arms(
    title="Arrow Tower",
    blurb="Kills cavalry. Arrows glance off armour.",
    base=Weapon.ARROW,
    price=35,
    range=2.9,
    reload=0.5,
    flight=0.2,
    kills=(1.0, 0.01),
)
_STONES = Arms(
    title="Stone Thrower",
    blurb="Kills infantry. Riders mostly get away.",
    base=Weapon.STONE,
    price=75,
    range=2.9,
    reload=1.2,
    flight=0.4,
    kills=(0.2, 1.0),
)

ARMS = {
    Weapon.ARROW: _ARROWS,
    Weapon.STONE: _STONES,
    Weapon.LONGBOW: replace(_ARROWS, title="Longbows", blurb="Shoots farther.", price=45, range=3.7),
    Weapon.BALLISTA: replace(
        _ARROWS,
        title="Ballista",
        blurb="Kills infantry, who take it for an arrow tower. Riders mostly get away.",
        price=90,
        reload=1.2,
        kills=_STONES.kills,
    ),
    Weapon.WINDLASS: replace(_STONES, title="Windlass", blurb="Reloads sooner.", price=30, reload=0.6),
    Weapon.SCATTER: replace(
        _STONES, title="Scattershot", blurb="Also hits two raiders beside its target.", price=30, victims=3
    ),
}

TOWERS = (Weapon.ARROW, Weapon.STONE)
UPGRADES = {tower: tuple(w for w in Weapon if w != tower and ARMS[w].base == tower) for tower in TOWERS}

PRICE_RISE_PERCENT = 10  # for each tower of the same kind that stands

RECRUIT_TRIALS = 30
VETERAN_TRIALS = 300
REHEARSAL_TICKS = 3  # between Warlords' unseen trials
REHEARSAL_EXPLORATION = 0.1
REHEARSAL_VIGILANCE = 0.95
