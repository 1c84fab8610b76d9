"""Choosing among memes, and single calls from Python, against artlib."""

from functools import partial

import numpy as np
from artlib import TD_FALCON, FuzzyART
from artlib.optimized.backends.cpp.FuzzyART import FuzzyART as CompiledFuzzyART

from memas_core import Bounded, Config, Minds
from memas_core.config import Search
from tests.benchmarks.measuring import SEED, Row, duration, race, scratch, versus
from tests.benchmarks.search import LEVELS, coded, holding, winners

SENSES, ACTIONS, STATES = 12, 5, 2000
NEVER_MERGING = Config(state_vigilance=1)


def choosing(chance, count):
    weights, states = coded(chance.random((count, SENSES))), coded(chance.random((STATES, SENSES)))
    memes, peer = holding(weights, Search.FLAT), CompiledFuzzyART(1.0, NEVER_MERGING.choice_bias, 1.0)
    peer.fit(weights / LEVELS)
    ours, theirs = race(partial(winners, memes, states), partial(peer.predict, states / LEVELS), turns=3)
    assert np.mean(ours.result == theirs.result) > 0.99  # but for ties
    each, peers_each = (duration(run.seconds / count / STATES) for run in (ours, theirs))
    work = f"choosing among {count:,} memes of {2 * SENSES} weights"
    peer_told = f"artlib's C++ FuzzyART, in batches: {peers_each}"
    return versus(work, f"{each} a meme", peer_told, theirs.seconds / ours.seconds, 25)


def minds_with(observations):
    minds = Minds([Bounded(f"sense {n}") for n in range(SENSES)], ACTIONS, config=NEVER_MERGING)
    for number, observation in enumerate(observations):
        minds.act(observation, possible=np.arange(ACTIONS) == number % ACTIONS)
        minds.learn(observation[0], observation, ended=True)
    assert minds.meme_counts.sum() == len(observations)
    return minds


def peer_with(observations):
    channels = [FuzzyART(1.0, NEVER_MERGING.choice_bias, 1.0) for _ in range(3)]
    peer = TD_FALCON(*channels, [0.5, 0.5, 0.0], [2 * SENSES, 2, 2])
    actions = np.arange(len(observations))[:, None] % ACTIONS
    rows = peer.prepare_data(observations, actions, observations[:, :1])
    peer.fusion_art.fit(peer.fusion_art.join_channel_data(list(rows)))
    assert peer.fusion_art.n_clusters == len(observations)
    return peer


def measure():
    chance = np.random.default_rng(SEED)
    yield from (choosing(chance, count) for count in (1000, 5000))

    known, fresh = chance.random((100, SENSES)), list(chance.random((10_000, SENSES)))
    minds, peer, actions = minds_with(known), peer_with(known), np.arange(ACTIONS)[:, None]
    states = coded(np.array(fresh[:20])) / LEVELS
    ours, theirs = race(
        lambda: [minds.act(observation) for observation in fresh],
        lambda: [peer.get_action(state, actions) for state in states],
    )
    each, peers_each = ours.seconds / len(fresh), theirs.seconds / len(states)
    peer_told = f"artlib's `TD_FALCON.get_action`: {duration(peers_each)}"
    yield versus("one `act` from Python, 100 memes", duration(each), peer_told, peers_each / each, 500)

    def step(observation):
        minds.act(observation)
        minds.learn(0.0, observation)

    (stepping,) = race(lambda: [*map(step, list(known) * 50)])
    yield Row("one `act` and one `learn`", duration(stepping.seconds / len(stepping.result)))

    minds, path = minds_with(chance.random((100_000, SENSES))), scratch("minds.npz")
    acting, saving, loading = race(
        lambda: [*map(minds.act, fresh[:1000])], partial(minds.save, path), partial(Minds.load, path), turns=1
    )
    yield Row("one `act`, 100,000 memes", duration(acting.seconds / 1000))
    yield Row("saving and loading them", f"{duration(saving.seconds)} and {duration(loading.seconds)}")
