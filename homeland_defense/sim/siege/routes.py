"""The mode of a siege whose raiders choose among whole routes: by way of one waypoint, and then home.

A raider is shown the shortest route, and those that are quietest by several measures, none of which knows what kills
whom. It senses how much of each lies under each missile, and its mind chooses. It chooses again at the waypoint,
and whenever it learns something new.
"""

from homeland_defense.content.geometry import STRAIGHT
from homeland_defense.content.rule_set import RuleSet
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

# How the quietest routes are found. Each is the cost of one cell, against 1 for a cell under the missile to avoid.
WALK_COST, WALL_COST, OTHER_MISSILE_COST = 0.12, 1.0, 0.12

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
    """A route's sums of the view."""
    row, view, cell = home_row(field, raider), world.known, raider.cell
    scouted = alarmed = feared = walls = 0
    for leg in range(goal == HOME, 2):
        walks = field.walks[row if leg else row + goal]
        while walks[cell].length > 0:
            cell = walks[cell].next
            scouted, alarmed = scouted + view[cell, SCOUTED], alarmed + view[cell, ALARMED]
            feared, walls = feared + view[cell, FEARED], walls + view[cell, WALLS]
    return scouted, alarmed, feared, walls


@inlined
def consider(world: World, raider: Raider, option: int, goal: int, cost: float) -> None:
    if raider.goals[option] == NONE or cost < world.costs[option]:
        raider.goals[option], world.costs[option] = goal, cost


@routine
def sense(field: Field, world: World, index: int) -> None:
    """Fill `world.senses` and `world.possible`, and note each option's goal. No route retraces the raider's steps."""
    raider, missiles = world.raiders[index], field.terms.missiles
    if raider.steps == 0:
        raider.direct = distance_to_go(field, raider)
    if field.walks[home_row(field, raider) + raider.goal, raider.cell].length <= 0:
        raider.goal = HOME
    picture(field, world, index)
    for option in range(len(world.possible)):
        raider.goals[option] = NONE
    for goal in range(len(field.walks) // (1 + field.terms.any_wade)):
        length = length_of(field, raider, goal)
        if length == NONE:
            continue
        scouted, alarmed, feared, walls = trace(field, world, raider, goal)
        if walls >= TRODDEN and goal != raider.goal:
            continue
        known = seen = 0
        for missile in range(missiles):
            seen += count_of(scouted, missile)
            known += count_of(alarmed, missile) + count_of(feared, missile)
        known, walls = known + seen, walls % TRODDEN
        walking = WALK_COST * length / STRAIGHT
        consider(world, raider, SHORTEST, goal, float(length))
        consider(world, raider, QUIETEST, goal, walking + WALL_COST * walls + known)
        consider(world, raider, DARING, goal, walking + seen)  # heeds only what scouts have seen
        consider(world, raider, UNWALLED, goal, walking + 100.0 * walls + OTHER_MISSILE_COST * known)
        for missile in range(missiles):
            if field.terms.offered_missiles >> missile & 1:
                under = count_of(scouted, missile) + count_of(alarmed, missile) + count_of(feared, missile)
                cost = walking + WALL_COST * walls + under + OTHER_MISSILE_COST * known
                consider(world, raider, AVOIDING + missile, goal, cost)
    for option in range(len(world.possible)):
        goal = raider.goals[option] + 0
        world.possible[option] = goal != NONE
        for earlier in range(option):
            world.possible[option] &= raider.goals[earlier] != goal
        if world.possible[option]:
            scouted, alarmed, feared, walls = trace(field, world, raider, goal)
            length = length_of(field, raider, goal)
            last = exposure.grade(field, world, scouted, alarmed, feared, walls % TRODDEN)
            world.grades[last] = min(MOST_DETOUR, (length - int(world.costs[SHORTEST])) // DETOUR_STEP)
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
