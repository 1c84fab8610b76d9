"""Judging a state sense by sense."""

import numpy as np
import pytest

from memas_core.acting import act, learn, recall
from memas_core.config import Config
from memas_core.jit.compiled import kernel
from memas_core.jit.rng import uniform
from memas_core.society import Shape, new_society, with_room_for

SPARED = np.array([0.9, 0.5, 0.8])  # by each risk


def coded(*risks):
    return np.array([[*risks, *(1 - risk for risk in risks)]], np.uint8)


@kernel
def meet(society, state, possible, spared):
    act(society, 0, state, possible)
    learn(society, 0, 1.0 * (uniform(society.stream) < spared), state, possible, True)


@kernel
def worth(society, state):
    return recall(society, 0, state, 0)[2]


@pytest.mark.parametrize(("judging", "is_right"), [("by-sense", True), ("whole", False)])
def test_risks_that_were_met_apart_are_valued_rightly_together(judging, is_right):
    config = Config(judging=judging, state_vigilance=1, value_vigilance=0, td_rate=0.005, first_td_rate=0.3)
    society = with_room_for(new_society(config, Shape(6, 1, (0,)), [[0]], 0), 100)
    for _ in range(1500):
        for risks in np.vstack([np.eye(3, dtype=int), np.zeros(3, int)]):
            meet(society, coded(*risks), np.ones(1, bool), (SPARED**risks).prod())
    assert worth(society, coded(0, 1, 0)) == pytest.approx(0.5, abs=0.1)
    assert (abs(worth(society, coded(1, 1, 1)) - SPARED.prod()) < 0.1) == is_right
