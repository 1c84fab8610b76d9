"""Lasting signs of what raiders know and do. The passing ones are in `effects.py`.

`who` is an array of raiders' numbers, and `seconds` only animates.
"""

import numpy as np

from homeland_defense.ui.field.atlas import frames
from homeland_defense.ui.field.batch import SKY
from homeland_defense.ui.field.painter import DEEP_VIOLET, Painter
from homeland_defense.ui.field.pieces import FLAG_RATE
from homeland_defense.ui.field.projection import Numbers
from homeland_defense.ui.field.raiders import Raiders
from homeland_defense.ui.sprites import FLAG_FRAMES

CHOPS_A_SECOND = 2.0
LEAST_PIN = 16  # screen units from a pin's centre to its tip, so that its glyph can be read on a big map


def draw_captains(painter: Painter, raiders: Raiders, who: Numbers, seconds: float) -> None:
    x, y = raiders.x[who], raiders.y[who]
    flutter = frames("banner/captain-{}", FLAG_FRAMES)[(int(seconds * FLAG_RATE) + who) % FLAG_FRAMES]
    painter.stand(flutter, x + 0.03, y - 0.07, size=raiders.size)


def draw_chopping(painter: Painter, raiders: Raiders, who: Numbers, seconds: float) -> None:
    """An axe that rises slowly and falls fast, on the side to which each raider faces."""
    stroke = (seconds * CHOPS_A_SECOND + who * 0.37) % 1
    angle = np.where(stroke < 0.75, 1.5 - 2.6 * stroke, 7.8 * stroke - 6.3)
    side, size = (
        np.where((raiders.facing[who] - 2) % 8 < 3, -1, 1),
        0.36 * raiders.size * painter.projection.scale,
    )
    across, up = painter.projection.to_screen(raiders.x[who], raiders.y[who], 0.36 * raiders.size)
    cos, sin = size * np.cos(angle), size * np.sin(angle)
    axes = side * cos, -sin, side * sin, cos
    painter.batch.quads("sign/axe", across + 0.3 * side * size, up, axes, depth=SKY - 1)


def draw_fears(painter: Painter, cause: str, x: Numbers, y: Numbers, strength: Numbers = 1.0) -> None:
    """Pins on feared ground, which shrink as the fear fades. `cause` is a missile's name, or "trap"."""
    painter.lay("mark/glow", x, y, 0.6, DEEP_VIOLET, 0.6 * strength)
    painter.lay("mark/ring", x, y, 0.2, DEEP_VIOLET, 0.4 + 0.6 * strength)
    size = max(LEAST_PIN, 0.26 * painter.projection.scale) * (0.75 + 0.25 * strength)
    across, up = painter.projection.to_screen(x, y)
    painter.batch.sprites(
        f"sign/fear-{cause}", across, up + size, size, alpha=0.55 + 0.45 * strength, depth=SKY - 2
    )
