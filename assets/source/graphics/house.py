"""The house, from whole (`damage` 0) to ruined (4), and the wall and clutter of its yard."""

import math
from itertools import pairwise
from random import Random

import numpy as np

from . import palette as p
from .mesh import QUARTER, SIDES, Mesh
from .towers import flag

LAMPLIGHT = np.array([1.25, 0.98, 0.45])
TILES_LOST = (0.0, 0.07, 0.2, 0.42, 0.85)
PLINTH = 0.42


def _roof(mesh: Mesh, length: float, width: float, eaves: float, rise: float, damage: int) -> None:
    dice, rows, reach = Random(5), 6, length / 2 + 0.07
    overhang = width / 2 + 0.09
    low = eaves + rise * (1 - overhang / (width / 2))

    def slope(side: int, up: float, lift: float) -> tuple[float, float]:
        return side * overhang * (1 - up), low + (eaves + rise - low) * up + lift

    mesh.rod(
        (-reach, 0, eaves + rise + 0.04),
        (reach, 0, eaves + rise + 0.04),
        0.034,
        p.PALE_SLATE if damage < 3 else p.SOOT,
    )
    for side in SIDES:
        for x in np.linspace(-reach, reach, round(length * 5)):
            gable = abs(x) == reach
            mesh.rod(
                (x, *slope(side, 0, 0.02 * gable)),
                (x, *slope(side, 1, 0.03 * gable)),
                0.035 if gable else 0.014,
                p.DARK_WOOD,
            )
        for row in range(rows):
            lower, upper = row / rows, (row + 1) / rows
            section = [
                slope(side, *at) for at in ((lower, 0.06), (upper, 0.035), (upper, 0.01), (lower, 0.01))
            ]
            joints = np.clip(np.arange(-reach - 0.09 * (row % 2), reach + 0.18, 0.18), -reach, reach)
            for start, end in pairwise(joints):
                # Holes spread from a few spots, so that each stage of damage widens the last.
                soundness = (
                    0.5 + 0.3 * math.sin(start * 5 + 1) * math.cos(row * 0.9 - 2) + dice.uniform(-0.25, 0.25)
                )
                tile = p.mix(p.SLATE, p.PALE_SLATE, dice.uniform(0, 0.13) + 0.015 * row)
                margin = soundness - 0.2 - TILES_LOST[damage] * 0.62 if damage else 1
                if margin > 0 and end > start:
                    scorched = p.mix(tile, p.SOOT, 0.45 * (margin < 0.08) + 0.05 * damage)
                    mesh.loft([(start, *at) for at in section], [(end, *at) for at in section], scorched)


def _facade(mesh: Mesh, out: float, width: float, storey: float, damage: int, dice: Random) -> None:
    """Timbers, windows and proud stones on the wall that stands at x = out."""
    posts = np.linspace(-width / 2, width / 2, max(3, round(width / 0.27)) + 1)
    for height in (PLINTH, PLINTH + storey - 0.03):
        mesh.box((out, 0, height), (0.035, width + 0.03, 0.042), p.DARK_WOOD)
    for y in posts:
        mesh.box((out, y, PLINTH), (0.035, 0.036, storey), p.DARK_WOOD)
    for bay, (left, right) in enumerate(pairwise(posts)):
        middle = (left + right) / 2
        if bay % 2:
            pane = LAMPLIGHT if dice.uniform(1, 3) > damage else p.INK
            mesh.box((out, middle, PLINTH + 0.09), (0.025, 0.16, 0.19), p.DARK_WOOD)
            mesh.box((out + 0.005, middle, PLINTH + 0.11), (0.03, 0.115, 0.15), pane)
            mesh.box((out - 0.03, middle, 0.16), (0.02, 0.08, 0.14), p.IRON)
        else:
            inner, outer = sorted((left, right), key=abs)
            mesh.rod((out, inner, PLINTH + storey), (out, outer, PLINTH), 0.02, p.DARK_WOOD)
    for _ in range(int(width * 9)):
        spot = (out - 0.038, dice.uniform(-1, 1) * (width / 2 - 0.1), dice.randint(1, 4) * 0.077)
        mesh.box(spot, (0.016, 0.12, 0.06), p.mix(p.DARK_STONE, p.PALE_STONE, dice.random()))


