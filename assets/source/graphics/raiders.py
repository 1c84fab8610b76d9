"""The raiders, facing +x. `stride` is the angle reached in their gait."""

import math
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from . import palette as p
from .mesh import QUARTER, SIDES, Mesh

BAY, MANE = "#B97843", "#3A2A28"
# Each leg: where it hangs, and how far its swing lags the first one's in a gallop.
HORSE_LEGS = ((0.15, 0.045, 0.0), (0.15, -0.045, 0.9), (-0.15, 0.045, 2.9), (-0.15, -0.045, 3.7))
SHIELD = ((-0.13, 0.175), (0, 0.195), (0.13, 0.175), (0.13, -0.06), (0, -0.2), (-0.13, -0.06))


def _horse(mesh: Mesh, stride: float) -> None:
    for x, y, lag in HORSE_LEGS:
        thigh = 0.75 * math.sin(stride + lag) + 1.2 * x
        shin = thigh - 0.45 * (1 + math.cos(stride + lag))
        knee = np.array([x + 0.12 * math.sin(thigh), y, 0.26 - 0.125 * math.cos(thigh)])
        down = np.array([math.sin(shin), 0, -math.cos(shin)])
        mesh.rod((x, y, 0.28), knee, 0.046, BAY, tip=0.026)
        mesh.rod(knee, knee + down * 0.11, 0.026, BAY, tip=0.02)
        mesh.rod(knee + down * 0.1, knee + down * 0.137, 0.027, MANE)
    mesh.rod((-0.16, 0, 0.3), (0.15, 0, 0.3), 0.086, BAY, sides=7)
    for end in SIDES:
        mesh.ball((end * 0.152, 0, 0.303), 0.09, BAY)
    with mesh.at((0.15, 0, 0.31), pitch=0.1 + 0.12 * math.sin(stride + 1)):
        mesh.rod((0, 0, 0), (0.12, 0, 0.19), 0.075, BAY, tip=0.047, sides=6)
        mesh.rod((0.095, 0, 0.205), (0.245, 0, 0.125), 0.054, BAY, tip=0.032, sides=6)
        mesh.rod((0.235, 0, 0.13), (0.258, 0, 0.118), 0.033, MANE, tip=0.026, sides=6)
        mesh.rod((-0.05, 0, 0.08), (0.08, 0, 0.235), 0.027, MANE)
        for side in SIDES:
            mesh.rod((0.105, side * 0.025, 0.23), (0.105, side * 0.032, 0.29), 0.017, BAY, tip=0.002)
    mesh.rod((-0.22, 0, 0.35), (-0.31, 0, 0.35), 0.018, MANE, tip=0.036)
    mesh.rod((-0.31, 0, 0.35), (-0.42, 0, 0.29 + 0.05 * math.cos(stride)), 0.036, MANE, tip=0.004)
    drape = ((-0.102, 0.21), (-0.094, 0.35), (-0.04, 0.4), (0.04, 0.4), (0.094, 0.35), (0.102, 0.21))
    mesh.loft([(-0.12, *at) for at in drape], [(0.075, *at) for at in drape], p.CRIMSON)
    for side in SIDES:
        mesh.box((-0.022, side * 0.103, 0.2), (0.2, 0.012, 0.026), p.CREAM)


