from pytest import approx

from homeland_defense.sim.chronicle import Chronicle, Raid, Work
from homeland_defense.sim.events import Happening
from homeland_defense.sim.rules import Kind, Weapon
from homeland_defense.study.traits import Traits, traits_of, variety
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


def test_variety_is_the_chance_that_a_step_is_not_on_a_comrades_route():
    assert (variety([[NEAR, NEAR]]), variety([[NEAR, FAR]]), variety([[NEAR]])) == (0, 1, None)
    assert variety([[NEAR, NEAR, FAR]]) == approx(2 / 3, abs=1e-4)  # two of the six ordered pairs are alike
    assert variety([[NEAR, FAR], [NEAR, FAR]]) == 1  # waves are not compared with each other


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
