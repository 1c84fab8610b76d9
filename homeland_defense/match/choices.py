"""A raider's last choice among routes, sense by sense and in words. Nothing here changes a match."""

import math
from typing import NamedTuple

import numpy as np

from homeland_defense.content.rules import Controller
from homeland_defense.match.match import Match
from homeland_defense.match.minds import ask
from homeland_defense.match.ways import Way, option_of
from homeland_defense.sim.battle.exposure import ALARM, MEMORY, SCOUTING
from homeland_defense.sim.siege.routes import SHORTEST
from homeland_defense.sim.state.field import LEVELS, NONE
from memas_core.jit.records import Bytes, Floats

SLIGHT = 0.97  # a sense that leaves a route so much of its worth is not worth a mention
MOST_NAMED = 2  # of a route's senses, in a sentence
_SOURCES = {SCOUTING: "scouted {}", ALARM: "an alarm of {}", MEMORY: "remembered {}"}


class Option(NamedTuple):
    number: int  # from 1, since letters name plots
    way: Way
    shortest: bool
    worth: float
    factors: dict[str, float]  # what each sense multiplies its worth by, the most harmful first

    @property
    def drawback(self) -> str:
        slight = "little to fear" if self.factors else "open ground"
        return next((sense for sense, factor in self.factors.items() if factor < SLIGHT), slight)


class RouteChoice(NamedTuple):
    """The figures are those of the mind that decided, which is the teacher's if it copies, as that mind now stands."""

    options: list[Option]  # the one that it took, then the shortest, then the others from the best down
    reason: str
    at_random: bool  # it took this one to try it, though it rated another higher

    @property
    def chosen(self) -> Option:
        return self.options[0]


def figure(value: float) -> str:
    return f"{value:.2f}".removeprefix("0")


def choice_of(match: Match, raider: int) -> RouteChoice | None:
    """For a raider on the field. None if no mind steers it."""
    world, society = match.state.world, match.state.society
    body = world.raiders[raider]
    if body.controller != Controller.MIND:
        return None
    numbers, copying = np.flatnonzero(world.allowed[raider]).tolist(), body.copying != NONE
    shown = world.shown[raider, numbers]
    rows, senses = np.nonzero(shown)
    alone = np.zeros((1 + len(rows), shown.shape[1]), np.uint8)  # open ground, and then each sense by itself
    alone[1 + np.arange(len(rows)), senses] = shown[rows, senses]
    values = _values(match, body.copying if copying else raider, np.vstack([shown, alone]))
    worths, (open_ground, *parts) = values[: len(numbers)].tolist(), values[len(numbers) :].tolist()
    factors: list[dict[str, float]] = [{} for _ in numbers]
    for part, row, sense in sorted(zip(parts, rows.tolist(), senses.tolist(), strict=True)):
        factors[row][_in_words(match.senses[sense])] = part / open_ground if open_ground else 1.0
    options = {
        number: Option(place, option_of(match, raider, number), number == SHORTEST, worth, its_factors)
        for place, (number, worth, its_factors) in enumerate(zip(numbers, worths, factors, strict=True), 1)
    }
    chosen = options.pop(body.plan)
    others = sorted(options.values(), key=lambda option: (not option.shortest, -option.worth))
    at_random = bool(not copying and society.values[raider, body.plan] < society.values[raider].max())
    if at_random:
        why = "Now and then a raider picks a way at random, to see if it is safer than it looks."
    elif not any(round(other.worth, 2) > round(chosen.worth, 2) for other in others):
        why = _shunning(chosen, others)
    elif copying:
        why = "Copying is not exact, and its teacher goes on learning."
    else:
        why = "It seemed best until its latest lesson."
    reason = why if at_random else f"{_reckoning(chosen, copying)} {why}"
    return RouteChoice([chosen, *others], reason, at_random)


def _values(match: Match, mind: int, senses: Bytes) -> Floats:
    return ask(match, np.array([mind], np.int64), np.hstack([senses, LEVELS - senses]))[1][0]


def _in_words(sense: str) -> str:
    missile, _, source = sense.partition(": ")
    return (
        _SOURCES[source].format(missile) if source in _SOURCES else {"detour": "a detour"}.get(sense, sense)
    )


def _reckoning(option: Option, copying: bool) -> str:
    """The worth of a route is the product of its chances of getting past each thing on it."""
    named = [(sense, factor) for sense, factor in option.factors.items() if factor < SLIGHT][:MOST_NAMED]
    if not named:
        return "It senses little to fear that way." if option.factors else "It senses nothing that way."
    product = math.prod(factor for _, factor in named)
    rest = min(1.0, option.worth / product) if product else 1.0
    chances = ", ".join(f"{sense} {factor:.0%}" for sense, factor in [*named, ("all else", rest)])
    whose = "Its teacher's" if copying else "Its own"
    return f"{whose} guess at its chance of getting past: {chances}. Together, {option.worth:.0%}."


def _shunning(chosen: Option, others: list[Option]) -> str:
    """Of the shortest way or, if it takes that, of the worst."""
    if not others:
        return "It sees no other way worth weighing."
    shunned = others[0] if others[0].shortest else others[-1]
    losses = {sense: factor - chosen.factors.get(sense, 1.0) for sense, factor in shunned.factors.items()}
    sense = min(losses, key=losses.__getitem__, default=None)
    if sense is None or shunned.worth > SLIGHT * chosen.worth:
        return f"Way {shunned.number} is nearly as good."
    return f"It shuns way {shunned.number} for {sense} ({shunned.factors[sense]:.0%})."
