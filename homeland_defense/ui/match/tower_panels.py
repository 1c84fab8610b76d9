"""The tower cards, the little menu on a free plot, and the panel of a selected tower."""

import math
from functools import partial

from homeland_defense.content.rule_set import Weapon
from homeland_defense.content.rules import Priority, Role
from homeland_defense.content.terrain import CELLS_PER_PLOT
from homeland_defense.match.match import TowerView
from homeland_defense.sim.state.commands import Command, Order, Refusal
from homeland_defense.ui.field.painter import Plot, centre
from homeland_defense.ui.kit import Box, Control, Face, Ui, text_width, theme
from homeland_defense.ui.kit.keys import TOWER_ACTIONS, UPGRADE_ACTIONS
from homeland_defense.ui.match import piece_facts, widgets
from homeland_defense.ui.match.layout import Layout
from homeland_defense.ui.match.session import Session
from homeland_defense.ui.odds import accent

PRIORITY_WORDS = {
    Priority.SUREST: "Shoots the kind that it kills best.",
    Priority.FIRST: "Shoots whoever is nearest the house.",
    Priority.LAST: "Shoots whoever is farthest back.",
    Priority.CAPTAIN: "Shoots a captain, if one is in range.",
}
FACTS = 148  # the height of what every piece's panel begins with
SHEET = 236, 224  # the size of the description of a piece on offer
IN_HAND = SHEET[1] + 26  # the height of that panel
FULL_CARD, NAMED_CARD = 280, 135  # the least widths of a card with a tower's odds, and with its name
OFFER, OFFERS_IN_A_ROW = (50, 64), 5  # of the menu on a plot


def cards(ui: Ui, dock: Box, session: Session) -> None:
    """A card that is pointed at is described in full above the dock."""
    ui.panel(dock)
    offered = session.match.level.offered
    boxes = dict(zip(offered, dock.inset(6).columns(len(offered), 6), strict=True))
    explained = None
    for (weapon, card), action in zip(boxes.items(), TOWER_ACTIONS, strict=False):
        title, pick = weapon.arms.title, partial(session.pick, weapon)
        ui.card(title, card, pick, selected=session.armed == weapon, accent=accent(weapon))
        (_full_card if card.width >= FULL_CARD else _narrow_card)(ui, card, session, weapon, action)
        _ambush_offer(ui, card, session, weapon)
        if card.contains(*ui.controls.pointer) or ui.controls.focus == title:
            explained = weapon
    if explained is not None and explained != session.armed:
        x = min(
            max(boxes[explained].center_x - SHEET[0] / 2, dock.x + 120 * bool(session.undoable)),
            dock.right - SHEET[0],
        )
        above = Box(x, dock.y - 6 - SHEET[1], *SHEET)
        ui.rect(above, theme.PANEL, 10, accent(explained))
        _sheet(ui, above, session, explained, "On offer")
    if session.undoable:
        box = Box(dock.x, dock.y - 58, 112, 36)
        ui.button("Undo", box, session.undo, text="Undo      ", icon="undo", size=14, sound=None)
        ui.key_hint("undo", box.right - 10, box.center_y)


def in_hand(ui: Ui, room: Box, session: Session, weapon: Weapon) -> None:
    panel = room._replace(height=IN_HAND)
    ui.panel(panel)
    _sheet(ui, panel, session, weapon, "In hand")
    how = piece_facts.HOW_TO_PLACE.get(weapon.arms.role, "Click a plot to build it.")
    ui.text(how, panel.x + widgets.PAD, panel.bottom - 20, 13, theme.AMBER, Face.BOLD)


