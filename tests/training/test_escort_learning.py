"""Floors for the shipped escorts and their brains, well under the measured balance."""

from functools import cache

import pytest

from homeland_defense.defenders.styles import Style
from homeland_defense.match.match import Match
from homeland_defense.match.minds import boldness
from homeland_defense.research.experiments.escort_runs import along_the_road, infantry_following_cavalry
from homeland_defense.sim.state.events import Happening
from homeland_defense.storage import levels
from homeland_defense.training.evaluate import match_seeds
from homeland_defense.training.opponents import sparring_for
from homeland_defense.training.train import train
from tests.sim.fields import play_out, told

ESCORTS = [name for name in levels.SHIPPED if levels.shipped(name).mode.word == "escort"]


@cache
def evaluation(brain, level, style):
    return sparring_for(brain, levels.shipped(level)).evaluate(style, match_seeds(77, 10))


def test_blank_minds_learn_to_catch_more_than_rush_does():
    caravan = levels.shipped("caravan")
    untrained = sparring_for("untrained", caravan)
    trained = type(untrained)(train(untrained.warband, caravan, 60, 9), caravan)
    before, after = (
        sparring.evaluate(Style.RANDOM, match_seeds(77, 10)) for sparring in (untrained, trained)
    )
    assert after.success["all"] > 2 * max(
        before.success["all"], evaluation("rush", "caravan", Style.RANDOM).success["all"]
    )


def test_each_kind_has_learned_to_fear_the_missile_that_kills_it():
    caravan = levels.shipped("caravan")
    worth = boldness(Match(caravan, sparring_for("memas-e", caravan).warband, 0))
    cavalry, infantry = map(caravan.rules.kind, ("cavalry", "infantry"))
    assert worth[cavalry, "arrows"] < worth[cavalry, "stones"]
    assert worth[infantry, "stones"] < worth[infantry, "arrows"]


def test_memas_e_catches_half_again_as_many_as_rush_and_more_than_memas_c():
    rush, memas_c, memas_e = (
        sum(evaluation(brain, "caravan", style).intruders for style in Style)
        for brain in ("rush", "memas-c", "memas-e")
    )
    assert memas_e >= 1.5 * rush and memas_e > memas_c


def test_infantry_turn_to_cavalry_teachers_when_stones_line_the_road_but_not_when_arrows_do():
    caravan = levels.shipped("caravan").but(gold={"start": 450})
    veterans = sparring_for("memas-e", caravan).warband
    stones, arrows = (
        infantry_following_cavalry(train(veterans, caravan, 50, 4, [along_the_road(caravan, weapon)]))
        for weapon in map(caravan.rules.weapon, ("stone", "arrow"))
    )
    assert stones >= 0.5 and arrows == 0


@pytest.mark.parametrize("name", ESCORTS)
def test_a_level_is_won_by_good_play_but_not_without_towers_or_orders(name):
    level = levels.shipped(name)
    assert evaluation("memas-e", name, Style.COUNTER).defender_wins >= 0.5
    assert evaluation("memas-e", name, ()).defender_wins == 0
    idle = Match(level, sparring_for("memas-e", level).warband, 0)
    assert told(play_out(idle), Happening.CAUGHT) and idle.lost
