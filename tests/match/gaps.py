"""A ridge with three gaps, and defenders who play tricks in it."""

from functools import cache

from homeland_defense.content.level import Level
from homeland_defense.content.rules import Controller
from homeland_defense.match.match import Match
from homeland_defense.sim.parameters import usual_config
from homeland_defense.sim.state.commands import Command, Order
from homeland_defense.sim.warband import Warband

WEST, MIDDLE, EAST = (4, 1), (4, 4), (4, 7)


@cache
def gaps(waves=5, raiders=18, kinds=("cavalry",), captains=False):
    return Level(
        title="Gaps",
        map="""
            , , , 1 1 1 , , ,
            , , , , , , , , ,
            , , , , , , , , ,
            , , , , , , , , ,
            ^ . ^ ^ . ^ ^ . ^
            , , , , , , , , ,
            , , , , , , , , ,
            , , , , H , , , ,
            , , , , , , , , ,
        """,
        intruders=100_000,
        towers=["arrow", "stone", "palisade", "decoy", "trap"],
        rules={
            "build_seconds": 1,
            "sales_per_wave": 9,
            "towers": {"arrow": {"range": 4.5, "reload": 1.0}, "palisade": {"health": 60}},
            "memory": {"fade_percent": 4, "sight": 3.2},
        },
        captains=captains,
        newcomers=0,
        gold={"start": 100_000},
        first_wave=3,
        waves=[
            {"raiders": raiders, "repeat": waves, "gap": 60, "mix": dict.fromkeys(kinds, 100 // len(kinds))}
        ],
    )


def raided(level, controller=Controller.SCRIPTED, seed=0, warband=None):
    """The scripted control heeds its fears without being trained, and `rush` heeds nothing."""
    return Match(level, warband or Warband.blank(usual_config(level), 0, level), seed, controller=controller)


def build(match, word, plot):
    assert not match.order(Command(Order.BUILD, plot, match.level.rules.weapon(word)))


def play(match, plan):
    """Yields after each second. `plan` has, by wave, what to build as it sets out; all is sold before the next."""
    waves = 0
    while not match.over:
        match.advance(10)
        if match.waves > waves:
            waves = match.waves
            for word, plot in plan.get(waves, ()):
                build(match, word, plot)
        if waves in plan and match.seconds > match.log.wave_seconds[-1] + 55:
            for _, plot in plan[waves]:
                match.order(Command(Order.SELL, plot))
        yield
