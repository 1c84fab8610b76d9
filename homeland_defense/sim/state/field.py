"""A level and its rules as tables that kernels read. Nothing here changes during a match."""

from collections.abc import Iterable
from typing import Annotated, Any, NamedTuple

import numpy as np

from homeland_defense.content import geometry
from homeland_defense.content.level import Level
from homeland_defense.content.rule_set import MOST_KINDS, MOST_MISSILES, Weapon
from homeland_defense.content.rules import FULL_HEALTH, Move, Role, ticks
from homeland_defense.content.terrain import CELLS_PER_PLOT, Terrain
from homeland_defense.sim.state.walks import Walk, neighbours_of, round_the_house, walks_to
from memas_core.jit.bundles import bundle
from memas_core.jit.compiled import inlined
from memas_core.jit.records import Bytes, Floats, Grid, Ints, Record, Table

NONE = -1
FAR = 2**30
MOVES = len(Move)
AHEAD = int(Move.AHEAD)
TOWER, PALISADE, DECOY, TRAP, COMPANY = map(int, Role)
LEVELS = 8  # a sense runs from 0 to this
GRADED = 64  # exposures; longer ones are sensed as the last
PLOTS_IN_SIGHT = 9  # its own and those round it, at most
ENTRY_SLOTS = 10  # entries are known by their digit

PerKind = Annotated[Ints, (np.int64, MOST_KINDS)]


class Cell(Record):
    x: Annotated[int, np.int16]
    y: Annotated[int, np.int16]
    distance: Annotated[int, np.int16]  # 0 inside the house
    way_home: Annotated[int, np.int16]  # a heading
    in_yard: bool
    in_ford: bool
    plot: Annotated[int, np.int16]  # or NONE where nothing can be built
    after: Annotated[Ints, (np.int16, MOVES)]  # the cell that each move leads to, or NONE
    in_sight: Annotated[
        Ints, (np.int16, PLOTS_IN_SIGHT)
    ]  # the plots that a raider sees from it, and then NONE
    watchers: int  # bit `plot % 64` for each plot from which some weapon reaches it


class Plot(Record):
    x: int
    y: int


class WavePlan(Record):
    tick: int
    raiders: int
    sides: int
    entries: int  # a bit for each entry that it may come from
    kinds: int  # a bit for each kind in its mix
    least: PerKind  # percentages
    most: PerKind
    spread: int  # ticks
    gates: int  # a bit for each entry that its villagers may come from
    villagers: int
    first_villager: int


class Arm(Record):
    """A tower or an upgrade."""

    base: int
    role: int
    missile: int
    shoots: bool
    disguised: bool
    looks: int  # a bit for each missile that scouts expect of it
    offered: bool
    price: int
    price_rise_percent: int
    most: int
    health: int  # 0 but for a palisade
    speed: float  # walking length a tick
    reach: int  # the squared range
    reload: int  # ticks
    ambush_reload: int
    flight: int
    victims: int
    blast: int  # squared
    kills: Annotated[Floats, (np.float64, MOST_KINDS)]  # the chance, or in an escort the share of full health
    wounds: PerKind


class Terms(Record):
    width: int
    height: int
    kinds: int
    missiles: int
    end_tick: int
    intruders: int
    start_gold: int
    gold_per_minute: int
    bounty: int
    early_call_gold: int
    build_ticks: int
    refund_percent: int
    sales_per_wave: int
    stall_steps: int
    mix_gain: float
    whole_waves: bool
    by_routes: bool  # and then no plan may retrace a raider's steps
    brisk: bool
    solid_towers: bool
    ford_slowness: float
    survival_reward: float
    captains: bool
    captain_bounty: int
    remembers: bool  # this and the next four are of the rule set's memory
    alarm_delay: int
    alarm_ticks: int
    earshot: int  # squared, like every reach
    fade_percent: int
    offered_missiles: int  # a bit for each
    hidden_missiles: int
    missile_reach: Annotated[
        Ints, (np.int64, MOST_MISSILES)
    ]  # what a raider expects of a tower that it fears
    grades: Annotated[Bytes, (np.uint8, GRADED)]  # the level at which each exposure is sensed
    any_wade: bool
    any_shield: bool
    shield_reach: int
    wades: PerKind  # 1 or 0
    chops: PerKind
    shields: Annotated[Floats, (np.float64, (MOST_KINDS, MOST_MISSILES))]
    step_ticks: Annotated[Ints, (np.int64, (MOST_KINDS, 2))]  # [kind, diagonal]
    villager_ticks: Annotated[Ints, (np.int64, 2)]  # [diagonal]
    first_start: Annotated[Ints, (np.int64, ENTRY_SLOTS + 1)]  # each entry's run of `starts`


