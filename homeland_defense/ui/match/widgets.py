"""Small pieces that several of the match's panels share."""

from arcade.types import Color

from homeland_defense.content.rule_set import Kind, Weapon
from homeland_defense.match.match import Match
from homeland_defense.ui import sprites
from homeland_defense.ui.field import looks
from homeland_defense.ui.field.painter import Plot, centre
from homeland_defense.ui.kit import Action, Box, Face, Ui, text_width, theme
from homeland_defense.ui.match.layout import Layout
from homeland_defense.ui.odds import accent, compose_odds

PAD = 14
MEADOW = Color.from_hex_string("#A9BF7C")


def icon(ui: Ui, subject: Kind | Weapon | str, box: Box) -> None:
    ui.image(sprites.texture(f"icon/{subject if isinstance(subject, str) else looks.name_of(subject)}"), box)


def portrait(ui: Ui, who: Kind | str, x: float, y: float, radius: float, ground: Color = MEADOW) -> None:
    ui.circle(x, y, radius, ground, theme.RULE, 2)
    icon(ui, who, Box.around(x, y - 1, radius * 1.65, radius * 1.65))


def tower_portrait(ui: Ui, weapon: Weapon, box: Box) -> None:
    ui.rect(box, theme.mix(theme.CARD, accent(weapon), 0.24), 6)
    ui.circle(*box.center, box.width * 0.42, theme.mix(theme.CARD, accent(weapon), 0.36))
    icon(ui, weapon, box.inset(3))


def price_tag(ui: Ui, gold: int, right: float, y: float, affordable: bool = True, size: float = 15) -> None:
    """A price out of reach is struck through."""
    left = right - text_width(str(gold), size, Face.HEAVY)
    ui.coin(left - size * 0.65, y, size * 0.44)
    ui.text(str(gold), left, y, size, theme.AMBER if affordable else theme.MUTED, Face.HEAVY)
    if not affordable:
        ui.line([(left - 2, y + 4), (right + 2, y - 4)], theme.ROSE, 1.5)


def kill_odds(ui: Ui, weapon: Weapon, box: Box, match: Match) -> None:
    """Its best prey first."""
    mode = match.level.mode
    compose_odds(
        ui, box, weapon, sorted(match.level.kinds, key=lambda kind: -weapon.arms.harm(kind, mode)), mode, 12.5
    )


def tag(
    ui: Ui, layout: Layout, text: str, place: tuple[float, float, float], colour: Color, lift: float = 0
) -> None:
    """A small label at a point of the map."""
    x, up = layout.projection.to_screen(*place)
    width = text_width(text, 11, Face.HEAVY) + 14
    box = Box.around(
        round(min(max(float(x), width / 2 + 4), layout.inspector.x - width / 2 - 4)),
        round(max(layout.screen.height - float(up) - lift, layout.top_bar.bottom + 10)),
        width,
        17,
    )
    ui.rect(box, colour, 9, theme.PANEL)
    ui.text(text, *box.center, 11, theme.PANEL, Face.HEAVY, "center")


def letter(ui: Ui, layout: Layout, match: Match, plot: Plot, colour: Color = theme.VIOLET) -> None:
    """At the plot's near corner, where it hides nothing that stands there."""
    x, y = centre(plot)
    tag(ui, layout, match.letters.of(plot), (x + 0.3, y + 0.3, 0), colour)


def heading(ui: Ui, panel: Box, title: str, colour: Color, close: Action | None = None) -> None:
    ui.icon("spark", panel.x + PAD + 5, panel.y + 19, 12, colour)
    ui.caption(title, panel.x + PAD + 16, panel.y + 19, colour)
    if close:
        box = Box(panel.right - 32, panel.y + 6, 26, 26)
        ui.button(f"Close {title.lower()}", box, close, "quiet", text="", icon="close", size=11)


def section(ui: Ui, inner: Box, y: float, title: str) -> float:
    """A rule and a caption under it. Returns the caption's y."""
    ui.rule(inner.x, y, inner.width)
    ui.caption(title, inner.x, y + 15)
    return y + 15
