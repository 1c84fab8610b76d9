from pytest import approx

from homeland_defense.content.rules import Controller
from homeland_defense.defenders.scripted import scripted_defence
from homeland_defense.defenders.styles import Style
from homeland_defense.match.log import MatchLog, Raid, Work
from homeland_defense.match.match import Match
from homeland_defense.match.traits import Traits, traits_of, variety
from homeland_defense.sim.state.events import Happening
from tests.first_rules import ARROW, BALLISTA, CAVALRY, INFANTRY
from tests.sim.fields import OPEN, veterans

TOWER = (1, 1)  # its centre is the cell (4, 4)
NEAR, FAR = [(4, 2), (4, 3), (4, 4)], [(18, 18), (18, 17), (18, 16)]


def log_of(works, *raids):
    story = MatchLog(OPEN)
    story.works, story.wave_seconds = (
        [Work(second, what, TOWER, weapon) for second, what, weapon in works],
        [10.0],
    )
    story.raids = [Raid(0, kind, 0, route, fate=fate, ended=20.0) for kind, route, fate in raids]
    story.waves = [story.raids]
    return story


def blunders(*works, kind=CAVALRY, route=NEAR):
    return traits_of(log_of(works, (kind, route, Happening.ENTERED))).blunders


def test_variety_is_the_chance_that_two_comrades_leave_a_cell_by_different_ways():
    aside, waiting = [*NEAR[:2], (5, 4)], [NEAR[0], *NEAR]
    assert (variety([[NEAR, NEAR]]), variety([[NEAR, waiting]]), variety([[NEAR, aside]])) == (0, 0, 0.5)
    # Three pairs meet at each of two cells, and two of the pairs part at the second.
    assert variety([[NEAR, NEAR, aside]]) == approx(2 / 6, abs=1e-4)
    assert variety([[NEAR, FAR]]) is variety([[NEAR], [aside]]) is None  # they never meet
    assert variety([[NEAR + aside]]) is None  # nobody is compared with itself


def test_in_a_real_match_a_rush_has_no_variety_and_blunders_more_than_trained_raiders():
    def traits(controller):
        match = Match(OPEN, veterans(), 0, controller=controller)
        match.advance(10**6, scripted_defence(Style.RING, OPEN, 0))
        return traits_of(match.log)

    rush, trained = traits(Controller.RUSH), traits(Controller.MIND)
    assert rush.variety == rush.dithering == 0 and trained.variety > 0.1
    assert rush.blunders > 2 * trained.blunders


def test_a_blunder_is_a_walk_into_a_known_tower_that_kills_ones_kind():
    arrow = (0.0, Happening.BUILT, ARROW)
    assert blunders(arrow) == 1
    assert blunders(arrow, route=FAR) == blunders(arrow, kind=INFANTRY) == 0
    assert blunders((11.0, Happening.BUILT, ARROW)) == 0  # an ambush
    assert blunders(arrow, (5.0, Happening.SOLD, ARROW)) == 0
    assert blunders(arrow, (2.0, Happening.UPGRADED, BALLISTA), kind=INFANTRY) == 0  # a disguise


def test_shares_are_of_the_raids_that_ended():
    story = log_of(
        [],
        (CAVALRY, [*FAR, FAR[1]], Happening.ENTERED),
        (CAVALRY, FAR, Happening.GAVE_UP),
        (CAVALRY, FAR, Happening.KILLED),
        (CAVALRY, FAR, Happening.KILLED),
        (CAVALRY, FAR, None),
    )
    assert traits_of(story) == Traits(success=0.25, variety=0, blunders=0, dithering=0.5)
    assert traits_of(log_of([])) == Traits(None, None, None, None)
