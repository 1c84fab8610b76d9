"""The player's other pieces (palisade, decoy, trap and archers), and the banners that mark people out."""

import math
from itertools import pairwise
from random import Random

import numpy as np

from . import palette as p
from . import villagers
from .mesh import CORNERS, QUARTER, SIDES, Mesh, Point
from .towers import strung_bow

RAMPART = 0.33  # from a plot's centre to a palisade's face


def _stake(mesh: Mesh, x: float, y: float, damage: int, dice: Random) -> None:
    height, luck, wood = (
        dice.uniform(0.35, 0.41),
        dice.random(),
        p.mix(p.WOOD, p.DARK_WOOD, dice.uniform(0, 0.35)),
    )
    lean = dice.uniform(-1, 1) * (0.02 + 0.13 * damage), dice.uniform(-1, 1) * (0.02 + 0.13 * damage)
    broken = luck < (0, 0.28, 0.68)[damage]
    with mesh.at((x, y, 0), pitch=lean[0], roll=lean[1]):
        if broken:
            height *= 0.25 + 0.6 * luck
            mesh.drum((0, 0, 0), (0.058, 0.056), height, p.mix(wood, p.SOOT, 0.25), sides=6, cap=p.PLANK)
            mesh.rod((0.02, 0, height), (0.03, 0.01, height + 0.08), 0.028, p.PLANK, tip=0.002)
        else:
            mesh.lathe((0, 0, 0), ((0.058, 0), (0.056, height), (0.004, height + 0.11)), [wood, "#EBCF9C"], 6)
            mesh.drum((0, 0, 0.22), (0.066, 0.066), 0.055, p.TEAL, sides=6)


def palisade(mesh: Mesh, joins: int, damage: int) -> None:
    """A rampart of earth, faced with stakes. `joins` has a bit for each neighbour: east, south, west, north."""
    dice, height = Random(joins), 0.2 - 0.05 * damage
    mesh.box((0, 0, 0), (2 * RAMPART, 2 * RAMPART, height), p.EARTH)
    for side in mesh.around(4):
        if joins >> side & 1:
            mesh.box((0.415, 0, 0), (0.175, 2 * RAMPART, height), p.EARTH)
            for edge in SIDES:
                _stake(mesh, 0.445, edge * RAMPART, damage, dice)
        else:
            for y in np.linspace(-RAMPART, RAMPART, 7)[1:-1]:
                _stake(mesh, RAMPART, y, damage, dice)
        _stake(mesh, RAMPART, RAMPART, damage, dice)
    for board in range(-2, 3):
        if dice.random() > 0.3 * damage:
            with mesh.at((board * 0.11, 0, height), turn=dice.uniform(-0.2, 0.2) * damage):
                mesh.box((0, 0, 0), (0.1, 0.54, 0.02), p.mix(p.PLANK, p.WOOD, dice.uniform(0.2, 0.8)))


def log(mesh: Mesh) -> None:
    """What flies from a palisade as it breaks."""
    mesh.rod((-0.1, 0.1, 0), (0.06, -0.06, 0), 0.05, p.WOOD, sides=6)
    mesh.rod((0.06, -0.06, 0), (0.13, -0.13, 0), 0.05, p.PLANK, tip=0.003, sides=6)


