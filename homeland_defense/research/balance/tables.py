"""What every balance table is given, and what it gives back."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass
from typing import Self

import numpy as np

from homeland_defense.sim.warband import Warband
from homeland_defense.storage import levels
from homeland_defense.training.evaluate import Evaluation
from homeland_defense.training.session import blank_brain
from homeland_defense.training.train import train
from memas_core.config import Teaching


@dataclass(frozen=True)
class Effort:
    seeds: range  # each trains its own warbands, and draws its own matches
    matches: int  # for each seed and pairing
    generations: int  # of each search for a fixed plan

    @property
    def rehearsed_matches(self) -> int:
        """A match with rehearsal costs about thirty without."""
        return max(1, self.matches // 5)


@dataclass(frozen=True)
class Target:
    measure: str
    value: float
    goal: str
    met: bool

    @classmethod
    def at_least(cls, measure: str, value: float, least: float) -> Self:
        return cls(measure, round(value, 2), f"at least {least:g}", value >= least)

    @classmethod
    def under(cls, measure: str, value: float, bound: float) -> Self:
        return cls(measure, round(value, 2), f"under {bound:g}", value < bound)

    @classmethod
    def between(cls, measure: str, value: float, least: float, most: float) -> Self:
        return cls(measure, round(value, 2), f"{least:g} to {most:g}", least <= value <= most)


@dataclass(frozen=True)
class Table:
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    targets: Sequence[Target]


def trained(teaching: Teaching, seed: int, trials: int = 300) -> Warband:
    level = levels.shipped(levels.DEFAULT)
    return train(blank_brain(teaching, seed, level).warband, level, trials, seed)


def pooled(results: Sequence[Evaluation]) -> Evaluation:
    """Evaluations of equally many matches, as one."""
    means = np.mean([astuple(each)[1:-1] for each in results], axis=0).tolist()
    success = {key: float(np.mean([each.success[key] for each in results])) for key in results[0].success}
    return Evaluation(sum(each.matches for each in results), *means, success=success)  # type: ignore[misc]


def intruders_and_wins(result: Evaluation) -> str:
    return f"{result.intruders:.0f} ({result.defender_wins:.0%})"


def success_by_kind(result: Evaluation) -> str:
    return "{:.1%} ({:.0%}, {:.0%})".format(*result.success.values())
