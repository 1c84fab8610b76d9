"""The interface kit: drawing at any resolution, widgets, dialogs, and control by mouse or keyboard."""

from homeland_defense.ui.kit import theme
from homeland_defense.ui.kit.box import Box, Point
from homeland_defense.ui.kit.controls import Action, Control
from homeland_defense.ui.kit.dialog import Choice, Dialog
from homeland_defense.ui.kit.lettering import text_width
from homeland_defense.ui.kit.theme import Face
from homeland_defense.ui.kit.widgets import Ui

__all__ = [
    "Action",
    "Box",
    "Choice",
    "Control",
    "Dialog",
    "Face",
    "Point",
    "Ui",
    "text_width",
    "theme",
]