def decoy(mesh: Mesh, exposed: bool = False) -> None:
    """An arrow tower daubed on a sheet, turned so that the player sees the props behind it."""

    def daub(layer: int, colour: p.Colour, *corners: tuple[float, float]) -> None:
        mesh.face([(0.014 + 0.003 * layer, y, z) for y, z in corners], colour)

    with mesh.at((0.03, 0.12, 0), turn=QUARTER * 0.98):
        for side in SIDES:
            foot = (-0.5, side * 0.24, 0)
            mesh.rod(foot, (-0.1, side * 0.3, 0.03) if exposed else (-0.08, side * 0.22, 0.78), 0.02, p.PLANK)
            mesh.ball((-0.5, side * 0.24, 0.04), 0.075, "#C9A877", 0.1)
        with mesh.at(pitch=-1.15 if exposed else -0.08, roll=0.05):
            sheet = ((-0.3, 0.1), (0.3, 0.07), (0.29, 0.92), (0, 1.27), (-0.29, 0.92))
            mesh.loft([(-0.012, *at) for at in sheet], [(0.012, *at) for at in sheet], p.CREAM)
            daub(1, p.TEAL, (-0.28, 0.9), (0.28, 0.93), (0, 1.24))
            daub(1, p.WOOD, (-0.24, 0.52), (0.24, 0.54), (0.23, 0.66), (-0.24, 0.65))
            for side in SIDES:
                daub(
                    1,
                    p.DARK_WOOD,
                    (side * 0.24, 0.13),
                    (side * 0.19, 0.13),
                    (side * 0.15, 0.91),
                    (side * 0.19, 0.91),
                )
                daub(
                    2,
                    p.WOOD,
                    (side * 0.2, 0.15),
                    (side * 0.2, 0.2),
                    (-side * 0.17, 0.52),
                    (-side * 0.17, 0.47),
                )
                mesh.rod((0, side * 0.3, 0), (0, side * 0.29, 1.0), 0.018, p.PLANK)
            daub(2, p.DARK_TEAL, (-0.06, 0.65), (0.06, 0.65), (0.04, 0.77), (-0.04, 0.77))
            daub(
                3,
                p.SKIN,
                *((0.055 * math.cos(a), 0.81 + 0.055 * math.sin(a)) for a in np.arange(8) * math.tau / 8),
            )
            daub(3, "#C9A877", (0.03, 0.97), (0.15, 0.95), (0.16, 1.04), (0.05, 1.07))


