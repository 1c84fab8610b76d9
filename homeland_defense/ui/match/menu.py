"""The menu over a stopped match, with every key."""

from collections.abc import Mapping

from homeland_defense.ui.kit import Action, Box, Face, Ui, theme

KEYS = (
    (("Arrows",), "Select a plot; up is north"),
    (("1", "2"), "Build on it, or take a tower in hand"),
    (("Q", "W"), "Upgrade the selected tower"),
    (("T",), "Change its target"),
    (("S",), "Sell it"),
    (("Z",), "Undo an unfinished tower"),
    (("N",), "Call the next wave early"),
    (("M",), "Read the next raider’s mind"),
    (("D",), "Show where they feel danger"),
    (("Space",), "Pause"),
    (("F",), "Change speed"),
    (("Esc",), "Let go, or open this menu"),
)


def compose(ui: Ui, title: str, brief: str, actions: Mapping[str, Action]) -> None:
    box = Box.around(*ui.screen.center, 720, 430)
    left, keys = box.x + 30, box.x + 380
    ui.modal()
    ui.panel(box, 14)
    ui.text(title, left, box.y + 44, 28, face=Face.SERIF, max_width=300)
    ui.paragraph(brief, Box(left, box.y + 70, 300, 115), 14, theme.MUTED)
    cells = Box(left, box.bottom - 236, 300, 206).rows(len(actions), 10)
    for index, ((label, action), cell) in enumerate(zip(actions.items(), cells, strict=True)):
        ui.button(label, cell, action, "plain" if index else "primary", default=index == 0)
    ui.rule(keys - 25, box.y + 30, 1, box.height - 60)
    ui.caption("Keys", keys, box.y + 40)
    for row, (caps, meaning) in enumerate(KEYS):
        x, y = keys, box.y + 70 + 29 * row
        for cap in caps:
            x = ui.keycap(cap, x, y) + 5
        ui.text(meaning, keys + 68, y, 14)
