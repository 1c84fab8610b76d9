"""A section of the report in words and tables, which the terminal, the page and the window all show."""

from typing import NamedTuple

from homeland_defense.play.lineup import opponent_title
from homeland_defense.research.study.comparison import FEWEST_PEOPLE
from homeland_defense.research.study.questions import questions_for
from homeland_defense.research.study.report import Section
from homeland_defense.research.study.statistics import Summary

NO_RATINGS = "There are no ratings yet. Run a study, rate a match, or import a file."
NONE = "–"

_TRAITS = {  # by mode
    "siege": ("Raids that got in", "Variety of routes", "Walked into deadly towers", "Dithered"),
    "escort": ("Raids that caught a villager", "Variety of routes", "Walked into deadly towers", "Dithered"),
    "observer": ("Tanks that arrived", "Variety of routes", "Drove on to deadly mines", "Dithered"),
}
_MOST_NAMED = 4


class Table(NamedTuple):
    title: str
    headings: list[str]
    rows: list[list[str]]
    note: str


def figure(value: float | None, form: str = ".2f") -> str:
    return NONE if value is None else format(value + 0.0, form)


def interval(summary: Summary, form: str = ".2f") -> str:
    return " to ".join(figure(end, form) for end in summary.interval or ()) or NONE


def p_value(p: float | None) -> str:
    return "<0.001" if p is not None and p < 0.001 else figure(p, ".3f")


def title_of(section: Section) -> str:
    if section.study:
        return f"Study “{section.study}”: {section.mode}, {'blind' if section.blind else 'open'}"
    return f"{'Mystery opponents' if section.blind else 'Open play'}: {section.mode}"


def facts_of(section: Section) -> list[str]:
    """Who rated what, in a few sentences."""
    if section.study:
        experience = ", ".join(f"{count} {level}" for level, count in section.experience.items())
        facts = [
            f"People who rated both opponents: {section.participants:,}{f' ({experience})' * bool(experience)}."
        ]
        if section.unfinished:
            facts.append(f"Left out until they finish: {section.unfinished:,}.")
    else:
        matches = sum(opponent.matches for opponent in section.opponents.values())
        facts = [f"Rated matches: {matches:,}. Outside a study nothing is paired, so there is no test."]
    if section.guesses:
        facts.append(f"Right guesses: {section.guessed_right:,} of {section.guesses:,}.")
    played = {"Level": section.levels, "Difficulty": section.difficulties, "Brains": section.brains}
    for label, names in (played | {"Set-up": [section.design] if section.design else []}).items():
        more = f" and {len(names) - _MOST_NAMED} more" * (len(names) > _MOST_NAMED)
        facts += [f"{label}: {', '.join(names[:_MOST_NAMED])}{more}."] if names else []
    return facts


def tables_of(section: Section) -> list[Table]:
    paired = [differences_table(section), order_table(section)] if section.differences else []
    return [ratings_table(section), *paired, traits_table(section)]


def ratings_table(section: Section) -> Table:
    rows = []
    for number, question in enumerate(questions_for(section.mode)):
        for name, opponent in section.opponents.items():
            ours = opponent.answers[question.key]
            theirs = [
                "{:.2f} ({:.2f})".format(*paper.ratings[name][number]) if name in paper.ratings else NONE
                for paper in section.published
            ]
            found = [f"{ours.count:,}", figure(ours.mean), figure(ours.variance), interval(ours)]
            rows.append([question.title, opponent_title(name), *found, *theirs])
    sources = [paper.source for paper in section.published]
    people = " and ".join(str(paper.people) for paper in section.published)
    return Table(
        "Ratings, from 1 to 5",
        ["Question", "Opponent", "Count", "Mean", "Variance", "95% interval", *sources],
        rows,
        f"Published figures are the mean (and variance) of {people} people.",
    )


def differences_table(section: Section) -> Table:
    rows = []
    for question in questions_for(section.mode):
        found = section.differences[question.key]
        size = [f"{found.count:,}", figure(found.mean, "+.2f"), interval(found, "+.2f")]
        test = [figure(found.w, ".10g"), p_value(found.p), p_value(found.p_corrected)]
        rows.append([question.title, *size, *test, figure(found.effect_size, "+.2f"), found.verdict])
    return Table(
        "MeMAS-E less MeMAS-C, within each person",
        ["Question", "Pairs", "Mean", "95% interval", "W", "p", "Holm p", "Effect", "Verdict"],
        rows,
        "Wilcoxon’s signed-rank test, two-sided, with Holm’s correction for the three questions. The effect size "
        f"is the rank-biserial correlation, from -1 to 1. A verdict needs {FEWEST_PEOPLE} people.",
    )


def order_table(section: Section) -> Table:
    rows = []
    for question in questions_for(section.mode):
        found = section.order_effects[question.key]
        groups = [
            f"{figure(group.mean, '+.2f')} ({group.count:,})" for group in (found.e_first, found.c_first)
        ]
        sizes = [figure(size, "+.2f") for size in (found.difference_balanced, found.second_gains)]
        rows.append([question.title, *groups, *sizes, p_value(found.p_corrected), found.verdict])
    return Table(
        "Order effects",
        ["Question", "E first", "C first", "Balanced", "Second gains", "Holm p", "Verdict"],
        rows,
        "The difference (and people) in each order, their mean, and what an opponent gains by coming second. "
        "Mann and Whitney’s test compares the two orders.",
    )


def traits_table(section: Section) -> Table:
    opponents = section.opponents.values()
    rows = [["Matches", *(f"{opponent.matches:,}" for opponent in opponents)]]
    for paper in section.published:
        if paper.raiders_won:
            rows.append(["Raiders won", *(figure(opponent.raiders_won, ".0%") for opponent in opponents)])
            won = (figure(paper.raiders_won.get(name), ".0%") for name in section.opponents)
            rows.append([f"Raiders won in {paper.source}", *won])
    by_trait = zip(*(opponent.traits.values() for opponent in opponents), strict=True)
    for title, summaries in zip(_TRAITS[section.mode], by_trait, strict=True):
        rows.append([title, *map(_share, summaries)])
    return Table(
        "Measured in the same matches",
        ["Measure", *map(opponent_title, section.opponents)],
        rows,
        "Means over matches, with 95% intervals. Variety is the chance that two comrades leave the same cell by "
        "different ways. To dither is to stall, or to come back to a place already passed.",
    )


def _share(summary: Summary) -> str:
    return figure(summary.mean, ".1%") + (f" ({interval(summary, '.1%')})" if summary.interval else "")
