"""The pitch cauldron, the hive and their upgrades, built like the other towers as a base and a weapon."""

import math
from functools import partial
from random import Random

from . import palette as p
from .mesh import CORNERS, QUARTER, SIDES, Mesh, Point
from .towers import Tower, flag

COPPER = "#C9793F"


def flames(mesh: Mesh, foot: Point, size: float, flicker: int = 0) -> None:
    dice = Random(flicker)
    with mesh.glow(), mesh.at(foot, size=size, turn=flicker * 0.9):
        for index in mesh.around(6):
            height = dice.uniform(0.75, 1.3)
            colour = p.mix(p.FLAME, p.PALE_FLAME, 0.15 + 0.3 * (index % 2))
            mesh.rod((0.4, 0, 0), (0.5, 0, height * 0.35), 0.22, colour, tip=0.3, sides=5)
            mesh.rod((0.5, 0, height * 0.35), (0.35, 0.15, height), 0.3, colour, tip=0.005, sides=5)
        mesh.rod((0, 0, 0.3), (0.08, -0.08, 1.9), 0.5, p.PALE_FLAME, tip=0.005, sides=5)


def pot(mesh: Mesh, foot: Point = (0, 0, -0.07), size: float = 1) -> None:
    with mesh.at(foot, size=size):
        mesh.lathe(
            (0, 0, 0), ((0.04, 0), (0.085, 0.04), (0.085, 0.09), (0.045, 0.13), (0.06, 0.15)), [p.IRON]
        )
        flames(mesh, (0, 0, 0.14), 0.085)


def _furnace(mesh: Mesh, brick: p.Colour) -> None:
    dice = Random(5)
    mesh.box((0, 0, 0), (0.68, 0.68, 0.06), p.DARK_STONE, taper=0.94)
    mesh.box((0, 0, 0), (0.55, 0.55, 0.36), p.DARK_WOOD, taper=0.88)
    arch = ((-0.1, 0.06), (0.1, 0.06), (0.1, 0.17), (0.055, 0.235), (-0.055, 0.235), (-0.1, 0.17))
    for _ in mesh.around(4):
        for course in range(4):
            count, half = 3 + course % 2, 0.285 - 0.01 * course
            for index in range(count):
                foot = (half - 0.025, (2 * index + 1 - count) * half / count, 0.06 + 0.073 * course)
                fired = p.mix(brick, p.DARK_WOOD, dice.uniform(0, 0.3))
                mesh.box(foot, (0.05, 2 * half / count - 0.01, 0.066), fired)
        mesh.face([(0.289, y * 1.25, z * 1.15 - 0.01) for y, z in arch], p.SOOT)
        with mesh.glow():
            mesh.face([(0.291, y, z) for y, z in arch], p.FLAME)
            mesh.face([(0.293, y * 0.6, z * 0.6 + 0.025) for y, z in arch], p.PALE_FLAME)
    mesh.box((0, 0, 0.35), (0.6, 0.6, 0.06), p.TEAL, cap=p.PALE_STONE)


def _cauldron(mesh: Mesh, metal: p.Colour, width: float) -> None:
    with mesh.at((0, 0, 0.41), size=(width, width, 1)):
        for _ in mesh.around(4, QUARTER / 2):
            mesh.rod((0.26, 0, 0), (0.18, 0, 0.14), 0.03, p.SOOT)
        belly = ((0.12, 0.04), (0.24, 0.11), (0.285, 0.21), (0.27, 0.3), (0.225, 0.36))
        mesh.lathe((0, 0, 0), belly, [metal], 10)
        mesh.drum((0, 0, 0.35), (0.265, 0.275), 0.04, p.mix(metal, p.STEEL, 0.35), sides=10)
        with mesh.glow():
            mesh.drum((0, 0, 0.39), (0.22, 0.22), 0.004, "#B8341A", sides=10)


def fire_base(mesh: Mesh) -> None:
    _furnace(mesh, p.BRICK)
    _cauldron(mesh, "#4A5364", 1)


