"""The papers' three questions, each answered from 1 to 5."""

from typing import NamedTuple

SCALE = range(1, 6)


class Question(NamedTuple):
    key: str  # a field of storage.ratings.Rating
    title: str
    text: str
    lowest: str
    highest: str


_ROUTES = Question("routes", "Routes", "How tricky and interesting were their routes?", "dull", "very tricky")
_HUMAN = Question("human", "Human-like", "How human did they seem?", "like machines", "like people")


def _intelligence(deed: str) -> Question:
    return Question(
        "intelligence", "Intelligence", f"How intelligently did they {deed}?", "not at all", "very"
    )


_QUESTIONS = {
    "siege": (_ROUTES, _intelligence("avoid the towers"), _HUMAN),
    "escort": (_ROUTES, _intelligence("attack the villagers"), _HUMAN),
    "observer": (
        Question("routes", "Diversity", "How diverse were the tanks’ actions?", "all alike", "very diverse"),
        _intelligence("cross the minefield"),
        _HUMAN,
    ),
}


def questions_for(mode: str) -> tuple[Question, Question, Question]:
    return _QUESTIONS[mode]
