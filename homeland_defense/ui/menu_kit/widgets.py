"""Small pieces that several menus draw."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from homeland_defense.content.rules import Mode
from homeland_defense.storage.progress import Progress
from homeland_defense.ui import sprites
from homeland_defense.ui.kit import Box, Face, Ui, text_width, theme

Item = TypeVar("Item")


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


def star_count(
    ui: Ui, right: float, y: float, progress: Progress, names: Sequence[str], size: float = 19
) -> None:
    """The stars won on those levels, out of all that they give."""
    count = f"{progress.stars_on(*names)} / {3 * len(names)}"
    ui.text(count, right, y, size, theme.AMBER, Face.HEAVY, "right")
    ui.icon("star", right - text_width(count, size, Face.HEAVY) - size * 0.8, y - 1, size * 1.1, theme.AMBER)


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
