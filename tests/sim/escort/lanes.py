"""Small escorts under the first rules, which no change of balance touches."""

from functools import cache

from homeland_defense.content.level import Level
from homeland_defense.content.rules import Controller
from homeland_defense.match.match import Match
from homeland_defense.sim.parameters import FIRST_ESCORT_CONFIG
from homeland_defense.sim.state.commands import Command, Order
from homeland_defense.sim.warband import Warband

MAP = """
    T , , , , , , 2 2
    , . . . . . , , ,
    , . ~ . . . , , ,
    1 . ~ . . . , H ,
    , . . . ^ . , , ,
    , . . . . . , , ,
    3 , , , , , , , T
"""


@cache
def lane(waves=1, villagers=3, raiders=3, cavalry=50, gap=120, spread=4, gates=(1,)):
    wave = {"villagers": villagers, "gates": gates, "raiders": raiders, "entries": [2], "cavalry": cavalry}
    return Level(
        title="Lane",
        rules="first",
        mode="escort",
        captives=1,
        newcomers=2,
        gold={"start": 5000},
        map=MAP,
        first_wave=3,
        waves=[wave | {"repeat": waves, "gap": gap, "spread": spread}],
    )


def blank(raiders=8, seed=0):
    return Warband.blank(FIRST_ESCORT_CONFIG, seed, lane(), raiders)


def rushed(level, seed=0, towers=()):
    match = Match(level, blank(), seed, controller=Controller.RUSH)
    build(match, towers)
    return match


def build(match, towers):
    for plot, weapon in towers:
        assert not match.order(Command(Order.BUILD, plot, weapon))
