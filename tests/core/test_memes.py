import numpy as np
import pytest
from artlib import FusionART, FuzzyART
from hypothesis import given
from hypothesis import strategies as st

from memas_core.config import PAPER, Config, Resonance, Search
from memas_core.learner.memes import FLAT_UP_TO, NONE, blocks_needed, has_room, new_memes, with_room
from tests.core import naive, probes
from tests.core.worlds import quick

seeds = st.integers(0, 2**32)

configs = st.builds(
    Config,
    choice_bias=st.sampled_from([0.001, 0.1, 2]),
    state_vigilance=st.sampled_from([0, 0.2, 0.7, 0.95, 1]),
    value_vigilance=st.sampled_from([0.5, 0.9, 0.99]),
    learning_rate=st.sampled_from([1, 0.5]),
    resonance=st.sampled_from(Resonance),
    search=st.sampled_from(Search),
    class_size=st.sampled_from([1, 3, 64]),
    class_depth=st.integers(1, 4),
)


@quick(max_examples=60)
@given(configs, seeds, st.integers(1, 5), st.sampled_from([1, 4, 255]))
def test_a_bank_learns_as_its_twin_does(config, seed, senses, levels):
    rng = np.random.default_rng(seed)
    states, values = probes.random_states(rng, 130, senses, levels), rng.random(130)
    twin = naive.Bank(config, 2 * senses, levels)
    for state, value in zip(states, values, strict=True):
        twin.assimilate(state, value)

    memes = probes.taught(config, levels, states, values)

    weights, value_weights = probes.contents(memes, config.resonance)
    np.testing.assert_array_equal(weights, [meme.w for meme in twin.memes])
    np.testing.assert_allclose(value_weights, [meme.r for meme in twin.memes], atol=1e-5)
    assert memes.notes["lessons"][: len(weights)].tolist() == [meme.lessons for meme in twin.memes]
    fresh = probes.random_states(rng, 20, senses, levels)
    expected = [twin.memes.index(meme) if (meme := twin.winner(state)) else NONE for state in fresh]
    assert probes.winners(memes, fresh) == expected


@pytest.mark.parametrize("rate", [1.0, 0.5])
@pytest.mark.parametrize("vigilance", [0.7, 0.85])
@pytest.mark.parametrize("resonance", ["and", "least"])
def test_choice_match_and_update_agree_with_artlib(rate, vigilance, resonance):
    """artlib tracks matches in another way, so the value channel resets nothing here and is checked afterwards."""
    config = Config(
        choice_bias=0.1, state_vigilance=vigilance, value_vigilance=0, learning_rate=rate, resonance=resonance
    )
    rng = np.random.default_rng(1)
    states, values = probes.random_states(rng, 150, 3, 251), rng.random(150)
    rows = np.column_stack([states / 251, values, 1 - values])
    oracle = FusionART([FuzzyART(vigilance, 0.1, rate), FuzzyART(0.0, 0.1, rate)], [1.0, 0.0], [6, 2])
    oracle.partial_fit(rows, match_tracking="MT~")

    memes = probes.taught(config, 251, states, values)

    weights, value_weights = probes.contents(memes, config.resonance)
    assert 3 < len(weights) < 100
    np.testing.assert_allclose(weights / 251, oracle.modules[0].W, atol=1e-5)
    np.testing.assert_allclose(value_weights, oracle.modules[1].W, atol=1e-5)
    choices = [[oracle.category_choice(row, w, oracle.params)[0] for w in oracle.W] for row in rows[:30]]
    assert probes.winners(memes, states[:30]) == np.argmax(choices, axis=1).tolist()
    channel = oracle.modules[1]
    for note, w, value in zip(memes.notes, channel.W, values, strict=False):
        match = channel.match_criterion(naive.as_channel(value), w, channel.params)[0]
        assert probes.value_match(note, config.packed(), value) == pytest.approx(match, abs=1e-5)


