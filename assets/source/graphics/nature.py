"""What grows and lies in the three lands, each in a few variants. The scenery darkens them with distance."""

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


def willow(mesh: Mesh, variant: int) -> None:
    dice, green = Random(variant), ("#7FA07A", "#8FAA78", "#6F9678", "#9AAE7C")[variant]
    mesh.rod((0, 0, 0), (0.04, 0.02, 0.6), 0.085, "#54463A", tip=0.045, sides=5)
    with mesh.at((0.03, 0, 0.72), size=(1, 1, 0.72)):
        mesh.ball((0, 0, 0.001 * variant), 0.33, green, rough=0.1)
    for index in mesh.around(13, variant):
        reach, hem = dice.uniform(0.33, 0.41), dice.uniform(0.1, 0.36)
        frond = p.mix(green, "#3F6660" if index % 2 else "#C5D3A0", dice.uniform(0.05, 0.35))
        mesh.rod((0.16, 0, 0.84), (reach, 0, 0.64), 0.06, frond, tip=0.085)
        mesh.rod((reach, 0, 0.66), (reach + 0.04, 0, hem), 0.085, frond, tip=0.012)


def snag(mesh: Mesh, variant: int) -> None:
    """A dead tree."""
    dice, bark = Random(variant + 4), ("#8B8578", "#6A6258", "#A19C8E", "#746E66")[variant]
    with mesh.at(turn=variant * 1.6, pitch=0.1):
        mesh.rod((0, 0, 0), (0.02, 0, 0.14), 0.12, bark, tip=0.065, sides=5)
        mesh.rod((0.02, 0, 0.12), (-0.04, 0, 0.55), 0.066, bark, tip=0.045, sides=5)
        mesh.rod((-0.04, 0, 0.54), (0.06, 0.03, 1.0), 0.045, bark, tip=0.008, sides=5)
        for index in mesh.around(4):
            z, reach = 0.32 + 0.12 * index, dice.uniform(0.2, 0.3)
            elbow = (reach, 0, z + 0.12)
            mesh.rod((-0.02, 0, z), elbow, 0.036, bark, tip=0.024)
            mesh.rod(elbow, (reach + 0.04, 0.05, z + 0.36), 0.024, bark, tip=0.005)
            mesh.rod(elbow, (reach + 0.14, -0.07, z + 0.16), 0.018, bark, tip=0.004)
            if index % 2:
                mesh.rod(elbow, (reach, 0, z - 0.1), 0.03, "#8FAA88", tip=0.004)


def reeds(mesh: Mesh, variant: int) -> None:
    dice = Random(variant)
    for index in mesh.around(13):
        out, height = dice.uniform(0.02, 0.13), dice.uniform(0.2, 0.4)
        tip = (out * 1.7, 0, height)
        mesh.rod((out, 0, 0), tip, 0.019, p.mix("#6E9460", "#CFC684", dice.random()), tip=0.004, sides=3)
        if index % 4 == 0:
            mesh.rod((out * 1.6, 0, height - 0.04), (out * 1.75, 0, height + 0.05), 0.018, "#6B4630")


def fir(mesh: Mesh, variant: int) -> None:
    """Frosted more thickly towards its top, which is white."""
    mesh.drum((0, 0, 0), (0.05, 0.04), 0.2, p.DARK_WOOD, sides=5)
    needles = ("#3A746A", "#44806E", "#376A6A", "#4C8274")[variant]
    for tier in range(3):
        with mesh.at((0, 0, 0.15 + 0.26 * tier), turn=variant * 1.3 + tier):
            radius, frost = 0.36 - 0.088 * tier, p.mix(needles, p.SNOW, (0.03 + 0.07 * variant) * tier)
            mesh.drum((0, 0, 0), (radius, 0), 0.54, frost, sides=7)
            if tier + variant % 2 >= 2:
                with mesh.at((0, 0, 0.12), turn=0.45):
                    mesh.drum((0, 0, 0), (radius * 0.83, 0), 0.44, p.SNOW, sides=7)


def larch(mesh: Mesh, variant: int) -> None:
    """In its autumn rust."""
    rust = ("#C4843F", "#B86E3A", "#CE9C4A", "#AD6A40")[variant]
    mesh.drum((0, 0, 0), (0.04, 0.03), 0.3, p.DARK_WOOD, sides=5)
    for tier in range(4):
        with mesh.at(turn=variant + tier * 0.9):
            needles = p.mix(rust, "#EBCB72", 0.1 * tier)
            mesh.drum((0, 0, 0.2 + 0.2 * tier), (0.28 - 0.055 * tier, 0), 0.38, needles, sides=6)


def heather(mesh: Mesh, variant: int) -> None:
    with mesh.at(turn=variant * 1.7, size=(1, 1, 0.75)):
        for x, y, radius, colour in (
            (0, 0, 0.15, "#96684E"),
            (0.16, -0.07, 0.11, "#AE8450"),
            (-0.1, -0.13, 0.09, "#7C6A50"),
        ):
            mesh.ball((x, y, 0.04 + 0.001 * variant), radius, colour, rough=0.18)


def crag(mesh: Mesh, variant: int) -> None:
    dice = Random(variant)
    for x, y, radius, height in ((0, 0, 0.27, 0.58), (0.2, 0.12, 0.18, 0.33), (-0.14, 0.2, 0.15, 0.22)):
        grey = p.mix("#98A2AE", "#737E8F", dice.random())
        with (
            mesh.at(turn=variant * 1.9),
            mesh.at((x, y, -0.02), turn=dice.random(), pitch=dice.uniform(-0.16, 0.16)),
        ):
            shoulder = height * dice.uniform(0.6, 0.75)
            profile = (
                (radius, 0),
                (radius * 0.8, shoulder * 0.55),
                (radius * 0.52, shoulder),
                (radius * 0.08, height),
            )
            mesh.lathe((0, 0, 0), profile, [grey, p.mix(grey, p.SNOW, 0.12), p.SNOW], 5)


def pebble(mesh: Mesh, variant: int) -> None:
    """A flat stone, for fords and banks."""
    with mesh.at(turn=variant * 1.1, size=(1.2, 0.9, 0.5)):
        mesh.ball(
            (0, 0, 0.03 + 0.001 * variant), 0.1, p.mix("#D5D2C2", "#A2A8A2", variant / 4), 0.16, sides=6
        )


GROWTH = (pine, oak, bush, rock, willow, snag, reeds, fir, larch, heather, crag, pebble)
