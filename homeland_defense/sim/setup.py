"""Setting up a siege, and giving it the room that its kernels cannot make for themselves."""

from homeland_defense.content.rules import REHEARSAL_TICKS
from homeland_defense.sim.state.field import Field
from homeland_defense.sim.state.world import World, new_world
from homeland_defense.sim.tick import Siege, announce_first_wave, steps_per_tick
from homeland_defense.sim.warband import kinds_of
from memas_core.jit.rng import new_stream
from memas_core.society import Society, with_room_for


def world_for(field: Field, society: Society, seed: int | str, listening: bool = False) -> World:
    world = new_world(field, kinds_of(len(society.agents)), society.agents["newcomer"], seed, listening)
    announce_first_wave(field, world)
    return world


def new_siege(
    field: Field, society: Society, seed: int, *, rehearsing: bool = False, listening: bool = False
) -> Siege:
    """A match for living minds, which it changes. They explore no more than they must."""
    society.stream[:] = new_stream(seed, "match minds")
    society.tally.exploration = society.config.exploration_floor
    world = world_for(field, society, seed, listening)
    world.state.rehearsal_ticks = REHEARSAL_TICKS if rehearsing else 0
    return with_room(Siege(field, world, world_for(field, society, f"{seed}/drill"), society))


def with_room(siege: Siege) -> Siege:
    society = with_room_for(siege.society, 2 * steps_per_tick(len(siege.world.raiders)))
    return siege if society is siege.society else siege._replace(society=society)
