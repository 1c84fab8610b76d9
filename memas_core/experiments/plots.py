"""The look of the figures, and the kinds of panel that experiments share."""

import io
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from memas_core.experiments.claims import SHARES, Range, differences_in, margin, range_of
from memas_core.experiments.results import Results
from memas_core.jit.records import Floats

# Okabe and Ito's colours, which colour-blind readers can tell apart. Dashes keep lines apart in grey print.
BLUE, VERMILION, GREEN, ORANGE, PURPLE, GREY = (
    "#0072B2",
    "#D55E00",
    "#009E73",
    "#E69F00",
    "#CC79A7",
    "#666666",
)
_SERIES: dict[str, tuple[str, str, str]] = {
    "memas-e": ("MeMAS-E", BLUE, "-"),
    "memas-c": ("MeMAS-C", VERMILION, "--"),
    "memas-e-2013": ("MeMAS-E of 2013", BLUE, "-"),
    "elite-2013": ("MeMAS-C of 2013", PURPLE, "--"),
    "advice": ("advice exchange", GREEN, "-."),
    "solo": ("solo", GREY, ":"),
    "untrained": ("untrained", ORANGE, "-."),
    "rush": ("rush", GREEN, "-."),
    "scripted": ("scripted", PURPLE, ":"),
    "flat": ("flat", GREY, ":"),
    "greedy": ("the papers’ tree", VERMILION, "--"),
    "exact": ("exact tree", BLUE, "-"),
    "k1": ("$K_1$ (likeness)", BLUE, "-"),
    "k2": ("$K_2$ (fitness)", VERMILION, "--"),
}
PRESET_TITLES = {"default": "our defaults", "paper": "paper preset"}
PAGE_WIDTH = 7.2  # inches: two columns of a journal

STYLE: dict[Any, Any] = {
    "font.size": 8,
    "axes.titlesize": 8.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#e8e8e8",
    "grid.linewidth": 0.6,
    "lines.linewidth": 1.3,
    "legend.frameon": False,
    "savefig.dpi": 200,
    "pdf.fonttype": 42,
}


def rendered(draw: Callable[[Results], Figure], results: Results, note: str = "") -> dict[str, bytes]:
    """The figure by file type, headed by the note. It carries no date, so the same results give the same bytes."""
    images = {}
    with mpl.rc_context(STYLE):
        figure = draw(results)
        if note:
            figure.suptitle(note, wrap=True)
        for kind, metadata in (("png", None), ("pdf", {"CreationDate": None})):
            image = io.BytesIO()
            figure.savefig(image, format=kind, metadata=metadata)
            images[kind] = image.getvalue()
            figure.set_layout_engine("none")  # laying out takes longer than drawing, and once is enough
    return images


@cache
def load_drawing() -> None:
    """The first figure of a process must load the fonts and the file writers, which takes longer than drawing it."""
    rendered(lambda _: Figure((1, 1)), Results(0, [], []), "…")


def panels(rows: int, columns: int, row_height: float = 2.1, **shared: Any) -> tuple[Figure, Any]:
    """A figure of a page's width, and its axes as [row, column]."""
    figure = Figure((PAGE_WIDTH, rows * row_height + 0.4), layout="constrained")
    return figure, figure.subplots(rows, columns, squeeze=False, **shared)


def with_legend(figure: Figure) -> Figure:
    entries = {
        label: handle
        for axes in figure.axes
        for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    figure.legend(entries.values(), entries.keys(), loc="outside lower center", ncols=min(len(entries), 6))
    return figure


def title_of(series: str) -> str:
    return _SERIES[series][0]


def colour_of(series: str) -> str:
    return _SERIES[series][1]


def error_bars(samples: Floats, possible: Range) -> Floats:
    """How far the 95% interval reaches below and above each mean, without leaving the possible range."""
    mean, half = samples.mean(axis=0), np.nan_to_num(margin(samples), posinf=0.0)
    return np.clip([mean - possible[0], possible[1] - mean], 0.0, half)


def band(
    axes: Axes, x: Any, samples: Floats, series: str, marker: str = "", possible: Range = SHARES
) -> None:
    """The mean of [run, point], in its 95% interval."""
    label, colour, dashes = _SERIES[series]
    mean, (below, above) = samples.mean(axis=0), error_bars(samples, possible)
    axes.plot(
        x,
        mean,
        dashes,
        color=colour,
        label=label,
        marker=marker or ("o" if len(x) == 1 else ""),
        markersize=3.5,
    )
    axes.fill_between(x, mean - below, mean + above, color=colour, alpha=0.18, linewidth=0)


def curves(axes: Axes, results: Results, by: str, column: str, title: str) -> None:
    """One curve over trials for each level of the label `by`."""
    for series in results.levels(by):
        one = results.where(**{by: series})
        trials = one.series("curves", "trial")[0]
        band(axes, trials, one.series("curves", column), series, possible=range_of(column))
        axes.set(title=title, xlabel="trial", xlim=(0, trials[-1]))


def success_curves(axes: Axes, results: Results, by: str, title: str, column: str = "success") -> None:
    curves(axes, results, by, column, title)
    as_percent(axes, "success")


def success_by_preset(by: str, columns: dict[str, tuple[Results, str]]) -> Figure:
    """A row for each preset, and a column for each title's results and measure."""
    figure, grid = panels(len(PRESET_TITLES), len(columns), sharey="row")
    for row, (preset, name) in zip(grid, PRESET_TITLES.items(), strict=True):
        for axes, (title, (part, column)) in zip(row, columns.items(), strict=True):
            success_curves(axes, part.where(preset=preset), by, f"{title}, {name}", column)
        for axes in row[1:]:
            axes.set_ylabel("")
    return with_legend(figure)


def gap_curve(axes: Axes, results: Results, first: str, second: str, column: str, title: str) -> None:
    """The paired difference between two ways of teaching, which their own curves are too close to show."""
    gaps = results.series("curves", column, teaching=first) - results.series(
        "curves", column, teaching=second
    )
    trials = results.series("curves", "trial", teaching=first)[0]
    axes.axhline(0, color="black", linewidth=0.6)
    axes.errorbar(
        trials,
        gaps.mean(axis=0),
        error_bars(gaps, differences_in(range_of(column))),
        fmt="o",
        color="black",
        ecolor="#999999",
        markersize=2,
        elinewidth=0.8,
    )
    axes.set(title=title, xlabel="trial", ylabel=f"{title_of(first)} less {title_of(second)}")
    axes.set_xlim(left=0)
    if column.startswith("success"):
        as_percent(axes, axes.get_ylabel())


def bars(axes: Axes, groups: Sequence[str], samples: dict[str, Floats], possible: Range = SHARES) -> None:
    """For each series, the means of [run, group] with their 95% intervals."""
    width = 0.8 / len(samples)
    for place, (series, values) in enumerate(samples.items()):
        x = np.arange(len(groups)) + (place + 0.5) * width - 0.4
        axes.bar(
            x,
            values.mean(axis=0),
            0.9 * width,
            yerr=error_bars(values, possible),
            color=colour_of(series),
            label=title_of(series),
            error_kw={"elinewidth": 0.8},
        )
    axes.set_xticks(range(len(groups)), groups)
    axes.grid(visible=False, axis="x")


def as_percent(axes: Axes, label: str) -> None:
    axes.yaxis.set_major_formatter(PercentFormatter(1.0))
    axes.set_ylabel(label)
