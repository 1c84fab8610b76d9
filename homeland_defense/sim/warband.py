"""A warband: named raiders and their minds. Saved, it is a brain."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from homeland_defense.content.level import Level
from homeland_defense.content.rules import Mode
from homeland_defense.sim.memories import check_memories, no_memories
from homeland_defense.sim.modes import mode_of, shape_of
from homeland_defense.sim.names import raider_name
from homeland_defense.sim.parameters import suited
from homeland_defense.sim.state.field import LEVELS
from memas_core.config import Config, Teaching
from memas_core.jit.records import Ints
from memas_core.regrouping import chosen, joined, with_senses
from memas_core.snapshot import Snapshot, restored, snapshot
from memas_core.society import Shape, Society, new_society

# Raiders of each kind. An escort has fewer raids to share out, and a mind learns only from its own.
USUAL_SIZES = {Mode.SIEGE: 20, Mode.ESCORT: 10}
BANKS = 3  # of each mind, in every mode


class Enlisted(NamedTuple):
    name: str
    kind: str
    raids: int
    wins: int
    memes: int
    teacher: str | None


@dataclass(frozen=True)
class Warband:
    config: Config
    mode: Mode
    senses: tuple[str, ...]
    kinds: tuple[str, ...] = field(repr=False)  # this and the next three have an entry for each raider
    minds: Snapshot = field(repr=False)
    raids: Ints = field(repr=False)
    wins: Ints = field(repr=False)
    memories: Ints = field(default_factory=no_memories, repr=False)  # see sim/memories.py

    @classmethod
    def blank(cls, config: Config, seed: int, level: Level, raiders: int | None = None) -> Self:
        """The level's kinds in turn, with the senses of its mode and rules."""
        kinds = np.resize(level.kinds, raiders or USUAL_SIZES[level.mode] * len(level.kinds))
        senses, record = tuple(mode_of(level).sense_names(level.rules)), np.zeros(len(kinds), np.int64)
        minds = snapshot(blank_society(config, level, senses, kinds, seed=seed))
        words = tuple(level.rules.kinds[kind].word for kind in kinds)
        return cls(config, level.mode, senses, words, minds, record, record)

    @property
    def size(self) -> int:
        return len(self.kinds)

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
        rows = np.transpose([self.raids, self.wins, memes, teachers]).tolist()
        return [
            Enlisted(
                raider_name(index), self.kinds[index], raids, wins, memes, raider_name(t) if t >= 0 else None
            )
            for index, (raids, wins, memes, t) in enumerate(rows)
        ]

    def check(self) -> None:
        """Raises ValueError if its minds are damaged."""
        options = (0, *np.shape(self.minds.get("sample_masks", ())))[-1]
        check_memories(self.memories, self.size)
        if not 0 < options <= 1000:
            raise ValueError("its sampled states are damaged")
        shape = Shape(2 * len(self.senses), LEVELS, (BANKS - 1,) * options, state_per_action=True)
        restored(new_society(self.config, shape, np.zeros((self.size, 1)), 0), self.minds)

    def fitted(self, level: Level) -> Self:
        """With all that it knew, and blank in the senses and the kinds that the level has and it lacked."""
        level.admit(self.mode)
        senses = tuple(dict.fromkeys([*self.senses, *mode_of(level).sense_names(level.rules)]))
        config = suited(self.config, level)
        each = -(-self.size // len(set(self.kinds)))
        lacking = [kind for kind in level.kinds if kind.word not in self.kinds] * each
        blank, minds = snapshot(blank_society(config, level, senses, lacking or [0])), self.minds
        if blank["sample"].shape != minds["sample"].shape:
            minds = with_senses(minds, blank)
        return replace(
            self,
            config=config,
            senses=senses,
            kinds=(*self.kinds, *(kind.word for kind in lacking)),
            minds=joined(minds, blank) if lacking else minds,
            raids=np.pad(self.raids, (0, len(lacking))),
            wins=np.pad(self.wins, (0, len(lacking))),
        )

    def fielded(self, level: Level) -> Ints:
        """Its raiders of the level's kinds. The others stay at home, and teach nobody."""
        return np.flatnonzero(np.isin(self.kinds, [kind.word for kind in level.kinds]))

    def after(self, level: Level, society: Society, raids: Ints, wins: Ints) -> Self:
        """The warband with what those whom it fielded have since learned and done."""
        fielded = self.fielded(level)
        count, places = len(fielded), len(fielded) + np.arange(self.size)
        places[fielded] = np.arange(count)
        records = np.array([self.raids, self.wins])
        records[:, fielded] += [raids[:count], wins[:count]]
        minds = chosen(joined(snapshot(society, count), self.minds), places)
        return replace(self, minds=minds, raids=records[0], wins=records[1])


def blank_society(
    config: Config,
    level: Level,
    senses: Sequence[str],
    kinds: ArrayLike,
    new: ArrayLike = False,
    seed: int = 0,
) -> Society:
    bodies = np.array([(kind.body.armour, kind.body.agility) for kind in level.rules.kinds])
    return new_society(config, shape_of(level, senses), bodies[np.asarray(kinds)], seed, new)
