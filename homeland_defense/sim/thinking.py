"""Where the siege meets the minds: raiders learn from each step that they took, and choose the next."""

from homeland_defense.sim.field import NONE, Field
from homeland_defense.sim.geometry import DIAGONAL, STRAIGHT
from homeland_defense.sim.marching import march
from homeland_defense.sim.senses import AHEAD, sense
from homeland_defense.sim.world import Raider, Status, World
from memas_core.acting import act, begin, finish, learn
from memas_core.compiled import inlined
from memas_core.society import Society


@inlined
def reward(field: Field, raider: Raider) -> float:
    """1 for getting in and 0 for falling; on the way, by how directly the step led home."""
    if raider.status == Status.ENTERED:
        return 1.0
    if raider.status == Status.FELL:
        return 0.0
    gained = field.cells[raider.origin].distance - field.cells[raider.cell].distance
    return 1.0 - field.terms.slope * (1.0 - gained / (DIAGONAL if raider.heading & 1 else STRAIGHT))


@inlined
def think(field: Field, world: World, society: Society, index: int) -> None:
    raider = world.raiders[index]
    ended = raider.status == Status.FELL or raider.status == Status.ENTERED
    if not ended:
        sense(field, world, raider.report, raider.cell, raider.heading)
    if raider.steps == 0:
        begin(society, index)
    else:
        learn(society, index, reward(field, raider), world.senses, world.possible, ended)
    if raider.status == Status.AFIELD:
        move, me = act(society, index, world.senses, world.possible), society.agents[index]
        march(field, world, index, move, me.teacher if me.imitated else NONE)
    else:
        finish(society, index, raider.status == Status.ENTERED)


@inlined
def choose_moves(field: Field, world: World, society: Society) -> None:
    for slot in range(world.state.due):
        index = world.due[slot]
        raider = world.raiders[index]
        if not world.state.rushing:
            think(field, world, society, index)
        elif raider.status == Status.AFIELD:
            march(field, world, index, AHEAD, NONE)
        if raider.status != Status.AFIELD:
            raider.status = Status.IN_CAMP
