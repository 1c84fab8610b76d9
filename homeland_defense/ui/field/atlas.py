"""One GPU texture that holds sprites, each resampled to the size at which it is shown."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice

import numpy as np
from arcade.gl import Context
from numpy.typing import NDArray
from PIL import Image

from homeland_defense.ui import sprites

STROKE = "stroke"  # a white bar with soft sides, stretched to make lines
_GUTTER = 2
_RESAMPLED_AHEAD = 8
_resampler = ThreadPoolExecutor(1, "sprites")


class Atlas:
    """Sprites are loaded on first use. `atlas[name]` is the row of `edges` and `uvs` that describes one."""

    def __init__(self, ctx: Context, pixels_per_plot: float) -> None:
        self.pixels_per_plot = pixels_per_plot
        self._zoom = min(1.0, pixels_per_plot / sprites.PIXELS_PER_PLOT)
        side = 300 + round(5500 * self._zoom)  # every sprite fits at once
        self.texture = ctx.texture((side, side), data=bytes(side * side * 4))
        count = len(sprites.anchors()) + 1
        self.edges = np.zeros((count, 4), np.float32)  # left, bottom, right, top, from the anchor
        self.uvs = np.zeros((count, 4), np.float32)
        self._rows: dict[str, int] = {}
        self._shelves: list[list[int]] = []  # top, height, and width used
        self._coming: deque[tuple[str, Future[Image.Image]]] = deque()
        self._add_stroke()

    def __getitem__(self, name: str) -> int:
        if name not in self._rows:
            self._load(name, self._resample(name))
        return self._rows[name]

    def rows(self, names: Iterable[str]) -> NDArray[np.intp]:
        return np.array([self[name] for name in names], np.intp)

    def load_ahead(self, names: Iterator[str]) -> None:
        """Call every frame. Another thread resamples the next few, since a large one takes longer than a frame."""
        while self._coming and self._coming[0][1].done():
            name, resampled = self._coming.popleft()
            if name not in self._rows:
                self._load(name, resampled.result())
        for name in islice(names, _RESAMPLED_AHEAD - len(self._coming)):
            self._coming.append((name, _resampler.submit(self._resample, name)))

    def _resample(self, name: str) -> Image.Image:
        baked = sprites.image(name)
        width, height = (max(1, round(side * self._zoom)) for side in baked.size)
        return baked.convert("RGBa").resize((width, height), Image.Resampling.LANCZOS)

    def _load(self, name: str, image: Image.Image) -> None:
        """Models measure in plots. Marks measure in their own radius, so that a scale of 1 spans -1 to 1."""
        (x, y), (width, height) = sprites.anchors()[name], image.size
        if name.startswith(("mark/", "icon/")):
            edges = np.array([-1.0, -1, 1, 1])
        else:  # a whole number of pixels from the anchor, so that a building can be copied pixel for pixel
            left, top = round(x * self._zoom), round(y * self._zoom)
            edges = np.array([-left, top - height, width - left, top]) / (
                self._zoom * sprites.PIXELS_PER_PLOT
            )
        self._store(name, image, edges)

    def _add_stroke(self) -> None:
        profile = np.array([0, 255, 255, 0], np.uint8)
        row = self._store(
            STROKE, Image.frombytes("RGBa", (4, 4), profile.repeat(16).tobytes()), (0, -1, 1, 1)
        )
        inset = 1 / self.texture.width
        self.uvs[row] += (inset, 0, -inset, 0)

    def _store(self, name: str, image: Image.Image, edges: Iterable[float]) -> int:
        left, top = self._find_room(image.width + _GUTTER, image.height + _GUTTER)
        self.texture.write(image.tobytes(), viewport=(left, top, image.width, image.height))
        row = self._rows[name] = len(self._rows)
        self.edges[row] = tuple(edges)
        self.uvs[row] = np.array([left, top + image.height, left + image.width, top]) / self.texture.width
        return row

    def _find_room(self, width: int, height: int) -> tuple[int, int]:
        for shelf in self._shelves:
            if height <= shelf[1] <= height * 1.3 + 8 and shelf[2] + width <= self.texture.width:
                break
        else:
            top = sum(shelf[1] for shelf in self._shelves) + _GUTTER
            shelf = [top, height + -height % 8, _GUTTER]
            self._shelves.append(shelf)
        shelf[2] += width
        return shelf[2] - width, shelf[0]
