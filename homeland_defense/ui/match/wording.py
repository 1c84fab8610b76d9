"""What things are called in each mode."""

from typing import NamedTuple

from homeland_defense.sim.match import Match
from homeland_defense.sim.rules import Mode


class Wording(NamedTuple):
    losses: str
    deadline: str
    last_task: str
    success: str  # of a raid
    record: str  # of a raider
    choices: str
    hit: str
    won: str
    lost: str


_WORDINGS = {
    Mode.SIEGE: Wording(
        losses="Intruders",
        deadline="Time left",
        last_task="Hold the house",
        success="got in",
        record="Got in {wins} of {raids} raids",
        choices="What each move is worth",
        hit="kills",
        won="The house stands",
        lost="The house has fallen",
    ),
    Mode.ESCORT: Wording(
        losses="Caught",
        deadline="Nightfall",
        last_task="Bring them home",
        success="caught one",
        record="Caught {wins} in {raids} raids",
        choices="What each way is worth",
        hit="hurts",
        won="The villagers are in",
        lost="Too many were caught",
    ),
}


def wording(match: Match) -> Wording:
    return _WORDINGS[match.level.mode]
