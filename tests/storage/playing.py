"""Small matches, played at random and recorded, on a level that no change of balance touches."""

import random
from functools import cache

from homeland_defense.content.level import Level
from homeland_defense.content.rules import Difficulty
from homeland_defense.content.yaml_reader import read_outline
from homeland_defense.match.match import Match
from homeland_defense.play.lineup import Lineup
from homeland_defense.play.matches import result_of
from homeland_defense.play.recording import Recorder
from homeland_defense.replay import replays
from homeland_defense.sim.state.commands import Command, Order
from homeland_defense.training.course import Course, blank_brain
from memas_core.config import Teaching

GLADE = """\
title: Glade
intruders: 500
newcomers: 4
gold: {start: 600, per_minute: 600}
map: |
  , 1 1 1 1 1 ,
  , . . . . . 2
  , . , , , . 2
  , . , H , . 2
  , . , , , . 2
  , . . . . . 2
  , , , , , , ,
first_wave: 3
waves:
  - {raiders: 8, repeat: 3, gap: 15}
"""
LANE = GLADE.replace("intruders: 500", "mode: escort\ncaptives: 6").replace(
    "raiders: 8,", "raiders: 4, villagers: 3, gates: [1],"
)
LEVELS = {"siege": GLADE, "escort": LANE}


def level_from(text=GLADE):
    return read_outline(text.encode(), Level, name="own/glade")


@cache
def small_brain(seed=0, mode="siege"):
    level = level_from(LEVELS[mode])
    course = Course(blank_brain(Teaching.MEMAS_E, seed, level, 8), level, seed, "random")
    list(course.run(12))
    return course.brain()


def begin(seed=0, mode="siege", brain=None, difficulty=Difficulty.VETERANS):
    lineup = Lineup(level_from(LEVELS[mode]), difficulty=difficulty, seed=seed)
    warband = (brain or small_brain(0, mode)).warband
    match = Match(lineup.level, warband, seed, rehearsing=difficulty == Difficulty.WARLORDS)
    return lineup, match, Recorder(match, lineup)


def random_command(match, chance):
    """As likely to be refused as obeyed."""
    order = chance.choice([*Order, Order.BUILD])
    if order in (Order.LEAD, Order.LEAD_ON):
        cell = chance.randrange(len(match.state.field.cells))
        return Command(order, detail=cell, villager=chance.randrange(match.level.villagers + 1))
    standing = [tower.plot for tower in match.towers()]
    plot = chance.choice(standing if standing and order != Order.BUILD else match.plots)
    return Command(
        order, plot, chance.randrange(2 if order == Order.BUILD else len(match.level.rules.weapons))
    )


def play_on(match, recorder, seed=0, until=10**9):
    chance = random.Random(seed)
    while not match.over and match.tick < until:
        if chance.random() < 0.2:
            match.order(random_command(match, chance))
        match.advance(min(chance.choice([0, 1, 2, 4, 9]), until - match.tick))
        recorder.follow()


def finished(seed=0, **options):
    """A whole match in the history: its replay's path, the match and its result."""
    lineup, match, recorder = begin(seed, **options)
    play_on(match, recorder, seed)
    result = result_of(lineup, match)
    recorder.finish(result)
    return replays.path_of(result.id), match, result
