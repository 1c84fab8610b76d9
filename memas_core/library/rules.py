"""Memes as rules that people can read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from memas_core.jit.records import Floats
from memas_core.library.senses import Sense

MOST_CONDITIONS = 6  # in the sentence that answers `why`


@dataclass(frozen=True)
class Verdict:
    """What all the memes that had a say in a choice made of it."""

    agreeing: int  # those that valued no possible action more
    memes: int
    worth: float  # their mean, which is the action's value

    def __str__(self) -> str:
        return f"{self.agreeing} of {self.memes} memes agree, and the mean of all is {self.worth:.3g}."


@dataclass(frozen=True)
class Meme:
    """One piece of a mind's knowledge. It prints as "when ..., then ..., worth ..."."""

    when: tuple[str, ...]  # a condition for each sense that matters to it
    action: int
    then: str  # the action's name
    worth: float  # the discounted return that it expects, in the task's own rewards
    lessons: int  # the steps that it has learned from
    imitated: bool  # first learned on a teacher's action, or from another agent's episode
    verdict: Verdict | None = None  # in an answer to `why`, if several memes had a say

    def __str__(self) -> str:
        when = list(self.when)
        if self.verdict and len(when) > MOST_CONDITIONS:
            when[MOST_CONDITIONS - 1 :] = [f"{len(when) - MOST_CONDITIONS + 1} more senses fit"]
        rule = f"when {' and '.join(when) or 'anything is seen'}, then {self.then}, worth {self.worth:.3g}"
        return f"{rule}. {self.verdict}" if self.verdict else rule


def conditions(senses: Sequence[Sense], weights: Floats) -> Iterator[str]:
    """Complement-coded weights, each from 0 to 1, are a box: its lower corner, then one less its upper corner."""
    half, first = len(weights) // 2, 0
    for sense in senses:
        own = slice(first, first + sense.features)
        least, most = weights[:half][own], 1 - weights[half:][own]
        if least.max() > 0 or most.min() < 1:
            yield f"{sense.name} is {sense.in_words(least.tolist(), most.tolist())}"
        first = own.stop
