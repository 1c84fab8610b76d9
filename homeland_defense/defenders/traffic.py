"""Where the raiders on the field are heading, from the routes that the screen shows."""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from homeland_defense.content.rules import TICKS_PER_SECOND
from homeland_defense.defenders.defender import Defender, Traffic
from homeland_defense.sim.state.field import NONE, Field, within
from homeland_defense.sim.state.world import World
from memas_core.jit.compiled import inlined, routine

LONGEST_LOOK = 45  # steps
CHOPPERS = 5
LEAST_WEIGHT = 0.02


@inlined
def chance_to_pass(field: Field, world: World, kind: int, cell: int, danger: float, built: int) -> float:
    """`built` has a bit for the plots that hold something, as `Cell.watchers` has."""
    chance, watchers = 1.0, field.cells[cell].watchers & built
    while watchers:
        for plot in range(trailing_zeros(watchers), len(world.slots), 64):
            if world.slots[plot] != NONE:
                tower = world.towers[world.slots[plot]]
                arm = field.arms[tower.weapon]
                if within(field, cell, tower.x, tower.y, arm.reach):
                    chance *= max(0.0, 1.0 - danger * arm.kills[kind] / arm.reload)
        watchers &= watchers - 1
    return chance


@inlined
def held_for(field: Field, world: World, kind: int, cell: int, onward: int) -> int:
    """The ticks for which a palisade should hold up a step, with a few comrades chopping too."""
    plot = field.cells[onward].plot
    if plot == NONE or plot == field.cells[cell].plot or world.slots[plot] == NONE:
        return 0
    return world.towers[world.slots[plot]].health * TICKS_PER_SECOND // (CHOPPERS * field.terms.chops[kind])


@inlined
def follow_ahead(field: Field, world: World, defender: Defender, index: int, built: int) -> None:
    """Add one raider to the plots along its route. One who will fall anyway counts for little."""
    raider, habits, traffic = world.raiders[index], defender.habits, defender.traffic
    kind, cell, goal, weight = raider.kind, raider.cell, raider.goal, 1.0 - raider.doomed
    for _ in range(LONGEST_LOOK):
        if field.cells[cell].distance == 0 or weight < LEAST_WEIGHT:
            break
        onward, goal = field.mode.way_on(field, raider, cell, goal)
        steps = 1.0 + held_for(field, world, kind, cell, onward) / field.terms.step_ticks[kind, 0]
        weight *= chance_to_pass(field, world, kind, cell, habits.danger * steps, built)
        cell = onward
    if weight < LEAST_WEIGHT:
        return
    cell, goal, wait = raider.cell, raider.goal, raider.arrives - world.state.tick
    for _ in range(LONGEST_LOOK):
        here = field.cells[cell]
        if here.distance == 0:
            break
        onward, goal = field.mode.way_on(field, raider, cell, goal)
        held = held_for(field, world, kind, cell, onward)
        watchers = here.watchers if wait + held >= field.terms.build_ticks else 0
        if watchers and here.plot != NONE:
            traffic[here.plot].crossing += weight / 3.0
        while watchers:
            for plot in range(trailing_zeros(watchers), len(traffic), 64):
                if within(field, cell, field.plots[plot].x, field.plots[plot].y, field.arms[0].reach):
                    passing = traffic[plot]
                    if passing.counted != index:
                        passing.counted = index
                        passing.raiders[kind] += weight
                    passing.first[kind] = min(passing.first[kind], wait)
                    passing.last[kind] = max(passing.last[kind], wait + held)
            watchers &= watchers - 1
        cell, wait = onward, wait + held + field.terms.step_ticks[kind, 0] + 1
        weight *= habits.trust


@routine
def read_traffic(field: Field, world: World, defender: Defender) -> None:
    for passing in defender.traffic:
        passing.counted, passing.crossing = NONE, 0.0
        for kind in range(field.terms.kinds):
            passing.raiders[kind], passing.first[kind], passing.last[kind] = 0.0, np.inf, 0.0
    built = 0
    for tower in world.towers[: world.state.towers]:
        built |= 1 << tower.plot % 64
    for index in world.afield[: world.state.afield]:
        follow_ahead(field, world, defender, index, built)


@routine
def expected_kills(field: Field, passing: Traffic, weapon: int, reload: int) -> float:
    arm, kills = field.arms[weapon], 0.0
    for kind in range(field.terms.kinds):
        if passing.raiders[kind] > 0.0:
            shots = (1.0 + (passing.last[kind] - passing.first[kind]) / reload) * (1.0 + arm.victims) / 2.0
            kills += min(passing.raiders[kind], shots * arm.kills[kind]) * min(1.0, 2.0 * arm.kills[kind])
    return kills * min(1.5, (arm.reach + 20.0) / (field.arms[0].reach + 20.0))
