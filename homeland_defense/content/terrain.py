"""What a map is made of. A map is a grid of plots, indexed [row, column] from its north-west corner."""

from enum import IntEnum

CELLS_PER_PLOT = 3


class Terrain(IntEnum):
    """The order matters: everything up to HOUSE can be walked on."""

    GRASS = 0
    PLOT = 1
    FORD = 2
    BRIDGE = 3
    YARD = 4
    HOUSE = 5
    WATER = 6
    ROCK = 7
    FOREST = 8
    WALL = 9

    @property
    def walkable(self) -> bool:
        return self <= Terrain.HOUSE
