"""Raiders on the move."""

from homeland_defense.content.rules import TICKS_PER_SECOND
from homeland_defense.sim.battle.pieces import pull_down
from homeland_defense.sim.state.events import Happening
from homeland_defense.sim.state.field import DECOY, NONE, TOWER, Field
from homeland_defense.sim.state.walks import Walk, step_length
from homeland_defense.sim.state.world import Status, World, succeed, tell
from memas_core.jit.compiled import inlined, routine
from memas_core.jit.records import Table

DITHER_REVISITS = 2  # a raid dithers if it steps onto its own trail so many times
CHOP_TICKS = 5


@inlined
def stride(world: World, index: int, cell: int, heading: int, ticks: int) -> None:
    """Start a step. A raider who waits strides to its own cell."""
    raider, now = world.raiders[index], world.state.tick
    raider.origin, raider.cell, raider.heading = raider.cell, cell, heading
    raider.left, raider.arrives = now, now + ticks
    revisit = False
    for step in range(raider.steps):
        revisit |= world.trails[index, step] == raider.cell
    raider.revisits += revisit and cell != raider.origin
    raider.steps += 1
    raider.walked += step_length(heading) * (cell != raider.origin)
    raider.chopping = False
    world.state.steps += 1
    world.state.imitated_steps += raider.copying != NONE
    world.trails[index, raider.steps] = raider.cell
    tell(world, Happening.STEPPED, index, NONE, raider.cell, raider.copying)


@inlined
def is_solid(field: Field, world: World, cell: int) -> bool:
    """A tower fills the middle cell of its plot, so no row of towers closes a way."""
    here = field.cells[cell]
    if not field.terms.solid_towers or here.plot == NONE or world.slots[here.plot] == NONE:
        return False
    tower = world.towers[world.slots[here.plot]]
    role = field.arms[tower.weapon].role
    return here.x == tower.x and here.y == tower.y and role in (TOWER, DECOY)


@routine
def step_along(field: Field, world: World, index: int, walks: Table[Walk], heading: int, cell: int) -> None:
    """Step to a neighbouring cell, unless a tower or a palisade is in the way. `walks` lead to the raider's goal."""
    raider, plot = world.raiders[index], field.cells[cell].plot + 0
    slot = NONE if plot == NONE or plot == field.cells[raider.cell].plot else world.slots[plot]
    if slot != NONE and world.towers[slot].health and world.towers[slot].finished <= world.state.tick:
        chop(field, world, index, heading, slot)
        return
    if is_solid(field, world, cell):
        left, right = (
            field.neighbours[raider.cell, (heading - 1) & 7],
            field.neighbours[raider.cell, (heading + 1) & 7],
        )
        goes_left = 2 * walks[left].length + index % 2 <= 2 * walks[right].length
        heading, cell = ((heading - 1) & 7, left) if goes_left else ((heading + 1) & 7, right)
    ticks = field.terms.step_ticks[raider.kind, heading & 1]
    if field.cells[cell].in_ford and not field.terms.wades[raider.kind]:
        ticks = int(ticks * field.terms.ford_slowness)
    stride(world, index, cell, heading, ticks)


@routine
def chop(field: Field, world: World, index: int, heading: int, slot: int) -> None:
    """It is no step, so nobody gives up for it. A raider thinks again once at each palisade."""
    raider, palisade, now = world.raiders[index], world.towers[slot], world.state.tick
    raider.origin, raider.heading, raider.left, raider.arrives = raider.cell, heading, now, now + CHOP_TICKS
    raider.rethinks, raider.wall, raider.chopping = raider.wall != palisade.plot, palisade.plot, True
    palisade.health -= max(1, field.terms.chops[raider.kind] * CHOP_TICKS // TICKS_PER_SECOND)
    tell(world, Happening.CHOPPED, index, palisade.plot, raider.cell, max(0, palisade.health))
    if palisade.health <= 0:
        tell(world, Happening.BROKEN, index, palisade.plot, raider.cell, NONE)
        pull_down(world, slot)


@inlined
def advance_raiders(field: Field, world: World) -> None:
    """Move everyone on, list those who are due to learn or choose, and take finished raids off the field."""
    state, staying = world.state, 0
    state.due = 0
    for slot in range(state.afield):
        index = world.afield[slot]
        raider = world.raiders[index]
        if raider.status == Status.AFIELD and 2 * state.tick >= raider.left + raider.arrives:
            raider.nearest = raider.cell
        if raider.status != Status.AFIELD or raider.arrives == state.tick:
            world.due[state.due] = index
            state.due += 1
            arrive(field, world, index)
        if raider.status == Status.AFIELD:
            world.afield[staying] = index
            staying += 1
    state.afield = staying


@inlined
def arrive(field: Field, world: World, index: int) -> None:
    state, raider = world.state, world.raiders[index]
    if raider.status == Status.AFIELD:
        if field.mode.has_got_in(field, raider):
            succeed(world, raider)
            state.intruders += 1
            tell(world, Happening.ENTERED, index, NONE, raider.cell, NONE)
        elif raider.steps == field.terms.stall_steps:
            raider.status = Status.GAVE_UP
            tell(world, Happening.GAVE_UP, index, NONE, raider.cell, NONE)
        else:
            return
    state.lately_ended[raider.kind] += 1
    state.stalled += raider.status == Status.GAVE_UP or raider.revisits >= DITHER_REVISITS
