"""What every balance table is given, and what it gives back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np
from joblib import Parallel, delayed

from homeland_defense.content.level import Level
from homeland_defense.content.rules import Difficulty, Mode
from homeland_defense.outside.code import load_if_code
from homeland_defense.sim.warband import Warband
from homeland_defense.storage import levels
from homeland_defense.training import TRIALS
from homeland_defense.training.course import blank_brain
from homeland_defense.training.evaluate import Evaluation, Sparring, Tactics, match_seeds
from homeland_defense.training.opponents import CONTROLLERS, sparring_for
from homeland_defense.training.train import train
from memas_core.config import Teaching

Result = TypeVar("Result")

MEMAS_E, MEMAS_C, SOLO = TRAINED = "memas-e", "memas-c", "solo"


class SeedRun(NamedTuple):
    """One seed's share of a table: its own warbands, maps and matches."""

    seed: int
    matches: int
    generations: int
    brain: str | None  # takes MeMAS-E's place
    warbands: Mapping[tuple[str, Mode], Warband]

    def sparring(self, raiders: str, level: Level, difficulty: Difficulty = Difficulty.VETERANS) -> Sparring:
        if raiders == MEMAS_E and self.brain:
            load_if_code(self.brain)  # this may be a worker's process
            return sparring_for(self.brain, level, difficulty)
        if raiders in CONTROLLERS:
            return sparring_for(raiders, level)
        warband = self.warbands[raiders, level.mode]
        if difficulty == Difficulty.RECRUITS:
            warband = _trained(raiders, level.mode, self.seed, level.rules.recruit_trials)
        return Sparring(warband, level, rehearsing=difficulty == Difficulty.WARLORDS)

    def evaluate(self, sparring: Sparring, tactics: Tactics) -> Evaluation:
        return sparring.evaluate(tactics, match_seeds(self.seed, self.matches))


@dataclass(frozen=True)
class Effort:
    seeds: range
    matches: int  # for each seed and pairing
    generations: int  # of each search for a fixed plan
    brain: str | None = None
    _warbands: dict[tuple[str, Mode, int], Warband] = field(default_factory=dict)  # tables share them

    def runs(self, raiders: Sequence[str], *modes: Mode) -> list[SeedRun]:
        wanted = [(name, mode) for name in raiders for mode in modes if not (name == MEMAS_E and self.brain)]
        lacking = [
            key for pair in wanted for seed in self.seeds if (key := (*pair, seed)) not in self._warbands
        ]
        self._warbands.update(
            zip(lacking, Parallel()(delayed(_trained)(*key, TRIALS) for key in lacking), strict=True)
        )
        return [
            SeedRun(
                seed,
                self.matches,
                self.generations,
                self.brain,
                {p: self._warbands[*p, seed] for p in wanted},
            )
            for seed in self.seeds
        ]

    def each(
        self, measure: Callable[[SeedRun], Result], raiders: Sequence[str], *modes: Mode
    ) -> list[Result]:
        return list(Parallel()(delayed(measure)(run) for run in self.runs(raiders, *modes)))


@dataclass(frozen=True)
class Target:
    measure: str
    value: float
    goal: str
    met: bool

    @classmethod
    def at_least(cls, measure: str, value: float, least: float) -> Self:
        return cls(measure, round(float(value), 2), f"at least {least:g}", bool(value >= least))

    @classmethod
    def under(cls, measure: str, value: float, bound: float) -> Self:
        return cls(measure, round(float(value), 2), f"under {bound:g}", bool(value < bound))

    @classmethod
    def between(cls, measure: str, value: float, least: float, most: float) -> Self:
        return cls(measure, round(float(value), 2), f"{least:g} to {most:g}", bool(least <= value <= most))


@dataclass(frozen=True)
class Table:
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    targets: Sequence[Target]


def _trained(teaching: str, mode: Mode, seed: int, trials: int) -> Warband:
    ground = levels.shipped(levels.TRAINING_GROUNDS[mode])
    return train(blank_brain(Teaching.named(teaching), seed, ground).warband, ground, trials, seed)


def means(runs: Sequence[Mapping[Result, Any]]) -> dict[Result, Any]:
    """Of each number or array, over the seeds."""
    return {key: np.mean([run[key] for run in runs], axis=0) for key in runs[0]}


def ratio(part: float, whole: float) -> float:
    return part / max(whole, 1e-9)


def intruders_and_wins(result: Evaluation) -> str:
    return f"{result.intruders:.0f} ({result.defender_wins:.0%})"
