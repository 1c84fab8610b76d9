"""What can be measured of the behaviour that people rate. Each trait is a share, from 0 to 1."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from homeland_defense.content.geometry import plot_centre
from homeland_defense.content.rule_set import Kind, Weapon
from homeland_defense.content.rules import Role
from homeland_defense.match.log import MatchLog, Raid
from homeland_defense.sim.state.events import Happening

Cell = tuple[int, int]
Route = Sequence[Cell]

DEADLY = 0.5  # a tower kills a kind if a hit is at least this likely to


class Traits(NamedTuple):
    success: float | None  # of raids, or of tanks
    variety: float | None
    blunders: float | None
    dithering: float | None


def traits_of(log: MatchLog) -> Traits:
    """Raids still out when the match ended count only towards variety. A very long match has its latest waves'."""
    ended = [raid for raid in log.raids if raid.fate is not None]
    known = {wave: _towers_known(log, log.wave_seconds[wave]) for wave in {raid.wave for raid in ended}}
    return Traits(
        success=share(raid.succeeded for raid in ended),
        variety=variety([raid.route for raid in wave] for wave in log.waves),
        blunders=share(_blundered(raid, known[raid.wave]) for raid in ended),
        dithering=share(raid.fate == Happening.GAVE_UP or doubles_back(raid.route) for raid in ended),
    )


def share(cases: Iterable[bool]) -> float | None:
    counts = Counter(cases)
    return round(counts[True] / counts.total(), 4) if counts else None


def variety(parties: Iterable[Sequence[Route]]) -> float | None:
    """The chance that two of a party who come to the same cell leave it by different ways.

    Comparing whole routes would mostly measure how far apart they began, and so flatter a blind rush.
    """
    alike = compared = 0
    for routes in parties:
        steps = Counter(step for route in routes for step in _first_steps(route).items())
        alike += _pairs(steps)
        compared += _pairs(Counter(cell for cell, _ in steps.elements()))
    return round(1 - alike / compared, 4) if compared else None


def _first_steps(route: Route) -> dict[Cell, Cell]:
    """Where it went when it first left each cell."""
    return dict(reversed([*pairwise(_moves(route))]))


def _pairs(counts: Counter[Any]) -> int:
    return sum(math.comb(count, 2) for count in counts.values())


def _moves(route: Route) -> list[Cell]:
    return [cell for cell, _ in groupby(route)]


def doubles_back(route: Route) -> bool:
    steps = _moves(route)  # lying in wait is no dithering
    return len(set(steps)) < len(steps)


class _Tower(NamedTuple):
    x: int
    y: int
    weapon: Weapon
    until: float  # the second at which it was sold or upgraded


def _towers_known(log: MatchLog, second: float) -> list[_Tower]:
    """The towers that stood finished when a wave set out. Nobody can be blamed for an ambush."""
    towers = []
    for index, work in enumerate(log.works):
        if (
            work.what in (Happening.BUILT, Happening.UPGRADED)
            and work.weapon.arms.role == Role.TOWER
            and work.seconds + log.rules.build_seconds <= second
        ):
            later = (other.seconds for other in log.works[index + 1 :] if other.plot == work.plot)
            towers.append(_Tower(*plot_centre(work.plot), work.weapon, next(later, float("inf"))))
    return towers


def _blundered(raid: Raid, towers: list[_Tower]) -> bool:
    """Whether it walked into the range of a tower that it knew to kill its kind."""
    return any(
        (x - tower.x) ** 2 + (y - tower.y) ** 2 <= tower.weapon.arms.range**2
        for tower in towers
        if tower.until >= raid.ended and _looks_deadly(tower.weapon, raid.kind)
        for x, y in raid.route[1:]
    )


def _looks_deadly(weapon: Weapon, kind: Kind) -> bool:
    """An upgrade can change whom a tower kills, which raiders cannot see."""
    return min(each.arms.kills.get(kind.word, 0) for each in (weapon, weapon.base)) >= DEADLY
