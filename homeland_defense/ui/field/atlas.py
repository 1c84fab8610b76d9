"""The sprites on the graphics card, each resampled to the size at which it is shown."""

import math
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from itertools import islice

import numpy as np
from arcade.gl import Context
from numpy.typing import NDArray
from PIL import Image

from homeland_defense.ui import sprites

STROKE = "stroke"  # a white bar with soft sides, stretched to make lines
FLAT = ("mark/", "icon/", "sign/")  # these span -1 to 1 at a size of 1; all others measure in plots
_AT_ONCE = 12  # sprites that wait for the resampling thread
_STORED_AT_ONCE = 6  # the most that one frame takes from it
_NEAR_SIZE = 4096, 4096
_SCENERY_SIDE = 2900  # baked pixels, of a square that holds any land's trees, rocks and walls
_LOOSENESS = 1.25  # of the shelves
_resampler = ThreadPoolExecutor(1, "sprites")


@cache
def _names() -> list[str]:
    return [STROKE, *sprites.anchors()]


@cache
def _rows() -> dict[str, int]:
    return {name: row for row, name in enumerate(_names())}


@cache
def _families() -> NDArray[np.intp]:
    """A number for each row, which the frames of one animation share."""
    animations = [name.split("-")[0] if name[-1].isdigit() else name for name in _names()]
    return np.unique(animations, return_inverse=True)[1]


def row_of(name: str) -> int:
    """The number by which every atlas knows a sprite."""
    return _rows()[name]


def rows_of(names: Iterable[str]) -> NDArray[np.intp]:
    return np.array([*map(row_of, names)], np.intp)


@cache
def frames(pattern: str, *counts: int) -> NDArray[np.intp]:
    """The rows of a numbered family, such as ("wader/walk-{}-{}", 8, 6), indexed by its numbers."""
    return rows_of(pattern.format(*numbers) for numbers in np.ndindex(counts)).reshape(counts)


def _zoom_for(pixels_per_plot: float) -> float:
    return min(1.0, pixels_per_plot / sprites.PIXELS_PER_PLOT)


def _resample(row: int, zoom: float) -> Image.Image:
    """With a clear border, so that nothing bleeds in from its neighbours on a sheet."""
    if row == row_of(STROKE):
        image = Image.frombytes("RGBa", (4, 4), np.array([0, 255, 255, 0], np.uint8).repeat(16).tobytes())
    else:
        baked = sprites.image(_names()[row])
        width, height = (max(1, round(side * zoom)) for side in baked.size)
        image = baked.convert("RGBa").resize((width, height), Image.Resampling.LANCZOS)
    return image.crop((-1, -1, image.width + 1, image.height + 1))


