"""Everything that changes during a match, apart from the minds."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Annotated, NamedTuple

import numpy as np

from homeland_defense.content.rule_set import MOST_KINDS, MOST_MISSILES
from homeland_defense.content.rules import Controller
from homeland_defense.sim.state.events import Event
from homeland_defense.sim.state.field import NONE, Field, PerKind
from homeland_defense.sim.state.villagers import Villager
from memas_core.jit.bundles import bundle
from memas_core.jit.compiled import inlined
from memas_core.jit.records import Bools, Bytes, Floats, Grid, Ints, Record, Table
from memas_core.jit.rng import Stream, new_stream

TRAINED, NEWCOMER, RESERVE = range(3)  # a raider's rank; reserves set out only when nobody else can
RANKS = 3
POOLS = RANKS * MOST_KINDS  # a queue for each rank of each kind
REPORTS = 8  # scouting reports kept; waves are too far apart for more to be in use at once
SCOUTED, ALARMED, FEARED, WALLS = range(4)  # the columns of `World.known`
ROUTES = 4 + MOST_MISSILES  # the most that a raider weighs at once
QUARRIES = 3  # the nearest villagers, whom a hunter weighs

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
    rank: int
    controller: int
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
    asked: bool  # outside code has yet to choose its move
    earned: float  # for outside code: the reward of its last move,
    fate: int  # and its Status after it
    wave: int
    set_out: int  # a tick
    walked: int  # a length
    chose: bool  # at least once in this raid
    rethinks: bool  # it has learned something since its last choice
    wall: int  # the plot of the palisade that it last came up against
    chopping: bool
    felled_by: int  # the missile, if it knew of the tower; otherwise NONE
    teacher: int  # with whom it shares news
    pupils: int
    captain: bool
    # These are for routes.
    direct: int  # the length of the shortest way from where it set out
    goal: int
    goals: Annotated[Ints, (np.int16, ROUTES)]  # of the options that it last weighed
    # The rest is for escorts.
    gap: int  # the squared distance to the nearest villager
    quarries: Annotated[Ints, (np.int64, QUARRIES)]  # the villagers whom it last weighed
    plan: int  # the option that it took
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
    health: int  # of a palisade
    came_from: int  # the plot from which a company last marched, or NONE
    begun: int  # ticks
    finished: int
    reloaded: int
    lands: int  # 0 with no shot in the air
    target: int
    target_raid: int
    kills: int
    last_kill: int


class Belief(Record):
    """What one raider thinks of one plot: see battle/memory.py."""

    since: Annotated[int, np.int32]  # the tick at which someone saw it to be so
    dread: Annotated[int, np.int16]
    missile: Annotated[int, np.int8]
    alarm_missile: Annotated[int, np.int8]
    alarmed: Annotated[int, np.int32]  # the raid, counted from 1, in which it last heard an alarm about it


class Alarm(Record):
    plot: int
    missile: int
    sounds: int  # from this tick to the next
    until: int


class WaveRecord(Record):
    raids: int
    entered: int
    ambushed: int  # and killed


class Sighting(Record):
    """What scouts saw of one cell. Each number packs a count for every missile: see battle/scouting.py."""

    cover: int  # towers that reach it
    lane: int  # cover summed along the direct lane home


class State(Record):
    tick: int
    over: bool
    gold: int
    intruders: int  # or villagers caught
    felled: int
    alarms: int
    hurried: int  # the ticks by which early calls have brought the waves forward
    safe: int
    next_gate: int
    rehearsal: bool
    towers: int
    afield: int
    due: int
    asking: bool  # a raider that outside code steers is among those due
    events: int
    sales: int  # in this wave
    waves: int  # that have set out
    wave_began: int  # the tick at which the last did
    scouted: int  # the tick of its report
    captains: PerKind  # or NONE
    next_entries: int  # a bit for each
    entries: int
    last_entry: int
    release_rate: float  # raiders a tick
    release_credit: float
    all_waiting: int  # to set out
    waiting: PerPool
    next_in_pool: PerPool
    left_in_pool: PerPool  # scratch
    in_camp: PerKind
    newcomers_owed: PerKind  # in thirds of a raider
    lately_ended: PerKind  # since the last wave set out
    lately_entered: PerKind
    next_mix: PerKind  # scratch
    raids: PerKind
    entered: PerKind
    stalled: int  # raids that gave up or dithered
    steps: int
    imitated_steps: int
    thinking: bool  # some raider is steered by its mind
    rehearsal_ticks: int  # between rehearsals; 0 for none
    rehearsal_choices: int  # after so many, a rehearsal waits for the next tick
    watch_ticks: int  # until Warlords scout a new tower; NONE for never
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
    beliefs: Grid[Belief]  # [raider, plot]
    shown: Bytes  # [raider, option, sense]: at its last choice
    allowed: Bools  # [raider, option]: what it may choose
    towers: Table[Tower]  # the first `state.towers` stand
    slots: Ints  # [plot]: of the tower there, or NONE
    alarms: Table[Alarm]  # the first `state.alarms` have been raised
    by_wave: Table[WaveRecord]
    villagers: Table[Villager]
    reports: Grid[Sighting]  # [report, cell]
    scouted: Ints  # [report, plot]: the weapon that scouts saw there, or NONE
    events: Table[Event]  # the first `state.events` are new; empty if nobody listens
    sensed: Ints  # for each of the warband's senses, its place in `grades`
    script: Floats  # the costs of the scripted control: see sim/script.py
    known: Ints  # scratch: [cell, column], the field as one raider knows it
    bids: Ints  # scratch: [option], by which a mode decides what to offer
    grades: Bytes  # scratch: all that the mode can tell of one option, and a last that is always 0
    senses: Bytes  # scratch: [option, feature], the warband's senses and then their complements
    possible: Bools  # scratch: [option]


OF_RAIDERS = (
    "raiders",
    "afield",
    "due",
    "trails",
    "beliefs",
    "shown",
    "allowed",
)  # the arrays with a row for each


class Senses(NamedTuple):
    """How a warband's senses fit a mode."""

    options: int
    offered: int  # the senses that the mode has
    places: Sequence[int]  # among those, of each of the warband's; `offered` for one that the mode lacks
    script: Floats


