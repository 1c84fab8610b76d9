"""Who taught whom, and what came of following them."""

from collections import Counter
from dataclasses import dataclass
from itertools import chain, permutations

from arcade.types import Color

from homeland_defense.content.level import Level
from homeland_defense.content.rule_set import Kind
from homeland_defense.match.match import Match
from homeland_defense.match.traits import DEADLY
from homeland_defense.sim.state.events import Happening
from homeland_defense.ui.field import looks
from homeland_defense.ui.kit import Box, Face, Point, Ui, theme
from homeland_defense.ui.words import counted

_MOST_TEACHERS, _MOST_PUPILS, _MOST_LINES = 6, 28, 50
_MOST_CARDS = 2  # more kinds than this share a table
_NOTABLE_SHARE = 0.1  # of a kind's steps


@dataclass
class _Following:
    """How a kind fared under one sort of guidance: its own, or that of a teacher of some kind."""

    steps: int = 0
    fell: int = 0


def _tally(match: Match, kind: Kind) -> dict[Kind | None, _Following]:
    following = {guide: _Following() for guide in (None, kind, *match.level.kinds)}
    raids = [raid for raid in match.log.raids if raid.kind == kind]
    for teacher, steps in Counter(chain.from_iterable(raid.teachers for raid in raids)).items():
        following[match.members[teacher].kind if teacher >= 0 else None].steps += steps
    for raid in raids:
        if raid.fate == Happening.KILLED:
            leader = raid.fell_copying
            following[None if leader is None else match.members[leader].kind].fell += 1
    return following


def _peril(level: Level, pupil: Kind, teacher: Kind) -> str:
    """Why one kind is a bad guide for another, if a tower of the level makes it so."""
    harms = {
        tower: [tower.arms.harm(kind, level.mode) for kind in (pupil, teacher)] for tower in level.offered
    }
    tower = max(harms, key=lambda tower: harms[tower][0] - harms[tower][1])
    if not harms[tower][0] >= DEADLY > harms[tower][1]:
        return ""
    return (
        f" The {teacher.plural} have little to fear from {tower.arms.missile or tower.word}, "
        f"so their lanes are deadly to {pupil.body.one}."
    )


