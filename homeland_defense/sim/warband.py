"""A warband: named raiders and their minds. Saved, it is a brain."""

import random
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

import numpy as np

from homeland_defense.content.rules import BODIES, Kind, Mode
from homeland_defense.sim.escort import senses as hunt_senses
from homeland_defense.sim.siege import senses
from homeland_defense.sim.state.world import FEATURES, HUNT_SENSES
from memas_core.config import Config, Teaching
from memas_core.jit.records import Bools, Ints
from memas_core.snapshot import Snapshot, restored, snapshot
from memas_core.society import Shape, Society, new_society

RAIDERS = 40
HUNTERS = 20  # an escort has fewer raids to share out, and a mind learns only from its own

# Left and right mirror each other, so what is learned on one hand serves the other.
SHAPE = Shape(FEATURES, senses.LEVELS, bank_of_action=(0, 1, 2, 1, 0), state_per_action=True)

HUNT_SHAPE = Shape(2 * HUNT_SENSES, senses.LEVELS, hunt_senses.BANKS, state_per_action=True)

SIEGE_CONFIG = Config(
    state_vigilance=0.84,
    value_vigilance=0.85,
    td_rate=0.07,
    first_td_rate=0.14,
    discount=0.915,
    initial_value=0.82,
    exploration=0.3,
    exploration_decay=0.00115,
    fitness_fade=0.0045,
    fitness_weight=4.0,
    policy_temperature=0.03,
)

ESCORT_CONFIG = Config(
    state_vigilance=0.92,
    value_vigilance=0.8,
    td_rate=0.05,
    first_td_rate=0.6,
    discount=0.8,
    exploration=0.3,
    exploration_decay=0.002,
    fitness_fade=0.1,
    fitness_weight=3.0,
    policy_temperature=0.03,
    sampled_states=4,
)

CONFIGS = {Mode.SIEGE: SIEGE_CONFIG, Mode.ESCORT: ESCORT_CONFIG}
SENSES = {Mode.SIEGE: senses.VERSION, Mode.ESCORT: hunt_senses.VERSION}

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


def kinds_of(raiders: int) -> Ints:
    return np.arange(raiders) % len(Kind)


class Enlisted(NamedTuple):
    name: str
    kind: Kind
    raids: int
    wins: int
    memes: int
    teacher: str | None


@dataclass(frozen=True)
class Warband:
    config: Config
    minds: Snapshot = field(repr=False)
    raids: Ints = field(repr=False)  # each raider's record
    wins: Ints = field(repr=False)
    mode: Mode = Mode.SIEGE

    @classmethod
    def blank(cls, config: Config, seed: int, raiders: int | None = None, mode: Mode = Mode.SIEGE) -> Self:
        raiders = raiders or (HUNTERS if mode == Mode.ESCORT else RAIDERS)
        record = np.zeros(raiders, np.int64)
        return cls(config, snapshot(_blank_society(config, mode, raiders, 0, seed)), record, record, mode)

    @property
    def size(self) -> int:
        return len(self.raids)

    @property
    def opponent(self) -> Teaching:
        return self.config.teaching

    @property
    def trials(self) -> int:
        return int(self.minds["trials"])

    @property
    def memes(self) -> int:
        return len(self.minds["value"])

    def roll(self) -> list[Enlisted]:
        memes, teachers = self.minds["bank_sizes"].sum(axis=1), self.minds["teacher"]
        rows = np.transpose([kinds_of(self.size), self.raids, self.wins, memes, teachers]).tolist()
        return [
            Enlisted(raider_name(index), Kind(kind), raids, wins, memes, raider_name(t) if t >= 0 else None)
            for index, (kind, raids, wins, memes, t) in enumerate(rows)
        ]

    def mustered(self, newcomers: int = 0) -> Society:
        """Living minds, with blank newcomers after the warband's own. Raises ValueError if they are damaged."""
        return restored(_blank_society(self.config, self.mode, self.size, newcomers, 0), self.minds)

    def after(self, society: Society, raids: Ints, wins: Ints) -> Self:
        """The warband with what its own members have since learned and done."""
        size = self.size
        return replace(
            self, minds=snapshot(society, size), raids=self.raids + raids[:size], wins=self.wins + wins[:size]
        )


def newcomer_flags(raiders: int, newcomers: int) -> Bools:
    return np.arange(raiders + newcomers) >= raiders


def _blank_society(config: Config, mode: Mode, raiders: int, newcomers: int, seed: int) -> Society:
    bodies = np.array([(body.armour, body.agility) for body in BODIES.values()])
    shape = HUNT_SHAPE if mode == Mode.ESCORT else SHAPE
    return new_society(
        config, shape, bodies[kinds_of(raiders + newcomers)], seed, newcomer_flags(raiders, newcomers)
    )
