"""Sprites drawn in two dimensions: emblems, missiles, and white marks that the game tints."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

import numpy as np
from PIL import Image, ImageDraw

from . import palette as p
from .renderer import SUPERSAMPLE, Picture

Points = Iterable[tuple[float, float]]
WHITE, CLEAR = "#FFFFFF", "#00000000"
SHIELD = (
    (-0.8, -0.8),
    (0, -0.97),
    (0.8, -0.8),
    (0.8, 0.15),
    (0.48, 0.66),
    (0, 0.99),
    (-0.48, 0.66),
    (-0.8, 0.15),
)
TONGUE = (
    (0.1, -0.98),
    (0.3, -0.35),
    (0.5, -0.55),
    (0.66, 0.3),
    (0.36, 0.9),
    (-0.36, 0.9),
    (-0.66, 0.3),
    (-0.4, -0.3),
)


class Pen:
    """Draws on a square that runs from -1 to 1, y down."""

    def __init__(self, pixels: int) -> None:
        self._half = pixels * SUPERSAMPLE / 2
        self.image = Image.new("RGBA", (pixels * SUPERSAMPLE,) * 2)
        self._draw = ImageDraw.Draw(self.image)
        self._centre = self._half, self._half

    @contextmanager
    def within(self, x: float, y: float, size: float) -> Iterator[None]:
        """Draw on a smaller square, round this point."""
        outer = self._centre, self._half
        self._centre, self._half = self._place([(x, y)])[0], self._half * size
        yield
        self._centre, self._half = outer

    def _place(self, points: Points) -> list[tuple[float, float]]:
        return [(self._centre[0] + x * self._half, self._centre[1] + y * self._half) for x, y in points]

    def polygon(self, points: Points, colour: str = WHITE, size: float = 1) -> None:
        self._draw.polygon(self._place((x * size, y * size) for x, y in points), colour)

    def disc(self, x: float, y: float, radius: float, colour: str = WHITE) -> None:
        self._draw.ellipse(self._place([(x - radius, y - radius), (x + radius, y + radius)]), colour)

    def line(self, points: Points, width: float, colour: str = WHITE) -> None:
        points = list(points)
        self._draw.line(self._place(points), colour, round(width * self._half))
        for x, y in points:
            self.disc(x, y, width / 2, colour)

    def star(self, points: int, outer: float, inner: float, colour: str = WHITE) -> None:
        corners = [(inner if k % 2 else outer, k * math.pi / points) for k in range(2 * points)]
        self.polygon(
            [(radius * math.sin(angle), -radius * math.cos(angle)) for radius, angle in corners], colour
        )

    def shield(self, colour: str) -> None:
        self.polygon(SHIELD, p.CREAM)
        self.polygon(SHIELD, colour, 0.85)


def draw(design: Callable[[Pen], None], pixels: int) -> Picture:
    pen = Pen(pixels)
    design(pen)
    return Picture(pen.image.reduce(SUPERSAMPLE), (pixels // 2, pixels // 2))


def game_emblem(pen: Pen) -> None:
    pen.shield(p.DARK_TEAL)
    pen.polygon([(-0.3, -0.25), (0.3, -0.25), (0.34, 0.42), (-0.34, 0.42)], p.CREAM)
    pen.polygon([(-0.38, -0.32), (0.38, -0.32), (0.38, -0.14), (-0.38, -0.14)], p.CREAM)
    for x in (-0.38, -0.09, 0.2):
        pen.polygon([(x, -0.5), (x + 0.18, -0.5), (x + 0.18, -0.3), (x, -0.3)], p.CREAM)
    pen.line([(0, 0.17), (0, 0.44)], 0.2, p.DARK_TEAL)


def _society(pen: Pen, members: Points, links: Iterable[Points]) -> None:
    pen.shield(p.CRIMSON)
    for link in links:
        pen.line(link, 0.07, p.CREAM)
    for x, y in members:
        pen.disc(x, y, 0.15, p.CREAM)


def peers_emblem(pen: Pen) -> None:
    """MeMAS-E: equals who learn from one another."""
    peers = [(0, -0.44), (-0.35, 0.18), (0.35, 0.18)]
    _society(pen, peers, [[*peers, peers[0]]])


def crown_emblem(pen: Pen) -> None:
    """MeMAS-C: everyone learns from the one champion."""
    followers = [(-0.38, 0.22), (0, 0.44), (0.38, 0.22)]
    _society(pen, followers, [[(0, -0.2), follower] for follower in followers])
    crown = [
        (-0.28, -0.14),
        (-0.36, -0.56),
        (-0.15, -0.39),
        (0, -0.65),
        (0.15, -0.39),
        (0.36, -0.56),
        (0.28, -0.14),
    ]
    pen.polygon(crown, p.CREAM)


def lone_emblem(pen: Pen) -> None:
    """Any other opponent."""
    _society(pen, [], [])
    pen.polygon([(0, -0.4), (0.48, -0.02), (0.48, 0.3), (0, -0.06), (-0.48, 0.3), (-0.48, -0.02)], p.CREAM)


def coin(pen: Pen) -> None:
    pen.disc(0, 0.07, 0.9, p.DARK_AMBER)
    pen.disc(0, -0.04, 0.9, p.AMBER)
    pen.disc(0, -0.02, 0.62, "#D68F22")
    pen.star(4, 0.5, 0.18, "#FFE3A0")


def arrow(pen: Pen, weight: float = 1, feathers: str = WHITE) -> None:
    for colour, edge in ((p.OUTLINE, 0.05), (feathers, 0)):
        half = 0.13 * weight + edge
        pen.polygon(
            [
                (-0.4 + edge, 0),
                (-0.62, half),
                (-0.92 - edge, half),
                (-0.8, 0),
                (-0.92 - edge, -half),
                (-0.62, -half),
            ],
            colour,
        )
    pen.line([(-0.8, 0), (0.6, 0)], 0.085 * weight, "#3A2A20")
    pen.polygon([(0.98, 0), (0.52, 0.14 * weight), (0.58, 0), (0.52, -0.14 * weight)], "#2A3340")


def ring(pen: Pen) -> None:
    pen.disc(0, 0, 0.97)
    pen.disc(0, 0, 0.84, CLEAR)


def glow(pen: Pen) -> None:
    across = np.linspace(-1, 1, pen.image.width)
    fade = np.clip(1 - np.hypot(*np.meshgrid(across, across)), 0, 1)
    pen.image.paste(WHITE, (0, 0, *pen.image.size))
    pen.image.putalpha(Image.fromarray((255 * fade**2 * (3 - 2 * fade)).astype(np.uint8)))


def rounded_square(pen: Pen, half: float, colour: str = WHITE) -> None:
    inner = 0.72
    square = [(-inner, -inner), (inner, -inner), (inner, inner), (-inner, inner), (-inner, -inner)]
    pen.polygon(square, colour)
    pen.line(square, 2 * (half - inner), colour)


def frame(pen: Pen) -> None:
    rounded_square(pen, 0.97)
    rounded_square(pen, 0.89, CLEAR)


def cross(pen: Pen) -> None:
    for side in (-0.7, 0.7):
        pen.line([(-0.7, side), (0.7, -side)], 0.3)


def flame(pen: Pen) -> None:
    pen.polygon(TONGUE, p.FLAME)
    pen.polygon([(x * 0.55, y * 0.55 + 0.38) for x, y in TONGUE], p.PALE_FLAME)


def ambush(pen: Pen) -> None:
    """An eye struck through: the raiders have not seen this tower."""
    pen.disc(0, 0, 0.98, p.CREAM)
    pen.disc(0, 0, 0.86, "#18242C")
    lid = [(float(x), 0.38 * (1 - (x / 0.68) ** 2)) for x in np.linspace(-0.68, 0.68, 13)]
    pen.polygon(lid + [(-x, -y) for x, y in lid], p.CREAM)
    pen.disc(0, 0, 0.23, "#18242C")
    pen.line([(-0.45, 0.45), (0.45, -0.45)], 0.28, "#18242C")
    pen.line([(-0.45, 0.45), (0.45, -0.45)], 0.13, p.PALE_TEAL)


def mystery_emblem(pen: Pen) -> None:
    """An opponent who may not be named."""
    _society(pen, [], [])
    hook = [(0.26 * math.cos(turn), -0.28 + 0.24 * math.sin(turn)) for turn in np.linspace(-3, 1.1, 12)]
    pen.line([*hook, (0, 0.02), (0, 0.14)], 0.17, p.CREAM)
    pen.disc(0, 0.45, 0.12, p.CREAM)


MARKS: dict[str, tuple[Callable[[Pen], None], int]] = {
    "mark/disc": (lambda pen: pen.disc(0, 0, 0.98), 256),
    "mark/dot": (lambda pen: pen.disc(0, 0, 0.9), 40),
    "mark/ring": (ring, 192),
    "mark/glow": (glow, 96),
    "mark/tile": (lambda pen: rounded_square(pen, 0.97), 192),
    "mark/frame": (frame, 256),
    "mark/spark": (lambda pen: pen.star(4, 0.98, 0.34), 64),
    "mark/burst": (lambda pen: pen.star(8, 0.98, 0.42), 128),
    "mark/pointer": (lambda pen: pen.polygon([(0.95, 0), (-0.8, 0.8), (-0.4, 0), (-0.8, -0.8)]), 96),
    "mark/cross": (cross, 96),
    "mark/flame": (flame, 96),
    "mark/ambush": (ambush, 80),
    "missile/arrow": (arrow, 80),
    "missile/bolt": (lambda pen: arrow(pen, 1.6, p.PALE_TEAL), 120),
    "icon/coin": (coin, 96),
    "emblem/game": (game_emblem, 512),
    "emblem/memas-e": (peers_emblem, 384),
    "emblem/memas-c": (crown_emblem, 384),
    "emblem/mystery": (mystery_emblem, 384),
    "emblem/solo": (lone_emblem, 384),
}
