"""Everything that changes during a match, apart from the minds."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Annotated, NamedTuple

import numpy as np

from homeland_defense.content.rules import STALL_STEPS, TOWERS, Kind
from homeland_defense.sim.state.events import Event
from homeland_defense.sim.state.field import MOVES, NONE, Field
from homeland_defense.sim.state.villagers import Villager
from memas_core.jit.bundles import bundle
from memas_core.jit.compiled import inlined
from memas_core.jit.records import Bools, Bytes, Ints, Record, Table
from memas_core.jit.rng import Stream, new_stream

KINDS = len(Kind)
MISSILES = len(TOWERS)  # raiders tell arrows from stones, and no more
POOLS = 2 * KINDS  # each kind's old hands, then its newcomers
REPORTS = 8  # scouting reports kept; waves are too far apart for more to be in use at once
FEATURES = 12
HUNT_SENSES = 4
QUARRIES = 3  # a hunter weighs the nearest villagers,
MARKS = 6  # places to meet each, and every Move as a way round; or it lurks
PLANS = QUARRIES * MARKS * MOVES + 1

PerKind = Annotated[Ints, (np.int64, KINDS)]
PerPool = Annotated[Ints, (np.int64, POOLS)]


class Status(IntEnum):
    IN_CAMP = 0
    AFIELD = 1
    FELL = 2  # this and the next three last only until the raider has learned from them
    ENTERED = 3  # or, in an escort, caught a villager
    GAVE_UP = 4
    WITHDREW = 5
    AWAY = 6  # out on a real raid, so missing this rehearsal


class Raider(Record):
    kind: int
    newcomer: bool
    status: int
    report: int  # the scouting report of its wave
    scouted: int  # the tick of that report
    origin: int  # it walks from this cell to the next, between these two ticks
    cell: int
    left: int
    arrives: int
    heading: int
    move: int
    copying: int  # the teacher whose move it is, or NONE
    nearest: int  # the cell in which towers see it
    doomed: bool  # a shot that is sure to kill is on its way
    steps: int
    revisits: int
    raids: int
    wins: int
    health: int
    # The rest is for escorts.
    gap: int  # the squared distance to the nearest villager
    quarries: Annotated[Ints, (np.int64, QUARRIES)]  # the villagers whom it last weighed
    plan: int
    quarry: int  # or NONE while it lurks
    place: int  # the cell where it means to cut its quarry off, or NONE in a chase
    planned: int  # its steps when it took up the plan
    patience: int  # the tick at which it chooses again


class Tower(Record):
    plot: int
    x: int
    y: int
    weapon: int
    priority: int
    paid: int
    finished: int  # ticks
    reloaded: int
    lands: int  # 0 with no shot in the air
    target: int
    target_raid: int
    kills: int
    last_kill: int


class Sighting(Record):
    """What scouts saw of one cell, for arrows and for stones."""

    cover: Annotated[Ints, (np.int16, MISSILES)]  # towers that reach it
    lane: Annotated[Ints, (np.int16, MISSILES)]  # cover summed along the direct lane home


class State(Record):
    tick: int
    gold: int
    intruders: int  # or villagers caught
    safe: int
    next_gate: int
    finished: bool  # an escort may end before its time
    rehearsal: bool  # of an escort
    towers: int
    afield: int
    due: int
    events: int
    sold: bool  # this wave's one sale is used
    waves: int  # that have set out
    scouted: int  # the tick at which the last did
    next_entries: int  # bits
    entries: int
    last_entry: int
    release_rate: float
    release_credit: float
    waiting: PerPool
    next_in_pool: PerPool
    newcomers_owed: PerKind  # in thirds
    lately_ended: PerKind  # since the last wave set out
    lately_entered: PerKind
    raids: PerKind
    entered: PerKind
    stalled: int  # raids that gave up or dithered
    steps: int
    imitated_steps: int
    rushing: bool  # the control: raiders run straight home, and no mind is asked
    rehearsal_ticks: int  # 0 for none
    plays_on: bool  # after the house has fallen


@bundle
class World(NamedTuple):
    state: State
    stream: Stream
    wave_stream: Stream  # apart, so that a seed brings the same sides whatever else happens
    raiders: Table[Raider]
    afield: Ints  # the first `state.afield` are the raiders on the field
    due: Ints  # the first `state.due` have a step to learn from or to choose
    trails: Ints  # [raider, step]: cells
    towers: Table[Tower]  # the first `state.towers` stand
    villagers: Table[Villager]
    reports: Sequence[Table[Sighting]]  # [report, cell]
    events: Table[Event]  # the first `state.events` are new; empty if nobody listens
    senses: Bytes  # scratch: [move, feature]
    possible: Bools  # scratch: [move]


def events_per_tick(walkers: int, plots: int) -> int:
    return 3 * walkers + 5 * plots + 2


def new_world(field: Field, kinds: Ints, newcomers: Bools, seed: int | str, listening: bool = False) -> World:
    count, villagers = len(kinds), int(field.waves["villagers"].sum())
    actions, features = (PLANS, 2 * HUNT_SENSES) if field.terms.escort else (MOVES, FEATURES)
    return World(
        State.one(gold=field.terms.start_gold, scouted=NONE),
        new_stream(seed, "rules"),
        new_stream(seed, "waves"),
        Raider.table(count, kind=kinds, newcomer=newcomers),
        np.zeros(count, np.int64),
        np.zeros(count, np.int64),
        np.zeros((count, STALL_STEPS + 1), np.int64),
        Tower.table(len(field.plots)),
        Villager.table(villagers),
        Sighting.table(REPORTS, len(field.cells)),  # type: ignore[arg-type]
        Event.table(8 * events_per_tick(count + villagers, len(field.plots)) if listening else 0),
        np.zeros((actions, features), np.uint8),
        np.zeros(actions, np.bool_),
    )


@inlined
def tell(world: World, what: int, raider: int, plot: int, cell: int, detail: int) -> None:
    if len(world.events):
        if world.state.events == len(world.events):
            raise OverflowError("events were not collected")
        event = world.events[world.state.events]
        event.tick, event.what, event.raider = world.state.tick, what, raider
        event.plot, event.cell, event.detail = plot, cell, detail
        world.state.events += 1


@inlined
def pool_of(raider: Raider) -> int:
    return 2 * raider.kind + raider.newcomer


@inlined
def still_waiting(state: State) -> int:
    total = 0
    for pool in range(POOLS):
        total += state.waiting[pool]
    return total


@inlined
def succeed(state: State, raider: Raider) -> None:
    """It got in, or caught a villager."""
    raider.status = Status.ENTERED
    raider.wins += 1
    state.entered[raider.kind] += 1
    state.lately_entered[raider.kind] += 1
