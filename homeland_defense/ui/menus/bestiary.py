"""Raiders and towers, with the numbers that the rules use."""

import math
from collections.abc import Sequence
from functools import partial

from arcade.types import Color

from homeland_defense.content.level import Level
from homeland_defense.content.rule_set import Kind, Weapon, shipped_rules
from homeland_defense.content.rules import Mode, Role
from homeland_defense.content.terrain import CELLS_PER_PLOT
from homeland_defense.ui.field import looks
from homeland_defense.ui.kit import Box, Face, Ui, text_width, theme
from homeland_defense.ui.menu_kit.menu import Menu
from homeland_defense.ui.menu_kit.widgets import Pager, mode_tabs
from homeland_defense.ui.odds import accent, compose_odds
from homeland_defense.ui.shell.screen import Screen
from homeland_defense.ui.words import ambush_terms, counted, weakness

_WEAPONS_ON_A_PAGE, _WEAPONS_IN_A_ROW = 6, 3
_KINDS_IN_A_ROW = 5


class BestiaryScreen(Menu):
    """Of one level or, with none, of the standard rules."""

    def __init__(self, back_to: Screen, level: Level | None = None) -> None:
        super().__init__(back_to)
        self._rules = rules = level.rules if level else shipped_rules()
        self._mode = level.mode if level else Mode.SIEGE
        self._kinds = level.kinds if level else rules.kinds
        self._towers = level.offered if level else rules.buildable
        self._weapons = level.weapons if level else [w for t in self._towers for w in (t, *t.upgrades)]
        self._pager = Pager(_WEAPONS_ON_A_PAGE)

    def compose(self, ui: Ui) -> None:
        room = self.heading(ui, "Bestiary", "These numbers hold against every opponent, at every difficulty.")
        rules, kinds = self._rules, self._kinds
        mode_tabs(ui, room.right, room, mode := self._mode, partial(setattr, self, "_mode"))
        columns = len(kinds) if len(kinds) <= _KINDS_IN_A_ROW else math.ceil(len(kinds) / 2)
        for kind, box in zip(kinds, room._replace(height=138).grid(len(kinds), columns, 12), strict=True):
            _raider(ui, kind, box, weakness(kind, self._towers, mode))
        shown = self._pager.compose(ui, self._weapons, Box(room.right - 380, room.y - 61, 144, 40))
        places = Box(room.x, room.y + 150, room.width, 424).grid(_WEAPONS_ON_A_PAGE, _WEAPONS_IN_A_ROW, 12)
        for weapon, box in zip(shown, places, strict=False):
            _weapon(ui, weapon, box)
            _effect(ui, weapon, Box(box.x + 16, box.y + 152, box.width - 32, 44), kinds, mode)
        terms = (
            f"A tower takes {rules.build_seconds:g} s to build, and makes the next of its kind "
            f"{rules.price_rise_percent}% dearer. {counted(rules.sales_per_wave, 'tower')} and any palisades "
            f"can be sold each wave, for {rules.refund_percent}% of the cost. "
            f"A raider gives up after {rules.stall_steps} steps."
        )
        ambush = ambush_terms(self._weapons)
        ui.text(ambush, room.center_x, room.bottom - 13, 14, theme.BRIGHT_TEAL, Face.BOLD, "center")
        ui.text(terms, room.center_x, room.bottom + 8, 14, align="center")


def _portrait(ui: Ui, subject: Kind | Weapon, box: Box, color: Color) -> None:
    ui.rect(box, theme.mix(theme.CARD, color, 0.2), 8)
    ui.circle(*box.center, box.width * 0.43, theme.faded(color, 0.16))
    ui.image(looks.icon(subject), box.inset(box.width / 13))


def _raider(ui: Ui, kind: Kind, box: Box, feared: str) -> None:
    """In a narrow card the facts go under the portrait, and in a low one there is room only for the speed."""
    body, wide = kind.body, box.width > 500
    side = 118 if wide else 44
    ui.panel(box)
    _portrait(ui, kind, Box(box.x + 10, box.y + 10, side, side), theme.ROSE)
    x, right = box.x + side + (26 if wide else 18), box.right - 10
    y = box.y + (30 if wide else 22)
    ui.text(body.title, x, y, 23 if wide else 18, face=Face.SERIF, max_width=right - x)
    speed = f"{body.speed / CELLS_PER_PLOT:.2f} plots a second"
    ui.text(speed, x, y + (28 if wide else 22), 14, theme.MUTED, max_width=right - x)
    if box.height > 100:
        left, top = (x, box.y + 74) if wide else (box.x + 12, box.y + 62)
        story = body.blurb or f"Has most to fear from {feared}."
        ui.paragraph(story, Box(left, top, right - left, box.bottom - top - 4), 14 if wide else 13)


def _weapon(ui: Ui, weapon: Weapon, box: Box) -> None:
    arms = weapon.arms
    color, upgrade = accent(weapon), weapon != weapon.base
    ui.panel(box)
    _portrait(ui, weapon, Box(box.x + 10, box.y + 10, 118, 132), color)
    x, right = box.x + 144, box.right - 16
    ui.caption(f"{weapon.base.word} upgrade" if upgrade else arms.role.word, x, box.y + 24, color)
    price = f"+{arms.price}" if upgrade else str(arms.price or "free")
    ui.text(price, right, box.y + 24, 17, theme.AMBER, Face.HEAVY, "right")
    ui.coin(right - text_width(price, 17, Face.HEAVY) - 13, box.y + 23, 8)
    ui.text(arms.title, x, box.y + 50, 23, face=Face.SERIF, max_width=right - x)
    ui.paragraph(arms.blurb, Box(x, box.y + 62, right - x + 8, 50), 12, theme.MUTED)
    for (caption, value), offset in zip(_facts(weapon).items(), (0, 92, 164), strict=False):
        ui.caption(caption, x + offset, box.y + 121)
        ui.text(value, x + offset, box.y + 138, 15, face=Face.HEAVY)


def _facts(weapon: Weapon) -> dict[str, str]:
    arms = weapon.arms
    reach, reload = f"{arms.range / CELLS_PER_PLOT:.2f} plots", f"{arms.reload:g} s"
    match arms.role:
        case Role.PALISADE:
            return {"Strength": str(arms.health), "One raider": "chops it down in:"}
        case Role.DECOY:
            return {"Seems to reach": reach}
        case Role.TRAP:
            return {"Strikes": f"up to {arms.victims}", "Reload": reload}
        case Role.COMPANY:
            return {"Range": reach, "Reload": reload, "March": f"{arms.speed / CELLS_PER_PLOT:.2g} plot/s"}
    return {"Range": reach, "Reload": reload, "Ambush": f"{arms.ambush_reload:.1f} s"}


def _effect(ui: Ui, weapon: Weapon, box: Box, kinds: Sequence[Kind], mode: Mode) -> None:
    if weapon.arms.role == Role.DECOY:
        ui.text("It harms nobody. Their fear does the work.", *box.center, 14, theme.MUTED, align="center")
    elif weapon.arms.role == Role.PALISADE:
        for kind, cell in zip(kinds, box.columns(len(kinds)), strict=True):
            ui.image(looks.icon(kind), Box.around(cell.center_x, cell.y + 14, 28, 28))
            seconds = f"{max(1, weapon.arms.health / kind.body.chops):.0f} s"
            ui.text(seconds, cell.center_x, cell.y + 38, 14, face=Face.HEAVY, align="center")
    else:
        compose_odds(ui, box, weapon, kinds, mode, 14)