def _rider(mesh: Mesh, stride: float) -> None:
    flutter = 0.03 * math.sin(stride)
    for side in SIDES:
        leg = [(-0.02, side * 0.06, 0.41), (0.04, side * 0.112, 0.33), (0.02, side * 0.118, 0.24)]
        mesh.chain(leg, 0.028, MANE)
        mesh.rod((0, side * 0.07, 0.53), (0.09, side * 0.085, 0.46), 0.026, p.CRIMSON)
    mesh.rod((-0.03, 0, 0.39), (0, 0, 0.56), 0.056, p.CRIMSON, tip=0.07, sides=6)
    cloak = [
        (-0.03, -0.065, 0.56),
        (-0.03, 0.065, 0.56),
        (-0.21, 0.085, 0.46 + flutter),
        (-0.18, -0.085, 0.47),
    ]
    mesh.face(cloak, p.DARK_CRIMSON)
    mesh.ball((0.018, 0, 0.607), 0.054, p.SKIN)
    mesh.drum((0.01, 0, 0.62), (0.063, 0.004), 0.1, p.PALE_STEEL, sides=6)
    with mesh.at((0.07, -0.09, 0.3), pitch=0.14):
        mesh.rod((0, 0, 0), (0, 0, 0.6), 0.012, p.DARK_WOOD)
        mesh.rod((0, 0, 0.59), (0, 0, 0.67), 0.019, p.STEEL, tip=0.001)
        top, bottom = (-0.13, 0.03 + flutter, 0.565), (-0.13, 0.03 + flutter, 0.455)
        mesh.face([(0, 0, 0.585), (0, 0, 0.445), bottom, top], p.PALE_CRIMSON)
        mesh.face([top, bottom, (-0.29, -0.03 - flutter, 0.49)], p.PALE_CRIMSON)


def cavalry(mesh: Mesh, stride: float, heading: float) -> None:
    bound = 0.02 * (1 + math.sin(stride + 0.6))
    with mesh.at((0, 0, bound), pitch=0.07 * math.cos(stride), size=0.82):
        _horse(mesh, stride)
        _rider(mesh, stride)


def _shield(mesh: Mesh) -> None:
    mesh.loft([(0.02, *at) for at in SHIELD], [(0.045, *at) for at in SHIELD], p.PALE_STEEL)
    for x in (0.017, 0.048):
        mesh.face([(x, y * 0.82, z * 0.86) for y, z in SHIELD], "#46536B")
    for side in SIDES:
        chevron = ((0, 0.1), (side * 0.106, 0.02), (side * 0.106, -0.06), (0, 0.015))
        mesh.face([(0.051, *at) for at in chevron], p.PALE_CRIMSON)


def _armour(mesh: Mesh) -> None:
    mesh.drum((0, 0, 0.14), (0.125, 0.095), 0.09, p.CRIMSON)
    mesh.drum((0, 0, 0.215), (0.105, 0.108), 0.025, p.IRON)
    mesh.drum((0, 0, 0.22), (0.098, 0.128), 0.15, "#9AA9BD", cap=p.DARK_STEEL)
    mesh.drum((0, 0, 0.37), (0.09, 0.082), 0.028, p.IRON)
    mesh.drum((0.005, 0, 0.37), (0.078, 0.078), 0.115, p.STEEL)
    mesh.drum((0.005, 0, 0.485), (0.078, 0.03), 0.04, p.PALE_STEEL)
    mesh.drum((0.02, 0, 0.437), (0.071, 0.071), 0.022, p.INK)
    mesh.rod((0.04, 0, 0.545), (-0.1, 0, 0.53), 0.03, p.CRIMSON, tip=0.014)
    for side in SIDES:
        mesh.ball((0, side * 0.145, 0.342), 0.064, "#B4C1D0")
        mesh.rod((0, side * 0.15, 0.34), (0.07, side * 0.16, 0.24), 0.036, p.DARK_STEEL)


