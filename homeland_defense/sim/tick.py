"""The one loop that serves play, evaluation, training and rehearsal."""

from typing import Any, NamedTuple

from homeland_defense.content.rules import (
    REHEARSAL_EXPLORATION,
    REHEARSAL_VIGILANCE,
    STALL_STEPS,
    TICKS_PER_SECOND,
)
from homeland_defense.sim.battle.combat import fight
from homeland_defense.sim.battle.movement import advance_raiders
from homeland_defense.sim.battle.waves import draw_entries, open_wave, release, start_wave
from homeland_defense.sim.escort.parties import imagine_party, move_villagers
from homeland_defense.sim.state.field import Field
from homeland_defense.sim.state.world import Status, World, events_per_tick, pool_of, still_waiting
from homeland_defense.sim.thinking import choose_moves
from memas_core.jit.bundles import bundle
from memas_core.jit.compiled import inlined, kernel, routine
from memas_core.learner.memes import has_room
from memas_core.society import Society
from memas_core.teaching.teachers import choose_teachers

TICKS_PER_MINUTE = 60 * TICKS_PER_SECOND

_events_per_tick = routine(events_per_tick)


@bundle
class Siege(NamedTuple):
    field: Field
    world: World
    drill: World  # where trials take place, unseen
    society: Society


def steps_per_tick(raiders: int) -> int:
    """The most agent-steps in one tick of a match, which may hold a whole rehearsal."""
    return raiders * (STALL_STEPS + 1)


_steps_per_tick = routine(steps_per_tick)


@inlined
def pass_tick(field: Field, world: World) -> None:
    """All of a tick but the choosing: afterwards `world.due` lists the raiders who wait for a move."""
    world.state.tick += 1
    fight(field, world)
    if field.terms.escort:
        move_villagers(field, world)
    release(field, world)
    advance_raiders(field, world)


@kernel
def skirmish(field: Field, world: World, society: Society, until: int) -> None:
    """Play on to the tick `until`, or for as long as raiders are out or waiting."""
    state = world.state
    while True:
        pass_tick(field, world)
        if not field.terms.steered:
            choose_moves(field, world, society)
        if state.tick >= until or not (state.afield or still_waiting(state)):
            break


@routine
def run_trial(field: Field, world: World, drill: World, society: Society, entries: int, rate: float) -> None:
    """One raid in `drill` by each raider who is in camp, against the towers as they stand in `world`."""
    state = drill.state
    state.towers = world.state.towers
    for slot in range(state.towers):
        drill.towers[slot] = world.towers[slot]
        tower = drill.towers[slot]
        tower.finished = tower.reloaded = tower.lands = 0
    for index in range(len(drill.raiders)):
        raider = drill.raiders[index]
        absent = world.raiders[index].status != Status.IN_CAMP and not world.state.rushing
        raider.status = Status.AWAY if absent else Status.IN_CAMP
        state.waiting[pool_of(raider)] += not absent
    if field.terms.escort:
        imagine_party(field, world, drill)
    open_wave(field, drill, entries, rate)
    skirmish(field, drill, society, 2**62)


@inlined
def rehearse(field: Field, world: World, drill: World, society: Society) -> None:
    """A trial of the next wave. Nobody really falls, so each raider tries things for itself, and notes details."""
    tally, plan = society.tally, field.waves[world.state.waves]
    config: Any = society.config  # packed, so not frozen
    exploration, vigilance = tally.exploration, config.state_vigilance
    tally.alone, tally.exploration = True, REHEARSAL_EXPLORATION
    config.state_vigilance = max(vigilance, REHEARSAL_VIGILANCE)
    run_trial(field, world, drill, society, world.state.next_entries, plan.raiders / plan.spread)
    tally.alone, tally.exploration, config.state_vigilance = False, exploration, vigilance


@inlined
def is_over(field: Field, world: World) -> bool:
    state = world.state
    if field.terms.escort:
        return state.finished
    return state.tick >= field.terms.end_tick or (
        state.intruders >= field.terms.intruders and not state.plays_on
    )


@inlined
def can_go_on(siege: Siege) -> bool:
    """False once the match is over, or Python must make room for memes or collect events."""
    world, raiders = siege.world, len(siege.world.raiders)
    walkers = raiders + len(world.villagers)
    events_fit = world.state.events + _events_per_tick(walkers, len(siege.field.plots)) <= len(world.events)
    return (
        not is_over(siege.field, world)
        and (world.state.rushing or has_room(siege.society.memes, _steps_per_tick(raiders)))
        and (events_fit or len(world.events) == 0)
    )


@kernel
def advance(siege: Siege, until: int) -> None:
    """Play a match on towards the tick `until`. It may stop short: see `can_go_on`."""
    field, world, drill, society = siege.field, siege.world, siege.drill, siege.society
    state, income = world.state, field.terms.gold_per_minute
    while state.tick < until and can_go_on(siege):
        now = state.tick
        if state.waves < len(field.waves) and now >= field.waves[state.waves].tick:
            start_wave(field, world)
        if not state.rushing:
            if state.scouted == now:
                choose_teachers(society)
            if state.rehearsal_ticks and state.next_entries and now % state.rehearsal_ticks == 0:
                rehearse(field, world, drill, society)
        skirmish(field, world, society, now + 1)
        state.gold += (now + 1) * income // TICKS_PER_MINUTE - now * income // TICKS_PER_MINUTE


@kernel
def announce_first_wave(field: Field, world: World) -> None:
    draw_entries(field, world)
