"""Hunters on the move: taking up a plan, keeping to it, and what it earned."""

from homeland_defense.sim.battle.movement import is_solid, step_along, stride
from homeland_defense.sim.escort.parties import is_exposed
from homeland_defense.sim.escort.senses import (
    LURK,
    WAIT_TICKS,
    imagine,
    next_heading,
    place_of,
    split,
    spot_quarries,
)
from homeland_defense.sim.state.field import AHEAD, NONE, Field
from homeland_defense.sim.state.world import Raider, Status, World, pool_of, queue_up
from memas_core.jit.compiled import routine

RUSH = AHEAD  # the plan to chase the nearest villager, straight
LURK_TICKS = 20
SPARE_TICKS = 20  # that a hunter keeps to a plan after the meeting should have come,
MOST_PLAN_TICKS = 60  # but it thinks again at least so often
SLIPPED = 10  # the walking length by which a quarry is nearer home than the place to meet it


@routine
def reward(field: Field, raider: Raider) -> float:
    """1 for a catch and 0 for falling. A plan that came to nothing is worth what can still be done."""
    if raider.status == Status.ENTERED:
        return 1.0
    return 0.0 if raider.status == Status.FELL else field.terms.survival_reward


@routine
def take_up(field: Field, world: World, raider: Raider, plan: int) -> None:
    which, mark, raider.move = split(plan)
    now = world.state.tick
    raider.plan, raider.planned = plan, raider.steps
    raider.quarry = raider.place = NONE
    raider.patience = now + LURK_TICKS
    if plan != LURK:
        raider.quarry = raider.quarries[which]
        villager, ticks = world.villagers[raider.quarry], imagine(field, world, raider, plan)[0]
        raider.place = place_of(villager, mark)
        raider.patience = now + min(MOST_PLAN_TICKS, SPARE_TICKS + max(0, ticks))


@routine
def keeps_to_plan(field: Field, world: World, raider: Raider) -> bool:
    """A hunter chooses again when its time is up, or its quarry is gone or has slipped past."""
    if not raider.chose or raider.rethinks or world.state.tick >= raider.patience:
        return False
    if raider.quarry == NONE:
        return True
    villager = world.villagers[raider.quarry]
    slipped = (
        raider.place != NONE
        and field.cells[villager.cell].distance + SLIPPED < field.cells[raider.place].distance
    )
    return is_exposed(field, villager) and not slipped


@routine
def rush(field: Field, world: World, raider: Raider) -> None:
    spot_quarries(field, world, raider)
    raider.plan, raider.move, raider.quarry, raider.place = RUSH, AHEAD, raider.quarries[0], NONE


@routine
def pursue(field: Field, world: World, index: int) -> None:
    """Start the next step of its plan."""
    raider, heading, aim = world.raiders[index], NONE, NONE
    if raider.quarry != NONE:
        prey, steps = world.villagers[raider.quarry].cell, raider.steps - raider.planned
        heading = next_heading(field, raider.cell, prey, raider.place, raider.move, steps)
        aim = prey if raider.place == NONE else raider.place
    cell = raider.cell if heading == NONE else field.neighbours[raider.cell, heading]
    if heading != NONE and not (cell == aim and is_solid(field, world, cell)):
        step_along(field, world, index, field.walks[aim], heading, cell)
    else:
        facing = field.cells[raider.cell].way_home if raider.heading == NONE else raider.heading
        stride(world, index, raider.cell, facing, WAIT_TICKS)


@routine
def come_back(world: World, raider: Raider) -> None:
    """A raid that did not end in death is followed by another, for as long as villagers are outside."""
    survived = raider.status == Status.ENTERED or raider.status == Status.GAVE_UP
    if survived and not world.state.rehearsal:
        queue_up(world.state, pool_of(raider), 1)
