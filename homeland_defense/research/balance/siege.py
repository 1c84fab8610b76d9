"""Do the minds and the choice of teacher matter, beside the controls that could refute it?"""

from functools import partial

import numpy as np

from homeland_defense.content.rules import Mode
from homeland_defense.defenders.styles import Style
from homeland_defense.research.balance.grounds import wilds
from homeland_defense.research.balance.tables import (
    MEMAS_C,
    MEMAS_E,
    TRAINED,
    Effort,
    SeedRun,
    Table,
    Target,
    means,
    ratio,
)
from homeland_defense.storage import levels

CONTROLS = ("scripted", "untrained", "rush")
ALONE = ", no newcomers"
USUAL = {Mode.SIEGE: levels.DEFAULT, Mode.ESCORT: "pilgrims"}  # played beside a drawn map


def siege_table(effort: Effort) -> Table:
    return _table(effort, Mode.SIEGE)


def escort_table(effort: Effort) -> Table:
    return _table(effort, Mode.ESCORT)


def _table(effort: Effort, mode: Mode) -> Table:
    results = means(effort.each(partial(_measure, mode=mode), TRAINED, mode))
    names = dict.fromkeys(name for name, _ in results)
    overall = {name: np.mean([results[name, style][0] for style in Style]) for name in names}
    rows = [[name, *(f"{results[name, s][0]:.0%}" for s in Style), f"{overall[name]:.1%}"] for name in names]
    targets = [
        Target.at_least("memas-e above scripted, points", 100 * (overall[MEMAS_E] - overall["scripted"]), -2),
        Target.at_least("memas-e over rush, times", ratio(overall[MEMAS_E], overall["rush"]), 1.5),
    ]
    if mode == Mode.SIEGE:
        weaker = [results[name, Style.RING][1] for name in (MEMAS_E, MEMAS_C)]
        rows += [
            [f"{name}'s weaker kind", "", f"{share:.0%}", *[""] * 6]
            for name, share in zip(TRAINED, weaker, strict=False)
        ]
        targets.append(
            Target.at_least("memas-e's weaker kind over memas-c's against ring, times", ratio(*weaker), 2)
        )
    success = "raids that get in" if mode == Mode.SIEGE else "villagers caught"
    title = f"{mode.word.capitalize()}: {success}, on {USUAL[mode]} and on drawn maps"
    return Table(title, ["", *(style.word for style in Style), "all"], rows, targets)


def _measure(run: SeedRun, mode: Mode) -> dict[tuple[str, Style], np.ndarray]:
    """Success, and that of the kind that does worse."""
    runs: list[dict[tuple[str, Style], tuple[float, float]]] = []
    for level in levels.shipped(USUAL[mode]), wilds(run.seed, mode):
        sparrings = {name: run.sparring(name, level) for name in (*TRAINED, *CONTROLS)}
        sparrings |= {name + ALONE: run.sparring(name, level.but(newcomers=0)) for name in TRAINED}
        runs.append({})
        for name, sparring in sparrings.items():
            for style in Style:
                overall, *kinds = run.evaluate(sparring, style).success.values()
                runs[-1][name, style] = overall, min(kinds)
    return means(runs)
