"""The defender that reads the raiders: it keeps its gold, and builds what kills them just ahead of them.

It uses what is on the screen: where raiders are and which way they face, its own towers and its gold.
"""

from typing import Annotated

import numpy as np

from homeland_defense.sim.combat import within
from homeland_defense.sim.commands import Order
from homeland_defense.sim.field import NONE, Field
from homeland_defense.sim.orders import obey, price_of, sale_value, tower_on
from homeland_defense.sim.senses import AHEAD
from homeland_defense.sim.world import KINDS, MISSILES, World
from memas_core.compiled import inlined, routine
from memas_core.records import Floats, Record, Table


class Traffic(Record):
    """The raiders expected within range of a plot, once a tower there could be ready."""

    raiders: Annotated[Floats, (np.float64, KINDS)]
    first: Annotated[Floats, (np.float64, KINDS)]  # ticks from now
    last: Annotated[Floats, (np.float64, KINDS)]
    counted: int  # the last raider who was added


@inlined
def chance_to_pass(field: Field, world: World, kind: int, cell: int, P: Floats) -> float:
    chance = 1.0
    for slot in range(world.state.towers):
        tower = world.towers[slot]
        arm = field.arms[tower.weapon]
        if within(field, cell, tower.x, tower.y, arm.reach):
            chance *= 1.0 - P[0] * arm.kills[kind]
    return chance


@inlined
def follow_ahead(field: Field, world: World, index: int, traffic: Table[Traffic], P: Floats) -> None:
    """Add one raider to the plots along the way that it seems to be taking."""
    raider = world.raiders[index]
    kind, cell, wait = raider.kind, raider.cell, raider.arrives - world.state.tick
    veer = (raider.heading - field.cells[raider.origin].way_home + AHEAD) & 7
    likelihood = 1.0 if veer == AHEAD else P[1] if veer & 1 else P[2]
    alive, steps = 1.0, 0
    while field.cells[cell].distance > 0:
        alive *= chance_to_pass(field, world, kind, cell, P)
        ahead = field.cells[cell].after[veer if steps < P[3] else AHEAD]
        if ahead == NONE:
            ahead = field.cells[cell].after[AHEAD]
        cell, steps = ahead, steps + 1
        wait += field.terms.step_ticks[kind, field.cells[cell].way_home & 1]
    cell, wait, steps = raider.cell, raider.arrives - world.state.tick, 0
    sure = 1.0
    while field.cells[cell].distance > 0:
        for plot in range(len(traffic) if wait >= field.terms.build_ticks else 0):
            if within(field, cell, field.plots[plot].x, field.plots[plot].y, field.arms[0].reach):
                passing = traffic[plot]
                if passing.counted != index:
                    passing.counted = index
                    passing.raiders[kind] += alive * likelihood * sure
                passing.first[kind] = min(passing.first[kind], wait)
                passing.last[kind] = max(passing.last[kind], wait)
        ahead = field.cells[cell].after[veer if steps < P[3] else AHEAD]
        if ahead == NONE:
            ahead = field.cells[cell].after[AHEAD]
        wait += field.terms.step_ticks[kind, field.cells[cell].way_home & 1]
        cell, steps = ahead, steps + 1
        sure *= P[7]


@inlined
def expected_kills(field: Field, passing: Traffic, weapon: int) -> float:
    arm, kills = field.arms[weapon], 0.0
    for kind in range(KINDS):
        if passing.raiders[kind] > 0.0:
            shots = 1.0 + (passing.last[kind] - passing.first[kind]) / arm.reload
            kills += min(passing.raiders[kind], shots) * arm.kills[kind]
    return kills


@inlined
def idlest_tower(field: Field, world: World, traffic: Table[Traffic], P: Floats) -> int:
    idlest, least = NONE, 0.0
    for slot in range(world.state.towers):
        tower = world.towers[slot]
        idle = world.state.tick - tower.last_kill
        worth = P[8] * traffic[tower.plot].raiders[field.arms[tower.weapon].base] - idle
        if idle >= P[9] and (idlest == NONE or worth < least):
            idlest, least = slot, worth
    return idlest


@routine
def answer_raiders(field: Field, world: World, traffic: Table[Traffic], P: Floats) -> None:
    state = world.state
    if state.afield == 0 or (
        state.sold and state.gold < min(price_of(field, world, 0), price_of(field, world, 1))
    ):
        return
    for passing in traffic:
        passing.counted = NONE
        for kind in range(KINDS):
            passing.raiders[kind], passing.first[kind], passing.last[kind] = 0.0, np.inf, 0.0
    for slot in range(state.afield):
        follow_ahead(field, world, world.afield[slot], traffic, P)

    idlest = NONE if state.sold else idlest_tower(field, world, traffic, P)
    purse = state.gold + (0 if idlest == NONE else sale_value(field, world.towers[idlest]))
    best_plot, best_weapon, most = NONE, NONE, 0.0
    for weapon in range(MISSILES):
        price = price_of(field, world, weapon)
        enough = P[4] if price <= state.gold else P[5]
        if state.gold >= P[10] * price:
            enough = P[6]
        for plot in range(len(traffic) if price <= purse else 0):
            kills = expected_kills(field, traffic[plot], weapon)
            if kills >= enough:
                kills -= (
                    P[11]
                    * field.cells[field.plots[plot].y * field.terms.width + field.plots[plot].x].distance
                )
                if (best_plot == NONE or kills > most) and tower_on(world, plot) == NONE:
                    best_plot, best_weapon, most = plot, weapon, kills
    if best_plot != NONE:
        if state.gold < price_of(field, world, best_weapon):
            give(field, world, Order.SELL.value, world.towers[idlest].plot, NONE)
        give(field, world, Order.BUILD.value, best_plot, best_weapon)


@inlined
def give(field: Field, world: World, order: int, plot: int, detail: int) -> bool:
    """Whether the order was obeyed."""
    return obey(field, world, np.int64(order), np.int64(plot), np.int64(detail), np.bool_(True))[0] == 0  # type: ignore
