"""The learning curve of a warband."""

from collections.abc import Sequence

import numpy as np

from homeland_defense.content.rules import Kind, Mode
from homeland_defense.play.jobs import CurvePoint
from homeland_defense.ui.kit import Box, Face, Ui, theme
from homeland_defense.ui.kit.chart import Chart
from homeland_defense.ui.words import WORDS

_MOST_POINTS = 40
_LOOKS = {Kind.CAVALRY: (theme.VIOLET, "spark"), Kind.INFANTRY: (theme.TEXT, "shield")}


def compose_curve(ui: Ui, box: Box, curve: Sequence[CurvePoint], trials: int, mode: Mode) -> None:
    """`trials` is where the axis ends. A long curve is averaged, so that its trend shows."""
    ui.caption(WORDS[mode].curve, box.x, box.y + 6)
    chart = Chart(Box(box.x + 40, box.y + 34, box.width - 56, box.height - 58), max(trials, 1), 1)
    across = {trials * part / 5: f"{trials * part // 5:,}" for part in range(6)}
    chart.axes(ui, across, {quarter / 4: f"{25 * quarter}%" for quarter in range(5)})
    stride = max(1, round(len(curve) * trials / max(curve[-1][0], 1) / _MOST_POINTS)) if curve else 1
    points = [
        np.mean(curve[start : start + stride], axis=0).tolist() for start in range(0, len(curve), stride)
    ]
    for kind, (color, mark) in _LOOKS.items():
        line = [(min(point[0], trials), point[1 + kind]) for point in points]
        chart.curve(ui, line, color, 2)
        for point in line[::3]:
            ui.icon(mark, *chart.at(*point), 15 - 4 * kind, color)
        x = box.right - 270 + 140 * kind
        ui.icon(mark, x, box.y + 6, 15 - 4 * kind, color)
        ui.text(
            f"{kind.word} {line[-1][1]:.0%}" if line else kind.word, x + 14, box.y + 6, 15, color, Face.BOLD
        )
