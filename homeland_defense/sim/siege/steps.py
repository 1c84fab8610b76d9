"""The mode of a siege whose raiders choose one step at a time.

For each move and each missile they sense how exposed that way lies, as their wave scouted it.
"""

import numpy as np

from homeland_defense.content.geometry import DIAGONAL, STRAIGHT
from homeland_defense.content.level import Level
from homeland_defense.content.rule_set import RuleSet
from homeland_defense.content.rules import Move
from homeland_defense.sim.battle.hooks import nothing
from homeland_defense.sim.battle.movement import stride
from homeland_defense.sim.battle.scouting import count_of, grade_of, show
from homeland_defense.sim.siege import house
from homeland_defense.sim.state.field import AHEAD, MOVES, NONE, Cell, Field
from homeland_defense.sim.state.walks import Walk
from homeland_defense.sim.state.world import Raider, Status, World
from memas_core.jit.compiled import inlined
from memas_core.jit.records import Grid, Ints, Table

LOOKAHEAD = 8  # steps
DETOUR_COST = 0.85  # the reward lost by a step that leads no nearer to the house
SPANS = ("next step", "direct lane", "this way")  # the last is the quietest lane that the move leads to

distance_to_go, has_got_in, is_felled = house.distance_to_go, house.has_got_in, house.is_felled
end_tick, refusal_to_lead = house.end_tick, house.refusal_to_lead
announce_wave = begin_wave = move_others = stage_rehearsal = come_back = lead = explain = nothing


def sense_names(rules: RuleSet) -> list[str]:
    return [f"{missile}: {span}" for missile in rules.missiles for span in SPANS]


def option_names(rules: RuleSet) -> list[str]:
    return [move.word for move in Move]


def banks(rules: RuleSet) -> tuple[int, ...]:
    """Left and right mirror each other, so what is learned on one hand serves the other."""
    return 0, 1, 2, 1, 0


def walks_of(level: Level, cells: Table[Cell]) -> tuple[Ints, Grid[Walk], Ints]:
    return np.zeros((0, 8), np.int64), Walk.grid(0, 0), np.zeros(0, np.int64)


@inlined
def sense(field: Field, world: World, index: int) -> None:
    raider = world.raiders[index]
    cells, sightings, cell = field.cells, world.reports[raider.report], raider.cell
    for move in range(MOVES):
        first = cells[cell].after[move]
        # Nobody wheels about in one step, though the way home is always open.
        turn = (cells[cell].way_home + move - AHEAD - raider.heading) & 7
        may_turn = move == AHEAD or raider.heading == NONE or turn <= 2 or turn >= 6
        world.possible[move] = first != NONE and may_turn
        if not world.possible[move]:
            continue
        for missile in range(field.terms.missiles):
            direct = count_of(sightings[first].lane, missile)
            quietest, on_the_way, here = direct, 0, first
            for _ in range(LOOKAHEAD):
                on_the_way += count_of(sightings[here].cover, missile)
                here = cells[here].after[move]
                if here == NONE or on_the_way >= quietest or move == AHEAD:
                    break
                quietest = min(quietest, on_the_way + count_of(sightings[here].lane, missile))
            world.grades[3 * missile] = grade_of(field, 2 * count_of(sightings[first].cover, missile))
            world.grades[3 * missile + 1], world.grades[3 * missile + 2] = (
                grade_of(field, direct),
                grade_of(field, quietest),
            )
        show(world, move)


@inlined
def way_on(field: Field, raider: Raider, cell: int, goal: int) -> tuple[int, int]:
    """Nobody can tell more than that it is heading home."""
    return field.cells[cell].after[AHEAD] + 0, goal


@inlined
def reward(field: Field, raider: Raider) -> float:
    """1 for getting in and 0 for falling; on the way, by how directly the step led home."""
    if raider.status == Status.ENTERED:
        return 1.0
    if raider.status == Status.FELL:
        return 0.0
    gained = field.cells[raider.origin].distance - field.cells[raider.cell].distance
    return 1.0 - DETOUR_COST * (1.0 - gained / (DIAGONAL if raider.heading & 1 else STRAIGHT))


@inlined
def keeps_to_plan(field: Field, world: World, raider: Raider) -> bool:
    return False


@inlined
def take_up(field: Field, world: World, raider: Raider, move: int) -> None:
    raider.plan = raider.move = move


@inlined
def rush(field: Field, world: World, raider: Raider) -> None:
    take_up(field, world, raider, AHEAD)


@inlined
def walk(field: Field, world: World, index: int) -> None:
    raider = world.raiders[index]
    here = field.cells[raider.cell]
    heading = (here.way_home + raider.move - AHEAD) & 7
    stride(
        world, index, here.after[raider.move] + 0, heading, field.terms.step_ticks[raider.kind, heading & 1]
    )
