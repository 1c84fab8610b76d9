"""Villagers on the move: their parties, their orders, their capture, and how an escort ends."""

from homeland_defense.sim.state.commands import Order, Refusal
from homeland_defense.sim.state.events import Happening
from homeland_defense.sim.state.field import ENTRY_SLOTS, FAR, NONE, Field, apart
from homeland_defense.sim.state.villagers import FORESIGHT, WAYPOINTS, Villager, Whereabouts
from homeland_defense.sim.state.world import POOLS, Status, World, queue_up, succeed, tell
from memas_core.jit.compiled import inlined, routine
from memas_core.jit.rng import below

GRASP = 2  # the squared distance at which a raider seizes a villager
VEERING_STEPS = 3  # that a villager who is not heading home is expected to keep on
REHEARSERS = 2  # of each pool, so that a rehearsal is about as crowded as a wave


@inlined
def is_exposed(field: Field, villager: Villager) -> bool:
    """Nobody is seized inside the yard's wall, for no tower could guard the last steps to the door."""
    return villager.status == Whereabouts.OUTSIDE and not field.cells[villager.nearest].in_yard


@routine
def gather_party(field: Field, world: World) -> None:
    """The next wave's villagers come to one of its gates, where they can be given orders."""
    plan, first_start, gate = field.waves[world.state.waves], field.terms.first_start, 0
    while not plan.gates >> gate & 1:
        gate = below(world.wave_stream, ENTRY_SLOTS)
    world.state.next_gate = gate
    places = first_start[gate + 1] - first_start[gate]
    for member in range(plan.villagers):
        villager = world.villagers[plan.first_villager + member]
        cell = field.starts[first_start[gate] + (2 * member + 1) * places // (2 * plan.villagers)]
        villager.status, villager.heading = Whereabouts.WAITING, field.cells[cell].way_home
        villager.origin = villager.cell = villager.nearest = cell


@routine
def send_party(field: Field, world: World) -> None:
    plan = field.waves[world.state.waves]
    for index in range(plan.first_villager, plan.first_villager + plan.villagers):
        villager = world.villagers[index]
        villager.status = Whereabouts.OUTSIDE
        tell(world, Happening.APPEARED, NONE, NONE, villager.cell, index)


@routine
def refusal_to_lead(field: Field, world: World, order: int, index: int, cell: int) -> Refusal:
    if not 0 <= index < len(world.villagers):
        return Refusal.NO_VILLAGER
    villager = world.villagers[index]
    if villager.status != Whereabouts.WAITING and villager.status != Whereabouts.OUTSIDE:
        return Refusal.NO_VILLAGER
    if not 0 <= cell < len(field.cells) or field.cells[cell].distance < 0:
        return Refusal.NO_WAY
    return Refusal.LONG_WAY if order == Order.LEAD_ON and villager.goals == WAYPOINTS else Refusal.NONE


@routine
def lead(world: World, order: int, index: int, cell: int) -> None:
    villager = world.villagers[index]
    if order == Order.LEAD:
        villager.goals = 0
    villager.goal[villager.goals] = cell
    villager.goals += 1


def heading_for(field: Field, cell: int, goal: int) -> int:
    """A villager's next step. Any goal by the house's door means home."""
    homeward = field.cells[goal].distance == 0
    return field.cells[cell].way_home if homeward else field.walks[goal, cell].heading


_heading_for = routine(heading_for)


@routine
def step_on(field: Field, villager: Villager, now: int) -> None:
    """Begin the next step of its orders, or stand."""
    while villager.goals and villager.goal[0] == villager.cell:
        villager.goals -= 1
        for waypoint in range(villager.goals):
            villager.goal[waypoint] = villager.goal[waypoint + 1]
    was_standing = villager.origin == villager.cell
    villager.origin, villager.left, villager.arrives = villager.cell, now, now + 1
    if villager.goals:
        villager.heading = _heading_for(field, villager.cell, villager.goal[0] + 0)
        villager.cell = field.neighbours[villager.cell, villager.heading]
        villager.arrives = now + field.terms.villager_ticks[villager.heading & 1]
    if villager.goals or not was_standing or not villager.foreseen:
        foresee(field, villager)


@routine
def foresee(field: Field, villager: Villager) -> None:
    """From what can be seen, never from its orders: on for a little as it is going, then home."""
    cell, ticks, steps = villager.cell, villager.arrives - villager.left, 0
    veering = villager.origin != cell and villager.heading != field.cells[villager.origin].way_home
    while steps < FORESIGHT:
        villager.ahead[steps], villager.after[steps] = cell, ticks
        steps += 1
        if field.cells[cell].in_yard:
            break
        veering = veering and steps <= VEERING_STEPS and field.neighbours[cell, villager.heading] != NONE
        heading = villager.heading if veering else field.cells[cell].way_home
        cell, ticks = field.neighbours[cell, heading], ticks + field.terms.villager_ticks[heading & 1]
    villager.foreseen = steps


@routine
def settle(world: World, index: int, captor: int, caught: bool) -> None:
    villager = world.villagers[index]
    villager.status = Whereabouts.CAUGHT if caught else Whereabouts.SAFE
    world.state.intruders += caught
    world.state.safe += not caught
    tell(world, Happening.CAUGHT if caught else Happening.SAFE, captor, NONE, villager.nearest, index)


@routine
def seize(field: Field, world: World, index: int) -> None:
    """Raiders see how near a villager is, and one who can reach it carries it off, unless a fatal shot is coming."""
    state, villager = world.state, world.villagers[index]
    for slot in range(state.afield):
        raider = world.raiders[world.afield[slot]]
        if raider.status == Status.AFIELD:
            gap = apart(field.cells, raider.nearest, villager.nearest)
            raider.gap = min(raider.gap, gap)
            if gap <= GRASP and not raider.doomed:
                succeed(world, raider)
                if not state.rehearsal:  # where every raider has its own chance at each villager
                    settle(world, index, world.afield[slot], True)
                    return


@routine
def move_villagers(field: Field, world: World) -> None:
    """An escort's own part of a tick."""
    state, now = world.state, world.state.tick
    hunters = state.afield + state.all_waiting
    for slot in range(state.afield):
        world.raiders[world.afield[slot]].gap = FAR
    last_wave = state.waves == len(field.waves) and not state.rehearsal
    outside = exposed = 0
    for index in range(len(world.villagers)):
        villager = world.villagers[index]
        if villager.status != Whereabouts.OUTSIDE:
            continue
        if 2 * now >= villager.left + villager.arrives:
            villager.nearest = villager.cell
        if field.cells[villager.nearest].distance == 0 or (last_wave and not hunters):
            settle(world, index, NONE, False)
        elif last_wave and now + state.hurried >= field.terms.end_tick:
            settle(world, index, NONE, is_exposed(field, villager))
        else:
            if now >= villager.arrives:
                step_on(field, villager, now)
                if villager.origin != villager.cell:
                    tell(world, Happening.WALKED, NONE, NONE, villager.cell, index)
            if is_exposed(field, villager):
                seize(field, world, index)
        outside += villager.status == Whereabouts.OUTSIDE
        exposed += is_exposed(field, villager)
    if not exposed:
        withdraw(world)
    state.over = last_wave and not outside


@routine
def withdraw(world: World) -> None:
    """Nobody is left to hunt."""
    for pool in range(POOLS):
        queue_up(world.state, pool, -world.state.waiting[pool])
    for slot in range(world.state.afield):
        raider = world.raiders[world.afield[slot]]
        if raider.status == Status.AFIELD:
            raider.status = Status.WITHDREW
            tell(world, Happening.WITHDREW, world.afield[slot], NONE, raider.nearest, NONE)


@routine
def imagine_party(field: Field, world: World, rehearsal: World) -> None:
    """For a rehearsal, the villagers who are in sight walk straight home, and raiders take turns."""
    for pool in range(POOLS):
        queue_up(rehearsal.state, pool, min(0, REHEARSERS - rehearsal.state.waiting[pool]))
    for index in range(len(world.villagers)):
        rehearsal.villagers[index] = world.villagers[index]
        villager = rehearsal.villagers[index]
        if villager.status == Whereabouts.WAITING:
            villager.status = Whereabouts.OUTSIDE
        villager.goals, villager.goal[0] = 1, field.homeward[0]
        villager.left = villager.arrives = 0
