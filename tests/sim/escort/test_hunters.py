import numpy as np

from homeland_defense.content.geometry import plot_centre
from homeland_defense.match.match import Match
from homeland_defense.match.minds import read_mind
from homeland_defense.sim.escort.senses import sense_plans
from homeland_defense.sim.state.villagers import villager_name
from homeland_defense.training.train import train
from memas_core.jit.compiled import kernel
from memas_core.jit.records import copy_state
from tests.fingerprints import fingerprint
from tests.first_rules import ARROW, STONE
from tests.sim.escort import twin
from tests.sim.escort.lanes import blank, build, lane

TOWERS = [((1, 4), ARROW), ((2, 4), ARROW), ((4, 3), STONE), ((3, 5), STONE)]


@kernel
def sense(field, world, index):
    sense_plans(field, world, index)


def test_a_hunter_senses_what_its_twin_does():
    level = lane(villagers=5, raiders=4, gates=(1, 3))
    match, ground = Match(level, blank(), 3), twin.Ground(level)
    build(match, TOWERS)
    match.lead_home([0, 1]), match.lead([2], 10, 16), match.lead([3], 4, 4), match.lead_home([3], queued=True)
    towers, offered = [(plot_centre(plot), weapon) for plot, weapon in TOWERS], set()
    for _ in range(25):
        match.advance(11)
        world = copy_state(match.state.world)
        for index in match.crowd().raider:
            sense(match.state.field, world, index)
            sensed = {plan: world.senses[plan].tolist() for plan in np.flatnonzero(world.possible).tolist()}
            assert sensed == twin.plans(match, ground, world.raiders[index], towers)
            offered |= sensed.keys()
    assert len(offered) > 60


def test_a_mind_reading_names_the_quarry_and_changes_nothing():
    level = lane(villagers=5, raiders=4)
    match, named = Match(level, train(blank(), level, 10, 0), 1), 0
    match.lead_home(range(5))
    for _ in range(40):
        match.advance(10)
        before, crowd = fingerprint(match), match.crowd()
        for raider, quarry in zip(crowd.raider, crowd.quarry, strict=True):
            hunt = read_mind(match, raider).hunt
            assert hunt.title.endswith(villager_name(quarry) if quarry >= 0 else "its time")
            named += quarry >= 0
        assert fingerprint(match) == before
    assert named > 10
