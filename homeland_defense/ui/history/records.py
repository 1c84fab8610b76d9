"""How a recorded match is shown: as a row of the history, and in full beside it."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from homeland_defense.content.level import Level
from homeland_defense.content.rules import Mode
from homeland_defense.errors import GameError
from homeland_defense.play.challenge import challenge_line, code_of, score_of
from homeland_defense.replay import replays
from homeland_defense.replay.replay_file import Header
from homeland_defense.research.study.questions import SCALE, questions_for
from homeland_defense.storage.ratings import Rating
from homeland_defense.ui.kit import Box, Face, Ui, theme
from homeland_defense.ui.menu_kit.level_pictures import Gallery
from homeland_defense.ui.menu_kit.widgets import emblem, figure
from homeland_defense.ui.words import WORDS, clock, warband_title


@dataclass(frozen=True)
class Record:
    entry: replays.Entry
    level: Level | None  # None if it was made under other rules
    rating: Rating | None
    when: str

    @property
    def path(self) -> Path:
        return self.entry.path


def record_of(entry: replays.Entry) -> Record:
    level, rating, when = None, None, ""
    if header := entry.header:
        with suppress(ValueError):
            level = Level.model_validate(header.level)
        with suppress(GameError):  # the title has reported trouble with the database
            rating = replays.rating_for(header)
        with suppress(ValueError, OverflowError, OSError):
            played = header.result and datetime.fromisoformat(header.result.played_at).astimezone()
            when = f"{played or datetime.fromtimestamp(entry.path.stat().st_mtime):%Y-%m-%d %H:%M}"
    return Record(entry, level, rating, when)


def _against(header: Header) -> str:
    title = warband_title(header.opponent, header.brain, header.difficulty)
    if header.hidden:
        return f"{header.alias} {header.difficulty}"
    return f"{title}, as a mystery" if header.alias else title


def compose_row(ui: Ui, card: Box, record: Record, named: bool) -> None:
    """`named` shows the file's name in place of the level's."""
    header, x, badge = record.entry.header, card.x + 58, Box(card.x + 12, card.y + 9, 34, 38)
    if header is None:
        ui.crest(*badge.center, badge.height, theme.RULE, "warning")
        ui.text(record.path.name, x, card.y + 19, 17, face=Face.BOLD, max_width=card.width - 80)
        ui.text("Cannot be read", x, card.y + 39, 13, theme.ROSE)
        return
    emblem(ui, None if header.hidden else header.opponent, badge)
    ui.text(
        record.path.name if named else header.level_title, x, card.y + 19, 17, face=Face.BOLD, max_width=300
    )
    ui.text(_against(header), x, card.y + 39, 13, theme.MUTED, max_width=300)
    x, result = card.right - 300, header.result
    if result is None:
        ui.text(f"left at {clock(header.seconds)}", x, card.center_y, 15, theme.MUTED)
    elif code_of(result.level):
        ui.text(f"score {score_of(result):,}", x, card.center_y, 15, theme.AMBER, Face.HEAVY, max_width=140)
    elif result.won:
        ui.stars(x + 31, card.center_y - 1, 20, result.stars)
    elif record.level and record.level.endless:
        ui.text(f"score {result.felled:,}", x, card.center_y, 15, theme.AMBER, Face.HEAVY, max_width=140)
    else:
        ui.text(f"lost at {clock(header.seconds)}", x, card.center_y, 15, theme.ROSE, Face.BOLD)
    marks = [mark for mark, on in (("kept", record.entry.kept), ("rated", record.rating)) if on]
    ui.text(record.when, card.right - 14, card.y + (19 if marks else 28), 14, theme.MUTED, align="right")
    ui.caption(" · ".join(marks), card.right - 14, card.y + 39, theme.BRIGHT_TEAL, "right")


def compose_details(ui: Ui, panel: Box, record: Record, gallery: Gallery) -> None:
    inner, header = panel.inset(24), record.entry.header
    if header is None:
        ui.paragraph(record.entry.error, inner._replace(height=400), 16, theme.ROSE)
        return
    picture = Box(panel.x + 10, panel.y + 10, panel.width - 20, 212)
    if record.level:
        gallery.show(ui, record.level, picture)
    else:
        ui.rect(picture, theme.WELL, 8)
        ui.text("Made under other rules", *picture.center, 16, theme.MUTED, align="center")
    ui.text(header.level_title, inner.x, panel.y + 250, 26, face=Face.SERIF, max_width=inner.width)
    ui.text(_against(header), inner.x, panel.y + 279, 15, theme.MUTED, max_width=inner.width)
    if header.result and (challenge := challenge_line(header.result)):
        strip = Box(picture.x, picture.bottom - 32, picture.width, 32)
        ui.rect(strip, theme.faded(theme.PANEL, 0.9))
        ui.text(challenge, *strip.center, 16, theme.AMBER, Face.HEAVY, "center", max_width=strip.width)
    facts = {"Result": "Unfinished", "Length": clock(header.seconds)}
    if result := header.result:
        facts["Result"] = "Victory" if result.won else "Defeat"
        losses = WORDS[Mode.ESCORT if header.mode == Mode.ESCORT.word else Mode.SIEGE].losses
        facts |= {losses: f"{result.intruders:,}", "Felled": f"{result.felled:,}"}
    for (caption, value), cell in zip(facts.items(), inner.columns(max(3, len(facts))), strict=False):
        figure(ui, caption, value, cell.x, panel.y + 318, cell.width - 4)
    if result:
        ui.rule(inner.x, panel.y + 370, inner.width)
        _rating(ui, Box(inner.x, panel.y + 396, inner.width, 60), record.rating)


def _rating(ui: Ui, box: Box, rating: Rating | None) -> None:
    if rating is None:
        ui.text("Not rated.", box.x, box.y, 15, theme.MUTED)
        return
    questions = questions_for("siege")  # their titles are the same in both modes
    for question, cell in zip(questions, box.columns(len(questions)), strict=True):
        answer = getattr(rating, question.key)
        figure(
            ui, question.title, f"{answer} of {SCALE[-1]}" if answer else "–", cell.x, cell.y, cell.width - 4
        )
