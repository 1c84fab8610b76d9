"""The menu over a stopped match, with every key."""

from collections.abc import Mapping, Sequence

from homeland_defense.content.level import Level
from homeland_defense.ui.kit import Action, Box, Face, Ui, theme

ROW, KEYS_WIDTH = 29, 360
MOST_CAPS = 4  # on one line
MOST_ROWS = 20  # a longer list of keys takes two columns


def compose(
    ui: Ui, level: Level, rows: Sequence[Mapping[str, Action]], keys: Mapping[str, Sequence[str]]
) -> None:
    """`keys` gives the caps of the keys for each thing that can be done."""
    columns = -(-len(keys) // MOST_ROWS)
    lines = -(-len(keys) // columns)
    box = Box.around(*ui.screen.center, 400 + columns * KEYS_WIDTH, max(430, 82 + ROW * lines))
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
    for index, (meaning, caps) in enumerate(keys.items()):
        start, y = column + index // lines * KEYS_WIDTH, box.y + 70 + ROW * (index % lines)
        x = start
        for cap in caps if len(caps) <= MOST_CAPS else (caps[0], "…", caps[-1]):
            x = ui.keycap(cap, x, y) + 4
        x = max(x + 6, start + 108)
        ui.text(meaning, x, y, 14, max_width=start + KEYS_WIDTH - 10 - x)
