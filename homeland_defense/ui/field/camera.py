"""The player's view of the field. It starts with the whole map fitted, and can zoom in and pan within that."""

import math

from arcade.types import LBWH, Rect

from homeland_defense.ui.field.projection import Projection

STEP = 1.25  # of one notch of the wheel
NEAREST = 180  # screen units to a plot; any map can also be zoomed to twice its fitted size
GLIDE = 18  # how fast the zoom closes on its goal, a second
SETTLE_SECONDS = 0.1


class Camera:
    """Points are in screen units, y up. `shown` is the part of the fitted view that fills the screen."""

    def __init__(self) -> None:
        self._fitted, self._screen = Projection(1, 0, 0), LBWH(0, 0, 1, 1)
        self.zoom = self._goal = 1.0
        self._corner = self._pivot = (
            0.0,
            0.0,
        )  # of `shown`, as shares of the screen; and what a zoom holds still
        self._still = SETTLE_SECONDS
        self._place(0, 0)

    @property
    def settled(self) -> bool:
        return self._still >= SETTLE_SECONDS

    def fit(self, projection: Projection, screen: Rect) -> None:
        if (projection, screen) != (self._fitted, self._screen):
            self._fitted, self._screen = projection, screen
            self._place(*self._corner)

    def zoom_by(self, notches: float, about: tuple[float, float]) -> None:
        nearest = max(2.0, NEAREST / self._fitted.scale)
        self._goal = min(nearest, max(1.0, self._goal * STEP ** min(30, notches)))
        self._goal = 1.0 if math.isclose(self._goal, 1) else self._goal
        self._pivot = about[0] / self._screen.width, about[1] / self._screen.height

    def show_all(self) -> None:
        self._goal = 1.0

    def drag(self, across: float, up: float) -> None:
        """Move the ground so far over the screen."""
        left, bottom = self._corner
        self._place(
            left - across / self._screen.width / self.zoom, bottom - up / self._screen.height / self.zoom
        )

    def bring_into(self, box: Rect, x: float, y: float) -> None:
        """Pan just enough for a point of the map to lie in this part of the screen."""
        across, up = self.projection.to_screen(x, y)
        self.drag(min(box.right, max(box.left, across)) - across, min(box.top, max(box.bottom, up)) - up)

    def advance(self, seconds: float, gliding: bool = True) -> None:
        self._still += seconds
        if self.zoom != self._goal:
            before, gap = self.zoom, self.zoom / self._goal
            arrived = not gliding or abs(gap - 1) < 0.004
            self.zoom = self._goal if arrived else self._goal * gap ** math.exp(-GLIDE * seconds)
            (left, bottom), (x, y), shrunk = self._corner, self._pivot, 1 / before - 1 / self.zoom
            self._place(left + x * shrunk, bottom + y * shrunk)
            self._still = 0.0

    def _place(self, left: float, bottom: float) -> None:
        fitted, (width, height), zoom = self._fitted, self._screen.size, self.zoom
        left, bottom = (min(1 - 1 / zoom, max(0.0, share)) for share in (left, bottom))
        if (left, bottom) != self._corner:
            self._corner, self._still = (left, bottom), 0.0
        self.shown = LBWH(left * width, bottom * height, width / zoom, height / zoom)
        x, y = (fitted.x - self.shown.left) * zoom, (fitted.y - self.shown.bottom) * zoom
        self.projection = Projection(fitted.scale * zoom, x, y)
