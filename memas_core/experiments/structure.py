"""`structure` and `scaling`: what a tree of memes costs and saves."""

import numpy as np
from matplotlib.figure import Figure

from memas_core.experiments.claims import AMOUNTS, Claim, above, level, range_of, ratio_above
from memas_core.experiments.design import Experiment
from memas_core.experiments.plots import (
    PRESET_TITLES,
    as_percent,
    band,
    bars,
    panels,
    success_by_preset,
    with_legend,
)
from memas_core.experiments.results import Results
from memas_core.experiments.tank_runs import under_each_preset
from memas_core.jit.records import Floats
from memas_core.minefield.task import ONE_TANK, SIX_TANKS, THREE_KINDS

SEARCHES = ("flat", "greedy", "exact")
PUBLISHED_SIZE = 3
CLASS_SIZES = (1, PUBLISHED_SIZE, 6)
TEAMS = {1: "One tank", 6: "Six tanks"}
PUBLISHED_GAINS = {1: 4, 6: 7}
NEARLY = 0.75  # "about 4 times" is taken as more than 3
FAR_SLOWER = 2.0
TANKS_OF_EACH_KIND = (2, 5, 10)
TIME_LABEL = "CPU seconds a run"


def _seconds(results: Results, **wanted: str | int) -> Floats:
    return results.measure("cpu_seconds", "times", **wanted)


def _gain(results: Results, search: str, tanks: int) -> Floats:
    return _seconds(results, search="flat", tanks=tanks) / _seconds(results, search=search, tanks=tanks)


def _structure_claims(results: Results) -> list[Claim]:
    usual, claims = results.where(class_size=PUBLISHED_SIZE), []
    for tanks, team in TEAMS.items():
        tree, flat = (usual.measure("success", search=search, tanks=tanks) for search in ("greedy", "flat"))
        claims.append(
            level(
                f"{team}: the tree learns as well as a flat mind",
                "Fig. 9",
                "the gain in final success",
                tree - flat,
            )
        )
        gain = PUBLISHED_GAINS[tanks]
        claims += [
            ratio_above(
                f"{team}: {name} is faster",
                f"about {gain}×",
                "the speed-up",
                _gain(usual, search, tanks),
                NEARLY * gain,
            )
            for search, name in (("greedy", "the papers’ tree"), ("exact", "our exact tree"))
        ]
    sweep = results.where(search="greedy")

    def both_teams(column: str, table: str, size: int) -> Floats:
        return np.mean(
            [sweep.measure(column, table, tanks=tanks, class_size=size) for tanks in TEAMS], axis=0
        )

    least, published, most = (
        both_teams("success", "runs", size) for size in (1, PUBLISHED_SIZE, CLASS_SIZES[-1])
    )
    slowdown = both_teams("cpu_seconds", "times", 1) / both_teams("cpu_seconds", "times", PUBLISHED_SIZE)
    return [
        *claims,
        above("Success rises with NumClassSplit", "Fig. 7b", "the gain from 1 to 3", published - least),
        level(
            "Success levels off near 3", "Fig. 7b", f"the gain from 3 to {CLASS_SIZES[-1]}", most - published
        ),
        ratio_above(
            "A NumClassSplit of 1 is far slower",
            "off the scale of Fig. 7a",
            "its time over that of 3",
            slowdown,
            FAR_SLOWER,
        ),
    ]


def _structure_curves(results: Results) -> Figure:
    usual = results.where(class_size=PUBLISHED_SIZE)
    return success_by_preset(
        "search", {team: (usual.where(tanks=tanks), "success") for tanks, team in TEAMS.items()}
    )


def _structure_times(results: Results) -> Figure:
    figure, [row] = panels(1, 2)
    for axes, (preset, name) in zip(row, PRESET_TITLES.items(), strict=True):
        part = results.where(preset=preset, class_size=PUBLISHED_SIZE)
        times = {
            search: np.transpose([_seconds(part, search=search, tanks=tanks) for tanks in TEAMS])
            for search in SEARCHES
        }
        bars(axes, list(TEAMS.values()), times, AMOUNTS)
        axes.set(title=name.capitalize(), ylabel=TIME_LABEL)
    return with_legend(figure)


