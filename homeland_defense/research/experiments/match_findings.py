"""The claims and figures that the siege and escort experiments share."""

import numpy as np
from matplotlib.figure import Figure

from homeland_defense.research.experiments.match_runs import TRAINED
from homeland_defense.storage.brain_index import CONTROLS
from memas_core.experiments import plots
from memas_core.experiments.claims import Claim, above
from memas_core.experiments.results import Results

MEASURES = {
    "success": "all",
    "success_cavalry": "cavalry",
    "success_infantry": "infantry",
    "wins": "matches won",
}


def memas_e_beats(results: Results, text: str, published: str, column: str, rival: str) -> Claim:
    return above(text, published, f"the gain in `{column}`", results.gap(column, "memas-e", rival))


def matches_figure(results: Results) -> Figure:
    figure, grid = plots.panels(2, 1, sharey=True)
    for [axes], (preset, name) in zip(grid, plots.PRESET_TITLES.items(), strict=True):
        samples = {
            raiders: np.transpose(
                [results.measure(column, preset=preset, teaching=raiders) for column in MEASURES]
            )
            for raiders in (*TRAINED, *CONTROLS)
        }
        plots.bars(axes, list(MEASURES.values()), samples)
        plots.as_percent(axes, "raiders’ success")
        axes.set_title(f"Matches against scripted defenders, {name}")
    return plots.with_legend(figure)


def curves_figure(results: Results) -> Figure:
    trained = results.without("teaching", *CONTROLS)
    return plots.success_by_preset(
        "teaching", {kind: (trained, f"success_{kind.lower()}") for kind in ("Cavalry", "Infantry")}
    )
