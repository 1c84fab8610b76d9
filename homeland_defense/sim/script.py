"""The `scripted` control: a fixed rule on the raiders' own senses, which knows what kills whom and learns nothing."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from homeland_defense.content.level import Level
from homeland_defense.content.rules import Mode
from homeland_defense.sim.battle.exposure import ALARM, MEMORY, PALISADES, SCOUTING
from homeland_defense.sim.modes import mode_of
from memas_core.jit.records import Floats


class Script(NamedTuple):
    """What each level of a sense costs, against 1 for scouted towers that are sure to kill."""

    alarm: float
    memory: float
    wariness: float  # of any missile, since towers can be upgraded unseen
    palisades: float  # for a kind that chops 10 a second
    delay: float  # a detour, or in an escort the time to the meeting
    warning: float  # of any remembered missile, since a memory may be of such an upgrade
    lurking: float = 0.0


# Found by `python -m tests.benchmarks.tuning siege` and `escort`, for the most raids that get in.
SCRIPTS = {
    Mode.SIEGE: Script(1.6, 0.1, 0.057, 0.53, 0.064, 0.024),
    Mode.ESCORT: Script(0.84, 0.28, 0.053, 0.42, 0.07, 0.047, 4.4),
}


def script_costs(level: Level, senses: Sequence[str], script: Script | None = None) -> Floats:
    """[kind, sense and then option]. The raider takes the option with the least cost."""
    script, options = script or SCRIPTS[level.mode], mode_of(level).option_names(level.rules)
    trust = {SCOUTING: 1.0, ALARM: script.alarm, MEMORY: script.memory}
    costs = []
    for kind in level.rules.kinds:
        cost = {
            PALISADES: script.palisades * 10 / kind.body.chops,
            "detour": script.delay,
            "time": script.delay,
        }
        for weapon in reversed(level.rules.weapons):  # the first tower with a missile stands for it
            harm = weapon.arms.harm(kind, level.mode) + script.wariness
            cost |= {f"{weapon.arms.missile}: {source}": harm * weight for source, weight in trust.items()}
        cost |= {name: cost[name] + script.warning for name in cost if name.endswith(MEMORY)}
        turning = {"left": 0.5, "bear-left": 0.15, "bear-right": 0.15, "right": 0.5, "lurk": script.lurking}
        costs.append(
            [*(cost.get(name, 0.0) for name in senses), *(turning.get(name, 0.0) for name in options)]
        )
    return np.array(costs)
