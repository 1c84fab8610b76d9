"""The runs of an experiment, as arrays to analyse and as tidy CSV."""

import csv
import io
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from memas_core.experiments.runs import Labels, Run


@dataclass(frozen=True)
class Results:
    trials: int
    seeds: list[int]  # of each run; a condition with fewer runs has the first
    conditions: list[tuple[Labels, list[Run]]]

    def where(self, **wanted: str | int) -> Self:
        return replace(
            self, conditions=[pair for pair in self.conditions if wanted.items() <= pair[0].items()]
        )

    def without(self, label: str, *levels: str) -> Self:
        return replace(self, conditions=[pair for pair in self.conditions if pair[0][label] not in levels])

    def levels(self, label: str) -> list[Any]:
        return list(dict.fromkeys(labels[label] for labels, _ in self.conditions))

    def runs(self, **wanted: str | int) -> list[Run]:
        """Those of the one condition with these labels."""
        [(_, runs)] = self.where(**wanted).conditions
        return runs

    def series(self, table: str, column: str, **wanted: str | int) -> NDArray[Any]:
        """[run, row]"""
        return np.array([run[table][column] for run in self.runs(**wanted)])

    def measure(self, column: str, table: str = "runs", **wanted: str | int) -> NDArray[Any]:
        """[run], from a table of one row."""
        return self.series(table, column, **wanted)[:, 0]

    def gap(self, column: str, first: str, second: str) -> NDArray[Any]:
        """[run]: a measure under one way of teaching, less that under another."""
        return self.measure(column, teaching=first) - self.measure(column, teaching=second)

    def as_csv(self, table: str) -> str:
        rows = [
            {**labels, "run": number, "seed": seed, **dict(zip(run[table], values, strict=True))}
            for labels, runs in self.conditions
            for number, (seed, run) in enumerate(zip(self.seeds, runs, strict=False), 1)
            for values in zip(*run[table].values(), strict=True)
        ]
        text = io.StringIO()
        writer = csv.DictWriter(
            text, dict.fromkeys(name for row in rows for name in row), lineterminator="\n"
        )
        writer.writeheader()
        writer.writerows(rows)
        return text.getvalue()
