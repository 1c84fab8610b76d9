"""A course of training that ends in a brain, for the `train` command and the barracks alike."""

import time
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from homeland_defense.sim.level import Level
from homeland_defense.sim.warband import RAIDERS, SIEGE_CONFIG, Warband
from homeland_defense.storage.barracks import MOST_CURVE_POINTS
from homeland_defense.storage.brains import Brain
from homeland_defense.training.plans import Style
from homeland_defense.training.train import Training, train
from memas_core.config import Config, Teaching

ALL_DEFENDERS = "all"
TRIALS_PER_POINT = 10


class Point(NamedTuple):
    """The success of each kind in the trials since the last point."""

    trials: int
    cavalry: float
    infantry: float


def blank_brain(
    opponent: Teaching, seed: int, raiders: int | None = None, config: Config = SIEGE_CONFIG
) -> Brain:
    warband = Warband.blank(config.but(teaching=opponent), seed, raiders or RAIDERS)
    return Brain.of(warband, level="", seed=seed, defender=ALL_DEFENDERS)


class Course:
    def __init__(self, brain: Brain, level: Level, seed: int, defender: str = ALL_DEFENDERS) -> None:
        styles = tuple(Style) if defender == ALL_DEFENDERS else (Style.named(defender),)
        # A throwaway trial compiles the kernels, so that `seconds` is of training alone.
        train(Warband.blank(brain.about.config, 0, 2), level, 1, 0)
        self._start = brain.grown(brain.warband, level=level.name, seed=seed, defender=defender)
        self._training = Training(brain.warband, level, seed, styles)
        self._curve = [Point(*point) for point in brain.about.curve]
        self.seconds = 0.0

    @property
    def agent_steps(self) -> int:
        return self._training.agent_steps

    def run(self, trials: int) -> Iterator[Point]:
        """Train, with a point of the learning curve every few trials. It may be left at any point."""
        for done in range(0, trials, TRIALS_PER_POINT):
            started = time.perf_counter()
            success = [self._training.run_trial() for _ in range(min(TRIALS_PER_POINT, trials - done))]
            self.seconds += time.perf_counter() - started
            self._curve.append(Point(self._training.trials, *np.mean(success, axis=0).round(4).tolist()))
            yield self._curve[-1]

    def brain(self) -> Brain:
        stride = -(-len(self._curve) // MOST_CURVE_POINTS) or 1
        curve = [tuple(point) for point in self._curve[::-stride][::-1]]
        return self._start.grown(self._training.warband(), curve=curve)
