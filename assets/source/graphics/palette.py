"""The materials of the models. Teal is the player's arrows, amber its stones, crimson the enemy."""

import numpy as np
from numpy.typing import NDArray
from PIL import ImageColor

Floats = NDArray[np.float64]
Colour = str | Floats

WOOD, DARK_WOOD, PLANK = "#B9844F", "#6B4630", "#DBB077"
STONE, DARK_STONE, PALE_STONE = "#CDC4AE", "#9F978A", "#DDD7C6"
STEEL, DARK_STEEL, PALE_STEEL, IRON = "#C9D4DF", "#66748A", "#EEF3F7", "#39414F"
TEAL, DARK_TEAL, PALE_TEAL = "#25A5A0", "#17787C", "#7FE3D6"
CRIMSON, DARK_CRIMSON, PALE_CRIMSON = "#D92F45", "#98203A", "#FF3A54"
AMBER, DARK_AMBER = "#F5AE35", "#B5731A"
CREAM, INK, OUTLINE = "#F6EAD0", "#1B232B", "#222A33"
SKIN, SLATE, PALE_SLATE, SOOT, LEAF = "#F0C29A", "#4F7189", "#9DB9C4", "#2E2826", "#6C9B58"
STRAW, DARK_STRAW, EARTH, SNOW = "#EBCB72", "#C99E4A", "#8C7350", "#F1F6FA"
FLAME, PALE_FLAME, BRICK = "#F2702E", "#FFD765", "#C08A62"
VIOLET, DEEP_VIOLET = "#C9B2FF", "#6B3FD6"


def rgb(colour: Colour) -> Floats:
    return np.array(ImageColor.getrgb(colour)) / 255 if isinstance(colour, str) else colour


def mix(first: Colour, second: Colour, share: float) -> Floats:
    return rgb(first) + (rgb(second) - rgb(first)) * share
