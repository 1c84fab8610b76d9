"""Thin kernels through which tests reach routines, which have no Python wrapper."""

import numpy as np

from memas_core import acting
from memas_core.config import Resonance
from memas_core.jit import portable, rng
from memas_core.jit.compiled import kernel
from memas_core.learner import classes, mind, scan, search
from memas_core.learner.memes import new_memes, with_room
from memas_core.learner.scan import LANES
from memas_core.teaching import clusters, likeness, teachers


@kernel
def scan_block(weights, norms, state, levels, least_overlap, reach):
    best = scan.scan_block(weights, norms, state, levels, least_overlap)
    return best, scan.lanes_within(weights, norms, state, levels, reach)


@kernel
def teach(memes, config, states, values):
    for row in range(len(states)):
        mind.assimilate(memes, config, 0, states[row], values[row], False)


@kernel
def commit(memes, states):
    for row in range(len(states)):
        classes.add_meme(memes, row % memes.pool.banks, states[row])


@kernel
def _compete(memes, states, least_overlap, winners):
    for row in range(len(states)):
        winners[row] = search.compete(memes, 0, states[row], least_overlap)[0]


def winners(memes, states, least_overlap=0.0):
    found = np.zeros(len(states), np.int64)
    _compete(memes, states, float(least_overlap), found)
    return found.tolist()


@kernel
def value_match(note, config, value):
    return mind.value_match(note, config, value)


@kernel
def updated_value(config, rate, value, reward, ahead, ended):
    return mind.updated_value(config, rate, value, reward, ahead, ended)


@kernel
def begin(society, agent):
    acting.begin(society, agent)


@kernel
def act(society, agent, senses, possible):
    return acting.act(society, agent, senses, possible)


@kernel
def learn(society, agent, reward, senses, possible, ended):
    acting.learn(society, agent, reward, senses, possible, ended)


@kernel
def finish(society, agent, success):
    acting.finish(society, agent, success)


@kernel
def end_trial(society):
    teachers.end_trial(society)


@kernel
def similarity(attributes, values, temperature, policies, log_policies):
    for agent in range(2):
        for state in range(values.shape[1]):
            likeness.softmax(
                values[agent, state], temperature, policies[agent, state], log_policies[agent, state]
            )
    return likeness.similarity(attributes, policies, log_policies, 0, 1)


@kernel
def cluster(points, radius, labels, sizes):
    return clusters.cluster(points, radius, labels, sizes), clusters.size_entropy(sizes, True)


@kernel
def exp_and_log(power, number):
    return portable.exp(power), portable.log(number)


@kernel
def draw(stream, limit):
    return rng.uniform(stream), rng.below(stream, limit)


def coded(senses, levels):
    senses = np.asarray(senses)
    return np.concatenate([senses, levels - senses], axis=-1).astype(np.uint8)


def random_states(rng, count, senses, levels):
    return coded(rng.integers(0, levels + 1, (count, senses)), levels)


def taught(config, levels, states, values):
    """A store of one bank."""
    memes = with_room(new_memes(config, 1, states.shape[1], levels), len(states))
    teach(memes, config.packed(), states, np.asarray(values, float))
    return memes


def contents(memes, resonance=Resonance.AND):
    """Each meme's state weights, and its value weights."""
    notes = memes.notes[: memes.pool.memes]
    values = np.column_stack([notes["value"], 1 - notes["value"]]) * (1 - notes["spread"][:, None])
    if resonance == Resonance.LEAST:
        values = np.column_stack([notes["value"], 1 - notes["value"] - notes["spread"]])
    return memes.weights[notes["slot"] // LANES, :, notes["slot"] % LANES], values
