"""What scouts see, and how it becomes a sense. No sense knows what kills whom.

A count for every missile is packed into one number, so that a single addition sums them all along a way.
"""

import numpy as np

from homeland_defense.sim.state.events import Happening
from homeland_defense.sim.state.field import AHEAD, GRADED, LEVELS, NONE, Field, cell_at
from homeland_defense.sim.state.world import World, tell
from memas_core.jit.compiled import inlined, routine
from memas_core.jit.records import Ints

BITS = 10  # for each missile's count
MOST_COVER = 7  # towers counted on one cell, so that the longest way cannot overflow those bits


@inlined
def grade_of(field: Field, exposure: int) -> int:
    return field.terms.grades[min(exposure, GRADED - 1)]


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
def cover_circle(field: Field, covers: Ints, plot: int, reach: int, missiles: int, towers: int) -> None:
    """Count so many more towers, or fewer, on the cells that a plot reaches. `missiles` has a bit for each."""
    spot, span = field.plots[plot], int(np.sqrt(reach))
    for missile in range(field.terms.missiles):
        for dy in range(
            max(-span, -spot.y),
            min(span + 1, field.terms.height - spot.y) if missiles >> missile & 1 else -span,
        ):
            wide = int(np.sqrt(reach - dy * dy))
            for x in range(max(0, spot.x - wide), min(field.terms.width, spot.x + wide + 1)):
                cell = cell_at(field, x, spot.y + dy)
                if 0 <= count_of(covers[cell], missile) + towers <= MOST_COVER:
                    covers[cell] += towers << BITS * missile


@routine
def scout(field: Field, world: World, report: int) -> None:
    """Record the finished towers as they stand."""
    sightings, covers = world.reports[report], world.known[:, 0]
    for cell in range(len(covers)):
        covers[cell] = 0
    for plot in range(len(field.plots)):
        world.scouted[report, plot] = NONE
    for tower in world.towers[: world.state.towers]:
        arm = field.arms[tower.weapon]
        if tower.finished <= world.state.tick and arm.looks:
            world.scouted[report, tower.plot] = tower.weapon
            cover_circle(field, covers, tower.plot, arm.reach, arm.looks, 1)
    for cell in range(len(covers)):
        sightings[cell].cover = covers[cell]
    for cell in field.homeward:
        here, nearer = sightings[cell], field.cells[cell].after[AHEAD]
        here.lane = 0 if nearer == NONE else here.cover + sightings[nearer].lane


@routine
def keep_watch(field: Field, world: World) -> None:
    """Warlords scout again once a new tower has stood for a while, and all who are out choose again."""
    state, stale = world.state, False
    for tower in world.towers[: state.towers]:
        is_new = state.scouted < tower.finished <= state.tick - state.watch_ticks
        stale |= is_new and field.arms[tower.weapon].looks != 0
    if stale and (state.afield or state.all_waiting):
        report, state.scouted = (state.waves - 1) % len(world.scouted), state.tick
        scout(field, world, report)
        tell(world, Happening.SCOUTED, NONE, NONE, NONE, NONE)
        for index in world.afield[: state.afield]:
            raider = world.raiders[index]
            raider.report, raider.scouted, raider.rethinks = report, state.tick, True
