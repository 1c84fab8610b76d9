"""Floors, well under the measured balance, that only a broken learner or defender falls through."""

from functools import cache

import numpy as np
import pytest

from homeland_defense.content.rules import Difficulty, Mode
from homeland_defense.defenders.styles import FIXED_STYLES, Style
from homeland_defense.research.balance.plan_search import best_plan
from homeland_defense.storage import levels
from homeland_defense.training import TRIALS
from homeland_defense.training.course import blank_brain
from homeland_defense.training.opponents import fit_brain, sparring_for
from homeland_defense.training.train import train
from memas_core.config import Teaching

MEADOW = levels.shipped("meadow")
MATCHES = range(8)


@cache
def shipped(name, level="meadow"):
    return sparring_for(name, levels.shipped(level))


def test_the_meadow_keeps_the_papers_rules():
    assert (len(MEADOW.plots), MEADOW.intruders, MEADOW.seconds) == (7 * 7 - 9, 100, 300)
    assert MEADOW.towers == ("arrow", "stone") and not MEADOW.captains and not MEADOW.upgrades
    for mode, harms in (Mode.SIEGE, [[1, 0.01], [0.2, 1]]), (Mode.ESCORT, [[1, 0.05], [0.5, 1]]):
        assert [[tower.arms.harm(kind, mode) for kind in MEADOW.kinds] for tower in MEADOW.offered] == harms


@pytest.mark.parametrize("opponent", [Teaching.MEMAS_E, Teaching.MEMAS_C])
@pytest.mark.parametrize("mode", Mode)
def test_the_shipped_brains_are_what_training_makes(opponent, mode):
    ground = levels.shipped(levels.TRAINING_GROUNDS[mode])
    saved = fit_brain(opponent.word, ground).warband
    fresh = train(blank_brain(opponent, 0, ground).warband, ground, TRIALS, 0)
    assert saved.config == fresh.config
    assert all(np.array_equal(saved.minds[name], fresh.minds[name]) for name in fresh.minds)


def overall(sparring, seeds=range(3)):
    styles = (*FIXED_STYLES, Style.COUNTER, Style.WARDEN)
    return np.mean([sparring.evaluate(style, seeds).success["all"] for style in styles])


@pytest.mark.parametrize("level", ["meadow", "crossroads", "proving-ground"])
def test_trained_raiders_beat_the_controls_and_keep_up_with_the_script(level):
    learned, scripted, rush, untrained = (
        overall(shipped(n, level)) for n in ("memas-e", "scripted", "rush", "untrained")
    )
    assert learned > 1.3 * rush and learned > 1.1 * untrained and learned > scripted - 0.06


def test_cavalry_die_of_following_the_fittest():
    alike, fittest = (shipped(name).evaluate(Style.ARROWS, MATCHES) for name in ("memas-e", "memas-c"))
    assert alike.success["cavalry"] > 1.2 * fittest.success["cavalry"]


def test_each_tier_knows_more_than_the_one_below():
    assert (
        np.diff([overall(sparring_for("memas-e", MEADOW, tier), range(8)) for tier in Difficulty]).min()
        > 0.01
    )


def test_reading_the_raiders_beats_every_scripted_plan():
    intruders = {style: shipped("memas-e").evaluate(style, MATCHES).intruders for style in Style}
    assert intruders[Style.COUNTER] < 0.8 * min(intruders[style] for style in FIXED_STYLES)


def test_the_search_improves_on_the_scripted_plans():
    sparring = shipped("memas-e", "homestead")
    found = sparring.evaluate(best_plan(sparring, 0, generations=1), MATCHES)
    assert found.intruders < min(sparring.evaluate(style, MATCHES).intruders for style in FIXED_STYLES)
