"""A question or a message over a screen, optionally with a line of text to edit."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from homeland_defense.ui.kit import theme
from homeland_defense.ui.kit.box import Box
from homeland_defense.ui.kit.canvas import LINE_SPACING
from homeland_defense.ui.kit.controls import Action
from homeland_defense.ui.kit.lettering import wrapped
from homeland_defense.ui.kit.theme import Face
from homeland_defense.ui.kit.widgets import Style, Ui

_WIDTH, _MARGIN, _TEXT_SIZE, _MOST_LINES = 540, 30, 16, 18
_ENTRY_SIZE, _ENTRY_LINE, _MOST_ENTRY_LINES = 18, 24, 5


@dataclass(frozen=True)
class Choice:
    label: str
    action: Action | None = None
    style: Style = "plain"


@dataclass
class Dialog:
    """Any choice, or Escape, closes it. The first choice has the focus, so make it the safe one."""

    title: str
    message: str
    choices: tuple[Choice, ...] = (Choice("OK", style="primary"),)
    entry: str | None = None
    longest: int = 40  # letters of the entry

    def compose(self, ui: Ui, choose: Callable[[Choice], None]) -> None:
        inner = _WIDTH - 2 * _MARGIN
        lines = min(len(wrapped(self.message, inner, _TEXT_SIZE)), _MOST_LINES)
        message_height = lines * _TEXT_SIZE * LINE_SPACING
        rows = min(-(-self.longest // 50), _MOST_ENTRY_LINES)
        entry_height = 0 if self.entry is None else 34 + rows * _ENTRY_LINE
        box = Box.around(*ui.screen.center, _WIDTH, 168 + message_height + entry_height)
        left = box.x + _MARGIN
        ui.modal()
        ui.panel(box, 14)
        ui.text(self.title, left, box.y + 42, 26, face=Face.SERIF, max_width=inner)
        end = ui.paragraph(
            self.message, Box(left, box.y + 70, inner, message_height), _TEXT_SIZE, theme.MUTED
        )
        if self.entry is not None:
            _field(ui, Box(left, end + 14, inner, entry_height - 14), self.entry, rows)
        row = Box(left, box.bottom - 72, inner, 44)
        for choice, cell in zip(self.choices, row.columns(len(self.choices), 14), strict=True):
            ui.button(choice.label, cell, partial(choose, choice), choice.style)

    def type(self, text: str) -> None:
        if self.entry is not None and text.isprintable():
            self.entry = (self.entry + text)[: self.longest]


def _field(ui: Ui, box: Box, text: str, rows: int) -> None:
    """The last rows of what has been typed, and the caret."""
    ui.rect(box, theme.WELL, 8, theme.TEAL)
    for row, line in enumerate(wrapped(text, box.width - 34, _ENTRY_SIZE)[-rows:] or ("",)):
        y = box.y + 22 + row * _ENTRY_LINE
        end = ui.text(line, box.x + 14, y, _ENTRY_SIZE)
    ui.rect(Box(end + (7 if text.endswith(" ") else 2), y - 11, 2, 22), theme.BRIGHT_TEAL)
