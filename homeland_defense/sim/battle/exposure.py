"""The senses of a whole way: how much of it lies under each missile, by each source of knowledge."""

from collections.abc import Sequence

from homeland_defense.content.rule_set import RuleSet
from homeland_defense.sim.battle.scouting import LEVELS, count_of, grade_of
from homeland_defense.sim.state.field import Field
from homeland_defense.sim.state.world import World
from memas_core.jit.compiled import inlined
from memas_core.learner.parts import GENERAL

SOURCES = SCOUTING, ALARM, MEMORY = "this way", "alarm", "memory"
PALISADES = "palisades"


def sense_names(rules: RuleSet) -> list[str]:
    sources = SOURCES if rules.memory else (SCOUTING,)
    names = [f"{missile}: {source}" for missile in rules.missiles for source in sources]
    return [*names, PALISADES] if rules.memory else names


def risks_of(rules: RuleSet, senses: Sequence[str]) -> list[int]:
    """Each missile is a risk, numbered from 1. The senses that tell of none are of the general risk."""
    numbers = {missile: number for number, missile in enumerate(rules.missiles, 1)}
    return [numbers.get(name.rpartition(": ")[0], GENERAL) for name in senses]


@inlined
def grade(field: Field, world: World, scouted: int, alarmed: int, feared: int, walls: int) -> int:
    """Fill the first of `world.grades`, and return how many those are."""
    count = 0
    for missile in range(field.terms.missiles):
        world.grades[count] = grade_of(field, count_of(scouted, missile))
        count += 1
        if field.terms.remembers:
            world.grades[count] = grade_of(field, count_of(alarmed, missile))
            world.grades[count + 1] = grade_of(field, count_of(feared, missile))
            count += 2
    if field.terms.remembers:
        world.grades[count] = min(LEVELS, 2 * ((walls + 2) // 3))  # for each palisade
    return count + field.terms.remembers
