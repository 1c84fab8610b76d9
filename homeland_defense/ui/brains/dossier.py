"""A rival's page, or a brain's: its record against the player, its leaders, and what it now expects."""

from functools import partial
from pathlib import Path

from homeland_defense.job import Job
from homeland_defense.play.dossier import Notable, Outlook, Trust, study_brain
from homeland_defense.play.lineup import faction_name
from homeland_defense.storage.matches import MatchResult
from homeland_defense.storage.rivals import Rival
from homeland_defense.ui.field import looks
from homeland_defense.ui.kit import Box, Face, Ui, theme
from homeland_defense.ui.menu_kit.level_pictures import point_on
from homeland_defense.ui.menu_kit.menu import Menu
from homeland_defense.ui.menu_kit.widgets import Pager, figure
from homeland_defense.ui.shell.screen import Screen
from homeland_defense.ui.words import counted

_LEVELS_SHOWN, _FEARS_NAMED, _FEARS_MARKED = 7, 4, 16


class DossierScreen(Menu):
    def __init__(self, back_to: Screen, path: Path, title: str, rival: Rival | None = None) -> None:
        super().__init__(back_to)
        self._path, self._title, self._rival = path, title, rival
        self._record: list[MatchResult] = []
        self._notables: list[Notable] = []
        self._outlooks: list[Outlook] = []
        self._job: Job | None = None
        self._pager, self._chosen = Pager(_LEVELS_SHOWN), 0
        self._read = rival is None
        if rival:
            self.window.io_thread.run(rival.record, self._take_record, lambda _: self._take_record([]))

    def _take_record(self, record: list[MatchResult]) -> None:
        self._record, self._read = record, True

    def on_update(self, delta_time: float) -> None:
        if self._job is None and self._read:
            self._job = Job(study_brain, self._path, [result.level for result in self._record])
        if self._job:
            self._job.poll()
            for report in self._job.take_reports():
                if isinstance(report, Outlook):
                    self._outlooks.append(report)
                else:
                    self._notables = report

    def on_hide_view(self) -> None:
        if self._job:
            self._job.cancel()

    def compose(self, ui: Ui) -> None:
        room = self.heading(ui, self._title, "What it has learned about you, read from its raiders’ minds.")
        left, right = room._replace(width=270), Box(room.right - 330, room.y, 330, room.height)
        middle = Box(left.right + 14, room.y, right.x - left.right - 28, room.height)
        for panel in left, middle, right:
            ui.panel(panel)
        self._levels(ui, left.inset(16))
        if not self._outlooks:
            words = (self._job and self._job.error) or "Reading their minds…"
            waiting = Box(middle.x + 30, middle.center_y - 40, middle.width - 60, 160)
            ui.paragraph(words, waiting, 16, theme.MUTED, align="center")
            return
        outlook = self._outlooks[self._chosen]
        self._fears(ui, middle.inset(18), outlook)
        self._leaders(ui, right.inset(18)._replace(height=270))
        _trust(ui, Box(right.x + 18, right.y + 300, right.width - 36, right.height - 316), outlook.trust)

    def _levels(self, ui: Ui, box: Box) -> None:
        top = box.y
        if self._rival:
            yours = sum(result.won for result in self._record)
            counts = {"Matches": len(self._record), "You won": yours, "It won": len(self._record) - yours}
            for (caption, count), cell in zip(counts.items(), box.columns(3), strict=True):
                figure(ui, caption, f"{count:,}", cell.x + 4, top + 10, cell.width - 6)
            ui.rule(box.x, top + 60, box.width)
            top += 72
        pager = Box(box.center_x - 70, box.bottom - 30, 140, 30)
        for row, index in enumerate(self._pager.compose(ui, range(len(self._outlooks)), pager)):
            outlook, card = self._outlooks[index], Box(box.x, top + 66 * row, box.width, 58)
            ui.card(
                outlook.key, card, partial(setattr, self, "_chosen", index), selected=index == self._chosen
            )
            ui.text(
                outlook.level.title, card.x + 14, card.y + 20, 17, face=Face.SERIF, max_width=card.width - 28
            )
            wins = [result.won for result in self._record if result.level == outlook.key]
            fears = counted(len({fear.plot for fear in outlook.fears}), "feared place")
            line = f"You won {sum(wins)} of {len(wins)} · {fears}" if wins else fears
            ui.text(line, card.x + 14, card.y + 41, 13, theme.MUTED, max_width=card.width - 28)

    def _fears(self, ui: Ui, box: Box, outlook: Outlook) -> None:
        level, fears = outlook.level, outlook.fears
        ui.caption("Where it expects an ambush", box.x, box.y + 8, theme.VIOLET)
        frame = Box(box.x, box.y + 26, box.width, 380)
        self.gallery.show(ui, level, frame)
        for fear in sorted(fears[:_FEARS_MARKED], key=lambda fear: (sum(fear.plot), fear.raiders)):
            (x, y), side = point_on(level, frame, fear.plot), 26 + round(18 * fear.raiders / fears[0].raiders)
            ui.circle(x, y, 4, theme.TEXT, theme.WELL, 1.5)
            ui.image(
                looks.sign_of_fear(level.rules, fear.missile), Box(x - side / 2, y - side - 2, side, side)
            )
        y = frame.bottom + 24
        if not fears:
            words = "It fears no place here. It will remember where it falls to a tower that its scouts did not see."
            ui.paragraph(words, Box(box.x, y - 10, box.width, 60), 15, theme.MUTED)
        for fear in fears[:_FEARS_NAMED]:
            ui.image(looks.sign_of_fear(level.rules, fear.missile), Box(box.x, y - 13, 24, 26))
            line = f"{counted(fear.raiders, 'raider fears', 'raiders fear')} {fear.missile} {fear.where}."
            ui.text(line, box.x + 34, y, 15, max_width=box.width - 34)
            y += 30
        if more := len(fears[_FEARS_NAMED:]):
            ui.text(f"It has {counted(more, 'other fear')} here.", box.x + 34, y, 14, theme.MUTED)

    def _leaders(self, ui: Ui, box: Box) -> None:
        ui.caption("Captains, and the best of the rest", box.x, box.y + 8, theme.VIOLET)
        shown = self._notables[:8]
        rows = Box(box.x, box.y + 24, box.width, min(box.height - 24, 44 * len(shown)))
        for raider, row in zip(shown, rows.rows(len(shown)), strict=True):
            ui.image(looks.icon_of_word(raider.kind), row._replace(width=32).inset(0, 2))
            end = ui.text(raider.name, row.x + 42, row.center_y, 16, face=Face.SERIF, max_width=100)
            if raider.pupils:
                ui.icon("flag", end + 12, row.center_y, 13, theme.VIOLET)
            success = f"{raider.wins / max(1, raider.raids):.0%} of {counted(raider.raids, 'raid')}"
            line, ink = (
                (counted(raider.pupils, "pupil"), theme.VIOLET) if raider.pupils else (success, theme.MUTED)
            )
            ui.text(line, row.right, row.center_y, 13, ink, align="right")


