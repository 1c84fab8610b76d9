"""One section of the report, as pages to turn."""

from collections.abc import Callable
from functools import partial

from arcade.types import Color

from homeland_defense.play.lineup import opponent_title
from homeland_defense.research.study import tables
from homeland_defense.research.study.questions import SCALE, Question, questions_for
from homeland_defense.research.study.report import Section
from homeland_defense.research.study.tables import Table, figure, interval, p_value
from homeland_defense.storage.ratings import CONTENDERS
from homeland_defense.ui.kit import Box, Face, Ui, text_width, theme
from homeland_defense.ui.kit.chart import Chart
from homeland_defense.ui.menu_kit.widgets import Pager
from homeland_defense.ui.words import counted

_COLOURS: dict[str, Color] = dict(zip(CONTENDERS, (theme.VIOLET, theme.ROSE), strict=True))
_ROW, _TEXT_SIZE, _COMMENTS = 28, 14, 4


class Findings:
    def __init__(self, section: Section) -> None:
        self._section, self._page, self._pager = section, 0, Pager(_COMMENTS)
        matches = sum(opponent.matches for opponent in section.opponents.values())
        size = (
            counted(section.participants, "person", "people") if section.study else counted(matches, "rating")
        )
        self.name = section.study or ("Mystery opponents" if section.blind else "Open play")
        self.aside = f"{section.mode.capitalize()} · {'blind' if section.blind else 'open'} · {size}"
        ratings, *tests, traits = tables.tables_of(section)
        self._pages: dict[str, Callable[[Ui, Box], None]] = {
            "Overview": self._overview,
            "Figures": partial(_tables, [ratings]),
        }
        self._pages |= {"Tests": partial(_tables, tests)} if tests else {}
        self._pages |= {"Measured": partial(_tables, [traits])}
        self._pages |= {"Comments": self._comments} if section.comments else {}

    def compose(self, ui: Ui, box: Box) -> None:
        tabs = Box(box.right - 96 * len(self._pages), box.y, 96 * len(self._pages), 36)
        ui.text(self.name, box.x, box.y + 17, 26, face=Face.SERIF, max_width=tabs.x - box.x - 16)
        ui.segmented(tabs, list(self._pages), self._page, partial(setattr, self, "_page"))
        facts = " ".join(tables.facts_of(self._section))
        ui.paragraph(facts, Box(box.x, box.y + 46, box.width, 38), 13.5, theme.MUTED)
        list(self._pages.values())[self._page](ui, Box(box.x, box.y + 94, box.width, box.height - 94))

    def _overview(self, ui: Ui, box: Box) -> None:
        questions, section = questions_for(self._section.mode), self._section
        answers = [section.opponents[name].answers[q.key] for name in CONTENDERS for q in questions]
        tallest = max(1, *(count for each in answers for count in each.distribution))
        cards = box._replace(height=box.height - 34).columns(len(questions), 12)
        for number, (question, card) in enumerate(zip(questions, cards, strict=True)):
            ui.rect(card, theme.CARD, 8)
            inner = card.inset(16, 14)
            ui.text(question.title, inner.x, inner.y + 12, 20, face=Face.SERIF)
            self._bars(ui, Box(inner.x, inner.y + 50, inner.width, 104), question, tallest)
            for row, name in enumerate(CONTENDERS):
                self._mean(
                    ui, Box(inner.x, inner.y + 192 + 74 * row, inner.width, 66), name, number, question
                )
            self._verdict(ui, Box(inner.x, inner.bottom - 58, inner.width, 58), question)
        paper = section.published[0]
        legend = f"Dot: the mean, in its 95% interval. Ring: {paper.source}."
        ui.text(legend, box.x, box.bottom - 10, 13, theme.MUTED)
        if paper.raiders_won:
            ours = (
                f"{opponent_title(name)} {figure(section.opponents[name].raiders_won, '.0%')}"
                for name in CONTENDERS
            )
            theirs = " and ".join(f"{share:.0%}" for share in paper.raiders_won.values())
            won = f"Raiders won: {', '.join(ours)} (the paper: {theirs})"
            ui.text(won, box.right, box.bottom - 10, 13, align="right")

    def _bars(self, ui: Ui, box: Box, question: Question, tallest: int) -> None:
        chart, width = Chart(box, len(SCALE), tallest), box.width / len(SCALE) * 0.36
        chart.axes(ui, {answer - 0.5: str(answer) for answer in SCALE}, {0: ""})
        for side, name in enumerate(CONTENDERS):
            counts = self._section.opponents[name].answers[question.key].distribution
            for answer, count in zip(SCALE, counts, strict=True):
                x, y = chart.at(answer - 0.5, count)
                if count:
                    bar = Box(x + (side - 1) * (width + 1) + 0.5, y, width, box.bottom - y)
                    _swatch(ui, bar, name)
                    label = str(count) if count < 1000 else f"{count / 1000:.1f}k"
                    ui.text(label, bar.center_x, y - 9, 11, _COLOURS[name], Face.BOLD, "center")

    def _mean(self, ui: Ui, box: Box, name: str, number: int, question: Question) -> None:
        """On the same axis as the bars above it."""
        found, colour = self._section.opponents[name].answers[question.key], _COLOURS[name]
        _swatch(ui, Box(box.x, box.y + 2, 12, 12), name)
        ui.text(opponent_title(name), box.x + 19, box.y + 8, 15, face=Face.BOLD)
        ui.text(figure(found.mean), box.right, box.y + 8, 20, colour, Face.HEAVY, "right")

        def x(value: float) -> float:
            return box.x + box.width * (value - 0.5) / len(SCALE)

        y = box.y + 31
        ui.line([(x(SCALE[0]), y), (x(SCALE[-1]), y)], theme.RULE, 2)
        if found.interval:
            ui.line([(x(end), y) for end in found.interval], theme.mix(theme.CARD, colour, 0.6), 6)
        ui.circle(
            x(self._section.published[0].ratings[name][number][0]), y, 8, border=theme.TEXT, border_width=1.5
        )
        if found.mean is not None:
            ui.circle(x(found.mean), y, 5, colour)
        spread = f"{counted(found.count, 'answer')} · variance {figure(found.variance)}"
        ui.text(spread, box.x, box.y + 52, 12, theme.MUTED)
        ui.text(interval(found), box.right, box.y + 52, 12, theme.MUTED, align="right")

    def _verdict(self, ui: Ui, box: Box, question: Question) -> None:
        ui.rect(box, theme.WELL, 8)
        verdict, detail = "No verdict", "Only a study pairs its ratings."
        if found := self._section.differences.get(question.key):
            verdict = found.verdict
            sizes = figure(found.mean, "+.2f"), p_value(found.p_corrected), figure(found.effect_size, "+.2f")
            detail = "E less C {} · p {} · effect {}".format(*sizes)
        ui.text(
            verdict, box.center_x, box.y + 20, 15, face=Face.HEAVY, align="center", max_width=box.width - 12
        )
        ui.text(detail, box.center_x, box.y + 41, 12, theme.MUTED, align="center")

    def _comments(self, ui: Ui, box: Box) -> None:
        shown = self._pager.compose(
            ui, self._section.comments, Box(box.right - 180, box.bottom - 32, 180, 32)
        )
        for comment, card in zip(
            shown, box._replace(height=box.height - 42).rows(_COMMENTS, 8), strict=False
        ):
            ui.rect(card, theme.CARD, 8)
            colour = _COLOURS.get(comment.opponent, theme.MUTED)
            ui.text(opponent_title(comment.opponent), card.x + 16, card.y + 21, 14, colour, Face.HEAVY)
            ui.paragraph(comment.text, Box(card.x + 110, card.y + 11, card.width - 126, card.height - 20), 14)


