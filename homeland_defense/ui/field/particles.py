"""Short-lived sprites that fly, grow and fade by themselves."""

import numpy as np

from homeland_defense.ui.field.atlas import row_of
from homeland_defense.ui.field.batch import GROUND, SKY, WHITE, Tint
from homeland_defense.ui.field.painter import Painter
from homeland_defense.ui.field.projection import SQUASH

Vector = tuple[float, float, float]
AMONG_PIECES = 0.0
MOST = 700  # the oldest make way


class Particles:
    calm = False  # with reduced motion, nothing flies, spins or swells

    def __init__(self) -> None:
        self.clock = 0.0
        self._new: list[tuple[float, ...]] = []
        self._live = np.empty((0, 19))

    def __len__(self) -> int:
        return len(self._live) + len(self._new)

    def emit(
        self,
        sprite: str,
        place: Vector,
        life: float,
        size: tuple[float, float],
        colour: Tint = WHITE,
        *,
        alpha: float = 1.0,
        velocity: Vector = (0, 0, 0),
        gravity: float = 0.0,
        spin: float = 0.0,
        delay: float = 0.0,
        fade: float = 0.6,
        layer: float = SKY,
    ) -> None:
        """`size` is at birth and at death; it fades over the last `fade` of its life. On GROUND it lies flat."""
        if self.calm:
            if any(velocity) and layer != AMONG_PIECES:
                return
            velocity, spin, size = (0, 0, 0), 0.0, (max(size), max(size))
        born = self.clock + delay
        self._new.append(
            (born, life, row_of(sprite), *place, *velocity, gravity, spin, *size, *colour, alpha, fade, layer)
        )

    def advance(self, seconds: float) -> None:
        self.clock += seconds
        if self._new:
            self._live = np.concatenate([self._live, self._new])[-MOST:]
            self._new.clear()
        self._live = self._live[self._live[:, 0] + self._live[:, 1] > self.clock]

    def draw(self, painter: Painter) -> None:
        born_yet = self._live[self._live[:, 0] <= self.clock]
        if not len(born_yet):
            return
        (
            born,
            life,
            sprite,
            x,
            y,
            z,
            east,
            south,
            up,
            gravity,
            spin,
            first,
            last,
            *colour,
            alpha,
            fade,
            layer,
        ) = born_yet.T
        age = self.clock - born
        left = 1 - age / life
        x, y, z = x + east * age, y + south * age, np.maximum(0, z + (up - gravity * age / 2) * age)
        size = (last + (first - last) * left**2) * painter.projection.scale
        cos, sin, squash = (
            size * np.cos(spin * age),
            size * np.sin(spin * age),
            np.where(layer == GROUND, SQUASH, 1),
        )
        painter.batch.quads(
            sprite,
            *painter.projection.to_screen(x, y, z),
            (cos, sin * squash, -sin, cos * squash),
            colour,
            alpha * np.minimum(1, left / (fade + 1e-6)),
            np.where(layer == AMONG_PIECES, x + y - 0.3, layer),
        )