def _trust(ui: Ui, box: Box, trust: list[Trust]) -> None:
    if not trust:
        return
    ui.rule(box.x, box.y - 6, box.width)
    ui.caption("How far each kind trusts", box.x, box.y + 14, theme.VIOLET)
    meaning = "How much less it thinks of a route when warned of the missile that it fears most."
    ui.paragraph(meaning, Box(box.x, box.y + 28, box.width, 40), 13, theme.MUTED)
    columns = Box(box.x + 90, box.y, box.width - 90, 0).columns(len(trust[0].shares), 10)
    for source, column in zip(trust[0].shares, columns, strict=True):
        ui.text(source, column.x, box.y + 82, 13, face=Face.BOLD)
    rows = Box(box.x, box.y + 94, box.width, min(box.height - 94, 46 * len(trust)))
    for (kind, missile, shares), row in zip(trust, rows.rows(len(trust)), strict=True):
        ui.image(looks.icon_of_word(kind), row._replace(width=30).inset(0, 2))
        ui.text(missile, row.x + 36, row.center_y, 13, theme.MUTED, max_width=52)
        for share, column in zip(shares.values(), columns, strict=True):
            ui.text(f"{share:.0%}", column.x, row.center_y - 6, 14, face=Face.HEAVY)
            ui.bar(Box(column.x, row.center_y + 6, column.width, 5), share, theme.VIOLET)


def rival_page(back_to: Screen, rival: Rival) -> DossierScreen:
    return DossierScreen(back_to, rival.path, f"Your {faction_name(rival.opponent)} rival", rival)
