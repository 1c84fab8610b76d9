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
LONGEST_ENTRY = 40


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

    def compose(self, ui: Ui, choose: Callable[[Choice], None]) -> None:
        inner = _WIDTH - 2 * _MARGIN
        lines = min(len(wrapped(self.message, inner, _TEXT_SIZE)), _MOST_LINES)
        message_height = lines * _TEXT_SIZE * LINE_SPACING
        box = Box.around(*ui.screen.center, _WIDTH, 168 + message_height + (0 if self.entry is None else 58))
        left = box.x + _MARGIN
        ui.modal()
        ui.panel(box, 14)
        ui.text(self.title, left, box.y + 42, 26, face=Face.SERIF, max_width=inner)
        end = ui.paragraph(
            self.message, Box(left, box.y + 70, inner, message_height), _TEXT_SIZE, theme.MUTED
        )
        if self.entry is not None:
            field = Box(left, end + 14, inner, 44)
            ui.rect(field, theme.WELL, 8, theme.TEAL)
            caret = ui.text(self.entry, left + 14, field.center_y, 18, max_width=inner - 28)
            ui.rect(Box(caret + 2, field.y + 11, 2, 22), theme.BRIGHT_TEAL)
        row = Box(left, box.bottom - 72, inner, 44)
        for choice, cell in zip(self.choices, row.columns(len(self.choices), 14), strict=True):
            ui.button(choice.label, cell, partial(choose, choice), choice.style)

    def type(self, text: str) -> None:
        if self.entry is not None and text.isprintable():
            self.entry = (self.entry + text)[:LONGEST_ENTRY]
