"""The matches that were recorded: watch, continue, keep, export and open them."""

from collections.abc import Callable
from enum import Enum
from functools import partial
from pathlib import Path

from homeland_defense.replay import replays
from homeland_defense.replay.replay_file import SUFFIX
from homeland_defense.storage.folders import home
from homeland_defense.ui.history.records import Record, compose_details, compose_row, record_of
from homeland_defense.ui.kit import Action, Box, Choice, Dialog, Ui, theme
from homeland_defense.ui.launch.loading import watching
from homeland_defense.ui.menu_kit.menu import Menu
from homeland_defense.ui.menu_kit.widgets import Pager
from homeland_defense.ui.shell.screen import Screen

_ROWS = 8


class Tab(Enum):
    MATCHES = "Matches"
    UNFINISHED = "Unfinished"
    FILES = "Open a file"


class HistoryScreen(Menu):
    takes_files = True

    def __init__(self, back_to: Screen) -> None:
        super().__init__(back_to)
        self._tab, self._pager = Tab.MATCHES, Pager(_ROWS)
        self._asked_for: tuple[Tab, int] | None = None
        self._records: list[Record] | None = None  # of one page; None until it has been read
        self._count = 0
        self._chosen: Path | None = None

    def on_show_view(self) -> None:
        self._read()

    def on_activate(self) -> None:
        """The player may have been away fetching a file."""
        self._read()

    def open_file(self, path: Path) -> None:
        """Add an exported replay to the history, and watch it."""
        self.go(self.importer(path))

    def importer(self, path: Path) -> Screen:
        """The wait for that replay, which leads back to the list of matches."""
        self._show(Tab.MATCHES)
        return watching(self, partial(replays.import_file, path), path.stem)

    def compose(self, ui: Ui) -> None:
        if self._asked_for != (self._tab, self._pager.page):
            self._read()
        room = self.heading(
            ui, "History", "Every match is recorded. Drop a replay’s file on the window to open it."
        )
        records = self._records or []
        chosen = next(
            (record for record in records if record.path == self._chosen), next(iter(records), None)
        )
        self._list(ui, room._replace(width=720), chosen)
        panel = Box(room.x + 736, room.y, room.width - 736, room.height)
        ui.panel(panel)
        if chosen:
            compose_details(ui, panel, chosen, self.gallery)
            self._actions(ui, Box(panel.x + 24, panel.bottom - 124, panel.width - 48, 104), chosen)

    def _list(self, ui: Ui, panel: Box, chosen: Record | None) -> None:
        ui.panel(panel)
        inner, tabs = panel.inset(16), list(Tab)
        labels, show = [tab.value for tab in tabs], lambda index: self._show(tabs[index])
        ui.segmented(Box(inner.x, inner.y, 420, 38), labels, tabs.index(self._tab), show)
        self._pager.compose(ui, range(self._count), Box(inner.right - 170, inner.y + 3, 170, 32))
        for row, record in enumerate(self._records or []):
            card = Box(inner.x, inner.y + 50 + 62 * row, inner.width, 56)
            pick = partial(setattr, self, "_chosen", record.path)
            ui.card(str(record.path), card, pick, selected=record is chosen, default=record is chosen)
            compose_row(ui, card, record, named=self._tab is Tab.FILES)
        empty, footnote = self._notes()
        if self._records == []:
            ui.paragraph(empty, inner.inset(70, 230), 17, theme.MUTED, align="center")
        ui.text(footnote, inner.x + 4, inner.bottom - 8, 13, theme.MUTED, max_width=inner.width - 8)

    def _notes(self) -> tuple[str, str]:
        """What an empty list says, and the line under any list."""
        match self._tab:
            case Tab.MATCHES:
                size = f"Past {replays.MOST_BYTES >> 20} MB the oldest replays go"
                return (
                    "Play a match, and it appears here.",
                    f"{size}, but never those that you kept or rated.",
                )
            case Tab.UNFINISHED:
                return (
                    "No match is waiting.",
                    "A match that you leave, or that a crash cuts short, waits here.",
                )
            case Tab.FILES:
                where = f"Put a {SUFFIX} file in\n{home()}\nor drop it on this window."
                return where, "Opening a file adds its match to your history."

    def _actions(self, ui: Ui, box: Box, record: Record) -> None:
        path, header = record.path, record.entry.header
        title, first = header.level_title if header else "", box._replace(height=52)
        ways: dict[Tab, tuple[str, Action]] = {
            Tab.MATCHES: ("Watch", self.opener("watch replay", lambda: path, title)),
            Tab.UNFINISHED: ("Continue", self.opener("continue match", path, title)),
            Tab.FILES: ("Open", partial(self.open_file, path)),
        }
        label, go = ways[self._tab]
        ui.button(label, first, go, "primary", icon="play", size=19, enabled=header is not None)
        if self._tab is Tab.FILES:
            return
        row = Box(box.x, box.bottom - 42, box.width, 42)
        if self._tab is Tab.MATCHES and header:
            keep, export, row = row.columns(3, 10)
            kept = record.entry.kept
            change = partial(self._change, partial(replays.keep, path, not kept))
            ui.button(
                "Keep", keep, change, text="Kept" if kept else None, icon="check" if kept else None, size=15
            )
            ui.button("Export", export, partial(self._export, path), size=15)
        choices = (
            Choice("Cancel"),
            Choice("Delete it", partial(self._change, partial(replays.delete, path)), "danger"),
        )
        loss = "Your stars and your rating stay." if self._tab is Tab.MATCHES else "It cannot be continued."
        ui.button("Delete", row, partial(self.ask, Dialog("Delete this recording?", loss, choices)), size=15)

    def _show(self, tab: Tab) -> None:
        self._tab, self._pager.page, self._records, self._count = tab, 0, None, 0
        self._read()

    def _read(self) -> None:
        asked_for = self._asked_for = self._tab, self._pager.page

        def arrived(page: tuple[int, list[Record]]) -> None:
            if asked_for == self._asked_for:
                self._count, self._records = page

        self.fetch(partial(_page, *asked_for), arrived)

    def _change(self, change: Callable[[], None]) -> None:
        self.in_background(change, lambda _: self._read(), "The history is unchanged")

    def _export(self, path: Path) -> None:
        def say_where(file: Path) -> None:
            self.window.alert(
                Dialog("Exported", f"This one file opens on any computer with the game:\n{file}")
            )

        self.in_background(partial(replays.export, path), say_where, "The replay was not exported")


def _page(tab: Tab, number: int) -> tuple[int, list[Record]]:
    """How many there are, and one page of them."""
    first = number * _ROWS
    if tab is Tab.MATCHES:
        count, entries = replays.count(), replays.history(first, _ROWS)
    else:
        every = replays.unfinished() if tab is Tab.UNFINISHED else replays.exported()
        count, entries = len(every), every[first : first + _ROWS]
    return count, [*map(record_of, entries)]


def importing(back_to: Screen, path: Path) -> Screen:
    history = back_to if isinstance(back_to, HistoryScreen) else HistoryScreen(back_to)
    return history.importer(path)
