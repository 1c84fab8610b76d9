"""The mode of a siege whose raiders choose among whole routes: by way of one waypoint, and then home.

A raider is shown the shortest route, and those that are quietest by several measures, none of which knows what kills
whom. It senses how much of each lies under each missile, and its mind chooses. It chooses again at the waypoint,
and whenever it learns something new.
"""

from typing import Any

import numpy as np

from homeland_defense.content.geometry import STRAIGHT
from homeland_defense.content.rule_set import MOST_MISSILES, RuleSet
from homeland_defense.sim.battle import exposure
from homeland_defense.sim.battle.hooks import nothing
from homeland_defense.sim.battle.memory import TRODDEN, picture
from homeland_defense.sim.battle.movement import step_along
from homeland_defense.sim.battle.scouting import count_of, show
from homeland_defense.sim.siege import house, waypoints
from homeland_defense.sim.siege.turning import tell_if_turned
from homeland_defense.sim.state.field import NONE, Field
from homeland_defense.sim.state.world import ALARMED, FEARED, SCOUTED, WALLS, Raider, Status, World
from memas_core.jit.compiled import inlined, routine
from memas_core.society import Society

HOME = 0  # the goal of a raider with no waypoint
SHORTEST, QUIETEST, DARING, UNWALLED, AVOIDING = range(5)  # the options; the last repeats for each missile
SPARE_LENGTH = 16 * STRAIGHT  # a raid may be twice the direct way and so much more,
LONGEST = 104 * STRAIGHT  # but never longer than this
DETOUR_STEP = 10 * STRAIGHT  # beyond the shortest route, for each level of that sense
MOST_DETOUR = 2  # levels

# How the quietest routes are found. Each is the cost of one cell; the first, of a cell under the missile to avoid.
FIRE_COST, WALK_COST, WALL_COST, OTHER_MISSILE_COST = 250, 30, 250, 30
GOAL_BITS = 8  # a bid is a cost with its goal in the lowest bits, so that finding the best needs no branch
NO_BID = 2**62

walks_of = waypoints.walks_of
has_got_in, is_felled = house.has_got_in, house.is_felled
end_tick, refusal_to_lead = house.end_tick, house.refusal_to_lead
announce_wave = begin_wave = move_others = stage_rehearsal = come_back = lead = nothing


def sense_names(rules: RuleSet) -> list[str]:
    return [*exposure.sense_names(rules), "detour"]


def option_names(rules: RuleSet) -> list[str]:
    return [
        "shortest",
        "quietest",
        "daring",
        "unwalled",
        *(f"avoiding {missile}" for missile in rules.missiles),
    ]


def banks(rules: RuleSet) -> tuple[int, ...]:
    """A route is judged by its senses alone, in the bank where minds that chose steps learned to go straight on."""
    return (2,) * len(option_names(rules))


@inlined
def home_row(field: Field, raider: Raider) -> int:
    """Of `field.walks`. The waypoints' rows follow it."""
    return len(field.walks) // 2 if field.terms.wades[raider.kind] else 0


@inlined
def distance_to_go(field: Field, raider: Raider) -> int:
    return field.walks[home_row(field, raider), raider.nearest].length


@inlined
def way_on(field: Field, raider: Raider, cell: int, goal: int) -> tuple[int, int]:
    """The next cell of a route, and the goal from there."""
    walk = field.walks[home_row(field, raider) + goal, cell]
    if walk.length == 0:
        return field.walks[home_row(field, raider), cell].next + 0, HOME
    return walk.next + 0, goal


@inlined
def length_of(field: Field, raider: Raider, goal: int) -> int:
    """NONE for a route that is not offered, being too long or awkward. A raider may always keep to its own."""
    row = home_row(field, raider)
    leg = field.walks[row + goal, raider.cell]
    if goal == HOME:
        return leg.length + 0
    length = leg.length + field.walks[row, field.waypoints[goal - 1]].length
    too_long = raider.walked + length > min(LONGEST, 2 * raider.direct + SPARE_LENGTH)
    return NONE if goal != raider.goal and (leg.awkward or too_long) else length


@inlined
def trace(field: Field, world: World, raider: Raider, goal: int) -> tuple[int, int, int, int]:
    """A route's sums of the view. Its cells are unsigned, which spares each step the check for a negative index."""
    row, view = home_row(field, raider), world.known
    scouted = alarmed = feared = walls = 0
    for leg in range(goal == HOME, 2):
        walks = field.walks[row if leg else row + goal]
        # Starting the way home from the list of waypoints lets the processor begin it before the first leg is done.
        cell: Any = np.uint64(field.waypoints[goal - 1] if leg and goal != HOME else raider.cell)
        while walks[cell].length > 0:
            cell = np.uint64(walks[cell].next)
            scouted, alarmed = scouted + view[cell, SCOUTED], alarmed + view[cell, ALARMED]
            feared, walls = feared + view[cell, FEARED], walls + view[cell, WALLS]
    return scouted, alarmed, feared, walls


