"""Scripted defenders. They give the player's own commands, with the player's own gold."""

from homeland_defense.content.level import Level
from homeland_defense.content.rules import Mode
from homeland_defense.defenders.defender import Defender, PlannedStep, Progress, Traffic
from homeland_defense.defenders.escorting import new_charges
from homeland_defense.defenders.styles import Plan, Style, plan_for
from homeland_defense.sim.setup import Defence
from homeland_defense.sim.state.field import NONE
from homeland_defense.sim.tick import MatchState, advance, can_go_on
from memas_core.jit.compiled import kernel
from memas_core.jit.plugins import plugin

REACTION_TICKS = 5  # a defender gives at most one building order in so long
SCRIPTS = {Mode.SIEGE: "counter", Mode.ESCORT: "escorting"}


def scripted_defence(tactics: Style | Plan, level: Level, seed: int | str) -> Defence:
    """For one match."""
    plan = plan_for(tactics, level, seed) if isinstance(tactics, Style) else tactics
    steps = PlannedStep.table(len(plan))
    steps[:] = list(plan)
    defender = Defender(
        plugin(f"{__package__}.{SCRIPTS[level.mode]}"),
        Progress.one(counters=tactics == Style.COUNTER, last_turn=NONE),
        steps,
        Traffic.table(len(level.plots)),
        new_charges(level, seed),
    )
    return lambda match, until: _defend(match, defender, until)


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
