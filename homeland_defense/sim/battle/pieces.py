"""Putting the defender's pieces on their plots, and taking them off."""

from homeland_defense.content.rules import Priority
from homeland_defense.sim.state.field import NONE, Field
from homeland_defense.sim.state.world import Tower, World
from memas_core.jit.compiled import inlined


@inlined
def place(field: Field, world: World, slot: int, plot: int, ready: int) -> None:
    """`ready` is the tick from which it stands there."""
    tower = world.towers[slot]
    tower.plot, tower.x, tower.y, world.slots[plot] = plot, field.plots[plot].x, field.plots[plot].y, slot
    tower.begun, tower.finished, tower.reloaded = world.state.tick, ready, ready


@inlined
def build(field: Field, world: World, plot: int, weapon: int, price: int) -> None:
    state = world.state
    tower = world.towers[state.towers]
    place(field, world, state.towers, plot, state.tick + field.terms.build_ticks)
    state.towers += 1
    tower.weapon, tower.priority, tower.paid, tower.came_from = weapon, Priority.SUREST, price, NONE
    tower.last_kill, tower.health = tower.finished, field.arms[weapon].health
    tower.lands = tower.target = tower.target_raid = tower.kills = 0


@inlined
def lift(world: World, tower: Tower) -> None:
    """Its shot in the air is lost."""
    if tower.lands:
        world.raiders[tower.target].doomed = False
    tower.lands, world.slots[tower.plot] = 0, NONE


@inlined
def pull_down(world: World, slot: int) -> None:
    lift(world, world.towers[slot])
    world.state.towers -= 1
    if slot < world.state.towers:
        world.towers[slot] = world.towers[world.state.towers]
        world.slots[world.towers[slot].plot] = slot