def events_per_tick(walkers: int, plots: int) -> int:
    return 20 * walkers + 8 * plots + 2


def new_world(
    field: Field, raiders: Table[Raider], senses: Senses, seed: int | str, listening: bool
) -> World:
    count, villagers = len(raiders), int(field.waves["villagers"].sum())
    plots = len(field.plots)
    return World(
        State.one(
            gold=field.terms.start_gold,
            scouted=NONE,
            wave_began=NONE,
            captains=NONE,
            watch_ticks=NONE,
            in_camp=np.bincount(raiders["kind"], minlength=MOST_KINDS),
            thinking=(raiders["controller"] == Controller.MIND).any(),
        ),
        new_stream(seed, "rules"),
        new_stream(seed, "waves"),
        raiders,
        np.zeros(count, np.int64),
        np.zeros(count, np.int64),
        np.zeros((count, field.terms.stall_steps + 1), np.int16),
        Belief.grid(count, plots),
        np.zeros((count, senses.options, len(senses.places)), np.uint8),
        np.zeros((count, senses.options), np.bool_),
        Tower.table(plots),
        np.full(plots, NONE),
        Alarm.table(plots),
        WaveRecord.table(len(field.waves)),
        Villager.table(villagers),
        Sighting.grid(REPORTS, len(field.cells)),
        np.full((REPORTS, plots), NONE),
        Event.table(2 * events_per_tick(count + villagers, plots) if listening else 0),
        np.array(senses.places, np.int64),
        senses.script,
        np.zeros((len(field.cells), 4), np.int64),
        np.zeros(senses.options, np.int64),
        np.zeros(senses.offered + 1, np.uint8),
        np.zeros((senses.options, 2 * len(senses.places)), np.uint8),
        np.zeros(senses.options, np.bool_),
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
    return RANKS * raider.kind + raider.rank


@inlined
def queue_up(state: State, pool: int, count: int) -> None:
    """So many more, or fewer, wait to set out."""
    state.waiting[pool] += count
    state.all_waiting += count


@inlined
def succeed(world: World, raider: Raider) -> None:
    """It got in, or caught a villager."""
    state = world.state
    raider.status = Status.ENTERED
    world.by_wave[raider.wave].entered += 1
    raider.wins += 1
    state.entered[raider.kind] += 1
    state.lately_entered[raider.kind] += 1