@bundle
class Field(NamedTuple):
    mode: Any  # the plug-in with the mode's own rules: see sim/modes.py
    terms: Terms
    cells: Table[Cell]  # [y * width + x]
    homeward: Ints  # the reachable cells, nearest to the house first
    starts: Ints  # the cells where raiders appear
    plots: Table[Plot]
    waves: Table[WavePlan]
    arms: Table[Arm]
    marches: Grid[Walk]  # [plot, cell]: a company's way to each plot; empty if there is none
    neighbours: Ints  # [cell, heading]; the mode makes this and the next two
    walks: Grid[Walk]  # [goal, cell]
    waypoints: Ints  # the cells by way of which a route may lead


@inlined
def cell_at(field: Field, x: int, y: int) -> int:
    return y * field.terms.width + x


@inlined
def within(field: Field, cell: int, x: int, y: int, reach: int) -> bool:
    """`reach` is a squared distance."""
    dx, dy = field.cells[cell].x - x, field.cells[cell].y - y
    return dx * dx + dy * dy <= reach


@inlined
def apart(cells: Table[Cell], a: int, b: int) -> int:
    """The squared distance between two cells."""
    dx, dy = cells[a].x - cells[b].x, cells[a].y - cells[b].y
    return int(dx * dx + dy * dy)


