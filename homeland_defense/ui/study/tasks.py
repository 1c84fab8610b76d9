"""How each task is put to people, in words and a picture."""

from functools import lru_cache
from typing import NamedTuple

import arcade
import numpy as np

from homeland_defense.content.level import Level
from homeland_defense.content.terrain import Terrain
from homeland_defense.research.study.studies import Design
from homeland_defense.storage.ratings import Task
from homeland_defense.ui.field import scenery
from homeland_defense.ui.kit import Box, Ui
from homeland_defense.ui.menu_kit.level_pictures import framed, pixels_of, zoomed
from homeland_defense.ui.menu_kit.menu import Menu

_TALK_MINUTES = 5  # the notice, the practice and the questions
_OBSERVING_MINUTES = 2
_GLADE = np.full((3, 3), Terrain.PLOT)
_SCENE = (  # sprite, and where it stands, in plots
    ("flag/0", 2.4, 0.7),
    ("mine/light", 0.7, 1.0),
    ("mine/heavy", 1.6, 1.3),
    ("mine/light", 2.4, 1.8),
    ("tank-thick/drive-6", 0.5, 2.1),
    ("tank-thin/drive-7", 1.6, 2.3),
)


class Wording(NamedTuple):
    title: str
    pitch: str  # for the organiser
    plan: str  # these three for participants
    practice: str
    round: str


WORDING: dict[Task, Wording] = {
    "siege": Wording(
        "Siege",
        "Each person defends the house against both opponents.",
        "You will build towers to defend a house against two computer opponents, and rate each of them.",
        "A short siege teaches you the controls. It is not rated, and its raiders are neither A nor B.",
        "Defend the house as well as you can, and watch how the raiders move. Three questions follow.",
    ),
    "escort": Wording(
        "Escort",
        "Each person leads villagers home past both opponents.",
        "You will lead villagers to safety past two computer opponents, and rate each of them.",
        "A short escort teaches you the controls. It is not rated, and its raiders are neither A nor B.",
        "Bring home as many villagers as you can, and watch how the raiders hunt. Three questions follow.",
    ),
    "observer": Wording(
        "Observer",
        "Each person watches two trained tank teams cross a minefield.",
        "You will watch two teams of computer-driven tanks cross a minefield, and rate each of them.",
        "Two crossings show you what to expect. They are not rated, and the team is neither A nor B.",
        "Watch ten crossings: how the tanks get past the mines and each other. Three questions follow.",
    ),
}


def minutes_needed(design: Design) -> int:
    return round(_TALK_MINUTES + 2 * (design.level.seconds / 60 if design.level else _OBSERVING_MINUTES))


def picture(ui: Ui, level: Level | None, box: Box) -> None:
    """Of the level, or with none, of the minefield."""
    if level:
        Menu.gallery.show(ui, level, box)
    else:
        ui.image(_minefield(pixels_of(ui, box)), box)


@lru_cache(maxsize=4)
def _minefield(size: tuple[int, int]) -> arcade.Texture:
    return framed(scenery.picture(_GLADE, size, zoomed(_GLADE.shape, size, 1.05), _SCENE))
