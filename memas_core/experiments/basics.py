"""`minefield` and `advice`: do tanks learn the task, and does a society help?"""

from typing import Any

from matplotlib.figure import Figure

from memas_core.experiments.claims import Claim, Unit, above, mean_of
from memas_core.experiments.design import Experiment
from memas_core.experiments.plots import (
    PRESET_TITLES,
    gap_curve,
    panels,
    success_by_preset,
    success_curves,
    with_legend,
)
from memas_core.experiments.results import Results
from memas_core.experiments.tank_runs import COMPETENT, under_each_preset
from memas_core.minefield.task import ONE_TANK, SIX_TANKS

WEAK_RUN = 0.97
# While ε is as high as Table I has it, random moves keep every team under 90%, however much it knows.
PUBLISHED_EXPLORATION, LOW_EXPLORATION = "0.5", "0.02"


def _minefield_claims(results: Results) -> list[Claim]:
    single = results.where(tanks=1)
    team = results.where(tanks=6, teaching="memas-c", exploration=PUBLISHED_EXPLORATION)
    return [
        Claim(
            "One tank learns the minefield",
            "Fig. 9a",
            "final success",
            mean_of(single.measure("success")),
            Unit.SHARE,
            COMPETENT,
        ),
        Claim(
            "Six tanks learn it together",
            "Fig. 9b",
            "final success",
            mean_of(team.measure("success")),
            Unit.SHARE,
            COMPETENT,
        ),
        above(
            "Tanks that imitate end better than solo tanks",
            "implied, not measured",
            "the gain in final success",
            results.where(tanks=6, exploration=PUBLISHED_EXPLORATION).gap("success", "memas-c", "solo"),
        ),
        *(
            above(
                f"Tanks that imitate learn sooner than solo tanks, with ε from {exploration}",
                "implied, not measured",
                "the saving of trials in reaching 90%",
                results.where(tanks=6, exploration=exploration).gap("trials_to_90", "solo", "memas-c"),
                Unit.TRIALS,
            )
            for exploration in (PUBLISHED_EXPLORATION, LOW_EXPLORATION)
        ),
    ]


def _minefield_headline(results: Results) -> dict[str, Any]:
    results = results.where(exploration=PUBLISHED_EXPLORATION)
    single = results.measure("success", tanks=1)
    return {
        "success": {
            "single": single.mean(),
            "single_greedy": results.measure("greedy", tanks=1).mean(),
            "team": results.measure("success", tanks=6, teaching="memas-c").mean(),
            "team_solo": results.measure("success", tanks=6, teaching="solo").mean(),
        },
        "single_runs_under_97": int((single < WEAK_RUN).sum()),
    }


def _minefield_curves(results: Results) -> Figure:
    sizes = {
        "One tank": (results.where(tanks=1), "success"),
        "Six tanks": (results.where(tanks=6, exploration=PUBLISHED_EXPLORATION), "success"),
        f"Six, ε from {LOW_EXPLORATION}": (results.where(exploration=LOW_EXPLORATION), "success"),
    }
    return success_by_preset("teaching", sizes)


MINEFIELD = Experiment(
    name="minefield",
    setup="One tank, and six, cross a 16×16 field of 10 mines in 30 steps. Final success is that of the last sixth of "
    "the trials; a team that never reaches 90% counts all of its trials in `trials_to_90`; "
    "`greedy` is success on 1,000 fresh fields with no exploring or learning. Table I's ε starts at "
    "0.5, and its slow fall sets the pace of every team. So six tanks also run up to 1,000 trials with ε from 0.02.",
    runs=300,
    trials=3000,
    conditions=[
        *under_each_preset(
            ONE_TANK,
            {"teaching": "solo"},
            {"tanks": 1, "exploration": PUBLISHED_EXPLORATION, "teaching": "solo"},
            greedy_test=True,
        ),
        *(
            condition
            for exploration, most_trials in ((PUBLISHED_EXPLORATION, None), (LOW_EXPLORATION, 1000))
            for teaching in ("memas-c", "solo")
            for condition in under_each_preset(
                SIX_TANKS,
                {"exploration": exploration, "teaching": teaching},
                {"tanks": 6, "exploration": exploration, "teaching": teaching},
                most_trials=most_trials,
            )
        ),
    ],
    tables=("runs", "curves"),
    claims=_minefield_claims,
    figures={"curves": _minefield_curves},
    headline=_minefield_headline,
)


def _advice_claims(results: Results) -> list[Claim]:
    return [
        above(
            f"MeMAS beats advice exchange {when}",
            "Fig. 8",
            "the gain in success",
            results.gap(column, "memas-c", "advice"),
        )
        for when, column in (("while learning", "success_throughout"), ("in the end", "success"))
    ]


def _advice_curves(results: Results) -> Figure:
    figure, grid = panels(2, 2)
    for (left, right), (preset, name) in zip(grid, PRESET_TITLES.items(), strict=True):
        success_curves(left, results.where(preset=preset), "teaching", f"Six tanks, {name}")
        gap_curve(
            right, results.where(preset=preset), "memas-c", "advice", "success", f"The difference, {name}"
        )
    return with_legend(figure)


ADVICE = Experiment(
    name="advice",
    setup="Six tanks on the minefield. Under advice exchange a tank takes the fittest tank's action as it is; "
    "under MeMAS the teacher's values may first be varied.",
    runs=300,
    trials=3000,
    conditions=[
        condition
        for teaching in ("memas-c", "advice")
        for condition in under_each_preset(SIX_TANKS, {"teaching": teaching}, {"teaching": teaching})
    ],
    tables=("runs", "curves"),
    claims=_advice_claims,
    figures={"curves": _advice_curves},
)
