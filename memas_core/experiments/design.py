"""What an experiment is made of: conditions to run, claims to judge and figures to draw."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from matplotlib.figure import Figure

from memas_core.experiments.claims import Claim
from memas_core.experiments.results import Results
from memas_core.experiments.runs import Condition


@dataclass(frozen=True)
class Experiment:
    name: str
    setup: str  # a few sentences for the report
    runs: int  # of each condition, unless the user says otherwise
    trials: int
    conditions: Sequence[Condition]  # each has a "preset" label
    tables: Sequence[str]  # those of each run that are written as CSV
    claims: Callable[[Results], list[Claim]]  # given one preset's results
    figures: Mapping[str, Callable[[Results], Figure]]
    headline: Callable[[Results], dict[str, Any]] = field(default=lambda _: {})  # for the top of summary.json
    changes: Mapping[str, Any] = field(default_factory=dict)  # the user's, to our defaults

    @property
    def files(self) -> list[str]:
        figures = [f"{self.name}-{figure}.{kind}" for figure in self.figures for kind in ("png", "pdf")]
        return [f"{self.name}-{table}.csv" for table in self.tables] + figures
