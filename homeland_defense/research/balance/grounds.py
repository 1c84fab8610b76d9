"""Maps drawn by a seed, so that figures can be measured on ground where nothing was tuned."""

import random
from typing import Any

import numpy as np
from pydantic import ValidationError

from homeland_defense.content.level import Level
from homeland_defense.content.rules import Mode

ALL_PIECES = ("arrow", "stone", "palisade", "decoy", "trap", "archers")


def _level(title: str, marks: np.ndarray, **keys: Any) -> Level:
    return Level.model_validate({"title": title, "map": "\n".join(map("".join, marks))} | keys)


def _ridge(chance: random.Random, apart: int) -> tuple[np.ndarray, int, list[int]]:
    """A ridge with three gaps, and raiders north of it. Returns the map, the ridge's row and the gaps' columns."""
    before, behind = chance.randint(3, 5), chance.randint(4, 5)
    marks = np.full((before + 1 + behind, 2 * apart + 5), ",")
    middle = apart + 2
    columns = [middle - apart, middle, middle + apart]
    marks[0, middle - 2 : middle + 3], marks[before], marks[-2, middle] = "1", "^", "H"
    marks[before, columns] = ","
    return marks, before, columns


def gaps(seed: int) -> Level:
    """A ridge with one plot to build on: in the gap that lies on the direct way."""
    chance = random.Random(f"{seed}/gaps")
    marks, row, columns = _ridge(chance, chance.randint(2, 3))
    marks[row, columns[1]] = "."
    waves = [{"raiders": 20, "repeat": 11, "gap": 30, "cavalry": chance.choice((0, 100))}]
    return _level("Gaps", marks, intruders=200, upgrades=False, gold={"start": 900}, waves=waves)


def guarded_gaps(seed: int) -> Level:
    """A ridge with three plots in a line through every gap, and gold enough for them all."""
    marks, row, columns = _ridge(random.Random(f"{seed}/guarded gaps"), 3)
    marks[row - 1 : row + 2, columns] = "."
    waves = [{"raiders": 24, "repeat": 11, "gap": 30, "cavalry": 0}]
    keys = {"intruders": 200, "towers": ("arrow", "stone", "decoy"), "gold": {"start": 2500}}
    return _level("Guarded gaps", marks, waves=waves, **keys)


def wilds(seed: int, mode: Mode = Mode.SIEGE, sides: tuple[int, int] = (10, 13)) -> Level:
    """Rock, water and wood strewn round a house, with every piece on offer."""
    chance = random.Random(f"{seed}/wilds")
    while True:
        rows, columns = chance.randint(*sides), chance.randint(*sides)
        marks = np.array([chance.choices(".,^~T-", (50, 30, 6, 7, 4, 3), k=columns) for _ in range(rows)])
        row, column = rows // 2 + chance.randint(-1, 1), columns // 2 + (2 if mode == Mode.ESCORT else 0)
        marks[row - 1 : row + 2, column - 1 : column + 2] = ","
        marks[row, column] = "H"
        marks[chance.randrange(rows), 0], marks[chance.randrange(rows), -1] = "1", "2"
        marks[0, chance.randrange(3, columns - 1)], marks[-1, chance.randrange(3, columns - 1)] = "3", "4"
        keys: dict[str, Any] = {
            "intruders": 70,
            "towers": ALL_PIECES,
            "gold": {"start": 450, "per_minute": 70},
            "waves": [{"raiders": 16, "repeat": 9, "growth": 2, "gap": 30}, {"raiders": 30, "gap": 70}],
        }
        if mode == Mode.ESCORT:
            keys = {"mode": mode, "intruders": 12, "gold": {"start": 260, "per_minute": 50}}
            keys["waves"] = [{"villagers": 5, "gates": [1], "raiders": 7, "repeat": 6, "gap": 50}]
        try:
            return _level("Wilds", marks, **keys)
        except ValidationError:  # an entry is cut off, or too far
            continue


def far_corners() -> Level:
    """The largest map, with raiders from two of its corners."""
    marks = np.full((25, 25), ".")
    marks[0, 0], marks[-1, -1], marks[12, 12] = "1", "2", "H"
    return _level("Far corners", marks, waves=[{"raiders": 20, "repeat": 11}])
