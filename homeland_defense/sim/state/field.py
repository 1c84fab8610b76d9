"""A level and the rules as tables that kernels read. Nothing here changes during a match."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, NamedTuple

import numpy as np

from homeland_defense.content import geometry, rules
from homeland_defense.content.level import Level
from homeland_defense.content.rules import ARMS, BODIES, FULL_HEALTH, Kind, Mode, Move, ticks
from homeland_defense.content.terrain import CELLS_PER_PLOT, Terrain
from homeland_defense.sim.state.walks import Walk, neighbours_of, round_the_house, walks_between
from memas_core.jit.bundles import bundle
from memas_core.jit.compiled import inlined
from memas_core.jit.records import Floats, Ints, Record, Table

NONE = -1
MOVES = len(Move)
ENTRY_SLOTS = 10  # entries are known by their digit


class Cell(Record):
    x: Annotated[int, np.int16]
    y: Annotated[int, np.int16]
    distance: Annotated[int, np.int16]  # 0 inside the house
    way_home: Annotated[int, np.int16]  # a heading
    in_yard: bool
    after: Annotated[Ints, (np.int16, MOVES)]  # the cell that each move leads to, or NONE
    watchers: int  # bit `plot % 64` for each plot from which some weapon reaches it


class Plot(Record):
    x: int
    y: int


class WavePlan(Record):
    tick: int
    raiders: int
    sides: int
    entries: int  # a bit for each entry that it may come from
    least_cavalry: float
    most_cavalry: float
    spread: int
    gates: int  # bits
    villagers: int
    first_villager: int


class Arm(Record):
    base: int
    price: int
    reach: int  # the squared range
    reload: int
    ambush_reload: int
    flight: int
    victims: int
    kills: Annotated[Floats, (np.float64, len(Kind))]  # the chance, or in an escort the share of full health
    wounds: Annotated[Ints, (np.int64, len(Kind))]


class Terms(Record):
    escort: bool
    steered: bool  # the caller chooses the raiders' moves, between one tick and the next
    width: int
    height: int
    end_tick: int
    intruders: int
    start_gold: int
    gold_per_minute: int
    bounty: int
    early_call_gold: int
    upgrades: bool
    build_ticks: int
    refund_percent: int
    price_rise_percent: int
    step_ticks: Annotated[Ints, (np.int64, (len(Kind), 2))]  # [kind, diagonal]
    villager_ticks: Annotated[Ints, (np.int64, 2)]  # [diagonal]
    first_start: Annotated[Ints, (np.int64, ENTRY_SLOTS + 1)]  # each entry's run of `starts`
    all_entries: int
    drill_rate: float  # raiders a tick, over all entries, that crowd each as a wave does


@bundle
class Field(NamedTuple):
    terms: Terms
    cells: Table[Cell]  # [y * width + x]
    homeward: Ints  # the reachable cells, nearest to the house first
    starts: Ints  # the cells where raiders appear
    plots: Table[Plot]
    waves: Table[WavePlan]
    arms: Table[Arm]
    neighbours: Ints  # [cell, heading]; this and the next are empty in a siege
    walks: Table[Walk]  # [goal, cell]


@inlined
def cell_at(field: Field, x: int, y: int) -> int:
    return y * field.terms.width + x


@lru_cache(16)
def field_of(level: Level) -> Field:
    cells = _cells(level)
    reachable = np.flatnonzero(cells["distance"] >= 0)
    starts = [_starts(level, entry, cells) for entry in range(ENTRY_SLOTS)]
    x, y = np.transpose([geometry.plot_centre(plot) for plot in level.plots])
    cells["watchers"] = _watchers(level, cells, x, y)
    return Field(
        _terms(level, np.cumsum([0, *map(len, starts)])),
        cells,
        reachable[np.argsort(cells["distance"][reachable], kind="stable")],
        np.array([cell for run in starts for cell in run], np.int64),
        Plot.table(len(x), x=x, y=y),
        _waves(level),
        _arms(level.mode),
        *_walks(level, cells),
    )


def _walks(level: Level, cells: Table[Cell]) -> tuple[Ints, Table[Walk]]:
    if level.mode == Mode.SIEGE:
        return np.zeros((0, 8), np.int64), Walk.table(0, 0)
    neighbours = round_the_house(level.terrain)
    return neighbours, walks_between(neighbours, cells["x"], cells["y"])


def _cells(level: Level) -> Table[Cell]:
    distance, _ = geometry.distances_home(level.terrain, level.drawn.house)
    y, x = (axis.ravel() for axis in np.indices(distance.shape))
    index, far = np.arange(distance.size), distance.ravel()
    neighbours = neighbours_of(level.terrain).T
    # Of the steps that lie on a shortest walk, the way home is the one that points most nearly at the house.
    shortest = (neighbours != NONE) & (far[neighbours] + np.array(geometry.STEP_LENGTHS)[:, None] == far)
    home_x, home_y = geometry.plot_centre(level.drawn.house)
    way_home = np.where(shortest, geometry.alignments(home_x - x, home_y - y), -np.inf).argmax(axis=0)
    after = np.transpose([neighbours[(way_home + move - Move.AHEAD) % 8, index] for move in Move])
    after[far <= 0] = NONE
    in_yard = level.terrain[y // CELLS_PER_PLOT, x // CELLS_PER_PLOT] == Terrain.YARD
    return Cell.table(len(index), x=x, y=y, distance=far, way_home=way_home, in_yard=in_yard, after=after)


def _watchers(level: Level, cells: Table[Cell], plot_x: Ints, plot_y: Ints) -> Ints:
    farthest = max(ARMS[weapon].range for weapon in (ARMS if level.upgrades else rules.TOWERS))
    reached = (cells["x"][:, None] - plot_x) ** 2 + (cells["y"][:, None] - plot_y) ** 2 <= farthest**2
    return np.bitwise_or.reduce(reached << np.arange(len(plot_x)) % 64, axis=1)


def _starts(level: Level, entry: int, cells: Table[Cell]) -> list[int]:
    """An entry's cells at the forest's edge, or all of them if it lies in the open."""
    wooded = np.pad(level.terrain == Terrain.FOREST, 1, constant_values=True)
    marked = np.zeros(level.terrain.shape, bool)
    for plot in level.drawn.entries.get(entry, []):
        marked[plot] = True
    x, y = cells["x"], cells["y"]
    inside = marked[y // CELLS_PER_PLOT, x // CELLS_PER_PLOT]
    at_edge = np.any(
        [
            wooded[(y + dy) // CELLS_PER_PLOT + 1, (x + dx) // CELLS_PER_PLOT + 1]
            for dx, dy in geometry.HEADINGS[::2]
        ],
        axis=0,
    )
    return np.flatnonzero(inside & at_edge).tolist() or np.flatnonzero(inside).tolist()


def _bits(entries: Iterable[int]) -> int:
    return sum(1 << entry for entry in set(entries))


def _waves(level: Level) -> Table[WavePlan]:
    plans, villagers = WavePlan.table(len(level.schedule)), 0
    for number, (second, wave) in enumerate(level.schedule):
        entries = _bits(level.entries_of(wave))
        sides = min(wave.sides, entries.bit_count())
        least, most = (percent / 100 for percent in wave.cavalry)
        party = _bits(wave.gates), wave.villagers, villagers
        plans[number] = ticks(second), wave.raiders, sides, entries, least, most, ticks(wave.spread), *party
        villagers += wave.villagers
    return plans


def _arms(mode: Mode) -> Table[Arm]:
    table = Arm.table(len(ARMS))
    for weapon, a in ARMS.items():
        hit = a.victims, np.divide(a.wounds, FULL_HEALTH) if mode == Mode.ESCORT else a.kills, a.wounds
        times = map(ticks, (a.reload, a.ambush_reload, a.flight))
        table[weapon] = a.base, a.price, int(a.range**2), *times, *hit
    return table


def _terms(level: Level, first_start: Ints) -> Terms:
    first, lengths = level.waves[0], (geometry.STRAIGHT, geometry.DIAGONAL)
    all_entries = level.entries_of(first.model_copy(update={"entries": ()})) or set(first.entries)
    entries = len(all_entries)
    return Terms.one(
        escort=level.mode == Mode.ESCORT,
        villager_ticks=[ticks(n / geometry.STRAIGHT / rules.VILLAGER_SPEED) for n in lengths],
        width=level.terrain.shape[1] * CELLS_PER_PLOT,
        height=level.terrain.shape[0] * CELLS_PER_PLOT,
        end_tick=ticks(level.seconds),
        intruders=level.intruders,
        start_gold=level.gold.start,
        gold_per_minute=level.gold.per_minute,
        bounty=level.gold.bounty,
        early_call_gold=level.gold.early_call,
        upgrades=level.upgrades,
        build_ticks=ticks(rules.BUILD_SECONDS),
        refund_percent=rules.REFUND_PERCENT,
        price_rise_percent=rules.PRICE_RISE_PERCENT,
        step_ticks=[[ticks(n / geometry.STRAIGHT / body.speed) for n in lengths] for body in BODIES.values()],
        first_start=first_start,
        all_entries=_bits(all_entries),
        drill_rate=first.raiders / ticks(first.spread) * entries / min(first.sides, entries),
    )