class Teachers:
    def __init__(self, match: Match) -> None:
        self._members = members = match.members
        self._kinds, self._level = match.level.kinds, match.level
        self._following = {kind: _tally(match, kind) for kind in self._kinds}
        lessons = match.log.lessons()
        taught, learned = Counter[int](), Counter[int]()
        for (student, teacher), steps in lessons.items():
            taught[teacher] += steps
            learned[student] += steps
        self._teachers = sorted(
            (i for i, _ in taught.most_common(_MOST_TEACHERS)), key=lambda i: members[i].kind
        )
        chief = Counter({pair: n for pair, n in lessons.items() if pair[1] in self._teachers})
        # Each pupil stands under its main teacher, so that few lines cross.
        main = {student: teacher for (student, teacher), _ in reversed(chief.most_common())}
        self._students: list[int] = []
        for kind in self._kinds:
            keenest = [i for i, _ in learned.most_common() if i in main and members[i].kind == kind]
            self._students += sorted(
                keenest[: _MOST_PUPILS // len(self._kinds)], key=lambda i: self._teachers.index(main[i])
            )
        self._pupils = Counter(teacher for _, teacher in lessons)
        self._others = len(taught) - len(self._teachers)
        self._lines = [(pair, n) for pair, n in chief.most_common() if pair[0] in self._students][
            :_MOST_LINES
        ]
        self._summary = self._moral()

    def _share(self, kind: Kind, guide: Kind | None) -> float:
        return self._following[kind][guide].steps / max(
            1, sum(f.steps for f in self._following[kind].values())
        )

    def _moral(self) -> str:
        strangers = list(permutations(self._kinds, 2))
        if strangers:
            kind, other = max(strangers, key=lambda pair: self._share(*pair))
            if (share := self._share(kind, other)) >= _NOTABLE_SHARE:
                fell = self._following[kind][other].fell
                peril = _peril(self._level, kind, other)
                outcome = f"{fell} fell while following one.{peril}" if fell else "none fell for it."
                return f"The {kind.plural} copied the {other.plural} on {share:.0%} of their steps, and {outcome}"
        alike = sum(self._following[kind][kind].steps for kind in self._kinds)
        unlike = sum(self._following[kind][other].steps for kind, other in strangers)
        if not alike + unlike:
            return "Nobody copied anybody in this match. Every raider made each choice by itself."
        return (
            f"{alike / (alike + unlike):.0%} of copied steps came from a teacher of the raider's own kind. "
            "Such a teacher fears the same towers, so its lanes suit its pupils."
        )

    def compose(self, ui: Ui, box: Box) -> None:
        moral, box = Box(box.x, box.bottom - 56, box.width, 56), box._replace(height=box.height - 70)
        ui.rect(moral, theme.mix(theme.PANEL, theme.DEEP_VIOLET, 0.26), 8, theme.DEEP_VIOLET)
        ui.icon("spark", moral.x + 26, moral.center_y, 20, theme.VIOLET)
        ui.paragraph(self._summary, Box(moral.x + 50, moral.y + 8, moral.width - 66, 42), 15, theme.VIOLET)
        self._web(ui, box._replace(height=box.height - 170))
        lower = Box(box.x, box.bottom - 154, box.width, 154)
        if len(self._kinds) > _MOST_CARDS:
            self._table(ui, lower)
        else:
            for kind, card in zip(self._kinds, lower.columns(len(self._kinds), 14), strict=True):
                self._outcomes(ui, kind, card)

    def _table(self, ui: Ui, card: Box) -> None:
        """A line for each kind, with the teachers of all other kinds taken together."""
        ui.rect(card, theme.CARD, 8)
        head, *lines = card.inset(16, 5).rows(len(self._kinds) + 1)
        guides = {
            "own choice": theme.MUTED,
            "copying its own kind": theme.VIOLET,
            "copying others": theme.ROSE,
        }
        for guide, cell in zip(guides, head.columns(4, 20)[1:], strict=True):
            ui.caption(guide, cell.x, cell.center_y)
        for kind, line in zip(self._kinds, lines, strict=True):
            name, *cells = line.columns(4, 20)
            ui.image(looks.icon(kind), name._replace(width=26))
            ui.text(
                kind.body.title, name.x + 34, name.center_y, 14, face=Face.BOLD, max_width=name.width - 34
            )
            groups: list[list[Kind | None]] = [[None], [kind], [k for k in self._kinds if k != kind]]
            for group, color, cell in zip(groups, guides.values(), cells, strict=True):
                share = sum(self._share(kind, guide) for guide in group)
                fell = sum(self._following[kind][guide].fell for guide in group)
                ui.bar(Box(cell.x, cell.center_y - 3, 70, 6), share, color)
                ui.text(f"{share:.0%}", cell.x + 110, cell.center_y, 13, face=Face.HEAVY, align="right")
                ui.text(f"{fell} fell", cell.x + 122, cell.center_y, 13, theme.MUTED)

    def _web(self, ui: Ui, box: Box) -> None:
        if not self._lines:
            ui.text("No raider took a teacher.", *box.center, 17, theme.MUTED, align="center")
            return
        more = f", and {self._others} more" if self._others else ""
        ui.caption(f"The chief teachers{more}", box.x, box.y + 6)
        x = box.right - 310
        for label, color, dashed in (
            ("same kind", theme.VIOLET, False),
            ("another kind", theme.ROSE, True),
        ):
            _strand(ui, [(x + 5 * step, box.y + 6) for step in range(8)], color, 2, dashed)
            x = ui.text(label, x + 46, box.y + 6, 13, theme.MUTED) + 26
        columns = zip(self._teachers, box.columns(len(self._teachers)), strict=True)
        tops = {teacher: (column.center_x, box.y + 126) for teacher, column in columns}
        feet = self._student_row(ui, box)
        for (student, teacher), steps in self._lines:
            unlike = self._members[student].kind != self._members[teacher].kind
            weight = (steps / self._lines[0][1]) ** 0.5
            color = theme.mix(theme.PANEL, theme.ROSE if unlike else theme.VIOLET, 0.35 + 0.65 * weight)
            _strand(ui, _bend(tops[teacher], feet[student]), color, 1 + weight, unlike)
        for teacher, (x, y) in tops.items():
            member = self._members[teacher]
            ui.circle(x, y - 70, 29, theme.mix(theme.PANEL, theme.DEEP_VIOLET, 0.5), theme.VIOLET, 1.5)
            ui.image(looks.icon(member.kind), Box.around(x, y - 71, 46, 46))
            ui.text(member.name, x, y - 28, 17, face=Face.SERIF, align="center")
            pupils = counted(self._pupils[teacher], "pupil")
            ui.text(
                f"{member.kind.word}, {pupils}", x, y - 11, 13, theme.MUTED, align="center", max_width=136
            )

    def _student_row(self, ui: Ui, box: Box) -> dict[int, Point]:
        feet = {}
        for kind, half in zip(self._kinds, box.columns(len(self._kinds), 24), strict=True):
            students = [student for student in self._students if self._members[student].kind == kind]
            for student, cell in zip(students, half.columns(len(students) or 1), strict=False):
                feet[student] = cell.center_x, box.bottom - 50
                ui.image(looks.icon(kind), Box.around(cell.center_x, box.bottom - 35, 26, 26))
            caption = f"keenest {kind.word} pupils" if half.width > 300 else kind.word[: int(half.width / 8)]
            ui.caption(caption, half.center_x, box.bottom - 8, align="center")
        return feet

    def _outcomes(self, ui: Ui, kind: Kind, card: Box) -> None:
        ui.rect(card, theme.CARD, 8)
        inner = card.inset(16)
        ui.text(kind.body.title, inner.x, inner.y + 10, 19, face=Face.SERIF)
        ui.caption("steps", inner.right - 56, inner.y + 11, align="right")
        ui.caption("fell", inner.right, inner.y + 11, align="right")
        for row, (guide, following) in enumerate(self._following[kind].items()):
            y, share = inner.y + 46 + 31 * row, self._share(kind, guide)
            color = theme.MUTED if guide is None else theme.VIOLET if guide == kind else theme.ROSE
            ui.text("own choice" if guide is None else f"copying {guide.word}", inner.x, y, 15, max_width=122)
            ui.bar(Box(inner.x + 126, y - 4, inner.width - 234, 8), share, color)
            ui.text(f"{share:.0%}", inner.right - 56, y, 15, face=Face.HEAVY, align="right")
            ui.text(str(following.fell), inner.right, y, 15, face=Face.HEAVY, align="right")


def _bend(start: Point, end: Point) -> list[Point]:
    """A line that leaves one point and meets the other upright."""
    shares = [step / 23 for step in range(24)]
    return [
        (start[0] + (end[0] - start[0]) * t * t * (3 - 2 * t), start[1] + (end[1] - start[1]) * t)
        for t in shares
    ]


def _strand(ui: Ui, points: list[Point], color: Color, width: float, dashed: bool) -> None:
    for piece in zip(points[::2], points[1::2], strict=True) if dashed else [points]:
        ui.line(piece, color, width)
