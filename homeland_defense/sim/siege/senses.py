"""What a raider senses: for each move, and for arrows and stones apart, how exposed that way lies.

No sense knows what kills whom, and none knows a tower that was finished after the raider's wave set out.
"""

from collections.abc import Iterable

import numpy as np

from homeland_defense.content.rules import Move
from homeland_defense.sim.state.field import MOVES, NONE, Field, cell_at
from homeland_defense.sim.state.world import FEATURES, MISSILES, World
from memas_core.jit.compiled import inlined, routine
from memas_core.jit.records import Bytes

VERSION = 1  # brains record it: memes mean nothing under other senses
LEVELS = 8
LOOKAHEAD = 8
NEXT_CELL, DIRECT_LANE, QUIETEST_LANE = range(3)  # each missile's senses; the complements follow them all
SENSES_EACH = 3
AHEAD = int(Move.AHEAD)


def _grades() -> Bytes:
    """Exposure in levels, saturating as the odds of dying do."""
    spared, grades = 1.0, []
    for _ in range(32):
        grades.append(round(LEVELS * (1.0 - spared)))
        spared *= 0.8
    return np.array(grades, np.uint8)


GRADES = _grades()


def imagined(missile: int, exposures: Iterable[int]) -> Bytes:
    """[exposure, feature]: the senses of a step onto a lane with so many cells under one tower."""
    lanes = GRADES[list(exposures)]
    grades = np.zeros((len(lanes), MISSILES, SENSES_EACH), np.uint8)
    grades[:, missile] = np.transpose([GRADES[2] * (lanes > 0), lanes, lanes])
    return np.hstack([grades, LEVELS - grades]).reshape(len(lanes), FEATURES)


@routine
def scout(field: Field, world: World, report: int) -> None:
    """Record the finished towers as they stand."""
    sightings = world.reports[report]
    for sighting in sightings:
        for missile in range(MISSILES):
            sighting.cover[missile] = 0
    for slot in range(world.state.towers):
        tower = world.towers[slot]
        arm = field.arms[tower.weapon]
        if tower.finished <= world.state.tick:
            span = int(np.sqrt(arm.reach))
            for y in range(max(0, tower.y - span), min(field.terms.height, tower.y + span + 1)):
                for x in range(max(0, tower.x - span), min(field.terms.width, tower.x + span + 1)):
                    dx, dy = x - tower.x, y - tower.y
                    sightings[cell_at(field, x, y)].cover[arm.base] += dx * dx + dy * dy <= arm.reach
    for cell in field.homeward:
        here, nearer = sightings[cell], field.cells[cell].after[AHEAD]
        for missile in range(MISSILES):
            here.lane[missile] = (
                0 if nearer == NONE else here.cover[missile] + sightings[nearer].lane[missile]
            )


@inlined
def grade_of(exposure: int) -> int:
    return GRADES[min(exposure, len(GRADES) - 1)]


@inlined
def put(senses: Bytes, move: int, feature: int, exposure: int) -> None:
    grade = grade_of(exposure)
    senses[move, feature], senses[move, FEATURES // 2 + feature] = grade, LEVELS - grade


@inlined
def sense(field: Field, world: World, report: int, cell: int, heading: int) -> None:
    """Fill `world.senses` and `world.possible` for a raider in a cell. NONE for its heading allows any turn."""
    cells, sightings, senses = field.cells, world.reports[report], world.senses
    for move in range(MOVES):
        first = cells[cell].after[move]
        # Nobody wheels about in one step, though the way home is always open.
        turn = (cells[cell].way_home + move - AHEAD - heading) & 7
        world.possible[move] = first != NONE and (move == AHEAD or heading == NONE or turn <= 2 or turn >= 6)
        if not world.possible[move]:
            continue
        for missile in range(MISSILES):
            quietest, on_the_way, here = int(sightings[first].lane[missile]), 0, first
            for _ in range(LOOKAHEAD):
                on_the_way += sightings[here].cover[missile]
                here = cells[here].after[move]
                if here == NONE or on_the_way >= quietest or move == AHEAD:
                    break
                quietest = min(quietest, on_the_way + sightings[here].lane[missile])
            put(senses, move, missile * SENSES_EACH + NEXT_CELL, 2 * sightings[first].cover[missile])
            put(senses, move, missile * SENSES_EACH + DIRECT_LANE, sightings[first].lane[missile])
            put(senses, move, missile * SENSES_EACH + QUIETEST_LANE, quietest)
