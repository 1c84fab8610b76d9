import math

import numpy as np
import pytest
from scipy import stats

from memas_core.experiments.claims import Verdict, above, level, mean_of, ratio_above
from memas_core.experiments.runs import checkpoints
from memas_core.experiments.tank_runs import trials_to_competence

SPREAD = np.array([-0.002, 0.0, 0.002])  # its 95% interval is ±0.005


@pytest.mark.parametrize("count", [2, 5, 300])
def test_intervals_are_those_of_students_test(count):
    samples = np.random.default_rng(count).normal(3.0, 2.0, count)
    assert mean_of(samples)[1:] == pytest.approx(tuple(stats.ttest_1samp(samples, 0.0).confidence_interval()))


@pytest.mark.parametrize(
    ("gap", "is_above", "is_level"),
    [
        (0.02, Verdict.HOLDS, Verdict.FAILS),
        (0.008, Verdict.HOLDS, Verdict.TOO_CLOSE),
        (0.003, Verdict.TOO_CLOSE, Verdict.HOLDS),
        (-0.003, Verdict.TOO_CLOSE, Verdict.HOLDS),
        (-0.02, Verdict.FAILS, Verdict.FAILS),
    ],
)
def test_a_verdict_needs_the_whole_interval(gap, is_above, is_level):
    assert [claim("", "", "", gap + SPREAD).verdict for claim in (above, level)] == [is_above, is_level]


def test_one_run_decides_nothing():
    claim = above("", "", "", np.array([0.5]))
    assert (claim.verdict, claim.found, claim.estimate.high) == (Verdict.TOO_CLOSE, "+50.00%", math.inf)


def test_a_doubling_and_a_halving_cancel():
    assert ratio_above("", "", "", np.array([2.0, 0.5]), 1.0).estimate.mean == pytest.approx(1.0)


@pytest.mark.parametrize(
    ("trials", "tanks", "best"), [(400, 1, 1.1), (400, 6, 1.1), (400, 6, 0.8), (60, 2, 9.0)]
)
def test_trials_to_competence_match_a_plain_search(trials, tanks, best):
    arrived = np.random.default_rng(1).random((trials, tanks)) < np.linspace(0.6, best, trials)[:, None]
    reached = [end for end in range(100, trials + 1) if arrived[end - 100 : end].sum() >= 90 * tanks]
    assert trials_to_competence(arrived) == min(reached, default=trials)


def test_curves_have_a_point_every_hundred_trials_and_at_the_end():
    assert checkpoints(3000) == list(range(100, 3001, 100))
    assert checkpoints(1050)[-2:] == [1000, 1050]
    assert checkpoints(1) == [1]