def bellows_base(mesh: Mesh) -> None:
    fire_base(mesh)
    with mesh.at((-0.2, -0.2, 0.41)):
        mesh.lathe(
            (0, 0, 0), ((0.1, 0), (0.075, 0.78), (0.105, 0.8), (0.105, 0.87)), [p.BRICK, p.TEAL, p.TEAL], 6
        )
        mesh.drum((0, 0, 0.87), (0.07, 0.07), 0.004, p.SOOT, sides=6)
    leaf = ((0, 0.03), (0.14, 0.15), (0.26, 0.13), (0.3, 0), (0.26, -0.13), (0.14, -0.15), (0, -0.03))
    for turn in (-QUARTER / 2, QUARTER * 1.5):
        with mesh.at(turn=turn), mesh.at((0.3, 0, 0.2)):
            for fold in range(5):
                with mesh.at(pitch=0.35 - 0.27 * fold, size=1 - 0.1 * (fold % 2)):
                    colour = p.TEAL if fold == 4 else p.DARK_WOOD if fold % 2 else p.CREAM
                    mesh.loft([(*at, 0) for at in leaf], [(*at, 0.03) for at in leaf], colour)
                    if fold in (0, 4):
                        mesh.rod((0.28, 0, 0.015), (0.38, 0, 0.015), 0.02, p.WOOD)


def wildfire_base(mesh: Mesh) -> None:
    _furnace(mesh, "#7C8494")
    _cauldron(mesh, COPPER, 1.12)
    for i, j in CORNERS:
        mesh.box((i * 0.3, j * 0.3, 0), (0.12, 0.12, 0.46), "#6A7382", taper=0.8, cap=p.TEAL)
        pot(mesh, (i * 0.3, j * 0.3, 0.46), 0.85)


def ladle(mesh: Mesh, pose: int, blaze: float = 0.19) -> None:
    """The flames belong to the weapon, so that they leap as it throws."""
    flames(mesh, (0, 0, 0.8), blaze * (1, 1.2, 0.8)[pose], pose)
    with mesh.at((0.27, 0, 0.76), pitch=(0.1, -0.95, -0.45)[pose]):
        mesh.rod((0, -0.07, 0), (0, 0.07, 0), 0.04, p.DARK_TEAL, sides=6)
        mesh.rod((-0.04, 0, 0), (0.24, 0, 0), 0.026, p.PLANK)
        mesh.drum((0.27, 0, -0.03), (0.05, 0.09), 0.05, p.DARK_WOOD)
        if pose == 0:
            pot(mesh, (0.27, 0, 0), 0.8)


def skep(mesh: Mesh, foot: Point, size: float, turn: float = 0) -> None:
    """A dome of coiled straw, with its door towards +x."""
    with mesh.at(foot, size=size, turn=turn):
        for coil, radius in enumerate((1, 1, 0.95, 0.84, 0.66, 0.4)):
            bulge = ((radius * 0.9, 0), (radius, 0.1), (radius * 0.86, 0.27))
            mesh.lathe((0, 0, 0.26 * coil), bulge, [p.DARK_STRAW, p.STRAW], 10)
        mesh.ball((0, 0, 1.6), 0.15, p.DARK_STRAW)
        mesh.rod((0.7, 0, 0.34), (0.99, 0, 0.34), 0.27, p.SOOT, sides=7)


def bee(mesh: Mesh, place: Point, size: float, turn: float) -> None:
    with mesh.at(place, turn=turn, size=size):
        for band in range(3):
            mesh.ball((band * 0.7 - 0.7, 0, 0), 0.8, p.INK if band == 1 else p.PALE_FLAME, sides=5)
        for side in SIDES:
            mesh.rod((0, 0, 0.5), (-0.4, side * 0.9, 1.6), 0.2, p.SNOW, tip=0.5)


