"""Axes for a line chart."""

from collections.abc import Iterable
from dataclasses import dataclass

from arcade.types import Color

from homeland_defense.ui.kit import theme
from homeland_defense.ui.kit.box import Box, Point
from homeland_defense.ui.kit.canvas import Canvas


@dataclass(frozen=True)
class Chart:
    """Both axes start at zero. Their labels hang outside the box, to its left and below it."""

    box: Box
    most_x: float
    most_y: float

    def at(self, x: float, y: float) -> Point:
        return (
            self.box.x + self.box.width * x / self.most_x,
            self.box.bottom - self.box.height * y / self.most_y,
        )

    def axes(self, ui: Canvas, across: dict[float, str], up: dict[float, str]) -> None:
        for value, label in up.items():
            x, y = self.at(0, value)
            ui.rect(Box(x, y, self.box.width, 1), theme.CARD if value else theme.RULE)
            ui.text(label, x - 8, y, 12, theme.MUTED, align="right")
        for value, label in across.items():
            x, y = self.at(value, 0)
            ui.rect(Box(x, y, 1, 4), theme.RULE)
            ui.text(label, x, y + 14, 12, theme.MUTED, align="center")

    def curve(self, ui: Canvas, points: Iterable[Point], color: Color, width: float = 2.5) -> None:
        ui.line([self.at(x, y) for x, y in points], color, width)
