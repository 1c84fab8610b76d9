"""Where the siege meets the minds: raiders learn from each step that they took, and choose the next."""

from homeland_defense.content.geometry import DIAGONAL, STRAIGHT
from homeland_defense.sim.battle.movement import march
from homeland_defense.sim.escort.hunting import come_back, hunt_reward, keeps_to_plan, pursue, take_up
from homeland_defense.sim.escort.senses import sense_plans
from homeland_defense.sim.siege.senses import AHEAD, sense
from homeland_defense.sim.state.field import NONE, Field
from homeland_defense.sim.state.world import Raider, Status, World
from memas_core.acting import act, begin, finish, learn
from memas_core.jit.compiled import inlined
from memas_core.society import Society

DETOUR_COST = 0.85  # the reward lost by a step that leads no nearer to the house


@inlined
def reward(field: Field, raider: Raider) -> float:
    """1 for getting in and 0 for falling; on the way, by how directly the step led home."""
    if field.terms.escort:
        return hunt_reward(raider)
    if raider.status == Status.ENTERED:
        return 1.0
    if raider.status == Status.FELL:
        return 0.0
    gained = field.cells[raider.origin].distance - field.cells[raider.cell].distance
    return 1.0 - DETOUR_COST * (1.0 - gained / (DIAGONAL if raider.heading & 1 else STRAIGHT))


@inlined
def think(field: Field, world: World, society: Society, index: int) -> None:
    raider = world.raiders[index]
    ended = raider.status != Status.AFIELD and raider.status != Status.GAVE_UP
    if not ended and field.terms.escort:
        sense_plans(field, world, raider)
    elif not ended:
        sense(field, world, raider.report, raider.cell, raider.heading)
    if raider.steps == 0:
        begin(society, index)
    else:
        learn(society, index, reward(field, raider), world.senses, world.possible, ended)
    if raider.status == Status.AFIELD:
        move, me = act(society, index, world.senses, world.possible), society.agents[index]
        teacher = me.teacher if me.imitated else NONE
        if field.terms.escort:
            take_up(field, world, raider, move, teacher)
        else:
            march(field, world, index, move, teacher)
    else:
        finish(society, index, raider.status == Status.ENTERED)


@inlined
def choose_moves(field: Field, world: World, society: Society) -> None:
    for slot in range(world.state.due):
        index = world.due[slot]
        raider = world.raiders[index]
        hunting = field.terms.escort and raider.status == Status.AFIELD
        if not world.state.rushing:
            if not (hunting and keeps_to_plan(field, world, raider)):
                think(field, world, society, index)
        elif raider.status == Status.AFIELD and not hunting:
            march(field, world, index, AHEAD, NONE)
        if hunting:
            pursue(field, world, index)
        if raider.status != Status.AFIELD:
            if field.terms.escort:
                come_back(world, raider)
            raider.status = Status.IN_CAMP
