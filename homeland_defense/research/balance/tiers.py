"""Does each difficulty do better than the one below, on knowledge alone?"""

from itertools import pairwise, product

import numpy as np

from homeland_defense.content.rules import Difficulty, Mode
from homeland_defense.defenders.styles import Style
from homeland_defense.research.balance.grounds import wilds
from homeland_defense.research.balance.tables import MEMAS_C, MEMAS_E, Effort, SeedRun, Table, Target, means

OPPONENTS = (MEMAS_E, MEMAS_C)


def tiers_table(effort: Effort) -> Table:
    results, rows, targets = means(effort.each(_measure, OPPONENTS, *Mode)), [], []
    for mode, name in product(Mode, OPPONENTS):
        rows.append([f"{mode.word}, {name}", *(f"{results[mode, name, tier]:.1%}" for tier in Difficulty)])
        for lower, upper in pairwise(Difficulty):
            lead = 100 * (results[mode, name, upper] - results[mode, name, lower])
            targets.append(
                Target.at_least(f"{rows[-1][0]}: {upper.word} above {lower.word}, points", lead, 1)
            )
    title = "Difficulty: success over all defenders, on drawn maps"
    return Table(title, ["", *(tier.word for tier in Difficulty)], rows, targets)


def _measure(run: SeedRun) -> dict[tuple[Mode, str, Difficulty], float]:
    results, run = {}, run._replace(matches=-(-run.matches // 2))  # rehearsal is slow
    for mode, name, tier in product(Mode, OPPONENTS, Difficulty):
        sparring = run.sparring(name, wilds(run.seed, mode), tier)
        results[mode, name, tier] = float(np.mean([run.evaluate(sparring, s).success["all"] for s in Style]))
    return results
