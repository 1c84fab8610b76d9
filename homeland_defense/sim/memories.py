"""What a warband remembers of each map between matches: a row for each belief that a raider still holds."""

import zlib

import numpy as np

from homeland_defense.content.level import Level
from homeland_defense.content.rule_set import MOST_MISSILES
from homeland_defense.sim.battle.memory import FAINT, SURE
from homeland_defense.sim.state.world import Belief
from memas_core.jit.records import Grid, Ints

MAP, RAIDER, PLOT, MISSILE, DREAD = COLUMNS = range(5)
MOST_ROWS = 500_000  # past which the maps that were met longest ago are forgotten


def no_memories() -> Ints:
    return np.zeros((0, len(COLUMNS)), np.int64)


def map_key(level: Level) -> int:
    """Places mean the same on any level with the same ground."""
    return zlib.crc32(np.array([*level.terrain.shape, *level.terrain.flat], np.uint8).tobytes())


def of_level(memories: Ints, level: Level) -> Ints:
    fits = (memories[:, PLOT] < len(level.plots)) & (memories[:, MISSILE] < len(level.rules.missiles))
    return memories[(memories[:, MAP] == map_key(level)) & fits]


def recall_into(beliefs: Grid[Belief], memories: Ints, level: Level, fielded: Ints) -> None:
    if len(memories):
        rows = of_level(memories, level)
        rows = rows[np.isin(rows[:, RAIDER], fielded)]
        places = np.searchsorted(fielded, rows[:, RAIDER]), rows[:, PLOT]
        beliefs["dread"][places], beliefs["missile"][places] = rows[:, DREAD], rows[:, MISSILE]


def remembered(beliefs: Grid[Belief], memories: Ints, level: Level, fielded: Ints) -> Ints:
    """`memories`, with the fielded raiders' rows for this map made anew from their beliefs."""
    key, own = map_key(level), np.asarray(beliefs)[: len(fielded)]
    raiders, plots = held = np.nonzero(abs(own["dread"]) >= FAINT)
    rows = np.transpose(
        [np.full(len(plots), key), fielded[raiders], plots, own["missile"][held], own["dread"][held]]
    )
    kept = (memories[:, MAP] != key) | ~np.isin(memories[:, RAIDER], fielded)
    return np.concatenate([memories[kept], rows], dtype=np.int64)[-MOST_ROWS:]


def check_memories(memories: Ints, raiders: int) -> None:
    """Raises ValueError if they are damaged."""
    if memories.dtype != np.int64 or memories.shape[1:] != (len(COLUMNS),) or len(memories) > MOST_ROWS:
        raise ValueError("its memories are damaged")
    if np.any(
        (memories < (0, 0, 0, 0, -SURE)) | (memories >= (2**32, raiders, 2**16, MOST_MISSILES, SURE + 1))
    ):
        raise ValueError("its memories are out of range")
