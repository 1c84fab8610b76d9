"""Judging a state sense by sense."""

import numpy as np
import pytest

from memas_core.acting import act, begin, learn, recall
from memas_core.config import Config
from memas_core.jit.compiled import kernel
from memas_core.jit.rng import uniform
from memas_core.regrouping import enlarged
from memas_core.snapshot import fingerprint, restored, snapshot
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


APART = Config(judging="by-sense", state_vigilance=1, td_rate=0.01, first_td_rate=0.3, exploration=0)
ONLY = np.ones(1, bool)


@kernel
def raid(society, agent, state, possible, spared, risk):
    begin(society, agent)
    act(society, agent, state, possible)
    survived = uniform(society.stream) < spared
    society.agents[agent].blames = 0 if survived else risk
    learn(society, agent, 1.0 * survived, state, possible, True)


@kernel
def opinion(society, agent, state):
    return recall(society, agent, state, 0)[2]


def graded(*levels):
    return np.array([[*levels, *(4 - level for level in levels)]], np.uint8)


def band(config, bodies=((0,),), risks=(1, 2)):
    return with_room_for(new_society(config, Shape(4, 4, (0,), risk_of_sense=risks), bodies, 0), 100)


@pytest.mark.parametrize(("risks", "is_cleared"), [((1, 2), True), ((), False)])
def test_a_harmless_sense_takes_no_blame_for_the_deadly_one_that_it_always_comes_with(risks, is_cleared):
    society = band(APART, risks=risks)
    for _ in range(1000):
        raid(society, 0, graded(0, 0), ONLY, 1.0, 0)
        raid(society, 0, graded(2, 2), ONLY, 0.3, 1)
    assert opinion(society, 0, graded(2, 2)) == pytest.approx(0.3, abs=0.12)
    assert (opinion(society, 0, graded(0, 2)) > 0.9) == is_cleared


def test_more_of_a_risk_is_never_worth_more_and_one_level_teaches_the_next():
    society = band(APART)
    for level in [0, 1, 2, 3, 4] * 50:
        raid(society, 0, graded(level, 0), ONLY, 1.0, 0)
    for _ in range(300):
        raid(society, 0, graded(2, 0), ONLY, 0.0, 1)
    quiet, *worths = (opinion(society, 0, graded(level, 0)) for level in range(5))
    assert worths == sorted(worths, reverse=True) and worths[1] < 0.1 < worths[0] < 0.5 < quiet


@pytest.mark.parametrize("transmission", [0, 1])
def test_lessons_pass_by_way_of_a_teacher_to_its_other_pupils_but_only_between_like_bodies(transmission):
    teacher, kin, other_kin, stranger = range(4)
    society, danger = band(APART.but(transmission=transmission), [[0], [0], [0], [1]]), graded(3, 0)
    for agent in list(range(4)) * 50:
        raid(society, agent, graded(0, 0), ONLY, 1.0, 0)
        raid(society, agent, danger, ONLY, 1.0, 0)
    society.agents["teacher"][1:] = teacher

    for _ in range(200):
        raid(society, stranger, danger, ONLY, 0.0, 1)
    assert opinion(society, stranger, danger) < 0.3 and opinion(society, teacher, danger) > 0.9

    for _ in range(200):
        raid(society, kin, danger, ONLY, 0.0, 1)
    raid(society, other_kin, graded(0, 0), ONLY, 1.0, 0)
    for agent in teacher, other_kin:
        assert (opinion(society, agent, danger) < 0.3) == transmission


def test_minds_go_on_alike_whether_they_were_restored_or_enlarged():
    config, bodies, chance = APART.but(transmission=0.5), [[0], [0]], np.random.default_rng(0)
    raids = [(int(a), graded(b, c), ONLY, 0.6, 1) for a, b, c in chance.integers(0, (2, 5, 5), (200, 3))]
    first = band(config, bodies)
    first.agents["teacher"][1] = 0
    for each in raids[:20]:
        raid(first, *each)
    second = with_room_for(restored(band(config, [[0]] * 3), snapshot(first)), 100)
    first = with_room_for(enlarged(first, band(config, [[0]] * 3)), 100)
    for each in raids[20:]:
        raid(first, *each)
        raid(second, *each)
    assert fingerprint(first) == fingerprint(second)
