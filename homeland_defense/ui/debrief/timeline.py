"""Intruders, or villagers caught, over time, above what the player built."""

import math

from homeland_defense.content.rules import Mode
from homeland_defense.match.log import Work
from homeland_defense.match.match import Match
from homeland_defense.sim.state.events import Happening
from homeland_defense.ui.field import looks
from homeland_defense.ui.kit import Box, Face, Ui, theme
from homeland_defense.ui.kit.chart import Chart
from homeland_defense.ui.words import WORDS, clock

_PIECE, _LANES = 30, 4
_MOST_WAVE_LABELS = 16
_MOST_PIECES = 150  # no more fit, so those of a long match are thinned out evenly
_MARKS = {
    Happening.UPGRADED: ("up", theme.TEAL),
    Happening.SOLD: ("close", theme.CRIMSON),
    Happening.BROKEN: ("down", theme.DEEP_VIOLET),
}


class Timeline:
    def __init__(self, match: Match) -> None:
        log, self._limit = match.log, match.level.intruders
        level, self._words = match.level, WORDS[match.level.mode]
        self._seconds = max(match.seconds if level.endless or level.mode == Mode.ESCORT else level.seconds, 1)
        self._waves, self._works = log.wave_seconds, log.works[:: len(log.works) // _MOST_PIECES + 1]
        intrusions = log.intrusions()[: self._limit]
        self._steps = [(0.0, 0)]
        for count, second in list(enumerate(intrusions, 1))[:: -math.ceil(len(intrusions) / 150) or 1][::-1]:
            self._steps += [(second, self._steps[-1][1]), (second, count)]
        self._steps.append((match.seconds, len(intrusions)))

    def compose(self, ui: Ui, box: Box) -> None:
        chart = Chart(
            Box(box.x + 40, box.y + 30, box.width - 56, box.height - 226), self._seconds, self._limit
        )
        ui.caption("Wave", box.x - 2, box.y + 8)
        every = math.ceil(len(self._waves) / _MOST_WAVE_LABELS) or 1
        for number, second in list(enumerate(self._waves, 1))[::every]:
            x, _ = chart.at(second, 0)
            ui.rect(Box(x, chart.box.y, 1, chart.box.height), theme.CARD)
            ui.text(str(number), x, box.y + 8, 12, theme.MUTED, Face.BOLD, "center")
        gap = 30 * math.ceil(self._seconds / 330)
        counts = [self._limit * quarter // 4 for quarter in range(5)]
        chart.axes(
            ui, {t: clock(t) for t in range(0, int(self._seconds) + 1, gap)}, {n: str(n) for n in counts}
        )
        ui.rect(chart.box._replace(height=1.5), theme.ROSE)
        ui.text(self._words.limit, chart.box.x + 8, chart.box.y + 14, 13, theme.ROSE)
        for (start, count), (end, _) in zip(self._steps[::2], self._steps[1::2], strict=True):
            (left, top), (right, _) = chart.at(start, count), chart.at(end, 0)
            left, right = (round(x * ui.scale) / ui.scale for x in (left, right))  # or seams would show
            if count and right > left:
                ui.rect(Box(left, top, right - left, chart.box.bottom - top), theme.faded(theme.CRIMSON, 0.2))
        chart.curve(ui, self._steps, theme.CRIMSON)
        ui.circle(*chart.at(*self._steps[-1]), 5, theme.TEXT, theme.CRIMSON, 2)
        self._builds(ui, chart, chart.box.bottom + 30)
        x, y = ui.caption("What you built, and when", box.x + 40, box.bottom - 12) + 30, box.bottom - 12
        for what in _MARKS:
            _mark(ui, what, x, y)
            x = ui.text(what.name.lower(), x + 13, y, 13, theme.MUTED) + 28

    def _builds(self, ui: Ui, chart: Chart, top: float) -> None:
        ui.rect(Box(chart.box.x - 18, top, chart.box.width + 34, _LANES * (_PIECE + 2) + 10), theme.CARD, 8)
        free_from = [-math.inf] * _LANES
        for work in self._works:
            x, _ = chart.at(work.seconds, 0)
            lane = next(
                (lane for lane, free in enumerate(free_from) if free <= x), free_from.index(min(free_from))
            )
            x = min(max(x, free_from[lane]), chart.box.right)
            free_from[lane] = x + _PIECE * 0.75
            _piece(ui, work, Box(x - _PIECE / 2, top + 6 + lane * (_PIECE + 2), _PIECE, _PIECE))


def _piece(ui: Ui, work: Work, box: Box) -> None:
    ui.image(looks.icon(work.weapon), box)
    if work.what in _MARKS:
        _mark(ui, work.what, box.right - 6, box.bottom - 7)


def _mark(ui: Ui, what: Happening, x: float, y: float) -> None:
    icon, color = _MARKS[what]
    ui.circle(x, y, 7, color)
    ui.icon(icon, x, y, 8, theme.WHITE)
