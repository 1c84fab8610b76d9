"""Published claims, and the verdict that the runs give on each.

A claim names the range in which a quantity should lie. It holds if the quantity's 95% interval lies inside that
range, fails if it lies outside, and is otherwise too close to call. Runs with one seed meet the same fields, so
comparisons are paired.
"""

import math
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from memas_core.jit.records import Floats

LEVEL_WITHIN = 0.01  # success rates this close count as level

Range = tuple[float, float]  # the least and the most that a quantity can be
SHARES, AMOUNTS, ANYTHING = (0.0, 1.0), (0.0, math.inf), (-math.inf, math.inf)
_SHARES = ("success", "mined", "collided", "timed_out", "greedy", "imitated", "wins")
MOST_BITS = math.log2(5)  # the entropy of five moves


class Verdict(StrEnum):
    HOLDS = "holds"
    FAILS = "fails"
    TOO_CLOSE = "too close to call"


class Unit(StrEnum):
    """How a quantity prints."""

    SHARE = "{:.1%}"
    POINTS = "{:+z.2%}"
    BITS = "{:+z.3f}"
    TRIALS = "{:+z.0f}"
    TIMES = "{:.2f}×"


class Estimate(NamedTuple):
    mean: float
    low: float
    high: float

    def within(self, possible: Range) -> "Estimate":
        """The interval cut to the range, outside which no mean can lie. That of one run stays unbounded."""
        if not math.isfinite(self.high):
            return self
        return Estimate(self.mean, max(self.low, possible[0]), min(self.high, possible[1]))


def margin(samples: Floats) -> Floats:
    """Half the width of Student's 95% interval for the mean over the first axis. One run bounds nothing."""
    count = len(samples)
    if count < 2:
        return np.full(samples.shape[1:], math.inf)
    return stdtrit(count - 1, 0.975) * samples.std(axis=0, ddof=1) / math.sqrt(count)


def range_of(measure: str) -> Range:
    """What a column of the runs' tables can hold."""
    return SHARES if measure.startswith(_SHARES) else (0.0, MOST_BITS) if measure == "diversity" else AMOUNTS


def differences_in(possible: Range) -> Range:
    return possible[0] - possible[1], possible[1] - possible[0]


def mean_of(samples: Floats) -> Estimate:
    mean, half = float(samples.mean()), float(margin(samples))
    return Estimate(mean, mean - half, mean + half)


def geometric_mean_of(ratios: Floats) -> Estimate:
    return Estimate(*np.exp(mean_of(np.log(ratios))).tolist())


_RANGES = {Unit.SHARE: SHARES, Unit.POINTS: differences_in(SHARES), Unit.BITS: (-MOST_BITS, MOST_BITS)}


@dataclass
class Claim:
    text: str
    published: str
    quantity: str
    estimate: Estimate
    unit: Unit
    least: float = -math.inf
    most: float = math.inf

    def __post_init__(self) -> None:
        self.estimate = self.estimate.within(_RANGES.get(self.unit, ANYTHING))

    @property
    def verdict(self) -> Verdict:
        _, low, high = self.estimate
        if self.least < low and high < self.most:
            return Verdict.HOLDS
        return Verdict.FAILS if high < self.least or self.most < low else Verdict.TOO_CLOSE

    @property
    def test(self) -> str:
        bounds = (("above", self.least), ("below", self.most))
        limits = [
            f"{side} {self.unit.format(bound) if bound else 0}"
            for side, bound in bounds
            if math.isfinite(bound)
        ]
        return f"{self.quantity} is {' and '.join(limits)}"

    @property
    def found(self) -> str:
        mean, low, high = map(self.unit.format, self.estimate)
        return f"{mean} [{low}, {high}]" if math.isfinite(self.estimate.high) else mean


def above(text: str, published: str, quantity: str, gaps: Floats, unit: Unit = Unit.POINTS) -> Claim:
    return Claim(text, published, quantity, mean_of(gaps), unit, least=0.0)


def level(text: str, published: str, quantity: str, gaps: Floats) -> Claim:
    return Claim(text, published, quantity, mean_of(gaps), Unit.POINTS, -LEVEL_WITHIN, LEVEL_WITHIN)


def ratio_above(text: str, published: str, quantity: str, ratios: Floats, least: float) -> Claim:
    return Claim(text, published, quantity, geometric_mean_of(ratios), Unit.TIMES, least)
