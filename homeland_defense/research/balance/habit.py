"""Does the same ambush stop working, within a match and from one match to the next?"""

from typing import Any

import numpy as np

from homeland_defense.content.rules import Mode
from homeland_defense.defenders.styles import Style
from homeland_defense.research.balance.grounds import gaps
from homeland_defense.research.balance.siege import ALONE
from homeland_defense.research.balance.tables import (
    MEMAS_E,
    SOLO,
    TRAINED,
    Effort,
    SeedRun,
    Table,
    Target,
    means,
    ratio,
)
from homeland_defense.training.evaluate import match_seeds

SHOWN = (1, 2, 3, 6, 11)  # waves
LATER = 4  # matches after the first, with memory kept


def habit_table(effort: Effort) -> Table:
    results = means(effort.each(_measure, TRAINED, Mode.SIEGE))
    rows = [
        [name, *(f"{kills[wave - 1]:.1f}" for wave in SHOWN), f"{later:.1f}", f"{success:.1%}"]
        for name, (*kills, later, success) in results.items()
    ]
    first, _, third, *_, later, _ = results[MEMAS_E]
    lead = results[MEMAS_E + ALONE][-1] - results[SOLO + ALONE][-1]
    targets = [
        Target.under("the third ambush's kills, % of the first's", 100 * ratio(third, first), 33.4),
        Target.under("later matches' first ambush, % of the first's", 100 * ratio(later, first), 50),
        Target.at_least("memas-e above solo with no newcomers, points", 100 * lead, 5),
    ]
    headings = ["", *(f"wave {wave}" for wave in SHOWN), "wave 1, remembered", "raids that get in"]
    return Table(
        "Habit: kills by the same ambush in a gap, of 20 raiders, on drawn maps", headings, rows, targets
    )


def _measure(run: SeedRun) -> dict[str, list[Any]]:
    """Each wave's kills, those of the first wave of later matches, and the share of raids that get in."""
    level, results = gaps(run.seed), {}
    cases = [(name, "", level) for name in (*TRAINED, "scripted", "untrained", "rush")]
    for name, note, ground in cases + [(name, ALONE, level.but(newcomers=0)) for name in TRAINED]:
        sparring = run.sparring(name, ground)
        waves = np.array(
            [sparring.play(Style.HABIT, n).world.by_wave for n in match_seeds(run.seed, run.matches)]
        )
        remembering = [
            sparring.remember(sparring.play(Style.HABIT, n)) for n in match_seeds(run.seed, 1 + LATER)
        ]
        later = np.mean([match.world.by_wave[0].ambushed for match in remembering[1:]])
        results[name + note] = [
            *waves["ambushed"].mean(axis=0),
            later,
            waves["entered"].sum() / waves["raids"].sum(),
        ]
    return results
