"""One run of the siege or the escort experiment: training, and then matches."""

from dataclasses import dataclass
from itertools import pairwise
from typing import ClassVar, Self

import numpy as np

from homeland_defense.content.level import Level
from homeland_defense.content.rules import Controller
from homeland_defense.defenders.styles import Style
from homeland_defense.sim.modes import mode_of
from homeland_defense.sim.warband import Warband
from homeland_defense.storage.brain_index import CONTROLS
from homeland_defense.training.evaluate import Sparring, match_seeds
from homeland_defense.training.opponents import CONTROLLERS
from homeland_defense.training.train import Training
from memas_core.config import PAPER, Config
from memas_core.experiments.runs import Labels, Run, checkpoints, columns_of, one_row

TRAINED = ("memas-e", "memas-c", "solo")
MATCHES = 4  # against each style of defender


@dataclass(frozen=True)
class MatchCondition:
    labels: Labels
    level: Level
    config: Config

    # The rules of the paper in question, where they differ from those of the same name in the game.
    published_rules: ClassVar[dict[str, str]] = {}

    @classmethod
    def each(cls, level: Level, tuned: Config) -> list[Self]:
        """Every warband and control, with the game's parameters and with the papers'."""
        conditions = []
        for raiders in (*TRAINED, *CONTROLS):
            rule = raiders if raiders in TRAINED else "memas-e"
            configs = {
                "default": tuned.but(teaching=rule),
                "paper": PAPER.but(teaching=cls.published_rules.get(rule, rule)),
            }
            conditions += [
                cls({"preset": name, "teaching": raiders}, level, configs[name]) for name in configs
            ]
        return conditions

    @property
    def plugins(self) -> tuple[str, ...]:
        return (mode_of(self.level).__name__,)

    def run(self, seed: int, trials: int) -> Run:
        warband, curve = Warband.blank(self.config, seed, self.level), []
        if self.labels["teaching"] in TRAINED:
            training = Training(warband, self.level, seed)
            for start, end in pairwise([0, *checkpoints(trials)]):
                shares = np.mean([training.run_trial() for _ in range(start, end)], axis=0).tolist()
                names = [f"success_{kind.word}" for kind in self.level.kinds]
                curve.append({"trial": end, **dict(zip(names, shares, strict=True))})
            warband = training.warband()
        sparring = Sparring(
            warband, self.level, CONTROLLERS.get(str(self.labels["teaching"]), Controller.MIND)
        )
        results = [sparring.evaluate(style, match_seeds(seed, MATCHES)) for style in Style]
        measures = [
            {
                "success": result.success["all"],
                **{f"success_{kind.word}": result.success[kind.word] for kind in self.level.kinds},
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
