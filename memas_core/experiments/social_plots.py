"""Figures of a team whose tanks differ: success by kind, diversity, K1 and K2, who teaches whom, and routes."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from memas_core.experiments import plots
from memas_core.experiments.claims import AMOUNTS, SHARES
from memas_core.experiments.plots import PRESET_TITLES, panels, title_of, with_legend
from memas_core.experiments.results import Results
from memas_core.experiments.runs import Run
from memas_core.experiments.tank_runs import NOBODY

_KINDS = {"thin": "Thin armour", "thick": "Thick armour", "third": "Third kind"}
_COLOURS = {"thin": plots.ORANGE, "thick": plots.BLUE, "third": plots.GREEN, NOBODY: "#dddddd"}
_DASHES = {"thin": "--", "thick": "-", "third": "-."}
_THINGS = {
    "light mine": {"marker": "o", "s": 14, "color": "#aaaaaa"},
    "heavy mine": {"marker": "o", "s": 18, "color": "#b2182b"},
    "target": {"marker": "*", "s": 110, "color": "black", "zorder": 4},
}


def _kinds(results: Results) -> list[str]:
    return list(dict.fromkeys(results.conditions[0][1][0]["teaching"]["student"]))


def success(results: Results) -> Figure:
    return plots.success_by_preset(
        "teaching", {_KINDS[kind]: (results, f"success_{kind}") for kind in _kinds(results)}
    )


def gains(results: Results) -> Figure:
    kinds = _kinds(results)
    figure, grid = panels(2, len(kinds), sharex=True, sharey="row")
    for row, rival in zip(grid, ("memas-c", "solo"), strict=True):
        for axes, kind in zip(row, kinds, strict=True):
            title = f"{_KINDS[kind]}: success"
            plots.gap_curve(axes, results.where(preset="default"), "memas-e", rival, f"success_{kind}", title)
            axes.label_outer()
    return figure


def diversity(results: Results) -> Figure:
    figure, grid = panels(2, 2)
    for (left, right), (preset, name) in zip(grid, PRESET_TITLES.items(), strict=True):
        plots.curves(left, results.where(preset=preset), "teaching", "diversity", f"Diversity, {name}")
        left.set_ylabel("entropy of moves (bits)")
        plots.gap_curve(
            right, results.where(preset=preset), "memas-e", "memas-c", "diversity", f"The difference, {name}"
        )
    return with_legend(figure)


def weights(results: Results) -> Figure:
    figure, [row] = panels(1, 2, sharey=True)
    for axes, (preset, name) in zip(row, PRESET_TITLES.items(), strict=True):
        part = results.where(preset=preset, teaching="memas-e")
        for weight in ("k1", "k2"):
            samples = part.series("curves", weight)
            # A weight passes 1 only where its constant has been raised.
            possible = SHARES if samples.max() <= 1 else AMOUNTS
            plots.band(axes, part.series("curves", "trial")[0], samples, weight, possible=possible)
        axes.set(
            title=f"MeMAS-E, {name}",
            xlabel="trial",
            ylabel="weight",
            xlim=(0, results.trials),
        )
        axes.label_outer()
    row[0].set_ylim(bottom=0)
    return with_legend(figure)


def teachers(results: Results) -> Figure:
    kinds = _kinds(results)
    figure, grid = panels(2, len(kinds), 1.8, sharex=True, sharey=True)
    for row, teaching in zip(grid, ("memas-e", "memas-c"), strict=True):
        part = results.where(preset="default", teaching=teaching)
        trials = part.series("curves", "trial")[0]
        shares = (
            part.series("teaching", "share").mean(axis=0).reshape(len(trials), len(kinds), len(kinds) + 1)
        )
        for student, axes in enumerate(row):
            labels = [*(f"teacher: {_KINDS[kind].lower()}" for kind in kinds), "no teacher"]
            axes.stackplot(
                trials,
                shares[:, student].T,
                labels=labels,
                colors=[_COLOURS[kind] for kind in (*kinds, NOBODY)],
            )
            axes.set(title=f"{_KINDS[kinds[student]]}, {title_of(teaching)}", xlabel="trial", ylim=(0, 1))
            axes.margins(x=0)
            plots.as_percent(axes, "share of tanks")
            axes.label_outer()
    return with_legend(figure)


def routes(results: Results, size: int) -> Figure:
    """The first run's teams, after training, on one and the same fresh field."""
    teachings = results.levels("teaching")
    figure, [row] = panels(1, len(teachings), 2.7)
    for axes, teaching in zip(row, teachings, strict=True):
        _draw_crossing(axes, results.runs(preset="default", teaching=teaching)[0])
        axes.set(
            title=title_of(teaching), xlim=(-1, size), ylim=(size, -1), xticks=[], yticks=[], aspect="equal"
        )
        axes.spines[:].set_visible(True)
    return with_legend(figure)


def _draw_crossing(axes: Axes, run: Run) -> None:
    field, steps = (
        {name: np.array(column) for name, column in run[table].items()} for table in ("fields", "routes")
    )
    for thing, look in _THINGS.items():
        axes.scatter(*(field[axis][field["thing"] == thing] for axis in "xy"), label=thing, **look)  # type: ignore[arg-type]
    tanks = np.unique(steps["tank"])
    for tank, nudge in zip(
        tanks, np.linspace(-0.25, 0.25, len(tanks)), strict=True
    ):  # so that shared cells show both
        own = steps["tank"] == tank
        x, y, kind = steps["x"][own] + nudge, steps["y"][own] + nudge / 2, steps["armour"][own][0]
        axes.plot(x, y, _DASHES[kind], color=_COLOURS[kind], label=_KINDS[kind].lower(), linewidth=1.1)
        axes.plot(x[0], y[0], "s", color=_COLOURS[kind], markersize=4)
        if steps["fate"][own][0] != "arrived":
            axes.plot(x[-1], y[-1], "x", color="black", markersize=7, label="failed")


SOCIAL_FIGURES = {
    "curves": success,
    "gains": gains,
    "diversity": diversity,
    "weights": weights,
    "teachers": teachers,
}
