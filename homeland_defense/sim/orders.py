"""The defender's commands, as the compiled rules take them. People and scripted defenders give the same ones."""

from typing import Any

import numpy as np

from homeland_defense.content.rules import TICKS_PER_SECOND, Priority
from homeland_defense.sim.battle.pieces import build, lift, place, pull_down
from homeland_defense.sim.battle.waves import start_wave
from homeland_defense.sim.state.commands import Order, Refusal
from homeland_defense.sim.state.events import Happening
from homeland_defense.sim.state.field import COMPANY, NONE, PALISADE, Field, cell_at
from homeland_defense.sim.state.world import Tower, World, tell
from homeland_defense.sim.thinking import answer
from memas_core.jit.compiled import inlined, kernel

PRIORITIES = len(Priority)


@inlined
def standing(field: Field, world: World, weapon: int) -> int:
    count = 0
    for tower in world.towers[: world.state.towers]:
        count += field.arms[tower.weapon].base == weapon
    return count


@inlined
def price_of(field: Field, world: World, weapon: int) -> int:
    """Each tower that stands makes the next of its kind dearer. Upgrades cost what they cost."""
    arm = field.arms[weapon]
    return arm.price * (100 + arm.price_rise_percent * standing(field, world, weapon)) // 100


@inlined
def sale_value(field: Field, tower: Tower) -> int:
    """A palisade is worth only what is left of it."""
    whole = field.arms[tower.weapon].health
    return (tower.paid * tower.health // whole if whole else tower.paid) * field.terms.refund_percent // 100


@inlined
def uses_a_sale(field: Field, tower: Tower) -> bool:
    """Palisades can be taken down freely, so that a wall in the wrong place is no lasting mistake."""
    return field.arms[tower.weapon].role != PALISADE


@inlined
def refusal_and_cost(field: Field, world: World, order: int, plot: int, detail: int) -> tuple[Refusal, int]:
    """Why an order cannot be obeyed, and its cost, which is negative if it pays."""
    state = world.state
    if order == Order.CALL_WAVE:
        if state.waves == len(field.waves):
            return Refusal.NO_MORE_WAVES, 0
        gained = ticks_to_next_wave(field, world) // TICKS_PER_SECOND
        too_soon = state.all_waiting or (
            state.waves and state.tick + state.hurried < field.waves[state.waves - 1].tick
        )
        return Refusal.TOO_SOON if too_soon else Refusal.NONE, -gained * field.terms.early_call_gold
    if order == Order.LEAD or order == Order.LEAD_ON:
        return field.mode.refusal_to_lead(field, world, order, plot, detail), 0
    if order == Order.CHOOSE:
        asked = 0 <= plot < len(world.allowed) and world.raiders[plot].asked
        allowed = asked and 0 <= detail < len(world.possible) and world.allowed[plot, detail]
        return Refusal.NONE if allowed else Refusal.NOT_ALLOWED, 0
    if not 0 <= plot < len(field.plots):
        return Refusal.NOT_A_PLOT, 0
    slot, offered = world.slots[plot], 0 <= detail < len(field.arms) and field.arms[detail].offered
    if order == Order.BUILD:
        if not offered or field.arms[detail].base != detail:
            return Refusal.NOT_ALLOWED, 0
        if standing(field, world, detail) >= field.arms[detail].most:
            return Refusal.NO_MORE, 0
        return Refusal.NONE if slot == NONE else Refusal.TAKEN, price_of(field, world, detail)
    if slot == NONE:
        return Refusal.NO_TOWER, 0
    tower = world.towers[slot]
    finished = tower.finished <= state.tick
    if order == Order.UNDO:
        return Refusal.FINISHED if finished or tower.came_from != NONE else Refusal.NONE, -tower.paid
    if order == Order.MARCH:
        return refusal_to_march(field, world, tower, detail), 0
    if order == Order.AIM:
        return Refusal.NONE if 0 <= detail < PRIORITIES else Refusal.NOT_ALLOWED, 0
    if order == Order.SELL:
        refusal = (
            Refusal.ALREADY_SOLD
            if uses_a_sale(field, tower) and state.sales >= field.terms.sales_per_wave
            else Refusal.NONE
        )
        return refusal if finished else Refusal.UNFINISHED, -sale_value(field, tower)
    if order != Order.UPGRADE or not offered or not detail != tower.weapon == field.arms[detail].base:
        return Refusal.NOT_ALLOWED, 0
    return Refusal.NONE if finished else Refusal.UNFINISHED, field.arms[detail].price


@inlined
def refusal_to_march(field: Field, world: World, company: Tower, plot: int) -> Refusal:
    if field.arms[company.weapon].role != COMPANY:
        return Refusal.NOT_ALLOWED
    if not 0 <= plot < len(field.plots):
        return Refusal.NOT_A_PLOT
    if field.marches[plot, cell_at(field, company.x, company.y)].length < 0:
        return Refusal.NO_WAY
    if company.finished > world.state.tick:
        return Refusal.MARCHING
    return Refusal.NONE if world.slots[plot] == NONE else Refusal.TAKEN


@inlined
def march(field: Field, world: World, slot: int, plot: int) -> None:
    """A company has its new plot at once, and stands there when it has had time to walk."""
    company = world.towers[slot]
    length = field.marches[plot, cell_at(field, company.x, company.y)].length
    lift(world, company)
    company.came_from = company.plot
    place(field, world, slot, plot, world.state.tick + 1 + int(length / field.arms[company.weapon].speed))
    tell(world, Happening.MARCHED, NONE, plot, NONE, company.came_from)


@inlined
def ticks_to_next_wave(field: Field, world: World) -> int:
    return max(0, field.waves[world.state.waves].tick - world.state.hurried - world.state.tick)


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
    slot = world.slots[plot] if 0 <= plot < len(world.slots) else NONE
    if order == Order.CALL_WAVE:
        tell(world, Happening.CALLED, NONE, NONE, NONE, -cost)
        state.hurried += ticks_to_next_wave(field, world) * field.terms.brisk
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
    elif order == Order.MARCH:
        march(field, world, slot, detail)
    elif order == Order.AIM:
        world.towers[slot].priority = detail
    else:
        state.sales += order == Order.SELL and uses_a_sale(field, world.towers[slot])
        pull_down(world, slot)
        tell(world, Happening.SOLD if order == Order.SELL else Happening.UNDONE, NONE, plot, NONE, -cost)
    return refusal.value, cost


@inlined
def give(field: Field, world: World, order: int, plot: int, detail: int) -> bool:
    """An order from compiled code. Returns whether it was obeyed."""
    wide: Any = np.int64(order), np.int64(plot), np.int64(detail), np.bool_(True)  # so `obey` compiles once
    return obey(field, world, wide[0], wide[1], wide[2], wide[3])[0] == 0
