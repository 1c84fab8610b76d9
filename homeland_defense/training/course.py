"""A course of training that ends in a brain, for the `train` command and the barracks alike."""

import time
from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from homeland_defense.content.level import Level
from homeland_defense.sim.parameters import usual_config
from homeland_defense.sim.warband import Warband
from homeland_defense.storage import levels
from homeland_defense.storage.brain_index import MOST_CURVE_POINTS
from homeland_defense.storage.brains import Brain
from homeland_defense.storage.folders import OWN
from homeland_defense.training.evaluate import tactics_named
from homeland_defense.training.recorded import Recording
from homeland_defense.training.train import Sparrer, Training, train
from memas_core.config import Config, Teaching

ALL_DEFENDERS = "all"
RECORDED = "replays"
TRIALS_PER_POINT = 10


class Point(NamedTuple):
    """The success of each of the warband's kinds, in the trials since the last point."""

    trials: int
    success: dict[str, float]


def blank_brain(
    opponent: Teaching, seed: int, level: Level, raiders: int | None = None, config: Config | None = None
) -> Brain:
    warband = Warband.blank((config or usual_config(level)).but(teaching=opponent), seed, level, raiders)
    return Brain.of(warband, level="", seed=seed, defender=ALL_DEFENDERS)


class Course:
    """Against `recordings` if there are any, and otherwise against scripted defenders on `level`.

    A brain that is saved on the way and trained on becomes the same file as that of an unbroken course.
    """

    def __init__(
        self,
        brain: Brain,
        level: Level,
        seed: int,
        defender: str = ALL_DEFENDERS,
        recordings: Sequence[Recording] = (),
    ) -> None:
        if recordings:
            level, defender = recordings[0].level, RECORDED
        styles: Sequence[Sparrer] = recordings or (
            () if defender == ALL_DEFENDERS else [tactics_named(defender)]
        )
        # A throwaway trial compiles the kernels, so that `seconds` is of training alone.
        train(Warband.blank(brain.about.config, 0, level, 2), level, 1, 0, styles)
        mark = levels.mark_of(level) if level.name.startswith(OWN) else ""
        self.start = brain.grown(
            brain.warband, level=level.name, level_mark=mark, seed=seed, defender=defender
        )
        self._training = Training(brain.warband, level, seed, styles)
        self._curve, self._lately = list(brain.about.curve), list(brain.about.lately)
        self._owed = 0
        self.seconds = 0.0

    @property
    def agent_steps(self) -> int:
        return self._training.agent_steps

    def run(self, trials: int, stopped: Callable[[], bool] = lambda: False) -> Iterator[Point]:
        """Train, with a point of the learning curve every few trials and at the end. It may be left at any point."""
        self._owed = trials
        while self._owed and not stopped():
            started = time.perf_counter()
            shares = self._training.run_trial().tolist()
            self.seconds += time.perf_counter() - started
            self._owed -= 1
            self._lately.append(tuple(shares))
            lasting = self._training.trials % TRIALS_PER_POINT == 0
            if lasting or not self._owed:
                # Kinds that joined since the earlier of these trials are missing from them.
                means = [
                    round(float(np.mean([s for s in kind if s is not None])), 4)
                    for kind in zip_longest(*self._lately)
                ]
                point = Point(self._training.trials, dict(zip(self._training.kinds, means, strict=False)))
                if lasting:
                    self._curve.append((point.trials, tuple(means)))
                    self._lately = []
                yield point

    def brain(self) -> Brain:
        stride = TRIALS_PER_POINT
        while self._training.trials > stride * MOST_CURVE_POINTS:
            stride *= 2
        curve = [point for point in self._curve if point[0] % stride == 0]
        return self.start.grown(
            self._training.warband(), curve=curve, lately=self._lately.copy(), trials_owed=self._owed
        )
