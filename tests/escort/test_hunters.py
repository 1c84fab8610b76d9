from functools import cache

import numpy as np
import pytest

from homeland_defense.content.geometry import plot_centre
from homeland_defense.content.rules import Kind, Weapon
from homeland_defense.defenders.styles import Style
from homeland_defense.match.match import Match
from homeland_defense.match.minds import boldness, read_mind
from homeland_defense.research.experiments.escort_runs import along_the_road, infantry_following_cavalry
from homeland_defense.sim.escort.senses import sense_plans
from homeland_defense.sim.state.events import Happening
from homeland_defense.sim.state.villagers import villager_name
from homeland_defense.storage import levels
from homeland_defense.training.evaluate import match_seeds
from homeland_defense.training.opponents import sparring_for
from homeland_defense.training.train import train
from memas_core.jit.compiled import kernel
from memas_core.jit.records import copy_state
from tests.escort import twin
from tests.escort.lanes import blank, build, lane
from tests.sim.fields import play_out, told

TOWERS = [((1, 4), Weapon.ARROW), ((2, 4), Weapon.ARROW), ((4, 3), Weapon.STONE), ((3, 5), Weapon.STONE)]
ESCORTS = [name for name in levels.SHIPPED if levels.shipped(name).mode.word == "escort"]


@kernel
def sense(field, world, index):
    sense_plans(field, world, world.raiders[index])


@cache
def evaluation(brain, level, style):
    return sparring_for(brain, levels.shipped(level)).evaluate(style, match_seeds(77, 10))


def test_a_hunter_senses_what_its_twin_does():
    level = lane(villagers=5, raiders=4, gates=(1, 3))
    match, ground = Match(level, blank(), 3), twin.Ground(level)
    build(match, TOWERS)
    match.lead_home([0, 1]), match.lead([2], 10, 16), match.lead([3], 4, 4), match.lead_home([3], queued=True)
    towers, offered = [(plot_centre(plot), weapon) for plot, weapon in TOWERS], set()
    for _ in range(25):
        match.advance(11)
        world = copy_state(match.siege.world)
        for index in match.crowd().raider:
            sense(match.siege.field, world, index)
            sensed = {plan: world.senses[plan].tolist() for plan in np.flatnonzero(world.possible).tolist()}
            assert sensed == twin.plans(match, ground, world.raiders[index], towers)
            offered |= sensed.keys()
    assert len(offered) > 60


def test_blank_minds_learn_to_catch_more_than_rush_does():
    caravan = levels.shipped("caravan")
    untrained = sparring_for("untrained", caravan)
    trained = type(untrained)(train(untrained.warband, caravan, 60, 9), caravan)
    before, after = (
        sparring.evaluate(Style.RANDOM, match_seeds(77, 10)) for sparring in (untrained, trained)
    )
    assert after.success.all > 2 * max(
        before.success.all, evaluation("rush", "caravan", Style.RANDOM).success.all
    )


def test_each_kind_has_learned_to_fear_the_missile_that_kills_it():
    caravan = levels.shipped("caravan")
    worth = boldness(Match(caravan, sparring_for("memas-e", caravan).warband, 0))
    assert worth[Kind.CAVALRY, Weapon.ARROW] < worth[Kind.CAVALRY, Weapon.STONE]
    assert worth[Kind.INFANTRY, Weapon.STONE] < worth[Kind.INFANTRY, Weapon.ARROW]


def test_memas_e_catches_half_again_as_many_as_rush_and_more_than_memas_c():
    rush, memas_c, memas_e = (
        sum(evaluation(brain, "caravan", style).intruders for style in Style)
        for brain in ("rush", "memas-c", "memas-e")
    )
    assert memas_e >= 1.5 * rush and memas_e > memas_c


def test_infantry_turn_to_cavalry_teachers_when_stones_line_the_road_but_not_when_arrows_do():
    caravan = levels.shipped("caravan")
    veterans = sparring_for("memas-e", caravan).warband
    stones, arrows = (
        infantry_following_cavalry(train(veterans, caravan, 25, 4, [along_the_road(caravan, weapon)]))
        for weapon in (Weapon.STONE, Weapon.ARROW)
    )
    assert stones >= 0.5 and arrows == 0


@pytest.mark.parametrize("name", ESCORTS)
def test_a_level_is_won_by_good_play_but_not_without_towers_or_orders(name):
    level = levels.shipped(name)
    assert evaluation("memas-e", name, Style.COUNTER).defender_wins >= 0.5
    assert evaluation("memas-e", name, ()).defender_wins == 0
    idle = Match(level, sparring_for("memas-e", level).warband, 0)
    assert told(play_out(idle), Happening.CAUGHT) and idle.lost


def test_a_mind_reading_names_the_quarry_and_changes_nothing():
    caravan = levels.shipped("caravan")
    match, named = Match(caravan, sparring_for("memas-e", caravan).warband, 1), 0
    match.lead_home(range(5))
    for _ in range(40):
        match.advance(10)
        before, crowd = match.fingerprint(), match.crowd()
        for raider, quarry in zip(crowd.raider, crowd.quarry, strict=True):
            hunt = read_mind(match, raider).hunt
            assert hunt.title.endswith(villager_name(quarry) if quarry >= 0 else "its time")
            named += quarry >= 0
        assert match.fingerprint() == before
    assert named > 10
