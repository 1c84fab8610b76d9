"""What can be pressed in the current frame, and which of those has the keyboard's focus."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from homeland_defense.ui.kit.box import Box, Point

Action = Callable[[], object]


@dataclass(slots=True)
class Control:
    """`label` is a control's identity from frame to frame, so it is unique on its screen."""

    label: str
    box: Box
    action: Action | None = None
    enabled: bool = True
    hotkey: int | None = None
    default: bool = False  # has the focus when its screen opens
    sound: str | None = "click"
    slide: Callable[[float], object] | None = None  # given the pointer's share of the box's width
    nudge: Callable[[int], object] | None = None  # given -1 or 1 by the left and right keys


class Controls:
    def __init__(self) -> None:
        self.all: list[Control] = []
        self.covers: list[Box] = []
        self.focus: str | None = None
        self.focus_shown = True
        self.pointer: Point = (-1, -1)

    def clear(self) -> None:
        self.all.clear()
        self.covers.clear()

    @property
    def usable(self) -> list[Control]:
        return [control for control in self.all if control.enabled]

    @property
    def focused(self) -> Control | None:
        return next((control for control in self.usable if control.label == self.focus), None)

    def at(self, x: float, y: float) -> Control | None:
        return next((control for control in reversed(self.all) if control.box.contains(x, y)), None)

    def cover(self, x: float, y: float) -> bool:
        """Whether the interface hides the scene at this point."""
        return self.at(x, y) is not None or any(box.contains(x, y) for box in self.covers)

    def focus_default(self) -> None:
        best = max(self.usable, key=lambda control: control.default, default=None)
        self.focus = best.label if best else None

    def focus_next(self, step: int) -> None:
        labels = [control.label for control in self.usable]
        if self.focus in labels:
            self.focus = labels[(labels.index(self.focus) + step) % len(labels)]
        elif labels:
            self.focus = labels[0 if step > 0 else -1]

    def focus_towards(self, across: int, down: int) -> None:
        """Move to the nearest control that way, preferring those in line with the focused one."""
        if (focused := self.focused) is None:
            return
        here = focused.box

        def gaps(box: Box) -> Point:
            gap_x = max(box.x - here.right, here.x - box.right)
            gap_y = max(box.y - here.bottom, here.y - box.bottom)
            return (gap_x, gap_y) if across else (gap_y, gap_x)

        def distance(control: Control) -> float:
            ahead, aside = gaps(control.box)
            return ahead + 4 * max(aside, 0) + 0.01 * math.dist(control.box.center, here.center)

        ahead = [
            control
            for control in self.usable
            if (control.box.center_x - here.center_x) * across + (control.box.center_y - here.center_y) * down
            > 0
            and gaps(control.box)[0] > -2
        ]
        self.focus = min(ahead, key=distance, default=focused).label