def infantry(mesh: Mesh, stride: float, heading: float) -> None:
    """The shield is always carried on the viewer's side: it is what marks infantry at a glance."""
    off_viewer = math.pi / 4 - heading
    hand = 1 if math.sin(off_viewer) > -0.01 else -1
    leaving = math.cos(off_viewer) < 0.01
    swing = math.sin(stride)
    with mesh.at(size=(0.92, 0.92 * hand, 0.92)):
        for side in SIDES:
            step = 0.085 * side * swing
            lift = 0.035 * max(0, side * math.cos(stride))
            mesh.rod((0, side * 0.055, 0.2), (step, side * 0.06, 0.03 + lift), 0.046, p.DARK_STEEL, tip=0.038)
            mesh.box((step + 0.018, side * 0.06, lift), (0.1, 0.06, 0.04), p.IRON)
        with mesh.at((0, 0, 0.018 * (1 - abs(swing))), turn=0.1 * swing, roll=0.04 * math.cos(stride)):
            _armour(mesh)
            with mesh.at((0.08, -0.175, 0.22), pitch=0.27 + 0.16 * swing):
                mesh.rod((0, 0, -0.02), (0, 0, 0.08), 0.014, p.DARK_WOOD)
                mesh.rod((-0.045, 0, 0.08), (0.045, 0, 0.08), 0.013, p.DARK_STEEL)
                mesh.rod((0, 0, 0.08), (0, 0, 0.39), 0.027, p.PALE_STEEL, tip=0.011)
            grip, turn = ((0.02, 0.19, 0.235), 1.75) if leaving else ((0.105, 0.115, 0.235), 0.65)
            with mesh.at(grip, turn=turn, pitch=-0.12):
                _shield(mesh)


def wader(mesh: Mesh, stride: float, heading: float) -> None:
    """All legs and hat: a bare runner on stilts, with a barbed pole."""
    swing, tanned = math.sin(stride), "#E2A677"
    for side in SIDES:
        reach, lift = 0.2 * side * swing, 0.08 * max(0, side * math.cos(stride))
        hip = np.array([0, side * 0.04, 0.45])
        ankle = np.array([reach * 0.5 - 0.02, side * 0.07, 0.26 + lift])
        knee = (hip + ankle) / 2 + (0.045 + lift / 2, 0, 0)
        point = np.array([reach, side * 0.1, lift])
        mesh.rod(hip, knee, 0.04, tanned, tip=0.03)
        mesh.rod(knee, ankle, 0.03, tanned, tip=0.024)
        mesh.rod(ankle + (ankle - point) * 0.25, point, 0.021, p.DARK_WOOD, tip=0.015)
        mesh.ball(ankle, 0.036, p.CRIMSON)
    with mesh.at((0, 0, 0.44 + 0.02 * (1 - abs(swing))), pitch=0.3, turn=0.18 * swing):
        mesh.drum((0, 0, -0.07), (0.1, 0.058), 0.1, p.CRIMSON, sides=6)
        mesh.rod((0, 0, 0.02), (0, 0, 0.18), 0.05, tanned, tip=0.072, sides=6)
        mesh.ball((0.012, 0, 0.235), 0.056, tanned)
        mesh.drum((0, 0, 0.165), (0.072, 0.055), 0.035, p.PALE_CRIMSON, sides=6)
        scarf = [(-0.04, 0, 0.19), (-0.16, 0.02, 0.15 + 0.02 * swing), (-0.27, -0.02, 0.13 - 0.03 * swing)]
        mesh.chain(scarf, 0.02, p.PALE_CRIMSON)
        with mesh.at((0, 0, 0.262), pitch=-0.5):
            mesh.lathe((0, 0, 0), ((0.15, 0), (0.122, 0.02)), [p.DARK_CRIMSON], 9)
            mesh.lathe((0, 0, 0), ((0.122, 0.02), (0.004, 0.13)), [p.CRIMSON], 9)
        for side in SIDES:
            hand = (0.11, side * 0.1, 0.09 - side * 0.03)
            mesh.chain([(0, side * 0.07, 0.15), (0.02, side * 0.125, 0.08), hand], 0.022, tanned)
        tail, head = np.array([-0.04, 0.3, -0.08]), np.array([0.22, -0.24, 0.24])
        mesh.rod(tail, head, 0.013, p.PLANK)
        mesh.rod(head, head + (head - tail) * 0.17, 0.027, p.PALE_STEEL, tip=0.001)


