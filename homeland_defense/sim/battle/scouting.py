"""What scouts see, and how it becomes a sense. No sense knows what kills whom.

A count for every missile is packed into one number, so that a single addition sums them all along a way.
"""

import numpy as np

from homeland_defense.sim.state.field import AHEAD, NONE, Field, cell_at
from homeland_defense.sim.state.world import World
from memas_core.jit.compiled import inlined, routine
from memas_core.jit.records import Bytes

LEVELS = 8  # a sense runs from 0 to this
BITS = 10  # for each missile's count
MOST_COVER = 7  # towers counted on one cell, so that the longest way cannot overflow those bits


def _grades() -> Bytes:
    """Exposure in levels, saturating as the odds of dying do."""
    spared, grades = 1.0, []
    for _ in range(32):
        grades.append(round(LEVELS * (1.0 - spared)))
        spared *= 0.8
    return np.array(grades, np.uint8)


GRADES = _grades()


@inlined
def grade_of(exposure: int) -> int:
    return GRADES[min(exposure, len(GRADES) - 1)]


@inlined
def count_of(packed: int, missile: int) -> int:
    return packed >> BITS * missile & (1 << BITS) - 1


@inlined
def show(world: World, option: int) -> None:
    """Turn `world.grades` into an option's row of `world.senses`."""
    count = len(world.sensed)
    for sense in range(count):
        grade = world.grades[world.sensed[sense]]
        world.senses[option, sense], world.senses[option, count + sense] = grade, LEVELS - grade


@routine
def scout(field: Field, world: World, report: int) -> None:
    """Record the finished towers as they stand."""
    sightings = world.reports[report]
    for sighting in sightings:
        sighting.cover = 0
    for slot in range(world.state.towers):
        tower = world.towers[slot]
        arm = field.arms[tower.weapon]
        if tower.finished <= world.state.tick:
            span = int(np.sqrt(arm.reach))
            for y in range(max(0, tower.y - span), min(field.terms.height, tower.y + span + 1)):
                for x in range(max(0, tower.x - span), min(field.terms.width, tower.x + span + 1)):
                    here, dx, dy = sightings[cell_at(field, x, y)], x - tower.x, y - tower.y
                    if dx * dx + dy * dy <= arm.reach and count_of(here.cover, arm.missile) < MOST_COVER:
                        here.cover += 1 << BITS * arm.missile
    for cell in field.homeward:
        here, nearer = sightings[cell], field.cells[cell].after[AHEAD]
        here.lane = 0 if nearer == NONE else here.cover + sightings[nearer].lane
