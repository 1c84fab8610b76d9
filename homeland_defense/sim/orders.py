"""The defender's commands, as the compiled rules take them. People and scripted defenders give the same ones."""

from typing import Any

import numpy as np

from homeland_defense.content.rules import TICKS_PER_SECOND, Priority
from homeland_defense.sim.battle.waves import start_wave
from homeland_defense.sim.state.commands import Order, Refusal
from homeland_defense.sim.state.events import Happening
from homeland_defense.sim.state.field import NONE, Field
from homeland_defense.sim.state.world import Tower, World, tell
from homeland_defense.sim.thinking import answer
from memas_core.jit.compiled import inlined, kernel

PRIORITIES = len(Priority)


@inlined
def tower_on(world: World, plot: int) -> int:
    """The slot of the tower on a plot, or NONE."""
    for slot in range(world.state.towers):
        if world.towers[slot].plot == plot:
            return slot
    return NONE


@inlined
def price_of(field: Field, world: World, weapon: int) -> int:
    """Each tower that stands makes the next of its kind dearer. Upgrades cost what they cost."""
    standing = 0
    for slot in range(world.state.towers):
        standing += field.arms[world.towers[slot].weapon].base == weapon
    return field.arms[weapon].price * (100 + field.terms.price_rise_percent * standing) // 100


@inlined
def sale_value(field: Field, tower: Tower) -> int:
    return tower.paid * field.terms.refund_percent // 100


@inlined
def refusal_and_cost(field: Field, world: World, order: int, plot: int, detail: int) -> tuple[Refusal, int]:
    """Why an order cannot be obeyed, and its cost, which is negative if it pays."""
    state = world.state
    if order == Order.CALL_WAVE:
        if state.waves == len(field.waves):
            return Refusal.NO_MORE_WAVES, 0
        gained = max(0, field.waves[state.waves].tick - state.tick) // TICKS_PER_SECOND
        too_soon = state.all_waiting or (state.waves and state.tick < field.waves[state.waves - 1].tick)
        return Refusal.TOO_SOON if too_soon else Refusal.NONE, -gained * field.terms.early_call_gold
    if order == Order.LEAD or order == Order.LEAD_ON:
        return field.mode.refusal_to_lead(field, world, order, plot, detail), 0
    if order == Order.CHOOSE:
        asked = 0 <= plot < len(world.allowed) and world.raiders[plot].asked
        allowed = asked and 0 <= detail < len(world.possible) and world.allowed[plot, detail]
        return Refusal.NONE if allowed else Refusal.NOT_ALLOWED, 0
    if not 0 <= plot < len(field.plots):
        return Refusal.NOT_A_PLOT, 0
    slot, offered = tower_on(world, plot), 0 <= detail < len(field.arms) and field.arms[detail].offered
    if order == Order.BUILD:
        if not offered or field.arms[detail].base != detail:
            return Refusal.NOT_ALLOWED, 0
        return Refusal.NONE if slot == NONE else Refusal.TAKEN, price_of(field, world, detail)
    if slot == NONE:
        return Refusal.NO_TOWER, 0
    tower = world.towers[slot]
    finished = tower.finished <= state.tick
    if order == Order.UNDO:
        return Refusal.FINISHED if finished else Refusal.NONE, -tower.paid
    if order == Order.AIM:
        return Refusal.NONE if 0 <= detail < PRIORITIES else Refusal.NOT_ALLOWED, 0
    if order == Order.SELL:
        refusal = Refusal.ALREADY_SOLD if state.sales >= field.terms.sales_per_wave else Refusal.NONE
        return refusal if finished else Refusal.UNFINISHED, -sale_value(field, tower)
    if order != Order.UPGRADE or not offered or not detail != tower.weapon == field.arms[detail].base:
        return Refusal.NOT_ALLOWED, 0
    return Refusal.NONE if finished else Refusal.UNFINISHED, field.arms[detail].price


@inlined
def build(field: Field, world: World, plot: int, weapon: int, price: int) -> None:
    state = world.state
    tower = world.towers[state.towers]
    state.towers += 1
    tower.plot, tower.x, tower.y = plot, field.plots[plot].x, field.plots[plot].y
    tower.weapon, tower.priority, tower.paid = weapon, Priority.SUREST, price
    tower.finished = tower.reloaded = tower.last_kill = state.tick + field.terms.build_ticks
    tower.lands = tower.target = tower.target_raid = tower.kills = 0


@inlined
def pull_down(world: World, slot: int) -> None:
    tower = world.towers[slot]
    if tower.lands:
        world.raiders[tower.target].doomed = False
    world.state.towers -= 1
    world.towers[slot] = world.towers[world.state.towers]


@kernel
def obey(field: Field, world: World, order: int, plot: int, detail: int, for_real: bool) -> tuple[int, int]:
    """Carry out an order, or only quote it. Returns the Refusal and the cost. Orders take no time."""
    state = world.state
    refusal, cost = refusal_and_cost(field, world, order, plot, detail)
    if refusal == Refusal.NONE and cost > state.gold:
        refusal = Refusal.TOO_DEAR
    if refusal != Refusal.NONE or not for_real:
        return refusal.value, cost
    tell(world, Happening.ORDERED, NONE, plot, order, detail)
    state.gold -= cost
    slot = tower_on(world, plot)
    if order == Order.CALL_WAVE:
        tell(world, Happening.CALLED, NONE, NONE, NONE, -cost)
        start_wave(field, world)
    elif order == Order.LEAD or order == Order.LEAD_ON:
        field.mode.lead(world, order, plot, detail)
    elif order == Order.CHOOSE:
        answer(field, world, plot, detail)
    elif order == Order.BUILD:
        build(field, world, plot, detail, cost)
        tell(world, Happening.BUILT, NONE, plot, NONE, detail)
    elif order == Order.UPGRADE:
        world.towers[slot].weapon = detail
        world.towers[slot].paid += cost
        tell(world, Happening.UPGRADED, NONE, plot, NONE, detail)
    elif order == Order.AIM:
        world.towers[slot].priority = detail
    else:
        state.sales += order == Order.SELL
        pull_down(world, slot)
        tell(world, Happening.SOLD if order == Order.SELL else Happening.UNDONE, NONE, plot, NONE, -cost)
    return refusal.value, cost


@inlined
def give(field: Field, world: World, order: int, plot: int, detail: int) -> bool:
    """An order from compiled code. Returns whether it was obeyed."""
    wide: Any = np.int64(order), np.int64(plot), np.int64(detail), np.bool_(True)  # so `obey` compiles once
    return obey(field, world, wide[0], wide[1], wide[2], wide[3])[0] == 0
