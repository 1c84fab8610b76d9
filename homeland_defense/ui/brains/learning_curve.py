"""The learning curve of a warband."""

from collections.abc import Sequence
from itertools import cycle

import numpy as np

from homeland_defense.content.rules import Mode
from homeland_defense.play.jobs import CurvePoint
from homeland_defense.storage.brain_index import About
from homeland_defense.ui.kit import Box, Face, Ui, theme
from homeland_defense.ui.kit.chart import Chart
from homeland_defense.ui.words import WORDS

_MOST_POINTS = 40
_IN_A_ROW = 3  # of the legend
_LOOKS = (  # a colour and a mark for each kind
    (theme.VIOLET, "spark"),
    (theme.TEXT, "shield"),
    (theme.BRIGHT_TEAL, "play"),
    (theme.AMBER, "star"),
    (theme.ROSE, "close"),
    (theme.MEADOW, "flag"),
    (theme.MUTED, "crown"),
    (theme.CRIMSON, "keep"),
)


def labelled(about: About) -> list[CurvePoint]:
    """A saved brain's curve, in the form in which training reports one."""
    return [(trials, dict(zip(about.distinct_kinds, shares, strict=False))) for trials, shares in about.curve]


def compose_curve(ui: Ui, box: Box, curve: Sequence[CurvePoint], trials: int, mode: Mode) -> None:
    """`trials` is where the axis ends. A long curve is averaged, so that its trend shows."""
    ui.caption(WORDS[mode].curve, box.x, box.y + 6)
    kinds = dict.fromkeys(kind for _, shares in curve for kind in shares)
    top = 16 + 18 * max(1, -(-len(kinds) // _IN_A_ROW))
    chart = Chart(Box(box.x + 40, box.y + top, box.width - 56, box.height - top - 24), max(trials, 1), 1)
    across = {trials * part / 5: f"{trials * part // 5:,}" for part in range(6)}
    chart.axes(ui, across, {quarter / 4: f"{25 * quarter}%" for quarter in range(5)})
    stride = max(1, round(len(curve) * trials / max(curve[-1][0], 1) / _MOST_POINTS)) if curve else 1
    for index, (kind, (color, mark)) in enumerate(zip(kinds, cycle(_LOOKS))):
        # A kind that joined the warband late has no early points.
        known = [(min(trial, trials), shares[kind]) for trial, shares in curve if kind in shares]
        line = [np.mean(known[at : at + stride], axis=0).tolist() for at in range(0, len(known), stride)]
        chart.curve(ui, line, color, 2)
        for point in line[::3]:
            ui.icon(mark, *chart.at(*point), 13, color)
        row, column = divmod(index, _IN_A_ROW)
        x, y = box.right - 140 * (min(len(kinds), _IN_A_ROW) - column) + 10, box.y + 6 + 18 * row
        ui.icon(mark, x, y, 13, color)
        end = ui.text(kind, x + 14, y, 14, color, Face.BOLD, max_width=76)
        ui.text(f"{line[-1][1]:.0%}", end + 4, y, 14, color, Face.BOLD)
