"""Raiders on the move."""

from homeland_defense.sim.state.events import Happening
from homeland_defense.sim.state.field import NONE, Field
from homeland_defense.sim.state.world import Status, World, succeed, tell
from memas_core.jit.compiled import inlined

DITHER_REVISITS = 2  # a raid dithers if it steps onto its own trail so many times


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
    world.state.steps += 1
    world.state.imitated_steps += raider.copying != NONE
    world.trails[index, raider.steps] = raider.cell
    tell(world, Happening.STEPPED, index, NONE, raider.cell, raider.copying)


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
            succeed(state, raider)
            state.intruders += 1
            tell(world, Happening.ENTERED, index, NONE, raider.cell, NONE)
        elif raider.steps == field.terms.stall_steps:
            raider.status = Status.GAVE_UP
            tell(world, Happening.GAVE_UP, index, NONE, raider.cell, NONE)
        else:
            return
    state.lately_ended[raider.kind] += 1
    state.stalled += raider.status == Status.GAVE_UP or raider.revisits >= DITHER_REVISITS
