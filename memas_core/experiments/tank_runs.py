"""A run on the minefield, and what is measured in it."""

import time
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np

from memas_core.config import PAPER, PRESETS, Config
from memas_core.experiments.runs import Labels, Run, checkpoints, columns_of, one_row
from memas_core.jit.records import Bools, Bytes
from memas_core.learner.memes import NONE
from memas_core.minefield.task import ONE_TANK, Armour, Fate, Reward, Task
from memas_core.minefield.team import Crossing, Diversity, Team
from memas_core.society import meme_counts

GREEDY_TRIALS = 1000
COMPETENT, COMPETENT_OVER = 0.9, 100  # a success rate, and the trials that it is measured over
NOBODY = "nobody"


@dataclass(frozen=True)
class TankCondition:
    labels: Labels = field(repr=False)  # so that experiments share the runs that they have in common
    task: Task
    config: Config
    greedy_test: bool = False
    social: bool = False  # whether to follow diversity, teachers and routes
    timed: bool = False
    most_trials: int | None = None

    plugins = ()

    def run(self, seed: int, trials: int) -> Run:
        _load_kernels()
        trials = min(trials, self.most_trials or trials)
        team, diversity = (
            Team(self.task, self.config, seed, memo=not self.timed),
            Diversity(self.task, seed) if self.social else None,
        )
        history, curve, teaching, seconds = [], [], [], 0.0
        for start, end in pairwise([0, *checkpoints(trials)]):
            started = time.thread_time()
            history.append(team.train(end - start))
            seconds += time.thread_time() - started
            curve.append({"trial": end, **self._success(history[-1])})
            if diversity is not None:
                curve[-1] |= {"diversity": diversity.of(team), **self._weights(team)}
                teaching += [{"trial": end, **row} for row in _who_teaches_whom(team)]

        fates, tally = np.concatenate(history), team.society.tally
        last = fates[-max(1, trials // 6) :]
        measures = self._success(last) | {
            fate.word.replace("-", "_"): _share(last == fate) for fate in _FAILURES
        }
        measures |= {
            "success_throughout": _share(fates == Fate.ARRIVED),
            "trials_to_90": trials_to_competence(fates == Fate.ARRIVED),
            "imitated": float(tally.imitated_steps / tally.steps),
            "memes": float(meme_counts(team.society).mean()),
        }
        if self.greedy_test:
            measures["greedy"] = _share(team.test(GREEDY_TRIALS) == Fate.ARRIVED)
        run = {"curves": columns_of(curve)}
        if self.timed:
            run["times"] = one_row(cpu_seconds=max(seconds, 1e-6), steps=int(tally.steps))
        if self.social:
            followed = ("diversity", *self._weights(team))
            measures |= {name: float(np.mean(run["curves"][name])) for name in followed}
            run |= {"teaching": columns_of(teaching), **_map_and_routes(team.cross(seed))}
        return {"runs": one_row(**measures), **run}

    def _success(self, fates: Bytes) -> dict[str, float]:
        arrived, armours = fates == Fate.ARRIVED, np.array(self.task.armours)
        kinds = sorted(set(self.task.armours))
        by_kind = {f"success_{kind.word}": _share(arrived[:, armours == kind]) for kind in kinds}
        return {"success": _share(arrived)} | (by_kind if len(kinds) > 1 else {})

    def _weights(self, team: Team) -> dict[str, float]:
        tally = team.society.tally
        return {"k1": float(tally.k1), "k2": float(tally.k2)} if self.config.teaching.by_likeness else {}


_FAILURES = (Fate.MINED, Fate.COLLIDED, Fate.TIMED_OUT)


def under_each_preset(
    task: Task, changes: dict[str, Any], labels: Labels, **measured: Any
) -> list[TankCondition]:
    """The `paper` preset also has the published reward, with its penalty for a time-out, and no mirror."""
    published = task.but(reward=Reward.PAPER, mirror=False)
    return [
        TankCondition(
            {"preset": name, **labels},
            published if config is PAPER else task,
            config.but(**changes),
            **measured,
        )
        for name, config in PRESETS.items()
    ]


def trials_to_competence(arrived: Bools) -> int:
    """The first trial that ends 100 with 90% success. A team that never gets there counts all of its trials."""
    totals = np.concatenate([[0], arrived.sum(axis=1).cumsum()])
    reached = (
        totals[COMPETENT_OVER:] - totals[:-COMPETENT_OVER]
        >= round(COMPETENT * COMPETENT_OVER) * arrived.shape[1]
    )
    return int(reached.argmax()) + COMPETENT_OVER if reached.any() else len(arrived)


@cache
def _load_kernels() -> None:
    """So that no run's time includes it."""
    Team(ONE_TANK, Config(), 0).train(1)


def _share(flags: Bools) -> float:
    return np.count_nonzero(flags) / flags.size


def _who_teaches_whom(team: Team) -> list[dict[str, Any]]:
    armours, teachers = np.array(team.task.armours), team.society.agents["teacher"]
    taught_by = np.where(teachers == NONE, NONE, armours[teachers])
    kinds = {Armour(kind).word: kind for kind in np.unique(armours)}
    return [
        {
            "student": student,
            "teacher": teacher,
            "share": _share(taught_by[armours == kinds[student]] == kind),
        }
        for student in kinds
        for teacher, kind in (kinds | {NOBODY: NONE}).items()
    ]


def _map_and_routes(crossing: Crossing) -> Run:
    things = {
        "heavy mine": crossing.heavy_mines.tolist(),
        "light mine": crossing.light_mines.tolist(),
        "target": [crossing.target],
    }
    steps = [
        {"tank": tank + 1, "armour": crossing.armours[tank].word, "fate": crossing.fates[tank].word}
        | {"step": step, "x": x, "y": y}
        for tank, route in enumerate(crossing.routes)
        for step, (x, y) in enumerate(route.tolist())
    ]
    places = [{"thing": thing, "x": x, "y": y} for thing, cells in things.items() for x, y in cells]
    return {"fields": columns_of(places), "routes": columns_of(steps)}
