"""Small sieges that no change of balance touches."""

from functools import cache

from homeland_defense.content.level import Level
from homeland_defense.match.match import Match
from homeland_defense.sim.state.commands import Command, Order
from homeland_defense.sim.warband import SIEGE_CONFIG, Warband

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
        map=GORGE,
        intruders=intruders,
        upgrades=upgrades,
        gold={"start": gold, "per_minute": per_minute, "bounty": bounty},
        first_wave=3,
        waves=[{"raiders": 6, "gap": 30} | wave],
    )


def blank(seed=0):
    return Warband.blank(SIEGE_CONFIG, seed)


def rushed(level, seed=0):
    return Match(level, blank(), seed, rushing=True)


def build(match, weapon, plot=IN_THE_WAY):
    assert not match.order(Command(Order.BUILD, plot, weapon))


def play_out(match):
    match.advance(10**6)
    assert match.over
    return match.take_events()


def told(events, *what):
    return [event for event in events if event.what in what]
