"""One run of one condition. This is all that a worker process needs, so it imports no plotting."""

import hashlib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Protocol

from memas_core.jit.rng import new_stream

Labels = Mapping[str, str | int]
Columns = dict[str, list[Any]]
Run = dict[str, Columns]  # tidy tables by name; "runs" has one row, of the run's own measures

CORE_SOURCES = (Path(__file__).parents[1], Path(__file__))
TRIALS_PER_POINT = 100


class ExperimentError(Exception):
    """Something that the user can put right. Its message names the cause."""


class Condition(Protocol):
    """Its repr must hold all that its runs depend on, apart from the seed, the trials and its sources."""

    @property
    def labels(self) -> Labels: ...

    @property
    def sources(self) -> tuple[Path, ...]:
        """The Python files, and folders of them, that a run executes."""

    def run(self, seed: int, trials: int) -> Run: ...


def one_row(**measures: Any) -> Columns:
    return {name: [value] for name, value in measures.items()}


def columns_of(rows: Sequence[Mapping[str, Any]]) -> Columns:
    return {name: [row[name] for row in rows] for name in rows[0]} if rows else {}


def checkpoints(trials: int) -> list[int]:
    """Where learning curves have their points: every 100 trials as in the papers, or closer in a short run."""
    step = max(1, min(TRIALS_PER_POINT, trials // 10))
    return [*range(step, trials, step), trials]


def run_seed(seed: int, run: int) -> int:
    """The same for every condition, so that runs pair up. It has few enough digits to survive a spreadsheet."""
    return int(new_stream(seed, "run", run)[0]) >> 16


@cache
def code_fingerprint(sources: tuple[Path, ...]) -> str:
    digest = hashlib.sha256()
    for source in sources:
        for path in sorted(source.rglob("*.py")) if source.is_dir() else [source]:
            digest.update(path.read_text(encoding="utf-8").encode())
    return digest.hexdigest()[:16]


def run_key(condition: Condition, seed: int, trials: int) -> str:
    return hashlib.sha256(
        f"{code_fingerprint(condition.sources)} {condition!r} {seed} {trials}".encode()
    ).hexdigest()


def perform(key: str, code: str, condition: Condition, seed: int, trials: int) -> tuple[str, Run]:
    if code_fingerprint(condition.sources) != code:
        raise ExperimentError("A worker has another version of the code. Install the same one everywhere.")
    return key, condition.run(seed, trials)
