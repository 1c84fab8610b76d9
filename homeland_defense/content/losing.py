"""Whether a level could be lost at all, even with nothing built."""

import numpy as np

from homeland_defense.content.geometry import STRAIGHT, distances_home
from homeland_defense.content.level import Level
from homeland_defense.content.rules import Mode
from homeland_defense.content.terrain import CELLS_PER_PLOT, Terrain


def why_it_cannot_be_lost(level: Level) -> str | None:
    """It counts on the quickest raiders and the nearest entries. An escort can always be lost by standing still."""
    if level.mode != Mode.SIEGE:
        return None
    needed = f"the house falls only when {level.intruders:,} are in"
    if level.raids < level.intruders:
        return f"its waves have {level.raids:,} raiders in all, and {needed}"
    wading = any(kind.body.wades for kind in level.kinds) & (level.terrain == Terrain.WATER)
    distance, _ = distances_home(np.where(wading, Terrain.FORD, level.terrain), level.drawn.house)
    rows, columns = level.terrain.shape
    by_plot = distance.reshape(rows, CELLS_PER_PLOT, columns, CELLS_PER_PLOT).min(axis=(1, 3)) / STRAIGHT
    walks = {entry: min(by_plot[plot] for plot in plots) for entry, plots in level.drawn.entries.items()}
    in_time = 0
    for second, wave in level.schedule:
        speed = max(level.rules.raiders[kind].speed for kind, (_, most) in wave.shares.items() if most)
        walk = min(walks[entry] for entry in level.entries_of(wave)) / speed
        setting_out = second + np.arange(wave.raiders) * wave.spread / wave.raiders
        in_time += int(np.count_nonzero(setting_out + walk <= level.seconds))
    if in_time < level.intruders:
        return (
            f"at most {in_time:,} raiders can reach the house before the match ends at {level.seconds:g} s, "
            f"and {needed}; give the last wave a longer gap"
        )
    return None