def _sheet(ui: Ui, panel: Box, session: Session, weapon: Weapon, heading: str) -> None:
    arms, inner = weapon.arms, panel.inset(widgets.PAD, 0)
    widgets.heading(ui, panel, heading, accent(weapon))
    _price(ui, session, weapon, inner.right, panel.y + 19, 14)
    _facts(ui, panel, session, weapon, None)
    ui.paragraph(arms.blurb, Box(inner.x, panel.y + FACTS, inner.width + 4, 50), 11.7, theme.MUTED)
    more = ""
    if arms.role == Role.COMPANY:
        more = f"Marches {arms.speed / CELLS_PER_PLOT:.2g} plots a second"
    elif arms.is_quicker_in_ambush:
        more = f"As an ambush, reloads in {arms.ambush_reload:.1f} s"
    ui.text(more, inner.x, panel.y + SHEET[1] - 16, 12, theme.BRIGHT_TEAL, Face.BOLD)


def _price(ui: Ui, session: Session, weapon: Weapon, right: float, y: float, size: float) -> None:
    if word := _price_word(session, weapon):
        ui.text(word, right, y, size, theme.BRIGHT_TEAL, Face.HEAVY, "right")
    else:
        price = session.price(weapon)
        widgets.price_tag(ui, price, right, y, price <= session.match.gold, size)


def _price_word(session: Session, weapon: Weapon) -> str:
    return "March" if session.mustered(weapon) else "" if weapon.arms.price else "Free"


def _price_width(session: Session, weapon: Weapon, size: float) -> float:
    word = _price_word(session, weapon)
    return text_width(word or str(session.price(weapon)), size, Face.HEAVY) + (0 if word else 1.1 * size)


def _full_card(ui: Ui, card: Box, session: Session, weapon: Weapon, action: str) -> None:
    left = card.x + 73
    widgets.tower_portrait(ui, weapon, Box(card.x + 5, card.y + 5, 58, 58))
    right = ui.key_hint(action, card.right - 9, card.y + 17) - 9
    room = right - left - _price_width(session, weapon, 15) - 4
    ui.text(weapon.arms.title, left, card.y + 17, 17, face=Face.SERIF, max_width=room)
    _price(ui, session, weapon, right, card.y + 17, 15)
    effect = Box(left, card.y + 30, card.width - 82, 34)
    if weapon.arms.role == Role.PALISADE:  # a card has no room to say what its figures mean
        ui.paragraph("A wall. Raiders go round it, or stop to chop it down.", effect, 12, theme.TEXT)
    else:
        piece_facts.compose_effect(ui, effect, weapon, session.match)


def _narrow_card(ui: Ui, card: Box, session: Session, weapon: Weapon, action: str) -> None:
    if card.width >= NAMED_CARD:
        widgets.tower_portrait(ui, weapon, Box(card.x + 5, card.y + 5, 44, 58))
        words = Box(card.x + 55, card.y + 5, card.width - 58, 40)
        end = ui.paragraph(weapon.arms.title, words, 14, face=Face.SERIF)
        if end < words.y + 28:  # the title took one line
            use = piece_facts.use_of(weapon, session.match)
            ui.text(use, words.x, end + 8, 12, theme.MUTED, max_width=words.width)
        right = ui.key_hint(action, card.right - 5, card.bottom - 14) - 6
    else:
        widgets.icon(ui, weapon, Box(card.x + 2, card.y + 4, card.width - 22, 44))
        ui.key_hint(action, card.right - 3, card.y + 13)
        right = card.center_x + _price_width(session, weapon, 13) / 2
    _price(ui, session, weapon, right, card.bottom - 12, 13)


def _ambush_offer(ui: Ui, card: Box, session: Session, weapon: Weapon) -> None:
    arms, affordable = weapon.arms, session.price(weapon) <= session.match.gold
    if not (len(session.field.raiders.afield) and affordable and arms.is_quicker_in_ambush):
        return
    full = card.width >= FULL_CARD
    text = f"Ambush now: reloads in {arms.ambush_reload:.1f} s, not {arms.reload:g}" if full else "Ambush now"
    width = text_width(text, 11.5, Face.HEAVY) + 18
    box = Box(card.x + 68 if full else card.center_x - width / 2, card.y - 23, width, 18)
    ui.rect(box, theme.BRIGHT_TEAL, 9, theme.PANEL)
    ui.text(text, *box.center, 11.5, theme.PANEL, Face.HEAVY, "center")


