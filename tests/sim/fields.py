"""Small sieges under the first rules, which no change of balance touches."""

from functools import cache

from homeland_defense.content.level import Level
from homeland_defense.content.rule_set import FIRST
from homeland_defense.content.rules import Controller
from homeland_defense.match.match import Match
from homeland_defense.sim.parameters import usual_config
from homeland_defense.sim.state.commands import Command, Order
from homeland_defense.sim.warband import Warband
from homeland_defense.training.train import train

# Every raider comes down the middle column, past the plots beside it and over those in it.
GORGE = """
    T T 1 T T
    T . . . T
    T . . . T
    T . . . T
    T , , , T
    T , H , T
    T , , , T
"""
IN_THE_WAY = (2, 2)


@cache
def gorge(gold=5000, per_minute=0, bounty=0, intruders=10_000, upgrades=True, **wave):
    return Level(
        title="Gorge",
        rules=FIRST,
        map=GORGE,
        intruders=intruders,
        upgrades=upgrades,
        gold={"start": gold, "per_minute": per_minute, "bounty": bounty},
        first_wave=3,
        waves=[{"raiders": 6, "gap": 30} | wave],
    )


OPEN = Level(
    title="Open ground",
    rules=FIRST,
    map="""
        , 1 1 1 1 1 1 1 ,
        4 . . . . . . . 2
        4 . . . . . . . 2
        4 . . , , , . . 2
        4 . . , H , . . 2
        4 . . , , , . . 2
        4 . . . . . . . 2
        4 . . . . . . . 2
        , 3 3 3 3 3 3 3 ,
    """,
    gold={"start": 665, "per_minute": 26},
    waves=[{"raiders": 20, "repeat": 11}],
)


def blank(level, raiders=None, seed=0):
    return Warband.blank(usual_config(level), seed, level, raiders)


@cache
def veterans(teaching="memas-e"):
    return train(Warband.blank(usual_config(OPEN).but(teaching=teaching), 0, OPEN), OPEN, 200, 0)


def rushed(level, seed=0):
    return Match(level, blank(level), seed, controller=Controller.RUSH)


def build(match, weapon, plot=IN_THE_WAY):
    assert not match.order(Command(Order.BUILD, plot, weapon))


def play_out(match):
    match.advance(10**6)
    assert match.over
    return match.take_events()


def told(events, *what):
    return [event for event in events if event.what in what]