def wading(mesh: Mesh, stride: float, heading: float) -> None:
    """A wader up to the thighs. The water itself is not baked, but hides what is under it."""
    mesh.drum((0, 0, -0.01), (1, 1), 0.01, p.SLATE)
    mesh.start_overlay()
    with mesh.at((0, 0, -0.31), turn=heading):
        wader(mesh, stride, heading)


def sapper(mesh: Mesh, stride: float, heading: float) -> None:
    """A wheeled shed of planks, with a ram's head at its front and its crew's legs below."""
    for number, x in enumerate((-0.36, 0.0)):
        for side in SIDES:
            step = 0.06 * side * math.sin(stride + 2 * number)
            mesh.rod((x, side * 0.1, 0.2), (x + step - 0.03, side * 0.11, 0.02), 0.034, p.CRIMSON, tip=0.026)
            mesh.box((x + step - 0.02, side * 0.11, 0), (0.07, 0.05, 0.035), p.SOOT)
    for side in SIDES:
        mesh.rod((-0.37, side * 0.11, 0.17), (-0.32, side * 0.11, 0.3), 0.055, p.CRIMSON, sides=6)
        mesh.ball((-0.31, side * 0.12, 0.35), 0.048, p.SKIN)
        mesh.drum((-0.315, side * 0.12, 0.36), (0.062, 0.02), 0.05, p.STEEL, sides=6)
        for x in (-0.17, 0.17):
            with mesh.at((x, side * 0.2, 0.09), pitch=stride / 2, roll=QUARTER):
                mesh.drum((0, 0, -0.02), (0.095, 0.095), 0.04, p.IRON, sides=9)
                mesh.drum((0, 0, -0.024), (0.072, 0.072), 0.048, p.WOOD, sides=9)
                mesh.box((0, 0, -0.028), (0.14, 0.026, 0.056), p.DARK_WOOD)
    with mesh.at((0, 0, 0.006 * math.sin(2 * stride)), roll=0.035 * math.sin(stride)):
        for side in SIDES:
            mesh.box((0, side * 0.16, 0.13), (0.54, 0.04, 0.045), p.DARK_WOOD)
            with mesh.at((0, 0, 0.47), roll=-side * 0.88):
                for plank in range(6):
                    wood = p.mix("#A8744A", p.DARK_WOOD, 0.1 + 0.22 * (plank * 2 % 3))
                    length = 0.33 + 0.015 * (plank % 2)
                    mesh.box(((plank - 2.5) * 0.088, side * length / 2, -0.02), (0.083, length, 0.024), wood)
                hide = ((-0.15, 0), (0.15, 0), (0.15, 0.19), (0, 0.29), (-0.15, 0.19))
                mesh.face([(x, side * y, 0.012) for x, y in hide], p.CRIMSON)
                mesh.chain(
                    [(x, side * y, 0.012) for x, y in ((-0.1, 0.11), (0, 0.18), (0.1, 0.11))], 0.016, p.CREAM
                )
        for end in SIDES:
            gable = [(end * 0.265, -0.2, 0.22), (end * 0.265, 0, 0.47), (end * 0.265, 0.2, 0.22)]
            mesh.chain(gable, 0.024, p.DARK_WOOD)
            mesh.face([(end * 0.22, y * 0.92, z - 0.02) for _, y, z in gable], p.SOOT)
        mesh.rod((-0.3, 0, 0.475), (0.3, 0, 0.475), 0.026, p.DARK_CRIMSON)
        with mesh.at((0.035 * math.sin(stride), 0, 0.23)):
            mesh.rod((-0.33, 0, 0), (0.36, 0, 0), 0.052, p.PLANK, sides=7)
            mesh.rod((0.33, 0, 0), (0.4, 0, 0), 0.07, p.DARK_STEEL, sides=7)
            mesh.rod((0.4, 0, 0), (0.49, 0, 0), 0.07, p.STEEL, tip=0.02, sides=7)