def _swatch(ui: Ui, box: Box, opponent: str) -> None:
    """MeMAS-C's is hollow, so that nothing rests on colour alone."""
    colour, solid = _COLOURS[opponent], opponent == CONTENDERS[0]
    ui.rect(box, colour if solid else theme.mix(theme.CARD, colour, 0.2), 2, colour, 2)


def _tables(shown: list[Table], ui: Ui, box: Box) -> None:
    y = box.y
    for table in shown:
        ui.text(table.title, box.x, y + 12, 18, face=Face.SERIF)
        lines = [table.headings, *table.rows]
        widths = [
            max(text_width(cell, _TEXT_SIZE, Face.BOLD) for cell in column)
            for column in zip(*lines, strict=True)
        ]
        gap, height = (box.width - 24 - sum(widths)) / len(widths), min(_ROW, (box.height - 80) / len(lines))
        y += 32
        for number, line in enumerate(lines):
            if number % 2:
                ui.rect(Box(box.x, y, box.width, height), theme.CARD, 4)
            ink, face, x = (
                theme.TEXT if number else theme.MUTED,
                Face.BODY if number else Face.BOLD,
                box.x + 12,
            )
            for cell, width in zip(line, widths, strict=True):
                ui.text(cell, x, y + height / 2, _TEXT_SIZE, ink, face, max_width=width + gap - 4)
                x += width + gap
            y += height
        y = ui.paragraph(table.note, Box(box.x, y + 10, box.width, 38), 13, theme.MUTED) + 26
