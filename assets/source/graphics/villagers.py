"""Villagers in the player's teal, facing +x. `stride` is the angle reached in their gait; at 0 they stand."""

import math

from . import palette as p
from .mesh import SIDES, Mesh

SACKING = "#C9A877"


def legs(mesh: Mesh, stride: float) -> None:
    for side in SIDES:
        step = 0.08 * side * math.sin(stride)
        mesh.rod((0, side * 0.04, 0.18), (step, side * 0.042, 0.025), 0.034, p.DARK_WOOD, tip=0.027)
        mesh.box((step + 0.014, side * 0.042, 0), (0.075, 0.046, 0.03), p.SOOT)


def _arms_and_head(mesh: Mesh, stride: float) -> None:
    for side in SIDES:
        hand = (-0.07 * side * math.sin(stride) + 0.015, side * 0.115, 0.2)
        mesh.rod((0, side * 0.085, 0.325), hand, 0.032, p.CREAM, tip=0.026)
        mesh.ball(hand, 0.025, p.SKIN)
    mesh.ball((0.012, 0, 0.4), 0.068, p.SKIN)


def farmer(mesh: Mesh, stride: float) -> None:
    legs(mesh, stride)
    with mesh.at((0, 0, 0.014 * abs(math.cos(stride))), turn=0.1 * math.sin(stride)):
        mesh.drum((0, 0, 0.14), (0.098, 0.075), 0.2, p.TEAL)
        mesh.drum((0, 0, 0.2), (0.096, 0.093), 0.022, p.DARK_WOOD)
        _arms_and_head(mesh, stride)
        with mesh.at((0, 0, 0.44), pitch=-0.25):
            mesh.drum((0, 0, 0), (0.118, 0.06), 0.022, p.STRAW)
            mesh.drum((0, 0, 0.02), (0.062, 0.048), 0.045, p.STRAW)
        mesh.ball((-0.115, 0, 0.28), 0.078, SACKING, 0.1)


def goodwife(mesh: Mesh, stride: float) -> None:
    legs(mesh, stride)
    with mesh.at((0, 0, 0.012 * abs(math.cos(stride))), turn=0.14 * math.sin(stride)):
        mesh.drum((0, 0, 0.06), (0.13, 0.066), 0.18, p.TEAL)
        mesh.drum((0, 0, 0.24), (0.066, 0.078), 0.1, p.DARK_TEAL)
        mesh.face(
            [(0.066, -0.04, 0.24), (0.066, 0.04, 0.24), (0.118, 0.06, 0.085), (0.118, -0.06, 0.085)], p.CREAM
        )
        _arms_and_head(mesh, stride)
        mesh.ball((-0.014, 0, 0.42), 0.074, "#FFFFFF")
        mesh.rod((-0.06, 0, 0.41), (-0.115, 0, 0.33), 0.035, "#FFFFFF", tip=0.008)
        mesh.drum((0.015 - 0.07 * math.sin(stride), 0.15, 0.11), (0.042, 0.06), 0.07, p.WOOD, cap=p.AMBER)