def _pavise(mesh: Mesh) -> None:
    """Curved round its bearer, so that it is broad from every side."""
    angles = np.linspace(-1.2, 1.2, 6)
    tops = 0.6 - 0.06 * angles**2

    def at(angle: float, radius: float, z: float) -> tuple[float, float, float]:
        return radius * math.cos(angle) * 0.8, radius * math.sin(angle), z

    for board, ((one, other), (first, second)) in enumerate(
        zip(pairwise(angles), pairwise(tops), strict=True)
    ):
        corners = ((one, 0.08), (other, 0.08), (other, second), (one, first))
        for radius, shade in ((0.3, 0.0), (0.285, 0.3)):
            paint = p.mix(p.CREAM if board == 2 else p.CRIMSON, p.INK, shade)
            mesh.face([at(angle, radius, z) for angle, z in corners], paint)
    rim = [at(angle, 0.295, z) for angle, z in zip(angles, tops, strict=True)]
    foot = [at(angle, 0.295, 0.08) for angle in angles[::-1]]
    mesh.chain([*rim, *foot, rim[0]], 0.022, p.STEEL)
    mesh.chain([at(angle, 0.3, 0.36) for angle in angles], 0.026, p.IRON)
    mesh.rod((0.23, 0, 0.36), (0.33, 0, 0.36), 0.075, p.PALE_STEEL, tip=0.01, sides=6)


def shieldbearer(mesh: Mesh, stride: float, heading: float) -> None:
    swing = math.sin(stride)
    with mesh.at((-0.03, 0, 0), size=(1, 1, 1.16)):
        for side in SIDES:
            step, lift = 0.07 * side * swing, 0.03 * max(0, side * math.cos(stride))
            mesh.rod((0, side * 0.06, 0.2), (step - 0.03, side * 0.07, 0.03 + lift), 0.05, p.IRON, tip=0.04)
            mesh.box((step - 0.015, side * 0.07, lift), (0.1, 0.065, 0.04), p.SOOT)
        with mesh.at((0, 0, 0.014 * (1 - abs(swing))), pitch=0.12):
            mesh.lathe(
                (0, 0, 0.15), ((0.135, 0), (0.115, 0.08), (0.12, 0.11), (0.14, 0.26)), [p.DARK_STEEL, p.SOOT]
            )
            mesh.ball((0.01, 0, 0.47), 0.07, p.SKIN)
            mesh.lathe((0, 0, 0.485), ((0.125, 0), (0.075, 0.03), (0.06, 0.08), (0.01, 0.105)), [p.STEEL])
            mesh.rod((0, 0, 0.58), (-0.03, 0, 0.68), 0.012, p.PALE_CRIMSON, tip=0.034)
            for side in SIDES:
                mesh.ball((0, side * 0.14, 0.38), 0.06, p.DARK_CRIMSON)
                mesh.rod((0, side * 0.15, 0.37), (0.13, side * 0.1, 0.32), 0.036, p.DARK_STEEL)
    with mesh.at((-0.02, 0, 0.012 + 0.014 * abs(swing)), pitch=-0.07, roll=0.045 * swing):
        _pavise(mesh)


class Raider(NamedTuple):
    body: Callable[[Mesh, float, float], None]
    portrait: float  # the heading that shows it best
    roll: float  # how it ends up when it falls, in radians
    pitch: float
    stumble: float = 0.0  # a pitch that passes on the way down


RAIDERS = {
    "cavalry": Raider(cavalry, -0.45, 1.45, 0, -0.5),
    "infantry": Raider(infantry, 0.35, 0, -1.5),
    "wader": Raider(wader, -0.2, 0.3, 1.25),
    "sapper": Raider(sapper, -0.1, 1.9, 0, 0.25),
    "shieldbearer": Raider(shieldbearer, 0.05, 0, -1.45),
}
