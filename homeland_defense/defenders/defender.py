"""What a scripted defender keeps during a match, and how it follows a fixed plan."""

from typing import Annotated, Any, NamedTuple

import numpy as np

from homeland_defense.content.rule_set import MOST_KINDS
from homeland_defense.sim.orders import give, tower_on
from homeland_defense.sim.state.commands import Order
from homeland_defense.sim.state.field import NONE, Field
from homeland_defense.sim.state.world import World
from memas_core.jit.bundles import bundle
from memas_core.jit.compiled import inlined, routine
from memas_core.jit.records import Floats, Record, Table

FloatsPerKind = Annotated[Floats, (np.float64, MOST_KINDS)]


class PlannedStep(Record):
    plot: int
    weapon: int
    waits: bool


class Progress(Record):
    counters: bool
    steps_done: int
    last_turn: int  # a tick


class Traffic(Record):
    """The raiders expected within range of a plot, once a tower there could be ready."""

    raiders: FloatsPerKind
    first: FloatsPerKind  # ticks from now
    last: FloatsPerKind
    counted: int  # the last raider who was added


class Charge(Record):
    """How a defender means to lead one villager. Both count down, in the defender's turns."""

    held: int  # at the gate
    patience: int  # for sheltering


@bundle
class Defender(NamedTuple):
    script: Any  # a plug-in with `take_turn(field, world, defender)`
    progress: Progress
    plan: Table[PlannedStep]
    traffic: Table[Traffic]  # scratch: [plot]
    charges: Table[Charge]  # [villager]


@inlined
def can_build(field: Field, weapon: int) -> bool:
    return field.arms[weapon].offered and field.arms[weapon].base == weapon


@routine
def prey_of(field: Field, weapon: int) -> int:
    """The kind that a tower kills best."""
    prey = 0
    for kind in range(field.terms.kinds):
        prey = kind if field.arms[weapon].kills[kind] > field.arms[weapon].kills[prey] else prey
    return prey


@routine
def killer_of(field: Field, kind: int) -> int:
    """Of the towers that can be built, the one that kills a kind best."""
    killer = NONE
    for weapon in range(len(field.arms)):
        better = killer == NONE or field.arms[weapon].kills[kind] > field.arms[killer].kills[kind]
        killer = weapon if better and can_build(field, weapon) else killer
    return killer


@routine
def follow_plan(field: Field, world: World, defender: Defender) -> None:
    if defender.progress.steps_done == len(defender.plan):
        return
    step = defender.plan[defender.progress.steps_done]
    slot, arm = tower_on(world, step.plot), field.arms[step.weapon]
    if slot == NONE:
        if step.waits and not world.state.all_waiting:
            return
        done = give(field, world, Order.BUILD.value, step.plot, arm.base) and arm.base == step.weapon
    else:
        can_upgrade = arm.offered and world.towers[slot].weapon == arm.base != step.weapon
        done = not can_upgrade or give(field, world, Order.UPGRADE.value, step.plot, step.weapon)
    defender.progress.steps_done += done