def _hall(mesh: Mesh, length: float, width: float, storey: float, rise: float, damage: int) -> None:
    dice, eaves = Random(1), PLINTH + storey
    plaster = p.mix(p.CREAM, p.SOOT, 0.035 * damage**2)
    mesh.box((0, 0, 0), (length - 0.02, width - 0.02, 0.07), p.DARK_STONE)
    mesh.box((0, 0, 0), (length - 0.07, width - 0.07, PLINTH), p.mix(p.STONE, p.SOOT, 0.07 * damage))
    mesh.box((0, 0, PLINTH), (length, width, storey), plaster, cap=p.SOOT)
    for quarter in mesh.around(4):
        span, out = (length, width / 2) if quarter % 2 else (width, length / 2)
        _facade(mesh, out, span, storey, damage, dice)
        if quarter % 2 == 0:
            if damage < 4:
                mesh.face([(out, -span / 2, eaves), (out, span / 2, eaves), (out, 0, eaves + rise)], plaster)
            collar = eaves + rise * 0.42
            mesh.box((out, 0, eaves), (0.03, 0.036, rise * 0.92), p.DARK_WOOD)
            mesh.box((out, 0, collar), (0.03, span * 0.56, 0.034), p.DARK_WOOD)
            mesh.chain(
                [(out, -span * 0.27, eaves), (out, 0, collar), (out, span * 0.27, eaves)], 0.019, p.DARK_WOOD
            )
    _roof(mesh, length, width, eaves, rise, damage)


def _door(mesh: Mesh, damage: int) -> None:
    def arch(x: float, half: float) -> list[tuple[float, float, float]]:
        curve = [(x, half * math.cos(t), 0.24 + half * math.sin(t)) for t in np.linspace(0, math.pi, 7)]
        return [(x, -half, 0), (x, half, 0), *curve]

    mesh.loft(arch(0.44, 0.16), arch(0.5, 0.16), p.PALE_STONE)
    mesh.face(arch(0.505, 0.115), p.DARK_TEAL if damage < 2 else p.INK)
    mesh.box((0.58, 0, 0), (0.2, 0.42, 0.045), p.STONE)


def _turret(mesh: Mesh, damage: int) -> None:
    dice, stone = Random(8), p.mix(p.STONE, p.SOOT, 0.07 * damage)
    mesh.drum((0, 0, 0), (0.34, 0.32), 0.09, p.DARK_STONE)
    mesh.drum((0, 0, 0), (0.31, 0.27), 1.1, stone, cap=p.SOOT)
    for _ in mesh.around(8):
        for height in dice.sample([0.13 * course for course in range(1, 8)], 3):
            block = p.mix(stone, p.DARK_STONE, dice.random())
            mesh.box((0.281 - height * 0.033, dice.uniform(-0.04, 0.04), height), (0.02, 0.11, 0.055), block)
        mesh.box((0.225, 0, 1.1), (0.06, 0.2, dice.uniform(0.01, 0.16)), stone)
        if damage < 4:
            mesh.box((0.303, 0, 1.12), (0.014, 0.06, 0.09), p.IRON)
        if damage == 3:
            mesh.rod((0.34, 0, 1.25), (0.04, 0, 1.72 - dice.uniform(0, 0.2)), 0.02, p.SOOT)
    if damage == 4:
        return
    mesh.drum((0, 0, 1.0), (0.27, 0.33), 0.08, p.DARK_STONE)
    mesh.drum((0, 0, 1.08), (0.33, 0.33), 0.17, p.mix(p.CREAM, p.SOOT, 0.08 * damage), cap=p.SOOT)
    if damage == 3:
        return
    mesh.drum((0, 0, 1.24), (0.41, 0.24), 0.17, p.SLATE)
    mesh.drum((0, 0, 1.4), (0.26, 0), 0.46, p.mix(p.SLATE, p.PALE_SLATE, 0.1))
    with mesh.at((0, 0, 1.82), roll=0.4 * (damage == 2)):
        flag(mesh, (0, 0, 0), 0.32, 0.42 - 0.07 * damage, p.TEAL)
    for _ in mesh.around(4):
        hem = ((0, 0.6), (0.095, 0.52), (0.095, 0.98), (-0.095, 0.98), (-0.095, 0.52))
        mesh.face([(0.3, *at) for at in hem], p.TEAL)
        mesh.face([(0.305, *at) for at in ((0, 0.87), (0.05, 0.79), (0, 0.71), (-0.05, 0.79))], p.CREAM)


