"""The figure of a sweep: each measure against the parameter's values."""

import numpy as np
from matplotlib.figure import Figure

from memas_core.experiments import plots
from memas_core.experiments.claims import SHARES, range_of
from memas_core.experiments.results import Results
from memas_core.experiments.runs import Run

_TITLES = {
    "success": "final success",
    "success_throughout": "success\nthroughout",
    "wins": "matches won",
    "cpu_seconds": "CPU seconds\na run",
}


def sweep_figure(parameter: str, results: Results) -> Figure:
    """A row for each set-up, a column for each measure, and a line for each way of teaching or searching."""
    labels, runs = results.conditions[0]
    by, values = "teaching" if "teaching" in labels else "search", results.levels(parameter)
    names = [name for name in labels if name not in ("preset", by, parameter)]
    setups = list(
        dict.fromkeys(tuple((name, each[name]) for name in names) for each, _ in results.conditions)
    )
    measures = _measures(runs[0])
    figure, grid = plots.panels(len(setups), len(measures), 1.9)
    for row, setup in zip(grid, setups, strict=True):
        part = results.where(**dict(setup))
        for axes, (table, measure) in zip(row, measures, strict=True):
            for series in part.levels(by):
                samples = [part.measure(measure, table, **{by: series, parameter: value}) for value in values]
                plots.band(axes, range(len(values)), np.transpose(samples), series, "o", range_of(measure))
            crowded = sum(len(value) + 1 for value in values) * len(measures) > 80
            axes.set_xticks(range(len(values)), values, rotation=90 * crowded)
            axes.set(title=_TITLES.get(measure, measure.replace("_", ":\n")), xlabel=parameter)
            if range_of(measure) == SHARES:
                plots.as_percent(axes, "")
        row[0].set_ylabel(", ".join(f"{name} {level}" for name, level in setup))
    return plots.with_legend(figure)


def _measures(run: Run) -> list[tuple[str, str]]:
    """Each table and column to draw. Where kinds differ, each has its own success."""
    columns = [(table, name) for table in ("runs", "times") for name in run.get(table, ())]
    return [(table, name) for table, name in columns if name in _TITLES or name.startswith("success")]
