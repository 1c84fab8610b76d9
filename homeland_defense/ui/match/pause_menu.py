"""The menu over a stopped match, with every key."""

from collections.abc import Mapping, Sequence

from homeland_defense.content.level import Level
from homeland_defense.ui.kit import Action, Box, Face, Ui, theme

Keys = tuple[tuple[str, str], ...]  # the caps, with spaces between them, and what they do

ORDER_KEYS: Keys = (
    ("Arrows", "Select a plot; up is north"),
    ("1 2", "Build on it, or take a tower in hand"),
    ("Q W", "Upgrade the selected tower"),
    ("T", "Change its target"),
    ("S", "Sell it"),
    ("Z", "Undo an unfinished tower"),
    ("N", "Call the next wave early"),
)
LEADING_KEYS: Keys = (
    ("A", "Choose a party of villagers"),
    ("V", "Choose one; Shift adds it"),
    ("Enter", "Send them where the arrows point"),
    ("Shift", "Add a stop to their way"),
    ("H X", "Send them home, or halt them"),
)
MIND_KEYS: Keys = (("M", "Read the next raider’s mind"), ("D", "Show where they feel danger"))
PACE_KEYS: Keys = (("Space", "Pause"), ("F", "Change speed"), ("Esc", "Let go, or open this menu"))
ROW = 29


def compose(ui: Ui, level: Level, rows: Sequence[Mapping[str, Action]], keys: Keys) -> None:
    box = Box.around(*ui.screen.center, 740, max(430, 82 + ROW * len(keys)))
    left, column = box.x + 30, box.x + 380
    ui.modal()
    ui.panel(box, 14)
    buttons = Box(left, box.bottom - 20 - 54 * len(rows), 300, 54 * len(rows) - 10)
    ui.text(level.title, left, box.y + 44, 28, face=Face.SERIF, max_width=300)
    ui.paragraph(level.brief, Box(left, box.y + 70, 300, buttons.y - box.y - 78), 14, theme.MUTED)
    for index, (row, strip) in enumerate(zip(rows, buttons.rows(len(rows), 10), strict=True)):
        for (label, action), cell in zip(row.items(), strip.columns(len(row), 10), strict=True):
            ui.button(label, cell, action, "plain" if index else "primary", default=index == 0)
    ui.rule(column - 25, box.y + 30, 1, box.height - 60)
    ui.caption("Keys", column, box.y + 40)
    for line, (caps, meaning) in enumerate(keys):
        x, y = column, box.y + 70 + ROW * line
        for cap in caps.split():
            x = ui.keycap(cap, x, y) + 5
        ui.text(meaning, column + 68, y, 14)