class _Sheet:
    """A texture that is filled shelf by shelf, and grows when it is full."""

    def __init__(self, ctx: Context, size: tuple[int, int]) -> None:
        self.texture = ctx.texture(size)
        self.shelves: list[list[int]] = []  # top, height, and width used

    @property
    def filled(self) -> int:
        return sum(self.shelves[-1][:2]) if self.shelves else 0

    def has_room(self, image: Image.Image) -> bool:
        return self.filled + image.height + 8 <= self.texture.height

    def add(self, image: Image.Image) -> tuple[int, int]:
        """Returns the left and top of where it went."""
        width, height = image.size
        for shelf in self.shelves:
            if height <= shelf[1] <= height * 1.3 + 8 and shelf[2] + width <= self.texture.width:
                break
        else:
            shelf = [self.filled, height + -height % 8, 0]
            self.shelves.append(shelf)
            if self.filled > self.texture.height:
                self._grow()
        self.texture.write(image.tobytes(), viewport=(shelf[2], shelf[0], width, height))
        shelf[2] += width
        return shelf[2] - width, shelf[0]

    def _grow(self) -> None:
        old = self.texture
        self.texture = old.ctx.texture((old.width, self.filled + old.height // 2))
        self.texture.write(old.read(), viewport=(0, 0, *old.size))


@cache
def near_sheet(ctx: Context) -> _Sheet:
    """Only one field is ever on show, so all share this. Making it takes longer than a frame: ask for it early."""
    return _Sheet(ctx, _NEAR_SIZE)


class Atlas:
    """Sprites are loaded on first use. While the camera is zoomed in, sharper copies replace them as they come.

    `table[row]` holds a sprite's left, bottom, right and top: from its anchor, and then in its sheet's
    pixels. Those of the second, near sheet are negated.
    """

    def __init__(self, ctx: Context, pixels_per_plot: float, expected: Iterable[str] = ()) -> None:
        """It has room for the scenery and for the `expected` sprites, since to grow takes several frames' time."""
        self.ctx, self.pixels_per_plot = ctx, pixels_per_plot
        self._zoom = self._near_zoom = _zoom_for(pixels_per_plot)
        area = sum((w * self._zoom + 2) * (h * self._zoom + 6) for w, h in map(sprites.size, expected))
        side = round(math.sqrt(_LOOSENESS * area + (400 + _SCENERY_SIDE * self._zoom) ** 2))
        self._far = _Sheet(ctx, (side, side))
        self._near: _Sheet | None = None
        self.table = np.zeros((len(_names()), 8), np.float32)
        self._far_table = self.table.copy()
        self.changed = True  # whether `table` has, since its user last reset this
        self._loaded, self._sharp, self._asked = np.zeros((3, len(self.table)), bool)
        self._covered = self._asked.copy()  # a sharp copy of each frame of its animation has been asked for
        self._coming: deque[tuple[int, float, Future[Image.Image]]] = deque()

    @property
    def zoomed(self) -> bool:
        return self._near_zoom != self._zoom

    def use(self) -> None:
        """Bind the far sheet to texture unit 0, and the near one to 1."""
        (self._near or self._far).texture.use(1)
        self._far.texture.use(0)

    def need(self, rows: NDArray[np.intp]) -> bool:
        """Make these ready to draw. Returns whether all are as sharp as they will get."""
        for row in set(rows[~self._loaded[rows]].tolist()):
            self._store(row, self._zoom, _resample(row, self._zoom))
        if not self.zoomed:
            return True
        if len(self._coming) < _AT_ONCE and not self._covered[rows].all():
            shown, families = np.zeros((2, len(self.table)), bool)
            shown[rows] = families[_families()[rows]] = True
            related = families[_families()]  # an animation would flicker if only some frames were sharp
            for wanted in shown, related:
                self._ask(iter(np.flatnonzero(wanted & ~self._asked).tolist()), self._near_zoom)
            self._covered |= related & self._asked[related].all()
        return bool(self._sharp[rows].all())

    def show_at(self, pixels_per_plot: float, settled: bool) -> None:
        """Sprites are now shown at this size, which is not less than the first. Once `settled`, they sharpen."""
        self.pixels_per_plot, zoom = pixels_per_plot, max(self._zoom, _zoom_for(pixels_per_plot))
        if zoom == self._near_zoom or not settled:
            return
        self._near_zoom = zoom
        self._sharp[:] = self._asked[:] = self._covered[:] = False
        self._sharp[row_of(STROKE)] = self._asked[row_of(STROKE)] = True
        if self._near is None or zoom == self._zoom or self._near.filled > _NEAR_SIZE[1] / 3:
            self._near = near_sheet(self.ctx)
            self._near.shelves.clear()
            self.table[:], self.changed = self._far_table, True

    def load_ahead(self, names: Iterator[str]) -> None:
        """Call often. Another thread resamples the next few, since a large one takes longer than a frame."""
        sharpening = self.zoomed and bool(self._coming)  # which comes first
        for _ in range(_STORED_AT_ONCE):
            if not (self._coming and self._coming[0][2].done()):
                break
            row, zoom, resampled = self._coming.popleft()
            if not self._loaded[row] if zoom == self._zoom else zoom == self._near_zoom:
                self._store(row, zoom, resampled.result())
        if not sharpening:
            self._ask(map(row_of, names), self._zoom)

    def _ask(self, rows: Iterator[int], zoom: float) -> None:
        for row in islice(rows, _AT_ONCE - len(self._coming)):
            self._asked[row] |= zoom != self._zoom
            self._coming.append((row, zoom, _resampler.submit(_resample, row, zoom)))

    def _store(self, row: int, zoom: float, image: Image.Image) -> None:
        name, width, height = _names()[row], image.width - 2, image.height - 2
        sheet = self._near if self._near and zoom != self._zoom else self._far
        if sheet is self._near and not sheet.has_room(image):
            self._sharp[row] = (
                True  # as sharp as it will get, until the zoom changes and the sheet is emptied
            )
            return
        left, top = sheet.add(image)
        texels = np.array([left, top + height, left + width, top]) + 1
        if name == STROKE:
            edges, texels = np.array([0.0, -1, 1, 1]), texels + np.array([1, 0, -1, 0])
        elif name.startswith(FLAT):
            edges = np.array([-1.0, -1, 1, 1])
        else:  # a whole number of pixels from the anchor, so that a building can be copied pixel for pixel
            x, y = (round(at * zoom) for at in sprites.anchors()[name])
            edges = np.array([-x, y - height, width - x, y]) / (zoom * sprites.PIXELS_PER_PLOT)
        if sheet is self._far:
            self._far_table[row], self._loaded[row] = (*edges, *texels), True
            if not self._sharp[row] or name == STROKE:
                self.table[row] = self._far_table[row]
        else:
            self.table[row], self._sharp[row] = (*edges, *-texels), True
        self.changed = True
