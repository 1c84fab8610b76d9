"""The minefield's tanks, mines and flag. Tanks face +x."""

import math

from . import palette as p
from .mesh import SIDES, Mesh

SAND, DARK_SAND = "#E6CB8C", "#C2A063"


def _tracks(mesh: Mesh, length: float, gauge: float, width: float) -> None:
    half = length / 2
    profile = (
        (-half, 0.05),
        (-half + 0.04, 0),
        (half - 0.05, 0),
        (half, 0.06),
        (half - 0.03, 0.09),
        (-half + 0.02, 0.09),
    )
    for side in SIDES:
        inner, outer = ([(x, side * y, z) for x, z in profile] for y in (gauge - width, gauge))
        mesh.loft(inner, outer, p.IRON)
        for x in (-0.6 * half, 0, 0.6 * half):
            mesh.rod(
                (x, side * gauge, 0.045), (x, side * (gauge + 0.008), 0.045), 0.03, p.DARK_STEEL, sides=6
            )


def thin(mesh: Mesh) -> None:
    _tracks(mesh, 0.38, 0.125, 0.055)
    mesh.box((0, 0, 0.06), (0.36, 0.19, 0.075), DARK_SAND, 0.84, SAND)
    mesh.drum((-0.02, 0, 0.135), (0.078, 0.058), 0.065, SAND)
    mesh.rod((0.03, 0, 0.17), (0.21, 0, 0.175), 0.014, p.IRON)
    mesh.rod((-0.12, 0.05, 0.13), (-0.13, 0.05, 0.4), 0.008, p.IRON)
    mesh.face([(-0.13, 0.05, 0.4), (-0.127, 0.05, 0.29), (-0.29, 0.09, 0.34)], p.PALE_CRIMSON)


def thick(mesh: Mesh, hull: str = p.DARK_STEEL, deck: str = "#8797AE", askew: float = 0) -> None:
    _tracks(mesh, 0.48, 0.175, 0.08)
    mesh.box((0, 0, 0.07), (0.47, 0.34, 0.09), hull, 0.84, deck)
    with mesh.at((-0.02, 0, 0.16), turn=askew, pitch=askew / 3):
        mesh.box((0, 0, 0), (0.25, 0.22, 0.095), hull, 0.78, deck)
        mesh.drum((-0.02, 0, 0.095), (0.055, 0.05), 0.022, p.SOOT if askew else p.CRIMSON)
        mesh.rod((0.08, 0, 0.05), (0.3, 0, 0.055), 0.026, p.IRON, sides=6)
        mesh.rod((0.27, 0, 0.055), (0.32, 0, 0.056), 0.036, p.IRON, sides=6)


def wreck(mesh: Mesh) -> None:
    with mesh.at(roll=0.16, size=0.85):
        thick(mesh, p.SOOT, "#55473F", 0.9)


def light_mine(mesh: Mesh) -> None:
    mesh.drum((0, 0, 0), (0.125, 0.11), 0.035, p.DARK_AMBER, 10, p.AMBER)
    mesh.drum((0, 0, 0.035), (0.045, 0.04), 0.02, p.CREAM)


def heavy_mine(mesh: Mesh) -> None:
    mesh.ball((0, 0, 0.09), 0.115, p.IRON)
    mesh.rod((0, 0, 0.18), (0, 0, 0.29), 0.036, p.PALE_CRIMSON, tip=0.006)
    for _ in mesh.around(6, math.pi / 12):
        mesh.rod((0.08, 0, 0.12), (0.18, 0, 0.18), 0.034, p.PALE_CRIMSON, tip=0.006)


def flag(mesh: Mesh) -> None:
    mesh.drum((0, 0, 0), (0.13, 0.09), 0.06, p.STONE)
    mesh.rod((0, 0, 0.05), (0, 0, 0.82), 0.017, p.CREAM)
    mesh.ball((0, 0, 0.83), 0.032, p.AMBER)
    with mesh.at(turn=-math.pi / 4):
        top, bottom = (0.2, 0.04, 0.77), (0.2, 0.04, 0.53)
        mesh.face([(0, 0, 0.79), (0, 0, 0.54), bottom, top], p.TEAL)
        mesh.face([top, bottom, (0.42, -0.03, 0.54), (0.33, 0, 0.66), (0.42, -0.03, 0.79)], p.TEAL)
