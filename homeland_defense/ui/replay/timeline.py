"""The whole match on one line: its waves, the player's towers, and the losses mounting up."""

from collections.abc import Callable
from functools import partial

import numpy as np

from homeland_defense.content.level import Level
from homeland_defense.match.log import MatchLog
from homeland_defense.sim.state.events import Happening
from homeland_defense.ui.kit import Action, Box, Control, Face, Ui, theme
from homeland_defense.ui.match import widgets
from homeland_defense.ui.odds import accent
from homeland_defense.ui.words import clock

SAMPLES = 120
CLOSEST = 17  # between two numbers or pictures, in design units


class Timeline:
    def __init__(self, story: MatchLog, seconds: float, level: Level) -> None:
        self._seconds, self._waves = max(seconds, 1e-6), story.wave_seconds
        self._works = [
            work for work in story.works[:: len(story.works) // SAMPLES + 1] if work.what != Happening.SOLD
        ]
        losses = story.intrusions()
        counts = np.searchsorted(losses, np.linspace(0, seconds, SAMPLES), side="right")
        self._losses: list[float] = (counts / max(level.intruders, len(losses))).tolist()

    def compose(
        self,
        ui: Ui,
        box: Box,
        now: float,
        scrub: Callable[[float], None],
        skip: Callable[[int], None],
        leave: Action,
    ) -> None:
        ui.panel(box)
        ui.caption("Replay", box.x + widgets.PAD, box.y + 18, theme.AMBER)
        end = ui.text(clock(int(now)), box.x + 76, box.y + 18, 15, face=Face.HEAVY)
        ui.text(f" / {clock(self._seconds)}", end, box.y + 18, 12, theme.MUTED)
        for x, label, icon, way in ((8, "Back", "left", -1), (46, "Forward", "right", 1)):
            ui.button(
                label, Box(box.x + x, box.y + 38, 34, 34), partial(skip, way), text="", icon=icon, size=12
            )
        ui.button("Leave", Box(box.x + 84, box.y + 38, 70, 34), leave, size=14)

        track = Box(box.x + 168, box.y + 8, box.width - 182, box.height - 16)
        lit = ui.control(Control("Timeline", track, slide=scrub, nudge=skip))
        chart = track._replace(height=track.height - 20)
        ui.rect(chart, theme.WELL, 5)
        playhead = round(self._across(track, now))
        ui.rect(chart._replace(width=playhead - chart.x), theme.CARD, 5)
        self._compose_story(ui, chart)
        ui.rect(Box(playhead - 1, chart.y - 2, 2, chart.height + 4), theme.AMBER)
        ui.circle(playhead, chart.y + 1, 7 if lit else 5.5, theme.AMBER, theme.PANEL)

    def _compose_story(self, ui: Ui, chart: Box) -> None:
        free = chart.x
        for number, second in enumerate(self._waves, 1):
            if (x := self._across(chart, second)) >= free:
                ui.rule(x, chart.y, 1, chart.height)
                free = ui.text(str(number), x + 4, chart.y + 9, 10.5, theme.MUTED, Face.BOLD) + CLOSEST / 2
        step, rise = chart.width / (SAMPLES - 1), chart.height - 6
        curve = [
            (chart.x + step * at, chart.bottom - 2 - rise * lost) for at, lost in enumerate(self._losses)
        ]
        ui.line(curve, theme.ROSE, 2)
        free = chart.x - CLOSEST
        for work in self._works:
            x = self._across(chart, work.seconds)
            ui.rect(Box(x - 1, chart.bottom - 5, 2, 7), accent(work.weapon))
            if x >= free:
                widgets.icon(ui, work.weapon, Box.around(x, chart.bottom + 13, 20, 20))
                free = x + CLOSEST

    def _across(self, track: Box, second: float) -> float:
        return track.x + track.width * second / self._seconds
