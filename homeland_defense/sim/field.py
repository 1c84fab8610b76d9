"""A level and the rules as tables that kernels read. Nothing here changes during a match."""

from functools import lru_cache
from typing import Annotated, NamedTuple

import numpy as np

from homeland_defense.sim import geometry, rules
from homeland_defense.sim.level import Level
from homeland_defense.sim.rules import ARMS, BODIES, Kind, Move, ticks
from homeland_defense.sim.terrain import CELLS_PER_PLOT, Terrain
from memas_core.records import Floats, Ints, Record, Table

NONE = -1
MOVES = len(Move)
ENTRY_SLOTS = 10  # entries are known by their digit


class Cell(Record):
    x: Annotated[int, np.int16]
    y: Annotated[int, np.int16]
    distance: Annotated[int, np.int16]  # 0 inside the house
    way_home: Annotated[int, np.int16]  # a heading
    after: Annotated[Ints, (np.int16, MOVES)]  # the cell that each move leads to, or NONE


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


class Arm(Record):
    base: int
    price: int
    reach: int  # the squared range
    reload: int
    flight: int
    victims: int
    kills: Annotated[Floats, (np.float64, len(Kind))]


class Terms(Record):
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
    first_start: Annotated[Ints, (np.int64, ENTRY_SLOTS + 1)]  # each entry's run of `starts`
    all_entries: int
    slope: float
    drill_rate: float  # raiders a tick, over all entries, that crowd each as a wave does


class Field(NamedTuple):
    terms: Terms
    cells: Table[Cell]  # [y * width + x]
    homeward: Ints  # the reachable cells, nearest to the house first
    starts: Ints  # the cells where raiders appear
    plots: Table[Plot]
    waves: Table[WavePlan]
    arms: Table[Arm]


@lru_cache(16)
def field_of(level: Level) -> Field:
    cells = _cells(level)
    reachable = np.flatnonzero(cells["distance"] >= 0)
    starts = [_starts(level, entry, cells) for entry in range(ENTRY_SLOTS)]
    x, y = np.transpose([geometry.plot_centre(plot) for plot in level.plots])
    return Field(
        _terms(level, np.cumsum([0, *map(len, starts)])),
        cells,
        reachable[np.argsort(cells["distance"][reachable], kind="stable")],
        np.array([cell for run in starts for cell in run], np.int64),
        Plot.table(len(x), x=x, y=y),
        _waves(level),
        _arms(),
    )


def _cells(level: Level) -> Table[Cell]:
    distance, _ = geometry.distances_home(level.terrain, level.drawn.house)
    y, x = (axis.ravel() for axis in np.indices(distance.shape))
    index, far = np.arange(distance.size), distance.ravel()
    offsets = np.array([[dy * distance.shape[1] + dx] for dx, dy in geometry.HEADINGS])
    neighbours = np.where(geometry.open_steps(level.terrain).reshape(8, -1), index + offsets, NONE)
    # Of the steps that lie on a shortest walk, the way home is the one that points most nearly at the house.
    shortest = (neighbours != NONE) & (far[neighbours] + np.array(geometry.STEP_LENGTHS)[:, None] == far)
    home_x, home_y = geometry.plot_centre(level.drawn.house)
    way_home = np.where(shortest, geometry.alignments(home_x - x, home_y - y), -np.inf).argmax(axis=0)
    after = np.transpose([neighbours[(way_home + move - Move.AHEAD) % 8, index] for move in Move])
    after[far <= 0] = NONE
    return Cell.table(len(index), x=x, y=y, distance=far, way_home=way_home, after=after)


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


def _bits(entries: tuple[int, ...], level: Level) -> int:
    return sum(1 << entry for entry in set(entries or level.drawn.entries))


def _waves(level: Level) -> Table[WavePlan]:
    plans = WavePlan.table(len(level.schedule))
    for number, (second, wave) in enumerate(level.schedule):
        entries = _bits(wave.entries, level)
        sides = min(wave.sides, entries.bit_count())
        least, most = (percent / 100 for percent in wave.cavalry)
        plans[number] = ticks(second), wave.raiders, sides, entries, least, most, ticks(wave.spread)
    return plans


def _arms() -> Table[Arm]:
    table = Arm.table(len(ARMS))
    for weapon, a in ARMS.items():
        table[weapon] = a.base, a.price, int(a.range**2), ticks(a.reload), ticks(a.flight), a.victims, a.kills
    return table


def _terms(level: Level, first_start: Ints) -> Terms:
    first, lengths = level.waves[0], (geometry.STRAIGHT, geometry.DIAGONAL)
    entries = len(level.drawn.entries)
    return Terms.one(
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
        slope=0.7,
        all_entries=_bits((), level),
        drill_rate=first.raiders / ticks(first.spread) * entries / min(first.sides, entries),
    )
