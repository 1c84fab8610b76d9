"""The papers' three questions, each answered from 1 to 5."""

from typing import NamedTuple

SCALE = range(1, 6)


class Question(NamedTuple):
    key: str  # a field of storage.database.Rating
    text: str
    lowest: str
    highest: str


QUESTIONS = (
    Question("routes", "How tricky and interesting were their routes?", "dull", "very tricky"),
    Question("intelligence", "How intelligently did they avoid the towers?", "not at all", "very"),
    Question("human", "How human did they seem?", "like machines", "like people"),
)
