"""The defender that reads the raiders: it keeps its gold, and builds what kills them just ahead of them.

It uses what is on the screen: where raiders are and which way they face, its own towers and its gold.
"""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from homeland_defense.defenders.defender import Defender, Traffic, can_build, follow_plan, prey_of
from homeland_defense.sim.orders import give, price_of, sale_value, tower_on
from homeland_defense.sim.state.commands import Order
from homeland_defense.sim.state.field import AHEAD, FAR, NONE, Field, cell_at, within
from homeland_defense.sim.state.world import World
from memas_core.jit.compiled import inlined, routine
from memas_core.jit.records import Table

# Its habits, found by a search for the fewest intruders.
DANGER_PER_CELL = 0.25  # to a raider under a tower that kills its kind
VEERING_STEPS = 3  # after so many, a raider is expected to head home
TRUST_BEARING, TRUST_SIDEWAYS, TRUST_PER_STEP = 0.87, 0.8, 0.99  # in the way that it expects
KILLS_TO_BUILD, KILLS_TO_MOVE, KILLS_WHEN_RICH = 3.2, 1.9, 2.2  # the least that a tower must promise
KILLS_TO_UPGRADE = 1.5
RICH = 2.8  # times a tower's price
LEAST_IDLE_TICKS = 25  # since a kill, before it sells a tower
TICKS_PER_VISITOR = 130  # of idleness, that it forgives for each raider on the way
NEARNESS = 0.11  # kills that it gives up to build a unit of distance nearer to the house


@inlined
def chance_to_pass(field: Field, world: World, kind: int, cell: int) -> float:
    chance = 1.0
    for slot in range(world.state.towers):
        tower = world.towers[slot]
        arm = field.arms[tower.weapon]
        if within(field, cell, tower.x, tower.y, arm.reach):
            chance *= 1.0 - DANGER_PER_CELL * arm.kills[kind]
    return chance


@inlined
def expected_step(field: Field, cell: int, veer: int, steps: int) -> int:
    ahead = field.cells[cell].after[veer if steps < VEERING_STEPS else AHEAD]
    return field.cells[cell].after[AHEAD] if ahead == NONE else ahead


@inlined
def follow_ahead(field: Field, world: World, index: int, traffic: Table[Traffic]) -> None:
    """Add one raider to the plots along the way that it seems to be taking."""
    raider = world.raiders[index]
    veer = (raider.heading - field.cells[raider.origin].way_home + AHEAD) & 7
    weight = 1.0 if veer == AHEAD else TRUST_BEARING if veer & 1 else TRUST_SIDEWAYS
    kind, cell, steps = raider.kind, raider.cell, 0
    while field.cells[cell].distance > 0:  # one who will fall anyway is not worth a tower
        weight *= chance_to_pass(field, world, kind, cell)
        cell, steps = expected_step(field, cell, veer, steps), steps + 1
    cell, wait, steps = raider.cell, raider.arrives - world.state.tick, 0
    while field.cells[cell].distance > 0:
        watchers = field.cells[cell].watchers if wait >= field.terms.build_ticks else 0
        while watchers:
            for plot in range(trailing_zeros(watchers), len(traffic), 64):
                if within(field, cell, field.plots[plot].x, field.plots[plot].y, field.arms[0].reach):
                    passing = traffic[plot]
                    if passing.counted != index:
                        passing.counted = index
                        passing.raiders[kind] += weight
                    passing.first[kind] = min(passing.first[kind], wait)
                    passing.last[kind] = max(passing.last[kind], wait)
            watchers &= watchers - 1
        wait += field.terms.step_ticks[kind, field.cells[cell].way_home & 1]
        cell, steps = expected_step(field, cell, veer, steps), steps + 1
        weight *= TRUST_PER_STEP


