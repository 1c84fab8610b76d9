"""The next wave's panel, its banners at the forest's edge, and the compass that gives sides their names."""

import math
from collections.abc import Callable
from functools import cache, partial

import numpy as np

from homeland_defense.content.rule_set import Kind
from homeland_defense.match.match import Preview
from homeland_defense.sim.state.commands import Command, Order, Refusal
from homeland_defense.ui.field import marks
from homeland_defense.ui.field.projection import ACROSS, DOWN
from homeland_defense.ui.kit import Box, Face, Ui, text_width, theme
from homeland_defense.ui.match import widgets
from homeland_defense.ui.match.session import Session
from homeland_defense.ui.words import WORDS, clock, listed

SOON = 8  # seconds before a wave at which its pointers come to full strength
LONGEST_SIDES = 26  # letters that the panel has room for


def sides(session: Session, preview: Preview) -> str:
    """Compass names, unless they are too long or two entries share one."""
    drawn = session.match.level.drawn
    names = [*map(drawn.entry_name, preview.entries)]
    if len(set(names)) > 3:
        return "every side"
    told = f"the {listed(names)}"
    return told if len(set(names)) == len(names) and len(told) <= LONGEST_SIDES else "the red pointers"


def panel(ui: Ui, box: Box, session: Session, button: Callable[[Ui, Box], None]) -> None:
    match, preview, inner = session.match, session.preview, box.inset(widgets.PAD, 0)
    ui.panel(box)
    if preview is None:
        ui.caption("Last wave", inner.x, box.y + 19, theme.ROSE)
        ui.text(WORDS[match.level.mode].last_task, *box.center, 20, face=Face.SERIF, align="center")
        ui.text(
            f"{clock(math.ceil(match.seconds_left))} to go",
            box.center_x,
            box.center_y + 26,
            14,
            theme.MUTED,
            align="center",
        )
        return
    total = "" if match.level.endless else f" of {len(match.level.schedule)}"
    ui.caption(f"Wave {preview.number}{total}", inner.x, box.y + 16, theme.ROSE)
    ui.text(
        f"in {clock(math.ceil(preview.seconds))}", inner.right, box.y + 16, 15, face=Face.HEAVY, align="right"
    )
    ui.text(f"From {sides(session, preview)}", inner.x, box.y + 34, 13.5, max_width=inner.width)
    row = Box(inner.x, box.y + (51 if preview.settled else 45), inner.width, 38)
    if not preview.settled:
        note = f"May change with how wave {match.waves} fares"
        ui.text(note, inner.x, box.y + 93, 11.5, theme.AMBER, max_width=inner.width)
    comers: list[tuple[Kind | str, int]] = [*preview.mix.items()]
    if session.escort:
        comers.append(("villager", preview.villagers))
    for (who, count), cell in zip(comers, row.columns(len(comers)), strict=True):
        _comer(ui, cell, who, count, named=not session.escort and len(comers) <= 2)
    button(ui, Box(box.x + 8, box.bottom - 39, box.width - 16, 32))


def _comer(ui: Ui, cell: Box, who: Kind | str, count: int, named: bool) -> None:
    """How many of one kind will come: beside its portrait or, in a narrow cell, under it."""
    ground, ink = (widgets.MEADOW, theme.TEXT) if count else (theme.CARD, theme.MUTED)
    if cell.width < 44 + text_width(str(count).zfill(2), 18, Face.HEAVY):
        widgets.portrait(ui, who, cell.center_x, cell.y + 12, min(14, cell.width / 2), ground)
        ui.text(str(count), cell.center_x, cell.y + 35, 13, ink, Face.HEAVY, "center")
        return
    widgets.portrait(ui, who, cell.x + 19, cell.center_y, 19, ground)
    ui.text(str(count), cell.x + 44, cell.y + 11 if named else cell.center_y, 18, ink, Face.HEAVY)
    if named and isinstance(who, Kind):
        ui.text(who.word, cell.x + 44, cell.y + 29, 12, theme.MUTED, max_width=cell.width - 44)


def is_awaited(session: Session) -> bool:
    """Whether nothing will happen until the next wave, which can be called."""
    return session.field_is_clear and not session.match.quote(Command(Order.CALL_WAVE)).refusal


def call_button(ui: Ui, button: Box, session: Session, seconds: float) -> None:
    refusal, cost = session.match.quote(Command(Order.CALL_WAVE))
    awaited = is_awaited(session)
    if awaited:
        glow = round(0.55 + 0.3 * math.sin(seconds * 4), 1)
        ui.rect(button.inset(-2), theme.faded(theme.AMBER, glow), 10, blur=8)
    ui.card(
        "Call wave", button, partial(session.order, Order.CALL_WAVE), selected=awaited, accent=theme.AMBER
    )
    if refusal == Refusal.TOO_SOON:
        ui.text("Still mustering", *button.center, 13, theme.MUTED, align="center")
    else:
        ink = theme.AMBER if awaited else theme.TEXT
        ui.text("Call it early", button.x + 12, button.center_y, 14, ink, Face.HEAVY)
        right = ui.key_hint("call_wave", button.right - 7, button.center_y)
        widgets.price_tag(ui, -cost, right - 8, button.center_y, size=13)


def mark_entries(session: Session, seconds: float) -> None:
    preview, field = session.preview, session.field
    if preview and not session.match.over:
        urgent = preview.seconds < SOON or not len(field.raiders.afield)
        drawn = session.match.level.drawn
        ways_in = tuple(tuple(drawn.entries[entry]) for entry in preview.entries)
        marks.entries(field.painter, ways_in, field.home, seconds, 1.0 if urgent else 0.35)


def compass(ui: Ui, x: float, y: float) -> None:
    ui.circle(x, y, 40, theme.faded(theme.PANEL, 0.8), theme.RULE)
    for letter, (across, down) in _bearings().items():
        north = letter == "N"
        waist = (x - down * 4, y + across * 4), (x + down * 4, y - across * 4)
        ui.polygon([*waist, (x + across * 20, y + down * 20)], theme.TEXT if north else theme.RULE)
        ui.text(
            letter,
            x + across * 29,
            y + down * 29,
            12,
            theme.TEXT if north else theme.MUTED,
            Face.HEAVY,
            "center",
        )


@cache
def _bearings() -> dict[str, tuple[float, float]]:
    across, down = (np.array([ACROSS, DOWN]) / math.hypot(ACROSS, DOWN)).tolist()
    return {"S": (-across, down), "E": (across, down), "W": (-across, -down), "N": (across, -down)}