def _shelves(mesh: Mesh, tiers: int) -> None:
    """A stepped stand, with skeps on every step."""
    mesh.drum((0, 0, 0), (0.42, 0.39), 0.05, p.STONE)
    for tier in range(tiers):
        radius, floor = 0.42 - 0.09 * tier, 0.2 + 0.32 * tier
        mesh.drum((0, 0, floor - 0.05), (radius, radius), 0.05, p.TEAL, cap=p.PLANK)
        for _ in mesh.around(4, QUARTER / 2 * (tier % 2)):
            mesh.rod(
                (radius - 0.1, 0, floor - 0.32 if tier else 0),
                (radius - 0.1, 0, floor - 0.04),
                0.026,
                p.DARK_WOOD,
            )
        for _ in mesh.around(4, QUARTER / 2 * (tier % 2)):
            skep(mesh, (radius - 0.14, 0, floor), 0.135 - 0.012 * tier)
    top = 0.2 + 0.32 * tiers
    mesh.drum((0, 0, 0), (0.07, 0.06), top, p.DARK_WOOD)
    mesh.drum((0, 0, top - 0.05), (0.2, 0.26), 0.07, p.TEAL, cap=p.PLANK)


def queen_skep(mesh: Mesh, pose: int, deck: float, bees: int) -> None:
    """The great skep at the top tips back to let the swarm out."""
    with mesh.at((0, 0, deck + 0.05 * (pose == 1)), pitch=(0, -0.4, -0.12)[pose]):
        skep(mesh, (0, 0, 0), 0.225)
        flag(mesh, (0, 0, 0.36), 0.2, 0.2, p.PALE_TEAL)
    for index in range(bees if pose != 2 else 1):
        angle = 0.5 * index - 0.6 if pose == 1 else 2.4 * index + 0.7
        bee(
            mesh,
            (0.37 * math.cos(angle), 0.37 * math.sin(angle), deck + 0.14 + 0.1 * (index % 3)),
            0.03,
            angle + 1.5,
        )


def hornets_base(mesh: Mesh) -> None:
    _shelves(mesh, 1)
    for side in SIDES:
        with mesh.at(turn=QUARTER / 2):
            bough = [(0, side * 0.18, 0.5), (0, side * 0.36, 0.82), (0, side * 0.3, 1.15), (0, 0, 1.36)]
            mesh.chain(bough, 0.032, p.DARK_WOOD)
            mesh.rod(bough[2], (0, side * 0.45, 1.32), 0.03, p.TEAL, tip=0.004)
    flag(mesh, (0, 0, 1.36), 0.16, 0.22, p.PALE_TEAL)


def hornets_nest(mesh: Mesh, pose: int) -> None:
    with mesh.at((0, 0, 1.34), pitch=(0, -0.3, 0.12)[pose]):
        mesh.rod((0, 0, 0), (0, 0, -0.14), 0.016, p.CREAM)
        radii = (0.02, 0.11, 0.18, 0.23, 0.255, 0.24, 0.18, 0.05)
        profile = [(radius, 0.082 * band) for band, radius in enumerate(radii)]
        mesh.lathe((0, 0, -0.68), profile, [p.IRON, p.AMBER], 10)
        mesh.rod((0.15, 0, -0.38), (0.255, 0, -0.39), 0.06, p.INK, sides=7)
    for index in range((2, 3, 0)[pose]):
        bee(mesh, (0.38, 0.2 * index - 0.15, 0.85 + 0.13 * index), 0.038, index)


TOWERS = {
    "fire": Tower(fire_base, ladle),
    "bellows": Tower(bellows_base, ladle),
    "wildfire": Tower(wildfire_base, partial(ladle, blaze=0.27)),
    "hive": Tower(partial(_shelves, tiers=1), partial(queen_skep, deck=0.54, bees=3)),
    "swarm": Tower(partial(_shelves, tiers=2), partial(queen_skep, deck=0.86, bees=6)),
    "hornets": Tower(hornets_base, hornets_nest),
}
