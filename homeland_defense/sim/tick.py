"""The one loop that serves play, evaluation, training and rehearsal."""

from typing import Any, NamedTuple

from homeland_defense.content.rules import TICKS_PER_SECOND
from homeland_defense.sim.battle.captains import note_teachers
from homeland_defense.sim.battle.combat import fight
from homeland_defense.sim.battle.movement import advance_raiders
from homeland_defense.sim.battle.scouting import keep_watch
from homeland_defense.sim.battle.waves import draw_entries, is_short_handed, open_wave, release, start_wave
from homeland_defense.sim.state.field import NONE, TRAP, Field
from homeland_defense.sim.state.world import POOLS, Status, World, events_per_tick, pool_of, queue_up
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
    """The most that one tick can hold, with its part of a rehearsal. Each may add a meme."""
    count, state = len(world.raiders), world.state
    if not state.rehearsal_ticks:
        return count
    return count + min(count * (field.terms.stall_steps + 1), count + state.rehearsal_choices)


_choices_per_tick = routine(choices_per_tick)


@inlined
def is_busy(world: World) -> bool:
    return world.state.afield + world.state.all_waiting > 0


@shared
def skirmish(field: Field, world: World, society: Society) -> None:
    """One tick of the battle."""
    world.state.tick += 1
    fight(field, world)
    field.mode.move_others(field, world)
    release(field, world)
    advance_raiders(field, world)
    choose_moves(field, world, society)


@routine
def begin_rehearsal(match: MatchState) -> None:
    """An unseen raid of the next wave by each raider who is in camp, against the towers as they really stand."""
    field, world, unseen = match.field, match.world, match.rehearsal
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


@routine
def excuse_absent(world: World, unseen: World) -> None:
    """Whoever has set out in earnest leaves the rehearsal, since a mind can be on only one raid at a time."""
    state, staying = unseen.state, 0
    for pool in range(POOLS):
        state.left_in_pool[pool] = 0
    for index in range(len(unseen.raiders)):
        raider = unseen.raiders[index]
        if world.raiders[index].status != Status.IN_CAMP:
            raider.status = Status.AWAY
        state.left_in_pool[pool_of(raider)] += raider.status == Status.IN_CAMP
    for pool in range(POOLS):
        queue_up(state, pool, min(0, state.left_in_pool[pool] - state.waiting[pool]))
    for slot in range(state.afield):
        unseen.afield[staying] = unseen.afield[slot]
        staying += unseen.raiders[unseen.afield[slot]].status == Status.AFIELD
    state.afield = staying


@routine
def rehearse(match: MatchState) -> None:
    """One tick's part of a rehearsal. Nobody really falls, so each raider tries things alone, and notes details."""
    unseen, tally = match.rehearsal, match.society.tally
    excuse_absent(match.world, unseen)
    config: Any = match.society.config  # packed, so not frozen
    exploration, vigilance = tally.exploration, config.state_vigilance
    tally.alone, tally.exploration = True, REHEARSAL_EXPLORATION
    config.state_vigilance = max(vigilance, REHEARSAL_VIGILANCE)
    enough = tally.steps + match.world.state.rehearsal_choices
    while True:
        skirmish(match.field, unseen, match.society)
        if tally.steps >= enough or not is_busy(unseen):
            break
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
        if state.thinking and state.rehearsal_ticks:
            due = (
                state.next_entries != 0 and now % state.rehearsal_ticks == 0 and not is_busy(match.rehearsal)
            )
            if due:
                begin_rehearsal(match)
            if due or is_busy(match.rehearsal):
                rehearse(match)
        if state.watch_ticks != NONE:
            keep_watch(field, world)
        skirmish(field, world, society)
        state.gold += (now + 1) * income // TICKS_PER_MINUTE - now * income // TICKS_PER_MINUTE
        field.mode.end_tick(field, world)


@kernel
def announce_first_wave(field: Field, world: World) -> None:
    draw_entries(field, world)
