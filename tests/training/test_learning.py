"""Floors, well under the measured balance, that only a broken learner or defender falls through."""

from functools import cache

import numpy as np
import pytest

from homeland_defense.defenders.styles import FIXED_STYLES, Style
from homeland_defense.research.balance.plan_search import best_plan
from homeland_defense.research.balance.tables import trained
from homeland_defense.storage import levels
from homeland_defense.training.evaluate import Sparring
from homeland_defense.training.opponents import fit_brain, sparring_for
from memas_core.config import Teaching

MEADOW = levels.shipped("meadow")
MATCHES = range(8)


@cache
def shipped(name, level="meadow"):
    return sparring_for(name, levels.shipped(level))


def test_the_meadow_keeps_the_papers_rules():
    assert (len(MEADOW.plots), MEADOW.intruders, MEADOW.seconds, MEADOW.raids) == (7 * 7 - 9, 100, 300, 220)


@pytest.mark.parametrize("opponent", [Teaching.MEMAS_E, Teaching.MEMAS_C])
def test_the_shipped_brains_are_what_training_makes(opponent):
    saved, fresh = fit_brain(opponent.word, MEADOW).warband, trained(opponent, 0)
    assert saved.config == fresh.config
    assert all(np.array_equal(saved.minds[name], fresh.minds[name]) for name in fresh.minds)


@pytest.mark.parametrize("level", ["meadow", "quarry", "citadel"])
def test_trained_raiders_beat_the_controls_without_stalling(level):
    learned = shipped("memas-e", level).evaluate(Style.RANDOM, MATCHES)
    assert learned.stalled < 0.01
    for control in "rush", "untrained":
        assert (
            learned.success["all"]
            > 1.3 * shipped(control, level).evaluate(Style.RANDOM, MATCHES).success["all"]
        )


def test_cavalry_die_of_following_the_fittest():
    alike, fittest = (shipped(name).evaluate(Style.ARROWS, MATCHES) for name in ("memas-e", "memas-c"))
    assert alike.success["cavalry"] > 1.2 * fittest.success["cavalry"]


def test_each_tier_knows_more_than_the_one_below():
    veterans = shipped("memas-e").warband
    tiers = (
        Sparring(trained(Teaching.MEMAS_E, 0, MEADOW.rules.recruit_trials), MEADOW),
        Sparring(veterans, MEADOW),
        Sparring(veterans, MEADOW, rehearsing=True),
    )
    assert np.diff([tier.evaluate(Style.RING, range(3)).success["all"] for tier in tiers]).min() > 0.02


def test_reading_the_raiders_beats_every_scripted_plan():
    intruders = {style: shipped("memas-e").evaluate(style, MATCHES).intruders for style in Style}
    assert intruders[Style.COUNTER] < 0.8 * min(intruders[style] for style in FIXED_STYLES)


def test_the_search_improves_on_the_scripted_plans():
    sparring = shipped("memas-e", "homestead")
    found = sparring.evaluate(best_plan(sparring, 0, generations=1), MATCHES)
    assert found.intruders < min(sparring.evaluate(style, MATCHES).intruders for style in FIXED_STYLES)
