"""Words over the forest: the tutorial's prompts, a level's brief, and the banners."""

import math

from arcade import key

from homeland_defense.ui.kit import Box, Face, Ui, text_width, theme
from homeland_defense.ui.kit.canvas import LINE_SPACING
from homeland_defense.ui.kit.lettering import wrapped
from homeland_defense.ui.kit.widgets import cap_width
from homeland_defense.ui.match import widgets
from homeland_defense.ui.match.layout import Layout
from homeland_defense.ui.match.tutorial import Tutorial

SIZE = 13


def _height(text: str, width: float) -> float:
    return len(wrapped(text, width, SIZE)) * SIZE * LINE_SPACING


def brief(ui: Ui, corner: Box, title: str, text: str) -> None:
    """Clicks pass through it, since on some maps it overhangs the field."""
    inner = corner.inset(widgets.PAD, 0)
    box = corner._replace(height=40 + _height(text, inner.width))
    ui.rect(box, theme.faded(theme.PANEL, 0.92), 10, theme.DEEP_VIOLET)
    widgets.heading(ui, box, title, theme.VIOLET)
    ui.paragraph(text, Box(inner.x, box.y + 31, inner.width, 200), SIZE)


def prompt(ui: Ui, corner: Box, tutorial: Tutorial, seconds: float) -> None:
    if (step := tutorial.step) is None:
        return
    inner, text = corner.inset(widgets.PAD, 0), ui.keys.worded(step.text)
    box = corner._replace(height=72 + _height(text, inner.width))
    ui.panel(box)
    ui.rect(box, theme.CLEAR, 10, theme.AMBER, 2)
    ui.text(step.title, inner.x, box.y + 20, 18, theme.AMBER, Face.SERIF)
    ui.caption(f"{tutorial.number + 1}/{len(tutorial.steps)}", inner.right, box.y + 20, align="right")
    y = ui.paragraph(text, Box(inner.x, box.y + 35, inner.width, 200), SIZE) + 4
    if step.done is None:
        ui.button(
            "Go on",
            Box(inner.x, y, 110, 26),
            tutorial.go_on,
            "primary",
            text="Go on (Enter)",
            size=12.5,
            hotkey=key.ENTER,
        )
    elif tutorial.holding:
        ui.text("The match waits for you.", inner.x, y + 13, 12, theme.MUTED)
    ui.button("Skip the lesson", Box(inner.right - 96, y, 102, 26), tutorial.skip, "quiet", size=12)
    for control in ui.controls.all:
        if control.label == tutorial.control:
            swell = 3 + round(2 * math.sin(seconds * 5))
            ui.rect(control.box.inset(-swell), theme.CLEAR, 8 + swell, theme.AMBER, 3)


def hint(ui: Ui, corner: Box, text: str, icon: str, action: str) -> None:
    """A line that ends with the key of an action."""
    width = text_width(text, 13, Face.BOLD) + cap_width(ui.keys.cap(action)) + 56
    box = Box.around(corner.center_x, corner.y + 14, width, 28)
    ui.rect(box, theme.faded(theme.PANEL, 0.9), 14, theme.AMBER)
    ui.icon(icon, box.x + 18, box.center_y, 11, theme.AMBER)
    ui.text(text, box.x + 31, box.center_y, 13, face=Face.BOLD)
    ui.key_hint(action, box.right - 15, box.center_y)


def paused(ui: Ui, corner: Box, text: str) -> None:
    hint(ui, corner, text, "pause", "pause")


def banner(ui: Ui, layout: Layout, text: str, strength: float) -> None:
    strength = round(strength, 1)
    box = Box.around(
        layout.dock.center_x, layout.screen.height * 0.2, text_width(text, 34, Face.SERIF) + 90, 64
    )
    ui.rect(box, theme.faded(theme.PANEL, 0.92 * strength), 12, theme.faded(theme.AMBER, strength), 2)
    ui.text(text, *box.center, 34, theme.faded(theme.TEXT, strength), Face.SERIF, "center")
