"""Panels, buttons and the rest. Each call draws one, and registers it if it can be pressed."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, NamedTuple

import arcade
from arcade import Texture
from arcade.types import Color

from homeland_defense.ui.kit import theme
from homeland_defense.ui.kit.box import Box
from homeland_defense.ui.kit.canvas import DESIGN_WIDTH, Canvas
from homeland_defense.ui.kit.controls import Action, Control, Controls
from homeland_defense.ui.kit.keys import KeyMap
from homeland_defense.ui.kit.lettering import text_width
from homeland_defense.ui.kit.theme import Face, faded, mix

Style = Literal["plain", "primary", "danger", "quiet"]

_BUTTONS: dict[Style, tuple[Color, Color, Color]] = {  # fill, border, lettering
    "plain": (theme.CARD, theme.RULE, theme.TEXT),
    "primary": (theme.AMBER, mix(theme.AMBER, theme.WHITE, 0.45), theme.PANEL),
    "danger": (mix(theme.CRIMSON, theme.PANEL, 0.2), theme.CRIMSON, theme.WHITE),
    "quiet": (theme.PANEL, theme.PANEL, theme.MUTED),
}


class _Part(NamedTuple):
    quads: bytes
    texts: list[str]
    controls: list[Control]
    covers: list[Box]


def cap_width(key: str) -> float:
    return max(20, text_width(key, 12, Face.HEAVY) + 11)


class Ui(Canvas):
    keys: KeyMap  # the screen that is being composed sets this, and `controls`

    def __init__(self, window: arcade.Window) -> None:
        self.controls = Controls()
        self._parts: dict[str, _Part] = {}  # of this frame
        self._turns = 0
        super().__init__(window)

    def begin(self, unhurried: bool = False, turns: int = 1) -> None:
        """In an `unhurried` frame, only so many `turns` of the last frame's parts are composed anew."""
        self._kept, self._parts = self._parts if unhurried else {}, {}
        names = [*self._kept]
        for _ in range(turns if names else 0):
            self._turns += 1
            self._kept.pop(names[self._turns % len(names)], None)
        super().begin()
        self.controls.clear()

    def forget(self) -> None:
        super().forget()
        self._kept, self._parts = {}, {}

    def part(self, name: str, compose: Callable[..., object], *arguments: object) -> None:
        """Call `compose(ui, *arguments)`, or repeat what it made a few frames ago: a panel need not keep pace."""
        quads, controls = self._quads, self.controls
        if part := self._kept.get(name):
            quads.append(part.quads)
            self.texts += part.texts
            controls.all += part.controls
            controls.covers += part.covers
        else:
            a, b, c, d = len(quads), len(self.texts), len(controls.all), len(controls.covers)
            compose(self, *arguments)
            part = _Part(b"".join(quads[a:]), self.texts[b:], controls.all[c:], controls.covers[d:])
        self._parts[name] = part

    def control(self, control: Control, radius: float = 8) -> bool:
        """Register a control that the caller draws, ring it if it has the focus, and say if it is lit."""
        controls = self.controls
        controls.all.append(control)
        focused = controls.focus_shown and controls.focus == control.label
        if focused:
            self.rect(control.box.inset(-4), theme.CLEAR, radius + 4, theme.WHITE, 2)
        return control.enabled and (focused or control.box.contains(*controls.pointer))

    def modal(self) -> None:
        """Dim all that is drawn so far, and put it out of reach."""
        self.controls.clear()
        self.controls.covers.append(self.screen)
        self.rect(self.screen.inset(-2), faded(theme.WELL, 0.66))

    def panel(self, box: Box, radius: float = 10) -> None:
        self.controls.covers.append(box)
        foot = min(box.height, 56)  # the rest of the shadow would be paid for and then covered
        shadow = Box(box.x, box.bottom + 4 - foot, box.width, foot)
        self.rect(shadow, faded(theme.WELL, 0), radius, fade_to=faded(theme.WELL, 0.65), blur=12)
        self.rect(box, theme.PANEL, radius, theme.RULE)

    def notice(self, text: str, opacity: float, y: float) -> None:
        room = DESIGN_WIDTH - 120
        box = Box.around(self.screen.center_x, y, min(text_width(text, 15, Face.BOLD), room) + 44, 38)
        self.rect(box, faded(theme.TEXT, opacity), 19, faded(theme.PANEL, opacity))
        self.text(text, *box.center, 15, faded(theme.PANEL, opacity), Face.BOLD, "center", max_width=room)

    def rule(self, x: float, y: float, width: float = 1, height: float = 1) -> None:
        self.rect(Box(x, y, width, height), theme.RULE)

    def card(
        self,
        label: str,
        box: Box,
        action: Action,
        *,
        selected: bool = False,
        enabled: bool = True,
        accent: Color = theme.BRIGHT_TEAL,
        hotkey: int | None = None,
        default: bool = False,
    ) -> None:
        """A surface to press, whose contents the caller draws. A selected card has a thick border."""
        lit = self.control(Control(label, box, action, enabled, hotkey, default))
        fill = mix(theme.CARD, accent, 0.12) if selected else theme.CARD
        fill = mix(fill, theme.WHITE, 0.06) if lit else fill if enabled else mix(fill, theme.PANEL, 0.6)
        self.rect(box, fill, 8, accent if selected else theme.RULE if lit else None, 2 if selected else 1)

    def button(
        self,
        label: str,
        box: Box,
        action: Action,
        style: Style = "plain",
        *,
        text: str | None = None,
        icon: str | None = None,
        size: float = 16,
        enabled: bool = True,
        hotkey: int | None = None,
        default: bool = False,
        sound: str | None = "click",
    ) -> None:
        """`text` is shown in place of the label; pass "" for a button with only an icon."""
        lit = self.control(Control(label, box, action, enabled, hotkey, default, sound))
        fill, border, ink = _BUTTONS[style]
        if not enabled:
            fill, border, ink = (
                mix(theme.CARD, theme.PANEL, 0.5),
                theme.CARD,
                mix(theme.MUTED, theme.CARD, 0.4),
            )
        elif lit:
            fill = mix(fill, theme.WHITE, 0.22 if style == "primary" else 0.09)
        self.rect(box, mix(fill, theme.WHITE, 0.04), 8, border, fade_to=mix(fill, theme.WELL, 0.1))
        shown = label if text is None else text
        width = text_width(shown, size, Face.HEAVY)
        lead = 0 if icon is None else size * (1.5 if shown else 1)
        left = box.center_x - (width + lead) / 2
        if icon:
            self.icon(icon, left + size / 2, box.center_y, size, ink)
        self.text(shown, left + lead, box.center_y, size, ink, Face.HEAVY)

    def segmented(
        self,
        box: Box,
        labels: Sequence[str],
        chosen: int | None,
        choose: Callable[[int], object],
        size: float = 14,
        enabled: bool = True,
        pictures: Sequence[Texture | None] = (),
    ) -> None:
        """A choice that has a picture shows it in place of its label."""
        self.rect(box, theme.WELL, 8)
        for index, (label, cell) in enumerate(zip(labels, box.inset(3).columns(len(labels), 2), strict=True)):
            lit = self.control(Control(label, cell, partial(choose, index), enabled), 6)
            if index == chosen or lit:
                self.rect(cell, theme.TEXT if index == chosen else theme.CARD, 6)
            ink = theme.PANEL if index == chosen else theme.TEXT if lit else theme.MUTED
            if pictures and (picture := pictures[index]):
                self.image(picture, cell)
            else:
                self.text(label, *cell.center, size, ink, Face.HEAVY, "center", max_width=cell.width)

    def toggle(self, label: str, box: Box, on: bool, change: Callable[[bool], object]) -> None:
        """The label on the left and a switch on the right."""
        lit = self.control(Control(label, box, partial(change, not on)))
        switch = Box(box.right - 52, box.center_y - 12, 46, 24)
        self.text(label, box.x + 6, box.center_y, 16, theme.WHITE if lit else theme.TEXT, Face.BOLD)
        self.caption("on" if on else "off", switch.x - 10, box.center_y, align="right")
        self.rect(switch, theme.TEAL if on else theme.WELL, 12, theme.RULE)
        self.circle(
            switch.right - 12 if on else switch.x + 12, box.center_y, 9, theme.TEXT if on else theme.MUTED
        )

    def slider(self, label: str, box: Box, share: float, change: Callable[[float], object]) -> None:
        """A value from 0 to 1, in twentieths."""

        def slide(to: float) -> None:
            stepped = round(min(max(to, 0), 1) * 20) / 20
            if stepped != share:
                change(stepped)

        lit = self.control(Control(label, box, slide=slide, nudge=lambda way: slide(share + way / 20)))
        self.bar(Box(box.x, box.center_y - 4, box.width, 8), share, theme.TEAL)
        knob = box.x + 9 + share * (box.width - 18)
        self.circle(knob, box.center_y, 10, theme.WHITE if lit else theme.TEXT, theme.PANEL)

    def bar(self, box: Box, share: float, color: Color, ticks: int = 0) -> None:
        self.rect(box, theme.WELL, box.height / 2)
        if share > 0:
            filled = box._replace(width=max(3, round(box.width * min(share, 1))))
            self.rect(filled, mix(color, theme.WHITE, 0.16), box.height / 2, fade_to=color)
        for tick in range(1, ticks):
            self.rect(Box(box.x + box.width * tick / ticks, box.y, 1.5, box.height), theme.PANEL)

    def keycap(self, key: str, x: float, y: float) -> float:
        """A key, from `x` rightwards and centred on `y`. Returns the x at which it ends."""
        cap = Box(x, y - 11, cap_width(key), 20)
        self.rect(cap.moved(0, 2), mix(theme.TEXT, theme.PANEL, 0.45), 4)
        self.rect(cap, theme.TEXT, 4)
        self.text(key, *cap.center, 12, theme.PANEL, Face.HEAVY, "center")
        return cap.right

    def key_hint(self, action: str, right: float, y: float) -> float:
        """The cap of an action's key, if it has one, ending at `right`. Returns the x at which it begins."""
        if cap := self.keys.cap(action):
            right -= cap_width(cap)
            self.keycap(cap, right, y)
        return right

    def coin(self, x: float, y: float, radius: float) -> None:
        self.circle(x, y + radius * 0.14, radius, mix(theme.AMBER, theme.WELL, 0.35))
        self.circle(x, y, radius, mix(theme.AMBER, theme.WELL, 0.14), theme.AMBER, radius * 0.3)
        self.icon("spark", x, y, radius * 1.15, mix(theme.AMBER, theme.WHITE, 0.6))

    def crest(self, x: float, y: float, size: float, color: Color = theme.TEAL, emblem: str = "keep") -> None:
        self.icon("shield", x, y, size, theme.TEXT)
        self.icon("shield", x, y, size * 0.84, color)
        self.icon(emblem, x, y - size * 0.05, size * 0.46, theme.TEXT)

    def stars(self, x: float, y: float, size: float, earned: int, total: int = 3) -> None:
        """A row centred on the point. A star not yet earned is hollow."""
        for index in range(total):
            at = x + (index - (total - 1) / 2) * size * 1.1
            self.icon(
                "star", at, y, size, theme.AMBER if index < earned else mix(theme.RULE, theme.MUTED, 0.3)
            )
            if index >= earned:
                self.icon("star", at, y + size * 0.01, size * 0.66, theme.PANEL)
