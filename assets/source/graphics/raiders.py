"""Light cavalry and heavy infantry, facing +x. `stride` is the angle reached in their gait."""

import math

import numpy as np

from . import palette as p
from .mesh import SIDES, Mesh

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
