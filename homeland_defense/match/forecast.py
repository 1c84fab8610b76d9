"""Where the raiders are likely to go, and which ground is covered against them. Nothing here changes a match."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from homeland_defense.content.rule_set import Kind
from homeland_defense.content.rules import Controller, Mode, ticks
from homeland_defense.match.match import Match
from homeland_defense.match.ways import Way, places_of
from homeland_defense.sim.state.world import Status
from homeland_defense.sim.tick import MatchState
from memas_core.jit.records import Floats, copy_state

NEVER = 2**40  # ticks
LONGEST, SLICE = ticks(180), ticks(3)  # of the trial, and of one piece of work
NEAR = 3  # cells; routes that keep so close to one another are one lane
MOST_TRIED = 16  # of a kind's routes, as the middle of a lane


class Lane(NamedTuple):
    kind: Kind
    way: Way  # one raider's, which the others keep close to
    raiders: int


def can_forecast(match: Match) -> bool:
    """Hunters follow villagers, who follow the player; and nobody can tell what outside code will choose."""
    return match.level.mode == Mode.SIEGE and match.setup.controller != Controller.OUTSIDE


def forecasting(match: Match) -> Iterator[list[Lane] | None]:
    """Yields None after each small piece of work, and at last the lanes, each kind's busiest first.

    They are those of the raiders who are out or waiting or, if there are none, of the next wave. A copy of the match
    is played on, in which nothing shoots and no mind learns.
    """
    trial = _harmless_copy(match)
    state, before = trial.world.state, trial.world.raiders.copy()
    if not (state.afield or state.all_waiting) and state.waves < len(trial.field.waves):
        due = trial.field.waves[state.waves].tick - state.hurried
        finished = trial.world.towers["finished"]
        finished[finished <= due] = 0  # scouts will find these standing
        state.hurried = trial.field.waves[state.waves].tick - state.tick
        trial = match.setup.play(trial, state.tick + 1)
    state.hurried, end = -NEVER, state.tick + LONGEST  # so no other wave comes, and time does not run out
    while (state.afield or state.all_waiting) and state.tick < end and not state.over:
        yield None
        trial = match.setup.play(trial, state.tick + SLICE)
    routes: dict[Kind, list[list[int]]] = {kind: [] for kind in match.level.kinds}
    raiders, begun = trial.world.raiders, before["raids"].tolist()
    columns = (raiders[name].tolist() for name in ("kind", "raids", "steps"))
    for raider, (kind, raids, steps) in enumerate(zip(*columns, strict=True)):
        if raids > (begun[raider] if raider < len(begun) else 0):
            routes[kind].append(trial.world.trails[raider, : steps + 1].tolist())
        elif raids and before[raider].status == Status.AFIELD:
            routes[kind].append(trial.world.trails[raider, before[raider].steps : steps + 1].tolist())
    lanes: list[Lane] = []
    for kind, its_routes in routes.items():
        yield None
        lanes += _lanes(match, kind, [route for route in its_routes if len(route) > 1])
    yield lanes


def _harmless_copy(match: Match) -> MatchState:
    field, world, rehearsal, society = match.state
    world, society = copy_state(world._replace(events=world.events[:0])), copy_state(society)
    world.towers["reloaded"], world.towers["lands"] = NEVER, 0
    world.state.rehearsal_ticks, world.state.plays_on = 0, True
    config: Any = society.config  # packed, so not frozen
    config.td_rate = config.first_td_rate = society.tally.exploration = 0.0
    return MatchState(field, world, rehearsal, society)


def _lanes(match: Match, kind: Kind, routes: list[list[int]]) -> Iterator[Lane]:
    width, span = int(match.state.field.terms.width), range(-NEAR, NEAR + 1)
    around = np.array([dy * width + dx for dy in span for dx in span if dx * dx + dy * dy <= NEAR * NEAR + 1])
    tried = sorted(routes, key=len, reverse=True)[:: -(-len(routes) // MOST_TRIED) or 1]
    followers = []
    for middle in tried:
        lane = set(np.add.outer(middle, around).ravel().tolist())
        followers.append({number for number, route in enumerate(routes) if lane.issuperset(route)})
    while any(followers):
        busiest = max(range(len(tried)), key=lambda number: len(followers[number]))
        yield Lane(kind, places_of(match, tried[busiest]), len(followers[busiest]))
        followers = [each - followers[busiest] for each in followers]


def cover_map(match: Match, kind: Kind) -> Floats:
    """[y, x]: the chance that one shot from each piece that reaches a cell fells a raider of that kind there.

    In an escort it is the share of its health that they take.
    """
    field, world = match.state.field, match.state.world
    towers = world.towers[: world.state.towers]
    arms = field.arms[towers["weapon"]]
    gaps = sum((field.cells[axis][:, None] - towers[axis]) ** 2 for axis in "xy")
    harms = (gaps <= arms["reach"]) * arms["shoots"] * arms["kills"][:, kind]
    escort = match.level.mode == Mode.ESCORT
    cover = np.minimum(1, harms.sum(axis=1)) if escort else 1 - np.prod(1 - harms, axis=1)
    return cover.reshape(field.terms.height, field.terms.width)
