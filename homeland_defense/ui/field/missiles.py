"""Shots in flight. Each kind of missile has a shape and a way of moving of its own."""

import numpy as np

from homeland_defense.ui.field import looks
from homeland_defense.ui.field.batch import SKY, WHITE, tint
from homeland_defense.ui.field.painter import FLAME, INK, PALE_AMBER, Painter
from homeland_defense.ui.field.projection import Numbers

Shot = tuple[float, float, float, float, float]  # x and y of the shooter and of its aim, and the share flown
_TAIL = np.linspace(-0.45, 0, 7)
_TAIL_STRENGTH = np.linspace(0.15, 1, 6)
_SMOKE = tint("#3A3A40")


def draw_shots(painter: Painter, look: looks.TowerLook, shots: list[Shot]) -> None:
    batch, scale = painter.batch, painter.projection.scale
    x, y, aim_x, aim_y, flown = np.array(shots).T[..., None]
    t = (flown * 0.9 + 0.1 + _TAIL).clip(0, 1)
    x, y = x + (aim_x - x) * t, y + (aim_y - y) * t
    across, up = painter.projection.to_screen(
        x, y, look.muzzle * (1 - t) + 0.3 * t + 4 * look.lob * t * (1 - t)
    )
    head, t, each = (across[:, -1:], up[:, -1:]), t[:, -1:], np.arange(look.volley)
    if look.missile is looks.ARROWS:
        batch.lines(across, up, 1.8, WHITE, 0.8 * _TAIL_STRENGTH, SKY)
        batch.quads(look.shot, *head, _pointing(across, up, scale), depth=SKY)
    elif look.missile is looks.BEES:  # a loose cloud, in which each weaves by itself
        weave, spread = 9 * t + 2.4 * each, (0.08 + 0.022 * each) * scale
        place = head[0] + spread * np.cos(weave), head[1] + spread * np.sin(1.3 * weave)
        batch.quads(look.shot, *place, _pointing(across, up, scale), depth=SKY)
    else:
        if look.missile is looks.FIRE:
            batch.sprites("mark/glow", across[:, :3], up[:, :3], 0.13 * scale, _SMOKE, 0.45, SKY)
            batch.sprites(
                "mark/flame", across[:, 2:-1], up[:, 2:-1], 0.12 * scale * _TAIL_STRENGTH[2:], depth=SKY
            )
            batch.sprites("mark/glow", *head, 0.3 * scale, FLAME, 0.6, SKY)
        else:
            batch.lines(across, up, 0.1 * scale * _TAIL_STRENGTH, PALE_AMBER, 0.75 * _TAIL_STRENGTH, SKY)
        painter.lay("mark/glow", x[:, -1], y[:, -1], 0.16, INK, 0.5)
        spread = (each - (look.volley - 1) / 2) * 0.22 * scale * t
        batch.sprites(
            look.shot, head[0] + spread, head[1] - abs(spread) / 2, scale / look.volley**0.3, depth=SKY
        )


def _pointing(across: Numbers, up: Numbers, size: float) -> tuple[Numbers, Numbers, Numbers, Numbers]:
    """The axes of a sprite that points the way each path ends."""
    dx, dy = across[:, -1:] - across[:, -2:-1], up[:, -1:] - up[:, -2:-1]
    length = size / (np.hypot(dx, dy) + 1e-6)
    return dx * length, dy * length, -dy * length, dx * length
