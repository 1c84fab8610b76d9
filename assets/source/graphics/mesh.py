"""Triangle meshes built from a few solids. One unit is one plot: x runs east, y south and z up."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from random import Random

import numpy as np

from .palette import Colour, Floats, rgb

Point = Sequence[float] | Floats
Loop = Sequence[Point]
CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))
SIDES = (-1, 1)
QUARTER = math.tau / 4


def unit(vector: Point) -> Floats:
    return np.asarray(vector, float) / np.linalg.norm(vector)


def _rotation(angle: float, first: int, second: int) -> Floats:
    matrix = np.eye(3)
    matrix[first, first] = matrix[second, second] = math.cos(angle)
    matrix[second, first] = math.sin(angle)
    matrix[first, second] = -math.sin(angle)
    return matrix


class Mesh:
    def __init__(self) -> None:
        self.triangles: list[Floats] = []
        self.colours: list[Floats] = []
        self.glowing: list[bool] = []
        self.overlay_from = 0
        self._glows = False
        self._basis = np.eye(3)
        self._origin = np.zeros(3)

    def start_overlay(self) -> None:
        """Only what is added from here on is baked; the rest just hides and shades it."""
        self.overlay_from = len(self.triangles)

    @contextmanager
    def at(
        self,
        position: Point = (0, 0, 0),
        *,
        turn: float = 0,
        pitch: float = 0,
        roll: float = 0,
        size: float | Point = 1,
    ) -> Iterator[None]:
        """Build in a local frame. A positive pitch lowers its +x end."""
        outer = self._basis, self._origin
        self._origin = self._origin + self._basis @ np.asarray(position, float)
        rotation = _rotation(turn, 0, 1) @ _rotation(pitch, 2, 0) @ _rotation(roll, 1, 2)
        self._basis = self._basis @ rotation * np.asarray(size, float)
        yield
        self._basis, self._origin = outer

    @contextmanager
    def glow(self) -> Iterator[None]:
        """Build things that give their own light, and so are never in shade."""
        self._glows = True
        yield
        self._glows = False

    def around(self, count: int, start: float = 0) -> Iterator[int]:
        """Repeat the loop's body in `count` frames, evenly turned about z."""
        for index in range(count):
            with self.at(turn=start + index * math.tau / count):
                yield index

    def face(self, loop: Loop, colour: Colour) -> None:
        points = np.asarray(loop, float) @ self._basis.T + self._origin
        for second, third in pairwise(points[1:]):
            self.triangles.append(np.array([points[0], second, third]))
            self.colours.append(rgb(colour))
            self.glowing.append(self._glows)

    def loft(self, start: Loop, end: Loop, colour: Colour, cap: Colour | None = None) -> None:
        """The solid between two loops of equal length."""
        for index in range(len(start)):
            self.face([start[index - 1], start[index], end[index], end[index - 1]], colour)
        self.face(start, colour)
        self.face(end, colour if cap is None else cap)

    def box(
        self, foot: Point, size: Point, colour: Colour, taper: float = 1, cap: Colour | None = None
    ) -> None:
        def level(spread: float, height: float) -> Loop:
            return [np.add(foot, (i * size[0] * spread, j * size[1] * spread, height)) for i, j in CORNERS]

        self.loft(level(0.5, 0), level(taper / 2, size[2]), colour, cap)

    def drum(
        self,
        foot: Point,
        radii: tuple[float, float],
        height: float,
        colour: Colour,
        sides: int = 8,
        cap: Colour | None = None,
    ) -> None:
        """An upright prism or cone, with one flat side towards +x."""
        angles = (np.arange(sides) + 0.5) * math.tau / sides
        rim = np.column_stack([np.cos(angles), np.sin(angles), np.zeros(sides)])
        self.loft(list(rim * radii[0] + foot), list(rim * radii[1] + foot + (0, 0, height)), colour, cap)

    def lathe(
        self, foot: Point, profile: Sequence[tuple[float, float]], colours: Sequence[Colour], sides: int = 8
    ) -> None:
        """A turned shape, from (radius, height) pairs. Its bands take the colours in turn."""
        for band, ((lower, bottom), (upper, top)) in enumerate(pairwise(profile)):
            colour = colours[band % len(colours)]
            self.drum(np.add(foot, (0, 0, bottom)), (lower, upper), top - bottom, colour, sides)

    def rod(
        self,
        start: Point,
        end: Point,
        radius: float,
        colour: Colour,
        tip: float | None = None,
        sides: int = 4,
    ) -> None:
        along = unit(np.subtract(end, start))
        across = unit(np.cross(along, (0, 0, 1) if abs(along[2]) < 0.95 else (0, 1, 0)))
        angles = (np.arange(sides) + 0.5) * math.tau / sides
        rim = np.outer(np.cos(angles), across) + np.outer(np.sin(angles), np.cross(along, across))
        self.loft(list(rim * radius + start), list(rim * (radius if tip is None else tip) + end), colour)

    def chain(self, points: Loop, radius: float, colour: Colour) -> None:
        for start, end in pairwise(points):
            self.rod(start, end, radius, colour)

    def ball(self, centre: Point, radius: float, colour: Colour, rough: float = 0, sides: int = 7) -> None:
        """A faceted ball. Its lumps depend only on where it is, so they hold still between frames."""
        dice = Random(repr((*map(float, centre), radius)))
        twist = dice.uniform(0, math.tau) if rough else 0

        def vertex(latitude: float, step: float) -> Floats:
            angle, level = twist + step * math.tau / sides, math.cos(latitude)
            outward = np.array([level * math.cos(angle), level * math.sin(angle), math.sin(latitude)])
            return outward * radius * (1 + dice.uniform(-rough, rough)) + centre

        rings = [
            [vertex(latitude, step + row / 2) for step in range(sides)]
            for row, latitude in enumerate((-0.8, -0.1, 0.5, 1.0))
        ]
        self.face(rings[0], colour)
        for step in range(sides):
            for lower, upper in pairwise(rings):
                self.face([lower[step - 1], lower[step], upper[step - 1]], colour)
                self.face([lower[step], upper[step], upper[step - 1]], colour)
            self.face([rings[-1][step - 1], rings[-1][step], np.add(centre, (0, 0, radius))], colour)
