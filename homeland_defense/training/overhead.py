"""A plain picture of a match from above, which needs no window."""

import numpy as np

from homeland_defense.content.level import Level
from homeland_defense.content.terrain import CELLS_PER_PLOT, Terrain
from homeland_defense.sim.state.villagers import Whereabouts
from homeland_defense.sim.tick import MatchState
from memas_core.jit.records import Bytes

PIXELS = 12  # to a cell
GROUND = {
    Terrain.GRASS: (150, 180, 100),
    Terrain.PLOT: (172, 198, 118),
    Terrain.FORD: (140, 185, 200),
    Terrain.BRIDGE: (165, 130, 90),
    Terrain.YARD: (205, 180, 135),
    Terrain.HOUSE: (85, 110, 135),
    Terrain.WATER: (80, 140, 180),
    Terrain.ROCK: (130, 130, 125),
    Terrain.FOREST: (45, 90, 70),
    Terrain.WALL: (95, 95, 100),
}
TOWERS = (
    (20, 150, 140),
    (235, 165, 50),
    (235, 100, 30),
    (245, 220, 70),
    (60, 60, 60),
    (240, 240, 240),
)  # by missile
VILLAGER = (255, 255, 255)


def overhead_picture(level: Level, match: MatchState) -> Bytes:
    """[y, x, colour]. Raiders are shades of crimson, a darker one for each kind."""
    field, world = match.field, match.world
    ground = np.array([GROUND[terrain] for terrain in Terrain], np.uint8)[level.terrain]
    picture = ground.repeat(CELLS_PER_PLOT, 0).repeat(CELLS_PER_PLOT, 1)
    for tower in world.towers[: world.state.towers]:
        picture[tower.y, tower.x] = TOWERS[field.arms[tower.weapon].missile]
    cells, raiders = picture.reshape(-1, 3), world.raiders[world.afield[: world.state.afield]]
    cells[world.villagers["nearest"][world.villagers["status"] == Whereabouts.OUTSIDE]] = VILLAGER
    cells[raiders["nearest"]] = np.outer(0.75 ** raiders["kind"], (240, 45, 75))
    return picture.repeat(PIXELS, 0).repeat(PIXELS, 1)