def _offer_boxes(layout: Layout, plot: Plot, count: int) -> list[Box]:
    """One or two stand beside the plot. More stand in rows above it or, near the top, below it."""
    x, up = layout.projection.to_screen(*centre(plot))
    y, clear = layout.screen.height - up, 0.45 * layout.projection.scale
    if count <= 2:
        return [Box.around(max(28, x + side * (clear + 26)), y - 42, *OFFER) for side in (-1, 1)[:count]]
    rows = math.ceil(count / OFFERS_IN_A_ROW)
    columns = math.ceil(count / rows)
    width, height = columns * (OFFER[0] + 4) - 4, rows * (OFFER[1] + 4) - 4
    left = min(max(4, x - width / 2), layout.inspector.x - 4 - width)
    top = y - clear - height if y - clear - height > layout.top_bar.bottom else y + clear
    return Box(left, top, width, height).grid(count, columns, 4)


def plot_menu(ui: Ui, layout: Layout, session: Session, plot: Plot) -> Weapon | None:
    """Returns the tower that the pointer is on."""
    lit, offered = None, session.match.level.offered
    for weapon, box in zip(offered, _offer_boxes(layout, plot, len(offered)), strict=True):
        build = partial(session.build, plot, weapon)
        if ui.control(Control(f"Build {weapon.arms.title} here", box, build, sound=None)):
            lit = weapon
        ui.rect(box, theme.CARD if lit == weapon else theme.PANEL, 8, accent(weapon), 1 + (lit == weapon))
        widgets.icon(ui, weapon, Box(box.x + 4, box.y + 4, 42, 40))
        _price(ui, session, weapon, box.center_x + _price_width(session, weapon, 12) / 2, box.bottom - 11, 12)
    return lit


def tower_facts(ui: Ui, panel: Box, session: Session, tower: TowerView) -> None:
    ui.panel(panel)
    role = tower.weapon.arms.role
    widgets.heading(ui, panel, role.word.capitalize(), accent(tower.weapon), partial(session.select, None))
    ui.text(piece_facts.state_of(tower), panel.right - 36, panel.y + 19, 12, theme.TEXT, Face.BOLD, "right")
    _facts(ui, panel, session, tower.weapon, tower)


def _facts(ui: Ui, panel: Box, session: Session, weapon: Weapon, tower: TowerView | None) -> None:
    inner, (first, second) = panel.inset(widgets.PAD, 0), piece_facts.figures(weapon, tower)
    widgets.tower_portrait(ui, weapon, Box(inner.x, panel.y + 36, 56, 56))
    left = inner.x + 64
    ui.text(weapon.arms.title, left, panel.y + 46, 18, face=Face.SERIF, max_width=inner.right - left)
    ui.text(first, left, panel.y + 67, 12.5, theme.MUTED)
    ink, face = (theme.BRIGHT_TEAL, Face.HEAVY) if tower and tower.ambush else (theme.MUTED, Face.BODY)
    ui.text(second, left, panel.y + 85, 12.5, ink, face)
    piece_facts.compose_effect(ui, Box(inner.x, panel.y + 100, inner.width, 36), weapon, session.match, tower)


def panel_of(room: Box, session: Session, tower: TowerView) -> Box:
    if session.match.level.upgrades and tower.weapon.upgrades:
        return room
    return room._replace(height=280 + 26 * (tower.weapon.arms.role == Role.COMPANY))


