"""What every section of the benchmark shares."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from tests.benchmarks import q_learner

SEED = int(os.environ.get("BENCHMARK_SEED", "7000"))  # nothing was tuned on it, or on those that follow it
SEEDS = range(SEED, SEED + 5)
MISSING_PEER = "not installed"


class Row(NamedTuple):
    work: str
    ours: str
    peer: str = ""
    target: str = ""
    met: bool | None = None


class Timed(NamedTuple):
    seconds: float
    result: Any


def timed(work: Callable[[], Any]) -> Timed:
    """In CPU time, which other programs disturb less."""
    start = time.process_time()
    result = work()
    return Timed(time.process_time() - start, result)


def race(*works: Callable[[], Any], turns: int = 5) -> list[Timed]:
    """The median of several turns each, taken in rotation after one to warm up."""
    rounds = [[timed(work) for work in works] for _ in range(turns + 1)][1:]
    return [sorted(own, key=lambda turn: turn.seconds)[turns // 2] for own in zip(*rounds, strict=True)]


class Finished(NamedTuple):
    seconds: float  # by the clock, from start to exit
    megabytes: float
    output: str


def command(*arguments: object) -> Finished:
    """Run `homeland-defense`. A child's peak memory counts this process's too, so keep that small."""
    start = time.perf_counter()
    line = [sys.executable, "-m", "homeland_defense", *map(str, arguments)]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as child:
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise subprocess.CalledProcessError(status, line)
    return Finished(time.perf_counter() - start, megabytes(usage), output)


def megabytes(usage: Any) -> float:
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def scratch(name: str) -> Path:
    """A path in the section's own temporary data folder."""
    return Path(os.environ["HOMELAND_DEFENSE_HOME"], name)


def figure(number: float) -> str:
    """Three digits."""
    rounded = float(f"{number:.3g}")
    return f"{rounded:,.0f}" if rounded >= 100 else np.format_float_positional(rounded, trim="-")


def duration(seconds: float) -> str:
    unit, size = next(
        (pair for pair in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)) if seconds >= pair[1]), ("ns", 1e-9)
    )
    return f"{figure(seconds / size)} {unit}"


def versus(work: str, ours: str, peer: str, gain: float, target: float) -> Row:
    return Row(work, f"{ours}: {figure(gain)}×", peer, f"{target:,g}×", bool(gain >= target))


class Pace(NamedTuple):
    rate: float  # steps a second
    success: float | None

    @classmethod
    def of(cls, runs: Timed) -> "Pace":
        """Each run gives its steps, and its success rate if it has one."""
        steps, *success = zip(*runs.result, strict=True)
        return cls(sum(steps) / runs.seconds, float(np.mean(success)) if success else None)

    def __str__(self) -> str:
        return f"{figure(self.rate)} steps/s" + ("" if self.success is None else f" at {self.success:.1%}")


def against_q_learner(
    work: str, learn: Callable[[int], tuple], target: float, least_success: float = 0
) -> Row:
    """Both learn from each of `SEEDS`, in rotation."""
    learners = learn, q_learner.run
    ours, peer = map(Pace.of, race(*(lambda each=each: [*map(each, SEEDS)] for each in learners), turns=3))
    told = f"{target:g}×" + (f", at {least_success:.0%}" if least_success else "")
    row = versus(work, str(ours), f"Q-learner: {peer}", ours.rate / peer.rate, target)
    return row._replace(target=told, met=row.met and (ours.success or 0) >= least_success)


def rows_of(section: str) -> list[Row]:
    return list(import_module(f"tests.benchmarks.{section}").measure())
