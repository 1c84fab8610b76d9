"""The compiled senses against a naive twin, written from their description."""

import math
import random

import numpy as np
import pytest

from homeland_defense.content.geometry import plot_centre
from homeland_defense.content.rules import Move, ticks
from homeland_defense.sim.siege.steps import LOOKAHEAD, sense
from homeland_defense.sim.state.commands import Command, Order
from homeland_defense.sim.state.field import LEVELS, NONE
from memas_core.jit.compiled import kernel
from memas_core.jit.records import copy_state
from tests.first_rules import ARROW, BALLISTA, STONE
from tests.sim.fields import IN_THE_WAY, OPEN, build, gorge, rushed

TOWERS = ARROW, STONE
MAPS = {
    "open": OPEN.map,
    "river": """
        1 1 . . ~ . . . T
        . . . . - . . . .
        . ^ . . ~ . , , ,
        . . . . ~ . , H ,
        2 . T . = . , , ,
        2 . . . ~ . . . 3
    """,
    "walls": """
        . . . 1 . . . .
        . # # . # # # .
        . # , , , . # .
        2 . , H , . . .
        . # , , , . # 3
        . # # # . # # .
    """,
}


@kernel
def compiled_sense(field, world, cell):
    raider = world.raiders[0]
    raider.cell, raider.heading, raider.report = cell, NONE, 0
    sense(field, world, 0)


def sensed(match, cell):
    field, world = match.state.field, copy_state(match.state.world)
    compiled_sense(field, world, cell)
    return {move: world.senses[move].tolist() for move in Move if world.possible[move]}


def naive(match, towers, cell):
    cells = match.state.field.cells

    def cover(cell, missile):
        reach = missile.arms.range
        return sum(
            math.dist(match.cell_place(cell), plot_centre(p)) <= reach for p, w in towers if w == missile
        )

    def lane(cell, missile):
        nearer = cells[cell].after[Move.AHEAD]
        return 0 if nearer == NONE else cover(cell, missile) + lane(nearer, missile)

    def quietest(cell, move, missile, steps):
        further = cells[cell].after[move]
        if steps == 0 or further == NONE or move == Move.AHEAD:
            return lane(cell, missile)
        return min(lane(cell, missile), cover(cell, missile) + quietest(further, move, missile, steps - 1))

    senses = {}
    for move in Move:
        if (first := cells[cell].after[move]) != NONE:
            exposures = [
                exposure
                for missile in TOWERS
                for exposure in (
                    2 * cover(first, missile),
                    lane(first, missile),
                    quietest(first, move, missile, LOOKAHEAD),
                )
            ]
            grades = [round(LEVELS * (1 - 0.8**exposure)) for exposure in exposures]
            senses[move] = grades + [LEVELS - grade for grade in grades]
    return senses


@pytest.mark.parametrize("name", MAPS)
def test_senses_match_their_twin(name):
    chance, level = random.Random(name), OPEN.but(map=MAPS[name], gold={"start": 5000})
    match = rushed(level)
    towers = [(plot, chance.choice(TOWERS)) for plot in chance.sample(level.plots, 9)]
    for plot, weapon in towers:
        build(match, weapon, plot)
    match.advance(ticks(level.first_wave) + 1)
    for cell in chance.sample(np.flatnonzero(match.state.field.cells["distance"] > 0).tolist(), 25):
        assert sensed(match, cell) == naive(match, towers, cell)


def from_the_entry(early, late=None, upgrade=None):
    match = rushed(gorge())
    if early is not None:
        build(match, early)
    match.advance(20)
    if upgrade is not None:
        assert not match.order(Command(Order.UPGRADE, IN_THE_WAY, upgrade))
    match.advance(11)
    if late is not None:
        build(match, late)
    match.advance(20)
    return sensed(match, int(match.state.field.starts[1]))


def test_no_sense_shows_a_tower_built_after_the_wave_set_out():
    assert from_the_entry(None, late=STONE) == from_the_entry(None) != from_the_entry(STONE)


def test_no_sense_tells_a_ballista_from_an_arrow_tower():
    ballista = from_the_entry(ARROW, upgrade=BALLISTA)
    assert ballista == from_the_entry(ARROW) != from_the_entry(STONE)
