"""One run of one condition. This is all that a worker process needs, so it imports no plotting."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Protocol

from memas_core.config import Config
from memas_core.experiments.errors import ExperimentError
from memas_core.jit.rng import new_stream
from memas_core.jit.sources import reachable_hash

Labels = Mapping[str, str | int]
Columns = dict[str, list[Any]]
Run = dict[str, Columns]  # tidy tables by name; "runs" has one row, of the run's own measures

TRIALS_PER_POINT = 100


class Condition(Protocol):
    """A dataclass. Its repr must hold all that its runs depend on, apart from the seed, the trials and the code."""

    __dataclass_fields__: ClassVar[dict[str, Any]]

    @property
    def labels(self) -> Labels: ...

    @property
    def config(self) -> Config: ...

    @property
    def plugins(self) -> tuple[str, ...]:
        """The modules that a run loads by name, which no import leads to."""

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


def code_fingerprint(condition: Condition) -> str:
    """Covers the file that defines the condition, its plug-ins, and all of the project that they import."""
    hashes = map(reachable_hash, (type(condition).__module__, *condition.plugins))
    return hashlib.sha256("".join(hashes).encode()).hexdigest()[:16]


def run_key(condition: Condition, seed: int, trials: int) -> str:
    return hashlib.sha256(f"{code_fingerprint(condition)} {condition!r} {seed} {trials}".encode()).hexdigest()


def perform(key: str, code: str, condition: Condition, seed: int, trials: int) -> tuple[str, Run]:
    if code_fingerprint(condition) != code:
        raise ExperimentError("A worker has another version of the code. Install the same one everywhere.")
    return key, condition.run(seed, trials)
