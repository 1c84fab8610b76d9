"""The two towers and their upgrades. Each is a fixed base, and a weapon that turns and is baked apart.

A weapon faces +x. Its `pose` is 0 when loaded, 1 as it lets fly and 2 when spent.
"""

import math
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from random import Random
from typing import NamedTuple

import numpy as np

from . import palette as p
from .mesh import CORNERS, QUARTER, SIDES, Mesh, Point


def flag(mesh: Mesh, foot: Point, height: float, length: float, colour: p.Colour) -> None:
    mesh.rod(foot, np.add(foot, (0, 0, height)), 0.014, p.DARK_WOOD)
    with mesh.at(np.add(foot, (0, 0, height - length / 4)), turn=-QUARTER / 2):
        edge = [
            (length * t, 0.035 * math.sin(7 * t), length / 4 * (1 - 0.92 * t)) for t in np.linspace(0, 1, 6)
        ]
        for near, far in pairwise(edge):
            mesh.face([near, far, (*far[:2], -far[2]), (*near[:2], -near[2])], colour)


def _trestle(mesh: Mesh, deck: float, boards: p.Colour) -> None:
    """Four braced legs under a boarded platform."""
    mesh.box((0, 0, 0), (0.52, 0.52, 0.08), p.STONE, taper=0.93)
    mesh.box((0, 0, deck - 0.045), (0.5, 0.5, 0.045), p.DARK_WOOD, cap=p.WOOD)
    for quarter in mesh.around(4):
        mesh.rod((0.19, 0.19, 0.07), (0.14, 0.14, deck), 0.04, p.WOOD)
        for side in SIDES:
            mesh.rod((0.18, side * 0.18, 0.13), (0.145, -side * 0.145, deck - 0.08), 0.02, p.DARK_WOOD)
        for board in range(5):
            grain = p.mix(boards, p.WOOD, (board + quarter) % 3 * 0.12)
            mesh.box((0.215, (board - 2) * 0.088, deck), (0.028, 0.082, 0.11), grain)
        mesh.box((0.22, 0, deck + 0.1), (0.04, 0.48, 0.024), p.DARK_WOOD)


def _canopy(mesh: Mesh, deck: float, eaves: float, spire: float) -> None:
    for i, j in CORNERS:
        mesh.rod((i * 0.19, j * 0.19, deck), (i * 0.17, j * 0.17, eaves), 0.019, p.DARK_WOOD)
    mesh.box((0, 0, eaves), (0.5, 0.5, 0.026), p.DARK_TEAL)
    mesh.box((0, 0, eaves + 0.026), (0.5, 0.5, 0.1), p.TEAL, taper=0.6)
    mesh.box((0, 0, eaves + 0.122), (0.33, 0.33, spire), p.mix(p.TEAL, p.PALE_TEAL, 0.18), taper=0.02)


def arrow_base(mesh: Mesh) -> None:
    _trestle(mesh, 0.52, p.PLANK)
    _canopy(mesh, 0.52, 1.04, 0.2)
    flag(mesh, (0, 0, 1.33), 0.18, 0.22, p.PALE_TEAL)


def longbow_base(mesh: Mesh) -> None:
    _trestle(mesh, 0.7, p.CREAM)
    mesh.box((0, 0, 0.08), (0.46, 0.46, 0.36), p.PALE_STONE, taper=0.86)
    for _ in mesh.around(4):
        mesh.box((0.2, 0, 0.42), (0.05, 0.45, 0.04), p.DARK_TEAL)
        mesh.box((0.212, 0, 0.2), (0.02, 0.04, 0.15), p.IRON)
    _canopy(mesh, 0.7, 1.22, 0.4)
    mesh.box((0, 0, 1.335), (0.35, 0.35, 0.035), p.CREAM)
    flag(mesh, (0, 0, 1.68), 0.16, 0.3, p.CREAM)


def ballista_base(mesh: Mesh) -> None:
    _trestle(mesh, 0.56, p.TEAL)
    for _ in mesh.around(4):
        mesh.box((0.22, 0.22, 0.5), (0.08, 0.08, 0.21), p.DARK_STEEL, cap=p.STEEL)
        hem = ((-0.12, 0.56), (0.12, 0.56), (0.12, 0.3), (0, 0.2), (-0.12, 0.3))
        mesh.face([(0.255, *at) for at in hem], p.TEAL)
    mesh.drum((0, 0, 0.56), (0.12, 0.06), 0.2, p.IRON)


