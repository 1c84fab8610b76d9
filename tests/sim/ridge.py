"""Small sieges under the standard rules: a ridge with three gaps, of which the middle one is the direct way."""

from homeland_defense.content.level import Level
from homeland_defense.content.rules import Controller
from homeland_defense.match.match import Match
from homeland_defense.sim.state.commands import Command, Order
from homeland_defense.training.opponents import brain_named

RIDGE = """
    , , , , 1 , , , ,
    , , , , , , , , ,
    , , , , . , , , ,
    ^ . ^ ^ . ^ ^ . ^
    , , , . . . , , ,
    , , , , , , , , ,
    , , , , , , , , ,
    , , , , H , , , ,
    , , , , , , , , ,
"""
WEST, MIDDLE, EAST = (3, 1), (3, 4), (3, 7)
PIECES = ["arrow", "stone", "fire", "hive", "palisade", "decoy", "trap", "archers"]


def ridge(mix="cavalry", waves=3, raiders=12, **keys):
    wave = {
        "raiders": raiders,
        "repeat": waves,
        "gap": 50,
        "mix": {mix: 100} if isinstance(mix, str) else mix,
    }
    usual = {"title": "Ridge", "map": RIDGE, "intruders": 10_000, "towers": PIECES, "first_wave": 5}
    return Level.model_validate(usual | {"gold": {"start": 5000}, "waves": [wave]} | keys)


def match_on(level, brain="memas-e", seed=0):
    controller = {"rush": Controller.RUSH, "scripted": Controller.SCRIPTED}.get(brain, Controller.MIND)
    return Match(level, brain_named(brain, level).warband, seed, controller=controller)


def put(match, tower, plot=MIDDLE):
    assert not match.order(Command(Order.BUILD, plot, match.level.rules.weapon(tower)))


def next_wave(match):
    assert not match.order(Command(Order.CALL_WAVE))


def plots_of(raid):
    return {(y // 3, x // 3) for x, y in raid.route}


def share_through(raids, plot):
    return sum(plot in plots_of(raid) for raid in raids) / len(raids)
