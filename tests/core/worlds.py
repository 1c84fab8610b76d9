"""A made-up task that drives a compiled society, and its naive twin beside it."""

from functools import partial

import numpy as np
from hypothesis import settings

from memas_core.config import Config
from memas_core.society import Shape, new_society, with_room_for
from tests.core import probes

quick = partial(settings, derandomize=True, deadline=None, database=None)

SHAPE = Shape(6, 8, (0, 1, 2))
BODIES = [[0, 1], [0, 1], [0, 1], [1, 0], [1, 0], [1, 0.5]]
NEWCOMERS = [False, False, True, False, False, False]
STEPS = 6
LIVELY = Config(
    state_vigilance=0.8,
    value_vigilance=0.9,
    discount=0.5,
    first_td_rate=0.9,
    td_rate=0.3,
    exploration=0.4,
    exploration_decay=0.05,
    exploration_floor=0.1,
    variation_chance=0.5,
    variation_strength=0.5,
    fitness_fade=0.1,
    refresh_trials=2,
    sampled_states=4,
    learning_rate=1,
    resonance="overwrite",
    search="exact",
    update="convex",
    teaching="memas-e",
    imitation_draw="each-step",
)


def blank(config=LIVELY, shape=SHAPE, seed=0):
    return new_society(config, shape, BODIES, seed, NEWCOMERS)


def play_trial(society, shape=SHAPE, twin=None, spare=0):
    """A trial that depends on the number done. Returns the society; a twin must choose each action alike."""
    rng = np.random.default_rng(int(society.tally.trials))
    society = with_room_for(society, len(society.agents) * STEPS + spare)

    def call(name, *arguments):
        result = getattr(probes, name)(society, *arguments)
        assert twin is None or getattr(twin, name)(*arguments) == result
        return result

    def look():
        possible = rng.random(shape.actions) < 0.7
        possible[rng.integers(shape.actions)] = True
        return probes.random_states(rng, shape.rows, shape.features // 2, shape.levels), possible

    for agent in range(len(society.agents)):
        call("begin", agent)
        state = look()
        for step in range(STEPS):
            action = call("act", agent, *state)
            assert state[1][action]
            reward, state = rng.random() / 2 + (action == agent % 3) / 2, look()
            call("learn", agent, reward, *state, step == STEPS - 1 and agent % 2 == 0)
        call("finish", agent, rng.random() < 0.5)
    call("end_trial")
    return society


def played(society, trials, **options):
    for _ in range(trials):
        society = play_trial(society, **options)
    return society
