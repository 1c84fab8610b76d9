"""Whether raiders have stopped going past a plot, and where they go instead, measured on their routes."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from homeland_defense.content.geometry import compass, plot_centre
from homeland_defense.content.rule_set import Kind
from homeland_defense.content.rules import Mode
from homeland_defense.content.terrain import CELLS_PER_PLOT
from homeland_defense.match.log import Raid
from homeland_defense.match.match import Match
from homeland_defense.match.places import Plot, landmarks, where
from homeland_defense.match.traits import Cell, Route
from homeland_defense.sim.state.field import AHEAD, NONE

SEVERAL = 3  # fewer raids than this are chance, not news
LANE_RADIUS = 6  # cells from the house at which a lane gets its name
NEAR = 0.8  # of a tower's range: a raid that only skirts the range has kept away


class Detour(NamedTuple):
    before: list[Route]
    after: list[Raid]  # of the same kinds, from the same sides
    away: list[Raid]  # those of them who kept away from the plot
    ways: Counter[str]  # the named ways, other than the former, that any of `after` took

    @property
    def told(self) -> str:
        """As in "17 of 20 went by the east ford"."""
        for most in (1, 2):
            ways = dict(self.ways.most_common(most))
            if 3 * sum(ways.values()) > 2 * len(self.away):
                return f"{sum(ways.values())} of {len(self.after)} went by {' or '.join(ways)}"
        return f"{len(self.away)} of {len(self.after)} kept away from it"


class Ground:
    """The sides, lanes and ways of one match's map."""

    def __init__(self, match: Match) -> None:
        self._level, self._field, drawn = match.level, match.state.field, match.level.drawn
        (x, y), near = plot_centre(drawn.house), range(-LANE_RADIUS, LANE_RADIUS + 1)
        self._lane_at = {(x + east, y + south): compass(east, south) for east in near for south in near}
        starts = ((entry, plot) for entry, plots in drawn.entries.items() for plot in plots)
        self._entry_of = {cell: entry for entry, plot in starts for cell in cells_within(plot, 2)}
        self._landmarks, self._siege = landmarks(match.level), match.level.mode == Mode.SIEGE
        self._direct: dict[Cell, Route] = {}

    def party(self, raid: Raid) -> tuple[Kind, int]:
        """Its kind and its entry. Waves change sides by chance, so only raids of one party are compared."""
        return raid.kind, self._entry_of[raid.route[0]]

    def like(self, models: Iterable[Raid], raids: Iterable[Raid]) -> list[Raid]:
        parties = set(map(self.party, models))
        return [raid for raid in raids if raid.fate is not None and self.party(raid) in parties]

    def lane(self, route: Route) -> str | None:
        """Where it closed in on the house, if it came so far."""
        return next(filter(None, map(self._lane_at.get, route)), None)

    def way_in(self, raids: Iterable[Raid], lane: str | None) -> Plot | None:
        """The square at which most of these raids came into a lane."""
        cells = (next((cell for cell in raid.route if cell in self._lane_at), None) for raid in raids)
        squares = Counter(plot_of(cell) for cell in cells if cell and self._lane_at[cell] == lane)
        return max(squares, key=squares.__getitem__, default=None)

    def direct(self, start: Cell) -> Route:
        """The shortest way to the house."""
        if start not in self._direct:
            width, onward = int(self._field.terms.width), self._field.cells["after"][:, AHEAD]
            cell, route = start[1] * width + start[0], []
            while cell != NONE:
                route.append(divmod(cell, width)[::-1])
                cell = int(onward[cell])
            self._direct[start] = route
        return self._direct[start]

    def near(self, plot: Plot, missile: str) -> set[Cell]:
        """A plot that is named after a ford or the like includes all of it, or its news would mislead."""
        name = where(self._level, plot).removeprefix("at ")
        namesake = (cells_within(other, 2) for other, called in self._landmarks.items() if called == name)
        reach = self._field.terms.missile_reach[self._level.rules.missiles.index(missile)]
        return cells_within(plot, max(2, reach * NEAR**2)).union(*namesake)

    def detour(
        self, plot: Plot, near: set[Cell], before: Sequence[Raid] | None, after: list[Raid]
    ) -> Detour | None:
        """None unless the share of raids that come `near` has at least halved, and most are seen to keep away.

        With no raids `before`, those of `after` whose shortest way leads there are set against that way.
        """
        if before is None:
            after = [
                raid for raid in after if self._siege and not near.isdisjoint(self.direct(raid.route[0]))
            ]
            routes, expected = [self.direct(raid.route[0]) for raid in after], float(len(after))
        else:
            # Party by party, or a wave from a safer side would pass for a lesson.
            sizes = Counter(map(self.party, before))
            came = Counter(
                self.party(r) for r in before if r.felled_at == plot or not near.isdisjoint(r.route)
            )
            expected = sum(came[party] / sizes[party] for party in map(self.party, after))
            routes = [raid.route for raid in self.like(after, before)]
        missed = [raid for raid in after if raid.felled_at != plot and near.isdisjoint(raid.route)]
        # One who fell before it could have got there has shown nothing.
        away = [
            raid
            for raid in missed
            if raid.succeeded or len(raid.route) > _steps_to(raid.route[0], plot) - CELLS_PER_PLOT
        ]
        if min(len(away), expected) < SEVERAL or len(after) - len(missed) > expected / 2:
            return None
        if 2 * len(away) <= len(after):
            return None  # fewer came near only because they fell on the way
        usual = Counter(self._way(route, plot) for route in routes if not near.isdisjoint(route))
        former = {where(self._level, plot).removeprefix("at "), *(way for way, _ in usual.most_common(1))}
        ways = (self._way(raid.route, plot) for raid in after)
        return Detour(routes, after, away, Counter(way for way in ways if way and way not in former))

    def _way(self, route: Route, plot: Plot) -> str | None:
        """The ford, bridge or gap on it that lies nearest to the plot."""
        passes = self._landmarks and [place for place in map(plot_of, route) if place in self._landmarks]
        return self._landmarks[min(passes, key=lambda at: math.dist(at, plot))] if passes else None


def _steps_to(cell: Cell, plot: Plot) -> int:
    x, y = plot_centre(plot)
    return max(abs(x - cell[0]), abs(y - cell[1]))


def plot_of(cell: Cell) -> Plot:
    return cell[1] // CELLS_PER_PLOT, cell[0] // CELLS_PER_PLOT


def cells_within(plot: Plot, reach: float) -> set[Cell]:
    """`reach` is a squared distance from the plot's middle."""
    (x, y), span = plot_centre(plot), range(-int(reach**0.5), int(reach**0.5) + 1)
    return {(x + east, y + south) for east in span for south in span if east**2 + south**2 <= reach}
