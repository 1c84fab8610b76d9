"""One raider's mind: its record, what each option is worth to it, why it chose, what it fears and who teaches it."""

import math
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from homeland_defense.content.rules import Move
from homeland_defense.match.choices import RouteChoice, figure
from homeland_defense.match.match import Match
from homeland_defense.match.minds import MOVE_WORDS, MindReading, teller_of, witness_of
from homeland_defense.ui.kit import Box, Face, Point, Ui, theme
from homeland_defense.ui.match import widgets
from homeland_defense.ui.words import WORDS, counted

HUB, RIM = 17, 70
WEDGE = math.pi / len(Move)
VALUE_STEPS = 24  # each shape of wedge is rasterised once
MOST_OPTIONS = 4
HEIGHT, FEARS = 490, 64  # of the panel, and of the section that rules without memory leave out


class Thoughts(NamedTuple):
    mind: MindReading
    choice: RouteChoice | None
    fears: str


def fear_words(match: Match, raider: int, mind: MindReading) -> str:
    """Its newest fear, and how it came by it."""
    if not mind.dreads:
        return "No place, so far."
    dread, more = mind.dreads[0], len(mind.dreads) - 1
    witness = None if dread.alarm else witness_of(match, dread)
    if dread.alarm:
        source = "It heard the alarm."
    elif witness == raider:
        source = "It fell there once."
    elif witness is None:
        source = "It is an old fear."
    elif (teller := teller_of(match, raider, dread)) is None:
        source = f"It was told that {match.members[witness].name} fell there."
    elif teller == witness:
        source = f"{match.members[witness].name} fell there, and told it."
    else:
        source = f"{match.members[teller].name} told it that {match.members[witness].name} fell there."
    others = f", and {counted(more, 'more place')}" * bool(more)
    return f"{dread.missile.capitalize()} {match.letters.on(dread.plot)}{others}. {source}"


def compose(
    ui: Ui, room: Box, match: Match, thoughts: Thoughts, fate: str, watch: Callable[[int | None], None]
) -> None:
    (mind, route, fears), remembers = thoughts, match.level.rules.memory is not None
    panel = room._replace(height=HEIGHT - FEARS * (not remembers))
    inner, member = panel.inset(widgets.PAD, 0), mind.member
    ui.panel(panel)
    widgets.heading(ui, panel, "Mind", theme.VIOLET, partial(watch, None))
    ui.text(fate, panel.right - 36, panel.y + 19, 12, theme.ROSE, Face.BOLD, "right")
    widgets.portrait(ui, member.kind, inner.x + 27, panel.y + 61, 27)
    left = inner.x + 64
    ui.text(member.name, left, panel.y + 44, 18, face=Face.SERIF, max_width=inner.right - left)
    ui.text(
        member.kind.body.title + (", a captain" if mind.captain else ", new" if member.newcomer else ""),
        left,
        panel.y + 64,
        12.5,
        theme.MUTED,
        max_width=panel.right - left,
    )
    ui.text(
        WORDS[match.level.mode].record.format(wins=mind.wins, raids=counted(mind.raids, "raid")),
        left,
        panel.y + 80,
        12.5,
        theme.MUTED,
        max_width=panel.right - left,
    )

    title = "Its chance by each way" if mind.move is None else WORDS[match.level.mode].choices
    y = widgets.section(
        ui, inner, panel.y + 96, "As its teacher rates them" if route and mind.copying else title
    )
    if route:
        _routes(ui, Box(inner.x - 4, y + 10, inner.width + 8, 172), route, mind.copying)
    elif mind.move is None:
        idle = "It is steered by a script" if mind.afield else "In camp, between raids"
        ui.text(idle, inner.center_x, y + 80, 13, theme.MUTED, align="center")
    else:
        _fan(ui, inner.center_x, y + 102, mind)
        if mind.hunt:
            choice = mind.hunt.title + (", as taught" if mind.copying else "")
        else:
            choice = f"{'Copies its teacher' if mind.copying else 'Chooses'}: {MOVE_WORDS[mind.move]}"
        ui.text(
            choice, inner.center_x, y + 116, 13, theme.VIOLET, Face.BOLD, "center", max_width=panel.width - 8
        )
        ui.paragraph(mind.reason, Box(inner.x - 4, y + 126, inner.width + 8, 64), 11.7, align="center")

    if remembers:
        y = widgets.section(ui, inner, panel.y + 296, "What it fears")
        ui.paragraph(fears, Box(inner.x, y + 7, inner.width + 6, 47), 11.3)

    y = widgets.section(ui, inner, panel.y + 303 + FEARS * remembers, "Learning from")
    card = Box(panel.x + 8, y + 10, panel.width - 16, 58)
    if mind.teacher is None:
        ui.paragraph(mind.teacher_reason, card.inset(6, 8), 13, theme.MUTED)
    else:
        teacher = match.members[mind.teacher]
        ui.text(f"copies {mind.imitation_chance:.0%}", inner.right, y, 12, theme.MUTED, align="right")
        ui.card("Teacher", card, partial(watch, mind.teacher), accent=theme.DEEP_VIOLET, selected=True)
        widgets.portrait(ui, teacher.kind, card.x + 28, card.center_y, 21, theme.DEEP_VIOLET)
        ui.text(teacher.name, card.x + 56, card.y + 13, 15, face=Face.SERIF, max_width=card.width - 62)
        ui.paragraph(
            mind.teacher_reason, Box(card.x + 56, card.y + 22, card.width - 60, 33), 12, theme.VIOLET
        )
    _memes(ui, Box(inner.x, card.bottom + 4, inner.width, 44), mind)


