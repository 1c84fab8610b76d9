"""The 2013 paper's escort, with scripted defenders in place of people."""

from functools import partial

import numpy as np
from matplotlib.figure import Figure

from homeland_defense.content.rules import Mode
from homeland_defense.research.experiments.escort_runs import FURTHER, WATCHED, EscortCondition
from homeland_defense.research.experiments.match_findings import curves_figure, matches_figure, memas_e_beats
from homeland_defense.research.experiments.match_runs import MATCHES
from homeland_defense.sim.parameters import ESCORT_CONFIG
from homeland_defense.storage import levels
from memas_core.experiments import plots
from memas_core.experiments.claims import Claim, Unit, mean_of, ratio_above
from memas_core.experiments.design import Experiment
from memas_core.experiments.results import Results

LEAST_TURN = 0.05  # one infantryman of the ten, in every other run
LEAST_SUCCESS = 1e-3  # a run in which nobody is caught must not make a ratio infinite


def _claims(results: Results) -> list[Claim]:
    def measure(column: str, raiders: str) -> np.ndarray:
        return results.measure(column, teaching=raiders)

    beats = partial(memas_e_beats, results)

    def wins(title: str, published: float) -> Claim:
        text = f"{title} wins about as often as it did against people"
        share, near = mean_of(measure("wins", title.lower())), (published - 0.1, published + 0.1)
        return Claim(text, f"{published:.0%}", "its share of matches", share, Unit.SHARE, *near)

    def turn(text: str, published: str, quantity: str, gaps: np.ndarray) -> Claim:
        quantity = f"the share of infantry with a cavalry teacher, {quantity},"
        return Claim(text, published, quantity, mean_of(gaps), Unit.POINTS, least=LEAST_TURN)

    seal, stones, arrows = (results.series("teachers", name, teaching="memas-e") for name in WATCHED)
    caught, by_rush = (np.maximum(measure("success", name), LEAST_SUCCESS) for name in ("memas-e", "rush"))
    ratios = caught / by_rush
    return [
        ratio_above(
            "MeMAS-E catches 1.5× as many as `rush`", "not measured", "the ratio of `success`", ratios, 1.5
        ),
        beats(
            "MeMAS-E catches more villagers than MeMAS-C",
            "52% against 29%, if it counts them",
            "success",
            "memas-c",
        ),
        beats("MeMAS-E wins more matches than MeMAS-C", "52% against 29%, with people", "wins", "memas-c"),
        wins("MeMAS-E", 0.52),
        wins("MeMAS-C", 0.29),
        *(
            beats(f"MeMAS-E beats `{rival}` raiders", "not measured", "success", rival)
            for rival in ("solo", "untrained")
        ),
        turn(
            "Infantry turn to cavalry teachers within one match behind a ring of stones",
            "one player's comment",
            "after that match less before it",
            seal[:, 1] - seal[:, 0],
        ),
        turn(
            f"They do over {FURTHER} such matches",
            "not measured",
            "after them less before",
            seal[:, -1] - seal[:, 0],
        ),
        turn(
            f"They do over {FURTHER} matches in which stones line the whole road",
            "not measured",
            "behind stones less behind arrows",
            stones[:, -1] - arrows[:, -1],
        ),
    ]


def _teachers(results: Results) -> Figure:
    figure, grid = plots.panels(1, len(WATCHED), sharey=True)
    for axes, (name, defence) in zip(grid[0], WATCHED.items(), strict=True):
        shares = results.series("teachers", name, preset="default", teaching="memas-e")
        plots.band(axes, np.arange(FURTHER + 1), shares, "memas-e")
        axes.set(title=defence, xlabel="matches since training", xticks=range(0, FURTHER + 1, 5))
        axes.set_ylim(-0.03, 1.03)
    plots.as_percent(grid[0][0], "infantry with a cavalry teacher")
    return plots.with_legend(figure)


def escort_experiment() -> Experiment:
    level = levels.shipped(levels.DEFAULTS[Mode.ESCORT])
    return Experiment(
        name="escort",
        setup=f"Each run trains a warband on {level.title}, a whole match in each trial, then plays {MATCHES} "
        "matches against each scripted defender. Success is the share of villagers caught, and each kind's is its "
        f"part of that. The raiders win if they catch {level.intruders} of the {level.villagers}. `untrained` is "
        f"MeMAS-E with blank minds, and `rush` runs straight at the nearest villager. MeMAS-E then plays {FURTHER} "
        "more matches against each of three defences, while its teachers are watched. The shares of matches won "
        "depend on that limit and on the defenders, so their likeness to the paper's proves little.",
        runs=4,
        trials=200,
        conditions=EscortCondition.each(level, ESCORT_CONFIG),
        tables=("runs", "curves", "defenders", "teachers"),
        claims=_claims,
        figures={"matches": matches_figure, "curves": curves_figure, "teachers": _teachers},
    )
