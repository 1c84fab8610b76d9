"""Where the raiders are likely to go, and which ground is covered against them. Nothing here changes a match."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from homeland_defense.content.rule_set import Kind
from homeland_defense.content.rules import Controller, Mode, ticks
from homeland_defense.match.match import Match
from homeland_defense.match.places import Plot
from homeland_defense.match.ways import Way, chooses_routes, places_of
from homeland_defense.sim.orders import obey
from homeland_defense.sim.state.commands import Order
from homeland_defense.sim.state.events import Happening
from homeland_defense.sim.state.field import NONE
from homeland_defense.sim.state.world import REPORTS, Status
from homeland_defense.sim.tick import MatchState
from memas_core.jit.records import Floats, copy_state

NEVER = 2**40  # ticks
LONGEST, SLICE = ticks(180), ticks(3)  # of the trial, and of one piece of work
NEAR = 3  # cells; routes that keep so close to one another are one lane
MOST_TRIED = 16  # of a kind's routes, as the middle of a lane
DEADLY_COVER = 0.5  # the cover at which a cell counts as under fire


class Lane(NamedTuple):
    kind: Kind
    way: Way  # one raider's, which the others keep close to
    raiders: int
    turned_by: Plot | None = None  # the plot whose memory sends all of them this way


class Turning(NamedTuple):
    """A raider whom the memory of a plot will send another way."""

    kind: Kind
    way: Way
    under_fire: bool  # that way crosses ground that is well covered against its kind


class Forecast(NamedTuple):
    lanes: list[Lane]  # each kind's busiest first
    turnings: dict[Plot, list[Turning]]  # by the feared plot


def can_forecast(match: Match) -> bool:
    """Hunters follow villagers, who follow the player; and nobody can tell what outside code will choose."""
    return match.level.mode == Mode.SIEGE and match.setup.controller != Controller.OUTSIDE


def tells_of_turnings(match: Match) -> bool:
    """Only a mind that chooses whole routes can be asked which it would have taken without a memory."""
    return chooses_routes(match) and match.setup.controller == Controller.MIND


def forecasting(match: Match, sold: Plot | None = None) -> Iterator[Forecast | None]:
    """Yields None after each small piece of work, and at last the forecast.

    It is of the raiders who are out or waiting or, if there are none, of the next wave. A copy of the match is played
    on, in which nothing shoots and no mind learns. If the piece on a plot is to be `sold` first, it is always of the
    next wave, and the copy fights the present one in earnest, since that decides who comes next and what they fear.
    """
    trial = _Trial(match)
    if sold:
        trial.sell(sold)
        yield from trial.play_out()
    trial.disarm()
    before = trial.state.world.raiders.copy()
    if not trial.is_busy:
        trial.call_wave()
    yield from trial.play_out()
    world = trial.state.world
    routes: dict[Kind, dict[int, list[int]]] = {kind: {} for kind in match.level.kinds}
    begun = before["raids"].tolist()
    columns = (world.raiders[name].tolist() for name in ("kind", "raids", "steps"))
    for raider, (kind, raids, steps) in enumerate(zip(*columns, strict=True)):
        if raids > (begun[raider] if raider < len(begun) else 0):
            routes[kind][raider] = world.trails[raider, : steps + 1].tolist()
        elif raids and before[raider].status == Status.AFIELD:
            routes[kind][raider] = world.trails[raider, before[raider].steps : steps + 1].tolist()
    forecast = Forecast([], defaultdict(list))
    for kind, all_routes in routes.items():
        yield None
        its_routes = {raider: route for raider, route in all_routes.items() if len(route) > 1}
        deadly = _cover(match, trial.state, kind).ravel() >= DEADLY_COVER
        by_fear: dict[Plot | None, list[list[int]]] = defaultdict(list)
        for raider, route in its_routes.items():
            plot, cell = trial.turned.get(raider, (None, NONE))
            if cell in route and deadly[route[: route.index(cell)]].any():
                plot = None  # it would hardly live to make that choice
            by_fear[plot].append(route)
            if plot:
                forecast.turnings[plot].append(
                    Turning(kind, places_of(match, route), bool(deadly[route].any()))
                )
        lanes = (
            Lane(kind, places_of(match, middle), count, plot)
            for plot, alike in by_fear.items()
            for middle, count in _bundles(match, alike)
        )
        forecast.lanes.extend(sorted(lanes, key=lambda lane: -lane.raiders))
    yield forecast._replace(turnings=dict(forecast.turnings))


class _Trial:
    def __init__(self, match: Match) -> None:
        field, world, rehearsal, society = match.state
        world = copy_state(world)
        world.state.rehearsal_ticks, world.state.plays_on = 0, True
        self._match, self.state = match, MatchState(field, world, rehearsal, copy_state(society))
        self._hurried = int(world.state.hurried)
        out = (raid for raids in match.log.waves[-REPORTS:] for raid in raids if raid.fate is None)
        # By raider: the plot that turned it, and the cell at which it did so if that is yet to happen.
        self.turned = {raid.raider: (raid.turned_by, NONE) for raid in out if raid.turned_by}

    @property
    def is_busy(self) -> bool:
        state = self.state.world.state
        return bool(state.afield or state.all_waiting)

    def disarm(self) -> None:
        """From now on nothing shoots, and no mind learns or tries a way at random."""
        towers, society = self.state.world.towers, self.state.society
        towers["reloaded"], towers["lands"] = NEVER, 0
        config: Any = society.config  # packed, so not frozen
        config.td_rate = config.first_td_rate = society.tally.exploration = 0.0

    def sell(self, plot: Plot) -> None:
        self.state.world.state.sales = 0
        obey(self.state.field, self.state.world, int(Order.SELL), self._match.plots.index(plot), 0, True)

    def call_wave(self) -> None:
        field, world, self.turned = self.state.field, self.state.world, {}
        if world.state.waves < len(field.waves):
            planned, finished = field.waves[world.state.waves].tick, world.towers["finished"]
            finished[finished <= planned - self._hurried] = 0  # scouts will find these standing
            world.state.hurried = planned - world.state.tick
            self._play(1)

    def play_out(self) -> Iterator[None]:
        state = self.state.world.state
        state.hurried, end = -NEVER, state.tick + LONGEST  # so no other wave comes, and time does not run out
        while self.is_busy and state.tick < end and not state.over:
            yield None
            self._play(SLICE)

    def _play(self, duration: int) -> None:
        until = self.state.world.state.tick + duration
        self.state = self._match.setup.play(self.state, until, listener=self._listen)

    def _listen(self, state: MatchState) -> None:
        events = np.asarray(state.world.events)[: state.world.state.events]
        for _, _, raider, plot, cell, _ in events[events["what"] == Happening.TURNED].tolist():
            self.turned.setdefault(raider, (self._match.plots[plot], cell))
        state.world.state.events = 0


def _bundles(match: Match, routes: list[list[int]]) -> Iterator[tuple[list[int], int]]:
    """The middle route of each lane, and how many keep close to it. Every route is counted once."""
    width, span = int(match.state.field.terms.width), range(-NEAR, NEAR + 1)
    around = np.array([dy * width + dx for dy in span for dx in span if dx * dx + dy * dy <= NEAR * NEAR + 1])
    while routes:
        tried = sorted(routes, key=len, reverse=True)[:: -(-len(routes) // MOST_TRIED)]
        followers = []
        for middle in tried:
            lane = set(np.add.outer(middle, around).ravel().tolist())
            followers.append({number for number, route in enumerate(routes) if lane.issuperset(route)})
        placed = set().union(*followers)
        while any(followers):
            busiest = max(range(len(tried)), key=lambda number: len(followers[number]))
            yield tried[busiest], len(followers[busiest])
            followers = [each - followers[busiest] for each in followers]
        routes = [route for number, route in enumerate(routes) if number not in placed]


def cover_map(match: Match, kind: Kind) -> Floats:
    """[y, x]: the chance that one shot from each piece that reaches a cell fells a raider of that kind there.

    In an escort it is the share of its health that they take.
    """
    return _cover(match, match.state, kind)


def _cover(match: Match, state: MatchState, kind: Kind) -> Floats:
    field, world = state.field, state.world
    towers = world.towers[: world.state.towers]
    arms = field.arms[towers["weapon"]]
    gaps = sum((field.cells[axis][:, None] - towers[axis]) ** 2 for axis in "xy")
    harms = (gaps <= arms["reach"]) * arms["shoots"] * arms["kills"][:, kind]
    escort = match.level.mode == Mode.ESCORT
    cover = np.minimum(1, harms.sum(axis=1)) if escort else 1 - np.prod(1 - harms, axis=1)
    return cover.reshape(field.terms.height, field.terms.width)
