"""The statistics of a study. Every test is two-sided."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import stats

from memas_core.experiments.claims import mean_of

MOST_EXACT = 200  # differences, for a p-value that counts every assignment of signs


@dataclass(frozen=True)
class Summary:
    """Whatever there are too few values for is None."""

    count: int
    mean: float | None = None
    variance: float | None = None  # of the sample
    interval: tuple[float, float] | None = None  # Student's, at 95%


def summarise(values: Sequence[float], least: float, most: float) -> Summary:
    """The interval is cut to the scale, outside which no mean can lie."""
    if len(values) < 2:
        return Summary(len(values), float(values[0]) if values else None)
    sample = np.array(values, float)
    mean, low, high = mean_of(sample)
    return Summary(len(values), mean, float(sample.var(ddof=1)), (max(low, least), min(high, most)))


@dataclass(frozen=True)
class SignedRank:
    w: float  # the smaller sum of ranks
    p: float
    effect_size: float  # the matched-pairs rank-biserial correlation, from -1 to 1


def signed_rank(differences: Sequence[int]) -> SignedRank:
    """Wilcoxon's test. Zeros are dropped, and tied differences share their mean rank."""
    nonzero = np.array([difference for difference in differences if difference])
    ranks = stats.rankdata(abs(nonzero)) * np.sign(nonzero)
    above, below = float(ranks[ranks > 0].sum()), abs(float(ranks[ranks < 0].sum()))
    if len(ranks) <= MOST_EXACT:
        p = min(1.0, 2 * _chance_of_at_most(min(above, below), abs(ranks)))
    else:
        p = stats.wilcoxon(nonzero, method="asymptotic").pvalue
    return SignedRank(min(above, below), float(p), (above - below) / (above + below or 1))


def _chance_of_at_most(total: float, ranks: Iterable[float]) -> float:
    """If a coin decides whether each rank is added. Given ties, SciPy would try the tosses one by one."""
    chances = np.ones(1)  # of each sum, in halves
    for rank in ranks:
        halves = round(2 * rank)
        chances = (np.pad(chances, (0, halves)) + np.pad(chances, (halves, 0))) / 2
    return float(chances[: round(2 * total) + 1].sum())


def rank_sum(one: Sequence[int], other: Sequence[int]) -> float:
    """The p-value of Mann and Whitney's test, by the normal approximation, corrected for ties and continuity."""
    if len({*one, *other}) == 1:
        return 1.0
    return float(stats.mannwhitneyu(one, other, method="asymptotic").pvalue)


def holm(p_values: Sequence[float | None]) -> list[float | None]:
    """Corrected for asking several questions at once. One that could not be tested still counts as asked."""
    corrected: list[float | None] = [None] * len(p_values)
    highest = 0.0
    for rank, (p, index) in enumerate(
        sorted((p, index) for index, p in enumerate(p_values) if p is not None)
    ):
        corrected[index] = highest = min(1.0, max(highest, (len(p_values) - rank) * p))
    return corrected