def trap(mesh: Mesh, sprung: bool) -> None:
    """Armed, it is brushwood over a pit, pegged out in teal. Sprung, the spikes stand clear of it."""
    dice = Random(2)
    mesh.box((0, 0, 0), (0.74, 0.74, 0.02), p.EARTH, taper=0.94)
    mesh.box((0, 0, 0.02), (0.6, 0.6, 0.003), p.SOOT)
    for i, j in CORNERS:
        mesh.drum((i * 0.33, j * 0.33, 0), (0.03, 0.036), 0.1, p.TEAL, sides=5, cap=p.PALE_TEAL)
    for row, column in np.ndindex(3, 3):
        x, y = 0.19 * (column - 1), 0.19 * (row - 1)
        tip = (x * 1.25, y * 1.25, dice.uniform(0.3, 0.4)) if sprung else (x, y, 0.11)
        mesh.rod((x, y, 0.02), tip, 0.045 if sprung else 0.028, p.PALE_STEEL, tip=0.002, sides=5)
    for index in range(0 if sprung else 8):
        with mesh.at(turn=QUARTER * (index % 2) + dice.uniform(-0.08, 0.08)):
            at = (index // 2 - 1.5) * 0.18
            mesh.rod((at, -0.33, 0.035), (at, 0.33, 0.035), 0.016, p.WOOD)
    for index in range(14):
        reach = 0.4 if sprung else dice.uniform(0.1, 0.33)
        with mesh.at(turn=index * 2.4), mesh.at((reach, 0, 0.055), turn=index):
            leaf = [(-0.075, 0, 0), (0, 0.045, 0.01), (0.075, 0, 0), (0, -0.045, 0.01)]
            mesh.face(leaf, p.mix(p.LEAF, "#A9C57E", dice.random()))


def bowman(mesh: Mesh, stride: float = 0, pose: int | None = None) -> None:
    """One of the company, hooded and cloaked. `pose` is as for a tower's weapon, or None on the march."""
    villagers.legs(mesh, stride if pose is None else 0.7)
    with mesh.at((0, 0, 0.014 * abs(math.cos(stride))), turn=0.1 * math.sin(stride)):
        mesh.lathe(
            (0, 0, 0.14), ((0.095, 0), (0.075, 0.07), (0.077, 0.09), (0.085, 0.2)), [p.TEAL, p.DARK_WOOD]
        )
        mesh.drum((0, 0, 0.3), (0.115, 0.05), 0.07, p.DARK_TEAL)
        mesh.ball((0.022, 0, 0.405), 0.06, p.SKIN)
        mesh.ball((-0.012, 0, 0.42), 0.072, p.TEAL)
        mesh.rod((-0.02, 0, 0.45), (-0.11, 0, 0.54), 0.05, p.TEAL, tip=0.004, sides=5)
        mesh.rod((-0.1, -0.03, 0.18), (-0.12, 0.06, 0.37), 0.034, p.WOOD, sides=5)
        mesh.rod((-0.12, 0.06, 0.37), (-0.128, 0.09, 0.44), 0.02, p.CREAM, tip=0.036)
        grip = (0.1 + 0.03 * math.sin(stride), -0.12, 0.27) if pose is None else (0.22, -0.02, 0.34)
        hand = (
            (-0.06 * math.sin(stride), 0.12, 0.2) if pose is None else ((0, -0.08, -0.06)[pose], 0.07, 0.35)
        )
        mesh.rod((0, -0.08, 0.31), grip, 0.027, p.CREAM)
        mesh.chain([(0, 0.08, 0.31), (-0.04, 0.13, 0.28), hand], 0.027, p.CREAM)
        with mesh.at(grip, roll=1.35, pitch=0 if pose is None else -0.2):
            strung_bow(mesh, 0.23, 2 if pose is None else pose, 0.016, p.PLANK)


def company(mesh: Mesh) -> None:
    for x, y in ((-0.24, 0.14), (0.1, -0.26), (0.17, 0.17)):
        with mesh.at((x, y, 0), turn=-0.5):
            bowman(mesh, pose=0)


def _cloth(
    mesh: Mesh, hoist: Point, size: tuple[float, float], wave: float, colours: tuple[str, str]
) -> None:
    """A swallow-tailed flag that faces the viewer, with a star in its second colour."""
    length, half = size[0], size[1] / 2

    def at(along: float, up: float, proud: float = 0) -> Point:
        ripple = math.sin(6 * along - wave) * along
        return length * along, 0.045 * ripple + proud, half * up + 0.02 * ripple - half

    with mesh.at(hoist, turn=-QUARTER / 2):
        for near, far in pairwise(np.linspace(0, 1, 9)):
            notch = [max(0.0, (along - 0.625) * 2.3) for along in (near, far)]
            for side in SIDES:
                inner = at(near, side * notch[0]), at(far, side * notch[1])
                mesh.face([*inner, at(far, side * 0.87), at(near, side * 0.87)], colours[0])
                mesh.face(
                    [at(near, side * 0.87), at(far, side * 0.87), at(far, side), at(near, side)], colours[1]
                )
        rays = [(0.3 if k % 2 else 0.72, k * math.tau / 8) for k in range(9)]
        star = [at(0.33 + r * math.cos(a) * half / length, r * math.sin(a) - 0.08, 0.03) for r, a in rays]
        with mesh.glow():
            mesh.face([at(0.33, -0.08, 0.03), *star], colours[1])


def captains_banner(mesh: Mesh, wave: float) -> None:
    """Violet, since a captain is a teacher. It starts at a raider's back, not at the ground."""
    mesh.rod((0, 0, 0.25), (0, 0, 1.22), 0.016, p.DARK_WOOD)
    mesh.rod((0, 0, 1.2), (0, 0, 1.33), 0.036, p.PALE_CRIMSON, tip=0.002)
    _cloth(mesh, (0, 0, 1.19), (0.46, 0.34), wave, ("#7A4BE8", p.SNOW))


def standard(mesh: Mesh, wave: float, colours: tuple[str, str] = (p.TEAL, p.CREAM)) -> None:
    """A flag planted in a cairn: the archers' rally flag, and the flags on the map of the war."""
    for _ in mesh.around(4):
        mesh.ball((0.06, 0, 0.025), 0.055, p.STONE, 0.15, sides=5)
    mesh.rod((0, 0, 0), (0, 0, 0.8), 0.017, p.DARK_WOOD)
    mesh.ball((0, 0, 0.82), 0.032, p.AMBER)
    _cloth(mesh, (0, 0, 0.78), (0.44, 0.32), wave, colours)