def house(mesh: Mesh, damage: int) -> None:
    with mesh.at((0, 0.02, 0), size=0.97):
        with mesh.at((0.05, -0.2, 0)):
            _hall(mesh, 1.7, 0.9, 0.4, 0.55, damage)
        with mesh.at((-0.3, 0.3, 0), turn=QUARTER):
            _hall(mesh, 1.0, 0.76, 0.36, 0.45, damage)
            _door(mesh, damage)
        with mesh.at((0.7, -0.8, 0)):
            _turret(mesh, damage)
        mesh.box((-0.5, -0.33, 0.8), (0.17, 0.17, 0.72 if damage < 3 else 0.45), p.STONE, cap=p.SOOT)
        if damage < 3:
            mesh.box((-0.5, -0.33, 1.52), (0.21, 0.21, 0.05), p.DARK_STONE)
            mesh.box((-0.5, -0.33, 1.57), (0.11, 0.11, 0.004), p.INK)
        dice = Random(4)
        for _ in range(damage * 6):
            spot = (dice.uniform(0.15, 1.05), dice.uniform(0.3, 0.6), 0.02)
            mesh.ball(spot, dice.uniform(0.03, 0.07), dice.choice((p.SLATE, p.DARK_STONE, p.SOOT)), 0.25, 5)


def wall(mesh: Mesh, gate: bool) -> None:
    """One plot's length of wall, along x; low enough for raiders to step over."""
    dice = Random(2)
    for index in (0, 4) if gate else range(5):
        block = p.mix(p.PALE_STONE, p.DARK_STONE, dice.uniform(0.1, 0.6))
        mesh.box(((index - 2) * 0.2, 0, 0), (0.192, 0.09, dice.uniform(0.08, 0.105)), block)


def post(mesh: Mesh) -> None:
    mesh.box((0, 0, 0), (0.15, 0.15, 0.17), p.STONE)
    mesh.box((0, 0, 0.17), (0.18, 0.18, 0.055), p.PALE_STONE, taper=0.5)


def well(mesh: Mesh) -> None:
    mesh.drum((0, 0, 0), (0.15, 0.15), 0.12, p.STONE)
    mesh.drum((0, 0, 0.12), (0.1, 0.1), 0.003, "#3F7585")
    for side in SIDES:
        mesh.rod((side * 0.13, 0, 0.1), (side * 0.13, 0, 0.33), 0.016, p.DARK_WOOD)
    gable = ((-0.12, 0.31), (0.12, 0.31), (0, 0.41))
    mesh.loft([(-0.17, *at) for at in gable], [(0.17, *at) for at in gable], p.WOOD)


def stores(mesh: Mesh) -> None:
    mesh.box((-0.16, -0.06, 0), (0.16, 0.16, 0.14), p.PLANK)
    for y in (-0.08, 0.09):
        mesh.drum((0.03, y, 0), (0.075, 0.075), 0.17, p.WOOD, cap=p.PLANK)
        mesh.drum((0.03, y, 0.1), (0.079, 0.079), 0.02, p.DARK_WOOD)