def new_field(level: Level, mode: Any) -> Field:
    cells = _cells(level)
    reachable = np.flatnonzero(cells["distance"] >= 0)
    starts = [_starts(level, entry, cells) for entry in range(ENTRY_SLOTS)]
    x, y = np.transpose([geometry.plot_centre(plot) for plot in level.plots])
    arms = _arms(level)
    reached = (cells["x"][:, None] - x) ** 2 + (cells["y"][:, None] - y) ** 2 <= arms["reach"][
        arms["offered"]
    ].max()
    cells["watchers"] = np.bitwise_or.reduce(reached << np.arange(len(x)) % 64, axis=1)
    width, marching = (
        level.terrain.shape[1] * CELLS_PER_PLOT,
        any(w.arms.role == COMPANY for w in level.offered),
    )
    return Field(
        mode,
        _terms(level, np.cumsum([0, *map(len, starts)])),
        cells,
        reachable[np.argsort(cells["distance"][reachable], kind="stable")],
        np.array([cell for run in starts for cell in run], np.int64),
        Plot.table(len(x), x=x, y=y),
        _waves(level),
        arms,
        walks_to(y * width + x if marching else [], round_the_house(level.terrain), width),
        *mode.walks_of(level, cells),
    )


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
    plots = np.full(level.terrain.shape, NONE)
    plots[tuple(np.transpose(level.plots))] = np.arange(len(level.plots))
    ground, plot = (grid[y // CELLS_PER_PLOT, x // CELLS_PER_PLOT] for grid in (level.terrain, plots))
    places = {"in_yard": ground == Terrain.YARD, "in_ford": ground == Terrain.FORD, "plot": plot}
    places["in_sight"] = _in_sight(plots, x, y, level.rules.memory.sight if level.rules.memory else 0)
    return Cell.table(len(index), x=x, y=y, distance=far, way_home=way_home, after=after, **places)


def _in_sight(plots: Ints, x: Ints, y: Ints, sight: float) -> Ints:
    around = np.indices((3, 3)).reshape(2, -1) - 1
    rows, columns = (
        axis[:, None] // CELLS_PER_PLOT + steps for axis, steps in zip((y, x), around, strict=True)
    )
    south, east = rows * CELLS_PER_PLOT + 1 - y[:, None], columns * CELLS_PER_PLOT + 1 - x[:, None]
    near = np.pad(plots, 1, constant_values=NONE)[rows + 1, columns + 1]
    seen = np.where(south**2 + east**2 <= int(sight**2), near, NONE)
    return np.take_along_axis(seen, np.argsort(seen == NONE, axis=1, kind="stable"), axis=1)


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


def _missile_bits(level: Level, weapons: Iterable[Weapon]) -> int:
    return _bits(level.rules.missiles.index(weapon.arms.missile) for weapon in weapons if weapon.arms.missile)


def _waves(level: Level) -> Table[WavePlan]:
    plans, villagers = WavePlan.table(len(level.schedule)), 0
    for plan, (second, wave) in zip(plans, level.schedule, strict=True):
        plan.tick, plan.raiders, plan.spread = ticks(second), wave.raiders, ticks(wave.spread)
        plan.entries, plan.gates = _bits(level.entries_of(wave)), _bits(wave.gates)
        plan.sides = min(wave.sides, len(level.entries_of(wave)))
        for word, bounds in wave.shares.items():
            kind = level.rules.kind(word)
            plan.kinds |= 1 << kind
            plan.least[kind], plan.most[kind] = bounds
        plan.villagers, plan.first_villager = wave.villagers, villagers
        villagers += wave.villagers
    return plans


def _arms(level: Level) -> Table[Arm]:
    rules = level.rules
    table = Arm.table(len(rules.weapons))
    for arm, weapon in zip(table, rules.weapons, strict=True):
        arms = weapon.arms
        arm.base, arm.role, arm.most = weapon.base, arms.role, arms.most
        arm.missile = rules.missiles.index(arms.missile) if arms.missile else 0
        looks_like = {DECOY: [w for w in level.offered if w.arms.role == TOWER], TRAP: []}.get(
            arms.role, [weapon]
        )
        arm.shoots, arm.disguised = arms.role not in (PALISADE, DECOY), arms.disguised
        arm.looks = _missile_bits(level, looks_like)
        arm.price_rise_percent = (rules if arms.price_rise_percent is None else arms).price_rise_percent or 0
        arm.health, arm.speed = (
            arms.health * (arms.role == PALISADE),
            arms.speed * geometry.STRAIGHT / ticks(1),
        )
        arm.offered = weapon.base in level.offered and (level.upgrades or weapon == weapon.base)
        arm.price, arm.victims, arm.reach, arm.blast = (
            arms.price,
            arms.victims,
            int(arms.range**2),
            int(arms.blast**2),
        )
        arm.reload, arm.ambush_reload, arm.flight = map(ticks, (arms.reload, arms.ambush_reload, arms.flight))
        arm.kills[: len(rules.kinds)] = [arms.harm(kind, level.mode) for kind in rules.kinds]
        arm.wounds = np.round(arm.kills * FULL_HEALTH)
    return table


def _terms(level: Level, first_start: Ints) -> Terms:
    rules = level.rules

    def step_ticks(speed: float) -> list[int]:
        return [
            ticks(length / geometry.STRAIGHT / speed) for length in (geometry.STRAIGHT, geometry.DIAGONAL)
        ]

    terms = Terms.one(
        width=level.terrain.shape[1] * CELLS_PER_PLOT,
        height=level.terrain.shape[0] * CELLS_PER_PLOT,
        kinds=len(rules.kinds),
        missiles=len(rules.missiles),
        end_tick=ticks(level.seconds),
        intruders=level.intruders,
        start_gold=level.gold.start,
        gold_per_minute=level.gold.per_minute,
        bounty=level.gold.bounty,
        early_call_gold=level.gold.early_call,
        build_ticks=ticks(rules.build_seconds),
        villager_ticks=step_ticks(rules.villager_speed),
        first_start=first_start,
        captains=level.captains,
        by_routes=rules.raiders_choose == "routes",
        shield_reach=rules.shield_reach**2,
        any_wade=any(kind.body.wades for kind in level.kinds),
        any_shield=any(kind.body.shields for kind in level.kinds),
        offered_missiles=_missile_bits(level, level.offered),
        hidden_missiles=_missile_bits(level, (w for w in rules.weapons if w.arms.role == TRAP)),
        # Exposure saturates as the odds of dying do.
        grades=np.round(LEVELS * (1.0 - np.cumprod([1.0] + [rules.exposure_scale] * (GRADED - 1)))),
        **rules.model_dump(include=Terms.__annotations__.keys() - {"shield_reach"}),
    )
    for kind in rules.kinds:
        body = kind.body
        terms.step_ticks[kind], terms.chops[kind] = step_ticks(body.speed), body.chops
        terms.wades[kind] = body.wades and kind in level.kinds
        terms.shields[kind, : len(rules.missiles)] = [
            body.shields.get(missile, 0) for missile in rules.missiles
        ]
    for number, missile in enumerate(rules.missiles):
        terms.missile_reach[number] = (
            next(a.range for a in rules.towers.values() if a.missile == missile) ** 2
        )
    if memory := rules.memory:
        terms.remembers, terms.fade_percent = True, memory.fade_percent
        terms.alarm_delay, terms.alarm_ticks = ticks(memory.alarm_delay), ticks(memory.alarm_seconds)
        terms.earshot = int(memory.earshot**2)
    return terms