def strung_bow(mesh: Mesh, span: float, pose: int, thickness: float, colour: p.Colour) -> None:
    """A bow in the xy plane with its grip at the origin."""
    bend = span * (0.5, 0.22, 0.3)[pose]
    limbs = [(-bend * t * t, span * t, 0.0) for t in np.linspace(-1, 1, 7)]
    nock = (-span * 1.15 if pose == 0 else -bend, 0.0, 0.0)
    mesh.chain(limbs, thickness, colour)
    mesh.chain([limbs[0], nock, limbs[-1]], thickness * 0.35, p.CREAM)
    if pose == 0:
        mesh.rod(nock, (span * 0.3, 0, 0.02), thickness * 0.55, p.PLANK)
        mesh.rod((span * 0.25, 0, 0.02), (span * 0.6, 0, 0.02), thickness * 1.4, p.PALE_STEEL, tip=0.001)


def archer(mesh: Mesh, pose: int, deck: float, span: float, bow: p.Colour) -> None:
    with mesh.at((0.09 - 0.025 * (pose == 1), 0, deck)):
        mesh.drum((0, 0, 0), (0.075, 0.065), 0.21, p.TEAL, sides=6)
        mesh.ball((0.008, 0, 0.255), 0.058, p.SKIN)
        mesh.drum((-0.008, 0, 0.275), (0.066, 0.01), 0.075, p.DARK_TEAL, sides=6)
        mesh.rod((0, 0.04, 0.18), (0.22, 0, 0.22), 0.024, p.PALE_TEAL)
        with mesh.at((0.23, 0, 0.22), roll=1.2):
            strung_bow(mesh, span, pose, 0.017, bow)


def ballista(mesh: Mesh, pose: int) -> None:
    with mesh.at((-0.06 * (pose == 1), 0, 0.79), pitch=-0.08):
        mesh.box((-0.04, 0, -0.055), (0.62, 0.1, 0.06), p.DARK_WOOD, cap=p.WOOD)
        mesh.box((0.2, 0, -0.07), (0.08, 0.2, 0.12), p.DARK_TEAL, cap=p.TEAL)
        mesh.rod((-0.32, -0.11, -0.03), (-0.32, 0.11, -0.03), 0.03, p.IRON)
        with mesh.at((0.22, 0, 0.035)):
            strung_bow(mesh, 0.41, pose, 0.032, p.STEEL)


def stone_base(mesh: Mesh, stone: p.Colour = p.STONE) -> None:
    dice = Random(3)
    mesh.drum((0, 0, 0), (0.41, 0.37), 0.065, p.DARK_STONE, sides=10)
    mesh.drum((0, 0, 0), (0.335, 0.3), 0.38, p.DARK_STONE, sides=10)
    for course in range(3):
        for _ in mesh.around(10, start=course * math.pi / 10):
            weathered = p.mix(stone, p.DARK_STONE, dice.uniform(0, 0.55))
            mesh.box((0.31 - 0.011 * course, 0, 0.065 + 0.094 * course), (0.056, 0.19, 0.088), weathered)
    mesh.drum((0, 0, 0.34), (0.365, 0.375), 0.06, p.AMBER, sides=10, cap=stone)
    mesh.drum((0, 0, 0.4), (0.285, 0.285), 0.01, "#857462", sides=10)
    for index in mesh.around(8):
        mesh.box((0.318, 0, 0.4), (0.08, 0.14, 0.08), p.mix(stone, p.PALE_STONE, 0.4))
        if index % 2 == 0:
            hem = ((-0.07, 0.35), (0.07, 0.35), (0.07, 0.16), (0, 0.095), (-0.07, 0.16))
            mesh.face([(0.368, *at) for at in hem], p.AMBER)


