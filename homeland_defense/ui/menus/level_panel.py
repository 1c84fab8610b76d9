"""The panel that describes a level."""

from collections.abc import Sequence

from homeland_defense.content.level import Level
from homeland_defense.content.rules import Mode
from homeland_defense.play.lineup import faction_name
from homeland_defense.storage.matches import MatchResult
from homeland_defense.ui.field import looks
from homeland_defense.ui.kit import Box, Face, Ui, theme
from homeland_defense.ui.menu_kit.level_pictures import Gallery
from homeland_defense.ui.menu_kit.widgets import figure
from homeland_defense.ui.words import clock, star_terms


def compose_briefing(ui: Ui, box: Box, level: Level, gallery: Gallery) -> Box:
    """Returns the room that is left for the player's record there."""
    ui.panel(box)
    gallery.show(ui, level, Box(box.x + 10, box.y + 10, box.width - 20, 218))
    _cast(ui, Box(box.x + 14, box.y + 194, box.width - 28, 30), level)
    inner = box.inset(24)
    ui.text(level.title, inner.x, box.y + 258, 28, face=Face.SERIF, max_width=inner.width)
    ui.paragraph(level.brief, Box(inner.x, box.y + 282, inner.width, 84), 15, theme.MUTED)
    escort = level.mode == Mode.ESCORT
    facts = {
        "Time": "no limit" if level.endless else clock(level.seconds),
        "Waves": "endless" if level.endless else str(len(level.schedule)),
        "Gold": f"{level.gold.start:,}",
        "Villagers" if escort else "Intruders": f"{level.villagers if escort else level.intruders:,}",
    }
    for (caption, value), cell in zip(facts.items(), inner.columns(len(facts)), strict=True):
        figure(ui, caption, value, cell.x, box.y + 384, cell.width - 4)
    ui.rule(inner.x, box.y + 436, inner.width)
    return Box(inner.x, box.y + 460, inner.width, 130)


def compose_record(ui: Ui, lower: Box, level: Level, stars: int, scores: Sequence[MatchResult]) -> None:
    if level.endless:
        _best_scores(ui, lower, scores)
    else:
        _star_terms(ui, lower, level, stars)


def _cast(ui: Ui, strip: Box, level: Level) -> None:
    """Who comes, from the left, and what can be built, from the right."""
    side = min(strip.height, strip.width / (len(level.kinds) + len(level.offered) + 0.5))
    for cast, left in (level.kinds, strip.x), (level.offered, strip.right - side * len(level.offered)):
        row = Box(left, strip.bottom - side, side * len(cast), side)
        ui.rect(row, theme.faded(theme.PANEL, 0.85), 6)
        for index, cell in enumerate(row.columns(len(cast))):
            ui.image(looks.icon(cast[index]), cell.inset(2))


def _star_terms(ui: Ui, box: Box, level: Level, won: int) -> None:
    ui.caption("Stars", box.x, box.y)
    for stars in (1, 2, 3):
        y = box.y + 34 * stars
        ui.stars(box.x + 32, y - 1, 20, stars)
        ui.text(star_terms(level, stars).capitalize(), box.x + 82, y, 15)
        if won >= stars:
            ui.icon("check", box.right - 48, y, 13, theme.BRIGHT_TEAL)
            ui.caption("won", box.right, y, theme.BRIGHT_TEAL, "right")


def _best_scores(ui: Ui, box: Box, scores: Sequence[MatchResult]) -> None:
    ui.caption("Best scores", box.x, box.y)
    if not scores:
        ui.text("None yet.", box.x, box.y + 30, 15, theme.MUTED)
    for place, score in enumerate(scores, 1):
        y = box.y + 4 + 23 * place
        ui.text(
            f"{score.felled:,}",
            box.x + 52,
            y,
            16,
            theme.AMBER if place == 1 else theme.TEXT,
            Face.HEAVY,
            "right",
        )
        against = f"{faction_name(score.opponent)} {score.difficulty}"
        ui.text(f"wave {score.waves} · {against}", box.x + 64, y, 14, theme.MUTED)
        ui.text(score.played_at[:10], box.right, y, 13, theme.MUTED, align="right")
