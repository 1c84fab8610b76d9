"""The report, in the window. SciPy and Matplotlib are imported late, since the title imports this module."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from homeland_defense.storage.folders import home
from homeland_defense.storage.ratings import all_ratings
from homeland_defense.ui.kit import Box, Dialog, Face, Ui, theme
from homeland_defense.ui.menu_kit.menu import Menu
from homeland_defense.ui.menu_kit.widgets import Pager
from homeland_defense.ui.shell.screen import Screen

if TYPE_CHECKING:
    from homeland_defense.ui.study.report_pages import Findings

_LIST_WIDTH, _PER_PAGE = 236, 6


def _load() -> "list[Findings]":
    from homeland_defense.research.study.report import report_on
    from homeland_defense.ui.study.report_pages import Findings

    return [Findings(section) for section in report_on(all_ratings())]


def _write_page(path: Path) -> None:
    from homeland_defense.research.study.page import write_page
    from homeland_defense.research.study.report import report_on

    write_page(report_on(all_ratings()), path)


def _write_sheet(path: Path) -> None:
    from homeland_defense.research.study.ratings_csv import export_ratings

    export_ratings(all_ratings(), path)


class ResultsScreen(Menu):
    def __init__(self, back_to: Screen) -> None:
        super().__init__(back_to)
        self._findings: list[Findings] | None = None
        self._chosen, self._pager = 0, Pager(_PER_PAGE)
        self.in_background(_load, partial(setattr, self, "_findings"), "The ratings cannot be read")

    def compose(self, ui: Ui) -> None:
        room = self.heading(ui, "Results", "Studies, modes, and blind and open ratings are never pooled.")
        if not self._findings:
            self._nothing(ui, Box.around(*room.center, 620, 220))
            return
        self._list(ui, room._replace(width=_LIST_WIDTH), self._findings)
        panel = Box(room.x + _LIST_WIDTH + 14, room.y, room.width - _LIST_WIDTH - 14, room.height)
        ui.panel(panel)
        self._findings[self._chosen].compose(ui, panel.inset(22))

    def _nothing(self, ui: Ui, panel: Box) -> None:
        ui.panel(panel, 14)
        if self._findings is None:
            ui.text("Reading the ratings…", *panel.center, 19, theme.MUTED, align="center")
            return
        ui.text("No ratings yet", panel.center_x, panel.y + 64, 32, face=Face.SERIF, align="center")
        how = "The game comes with none. Run a study, or rate an opponent after a match."
        ui.paragraph(
            how, Box(panel.x + 60, panel.y + 108, panel.width - 120, 80), 17, theme.MUTED, align="center"
        )

    def _list(self, ui: Ui, panel: Box, findings: "list[Findings]") -> None:
        ui.panel(panel)
        inner = panel.inset(12)
        turner = Box(inner.x, inner.bottom - 138, inner.width, 32)
        for place, (index, each) in enumerate(self._pager.compose(ui, [*enumerate(findings)], turner)):
            card = Box(inner.x, inner.y + 72 * place, inner.width, 64)
            choose = partial(setattr, self, "_chosen", index)
            ui.card(f"Section {index + 1}", card, choose, selected=index == self._chosen, default=index == 0)
            ui.text(each.name, card.x + 14, card.y + 22, 16, face=Face.BOLD, max_width=card.width - 28)
            ui.text(each.aside, card.x + 14, card.y + 44, 13, theme.MUTED, max_width=card.width - 28)
        page, sheet = Box(inner.x, inner.bottom - 92, inner.width, 92).rows(2, 8)
        ui.button("Save as a web page", page, partial(self._save, _write_page, "report", "html"), size=14)
        ui.button("Export as CSV", sheet, partial(self._save, _write_sheet, "ratings", "csv"), size=14)

    def _save(self, write: Callable[[Path], None], stem: str, suffix: str) -> None:
        path = home() / "exports" / f"{stem}-{datetime.now():%Y-%m-%d-%H%M%S}.{suffix}"
        self.notify("Saving…")
        self.in_background(
            partial(write, path), lambda _: self.window.alert(Dialog("Saved", str(path))), "It was not saved"
        )