def test_the_paper_preset_reads_out_the_first_weight_of_the_value_channel():
    memes = probes.taught(PAPER, 4, np.array([[4, 0]] * 3, np.uint8), [0.7, 0.6, 0.9])
    assert memes.pool.memes == 1
    assert memes.notes[0].value == pytest.approx(0.6)


@quick(max_examples=12)
@given(seeds, st.sampled_from([(14, 1), (5, 7), (3, 255), (9, 255)]), st.sampled_from([1, 0.5]))
def test_exact_search_learns_and_finds_what_the_flat_scan_does(seed, size, rate):
    rng, (senses, levels) = np.random.default_rng(seed), size
    states, values = probes.random_states(rng, 3 * FLAT_UP_TO, senses, levels), rng.random(3 * FLAT_UP_TO)
    config = Config(state_vigilance=0.9, value_vigilance=0.9, learning_rate=rate, resonance="overwrite")

    flat, exact = (probes.taught(config.but(search=s), levels, states, values) for s in ("flat", "exact"))

    assert exact.pool.classes > 64 and flat.pool.classes == 1
    for ours, theirs in zip(probes.contents(exact), probes.contents(flat), strict=True):
        np.testing.assert_array_equal(ours, theirs)
    fresh = probes.random_states(rng, 300, senses, levels)
    for least_overlap in (0, 0.9 * senses * levels, senses * levels):
        assert probes.winners(exact, fresh, least_overlap) == probes.winners(flat, fresh, least_overlap)


def test_ties_go_to_the_oldest_across_classes():
    rng = np.random.default_rng(0)
    states = probes.random_states(rng, 2 * FLAT_UP_TO, 2, 3)  # 16 states, so each is there hundreds of times
    memes = with_room(new_memes(Config(search="exact"), 1, 4, 3), len(states))
    probes.commit(memes, states)
    assert probes.winners(memes, states[-100:]) == [(states == s).all(axis=1).argmax() for s in states[-100:]]


@pytest.mark.parametrize("banks", [1, 3, 500])
@pytest.mark.parametrize(("search", "class_size"), [("flat", 3), ("exact", 3), ("greedy", 1), ("greedy", 64)])
@pytest.mark.parametrize("order", ["random", "sorted", "same"])
def test_room_is_a_true_bound(banks, search, class_size, order):
    """Reserved room is cut to the least that `has_room` accepts, and is then used up."""
    states = probes.random_states(np.random.default_rng(0), 3 * FLAT_UP_TO + 90, 2, 255)
    states = {"random": states, "sorted": states[states[:, 0].argsort()], "same": states * 0 + 9}[order]
    config = Config(search=search, class_size=class_size, class_depth=8, state_vigilance=1)
    memes = new_memes(config, banks, 4, 255)
    for batch in np.split(
        states, [1, 2, 5, 64, 65, 66, 600, *range(1200, len(states), 600), len(states) - 1]
    ):
        memes = with_room(memes, len(batch))
        least = blocks_needed(memes.pool, len(batch))
        tight = memes._replace(blocks=memes.blocks[:least], classes=memes.classes[: banks + least])
        assert has_room(tight, len(batch))
        probes.commit(tight, batch)
    np.testing.assert_array_equal(probes.contents(memes)[0], states)


@pytest.mark.parametrize("short_of", ["notes", "blocks", "classes"])
def test_a_full_store_raises(short_of):
    memes = with_room(new_memes(Config(search="greedy"), 1, 4, 255), 100)
    memes = memes._replace(**{short_of: getattr(memes, short_of)[:1]})
    with pytest.raises(MemoryError, match="store is full"):
        probes.commit(memes, probes.random_states(np.random.default_rng(0), 100, 2, 255))


def test_states_that_would_overflow_the_scan_are_refused():
    with pytest.raises(ValueError, match="do not fit"):
        new_memes(Config(), 1, 258, 255)