@inlined
def bid(world: World, option: int, goal: int, cost: int) -> None:
    world.bids[option] = min(world.bids[option], cost << GOAL_BITS | goal)


@inlined
def weigh(field: Field, world: World, raider: Raider, goal: int, length: int) -> None:
    """Let one route bid for every option."""
    scouted, alarmed, feared, walls = trace(field, world, raider, goal)
    if walls >= TRODDEN and goal != raider.goal:
        return
    known = seen = 0
    for missile in range(MOST_MISSILES):
        seen += count_of(scouted, missile)
        known += count_of(alarmed, missile) + count_of(feared, missile)
    known, walls, walking = known + seen, walls & TRODDEN - 1, WALK_COST // STRAIGHT * length
    bid(world, SHORTEST, goal, length)
    bid(world, QUIETEST, goal, walking + WALL_COST * walls + FIRE_COST * known)
    bid(world, DARING, goal, walking + FIRE_COST * seen)  # heeds only what scouts have seen
    bid(world, UNWALLED, goal, walking + 100 * WALL_COST * walls + OTHER_MISSILE_COST * known)
    otherwise = walking + WALL_COST * walls + OTHER_MISSILE_COST * known
    for missile in range(field.terms.missiles):
        if field.terms.offered_missiles >> missile & 1:
            under = count_of(scouted, missile) + count_of(alarmed, missile) + count_of(feared, missile)
            bid(world, AVOIDING + missile, goal, otherwise + FIRE_COST * under)


@routine
def sense(field: Field, world: World, index: int) -> None:
    """Fill `world.senses` and `world.possible`, and note each option's goal. No route retraces the raider's steps."""
    raider = world.raiders[index]
    if raider.steps == 0:
        raider.direct = distance_to_go(field, raider)
    if field.walks[home_row(field, raider) + raider.goal, raider.cell].length <= 0:
        raider.goal = HOME
    picture(field, world, index)
    for option in range(len(world.possible)):
        world.bids[option] = NO_BID
    for goal in range(1 + len(field.waypoints)):
        length = length_of(field, raider, goal)
        if length != NONE:
            weigh(field, world, raider, goal, length)
    for option in range(len(world.possible)):
        goal = NONE if world.bids[option] == NO_BID else world.bids[option] & (1 << GOAL_BITS) - 1
        raider.goals[option], world.possible[option] = goal, goal != NONE
        for earlier in range(option):
            world.possible[option] &= raider.goals[earlier] != goal
        if world.possible[option]:
            scouted, alarmed, feared, walls = trace(field, world, raider, goal)
            last = exposure.grade(field, world, scouted, alarmed, feared, walls % TRODDEN)
            detour = length_of(field, raider, goal) - (world.bids[SHORTEST] >> GOAL_BITS)
            world.grades[last] = min(MOST_DETOUR, detour // DETOUR_STEP)
            show(world, option)


@inlined
def reward(field: Field, raider: Raider) -> float:
    """1 for getting in, and 0 for falling. On the way, what counts is the worth of the routes ahead."""
    if raider.status == Status.ENTERED:
        return 1.0
    return 0.0 if raider.status == Status.FELL else 0.5


@inlined
def keeps_to_plan(field: Field, world: World, raider: Raider) -> bool:
    arrived = (
        raider.goal != HOME and field.walks[home_row(field, raider) + raider.goal, raider.cell].length == 0
    )
    return raider.chose and not arrived and not raider.rethinks


@inlined
def take_up(field: Field, world: World, raider: Raider, option: int) -> None:
    raider.plan, raider.goal, raider.planned = option, raider.goals[option], raider.steps


@inlined
def explain(field: Field, world: World, society: Society, index: int) -> None:
    if field.terms.remembers:
        tell_if_turned(field, world, society, index, home_row(field, world.raiders[index]))


@inlined
def rush(field: Field, world: World, raider: Raider) -> None:
    raider.plan, raider.goal = SHORTEST, HOME


@inlined
def walk(field: Field, world: World, index: int) -> None:
    raider = world.raiders[index]
    walks = field.walks[home_row(field, raider) + raider.goal]
    step_along(field, world, index, walks, walks[raider.cell].heading + 0, walks[raider.cell].next + 0)
