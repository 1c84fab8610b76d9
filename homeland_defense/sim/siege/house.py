"""What every siege has, however its raiders find their way: a house to get into, and hits that kill by chance."""

from homeland_defense.sim.state.commands import Refusal
from homeland_defense.sim.state.field import Arm, Field
from homeland_defense.sim.state.world import Raider, World
from memas_core.jit.compiled import inlined
from memas_core.jit.rng import uniform


@inlined
def distance_to_go(field: Field, raider: Raider) -> int:
    return field.cells[raider.nearest].distance


@inlined
def has_got_in(field: Field, raider: Raider) -> bool:
    return field.cells[raider.cell].distance == 0


@inlined
def is_felled(world: World, raider: Raider, arm: Arm) -> bool:
    return uniform(world.stream) < arm.kills[raider.kind]


@inlined
def end_tick(field: Field, world: World) -> None:
    state, terms = world.state, field.terms
    cleared = terms.brisk and state.waves == len(field.waves) and not (state.afield or state.all_waiting)
    fallen = state.intruders >= terms.intruders and not state.plays_on
    state.over = cleared or fallen or state.tick + state.hurried >= terms.end_tick


@inlined
def refusal_to_lead(field: Field, world: World, order: int, villager: int, cell: int) -> Refusal:
    return Refusal.NO_VILLAGER
