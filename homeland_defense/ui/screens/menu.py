"""What the menus have in common."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import ClassVar, TypeVar

from homeland_defense.content.rules import Mode
from homeland_defense.errors import GameError
from homeland_defense.ui import sprites
from homeland_defense.ui.kit import Action, Box, Choice, Dialog, Face, Screen, Ui, theme
from homeland_defense.ui.screens.pictures import Gallery, sheet_for

Item = TypeVar("Item")


class Menu(Screen):
    gallery = Gallery()
    takes_files = False  # whether a replay that is dropped here may interrupt it
    _reported: ClassVar[set[str]] = set()

    def __init__(self, back_to: Screen | None) -> None:
        super().__init__()
        self.back_to = back_to

    def go(self, screen: Screen) -> None:
        self.window.show_view(screen)

    def opener(self, screen: Callable[..., Screen], *arguments: object) -> Action:
        """An action that opens a screen which leads back to this one."""
        return lambda: self.go(screen(self, *arguments))

    def back(self) -> None:
        if self.back_to:
            self.go(self.back_to)

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        from homeland_defense.ui.screens.history import HistoryScreen  # which is a menu itself

        if not self.takes_files or self.dialog:
            super().on_file_drop(x, y, paths)
        elif paths:
            (self if isinstance(self, HistoryScreen) else HistoryScreen(self)).open_file(Path(paths[0]))

    def on_draw(self) -> None:
        self.gallery.paint_next()
        self.refresh()
        sheet_for(self.window, self.window.ui.pixels).draw(self.window.ui)

    def heading(self, ui: Ui, title: str, aside: str = "") -> Box:
        """The title and the way back. Returns the room beneath them."""
        left, top = ui.stage.x + 40, ui.stage.y + 26
        ui.button("Back", Box(left, top, 104, 42), self.back, icon="left", size=15)
        end = ui.text(title, left + 126, top + 21, 34, face=Face.SERIF)
        ui.text(aside, end + 20, top + 26, 15, theme.mix(theme.MUTED, theme.TEXT, 0.5))
        return Box(left, top + 62, 1200, 604)

    def attempt(self, action: Action, failure: str) -> bool:
        """Change something on disk. If that fails, say why and offer another try."""
        try:
            action()
        except GameError as error:
            self.ask(_retry(failure, error, partial(self.attempt, action, failure)))
            return False
        return True

    def in_background(
        self,
        work: Callable[[], Item],
        then: Callable[[Item], object] = lambda _: None,
        failure: str = "That did not work",
    ) -> None:
        """Like `attempt`, with no frame waiting for it. A failure shows on whichever screen is then open."""

        def failed(error: GameError) -> None:
            self.window.alert(_retry(failure, error, partial(self.in_background, work, then, failure)))

        self.window.errands.run(work, then, failed)

    def fetch(self, read: Callable[[], Item], then: Callable[[Item], object]) -> None:
        """Read something that the screen can do without. The same trouble is reported only once."""

        def failed(error: GameError) -> None:
            if str(error) not in self._reported:
                self._reported.add(str(error))
                self.window.alert(Dialog("Trouble with your saved data", str(error)))

        self.window.errands.run(read, then, failed)


def _retry(failure: str, error: GameError, again: Action) -> Dialog:
    return Dialog(failure, str(error), (Choice("Close"), Choice("Try again", again, "primary")))


class Pager:
    """Shows a long list a page at a time."""

    def __init__(self, per_page: int) -> None:
        self.per_page, self.page = per_page, 0

    def turn_to(self, index: int) -> None:
        self.page = index // self.per_page

    def compose(self, ui: Ui, items: Sequence[Item], box: Box) -> Sequence[Item]:
        """The page's items, with buttons to turn it if there are more."""
        pages = max(1, -(-len(items) // self.per_page))
        self.page = min(self.page, pages - 1)
        if pages > 1:
            for label, way, x in (("Previous page", -1, box.x), ("Next page", 1, box.right - 40)):
                turn = partial(self.turn_to, (self.page + way) % pages * self.per_page)
                ui.button(label, Box(x, box.y, 40, box.height), turn, text="", icon=ARROWHEADS[way], size=13)
            ui.text(f"{self.page + 1} / {pages}", *box.center, 14, theme.MUTED, Face.BOLD, "center")
        return items[self.page * self.per_page :][: self.per_page]


ARROWHEADS = {-1: "left", 1: "right"}


def figure(ui: Ui, caption: str, value: str, x: float, y: float, width: float = 200) -> None:
    """A number under its caption."""
    ui.caption(caption, x, y)
    ui.text(value, x, y + 23, 21, face=Face.HEAVY, max_width=width)


def describe(ui: Ui, card: Box, title: str, line: str) -> None:
    ui.text(title, card.x + 18, card.y + 24, 20, face=Face.SERIF, max_width=card.width - 36)
    ui.paragraph(line, Box(card.x + 18, card.y + 40, card.width - 36, 42), 15, theme.MUTED)


def tick(ui: Ui, card: Box, selected: bool) -> None:
    """The mark in the corner of a card that is one of a choice."""
    x, y = card.right - 20, card.y + 20
    if selected:
        ui.circle(x, y, 10, theme.BRIGHT_TEAL)
        ui.icon("check", x, y, 11, theme.PANEL)
    else:
        ui.circle(x, y, 9, theme.PANEL, theme.RULE, 2)


def emblem(ui: Ui, opponent: str | None, box: Box, dimmed: bool = False) -> None:
    """The shield of an opponent, by its word. With None, that of one who is not named."""
    if opponent is None:
        ui.icon("shield", *box.center, box.height, theme.TEXT)
        ui.icon("shield", *box.center, box.height * 0.84, theme.CRIMSON)
        ui.text(
            "?", box.center_x, box.y + box.height * 0.46, box.height * 0.56, face=Face.HEAVY, align="center"
        )
    else:
        texture = sprites.texture(sprites.emblem_of(opponent))
        ui.image(texture, box, theme.RULE if dimmed else theme.WHITE)


def mode_tabs(ui: Ui, right: float, room: Box, mode: Mode, choose: Callable[[Mode], object]) -> None:
    """On the heading's line, above `room`."""
    tabs = Box(right - 220, room.y - 61, 220, 40)
    ui.segmented(tabs, ("Sieges", "Escorts"), mode, lambda index: choose(Mode(index)), 15)


def counted(count: int, thing: str, things: str | None = None) -> str:
    return f"{count:,} {thing if count == 1 else things or thing + 's'}"
