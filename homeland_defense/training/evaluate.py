"""Measuring a warband: whole matches against a scripted defender, each from the saved minds."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from homeland_defense.content.level import Level
from homeland_defense.content.rules import Kind
from homeland_defense.defenders.scripted import defend, new_defender
from homeland_defense.defenders.styles import Plan, Style
from homeland_defense.sim.setup import new_siege
from homeland_defense.sim.state.field import field_of
from homeland_defense.sim.tick import Siege
from homeland_defense.sim.warband import Warband
from memas_core.jit.records import copy_state


@dataclass(frozen=True)
class Success:
    all: float
    cavalry: float
    infantry: float


@dataclass(frozen=True)
class Evaluation:
    matches: int
    intruders: float  # the mean
    defender_wins: float  # a share of matches
    imitated: float  # of steps
    stalled: float  # of raids
    success: Success  # of raids, or in an escort of villagers


class Sparring:
    """One warband on one level, ready to meet any defender any number of times."""

    def __init__(
        self, warband: Warband, level: Level, *, rushing: bool = False, rehearsing: bool = False
    ) -> None:
        level.admit(warband.mode)
        self.warband, self.level, self.rushing, self.rehearsing = warband, level, rushing, rehearsing
        self._field, self._society = field_of(level), warband.mustered(level.newcomers)

    def new_siege(self, seed: int) -> Siege:
        siege = new_siege(self._field, copy_state(self._society), seed, rehearsing=self.rehearsing)
        siege.world.state.rushing = self.rushing
        return siege

    def play(self, tactics: Style | Plan, seed: int) -> Siege:
        return defend(
            self.new_siege(seed), new_defender(tactics, self.level, seed), self._field.terms.end_tick
        )

    def evaluate(self, tactics: Style | Plan, seeds: Iterable[int]) -> Evaluation:
        return self.summarise(self.play(tactics, seed) for seed in seeds)

    def summarise(self, sieges: Iterable[Siege]) -> Evaluation:
        played = np.array([siege.world.state for siege in sieges])
        raids, entered = played["raids"].sum(axis=0), played["entered"].sum(axis=0)
        # In an escort, success is the share of villagers caught, and each kind's is its part of that.
        chances = len(played) * self.level.villagers
        by_kind = entered / (chances or np.maximum(raids, 1))
        return Evaluation(
            matches=len(played),
            intruders=float(played["intruders"].mean()),
            defender_wins=float((played["intruders"] < self.level.intruders).mean()),
            imitated=float(played["imitated_steps"].sum() / max(1, played["steps"].sum())),
            stalled=float(played["stalled"].sum() / raids.sum()),
            success=Success(
                float(played["intruders"].sum() / (chances or raids.sum())),
                float(by_kind[Kind.CAVALRY]),
                float(by_kind[Kind.INFANTRY]),
            ),
        )


def match_seeds(seed: int, matches: int) -> range:
    """Neighbouring seeds share no match."""
    return range(seed * 1_000_003, seed * 1_000_003 + matches)
