"""Flat pictures that tell the player something: the missiles' glyphs, the raiders' signs, and the perks."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from . import flat
from . import palette as p
from .flat import CLEAR, WHITE, Pen

Glyph = Callable[[Pen, str, str], None]  # drawn in an ink, on a ground
NIGHT = "#18242C"


def _oval(x: float, y: float, across: float, up: float, turn: float = 0) -> list[tuple[float, float]]:
    angles = np.linspace(0, math.tau, 28)
    points = (across * np.cos(angles) + 1j * up * np.sin(angles)) * np.exp(1j * turn)
    return [(x + point.real, y + point.imag) for point in points]


def arrows(pen: Pen, ink: str, ground: str) -> None:
    pen.line([(-0.7, 0.7), (0.4, -0.4)], 0.19, ink)
    pen.polygon([(0.9, -0.9), (0.62, 0.02), (0.36, -0.36), (-0.02, -0.62)], ink)
    for at in (0.36, 0.62):
        pen.line([(-at - 0.28, at - 0.02), (-at, at), (-at + 0.02, at + 0.28)], 0.15, ink)


def stones(pen: Pen, ink: str, ground: str) -> None:
    pen.polygon(
        [(-0.85, 0.2), (-0.55, -0.55), (0.2, -0.78), (0.8, -0.25), (0.82, 0.42), (0.3, 0.78), (-0.5, 0.72)],
        ink,
    )
    pen.line([(0.2, -0.72), (0.05, -0.3), (0.3, -0.05), (0.2, 0.2)], 0.1, ground)
    pen.line([(-0.55, 0.25), (-0.35, 0.45)], 0.1, ground)


def fire(pen: Pen, ink: str, ground: str) -> None:
    pen.polygon(flat.TONGUE, ink)
    pen.polygon([(x * 0.42, y * 0.42 + 0.4) for x, y in flat.TONGUE], ground)


def bees(pen: Pen, ink: str, ground: str) -> None:
    for side in (-1, 1):
        pen.polygon(_oval(side * 0.56, -0.22, 0.42, 0.22, -side * 0.4), ink)
    pen.polygon(_oval(0, 0.18, 0.44, 0.68), ground)
    pen.polygon(_oval(0, 0.18, 0.36, 0.6), ink)
    pen.polygon([(-0.12, 0.7), (0.12, 0.7), (0, 1)], ink)
    pen.disc(0, -0.62, 0.25, ink)
    for y in (0.04, 0.38):
        pen.line([(-0.34, y), (0.34, y)], 0.14, ground)


def trap(pen: Pen, ink: str, ground: str) -> None:
    for x, top in ((-0.55, -0.4), (0, -0.85), (0.55, -0.4)):
        pen.polygon([(x - 0.25, 0.48), (x * 1.2, top), (x + 0.25, 0.48)], ink)
    pen.line([(-0.78, 0.62), (0.78, 0.62)], 0.2, ink)


GLYPHS: dict[str, Glyph] = {glyph.__name__: glyph for glyph in (arrows, stones, fire, bees, trap)}


def white(pen: Pen, glyph: Glyph) -> None:
    glyph(pen, WHITE, CLEAR)


def _pin(pen: Pen, rim: str, face: str) -> None:
    for colour, edge in ((NIGHT, 0.0), (rim, 0.05), (face, 0.14)):
        pen.disc(0, -0.24, 0.74 - edge, colour)
        pen.polygon(
            [(-0.5 + edge, 0.3 - edge / 2), (0.5 - edge, 0.3 - edge / 2), (0, 0.99 - 1.7 * edge)], colour
        )


def fear(pen: Pen, glyph: Glyph) -> None:
    _pin(pen, WHITE, p.DEEP_VIOLET)
    with pen.within(0, -0.24, 0.48):
        glyph(pen, WHITE, p.DEEP_VIOLET)


def empty_fear(pen: Pen) -> None:
    """The same pin, paled and struck through."""
    _pin(pen, p.DEEP_VIOLET, "#EFE8FF")
    pen.line([(-0.62, 0.42), (0.62, -0.86)], 0.3, "#EFE8FF")
    pen.line([(-0.62, 0.42), (0.62, -0.86)], 0.17, p.DEEP_VIOLET)


def alarm(pen: Pen) -> None:
    for colour, size in ((NIGHT, 1.0), (p.CREAM, 0.92), (p.CRIMSON, 0.78)):
        pen.star(9, size, size * 0.72, colour)
    pen.polygon([(-0.15, -0.48), (0.15, -0.48), (0.08, 0.14), (-0.08, 0.14)], WHITE)
    pen.disc(0, 0.36, 0.12, WHITE)


def news(pen: Pen) -> None:
    """A sealed letter."""
    for colour, edge in ((p.DEEP_VIOLET, 0.0), (WHITE, 0.13)):
        x, y = 0.95 - edge, 0.68 - edge
        pen.polygon([(-x, -y), (x, -y), (x, y), (-x, y)], colour)
    pen.line([(-0.84, -0.56), (0, 0.12), (0.84, -0.56)], 0.12, p.DEEP_VIOLET)
    pen.disc(0, 0.1, 0.24, p.DEEP_VIOLET)


def entry(pen: Pen) -> None:
    """Dark, white and dark again, so that it stands out on any ground without the help of its hue."""
    corners = [(0.72, 0), (-0.6, 0.66), (-0.28, 0), (-0.6, -0.66), (0.72, 0)]
    pen.line(corners, 0.5, NIGHT)
    pen.line(corners, 0.26, WHITE)
    pen.polygon(corners, "#B8182F")


def axe(pen: Pen) -> None:
    """Its grip is at the centre, so that it swings by turning."""
    blade = [
        (-0.14, -0.82),
        (0.16, -0.8),
        (0.46, -0.92),
        (0.54, -0.62),
        (0.44, -0.34),
        (0.16, -0.54),
        (-0.14, -0.56),
    ]
    pen.line([(0, 0.1), (0, -0.86)], 0.22, p.OUTLINE)
    pen.line([*blade, blade[0]], 0.11, p.OUTLINE)
    pen.line([(0, 0.1), (0, -0.86)], 0.11, p.WOOD)
    pen.polygon(blade, p.PALE_STEEL)


def flying_bee(pen: Pen, coat: str, slim: float) -> None:
    """Heading for +x."""
    for colour, edge in ((p.OUTLINE, 0.1), (WHITE, 0.0)):
        for side in (-1, 1):
            pen.polygon(_oval(-0.05, side * 0.5, 0.2 + edge, 0.36 + edge, side * 0.5), colour)
    pen.polygon(_oval(0, 0, 0.86, 0.46 * slim + 0.06), p.OUTLINE)
    pen.polygon([(-0.7, -0.16), (-1, 0), (-0.7, 0.16)], p.OUTLINE)
    pen.polygon(_oval(-0.12, 0, 0.62, 0.4 * slim), coat)
    for x in (-0.36, 0.06):
        pen.line([(x, -0.34 * slim), (x, 0.34 * slim)], 0.17, p.OUTLINE)


def _gold(pen: Pen) -> None:
    for x, y in ((-0.42, 0.32), (0.42, 0.32), (0, -0.32)):
        pen.disc(x, y, 0.6, NIGHT)
        with pen.within(x, y, 0.58):
            flat.coin(pen)


def _reach(pen: Pen) -> None:
    for radius, colour in ((0.95, p.PALE_TEAL), (0.84, NIGHT), (0.55, p.TEAL), (0.44, NIGHT)):
        pen.disc(0, 0, radius, colour)
    pen.line([(0, 0), (0.62, -0.62)], 0.4, NIGHT)
    pen.line([(0, 0), (0.5, -0.5)], 0.17, p.CREAM)
    pen.polygon([(0.9, -0.9), (0.72, -0.2), (0.2, -0.72)], p.CREAM)
    pen.disc(0, 0, 0.2, p.CREAM)


def _building(pen: Pen) -> None:
    pen.line([(-0.3, 0.8), (0.35, -0.3)], 0.22, p.PLANK)
    pen.polygon([(-0.12, -0.45), (0.14, -0.9), (0.98, -0.4), (0.72, 0.05)], p.STEEL)
    for x, y in ((-0.85, -0.4), (-0.95, -0.02), (-0.9, 0.36)):
        pen.line([(x, y), (x + 0.4, y)], 0.13, p.PALE_TEAL)


def _palisades(pen: Pen) -> None:
    for x, top in ((-0.56, -0.7), (0, -0.98), (0.56, -0.7)):
        pen.polygon(
            [(x - 0.24, 0.85), (x - 0.24, top + 0.4), (x, top), (x + 0.24, top + 0.4), (x + 0.24, 0.85)],
            p.PLANK,
        )
    for y in (0.02, 0.52):
        pen.line([(-0.82, y), (0.82, y)], 0.19, p.TEAL)


def _sale(pen: Pen) -> None:
    with pen.within(0, 0, 0.52):
        flat.coin(pen)
    for side in (-1, 1):
        pen.line(
            [(side * 0.82 * math.cos(a), side * 0.82 * math.sin(a)) for a in np.linspace(-2.7, -0.6, 12)],
            0.15,
            p.PALE_TEAL,
        )
        pen.polygon(
            [(side * 0.92, side * -0.1), (side * 0.42, side * -0.38), (side * 0.92, side * -0.7)], p.PALE_TEAL
        )


def _archers(pen: Pen) -> None:
    for x, y, hood in ((-0.55, -0.12, p.TEAL), (0.55, -0.12, p.TEAL), (0, 0.14, p.PALE_TEAL)):
        for colour, size in ((NIGHT, 0.78), (hood, 0.66)):
            with pen.within(x, y, size):
                pen.polygon(
                    [
                        (0, -1.1),
                        (0.5, -0.35),
                        (0.42, 0.2),
                        (0.72, 1),
                        (-0.72, 1),
                        (-0.42, 0.2),
                        (-0.5, -0.35),
                    ],
                    colour,
                )
        pen.disc(x, y - 0.12, 0.18, p.SKIN)


def _traps(pen: Pen) -> None:
    with pen.within(0, 0.1, 0.8):
        trap(pen, p.PALE_STEEL, NIGHT)
    pen.line(
        [(-0.92, -0.4), (-0.78, -0.4), (-0.74, 0.66), (0.74, 0.66), (0.78, -0.4), (0.92, -0.4)], 0.17, p.TEAL
    )


def _stealth(pen: Pen) -> None:
    lid = [(float(x), 0.55 * (1 - (x / 0.98) ** 2)) for x in np.linspace(-0.98, 0.98, 15)]
    pen.polygon(lid + [(-x, -y) for x, y in lid], p.CREAM)
    pen.disc(0, 0, 0.34, NIGHT)
    for width, colour in ((0.4, NIGHT), (0.19, p.PALE_TEAL)):
        pen.line([(-0.66, 0.66), (0.66, -0.66)], width, colour)


def perk(pen: Pen, design: Callable[[Pen], None]) -> None:
    for radius, colour in ((0.99, p.DARK_AMBER), (0.95, p.AMBER), (0.87, p.DARK_TEAL), (0.81, NIGHT)):
        pen.disc(0, 0, radius, colour)
    with pen.within(0, 0, 0.6):
        design(pen)


PERKS = (_gold, _reach, _building, _palisades, _sale, _archers, _traps, _stealth)
SIGNS: dict[str, tuple[Callable[[Pen], None], int]] = {
    **{f"mark/{name}": (partial(white, glyph=glyph), 96) for name, glyph in GLYPHS.items()},
    **{f"sign/fear-{name}": (partial(fear, glyph=glyph), 128) for name, glyph in GLYPHS.items()},
    **{f"perk/{design.__name__[1:]}": (partial(perk, design=design), 192) for design in PERKS},
    "sign/fear-empty": (empty_fear, 128),
    "sign/alarm": (alarm, 128),
    "sign/news": (news, 96),
    "sign/entry": (entry, 128),
    "sign/axe": (axe, 128),
    "missile/bee": (partial(flying_bee, coat=p.PALE_FLAME, slim=1.0), 36),
    "missile/hornet": (partial(flying_bee, coat=p.AMBER, slim=0.7), 54),
}
