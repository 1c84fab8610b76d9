"""Scripted defenders. They give the player's own commands, with the player's own gold."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from homeland_defense.content.level import Level
from homeland_defense.content.rules import Mode
from homeland_defense.defenders.defender import Defender, Habits, PlannedStep, Progress, Traffic
from homeland_defense.defenders.escorting import new_charges
from homeland_defense.defenders.styles import Plan, Style, narrow_plots, plan_for
from homeland_defense.sim.setup import Defence
from homeland_defense.sim.state.field import NONE
from homeland_defense.sim.tick import MatchState, advance, can_go_on
from memas_core.jit.binding import bound
from memas_core.jit.bundles import held
from memas_core.jit.compiled import kernel
from memas_core.jit.plugins import plugin

REACTION_TICKS = 5  # a defender gives at most one building order in so long
SCRIPTS = {Mode.SIEGE: "counter", Mode.ESCORT: "escorting"}


# Found by `python -m tests.benchmarks.tuning habits`, for the fewest intruders. Its liking for the other pieces
# is set higher than the search left it, so that it uses them all.
HABITS = {
    "danger": 3.8,
    "trust": 0.99,
    "kills_to_build": 1.3,
    "kills_to_move": 2.5,
    "kills_when_rich": 0.27,
    "kills_to_upgrade": 1.4,
    "rich": 2.7,
    "nearness": 0.04,
    "least_idle": 12.0,
    "idleness": 0.00073,
    "remoteness": 0.01,
    "fear": 0.3,
    "roving": 2.5,
    "reserve": 100.0,
    "clearing": 0.22,
    "narrowness": 1.5,
    "trapping": 0.23,
    "walling": 0.12,
    "decoying": 0.29,
    "marching": 2.4,
    "footsore": 0.0045,
}


class Reader(NamedTuple):
    """A defender that reads the raiders, with other habits than the usual or a plan to open with."""

    uses_pieces: bool = True
    habits: tuple[tuple[str, float], ...] = ()
    opening: Plan = ()


HEEDLESS = (("fear", 0.0),)  # of the raiders' fear
READERS = {Style.COUNTER: Reader(False, HEEDLESS), Style.WARDEN: Reader()}


def scripted_defence(tactics: Style | Plan | Reader, level: Level, seed: int | str) -> Defence:
    """For one match."""
    if isinstance(tactics, Style):
        tactics = READERS.get(tactics) or plan_for(tactics, level, seed)
    reader = tactics if isinstance(tactics, Reader) else Reader(opening=tactics)
    plan = reader.opening
    steps = PlannedStep.table(len(plan))
    steps[:] = list(plan)
    defender = Defender(
        plugin(f"{__package__}.{SCRIPTS[level.mode]}"),
        Progress.one(reads=reader is tactics, uses_pieces=reader.uses_pieces, last_turn=NONE),
        Habits.one(**HABITS | dict(reader.habits)),
        steps,
        Traffic.table(len(level.plots), narrow=narrow_plots(level)),
        new_charges(level, seed),
    )
    defender = held(defender)

    def defend(match: MatchState, until: int) -> None:
        _bound_defend(match.field.mode.__class__, match.society.memes.weights.dtype)(
            match, defender, int(until)
        )

    return defend


@cache
def _bound_defend(*types: object) -> Callable[[MatchState, Defender, int], None]:
    """A match's type follows from its mode and its memes' weights."""
    return bound(_defend)


@kernel
def _defend(match: MatchState, defender: Defender, until: int) -> None:
    state = match.world.state
    while state.tick < until and can_go_on(match):
        now = state.tick
        if now % REACTION_TICKS == 0 and now != defender.progress.last_turn:
            defender.progress.last_turn = now
            defender.script.take_turn(match.field, match.world, defender)
        advance(match, min(until, now - now % REACTION_TICKS + REACTION_TICKS))
        if state.asking or state.tick == now:
            break
