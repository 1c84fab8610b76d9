import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from memas_core.config import PAPER, Config, Update
from memas_core.jit.rng import new_stream
from memas_core.learner.scan import LANES
from tests.core import naive, probes
from tests.core.worlds import quick

seeds, shares = st.integers(0, 2**32), st.floats(0, 1)


@quick()
@given(seeds, st.integers(1, 257), st.sampled_from([1, 3, 255]), st.booleans())
def test_the_vector_scan_is_the_activation_equation(seed, features, levels, floats):
    rng = np.random.default_rng(seed)
    weights = rng.integers(0, levels + 1, (features, LANES)).astype(np.uint8)
    if floats:
        weights = (weights * rng.integers(0, 5, weights.shape) / 4).astype(np.float32)
    state = rng.integers(0, levels + 1, features).astype(np.uint8)
    memes = weights.T.astype(float)
    norms = (0.5 + memes.sum(axis=1)).astype(np.float32)
    overlaps = np.array([naive.overlap(state, w) for w in memes])
    least, reach = rng.choice([0, *overlaps]), rng.choice(norms - overlaps)

    (highest, lane), near = probes.scan_block(weights, norms, state, levels, least, reach)

    scores = [naive.activation(state, w, 0.5) * (o >= least) for w, o in zip(memes, overlaps, strict=True)]
    assert (highest, lane) == (max(scores), np.argmax(scores))
    assert [bool(near >> lane & 1) for lane in range(LANES)] == list(norms - overlaps <= reach)


@quick()
@given(st.sampled_from(Update), shares, shares, st.floats(-1, 2), shares, st.booleans())
def test_the_value_updates_are_their_equations(update, rate, value, reward, ahead, ended):
    config = Config(update=update, discount=0.7)
    expected = naive.td_update(config, rate, value, reward, ahead, ended)
    assert probes.updated_value(config.packed(), rate, value, reward, ahead, ended) == pytest.approx(expected)


def test_the_papers_update_by_hand():
    # 0.5 + 0.5 · (0.8 + 0.1 · 0.6 - 0.5) · (1 - 0.5)
    assert probes.updated_value(PAPER.packed(), 0.5, 0.5, 0.8, 0.6, False) == pytest.approx(0.59)


def test_the_paper_preset_takes_the_last_steps_reward_as_its_value():
    assert probes.updated_value(PAPER.packed(), 0.5, 0.9, 0.0, 0.6, True) == 0.0


@quick()
@given(st.floats(-1000, 0), st.floats(1, 1e12))
def test_exp_and_log_match_the_c_library(power, number):
    exp, log = probes.exp_and_log(power, number)
    assert exp == pytest.approx(math.exp(power), abs=1e-9)
    assert log == pytest.approx(math.log(number), abs=1e-9)


def test_a_stream_gives_splitmix64s_first_output():
    assert probes.draw(np.zeros(1, np.uint64), 1)[0] == (0xE220A8397B1DCDAF >> 11) / 2**53


@quick()
@given(seeds, st.integers(2, 1000))
def test_streams_follow_their_twin(seed, limit):
    stream = new_stream(seed, "test")
    twin = naive.SplitMix(stream[0])
    for _ in range(5):
        assert probes.draw(stream, limit) == (twin.uniform(), twin.pick(range(limit)))


def test_each_key_has_its_own_stream():
    assert len({new_stream(seed, purpose)[0] for seed in range(50) for purpose in "ab"}) == 100


@quick()
@given(seeds, st.floats(0.05, 2))
def test_similarity_is_its_equations(seed, temperature):
    rng = np.random.default_rng(seed)
    attributes, values, possible = rng.random((2, 3)), rng.random((2, 5, 4)), rng.random((5, 4)) < 0.7
    possible[:, 0] = True
    policies = [[naive.softmax(own[s, possible[s]], temperature) for s in range(5)] for own in values]
    scratch = np.empty((2, *values.shape))
    found = probes.similarity(attributes, np.where(possible, values, -1.0), temperature, *scratch)
    assert found == pytest.approx(naive.similarity(*attributes, *policies), abs=1e-7)


def clustered(points, radius):
    labels, sizes = np.zeros(len(points), np.int64), np.zeros(8, np.int64)
    return labels, *probes.cluster(points, radius, labels, sizes)


@quick()
@given(seeds, st.integers(1, 40), st.floats(0.05, 1))
def test_clusters_and_their_entropy_follow_their_twins(seed, count, radius):
    points = np.random.default_rng(seed).random((count, 3))
    labels, _, entropy = clustered(points, radius)
    expected = naive.k_means(points, radius)
    # Both ends of a pair lie equally far from its centre, so the clusters may be numbered differently.
    assert np.array_equal(labels[:, None] == labels, expected[:, None] == expected)
    assert entropy == pytest.approx(naive.normalised_entropy(expected), abs=1e-8)


@pytest.mark.parametrize("groups", [1, 2, 5])
def test_the_number_of_clusters_comes_from_the_data(groups):
    points = np.repeat(np.eye(5)[:groups], 6, axis=0) + np.random.default_rng(0).normal(
        0, 0.01, (6 * groups, 5)
    )
    _, count, entropy = clustered(points, 0.1)
    assert (count, entropy) == (groups, pytest.approx(float(groups > 1)))