def _class_sizes(results: Results) -> Figure:
    figure, grid = panels(2, 4, 1.9)
    for row, (preset, name) in zip(grid, PRESET_TITLES.items(), strict=True):
        views = [
            (tanks, *measure)
            for measure in (("success", "runs"), ("cpu_seconds", "times"))
            for tanks in TEAMS
        ]
        for axes, (tanks, column, table) in zip(row, views, strict=True):
            part = results.where(preset=preset, tanks=tanks)
            tree = [part.measure(column, table, search="greedy", class_size=size) for size in CLASS_SIZES]
            band(axes, CLASS_SIZES, np.transpose(tree), "greedy", "o", range_of(column))
            band(
                axes,
                CLASS_SIZES,
                np.transpose([part.measure(column, table, search="flat")] * len(tree)),
                "flat",
                possible=range_of(column),
            )
            axes.set(title=f"{TEAMS[tanks]},\n{name}", xlabel="NumClassSplit", xticks=CLASS_SIZES)
            if column == "success":
                as_percent(axes, "final success")
            else:
                axes.set(ylabel=TIME_LABEL, ylim=(0, None))
    return with_legend(figure)


STRUCTURE = Experiment(
    name="structure",
    setup="The minefield under MeMAS-C, with each mind searched flat, by the papers' tree (`greedy`) or by our exact "
    "tree. `class_size` is NumClassSplit, which only the papers' tree uses. Times are CPU seconds of training, "
    "with a search at every step. "
    "The flat scan reads 64 memes at once, so a tree can gain only on minds of thousands of `memes`.",
    runs=300,
    trials=3000,
    conditions=[
        condition
        for task in (ONE_TANK, SIX_TANKS)
        for search in SEARCHES
        for size in (CLASS_SIZES if search == "greedy" else [PUBLISHED_SIZE])
        for condition in under_each_preset(
            task,
            {"teaching": "memas-c", "search": search, "class_size": size},
            {"tanks": len(task.armours), "search": search, "class_size": size},
            timed=True,
        )
    ],
    tables=("runs", "curves", "times"),
    claims=_structure_claims,
    figures={"curves": _structure_curves, "times": _structure_times, "class-size": _class_sizes},
)


def _scaling_claims(results: Results) -> list[Claim]:
    fewest, *_, most = results.levels("tanks")
    claims = []
    for search, name in (("greedy", "the papers’ tree"), ("exact", "our exact tree")):
        small, large = _gain(results, search, fewest), _gain(results, search, most)
        claims += [
            ratio_above(
                f"MeMAS-E with {name} is faster than flat MeMAS-C",
                "Fig. 16",
                f"the speed-up at {most} tanks",
                large,
                1.0,
            ),
            ratio_above(
                f"The gain from {name} grows with the team",
                "Fig. 16",
                f"the speed-up at {most} tanks over that at {fewest}",
                large / small,
                1.0,
            ),
        ]
    return claims


def _scaling_times(results: Results) -> Figure:
    figure, [row] = panels(1, 2, 2.3)
    teams = results.levels("tanks")
    for axes, (preset, name) in zip(row, PRESET_TITLES.items(), strict=True):
        for search in SEARCHES:
            times = [_seconds(results, preset=preset, search=search, tanks=tanks) for tanks in teams]
            band(axes, teams, np.transpose(times), search, "o", AMOUNTS)
        axes.set(
            title=name.capitalize(),
            xlabel="tanks",
            xticks=teams,
            ylabel=TIME_LABEL,
            xlim=(0, None),
            ylim=(0, None),
        )
    return with_legend(figure)


SCALING = Experiment(
    name="scaling",
    setup="The three kinds of tank, in growing numbers. As in the paper, flat minds under MeMAS-C meet trees under "
    "MeMAS-E. The paper gives neither its team sizes nor its number of runs. Times are CPU seconds of training.",
    runs=5,
    trials=3000,
    conditions=[
        condition
        for each in TANKS_OF_EACH_KIND
        for search in SEARCHES
        for condition in under_each_preset(
            THREE_KINDS.but(thin=each, thick=each, third=each),
            {"teaching": "memas-c" if search == "flat" else "memas-e", "search": search},
            {"tanks": 3 * each, "search": search},
            timed=True,
        )
    ],
    tables=("runs", "curves", "times"),
    claims=_scaling_claims,
    figures={"times": _scaling_times},
)
