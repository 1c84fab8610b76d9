"""What a tower's hit does to each kind of raider, as the match and the bestiary show it."""

from collections.abc import Sequence

from arcade.types import Color

from homeland_defense.content.rule_set import Kind, Weapon
from homeland_defense.content.rules import Mode
from homeland_defense.ui.field import looks
from homeland_defense.ui.kit import Box, Face, Ui, theme
from homeland_defense.ui.words import WORDS

_MOST_BARS = 2


def accent(weapon: Weapon) -> Color:
    return Color.from_hex_string(looks.of_tower(weapon).missile.colours[0])


def compose_odds(ui: Ui, box: Box, weapon: Weapon, kinds: Sequence[Kind], mode: Mode, size: float) -> None:
    """A named bar for each kind or, where those would not fit, its portrait over a figure."""
    bars = len(kinds) <= _MOST_BARS
    for kind, cell in zip(kinds, box.rows(_MOST_BARS) if bars else box.columns(len(kinds)), strict=False):
        harm = weapon.arms.harm(kind, mode)
        ink = theme.TEXT if harm >= 0.5 else theme.MUTED
        if bars:
            name, figure, y = 6.8 * size, 3.3 * size, cell.center_y
            ui.text(f"{WORDS[mode].hit} {kind.word}", cell.x, y, size, ink, max_width=name - 2)
            ui.bar(Box(cell.x + name, y - 3, cell.width - name - figure, 6), harm, accent(weapon))
            ui.text(f"{harm:.0%}", cell.right, y, size, ink, Face.HEAVY, "right")
        else:
            side = min(cell.height - size, cell.width - 2)
            ground = theme.mix(theme.RULE, accent(weapon), 0.7 * harm)
            ui.circle(cell.center_x, cell.y + side / 2, side / 2, ground)
            ui.image(looks.icon(kind), Box.around(cell.center_x, cell.y + side / 2, side, side))
            fitted = min(size - 1, int(cell.width / 2.8))
            ui.text(
                f"{harm:.0%}", cell.center_x, cell.y + side + size / 2 + 1, fitted, ink, Face.HEAVY, "center"
            )
