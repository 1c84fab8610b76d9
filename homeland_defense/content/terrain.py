"""What a map is made of. A map is a grid of plots, indexed [row, column] from its north-west corner."""

from enum import IntEnum

CELLS_PER_PLOT = 3


class Terrain(IntEnum):
    GRASS = 0
    PLOT = 1
    YARD = 2
    HOUSE = 3
    WATER = 4
    ROCK = 5
    FOREST = 6

    @property
    def walkable(self) -> bool:
        return self <= Terrain.HOUSE
