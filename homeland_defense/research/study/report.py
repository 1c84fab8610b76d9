"""What the ratings say. Each study, each mode, and blind and open play get a section of their own."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from homeland_defense.match.traits import Traits
from homeland_defense.research.study.comparison import Difference, OrderEffect, Pair, compare
from homeland_defense.research.study.published import PUBLISHED, Published
from homeland_defense.research.study.questions import SCALE, questions_for
from homeland_defense.research.study.statistics import Summary, summarise
from homeland_defense.storage.ratings import CONTENDERS, RatedMatch

VERSION = 1


@dataclass(frozen=True)
class Answers(Summary):
    distribution: tuple[int, ...] = ()  # how many gave each answer of the scale


@dataclass(frozen=True)
class Opponent:
    matches: int
    raiders_won: float | None  # as a share of matches
    answers: dict[str, Answers]  # by question
    traits: dict[str, Summary]


@dataclass(frozen=True)
class Comment:
    opponent: str
    text: str


@dataclass(frozen=True)
class Section:
    study: str | None
    design: str | None
    mode: str
    blind: bool
    participants: int  # who have rated both opponents
    unfinished: int  # left out; counting their one rating would also tell them whom they had met
    experience: dict[str, int]
    levels: list[str]
    difficulties: list[str]
    brains: list[str]
    guesses: int
    guessed_right: int
    opponents: dict[str, Opponent]
    differences: dict[str, Difference]  # by question; empty outside a study, where nothing is paired
    order_effects: dict[str, OrderEffect]
    published: list[Published]
    comments: list[Comment]


class _Group(NamedTuple):
    study: str | None
    design: str | None
    mode: str
    blind: bool


def report_on(ratings: Iterable[RatedMatch]) -> list[Section]:
    """Studies by name, then blind play, then open play."""
    groups: defaultdict[_Group, list[RatedMatch]] = defaultdict(list)
    for rated in ratings:
        groups[_Group(rated.study, rated.design, rated.mode, rated.blind)].append(rated)
    ordered = sorted(
        groups, key=lambda g: (g.study is None, g.study or "", g.design or "", not g.blind, g.mode)
    )
    return [_section(group, groups[group]) for group in ordered]


def as_json(sections: Sequence[Section]) -> dict[str, Any]:
    return {"version": VERSION, "sections": [asdict(section) for section in sections]}


def _section(group: _Group, ratings: list[RatedMatch]) -> Section:
    keys = [question.key for question in questions_for(group.mode)]
    pairs = _pairs(ratings) if group.study else []
    counted = [rated for pair in pairs for rated in pair] if group.study else ratings
    compared = compare(pairs, keys) if group.study else {}
    guessed = [rated.guess == rated.opponent for rated in counted if rated.guess]
    opponents = dict.fromkeys([*CONTENDERS, *sorted({rated.opponent for rated in counted})])
    return Section(
        *group,
        participants=len(pairs),
        unfinished=len(ratings) - len(counted),
        experience=dict(Counter(e.experience for e, _ in pairs if e.experience).most_common()),
        levels=sorted({rated.level for rated in ratings} - {""}),
        difficulties=sorted({rated.difficulty for rated in ratings} - {""}),
        brains=sorted({rated.brain for rated in counted} - {""}),
        guesses=len(guessed),
        guessed_right=sum(guessed),
        opponents={name: _opponent([r for r in counted if r.opponent == name], keys) for name in opponents},
        differences={key: difference for key, (difference, _) in compared.items()},
        order_effects={key: order for key, (_, order) in compared.items()},
        published=PUBLISHED[group.mode],
        comments=[Comment(rated.opponent, rated.comment) for rated in counted if rated.comment],
    )


def _pairs(ratings: list[RatedMatch]) -> list[Pair]:
    of_e, of_c = ({r.participant or "": r for r in ratings if r.opponent == name} for name in CONTENDERS)
    return [(of_e[code], of_c[code]) for code in sorted(of_e.keys() & of_c.keys())]


def _opponent(ratings: list[RatedMatch], keys: Sequence[str]) -> Opponent:
    def given(column: str) -> list[Any]:
        return [value for rated in ratings if (value := getattr(rated, column)) is not None]

    def answers(values: list[int]) -> Answers:
        summary = summarise(values, SCALE[0], SCALE[-1])
        return Answers(**vars(summary), distribution=tuple(map(values.count, SCALE)))

    return Opponent(
        len(ratings),
        summarise(given("raiders_won"), 0, 1).mean,
        {key: answers(given(key)) for key in keys},
        {trait: summarise(given(trait), 0, 1) for trait in Traits._fields},
    )
