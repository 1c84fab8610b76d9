"""Moving the camera: the wheel, a drag with the middle or right button, and keys."""

import math
from collections.abc import Callable

from homeland_defense.ui.field.camera import Camera
from homeland_defense.ui.kit import Point

PANS = {"pan_up": (0, 1), "pan_left": (-1, 0), "pan_down": (0, -1), "pan_right": (1, 0)}
ZOOMS = {"zoom_in": 2, "zoom_out": -2}  # in notches of the wheel
PAN_SPEED = 700  # design units a second
LEAST_DRAG = 8  # design units; less is an unsteady click


class Steering:
    """Points are in design units, y up."""

    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._grip: Point | None = None
        self._dragged = False

    @property
    def gripping(self) -> bool:
        return self._grip is not None

    def grip(self, at: Point) -> None:
        self._grip, self._dragged = at, False

    def drag(self, to: Point) -> None:
        if self._grip and (self._dragged or math.dist(self._grip, to) >= LEAST_DRAG):
            self._camera.drag(to[0] - self._grip[0], to[1] - self._grip[1])
            self._grip, self._dragged = to, True

    def let_go(self) -> bool:
        """Returns whether it was a click rather than a drag."""
        clicked, self._grip = self._grip is not None and not self._dragged, None
        return clicked

    def pan(self, held: Callable[[str], bool], seconds: float) -> None:
        for name, (right, up) in PANS.items():
            if held(name):
                self._camera.drag(-right * PAN_SPEED * seconds, -up * PAN_SPEED * seconds)
