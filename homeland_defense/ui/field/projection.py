"""The one isometric camera. Map points are in plots: x east, y south, z up, from the north-west corner."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

SQUASH = 0.58  # a plot's height on screen, as a share of its width
ACROSS = math.sqrt(0.5)
DOWN = ACROSS * SQUASH
RISE = math.sqrt(1 - SQUASH * SQUASH)

Numbers = Any  # a float, or a NumPy array of them


def hides(east: Numbers, south: Numbers, half_width: Numbers, height: Numbers) -> Numbers:
    """Whether the picture of a building hides the ground that lies so far from its foot."""
    behind = (east + south) * (-DOWN / RISE)
    return (abs(east - south) * ACROSS < half_width) & (behind > -0.2) & (behind < height)


@dataclass(frozen=True)
class Projection:
    """Maps the ground to screen points, y up. North is up and to the right."""

    scale: float  # screen units to a plot's side
    x: float  # where the map's north-west corner falls
    y: float

    @classmethod
    def fit(
        cls, shape: tuple[int, ...], left: float, bottom: float, width: float, height: float
    ) -> "Projection":
        """The largest view of a map of (rows, columns) that lies whole inside the rectangle."""
        return cls.around(np.ones(shape, bool), left, bottom, width, height)

    @classmethod
    def around(
        cls, shown: NDArray[np.bool_], left: float, bottom: float, width: float, height: float
    ) -> "Projection":
        """The largest view that keeps the plots marked in [row, column] whole inside the rectangle."""
        rows, columns = np.nonzero(shown)
        across, down = columns - rows, columns + rows + 1
        scale = float(min(width / ((np.ptp(across) + 2) * ACROSS), height / ((np.ptp(down) + 2) * DOWN)))
        x = left + (width - float(across.min() + across.max()) * ACROSS * scale) / 2
        return cls(scale, x, bottom + (height + float(down.min() + down.max()) * DOWN * scale) / 2)

    def to_screen(self, x: Numbers, y: Numbers, z: Numbers = 0.0) -> tuple[Numbers, Numbers]:
        return self.x + (x - y) * (ACROSS * self.scale), self.y + (z * RISE - (x + y) * DOWN) * self.scale

    def to_ground(self, x: Numbers, y: Numbers) -> tuple[Numbers, Numbers]:
        across = (x - self.x) / (2 * ACROSS * self.scale)
        down = (self.y - y) / (2 * DOWN * self.scale)
        return down + across, down - across
