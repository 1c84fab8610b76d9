"""Training a brain in another process, with its learning curve drawn as it grows."""

from collections.abc import Callable
from functools import partial

from homeland_defense.job import Job
from homeland_defense.storage import levels
from homeland_defense.storage.barracks import ListedBrain
from homeland_defense.training.chores import CurvePoint, Drill, train_brain
from homeland_defense.training.lineup import OPPONENTS, fresh_seed, opponent_title
from homeland_defense.ui.kit import Action, Box, Choice, Dialog, Face, Screen, Ui, theme
from homeland_defense.ui.screens.curve import compose_curve
from homeland_defense.ui.screens.menu import ARROWHEADS, Menu
from homeland_defense.ui.screens.shelf import summary
from memas_core.config import Teaching

_TEACHINGS = (*OPPONENTS, Teaching.SOLO)
_TRIALS = (300, 1000, 3000, 10_000)


class TrainingScreen(Menu):
    """Trains a blank warband, or a copy of `pupil`. `saved` is told the name of each new brain."""

    def __init__(
        self, back_to: Screen, saved: Callable[[str], None], pupil: ListedBrain | None = None
    ) -> None:
        super().__init__(back_to)
        self._saved, self._pupil = saved, pupil
        self._about = pupil.about if pupil else None
        self._levels = [*map(levels.shipped, levels.SHIPPED)]
        self._levels += [listed.level for listed in levels.own_levels() if listed.level]
        self._teaching, self._trials, self._level = 0, 1, 0
        self._drill: Drill | None = None  # while one is wanted or running
        self._job: Job | None = None
        self._curve: list[CurvePoint] = list(self._about.curve) if self._about else []
        self._first_trial = self._last_trial = self._about.trials if self._about else 0
        self._status = "A trial is one raid by every member of the warband."

    def on_update(self, delta_time: float) -> None:
        if self._drill and self._job is None and not self.window.compiling:
            self._job = Job(train_brain, self._drill)
        if job := self._job:
            job.poll()
            for report in job.take_reports():
                if isinstance(report, str):
                    self._status = f"Saved as {report}."
                    self._saved(report)
                    self.window.audio.play("upgrade")
                else:
                    self._curve.append(report)
                    self._status = f"Trial {report[0]:,} of {self._last_trial:,}"
            if not job.running:
                self._drill = self._job = self.dialog = None
                self.controls.focus = "Back"
                if job.error:
                    self._status = "Nothing was saved."
                    self.ask(Dialog("Training failed", job.error))

    def back(self) -> None:
        self._stop_then(super().back)

    def on_close_request(self) -> None:
        self._stop_then(self.window.close)

    def compose(self, ui: Ui) -> None:
        room = self.heading(
            ui, "Training ground", "Scripted defenders build the towers, and the warband raids them."
        )
        self._options(ui, room._replace(width=400))
        panel = Box(room.x + 416, room.y, room.width - 416, room.height)
        ui.panel(panel)
        inner = panel.inset(26)
        planned = self._first_trial + _TRIALS[self._trials]
        last = self._last_trial if self._last_trial > self._first_trial else planned
        compose_curve(ui, inner._replace(height=inner.height - 76), self._curve, last)
        done = self._curve[-1][0] - self._first_trial if self._curve else 0
        ui.text(self._status, inner.x, inner.bottom - 36, 17, face=Face.BOLD, max_width=inner.width)
        ui.bar(
            Box(inner.x, inner.bottom - 12, inner.width, 10), done / (last - self._first_trial), theme.VIOLET
        )

    def _options(self, ui: Ui, panel: Box) -> None:
        ui.panel(panel)
        x, y, width, _ = inner = panel.inset(20)
        idle = self._drill is None
        ui.caption("A copy of" if self._pupil else "Who teaches whom", x, y + 8)
        if self._pupil and self._about:
            ui.text(self._pupil.name, x, y + 35, 20, face=Face.SERIF, max_width=width)
            ui.text(summary(self._about), x, y + 58, 14, theme.MUTED, max_width=width)
        else:
            titles = [opponent_title(teaching) for teaching in _TEACHINGS]
            ui.segmented(
                Box(x, y + 26, width, 40),
                titles,
                self._teaching,
                partial(setattr, self, "_teaching"),
                enabled=idle,
            )
        ui.caption("Trials", x, y + 96)
        counts = [f"{trials:,}" for trials in _TRIALS]
        ui.segmented(
            Box(x, y + 114, width, 40), counts, self._trials, partial(setattr, self, "_trials"), enabled=idle
        )
        ui.caption("Level", x, y + 184)
        level = self._levels[self._level]
        self.gallery.show(ui, level, Box(x, y + 202, width, 220))
        ui.text(
            level.title, inner.center_x, y + 454, 20, face=Face.SERIF, align="center", max_width=width - 110
        )
        for label, way, left in (("Previous level", -1, x), ("Next level", 1, inner.right - 44)):
            step = partial(setattr, self, "_level", (self._level + way) % len(self._levels))
            ui.button(
                label, Box(left, y + 434, 44, 40), step, text="", icon=ARROWHEADS[way], size=14, enabled=idle
            )
        button = Box(x, inner.bottom - 54, width, 54)
        if idle:
            ui.button("Start training", button, self._start, "primary", icon="spark", size=19, default=True)
        else:
            ui.button("Stop", button, partial(self._stop_then, lambda: None), size=19, default=True)

    def _start(self) -> None:
        opponent = self._about.opponent if self._about else _TEACHINGS[self._teaching]
        brain, trials = self._pupil.path if self._pupil else None, _TRIALS[self._trials]
        self._drill = Drill(opponent, self._levels[self._level], trials, fresh_seed(), brain)
        self._curve = list(self._about.curve) if self._about else []
        self._last_trial, self._status = self._first_trial + trials, "Mustering the warband…"

    def _stop_then(self, action: Action) -> None:
        def stop() -> None:
            if self._job:
                self._job.cancel()
            self._drill = self._job = None
            self._status = "Stopped. Nothing was saved."
            action()

        if self._drill is None:
            action()
        else:
            choices = Choice("Keep training"), Choice("Stop training", stop, "danger")
            self.ask(Dialog("Stop training?", "What this warband has learned so far is not saved.", choices))
