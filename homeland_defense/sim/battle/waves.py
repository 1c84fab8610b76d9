"""Waves: where they come from, their mix, and who sets out when."""

from homeland_defense.content.rules import FULL_HEALTH
from homeland_defense.sim.escort.parties import FAR, gather_party, send_party
from homeland_defense.sim.siege.senses import scout
from homeland_defense.sim.state.events import Happening
from homeland_defense.sim.state.field import ENTRY_SLOTS, NONE, Field
from homeland_defense.sim.state.world import (
    KINDS,
    REPORTS,
    State,
    Status,
    World,
    pool_of,
    still_waiting,
    tell,
)
from memas_core.jit.compiled import inlined, routine
from memas_core.jit.rng import below

MIX_GAIN = 0.5  # a kind that got in 50 points more often makes up 75% of the next wave


@routine
def draw_entries(field: Field, world: World) -> None:
    """Draw the sides of the next wave, in time for the preview."""
    world.state.next_entries = 0
    if world.state.waves < len(field.waves):
        plan, drawn = field.waves[world.state.waves], 0
        while drawn < plan.sides:
            entry = 1 << below(world.wave_stream, ENTRY_SLOTS)
            if plan.entries & entry & ~world.state.next_entries:
                world.state.next_entries |= entry
                drawn += 1
        if field.terms.escort:
            gather_party(field, world)


@routine
def next_cavalry(field: Field, state: State) -> int:
    """The riders in the next wave. The mix follows success, by one rule for every opponent."""
    plan = field.waves[state.waves]
    cavalry = (state.lately_entered[0] + 0.5) / (state.lately_ended[0] + 1.0)
    infantry = (state.lately_entered[1] + 0.5) / (state.lately_ended[1] + 1.0)
    share = min(plan.most_cavalry, max(plan.least_cavalry, 0.5 + MIX_GAIN * (cavalry - infantry)))
    return int(share * plan.raiders + 0.5)


@routine
def open_wave(field: Field, world: World, entries: int, rate: float) -> None:
    state = world.state
    scout(field, world, state.waves % REPORTS)
    tell(world, Happening.WAVE, NONE, NONE, NONE, state.waves)
    state.waves += 1
    state.scouted, state.sold = state.tick, False
    state.entries, state.release_rate, state.release_credit = entries, rate, 1.0


@routine
def start_wave(field: Field, world: World) -> None:
    state = world.state
    plan, cavalry = field.waves[state.waves], next_cavalry(field, state)
    for kind in range(KINDS):
        count = plan.raiders - cavalry if kind else cavalry
        newcomers, state.newcomers_owed[kind] = divmod(state.newcomers_owed[kind] + count, 3)
        state.waiting[2 * kind] += count - newcomers
        state.waiting[2 * kind + 1] += newcomers
        state.lately_ended[kind] = state.lately_entered[kind] = 0
    send_party(field, world)
    open_wave(field, world, state.next_entries, plan.raiders / plan.spread)
    draw_entries(field, world)


@inlined
def next_in_camp(world: World, pool: int) -> int:
    """The members of a pool take turns."""
    count, index = len(world.raiders), world.state.next_in_pool[pool]
    for _ in range(count):
        raider, following = world.raiders[index], index + 1 if index + 1 < count else 0
        if raider.status == Status.IN_CAMP and pool_of(raider) == pool:
            world.state.next_in_pool[pool] = following
            return index
        index = following
    return NONE


@inlined
def next_start(field: Field, world: World) -> int:
    """A cell of the wave's next side in turn."""
    state, first_start = world.state, field.terms.first_start
    entry = (state.last_entry + 1) % ENTRY_SLOTS
    while not state.entries >> entry & 1:
        entry = (entry + 1) % ENTRY_SLOTS
    state.last_entry = entry
    return field.starts[first_start[entry] + below(world.stream, first_start[entry + 1] - first_start[entry])]


@inlined
def release(field: Field, world: World) -> None:
    """Send out the waiting raiders at the wave's pace, in random order."""
    state, waiting = world.state, still_waiting(world.state)
    while waiting and state.release_credit >= 1.0:
        state.release_credit -= 1.0
        pool, pick = 0, below(world.stream, waiting)
        while pick >= state.waiting[pool]:
            pick -= state.waiting[pool]
            pool += 1
        for stand_in in range(2):  # old hands and newcomers of a kind stand in for each other
            index = next_in_camp(world, pool ^ stand_in)
            if index != NONE:
                set_out(world, index, next_start(field, world))
                state.waiting[pool] -= 1
                waiting -= 1
                break
    state.release_credit = state.release_credit + state.release_rate if waiting else 0.0


@inlined
def set_out(world: World, index: int, cell: int) -> None:
    state, raider = world.state, world.raiders[index]
    raider.status, raider.report, raider.scouted = Status.AFIELD, (state.waves - 1) % REPORTS, state.scouted
    raider.origin = raider.cell = raider.nearest = world.trails[index, 0] = cell
    raider.left = raider.arrives = state.tick
    raider.heading, raider.doomed, raider.steps, raider.revisits = NONE, False, 0, 0
    raider.health, raider.gap, raider.quarry = FULL_HEALTH, FAR, NONE
    raider.raids += 1
    state.raids[raider.kind] += 1
    world.afield[state.afield] = index
    state.afield += 1
    tell(world, Happening.SET_OUT, index, NONE, cell, NONE)
