from pytest import approx

from homeland_defense.content.rules import Kind, Weapon
from homeland_defense.defenders.scripted import defend, new_defender
from homeland_defense.defenders.styles import Style
from homeland_defense.match.log import Chronicle, Raid, Work
from homeland_defense.match.match import Match
from homeland_defense.match.traits import Traits, traits_of, variety
from homeland_defense.play.recording import SCRIPTED_TICKS
from homeland_defense.sim.state.events import Happening
from homeland_defense.storage import levels
from homeland_defense.training.opponents import sparring_for
from tests.storage.playing import level_from

TOWER = (1, 1)  # its centre is the cell (4, 4)
NEAR, FAR = [(4, 2), (4, 3), (4, 4)], [(18, 18), (18, 17), (18, 16)]


def chronicle(works, *raids):
    story = Chronicle(level_from(), [])
    story.works, story.wave_seconds = (
        [Work(second, what, TOWER, weapon) for second, what, weapon in works],
        [10.0],
    )
    story.raids = [Raid(0, kind, 0, route, fate=fate, ended=20.0) for kind, route, fate in raids]
    story.waves = [story.raids]
    return story


def blunders(*works, kind=Kind.CAVALRY, route=NEAR):
    return traits_of(chronicle(works, (kind, route, Happening.ENTERED))).blunders


def test_variety_is_the_chance_that_two_comrades_leave_a_cell_by_different_ways():
    aside, waiting = [*NEAR[:2], (5, 4)], [NEAR[0], *NEAR]
    assert (variety([[NEAR, NEAR]]), variety([[NEAR, waiting]]), variety([[NEAR, aside]])) == (0, 0, 0.5)
    # Three pairs meet at each of two cells, and two of the pairs part at the second.
    assert variety([[NEAR, NEAR, aside]]) == approx(2 / 6, abs=1e-4)
    assert variety([[NEAR, FAR]]) is variety([[NEAR], [aside]]) is None  # they never meet
    assert variety([[NEAR + aside]]) is None  # nobody is compared with itself


def test_in_a_real_match_a_rush_has_no_variety_and_blunders_more_than_trained_raiders():
    def traits(name):
        level = levels.shipped(levels.DEFAULT)
        sparring, defender = sparring_for(name, level), new_defender(Style.RING, level, 0)
        match = Match(level, sparring.warband, 0, rushing=sparring.rushing)
        while not match.over:
            match.advance(SCRIPTED_TICKS, lambda siege, until: defend(siege, defender, until))
        return traits_of(match.chronicle)

    rush, trained = traits("rush"), traits("memas-e")
    assert rush.variety == rush.dithering == 0 and trained.variety > 0.1
    assert rush.blunders > 2 * trained.blunders


def test_a_blunder_is_a_walk_into_a_known_tower_that_kills_ones_kind():
    arrow = (0.0, Happening.BUILT, Weapon.ARROW)
    assert blunders(arrow) == 1
    assert blunders(arrow, route=FAR) == blunders(arrow, kind=Kind.INFANTRY) == 0
    assert blunders((11.0, Happening.BUILT, Weapon.ARROW)) == 0  # an ambush
    assert blunders(arrow, (5.0, Happening.SOLD, Weapon.ARROW)) == 0
    assert blunders(arrow, (2.0, Happening.UPGRADED, Weapon.BALLISTA), kind=Kind.INFANTRY) == 0  # a disguise


def test_shares_are_of_the_raids_that_ended():
    story = chronicle(
        [],
        (Kind.CAVALRY, [*FAR, FAR[1]], Happening.ENTERED),
        (Kind.CAVALRY, FAR, Happening.GAVE_UP),
        (Kind.CAVALRY, FAR, Happening.KILLED),
        (Kind.CAVALRY, FAR, Happening.KILLED),
        (Kind.CAVALRY, FAR, None),
    )
    assert traits_of(story) == Traits(success=0.25, variety=0, blunders=0, dithering=0.5)
    assert traits_of(chronicle([])) == Traits(None, None, None, None)