def _routes(ui: Ui, box: Box, choice: RouteChoice, copying: bool) -> None:
    """A row for each option, whose bar is its worth."""
    options = sorted(choice.options[:MOST_OPTIONS], key=lambda option: option.number)
    for place, option in enumerate(options):
        row, chosen = Box(box.x, box.y + 19 * place, box.width, 17), option is choice.chosen
        ui.rect(row, theme.WELL, 4)
        bar = row._replace(width=max(18, round(row.width * option.worth)))
        ui.rect(bar, theme.DEEP_VIOLET if chosen else theme.CARD, 4)
        ui.rect(row._replace(width=18), theme.VIOLET if chosen else theme.TEXT, 4)
        ui.text(str(option.number), row.x + 9, row.center_y, 11.5, theme.PANEL, Face.HEAVY, "center")
        ink = theme.WHITE if chosen else theme.MUTED
        words = f"shortest: {option.drawback}" if option.shortest else option.drawback
        ui.text(words, row.x + 23, row.center_y, 11.5, ink, max_width=row.width - 58)
        ui.text(f"{option.worth:.0%}", row.right - 4, row.center_y, 12, ink, Face.HEAVY, "right")
    y = box.y + 19 * len(options) + 10
    verdict = f"{'Copies its teacher' if copying else 'Chooses'}: way {choice.chosen.number}"
    if choice.at_random:
        verdict = f"Tries way {choice.chosen.number}, at random"
    ui.text(verdict, box.x + 4, y, 13, theme.VIOLET, Face.BOLD)
    ui.paragraph(choice.reason, Box(box.x + 4, y + 9, box.width - 2, box.bottom + 2 - y - 9), 11.3)


@cache
def _wedge(x: float, y: float, move: int, steps: int) -> tuple[Point, ...]:
    middle = math.pi - (move + 0.5) * WEDGE

    def arc(radius: float, way: int) -> list[Point]:
        half = WEDGE / 2 - 1.6 / radius
        angles = (middle + way * half * (step / 4 - 1) for step in range(9))
        return [(x + radius * math.cos(angle), y - radius * math.sin(angle)) for angle in angles]

    return (*arc(HUB + 1 + (RIM - HUB - 1) * steps / VALUE_STEPS, 1), *arc(HUB, -1))


def _fan(ui: Ui, x: float, y: float, mind: MindReading) -> None:
    """Up is the way home or, for a hunter, to its mark."""
    lurking = mind.hunt is not None and mind.hunt.quarry is None
    for move, value in enumerate(mind.values):
        chosen, angle = move == mind.move and not lurking, math.pi - (move + 0.5) * WEDGE
        across, down = math.cos(angle), -math.sin(angle)
        ui.polygon(_wedge(x, y, move, VALUE_STEPS), theme.CARD)
        if value is None:
            ui.icon("close", x + across * 48, y + down * 48, 9, theme.MUTED)
            continue
        steps = round(min(1, max(0, value)) * VALUE_STEPS)
        ui.polygon(_wedge(x, y, move, steps), theme.VIOLET if chosen else theme.DEEP_VIOLET)
        label, ink = figure(value), theme.TEXT if chosen else theme.MUTED
        ui.text(
            label,
            x + across * (RIM + 18),
            y + down * (RIM + 10),
            14 if chosen else 12,
            ink,
            Face.HEAVY,
            "center",
        )
        if chosen:
            ui.circle(x + across * 50, y + down * 50, 8, theme.PANEL, theme.TEXT)
            ui.icon("check", x + across * 50, y + down * 50, 8)
    ui.polygon([(x, y - 13), (x + 7, y), (x, y - 3), (x - 7, y)], theme.CRIMSON)


def _memes(ui: Ui, box: Box, mind: MindReading) -> None:
    own = mind.memes - mind.imitated_memes
    bar = Box(box.x, box.y + 2, box.width, 7)
    ui.rect(bar, theme.VIOLET if mind.imitated_memes else theme.WELL, 3)
    if own:
        ui.rect(
            bar._replace(width=round(bar.width * own / mind.memes)),
            theme.mix(theme.RULE, theme.MUTED, 0.6),
            3,
        )
    ui.text(f"{own} lessons of its own", box.x, box.y + 19, 12, theme.MUTED)
    ui.text(f"{mind.imitated_memes} copied", box.right, box.y + 19, 12, theme.VIOLET, align="right")
