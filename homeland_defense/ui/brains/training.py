"""Training a brain in another process, with its learning curve drawn as it grows."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from homeland_defense.content.level import Level
from homeland_defense.content.rules import Mode
from homeland_defense.job import Job
from homeland_defense.play.jobs import CurvePoint, TrainingRequest, train_brain
from homeland_defense.play.lineup import OPPONENTS, fresh_seed, opponent_title
from homeland_defense.replay import replays
from homeland_defense.storage import levels
from homeland_defense.storage.brain_index import ListedBrain
from homeland_defense.ui.brains.learning_curve import compose_curve, labelled
from homeland_defense.ui.brains.saved_brains import summary
from homeland_defense.ui.history.records import record_of
from homeland_defense.ui.kit import Action, Box, Choice, Dialog, Face, Ui, theme
from homeland_defense.ui.menu_kit.menu import Menu
from homeland_defense.ui.menu_kit.widgets import ARROWHEADS
from homeland_defense.ui.shell.screen import Screen
from homeland_defense.ui.words import WORDS, counted
from memas_core.config import Teaching

_TEACHINGS = (*OPPONENTS, Teaching.SOLO)
_TRIALS = (300, 1000, 3000, 10_000)
_DEFENDERS = {
    "Scripted defenders": "Scripted defenders build the towers, and the warband raids them.",
    "My matches": "Your recorded towers go up as you built them, and the warband learns your habits.",
}


class Ground(NamedTuple):
    title: str
    level: Level


def _level_grounds() -> list[Ground]:
    own = [listed.level for listed in levels.own_levels() if listed.level]
    return [Ground(level.title, level) for level in (*map(levels.shipped, levels.SHIPPED), *own)]


def _own_grounds() -> list[Ground]:
    """One for each mode that has been played, pictured by its latest match."""
    history = [entry for entry in replays.history(most=replays.count()) if entry.header]
    grounds = []
    for mode in Mode:
        played = [entry for entry in history if entry.header and entry.header.mode == mode.word]
        if latest := next((level for entry in played if (level := record_of(entry).level)), None):
            grounds.append(Ground(f"{counted(len(played), mode.word)} of yours", latest))
    return grounds


class TrainingScreen(Menu):
    """Trains a blank warband, or a copy of `pupil`. `saved` is told the name of each new brain."""

    def __init__(
        self,
        back_to: Screen,
        saved: Callable[[str], None],
        pupil: ListedBrain | None = None,
        own_matches: bool = False,
    ) -> None:
        super().__init__(back_to)
        self._saved, self._pupil = saved, pupil
        self._about = pupil.about if pupil else None
        self._teaching, self._trials = 0, 1
        self._request: TrainingRequest | None = None  # while one is wanted or running
        self._job: Job | None = None
        self._grounds: list[Ground] | None = None  # until they have been read
        self._face(own_matches)

    def _face(self, own_matches: int) -> None:
        def arrived(grounds: list[Ground]) -> None:
            if self._own_matches == own_matches:
                self._grounds = [g for g in grounds if not self._about or g.level.mode == self._about.mode]
                if self._grounds and self.dialog is None:
                    self.controls.focus = "Start training"

        self._own_matches = bool(own_matches)
        self._grounds = None
        self._turn_to(0)
        self.fetch(_own_grounds if own_matches else _level_grounds, arrived)

    def _turn_to(self, place: int) -> None:
        """The last training's curve goes, since it may be of the other mode."""
        self._place, self._status = place, ""
        self._curve: list[CurvePoint] = labelled(self._about) if self._about else []
        self._first_trial = self._last_trial = self._about.trials if self._about else 0

    @property
    def _ground(self) -> Ground | None:
        return self._grounds[self._place % len(self._grounds)] if self._grounds else None

    def on_update(self, delta_time: float) -> None:
        if self._request and self._job is None and not self.window.compiling(self._request.level.mode):
            self._job = Job(train_brain, self._request)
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
                self._request = self._job = self.dialog = None
                self.controls.focus = "Back"
                if job.error:
                    self._status = "Nothing was saved."
                    self.ask(Dialog("Training failed", job.error))

    def back(self) -> None:
        self._stop_then(super().back)

    def on_close_request(self) -> None:
        self._stop_then(self.window.close)

    def compose(self, ui: Ui) -> None:
        room = self.heading(ui, "Training ground", [*_DEFENDERS.values()][self._own_matches])
        self._options(ui, room._replace(width=400))
        panel = Box(room.x + 416, room.y, room.width - 416, room.height)
        ui.panel(panel)
        inner = panel.inset(26)
        planned = self._first_trial + _TRIALS[self._trials]
        last = self._last_trial if self._last_trial > self._first_trial else planned
        mode = self._about.mode if self._about else self._ground.level.mode if self._ground else Mode.SIEGE
        compose_curve(ui, inner._replace(height=inner.height - 76), self._curve, last, mode)
        done = self._curve[-1][0] - self._first_trial if self._curve else 0
        ui.text(
            self._status or WORDS[mode].trial,
            inner.x,
            inner.bottom - 36,
            17,
            face=Face.BOLD,
            max_width=inner.width,
        )
        ui.bar(
            Box(inner.x, inner.bottom - 12, inner.width, 10), done / (last - self._first_trial), theme.VIOLET
        )

    def _options(self, ui: Ui, panel: Box) -> None:
        ui.panel(panel)
        x, y, width, _ = inner = panel.inset(20)
        idle = self._request is None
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
        ui.caption("Trials", x, y + 92)
        counts = [f"{trials:,}" for trials in _TRIALS]
        ui.segmented(
            Box(x, y + 110, width, 40), counts, self._trials, partial(setattr, self, "_trials"), enabled=idle
        )
        ui.caption("Against", x, y + 176)
        ui.segmented(Box(x, y + 194, width, 40), [*_DEFENDERS], self._own_matches, self._face, enabled=idle)
        self._compose_ground(ui, Box(x, y + 246, width, 246), idle)
        button = Box(x, inner.bottom - 54, width, 54)
        if not idle:
            ui.button("Stop", button, partial(self._stop_then, lambda: None), size=19, default=True)
        elif ground := self._ground:
            ui.button(
                "Start training",
                button,
                partial(self._start, ground.level),
                "primary",
                icon="spark",
                size=19,
                default=True,
            )

    def _compose_ground(self, ui: Ui, box: Box, idle: bool) -> None:
        if (ground := self._ground) is None:
            if self._grounds is not None:
                wanted = f"{self._about.mode.word} " if self._about else ""
                hint = f"You have finished no {wanted}match yet. Play one, and the warband can study it."
                ui.paragraph(hint, box.inset(30, 90), 16, theme.MUTED, align="center")
            return
        self.gallery.show(ui, ground.level, box._replace(height=box.height - 50))
        ui.text(
            ground.title,
            box.center_x,
            box.bottom - 20,
            20,
            face=Face.SERIF,
            align="center",
            max_width=box.width - 110,
        )
        several = idle and len(self._grounds or ()) > 1
        for label, way, left in (("Previous level", -1, box.x), ("Next level", 1, box.right - 44)):
            turn = partial(self._turn_to, self._place + way)
            ui.button(
                label,
                Box(left, box.bottom - 40, 44, 40),
                turn,
                text="",
                icon=ARROWHEADS[way],
                size=14,
                enabled=several,
            )

    def _start(self, level: Level) -> None:
        opponent = self._about.opponent if self._about else _TEACHINGS[self._teaching]
        brain, trials = self._pupil.path if self._pupil else None, _TRIALS[self._trials]
        self._request = TrainingRequest(opponent, level, trials, fresh_seed(), brain, self._own_matches)
        self._turn_to(self._place)
        self._last_trial, self._status = self._first_trial + trials, "Mustering the warband…"

    def _stop_then(self, action: Action) -> None:
        def stop() -> None:
            if self._job:
                self._job.cancel()
            self._request = self._job = None
            self._status = "Stopped. Nothing was saved."
            action()

        if self._request is None:
            action()
        else:
            choices = Choice("Keep training"), Choice("Stop training", stop, "danger")
            self.ask(Dialog("Stop training?", "What this warband has learned so far is not saved.", choices))
