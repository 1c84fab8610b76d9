"""What the siege and escort experiments share: one run of training and matches, and its figures."""

from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Self

import numpy as np
from matplotlib.figure import Figure

from homeland_defense.content.level import Level
from homeland_defense.defenders.styles import Style
from homeland_defense.sim.warband import Warband
from homeland_defense.storage.brain_index import CONTROLS
from homeland_defense.training.evaluate import Sparring, match_seeds
from homeland_defense.training.train import Training
from memas_core.config import PAPER, Config
from memas_core.experiments import plots
from memas_core.experiments.claims import Claim, above
from memas_core.experiments.results import Results
from memas_core.experiments.runs import CORE_SOURCES, Labels, Run, checkpoints, columns_of, one_row

TRAINED = ("memas-e", "memas-c", "solo")
MATCHES = 4  # against each style of defender
MEASURES = {
    "success": "all",
    "success_cavalry": "cavalry",
    "success_infantry": "infantry",
    "wins": "matches won",
}


@dataclass(frozen=True)
class MatchCondition:
    labels: Labels
    level: Level
    config: Config

    sources = (*CORE_SOURCES, Path(__file__).parents[2])

    @classmethod
    def each(cls, level: Level, tuned: Config) -> list[Self]:
        """Every warband and control, with the game's parameters and with the papers'."""
        return [
            cls(
                {"preset": preset, "teaching": raiders},
                level,
                config.but(teaching=raiders if raiders in TRAINED else "memas-e"),
            )
            for raiders in (*TRAINED, *CONTROLS)
            for preset, config in (("default", tuned), ("paper", PAPER))
        ]

    def run(self, seed: int, trials: int) -> Run:
        warband, curve = Warband.blank(self.config, seed, mode=self.level.mode), []
        if self.labels["teaching"] in TRAINED:
            training = Training(warband, self.level, seed)
            for start, end in pairwise([0, *checkpoints(trials)]):
                cavalry, infantry = np.mean(
                    [training.run_trial() for _ in range(start, end)], axis=0
                ).tolist()
                curve.append({"trial": end, "success_cavalry": cavalry, "success_infantry": infantry})
            warband = training.warband()
        sparring = Sparring(warband, self.level, rushing=self.labels["teaching"] == "rush")
        results = [sparring.evaluate(style, match_seeds(seed, MATCHES)) for style in Style]
        measures = [
            {
                "success": result.success.all,
                "success_cavalry": result.success.cavalry,
                "success_infantry": result.success.infantry,
                "wins": 1.0 - result.defender_wins,
                "intruders": result.intruders,
                "imitated": result.imitated,
            }
            for result in results
        ]
        by_defender = columns_of(measures)
        return {
            "runs": one_row(**{name: float(np.mean(column)) for name, column in by_defender.items()}),
            "curves": columns_of(curve),
            "defenders": {"defender": [style.word for style in Style], **by_defender},
            **self.afterwards(warband, seed),
        }

    def afterwards(self, warband: Warband, seed: int) -> Run:
        """Further tables, for an experiment that has more to ask of the trained warband."""
        return {}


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
