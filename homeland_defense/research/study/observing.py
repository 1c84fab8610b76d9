"""The observer task: a trained team of tanks crosses the adapted minefield, and a participant only watches."""

from collections.abc import Sequence

from homeland_defense.match.traits import Traits, doubles_back, share, variety
from memas_core.config import Teaching
from memas_core.minefield.task import Fate
from memas_core.minefield.team import Crossing, observer_crossings

PRACTICE_CROSSINGS = 2


def practice_crossings(seed: int) -> list[Crossing]:
    """By tanks that learned alone, on other fields than those to come."""
    return observer_crossings(Teaching.SOLO, seed + 1)[:PRACTICE_CROSSINGS]


def traits_of_crossings(crossings: Sequence[Crossing]) -> Traits:
    routes = [[[(x, y) for x, y in route.tolist()] for route in crossing.routes] for crossing in crossings]
    fates = [fate for crossing in crossings for fate in crossing.fates]
    drives = zip((route for team in routes for route in team), fates, strict=True)
    return Traits(
        success=share(fate == Fate.ARRIVED for fate in fates),
        variety=variety(routes),
        blunders=share(fate == Fate.MINED for fate in fates),
        dithering=share(fate == Fate.TIMED_OUT or doubles_back(route) for route, fate in drives),
    )
