"""What the menus call things, where the two modes differ."""

from typing import NamedTuple

from homeland_defense.training.lineup import opponent_title


class Words(NamedTuple):
    losses: str  # the heading of what the defender counts against a limit
    loss: tuple[str, str]  # one of them, and several
    limit: str
    held: str
    defeat: str
    succeeded: str  # what a raider did
    curve: str


_SIEGE = Words(
    losses="Intruders",
    loss=("intruder", "intruders"),
    limit="the house falls",
    held="The house stands",
    defeat="The house fell",
    succeeded="got in",
    curve="Raids that got in, by trial",
)
_ESCORT = Words(
    losses="Caught",
    loss=("villager caught", "villagers caught"),
    limit="the escort fails",
    held="Enough villagers get home",
    defeat="Too many lost",
    succeeded="caught",
    curve="Villagers caught, by trial",
)


def words_for(mode: str) -> Words:
    return _ESCORT if mode == "escort" else _SIEGE


def warband_title(opponent: str, brain: str, difficulty: str) -> str:
    """As in "MeMAS-E veterans", "MeMAS-C rival", or the name of a saved brain with its difficulty."""
    if brain == "rival":
        return f"{opponent_title(opponent)} rival"
    return f"{opponent_title(opponent) if brain == opponent else brain} {difficulty}"
