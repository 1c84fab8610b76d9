"""Can each level of the campaign be won, and only with some thought?"""

from joblib import Parallel, delayed

from homeland_defense.content.rules import Controller
from homeland_defense.defenders.styles import FIXED_STYLES, Plan, Style
from homeland_defense.research.balance.plan_search import best_plan
from homeland_defense.research.balance.tables import Effort, Table, Target, intruders_and_wins, trained
from homeland_defense.storage import levels
from homeland_defense.training.evaluate import Evaluation, Sparring, match_seeds
from memas_core.config import Teaching

FIXED_PLANS = (*(style.word for style in FIXED_STYLES), "searched")
DEFENDERS = ("nothing", *FIXED_PLANS, "counter")
RUSH = "rush"  # against `random`
MOSTLY = 0.5  # a defender wins a level if it wins more of its matches than this


def campaign_table(effort: Effort) -> Table:
    runs = Parallel()(delayed(_on_level)(name, effort) for name in levels.CAMPAIGN)
    gains = [run["random"].success["all"] / run[RUSH].success["all"] for run in runs]
    rows = [
        [
            name,
            str(levels.shipped(name).intruders),
            *(intruders_and_wins(run[each]) for each in DEFENDERS),
            f"{gain:.2f}",
        ]
        for name, run, gain in zip(levels.CAMPAIGN, runs, gains, strict=True)
    ]
    won = {each: sum(run[each].defender_wins > MOSTLY for run in runs) for each in DEFENDERS}
    winnable = sum(any(run[each].defender_wins > MOSTLY for each in DEFENDERS) for run in runs)
    best_fixed = sum(min(run[each].intruders for each in FIXED_PLANS) for run in runs)
    saved = 1 - sum(run["counter"].intruders for run in runs) / best_fixed
    gain = sum(run["random"].intruders for run in runs) / sum(run[RUSH].intruders for run in runs)
    targets = [
        Target.at_least("levels that a scripted defender mostly wins", winnable, len(runs)),
        Target.under(
            "levels ever won by building nothing", sum(run["nothing"].defender_wins > 0 for run in runs), 1
        ),
        Target.under(
            "most levels that a fixed plan mostly wins", max(won[each] for each in FIXED_PLANS), len(runs)
        ),
        Target.at_least("counter's intruders below the best fixed plans', %", 100 * saved, 20),
        Target.at_least("memas-e over rush against random, times", gain, 1.5),
    ]
    title = "Campaign: intruders (defender wins) of memas-e, trained on the meadow alone"
    return Table(title, ["", "falls at", *DEFENDERS, "over rush"], rows, targets)


def _on_level(name: str, effort: Effort) -> dict[str, Evaluation]:
    seed, level = effort.seeds[0], levels.shipped(name)
    warband, matches = trained(Teaching.MEMAS_E, seed), match_seeds(seed, effort.matches)
    sparring = Sparring(warband, level)
    tactics: dict[str, Style | Plan] = {style.word: style for style in Style}
    tactics |= {"nothing": (), "searched": best_plan(sparring, seed, effort.generations)}
    results = {defender: sparring.evaluate(plan, matches) for defender, plan in tactics.items()}
    return results | {RUSH: Sparring(warband, level, Controller.RUSH).evaluate(Style.RANDOM, matches)}