def windlass_base(mesh: Mesh) -> None:
    stone_base(mesh)
    for index in mesh.around(8):
        mesh.box((0.365, 0, 0.33), (0.05, 0.32, 0.16), p.PLANK if index % 2 else p.WOOD, cap=p.DARK_WOOD)
        mesh.box((0.372, 0, 0.375), (0.05, 0.325, 0.045), p.AMBER)


def scatter_base(mesh: Mesh) -> None:
    stone_base(mesh, "#77808F")
    for _ in mesh.around(4):
        mesh.box((0.26, 0.26, 0), (0.15, 0.15, 0.44), "#6A7382", taper=0.8)
        mesh.box((0.26, 0.26, 0.44), (0.17, 0.17, 0.16), p.AMBER, taper=0.02)


def _wheel(mesh: Mesh, hub: Point, spin: float) -> None:
    with mesh.at(hub, pitch=spin, roll=QUARTER):
        for _ in mesh.around(8):
            mesh.box((0.19, 0, -0.022), (0.045, 0.175, 0.044), p.AMBER)
            mesh.rod((0, 0, 0), (0.26, 0, 0), 0.016, p.DARK_WOOD)


def thrower(mesh: Mesh, pose: int, wheels: bool = False, basket: bool = False) -> None:
    with mesh.at((0, 0, 0.41)):
        for side in SIDES:
            mesh.box((0, side * 0.105, 0), (0.44, 0.05, 0.055), p.DARK_WOOD)
            mesh.chain(
                [(0.17, side * 0.105, 0.04), (0.02, side * 0.085, 0.31), (-0.15, side * 0.105, 0.04)],
                0.029,
                p.WOOD,
            )
            if wheels:
                _wheel(mesh, (0.02, side * 0.18, 0.3), pose * 0.26)
        mesh.rod((0.02, -0.14, 0.3), (0.02, 0.14, 0.3), 0.027, p.DARK_WOOD)
        with mesh.at((0.02, 0, 0.3), pitch=(0.1, 1.75, 1.05)[pose]):
            mesh.rod((0.19, 0, 0), (-0.4, 0, 0), 0.035, p.PLANK, tip=0.024)
            mesh.box((0.18, 0, -0.085), (0.145, 0.145, 0.15), p.AMBER)
            rim = 0.17 if basket else 0.085
            mesh.drum((-0.42, 0, -0.02), (rim * 0.6, rim), 0.06, p.DARK_AMBER if basket else p.DARK_WOOD)
            load = [(i * 0.055, j * 0.055) for i, j in CORNERS] if basket else [(0, 0)]
            for x, y in load if pose == 0 else ():
                mesh.ball((x - 0.42, y, 0.07), 0.058 if basket else 0.072, p.PALE_STONE, rough=0.12)


def scaffold(mesh: Mesh, stage: int) -> None:
    height = 0.34 + 0.3 * stage
    mesh.box((0, 0, 0), (0.52, 0.52, 0.07), p.STONE, taper=0.93)
    mesh.box((0, 0, 0.07), (0.3, 0.3, height * 0.6), p.PALE_STONE, taper=0.9)
    for _ in mesh.around(4):
        mesh.rod((0.27, 0.27, 0), (0.25, 0.25, height + 0.1), 0.02, p.PLANK)
        for level in np.arange(0.3, height + 0.01, 0.3):
            mesh.rod((0.26, -0.33, level), (0.26, 0.33, level), 0.017, p.WOOD)
            mesh.rod((0.265, -0.26, level - 0.26), (0.26, 0.26, level), 0.013, p.DARK_WOOD)
    mesh.box((-0.17, 0, height - 0.03), (0.17, 0.6, 0.02), p.PLANK)


class Tower(NamedTuple):
    base: Callable[[Mesh], None]
    weapon: Callable[[Mesh, int], None]


TOWERS = {
    "arrow": Tower(arrow_base, partial(archer, deck=0.52, span=0.16, bow=p.PLANK)),
    "longbow": Tower(longbow_base, partial(archer, deck=0.7, span=0.25, bow=p.CREAM)),
    "ballista": Tower(ballista_base, ballista),
    "stone": Tower(stone_base, thrower),
    "windlass": Tower(windlass_base, partial(thrower, wheels=True)),
    "scatter": Tower(scatter_base, partial(thrower, basket=True)),
}
