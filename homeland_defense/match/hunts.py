"""A hunter's plan, as a picture and in words. Nothing here changes a match."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from homeland_defense.match.match import Match
from homeland_defense.sim.battle.scouting import LEVELS
from homeland_defense.sim.escort.senses import LURK, next_heading
from homeland_defense.sim.state.field import MOVES, NONE, Field
from homeland_defense.sim.state.villagers import villager_name
from homeland_defense.sim.state.world import QUARRIES, Raider
from memas_core.acting import IMPOSSIBLE
from memas_core.jit.compiled import kernel
from memas_core.jit.records import Ints

WAY_WORDS = (" wide to the left", " round to the left", "", " round to the right", " wide to the right")


class Hunt(NamedTuple):
    title: str
    quarry: int | None  # a villager; None while it lurks
    route: list[tuple[int, int]]  # from its cell to where it means to meet the quarry
    bearing: int  # the heading that Move.AHEAD stands for
    worth: dict[int, float]  # of its best plan for each villager that it weighed


@kernel
def trace_route(field: Field, raider: Raider, prey: int, route: Ints) -> int:
    """Fill the route, and return its length."""
    cell, taken = raider.cell, raider.steps - raider.planned
    for step in range(len(route)):
        route[step] = cell
        heading = next_heading(field, cell, prey, raider.place, raider.move, taken + step)
        if heading == NONE:
            return step + 1
        cell = field.neighbours[cell, heading]
    return len(route)


def hunt_of(match: Match, index: int) -> Hunt:
    """For a raider on the field."""
    field, world, _, society = match.state
    raider, route = world.raiders[index], np.zeros(field.terms.stall_steps, np.int64)
    best = society.values[index, :LURK].reshape(QUARRIES, -1).max(axis=1)
    worth = {
        int(v): float(value) for v, value in zip(raider.quarries, best, strict=True) if value != IMPOSSIBLE
    }
    if raider.quarry == NONE:
        return Hunt("Biding its time", None, [match.cell_place(raider.cell)], int(raider.heading), worth)
    prey, name = world.villagers[raider.quarry].cell, villager_name(raider.quarry)
    doing = "Chasing" if raider.place == NONE else "Cutting off"
    if raider.origin == raider.cell:
        doing = "Lying in wait for"
    bearing = field.walks[prey if raider.place == NONE else raider.place, raider.origin].heading
    cells = route[: trace_route(field, raider, prey, route)]
    return Hunt(f"{doing} {name}", int(raider.quarry), [*map(match.cell_place, cells)], int(bearing), worth)


def ways_round(raider: Raider) -> slice:
    """The plans that differ from its own only in their Move. Lurking has none, so it shows the straight chase's."""
    first = 0 if raider.plan == LURK else raider.plan - raider.move
    return slice(first, first + MOVES)


def describe_plan(raider: Raider, senses: Mapping[str, float], known: Iterable[str]) -> str:
    """A meme in words: its state channel, then the plan that it is for."""
    wordings = {"this way": "{}", "alarm": "reported {}", "memory": "remembered {}"}
    exposures = {
        wording.format(missile): senses.get(f"{missile}: {source}", 0)
        for missile in known
        for source, wording in wordings.items()
    }
    missiles = " and ".join(
        f"{'thick ' if grade > 0.6 * LEVELS else ''}{word}" for word, grade in exposures.items() if grade >= 1
    )
    if raider.plan == LURK:
        return f"When {missiles or 'no towers'} reach here, wait for a better chance"
    clauses = [f"{missiles} lie on the way" if missiles else "the way is clear"]
    if senses["villager stands"] >= 2:
        clauses.append("the villager stands still")
    elif senses["time"] >= 3:
        clauses.append("it will take long")
    act = "give chase" if raider.place == NONE else "cut them off"
    return f"When {' and '.join(clauses)}, {act}{WAY_WORDS[raider.move]}"
