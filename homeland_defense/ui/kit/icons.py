"""Small one-colour symbols, as outlines on a square that runs from -1 to 1 with y pointing down."""

import math
from collections.abc import Sequence
from itertools import pairwise

from PIL import Image, ImageDraw

from homeland_defense.ui.kit.box import Point

Outline = Sequence[Point]
_FINE = 4


def _star(points: int, waist: float) -> Outline:
    turns = [(math.pi * i / points, waist if i % 2 else 1.0) for i in range(2 * points)]
    return [(reach * math.sin(angle), -reach * math.cos(angle)) for angle, reach in turns]


def _arc(x: float, y: float, radius: float, start: float = 0, end: float = 360) -> list[Point]:
    angles = [math.radians(start + (end - start) * i / 32) for i in range(33)]
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


def _rect(left: float, top: float, right: float, bottom: float) -> Outline:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def _stroke(path: Outline, width: float = 0.28) -> list[Outline]:
    outlines: list[Outline] = [_arc(x, y, width / 2) for x, y in path]
    for (x0, y0), (x1, y1) in pairwise(path):
        half = width / 2 / math.hypot(x1 - x0, y1 - y0)
        dx, dy = (y0 - y1) * half, (x1 - x0) * half
        outlines.append([(x0 + dx, y0 + dy), (x1 + dx, y1 + dy), (x1 - dx, y1 - dy), (x0 - dx, y0 - dy)])
    return outlines


_NODES = [(0.0, -0.68), (-0.7, 0.55), (0.7, 0.55)]

ICONS: dict[str, list[Outline]] = {
    "star": [[(x, y + 0.08) for x, y in _star(5, 0.5)]],
    "spark": [_star(4, 0.36)],
    "shield": [
        [(-0.8, -0.84), (0, -1), (0.8, -0.84), (0.8, 0.12), (0.48, 0.64), (0, 1), (-0.48, 0.64), (-0.8, 0.12)]
    ],
    "keep": [
        *(_rect(x, -0.9, x + 0.34, -0.4) for x in (-0.7, -0.17, 0.36)),
        _rect(-0.7, -0.52, 0.7, 0.25),
        _rect(-0.7, 0.2, -0.2, 0.9),
        _rect(0.2, 0.2, 0.7, 0.9),
    ],
    "network": [*_stroke([*_NODES, _NODES[0]], 0.15), *(_arc(x, y, 0.3) for x, y in _NODES)],
    "crown": [[(-0.8, 0.7), (-1, -0.5), (-0.45, -0.05), (0, -0.8), (0.45, -0.05), (1, -0.5), (0.8, 0.7)]],
    "flag": [_rect(-0.7, -0.95, -0.5, 0.95), [(-0.5, -0.9), (0.9, -0.4), (-0.5, 0.15)]],
    "lock": [
        _rect(-0.7, -0.15, 0.7, 0.9),
        *_stroke([(-0.42, 0), *_arc(0, -0.42, 0.42, 180, 360), (0.42, 0)], 0.22),
    ],
    "clock": [*_stroke(_arc(0, 0, 0.88), 0.22), *_stroke([(0, -0.48), (0, 0), (0.34, 0.24)], 0.18)],
    "play": [[(-0.6, -0.85), (0.85, 0), (-0.6, 0.85)]],
    "pause": [_rect(-0.7, -0.8, -0.2, 0.8), _rect(0.2, -0.8, 0.7, 0.8)],
    "menu": [outline for y in (-0.6, 0, 0.6) for outline in _stroke([(-0.8, y), (0.8, y)])],
    "close": [*_stroke([(-0.7, -0.7), (0.7, 0.7)]), *_stroke([(-0.7, 0.7), (0.7, -0.7)])],
    "check": _stroke([(-0.75, 0.05), (-0.22, 0.58), (0.78, -0.55)], 0.34),
    "left": _stroke([(0.3, -0.7), (-0.4, 0), (0.3, 0.7)]),
    "right": _stroke([(-0.3, -0.7), (0.4, 0), (-0.3, 0.7)]),
    "up": _stroke([(-0.7, 0.3), (0, -0.4), (0.7, 0.3)]),
    "down": _stroke([(-0.7, -0.3), (0, 0.4), (0.7, -0.3)]),
    "undo": [*_stroke(_arc(0.1, 0.15, 0.62, -110, 130), 0.26), [(-0.85, -0.42), (-0.1, -0.95), (-0.1, 0.1)]],
    "warning": [*_stroke([(0, -0.8), (0, 0.2)], 0.36), _arc(0, 0.76, 0.22)],
    "endless": _stroke(
        [(0.86 * math.cos(t), 0.38 * math.sin(2 * t)) for t in (i * math.tau / 48 for i in range(49))], 0.22
    ),
}


def rasterise(outlines: Sequence[Outline], width: int, height: int) -> Image.Image:
    """The coverage of outlines given in pixels, with smooth edges."""
    mask = Image.new("L", (width * _FINE, height * _FINE))
    pen = ImageDraw.Draw(mask)
    for outline in outlines:
        pen.polygon([(x * _FINE - 0.5, y * _FINE - 0.5) for x, y in outline], 255)
    return mask.reduce(_FINE)
