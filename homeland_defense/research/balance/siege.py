"""Do the minds and the choice of teacher matter on the meadow, and does reading the enemy pay there?"""

from joblib import Parallel, delayed

from homeland_defense.defenders.styles import FIXED_STYLES, Plan, Style
from homeland_defense.research.balance.plan_search import best_plan
from homeland_defense.research.balance.tables import (
    Effort,
    Table,
    Target,
    intruders_and_wins,
    pooled,
    success_by_kind,
    trained,
)
from homeland_defense.sim.parameters import SIEGE_CONFIG
from homeland_defense.sim.warband import Warband
from homeland_defense.storage import levels
from homeland_defense.storage.brain_index import CONTROLS
from homeland_defense.training.evaluate import Evaluation, Sparring, match_seeds
from homeland_defense.training.opponents import CONTROLLERS
from memas_core.config import Teaching

TEACHINGS = (Teaching.MEMAS_E, Teaching.MEMAS_C, Teaching.SOLO)


def siege_table(effort: Effort) -> Table:
    runs = Parallel()(delayed(_against_scripts)(seed, effort.matches) for seed in effort.seeds)
    results = {key: pooled([run[key] for run in runs]) for key in runs[0]}
    searched = _against_search(effort)
    raiders = [*(teaching.word for teaching in TEACHINGS), *CONTROLS]
    rows = [[name, *(success_by_kind(results[name, style]) for style in Style), ""] for name in raiders]
    defences = [*(results["memas-e", style] for style in Style), searched]
    rows.append(["memas-e's intruders (defender wins)", *map(intruders_and_wins, defences)])
    title = "Meadow: success of raids (cavalry, infantry)"
    return Table(title, ["", *(style.word for style in Style), "searched"], rows, _targets(results, searched))


def _against_scripts(seed: int, matches: int) -> dict[tuple[str, Style], Evaluation]:
    level = levels.shipped(levels.DEFAULT)
    blank = Warband.blank(SIEGE_CONFIG, seed, level)
    sparrings = {teaching.word: Sparring(trained(teaching, seed), level) for teaching in TEACHINGS}
    sparrings |= {name: Sparring(blank, level, CONTROLLERS[name]) for name in CONTROLS}
    return {
        (name, style): sparring.evaluate(style, match_seeds(seed, matches))
        for name, sparring in sparrings.items()
        for style in Style
    }


def _against_search(effort: Effort) -> Evaluation:
    """Each warband meets a plan that was searched against it, starting from the plans found before."""
    level, results = levels.shipped(levels.DEFAULT), []
    plans: list[Plan] = []
    for seed in effort.seeds:
        sparring = Sparring(trained(Teaching.MEMAS_E, seed), level)
        plans.append(best_plan(sparring, seed, effort.generations, plans))
        results.append(sparring.evaluate(plans[-1], match_seeds(seed, effort.matches)))
    return pooled(results)


def _targets(results: dict[tuple[str, Style], Evaluation], searched: Evaluation) -> list[Target]:
    def success(name: str, style: Style) -> float:
        return results[name, style].success["all"]

    counter, fixed = results["memas-e", Style.COUNTER], [results["memas-e", style] for style in FIXED_STYLES]
    fixed.append(searched)
    riders = [results[name, Style.ARROWS].success["cavalry"] for name in ("memas-e", "memas-c")]
    saved = 1 - counter.intruders / min(result.intruders for result in fixed)
    stalled = max(results["memas-e", style].stalled for style in Style)
    return [
        *(
            Target.at_least(
                f"memas-e over {name} against random, times",
                success("memas-e", Style.RANDOM) / success(name, Style.RANDOM),
                1.5,
            )
            for name in CONTROLS
        ),
        Target.at_least("memas-e's cavalry over memas-c's against arrows, times", riders[0] / riders[1], 1.6),
        *(
            Target.at_least(
                f"memas-e above {name} against {style.word}, points",
                100 * (success("memas-e", style) - success(name, style)),
                5,
            )
            for name in ("memas-c", "solo")
            for style in (Style.RANDOM, Style.RING, Style.ARROWS)
        ),
        Target.under("memas-e's raids that stall or dither, at worst, %", 100 * stalled, 1),
        Target.between("counter's wins, %", 100 * counter.defender_wins, 30, 70),
        Target.at_least("counter's intruders below the best fixed plan's, %", 100 * saved, 15),
        Target.under("most wins of a fixed plan, %", 100 * max(each.defender_wins for each in fixed), 20),
    ]
