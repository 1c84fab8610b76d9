"""Waves: where they come from, their mix, and who sets out when."""

from homeland_defense.content.rules import FULL_HEALTH
from homeland_defense.sim.battle.memory import fade, share_news
from homeland_defense.sim.battle.scouting import scout
from homeland_defense.sim.state.events import Happening
from homeland_defense.sim.state.field import ENTRY_SLOTS, FAR, NONE, Field
from homeland_defense.sim.state.world import (
    NEWCOMER,
    RANKS,
    REPORTS,
    RESERVE,
    TRAINED,
    Raider,
    State,
    Status,
    World,
    pool_of,
    queue_up,
    tell,
)
from memas_core.jit.compiled import inlined, routine
from memas_core.jit.rng import below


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
        field.mode.announce_wave(field, world)


@inlined
def lately(state: State, kind: int) -> float:
    return (state.lately_entered[kind] + 0.5) / (state.lately_ended[kind] + 1.0)


@routine
def mix_next_wave(field: Field, state: State) -> None:
    """Fill `state.next_mix`. A kind's share follows how far its success leads the others', within the wave's bounds."""
    plan, kinds, least_after, most_after = field.waves[state.waves], 0, 0, 0
    for kind in range(field.terms.kinds):
        kinds += plan.kinds >> kind & 1
        least_after, most_after = least_after + plan.least[kind], most_after + plan.most[kind]
    shared_out, counted = 0.0, 0
    for kind in range(field.terms.kinds):
        least_after, most_after = least_after - plan.least[kind], most_after - plan.most[kind]
        others = 0.0
        for other in range(field.terms.kinds):
            others += lately(state, other) / (kinds - 1) if other != kind and plan.kinds >> other & 1 else 0.0
        share = 1.0 / kinds + field.terms.mix_gain * (lately(state, kind) - others)
        shared_out += min(plan.most[kind] / 100, max(plan.least[kind] / 100, share))
        shared_out = min((100 - least_after) / 100, max((100 - most_after) / 100, shared_out))
        state.next_mix[kind] = int(shared_out * plan.raiders + 0.5) - counted if plan.most[kind] else 0
        counted += state.next_mix[kind]


@routine
def open_wave(field: Field, world: World, entries: int, rate: float) -> None:
    state = world.state
    scout(field, world, state.waves % REPORTS)
    tell(world, Happening.WAVE, NONE, NONE, NONE, state.waves)
    state.waves += 1
    state.wave_began, state.scouted, state.sales = state.tick, state.tick, 0
    state.entries, state.release_rate, state.release_credit = entries, rate, 1.0


@routine
def start_wave(field: Field, world: World) -> None:
    state = world.state
    plan = field.waves[state.waves]
    mix_next_wave(field, state)
    for kind in range(field.terms.kinds):
        count = state.next_mix[kind]
        newcomers, state.newcomers_owed[kind] = divmod(state.newcomers_owed[kind] + count, 3)
        queue_up(state, RANKS * kind + TRAINED, count - newcomers)
        queue_up(state, RANKS * kind + NEWCOMER, newcomers)
        state.lately_ended[kind] = state.lately_entered[kind] = 0
    field.mode.begin_wave(field, world)
    if field.terms.remembers:
        fade(field, world)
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
def is_short_handed(field: Field, state: State) -> bool:
    """Whether the next tick might call for a raider of a kind that has nobody left in camp."""
    short = False
    for kind in range(field.terms.kinds if field.terms.whole_waves and state.all_waiting else 0):
        waiting = (
            state.waiting[RANKS * kind] + state.waiting[RANKS * kind + 1] + state.waiting[RANKS * kind + 2]
        )
        short |= min(waiting, int(state.release_credit)) > state.in_camp[kind]
    return short


@inlined
def is_due_to_lead(state: State, captain: Raider) -> bool:
    """A captain goes once with each wave, ahead of its kind."""
    return captain.status == Status.IN_CAMP and (captain.raids == 0 or captain.wave < state.waves - 1)


@inlined
def release(field: Field, world: World) -> None:
    """Send out the waiting raiders at the wave's pace, in random order."""
    state = world.state
    while state.all_waiting and state.release_credit >= 1.0:
        state.release_credit -= 1.0
        pool, pick = 0, below(world.stream, state.all_waiting)
        while pick >= state.waiting[pool]:
            pick -= state.waiting[pool]
            pool += 1
        first, index = pool - pool % RANKS, state.captains[pool // RANKS]
        if index != NONE and not is_due_to_lead(state, world.raiders[index]):
            index = NONE
        own = NEWCOMER if pool == first + NEWCOMER else TRAINED
        for rank in (own, TRAINED + NEWCOMER - own, RESERVE):  # the ranks of a kind stand in for each other
            index = next_in_camp(world, first + rank) if index == NONE else index
        if index != NONE:
            set_out(field, world, index, next_start(field, world))
            queue_up(state, pool, -1)
    state.release_credit = state.release_credit + state.release_rate if state.all_waiting else 0.0


@inlined
def set_out(field: Field, world: World, index: int, cell: int) -> None:
    state, raider = world.state, world.raiders[index]
    raider.status, raider.report, raider.scouted = Status.AFIELD, (state.waves - 1) % REPORTS, state.scouted
    raider.origin = raider.cell = raider.nearest = world.trails[index, 0] = cell
    raider.left = raider.arrives = state.tick
    raider.heading, raider.doomed, raider.steps, raider.revisits = NONE, False, 0, 0
    raider.health, raider.gap, raider.quarry, raider.felled_by = FULL_HEALTH, FAR, NONE, NONE
    raider.wave, raider.set_out = min(state.waves, len(field.waves)) - 1, state.tick
    raider.walked, raider.goal, raider.wall, raider.chose, raider.chopping = 0, 0, NONE, False, False
    world.by_wave[raider.wave].raids += 1
    raider.raids += 1
    state.raids[raider.kind] += 1
    state.in_camp[raider.kind] -= 1
    world.afield[state.afield] = index
    state.afield += 1
    tell(world, Happening.SET_OUT, index, NONE, cell, raider.kind)
    if field.terms.remembers:
        share_news(world, index, True)
