"""Drawing in map coordinates: things that stand on the ground, lie on it, or fly over it."""

import math

import numpy as np

from homeland_defense.content.terrain import CELLS_PER_PLOT
from homeland_defense.ui.field.batch import GROUND, WHITE, Batch, tint
from homeland_defense.ui.field.projection import ACROSS, DOWN, Numbers, Projection
from homeland_defense.ui.sprites import FACINGS

Plot = tuple[int, int]  # row, column

TEAL, PALE_TEAL, DARK_TEAL = tint("#4FDCD0"), tint("#EFFFFA"), tint("#17787C")
AMBER, PALE_AMBER, DARK_AMBER = tint("#F5AE35"), tint("#FFE9B8"), tint("#A5661A")
CRIMSON, STEEL, INK, DUST = tint("#D92F45"), tint("#3C4A63"), tint("#18242C"), tint("#F1E8C6")
FLAME = tint("#F2702E")
VIOLET, DEEP_VIOLET = tint("#C9B2FF"), tint("#8459EE")

_CIRCLE = np.linspace(0, math.tau, 65)
_COS, _SIN = np.cos(_CIRCLE), np.sin(_CIRCLE)


def in_plots(cells: Numbers) -> Numbers:
    """A cell's x or y as the map coordinate of its centre."""
    return (cells + 0.5) / CELLS_PER_PLOT


def centre(plot: Plot) -> tuple[float, float]:
    return plot[1] + 0.5, plot[0] + 0.5


def facing(east: float, south: float) -> int:
    return round(math.atan2(south, east) * FACINGS / math.tau) % FACINGS


class Painter:
    """Sizes are in plots, and line widths in screen units."""

    def __init__(self, batch: Batch, projection: Projection) -> None:
        self.batch, self.projection = batch, projection

    def stand(
        self,
        sprite: Numbers,
        x: Numbers,
        y: Numbers,
        z: Numbers = 0.0,
        size: Numbers = 1.0,
        colour: Numbers = WHITE,
        alpha: Numbers = 1.0,
        depth: Numbers = None,
    ) -> None:
        across, up = self.projection.to_screen(x, y, z)
        depth = x + y if depth is None else depth
        self.batch.sprites(sprite, across, up, size * self.projection.scale, colour, alpha, depth)

    def erect(self, sprite: str, x: float, y: float, alpha: float = 1.0, depth: float | None = None) -> None:
        """A building, on whole pixels so that it stays sharp."""
        scale = self.projection.scale
        pixel = scale / self.batch.atlas.pixels_per_plot
        across, up = self.projection.to_screen(x, y)
        across, up, depth = (
            round(across / pixel) * pixel,
            round(up / pixel) * pixel,
            x + y if depth is None else depth,
        )
        self.batch.quads(sprite, across, up, (scale, 0, 0, scale), WHITE, alpha, depth)

    def lay(
        self,
        sprite: Numbers,
        x: Numbers,
        y: Numbers,
        radius: Numbers,
        colour: Numbers = WHITE,
        alpha: Numbers = 1.0,
        towards: tuple[Numbers, Numbers] = (1, 0),
        depth: Numbers = GROUND,
        breadth: float = 1.0,
    ) -> None:
        """A mark flat on the ground, pointing along the unit vector `towards`, and narrowed to a `breadth`."""
        size, (east, south) = radius * self.projection.scale, towards
        less, more = (east - south) * size, (east + south) * size
        axes = (less * ACROSS, -more * DOWN, more * (ACROSS * breadth), less * (DOWN * breadth))
        self.batch.quads(sprite, *self.projection.to_screen(x, y), axes, colour, alpha, depth)

    def trace(
        self,
        x: Numbers,
        y: Numbers,
        z: Numbers,
        width: Numbers,
        colour: Numbers = WHITE,
        alpha: Numbers = 1.0,
        depth: Numbers = GROUND,
    ) -> None:
        self.batch.lines(*self.projection.to_screen(x, y, z), width, colour, alpha, depth)

    def circle(
        self, x: float, y: float, radius: float, width: float, colour: Numbers, alpha: Numbers = 1.0
    ) -> None:
        self.trace(x + radius * _COS, y + radius * _SIN, 0.0, width, colour, alpha)
