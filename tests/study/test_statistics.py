"""Against values worked out on paper, from printed tables, and by counting every case."""

import itertools
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from homeland_defense.research.study.statistics import Summary, holm, rank_sum, signed_rank, summarise


def two_tails(z):
    return math.erfc(z / math.sqrt(2))


def test_mean_variance_and_interval():
    found = summarise([2, 3, 3, 4, 4, 4, 5, 3], 1, 5)
    half = 2.3646 * math.sqrt(6 / 7 / 8)  # squares about 3.5 sum to 6; Student's t with 7 degrees of freedom
    assert (found.count, found.mean, found.variance) == (8, 3.5, approx(6 / 7))
    assert found.interval == approx((3.5 - half, 3.5 + half), abs=1e-4)


def test_an_interval_stays_on_the_scale_and_needs_two_values():
    assert summarise([4, 5], 1, 5).interval == (1, 5)
    assert summarise([4], 1, 5) == Summary(1, 4.0)
    assert summarise([], 1, 5) == Summary(0)


def test_signed_ranks_of_a_small_sample():
    # The four of size 1 rank 2.5, the twos 5.5 and the three 7. Of 128 signings, 5 have a negative sum of at most 2.5.
    found = signed_rank([1, 1, 1, 2, 2, -1, 0, 3])
    assert (found.w, found.p, found.effect_size) == (2.5, approx(2 * 5 / 128), approx(23 / 28))


@pytest.mark.parametrize(("people", "against"), [(16, 3), (20, 5), (200, 85)])
def test_differences_of_one_size_give_the_sign_test(people, against):
    # The normal curve gives 0.012 for the first, which would pass the correction. Its true 0.021 does not.
    tail = sum(math.comb(people, count) for count in range(against + 1)) / 2**people
    assert signed_rank([1] * (people - against) + [-1] * against).p == approx(2 * tail)


def test_signed_ranks_without_ties_agree_with_the_printed_table():
    # With 20 pairs, the critical value at 5% is 52.
    passes, fails = (
        signed_rank([-size if size in negative else size for size in range(1, 21)])
        for negative in ((13, 19, 20), (14, 19, 20))
    )
    assert (passes.w, fails.w) == (52, 53) and passes.p < 0.05 < fails.p


def test_signed_ranks_of_a_large_sample():
    # The 200 of size 1 rank 100.5, and the 40 of size 2 rank 220.5. The sum's mean is 240·241/4.
    found = signed_rank([-1] * 110 + [1] * 90 + [-2] * 25 + [2] * 15 + [0] * 3)
    w, variance = 90 * 100.5 + 15 * 220.5, 240 * 241 * 481 / 24 - (200**3 - 200 + 40**3 - 40) / 48
    assert (found.w, found.effect_size) == (w, approx(2 * w / 28920 - 1))
    assert found.p == approx(two_tails((14460 - w) / math.sqrt(variance)))


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.lists(st.integers(-4, 4), max_size=10))
def test_small_samples_agree_with_counting_every_signing(differences):
    sizes = [abs(d) for d in differences if d]
    ranks = [sum(other < size for other in sizes) + (sizes.count(size) + 1) / 2 for size in sizes]
    seen = sum(math.copysign(rank, d) for rank, d in zip(ranks, filter(None, differences), strict=True))
    sums = [sum(signed) for signed in itertools.product(*((rank, -rank) for rank in ranks))]
    assert signed_rank(differences).p == approx(sum(abs(each) >= abs(seen) for each in sums) / len(sums))


def test_rank_sums():
    # U is 0.5 against a mean of 8. Its variance is 16/12 · (9 - 54/56), for ties of three, two and three.
    assert rank_sum([0, 0, 0, 1], [1, 2, 2, 2]) == approx(two_tails(7 / math.sqrt(16 / 12 * (9 - 54 / 56))))
    assert rank_sum([1, 1, 1], [1, 1, 1]) == 1


@pytest.mark.parametrize(
    ("raw", "corrected"),
    [
        ([0.04, 0.01, 0.03], [0.06, 0.03, 0.06]),
        ([0.5, 0.9, 0.001], [1.0, 1.0, 0.003]),
        ([0.02, None, 0.01], [0.04, None, 0.03]),
    ],
)
def test_holm(raw, corrected):
    assert holm(raw) == approx(corrected)
