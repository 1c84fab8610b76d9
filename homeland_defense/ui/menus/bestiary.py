"""Raiders and towers, with the numbers that the rules use."""

from functools import partial

from arcade.types import Color

from homeland_defense.content.rule_set import Kind, Weapon, shipped_rules
from homeland_defense.content.rules import Mode
from homeland_defense.content.terrain import CELLS_PER_PLOT
from homeland_defense.ui import sprites
from homeland_defense.ui.kit import Box, Face, Ui, text_width, theme
from homeland_defense.ui.menu_kit.menu import Menu
from homeland_defense.ui.menu_kit.widgets import mode_tabs
from homeland_defense.ui.shell.screen import Screen
from homeland_defense.ui.words import WORDS, ambush_terms

_TOWERS = [weapon for weapon in shipped_rules().weapons if weapon.base == weapon]
_COLORS = dict(zip(_TOWERS, (theme.BRIGHT_TEAL, theme.AMBER), strict=True))


class BestiaryScreen(Menu):
    def __init__(self, back_to: Screen, mode: Mode = Mode.SIEGE) -> None:
        super().__init__(back_to)
        self._mode = mode

    def compose(self, ui: Ui) -> None:
        room = self.heading(ui, "Bestiary", "These numbers hold against every opponent, at every difficulty.")
        rules = shipped_rules()
        mode_tabs(ui, room.right, room, mode := self._mode, partial(setattr, self, "_mode"))
        for kind, box in zip(rules.kinds, room._replace(height=138).columns(2, 12), strict=True):
            _raider(ui, kind, box, mode)
        for tower, row in zip(_TOWERS, Box(room.x, room.y + 150, room.width, 424).rows(2, 12), strict=True):
            weapons = (tower, *tower.upgrades)
            for weapon, box in zip(weapons, row.columns(len(weapons), 12), strict=True):
                _weapon(ui, weapon, box, mode)
        terms = (
            f"A tower takes {rules.build_seconds:g} s to build, and makes the next of its kind "
            f"{rules.price_rise_percent}% dearer. One tower can be sold each wave, for {rules.refund_percent}% "
            f"of what it cost. A raider gives up after {rules.stall_steps} steps."
        )
        ui.text(
            ambush_terms(rules.weapons),
            room.center_x,
            room.bottom - 13,
            14,
            theme.BRIGHT_TEAL,
            Face.BOLD,
            "center",
        )
        ui.text(terms, room.center_x, room.bottom + 8, 14, align="center")


def _portrait(ui: Ui, name: str, box: Box, color: Color) -> None:
    ui.rect(box, theme.mix(theme.CARD, color, 0.2), 8)
    ui.circle(*box.center, box.width * 0.43, theme.faded(color, 0.16))
    ui.image(sprites.texture(f"icon/{name}"), box.inset(9))


def _chance(ui: Ui, label: str, chance: float, color: Color, row: Box) -> None:
    ink = theme.TEXT if chance >= 0.5 else theme.MUTED
    ui.text(label, row.x, row.center_y, 14, ink)
    ui.bar(Box(row.x + 96, row.center_y - 4, row.width - 144, 8), chance, color)
    ui.text(f"{chance:.0%}", row.right, row.center_y, 14, ink, Face.HEAVY, "right")


def _raider(ui: Ui, kind: Kind, box: Box, mode: Mode) -> None:
    body = kind.body
    ui.panel(box)
    _portrait(ui, kind.word, Box(box.x + 10, box.y + 10, 118, 118), theme.ROSE)
    x, width = box.x + 144, box.width - 162
    ui.text(body.title, x, box.y + 30, 23, face=Face.SERIF)
    ui.caption("Raider", x + width, box.y + 30, theme.ROSE, "right")
    ui.text(f"Covers {body.speed / CELLS_PER_PLOT:.2f} plots a second.", x, box.y + 58, 14, theme.MUTED)
    for tower in _TOWERS:
        row = Box(x, box.y + 78 + 24 * tower, width, 24)
        label = f"{'hurt by' if mode == Mode.ESCORT else 'falls to'} {tower.word}s"
        _chance(ui, label, tower.arms.harm(kind, mode), _COLORS[tower], row)


def _weapon(ui: Ui, weapon: Weapon, box: Box, mode: Mode) -> None:
    arms = weapon.arms
    color, upgrade = _COLORS[weapon.base], weapon != weapon.base
    ui.panel(box)
    _portrait(ui, weapon.word, Box(box.x + 10, box.y + 10, 118, 132), color)
    x, right = box.x + 144, box.right - 16
    ui.caption(f"{weapon.base.word} upgrade" if upgrade else "Tower", x, box.y + 24, color)
    price = f"+{arms.price}" if upgrade else str(arms.price)
    ui.text(price, right, box.y + 24, 17, theme.AMBER, Face.HEAVY, "right")
    ui.coin(right - text_width(price, 17, Face.HEAVY) - 13, box.y + 23, 8)
    ui.text(arms.title, x, box.y + 50, 23, face=Face.SERIF)
    ui.paragraph(arms.blurb, Box(x, box.y + 65, right - x + 6, 40), 13, theme.MUTED)
    facts = {
        "Range": f"{arms.range / CELLS_PER_PLOT:.2f} plots",
        "Reload": f"{arms.reload:g} s",
        "Ambush": f"{arms.ambush_reload:.1f} s",
    }
    for (caption, value), offset in zip(facts.items(), (0, 92, 164), strict=True):
        ui.caption(caption, x + offset, box.y + 118)
        ui.text(value, x + offset, box.y + 136, 15, face=Face.HEAVY)
    for kind in shipped_rules().kinds:
        _chance(
            ui,
            f"{WORDS[mode].hit} {kind.word}",
            arms.harm(kind, mode),
            color,
            Box(box.x + 16, box.y + 152 + 22 * kind, box.width - 32, 22),
        )
