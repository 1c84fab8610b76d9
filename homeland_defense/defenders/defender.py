"""What a scripted defender keeps during a match, and how it follows a fixed plan."""

from typing import Annotated, Any, NamedTuple

import numpy as np

from homeland_defense.content.rule_set import MOST_KINDS
from homeland_defense.sim.orders import give, standing, ticks_to_next_wave
from homeland_defense.sim.state.commands import Order
from homeland_defense.sim.state.field import NONE, TOWER, Field
from homeland_defense.sim.state.world import World
from memas_core.jit.bundles import bundle
from memas_core.jit.compiled import inlined, routine
from memas_core.jit.records import Floats, Record, Table

LAST_MOMENT = 15  # ticks before a wave, at which to use the last wave's sale

FloatsPerKind = Annotated[Floats, (np.float64, MOST_KINDS)]


class PlannedStep(Record):
    plot: int
    weapon: int
    waits: bool
    repeats: bool


class Progress(Record):
    reads: bool  # the raiders
    uses_pieces: bool
    steps_done: int
    last_turn: int  # a tick


class Habits(Record):
    """How a defender that reads the raiders weighs what it sees. Distances are walking lengths."""

    danger: float  # to a raider for each cell under a tower that is sure to kill it, times the tower's reload
    trust: float  # that a raider keeps to its route, for each step
    kills_to_build: float  # the least that a tower must promise
    kills_to_move: float
    kills_when_rich: float
    kills_to_upgrade: float
    rich: float  # times a tower's price
    nearness: float  # kills that it gives up to build a unit nearer to the house
    least_idle: float  # ticks since a kill, before it sells a tower
    idleness: float  # these three make a tower the one to sell: for each idle tick,
    remoteness: float  # for each unit from the house,
    fear: float  # and if every raider dreads its plot
    roving: float  # the towers that it keeps beside its plan's, to move from ambush to ambush
    reserve: float  # the gold that it keeps from its plan while it has fewer
    clearing: float  # how little a tower must be missed, to be sold just before a wave
    narrowness: float  # how many times more a piece is worth in a narrow place
    trapping: float  # its liking for each of the other pieces
    walling: float
    decoying: float
    marching: float
    footsore: float  # against a march, for each unit


class Traffic(Record):
    """The raiders expected within range of a plot, once a tower there could be ready."""

    raiders: FloatsPerKind
    first: FloatsPerKind  # ticks from now
    last: FloatsPerKind
    narrow: bool  # the plot closes a ford, a bridge or a gap; this never changes
    crossing: float  # those who will cross the plot itself
    counted: int  # the last raider who was added


class Charge(Record):
    """How a defender means to lead one villager. Both count down, in the defender's turns."""

    held: int  # at the gate
    patience: int  # for sheltering


@bundle
class Defender(NamedTuple):
    script: Any  # a plug-in with `take_turn(field, world, defender)`
    progress: Progress
    habits: Habits
    plan: Table[PlannedStep]
    traffic: Table[Traffic]  # scratch: [plot]
    charges: Table[Charge]  # [villager]


@inlined
def can_build(field: Field, weapon: int) -> bool:
    return field.arms[weapon].offered and field.arms[weapon].base == weapon


@routine
def killer_of(field: Field, kind: int) -> int:
    """Of the towers that can be built, the one that kills a kind best."""
    killer = NONE
    for weapon in range(len(field.arms)):
        better = killer == NONE or field.arms[weapon].kills[kind] > field.arms[killer].kills[kind]
        killer = (
            weapon if better and can_build(field, weapon) and field.arms[weapon].role == TOWER else killer
        )
    return killer


@inlined
def wave_is_near(field: Field, world: World) -> bool:
    return world.state.waves < len(field.waves) and ticks_to_next_wave(field, world) <= LAST_MOMENT


@routine
def keep_habit(field: Field, world: World, defender: Defender) -> bool:
    """Whether it gave an order for one of the steps that repeat, which come first in a plan."""
    for step in defender.plan:
        if not step.repeats:
            break
        if world.slots[step.plot] == NONE:
            if world.state.all_waiting and give(field, world, Order.BUILD.value, step.plot, step.weapon):
                return True
        elif wave_is_near(field, world) and give(field, world, Order.SELL.value, step.plot, NONE):
            return True
    return False


@routine
def follow_plan(field: Field, world: World, defender: Defender) -> bool:
    """Whether any of the plan was left."""
    if defender.progress.steps_done == len(defender.plan):
        return False
    step = defender.plan[defender.progress.steps_done]
    slot, arm = world.slots[step.plot], field.arms[step.weapon]
    if step.repeats or (slot == NONE and standing(field, world, arm.base) >= arm.most):
        done = True
    elif defender.plan[0].repeats and (wave_is_near(field, world) or world.state.all_waiting):
        done = False  # the gold is for the habit
    elif slot == NONE:
        is_time = world.state.all_waiting > 0 or not step.waits
        done = (
            is_time and give(field, world, Order.BUILD.value, step.plot, arm.base) and arm.base == step.weapon
        )
    else:
        can_upgrade = arm.offered and world.towers[slot].weapon == arm.base != step.weapon
        done = not can_upgrade or give(field, world, Order.UPGRADE.value, step.plot, step.weapon)
    defender.progress.steps_done += done
    return True
