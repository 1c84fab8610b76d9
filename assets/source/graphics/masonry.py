"""The walls and bridges of a map, in pieces that join."""

from random import Random

import numpy as np

from . import palette as p
from .mesh import QUARTER, SIDES, Mesh

HALF, HEIGHT = 0.29, 0.36  # of a wall
GREY, DARK_GREY, WALK = "#B4B5AE", "#73797E", "#80807C"
STRAIGHT = (0b0101, 0b1010)


def _weathered(dice: Random) -> p.Colour:
    return p.mix(GREY, DARK_GREY, dice.uniform(0, 0.55))


def _curtain(mesh: Mesh, dice: Random) -> None:
    """From the plot's centre to its east side."""
    mesh.box((0.255, 0, 0), (0.51, 2 * HALF, HEIGHT), DARK_GREY, cap=WALK)
    for side in SIDES:
        mesh.box((0.255, side * HALF, 0), (0.51, 0.11, 0.07), DARK_GREY)
        for course in range(3):
            for start, end in (((0, 0.25), (0.25, 0.5)), ((0, 0.125), (0.125, 0.375), (0.375, 0.5)))[
                course % 2
            ]:
                foot = ((start + end) / 2, side * HALF, 0.075 + 0.095 * course)
                mesh.box(foot, (end - start - 0.012, 0.04, 0.086), _weathered(dice))
        mesh.box((0.255, side * (HALF - 0.015), HEIGHT), (0.51, 0.1, 0.04), GREY)
        for x in (0.125, 0.375):
            mesh.box((x, side * (HALF - 0.015), HEIGHT + 0.04), (0.145, 0.1, 0.085), p.mix(GREY, p.SNOW, 0.3))


def _turret(mesh: Mesh, dice: Random) -> None:
    mesh.drum((0, 0, 0), (0.5, 0.46), 0.08, DARK_GREY, sides=12)
    mesh.drum((0, 0, 0), (0.42, 0.41), 0.56, DARK_GREY, sides=12)
    for course in range(5):
        for _ in mesh.around(12, course * QUARTER / 6):
            mesh.box((0.405, 0, 0.08 + 0.092 * course), (0.05, 0.212, 0.084), _weathered(dice))
    mesh.drum((0, 0, 0.53), (0.45, 0.48), 0.07, GREY, sides=12)
    mesh.drum((0, 0, 0.6), (0.37, 0.37), 0.004, WALK, sides=12)
    mesh.box((0, 0, 0.604), (0.2, 0.2, 0.012), p.DARK_WOOD)
    for _ in mesh.around(8, QUARTER / 4):
        mesh.box((0.41, 0, 0.6), (0.1, 0.19, 0.1), p.mix(GREY, p.SNOW, 0.3))
    for _ in mesh.around(4, QUARTER / 2):
        mesh.box((0.43, 0, 0.26), (0.02, 0.04, 0.16), p.IRON)


def wall(mesh: Mesh, joins: int) -> None:
    """`joins` has a bit for each neighbour: east, south, west, north. Ends and corners have a turret."""
    dice = Random(joins)
    for side in mesh.around(4):
        if joins >> side & 1:
            _curtain(mesh, dice)
    if joins.bit_count() < 3 and joins not in STRAIGHT:
        _turret(mesh, dice)
    elif joins not in STRAIGHT:
        mesh.box((0, 0, HEIGHT), (0.46, 0.46, 0.13), GREY, cap=WALK)


def wall_core(mesh: Mesh) -> None:
    """Fills the gap where four plots of wall meet."""
    mesh.box((0, 0, HEIGHT + 0.1), (0.66, 0.66, 0.03), GREY, cap=WALK)


def deck(mesh: Mesh) -> None:
    """One plot of a bridge that is crossed along x."""
    dice = Random(1)
    mesh.box((0, 0, 0), (1.01, 0.98, 0.05), p.DARK_WOOD)
    for x in np.arange(-3.5, 4) / 8:
        plank = p.mix(p.PLANK, p.WOOD, dice.uniform(0.1, 0.8))
        mesh.box((x, dice.uniform(-0.012, 0.012), 0.05), (0.113, 1.02, 0.02), plank)


def railing(mesh: Mesh) -> None:
    for x in (-0.333, 0, 0.333):
        mesh.box((x, 0, -0.06), (0.06, 0.06, 0.3), p.DARK_WOOD, cap=p.WOOD)
    for z in (0.12, 0.21):
        mesh.rod((-0.505, 0, z), (0.505, 0, z), 0.024, p.WOOD)


def pier(mesh: Mesh) -> None:
    mesh.box((0, 0, 0), (0.2, 0.2, 0.26), p.STONE, taper=0.85)
    mesh.box((0, 0, 0.26), (0.21, 0.21, 0.04), p.PALE_STONE)
    mesh.box((0, 0, 0.3), (0.21, 0.21, 0.06), p.PALE_STONE, taper=0.1)