@inlined
def expected_kills(field: Field, passing: Traffic, weapon: int) -> float:
    arm, kills = field.arms[weapon], 0.0
    for kind in range(field.terms.kinds):
        if passing.raiders[kind] > 0.0:
            shots = 1.0 + (passing.last[kind] - passing.first[kind]) / arm.ambush_reload
            kills += min(passing.raiders[kind], shots) * arm.kills[kind]
    return kills


@inlined
def idlest_tower(field: Field, world: World, traffic: Table[Traffic]) -> int:
    idlest, least = NONE, 0.0
    for slot in range(world.state.towers):
        tower = world.towers[slot]
        idle = world.state.tick - tower.last_kill
        worth = (
            TICKS_PER_VISITOR * traffic[tower.plot].raiders[prey_of(field, field.arms[tower.weapon].base)]
            - idle
        )
        if idle >= LEAST_IDLE_TICKS and (idlest == NONE or worth < least):
            idlest, least = slot, worth
    return idlest


@inlined
def upgrade_arrows(field: Field, world: World, traffic: Table[Traffic]) -> None:
    """Upgrade the arrow tower that most raiders are about to get past."""
    best_plot, best_weapon, most = NONE, NONE, KILLS_TO_UPGRADE
    for slot in range(world.state.towers):
        tower = world.towers[slot]
        for weapon in range(len(field.arms)):
            arm, raiders = field.arms[weapon], traffic[tower.plot].raiders
            kills = 0.0
            for kind in range(field.terms.kinds if arm.offered and weapon != arm.base else 0):
                kills += raiders[kind] * arm.kills[kind]
            if arm.base == tower.weapon == 0 and arm.price <= world.state.gold and kills > most:
                best_plot, best_weapon, most = tower.plot, weapon, kills
    if best_plot != NONE:
        give(field, world, Order.UPGRADE.value, best_plot, best_weapon)


@routine
def answer_raiders(field: Field, world: World, traffic: Table[Traffic]) -> None:
    state = world.state
    sold, cheapest = state.sales >= field.terms.sales_per_wave, FAR
    for weapon in range(len(field.arms)):
        cheapest = min(cheapest, price_of(field, world, weapon) if can_build(field, weapon) else FAR)
    if state.afield == 0 or (sold and state.gold < cheapest):
        return
    for passing in traffic:
        passing.counted = NONE
        for kind in range(field.terms.kinds):
            passing.raiders[kind], passing.first[kind], passing.last[kind] = 0.0, np.inf, 0.0
    for slot in range(state.afield):
        follow_ahead(field, world, world.afield[slot], traffic)

    idlest = NONE if sold else idlest_tower(field, world, traffic)
    purse = state.gold + (0 if idlest == NONE else sale_value(field, world.towers[idlest]))
    best_plot, best_weapon, most = NONE, NONE, 0.0
    for weapon in range(len(field.arms)):
        price = price_of(field, world, weapon)
        enough = KILLS_TO_BUILD if price <= state.gold else KILLS_TO_MOVE
        if state.gold >= RICH * price:
            enough = KILLS_WHEN_RICH
        for plot in range(len(traffic) if price <= purse and can_build(field, weapon) else 0):
            kills = expected_kills(field, traffic[plot], weapon)
            if kills >= enough:
                spot = field.plots[plot]
                kills -= NEARNESS * field.cells[cell_at(field, spot.x, spot.y)].distance
                if (best_plot == NONE or kills > most) and tower_on(world, plot) == NONE:
                    best_plot, best_weapon, most = plot, weapon, kills
    if best_plot != NONE:
        if state.gold < price_of(field, world, best_weapon):
            give(field, world, Order.SELL.value, world.towers[idlest].plot, NONE)
        give(field, world, Order.BUILD.value, best_plot, best_weapon)
    else:
        upgrade_arrows(field, world, traffic)


@routine
def take_turn(field: Field, world: World, defender: Defender) -> None:
    if defender.progress.counters:
        answer_raiders(field, world, defender.traffic)
    else:
        follow_plan(field, world, defender)
