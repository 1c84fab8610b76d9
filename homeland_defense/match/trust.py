"""How far each kind trusts each source of knowledge, asked of the minds themselves."""

from typing import NamedTuple

import numpy as np

from homeland_defense.content.rule_set import Kind
from homeland_defense.match.match import Match
from homeland_defense.match.minds import ask, trained
from homeland_defense.sim.battle.exposure import ALARM, MEMORY, SCOUTING
from homeland_defense.sim.state.field import LEVELS

SOURCE_WORDS = {SCOUTING: "scouting", ALARM: "alarm", MEMORY: "memory"}
CELLS = (4, 6, 8)  # under one tower, on the ways past it that the minds are asked about


class Hint(NamedTuple):
    kind: Kind
    missile: str
    source: str  # one of the values of SOURCE_WORDS


def trust(match: Match) -> dict[Hint, float]:
    """From 0 to 1: how much less a kind's trained raiders think of a way when one source warns of one missile."""
    missiles = dict.fromkeys(weapon.arms.missile for weapon in match.level.offered if weapon.arms.missile)
    senses = {
        (missile, word): match.senses.index(f"{missile}: {source}")
        for missile in missiles
        for source, word in SOURCE_WORDS.items()
        if match.level.rules.memory
    }
    ways = np.zeros((1 + len(senses), len(CELLS), len(match.senses)), np.uint8)  # the first are quiet
    for row, sense in enumerate(senses.values(), 1):
        ways[row, :, sense] = match.state.field.terms.grades[list(CELLS)]
    states = np.concatenate([ways, LEVELS - ways], axis=2).reshape(-1, 2 * len(match.senses))
    found = {}
    for kind in match.level.kinds:
        values = ask(match, trained(match, kind), states)[1]
        quiet, *warned = values.mean(axis=0).reshape(-1, len(CELLS)).mean(axis=1).tolist()
        for (missile, source), worth in zip(senses, warned, strict=True):
            found[Hint(kind, missile, source)] = max(0.0, 1 - worth / quiet) if quiet else 0.0
    return found
