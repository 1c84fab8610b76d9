"""How each kind has fared: the inspector of a blind match, which shows only what anyone could count."""

from collections import Counter
from collections.abc import Sequence

from homeland_defense.content.rule_set import Kind
from homeland_defense.sim.state.events import Happening
from homeland_defense.ui.kit import Box, Face, Ui, theme
from homeland_defense.ui.match import widgets

Fates = Counter[tuple[int, int]]  # raids, by kind and by the Happening that ended them


def panel(ui: Ui, room: Box, kinds: Sequence[Kind], fates: Fates, success: str) -> None:
    pitch = min(58, (room.height - 44) / len(kinds))
    box = room._replace(height=44 + pitch * len(kinds))
    inner = box.inset(widgets.PAD, 0)
    ui.panel(box)
    widgets.heading(ui, box, "So far", theme.BRIGHT_TEAL)
    for row, kind in enumerate(kinds):
        left, y = inner.x + 52, box.y + 33 + pitch * (row + 0.5)
        widgets.portrait(ui, kind, inner.x + 21, y, 21)
        ui.text(kind.body.title, left, y - 11, 15, face=Face.SERIF, max_width=inner.right - left)
        ui.text(f"{fates[kind, Happening.KILLED]} felled", left, y + 11, 13, theme.BRIGHT_TEAL, Face.BOLD)
        ui.text(
            f"{fates[kind, Happening.ENTERED] + fates[kind, Happening.CAUGHT]} {success}",
            inner.right,
            y + 11,
            13,
            theme.ROSE,
            Face.BOLD,
            "right",
        )
