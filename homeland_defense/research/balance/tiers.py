"""Does each difficulty do better than the one below, on knowledge alone?"""

from itertools import pairwise

from joblib import Parallel, delayed

from homeland_defense.content.rules import Difficulty
from homeland_defense.defenders.styles import Style
from homeland_defense.research.balance.tables import Effort, Table, Target, pooled, success_by_kind, trained
from homeland_defense.storage import levels
from homeland_defense.training.evaluate import Evaluation, Sparring, match_seeds
from memas_core.config import Teaching


def tiers_table(effort: Effort) -> Table:
    rows, targets = [], []
    for opponent in Teaching.MEMAS_E, Teaching.MEMAS_C:
        runs = Parallel()(delayed(_each_tier)(opponent, seed, effort) for seed in effort.seeds)
        results = [pooled(tier) for tier in zip(*runs, strict=True)]
        rows.append([opponent.word, *map(success_by_kind, results)])
        for lower, upper in pairwise(Difficulty):
            lead = 100 * (results[upper].success["all"] - results[lower].success["all"])
            targets.append(
                Target.at_least(f"{opponent.word}: {upper.word} above {lower.word}, points", lead, 8)
            )
    title = "Difficulty: success of raids against ring (cavalry, infantry)"
    return Table(title, ["", *(tier.word for tier in Difficulty)], rows, targets)


def _each_tier(opponent: Teaching, seed: int, effort: Effort) -> list[Evaluation]:
    level, veterans = levels.shipped(levels.DEFAULT), trained(opponent, seed)
    tiers = (
        Sparring(trained(opponent, seed, 30), level),
        Sparring(veterans, level),
        Sparring(veterans, level, rehearsing=True),
    )
    return [tier.evaluate(Style.RING, match_seeds(seed, effort.rehearsed_matches)) for tier in tiers]