def tower_panel(ui: Ui, room: Box, session: Session, tower: TowerView) -> Weapon | None:
    """Returns the upgrade that the pointer is on."""
    offers, arms = tower.weapon.upgrades if session.match.level.upgrades else (), tower.weapon.arms
    company = arms.role == Role.COMPANY
    panel = panel_of(room, session, tower)
    inner = panel.inset(widgets.PAD, 0)
    tower_facts(ui, panel, session, tower)
    y = panel.y + 159
    if company or arms.role == Role.TOWER:
        widgets.section(ui, inner, y - 15, "Target")
        ui.key_hint("target", inner.right, y + 1)
        labels = [priority.word.capitalize() for priority in session.priorities]
        ui.segmented(Box(inner.x, y + 16, inner.width, 28), labels, tower.priority, session.aim, 12.5)
        ui.text(PRIORITY_WORDS[tower.priority], inner.x, y + 56, 12, theme.MUTED)
    else:
        ui.paragraph(arms.blurb, Box(inner.x, y - 10, inner.width, 72), 12.5, theme.MUTED)
    if company and not offers:
        ui.text("Click a free plot to march", inner.x, y + 83, 13, theme.AMBER, Face.BOLD)
        ui.key_hint("archers", inner.right, y + 83)

    lit = None
    shelf = Box(panel.x + 8, y + 70, panel.width - 16, 150)
    places = shelf.grid(max(2, len(offers)), math.ceil(len(offers) / 5) or 1, 4)
    if len(offers) == 2:  # one that makes something worse has more to say
        first, second = (bool(piece_facts.changes(offer, session.match)[1]) for offer in offers)
        shift, (upper, lower) = 12 * (first - second), places
        places = [
            upper._replace(height=upper.height + shift),
            lower._replace(y=lower.y + shift, height=lower.height - shift),
        ]
    for choice, (weapon, card) in enumerate(zip(offers, places, strict=False)):
        _upgrade_card(ui, card, session, choice, weapon)
        if card.contains(*ui.controls.pointer) or ui.controls.focus == weapon.arms.title:
            lit = weapon
    _sell_button(ui, Box(panel.x + 8, panel.bottom - 44, panel.width - 16, 36), session, tower)
    return lit


def _upgrade_card(ui: Ui, card: Box, session: Session, choice: int, weapon: Weapon) -> None:
    arms, cost = weapon.arms, session.match.quote(Command(Order.UPGRADE, session.selected, weapon)).cost
    ui.card(arms.title, card, partial(session.upgrade, choice))
    roomy = card.height > 60
    y = card.y + 14 if roomy else card.center_y
    widgets.icon(ui, weapon, Box(card.x + 4, card.y, min(42, card.height), card.height))
    right = card.right - 7
    if choice < len(UPGRADE_ACTIONS) and card.width > 100:
        right = ui.key_hint(UPGRADE_ACTIONS[choice], right, y + 1) - 5
    if card.width > 200:
        ui.text(arms.title, card.x + 50, y, 15, face=Face.SERIF, max_width=right - card.x - 90)
    widgets.price_tag(ui, cost, right, y, cost <= session.match.gold, 13)
    if not roomy:
        return
    gains, losses = piece_facts.changes(weapon, session.match)
    words = Box(card.x + 48, card.y + 23, card.width - 50, card.height - 23)
    y = ui.paragraph(gains, words._replace(height=words.height - 30 * bool(losses)), 11, theme.MUTED)
    if losses:
        ui.paragraph(losses, words._replace(y=y, height=card.bottom - y), 11, theme.ROSE)


def _sell_button(ui: Ui, box: Box, session: Session, tower: TowerView) -> None:
    rising = tower.rising
    refusal, cost = session.match.quote(Command(Order.UNDO if rising else Order.SELL, tower.plot))
    ui.card("Sell", box, session.sell)
    if refusal == Refusal.ALREADY_SOLD:
        ui.text("No sale is left this wave", *box.center, 13, theme.MUTED, align="center")
    elif tower.marching:
        ui.text(Refusal.MARCHING.message, *box.center, 13, theme.MUTED, align="center")
    else:
        end = ui.text("Take back" if rising else "Sell", box.x + 12, box.center_y, 14, face=Face.HEAVY)
        unlimited = tower.weapon.arms.role == Role.PALISADE
        limit = "any number" if unlimited else f"only {session.match.level.rules.sales_per_wave} a wave"
        ui.text("" if rising else limit, end + 8, box.center_y, 12, theme.MUTED)
        right = ui.key_hint("sell", box.right - 7, box.center_y)
        widgets.price_tag(ui, -cost, right - 8, box.center_y, size=13)
