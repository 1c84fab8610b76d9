"""Scripted defenders. They give the player's own commands, with the player's own gold."""

from typing import NamedTuple

from homeland_defense.content.level import Level
from homeland_defense.defenders.counter import Traffic, answer_raiders
from homeland_defense.defenders.escorting import Charge, guard_villagers, lead_villagers, new_charges
from homeland_defense.defenders.styles import Plan, Style, plan_for
from homeland_defense.sim.orders import give, tower_on
from homeland_defense.sim.setup import with_room
from homeland_defense.sim.state.commands import Order
from homeland_defense.sim.state.field import NONE, Field
from homeland_defense.sim.state.world import World, still_waiting
from homeland_defense.sim.tick import Siege, advance, can_go_on, is_over
from memas_core.jit.compiled import kernel, routine
from memas_core.jit.records import Record, Table

REACTION_TICKS = 5  # a defender gives at most one building order in so long


class PlannedStep(Record):
    plot: int
    weapon: int
    waits: bool


class Progress(Record):
    counters: bool
    steps_done: int


class Defender(NamedTuple):
    progress: Progress
    plan: Table[PlannedStep]
    traffic: Table[Traffic]  # scratch: [plot]
    charges: Table[Charge]  # [villager]


def new_defender(tactics: Style | Plan, level: Level, seed: int | str) -> Defender:
    plan = plan_for(tactics, level, seed) if isinstance(tactics, Style) else tactics
    steps = PlannedStep.table(len(plan))
    steps[:] = list(plan)
    return Defender(
        Progress.one(counters=tactics == Style.COUNTER),
        steps,
        Traffic.table(len(level.plots)),
        new_charges(level, seed),
    )


@routine
def follow_plan(field: Field, world: World, defender: Defender) -> None:
    if defender.progress.steps_done == len(defender.plan):
        return
    step = defender.plan[defender.progress.steps_done]
    slot = tower_on(world, step.plot)
    if slot == NONE:
        if step.waits and not still_waiting(world.state):
            return
        done = give(field, world, Order.BUILD.value, step.plot, field.arms[step.weapon].base)
        done = done and field.arms[step.weapon].base == step.weapon
    else:
        can_upgrade = (
            field.terms.upgrades and world.towers[slot].weapon == field.arms[step.weapon].base != step.weapon
        )
        done = not can_upgrade or give(field, world, Order.UPGRADE.value, step.plot, step.weapon)
    defender.progress.steps_done += done


@kernel
def _defend(siege: Siege, defender: Defender, until: int) -> bool:
    """False if it stopped to ask for room."""
    field, world = siege.field, siege.world
    while world.state.tick < until and can_go_on(siege):
        now = world.state.tick
        if now % REACTION_TICKS == 0:
            lead_villagers(field, world, defender.charges)
            if defender.progress.counters and field.terms.escort:
                guard_villagers(field, world)
            elif defender.progress.counters:
                answer_raiders(field, world, defender.traffic)
            else:
                follow_plan(field, world, defender)
        advance(siege, min(until, now - now % REACTION_TICKS + REACTION_TICKS))
    return world.state.tick >= until or is_over(field, world)


def defend(siege: Siege, defender: Defender, until: int) -> Siege:
    """Play an unwatched siege on to the tick `until`, whether or not the house falls."""
    siege.world.state.plays_on = True
    while not _defend(siege, defender, min(until, siege.field.terms.end_tick)):
        siege = with_room(siege)
    return siege
