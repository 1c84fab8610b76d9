"""Trees, bushes and rocks, each in a few variants. The scenery darkens them with distance."""

import math
from random import Random

from . import palette as p
from .mesh import Mesh

NEEDLES = ("#3C7B5C", "#47845D", "#578F5E", "#3F8060")
LEAVES = ("#5C9158", "#6B9857", "#8FA856", "#5F9560")


def pine(mesh: Mesh, variant: int) -> None:
    mesh.drum((0, 0, 0), (0.05, 0.04), 0.25, p.DARK_WOOD, sides=5)
    for tier in range(3):
        with mesh.at(turn=variant * 1.3 + tier):
            needles = p.mix(NEEDLES[variant], "#A9C57E", 0.075 * tier)
            radii = (0.36 - 0.085 * tier, 0.04 if tier < 2 else 0)
            mesh.drum((0, 0, 0.17 + 0.26 * tier), radii, 0.5 - 0.02 * tier, needles, sides=7)


def oak(mesh: Mesh, variant: int) -> None:
    mesh.drum((0, 0, 0), (0.06, 0.04), 0.45, p.DARK_WOOD, sides=5)
    mesh.ball((0, 0, 0.66 + 0.01 * variant), 0.35, LEAVES[variant], rough=0.1)
    for angle in (variant * 0.7 - 0.6, variant * 0.5 + 2.2):
        bough = (0.23 * math.cos(angle), 0.23 * math.sin(angle), 0.48)
        mesh.ball(bough, 0.22, p.mix(LEAVES[variant], "#2F5D50", 0.15), rough=0.1)


def bush(mesh: Mesh, variant: int) -> None:
    with mesh.at(turn=variant * 1.7):
        mesh.ball((0, 0, 0.07), 0.17, p.LEAF, rough=0.14)
        mesh.ball((0.17, -0.08, 0.04), 0.12, "#7FA85C", rough=0.14)
        if variant % 2:
            mesh.ball((-0.1, -0.16, 0.04), 0.11, "#5C9158", rough=0.14)


def rock(mesh: Mesh, variant: int) -> None:
    dice = Random(variant)
    with mesh.at(turn=variant * 1.9):
        for x, y, radius in ((0, 0, 0.27), (0.24, 0.13, 0.14), (-0.1, 0.3, 0.09)):
            grey = p.mix("#B4B7AE", "#959C98", dice.random())
            mesh.ball((x, y, radius * dice.uniform(0.3, 0.5)), radius, grey, rough=0.2, sides=5)
