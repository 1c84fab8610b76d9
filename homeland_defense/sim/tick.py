"""The one loop that serves play, evaluation, training and rehearsal."""

from typing import Any, NamedTuple

from homeland_defense.content.rules import TICKS_PER_SECOND
from homeland_defense.sim.battle.captains import note_teachers
from homeland_defense.sim.battle.combat import fight
from homeland_defense.sim.battle.movement import advance_raiders
from homeland_defense.sim.battle.scouting import keep_watch
from homeland_defense.sim.battle.waves import draw_entries, is_short_handed, open_wave, release, start_wave
from homeland_defense.sim.state.field import NONE, TRAP, Field
from homeland_defense.sim.state.world import Status, World, events_per_tick, pool_of, queue_up
from homeland_defense.sim.thinking import answer, choose_moves
from memas_core.jit.bundles import bundle
from memas_core.jit.compiled import inlined, kernel, routine, shared
from memas_core.learner.memes import has_room
from memas_core.society import Society
from memas_core.teaching.teachers import choose_teachers

TICKS_PER_MINUTE = 60 * TICKS_PER_SECOND
REHEARSAL_EXPLORATION = 0.1
REHEARSAL_VIGILANCE = 0.95

_events_per_tick = routine(events_per_tick)


@bundle
class MatchState(NamedTuple):
    field: Field
    world: World
    rehearsal: World  # where Warlords try the next wave, unseen
    society: Society


def choices_per_tick(field: Field, world: World) -> int:
    """The most that one tick can hold, with its rehearsal. Each may add a meme."""
    return len(world.raiders) * (field.terms.stall_steps + 2 if world.state.rehearsal_ticks else 1)


_choices_per_tick = routine(choices_per_tick)


@shared
def skirmish(field: Field, world: World, society: Society, until: int) -> None:
    """Play on to the tick `until`, or for as long as raiders are out or waiting."""
    state = world.state
    while True:
        state.tick += 1
        fight(field, world)
        field.mode.move_others(field, world)
        release(field, world)
        advance_raiders(field, world)
        choose_moves(field, world, society)
        if state.tick >= until or not (state.afield or state.all_waiting):
            break


@routine
def rehearse(match: MatchState) -> None:
    """An unseen raid of the next wave by each raider who is in camp, against the towers as they really stand.

    Nobody really falls, so each raider tries things for itself, and notes details.
    """
    field, world, unseen, tally = match.field, match.world, match.rehearsal, match.society.tally
    unseen.state.towers, unseen.state.rehearsal = world.state.towers, True
    for plot in range(len(world.slots)):
        unseen.slots[plot] = world.slots[plot]
    for slot in range(world.state.towers):
        unseen.towers[slot] = world.towers[slot]
        tower = unseen.towers[slot]
        tower.finished = tower.reloaded = tower.lands = 0
        if field.arms[tower.weapon].role == TRAP:  # nobody knows of it
            tower.reloaded = 2**62
    for index in range(len(unseen.raiders)):
        raider = unseen.raiders[index]
        absent = world.raiders[index].status != Status.IN_CAMP
        raider.status = Status.AWAY if absent else Status.IN_CAMP
        queue_up(unseen.state, pool_of(raider), int(not absent))
    field.mode.stage_rehearsal(field, world, unseen)
    plan = field.waves[world.state.waves]
    open_wave(field, unseen, world.state.next_entries, plan.raiders / plan.spread)
    config: Any = match.society.config  # packed, so not frozen
    exploration, vigilance = tally.exploration, config.state_vigilance
    tally.alone, tally.exploration = True, REHEARSAL_EXPLORATION
    config.state_vigilance = max(vigilance, REHEARSAL_VIGILANCE)
    skirmish(field, unseen, match.society, 2**62)
    tally.alone, tally.exploration, config.state_vigilance = False, exploration, vigilance


@inlined
def can_go_on(match: MatchState) -> bool:
    """False once the match is over, or Python must make room for memes or collect events."""
    field, world = match.field, match.world
    walkers = len(world.raiders) + len(world.villagers)
    events_fit = world.state.events + _events_per_tick(walkers, len(field.plots)) <= len(world.events)
    return (
        not world.state.over
        and (not world.state.thinking or has_room(match.society.memes, _choices_per_tick(field, world)))
        and (events_fit or len(world.events) == 0)
    )


@kernel
def find_teachers(field: Field, world: World, society: Society) -> None:
    if world.state.thinking:
        choose_teachers(society)
    note_teachers(field, world, society)


@kernel
def advance(match: MatchState, until: int) -> None:
    """Play on towards the tick `until`. It stops short for room, for reserves, and to ask outside code."""
    field, world, society = match.field, match.world, match.society
    state, income = world.state, field.terms.gold_per_minute
    for slot in range(state.due if state.asking and state.tick < until else 0):
        if world.raiders[world.due[slot]].asked:
            answer(field, world, world.due[slot], NONE)
    state.asking &= state.tick >= until
    while state.tick < until and can_go_on(match) and not state.asking:
        now = state.tick
        if state.waves < len(field.waves) and now + state.hurried >= field.waves[state.waves].tick:
            start_wave(field, world)
        if is_short_handed(field, state):
            break
        if state.wave_began == now:
            find_teachers(field, world, society)
        if (
            state.thinking
            and state.rehearsal_ticks
            and state.next_entries
            and now % state.rehearsal_ticks == 0
        ):
            rehearse(match)
        if state.watch_ticks != NONE:
            keep_watch(field, world)
        skirmish(field, world, society, now + 1)
        state.gold += (now + 1) * income // TICKS_PER_MINUTE - now * income // TICKS_PER_MINUTE
        field.mode.end_tick(field, world)


@kernel
def announce_first_wave(field: Field, world: World) -> None:
    draw_entries(field, world)
