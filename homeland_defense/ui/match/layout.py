"""Where the field and the panels go, in design units. The panels never cover walkable ground."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from arcade.types import LRBT, Rect

from homeland_defense.content.drawn_map import read_map
from homeland_defense.content.terrain import Terrain
from homeland_defense.ui.field.projection import Numbers, Projection
from homeland_defense.ui.kit import Box

MARGIN, COLUMN, COMPASS = 10, 236, 102
NOTE_WIDTH, NOTE_HEIGHT, PARTY = 296, 170, 288
TOWER_CARD = 314  # the dock gives each tower so much, if it has the room


@dataclass(frozen=True)
class Layout:
    screen: Box
    top_bar: Box
    inspector: Box
    overlay: Box
    wave: Box
    dock: Box
    note: Box  # in whichever top corner the map leaves more of
    spare: Box  # the other corner
    projection: Projection  # y up

    @property
    def escort_dock(self) -> tuple[Box, Box]:
        """The towers' cards, and the villagers' card beside them."""
        width = min(self.dock.width, self.strip.width - 8 - PARTY)
        towers = self.dock._replace(x=self.strip.center_x - (width + 8 + PARTY) / 2, width=width)
        return towers, towers._replace(x=towers.right + 8, width=PARTY)

    def prefers_spare(self, x: Numbers, y: Numbers) -> bool:
        """Whether words in the spare corner would hide fewer of these points of the map than in the usual one."""
        across, up = self.projection.to_screen(x, y)
        high = self.screen.height - up < self.note.y + NOTE_HEIGHT
        usual, spare = ((high & (abs(across - box.center_x) < 190)).sum() for box in (self.note, self.spare))
        return bool(spare < usual)

    @property
    def open_ground(self) -> Rect:
        """Well clear of the panels; y up."""
        height = self.screen.height
        return LRBT(80, self.inspector.x - 80, height - self.dock.y + 60, height - self.top_bar.bottom - 120)

    @property
    def strip(self) -> Box:
        """The dock at its widest, from the compass to the column."""
        return self.dock._replace(x=COMPASS, width=self.wave.x - 8 - COMPASS)


@lru_cache(4)
def layout_for(screen: Box, drawing: str, towers: int) -> Layout:
    top_bar = Box(MARGIN, 8, screen.width - 2 * MARGIN, 48)
    left, top = screen.right - MARGIN - COLUMN, top_bar.bottom + 8
    wave = Box(left, screen.bottom - 8 - 142, COLUMN, 142)
    overlay = Box(left, wave.y - 8 - 58, COLUMN, 58)
    width = min(TOWER_CARD * towers, left - 8 - COMPASS)
    dock = Box(max(COMPASS, (left - width) / 2), screen.bottom - 8 - 80, width, 80)
    drawn = read_map(drawing)
    walkable = drawn.terrain <= Terrain.HOUSE
    rows, columns = np.nonzero(walkable)
    far_entry = min(sum(plot) for plots in drawn.entries.values() for plot in plots) == min(rows + columns)
    headroom = 36 if far_entry else 8  # for raiders who appear in the far corner
    ground = Box(MARGIN, top + headroom, left - 2 * MARGIN, dock.y - top - headroom)
    projection = Projection.around(
        walkable, ground.x, screen.height - ground.bottom, ground.width, ground.height
    )
    x, up = projection.to_screen(columns + 0.5, rows + 0.5)
    corners = [Box(at, top, NOTE_WIDTH, 0) for at in (MARGIN, left - 8 - NOTE_WIDTH)]
    note, spare = sorted(
        corners,
        key=lambda box: np.sum((abs(x - box.center_x) < 190) & (screen.height - up < top + NOTE_HEIGHT)),
    )
    return Layout(screen, top_bar, Box(left, top, COLUMN, 432), overlay, wave, dock, note, spare, projection)
