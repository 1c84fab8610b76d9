"""The raiders of a saved brain, read in another process because that takes a kernel."""

from homeland_defense.job import Job
from homeland_defense.play.jobs import RollEntry, call_roll
from homeland_defense.storage.brain_index import ListedBrain
from homeland_defense.ui.field import looks
from homeland_defense.ui.kit import Box, Face, Ui, theme

_ROW = 30


class RaiderList:
    def __init__(self) -> None:
        self._brain: ListedBrain | None = None
        self._job: Job | None = None
        self._entries: list[RollEntry] = []

    def follow(self, brain: ListedBrain) -> None:
        if self._job is None or brain != self._brain:
            if self._job:
                self._job.cancel()
            self._brain, self._job, self._entries = brain, Job(call_roll, brain.path), []
        self._job.poll()
        for entries in self._job.take_reports():
            self._entries = sorted(entries, key=lambda entry: -entry.success)

    def compose(self, ui: Ui, box: Box) -> None:
        if not self._entries:
            error = self._job.error if self._job else None
            waiting = Box(box.x, box.center_y - 40, box.width, 120)
            ui.paragraph(error or "Calling the roll…", waiting, 16, theme.MUTED, align="center")
            return
        kinds = self._brain.about.distinct_kinds if self._brain and self._brain.about else ()
        for kind, column in zip(kinds, box.grid(len(kinds), 2, 12), strict=True):
            x, y = column.x, column.y + 6
            for caption, offset in (
                (f"best {kind}"[:14], 0),
                ("success", 128),
                ("memes", 200),
                ("teacher", 264),
            ):
                ui.caption(caption, x + offset, y)
            for entry in [entry for entry in self._entries if entry.kind == kind][
                : int((column.height - 18) / _ROW)
            ]:
                y += _ROW
                ui.rect(Box(x, y - 14, column.width, 1), theme.CARD)
                ui.image(looks.icon_of_word(kind), Box(x, y - 11, 22, 22))
                ui.text(entry.name, x + 30, y, 15, face=Face.BOLD, max_width=94)
                ui.text(f"{entry.success:.0%}", x + 128, y, 14)
                ui.text(f"{entry.memes:,}", x + 200, y, 14, theme.MUTED)
                ui.text(
                    entry.teacher or "none", x + 264, y, 14, theme.VIOLET if entry.teacher else theme.MUTED
                )
