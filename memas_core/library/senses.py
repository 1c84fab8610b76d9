"""How each number of an observation becomes features from 0 to 1, and how features read as words again."""

import math
from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import ConfigDict, Field, model_validator
from pydantic.dataclasses import dataclass

STRICT = ConfigDict(extra="forbid", allow_inf_nan=False)


def _between(low: float, high: float) -> str:
    if low == -math.inf:
        return f"at most {high:.3g}"
    if high == math.inf:
        return f"at least {low:.3g}"
    return f"about {low:.3g}" if f"{low:.3g}" == f"{high:.3g}" else f"{low:.3g} to {high:.3g}"


@dataclass(frozen=True, config=STRICT)
class Bounded:
    """A sense that is a number from `low` to `high`. One that lies outside counts as the nearer bound.

    Args:
        name: What memes and errors call it.
        low: The least number that the minds tell apart.
        high: The greatest. The range between them is divided into 255 steps.
    """

    name: str
    low: float = 0.0
    high: float = 1.0
    kind: Literal["bounded"] = Field(default="bounded", repr=False)

    @model_validator(mode="after")
    def _has_a_range(self) -> Self:
        if not 0 < self.high - self.low < math.inf:
            raise ValueError(f"{self.name}: high must be above low")
        return self

    @property
    def features(self) -> int:
        return 1

    def in_words(self, least: Sequence[float], most: Sequence[float]) -> str:
        return _between(*self.bounds(least[0], most[0]))

    def bounds(self, least: float, most: float) -> tuple[float, float]:
        """The numbers that a feature's range, within 0 to 1, stands for."""
        return self.low + least * (self.high - self.low), self.low + most * (self.high - self.low)


@dataclass(frozen=True, config=STRICT)
class Unbounded:
    """A sense that is any number. It is squashed, so that numbers near the centre are told apart best.

    Args:
        name: What memes and errors call it.
        centre: A usual number.
        spread: Numbers within this distance of the centre take up 70% of the 255 steps.
    """

    name: str
    centre: float = 0.0
    spread: Annotated[float, Field(gt=0)] = 1.0
    kind: Literal["unbounded"] = Field(default="unbounded", repr=False)

    @property
    def features(self) -> int:
        return 1

    def in_words(self, least: Sequence[float], most: Sequence[float]) -> str:
        return _between(*self.bounds(least[0], most[0]))

    def bounds(self, least: float, most: float) -> tuple[float, float]:
        """The numbers that a feature's range stands for. The outermost levels stand for all beyond them."""
        return -math.inf if least <= 0 else self._number(least), math.inf if most >= 1 else self._number(most)

    def _number(self, share: float) -> float:
        squashed = min(0.996, max(-0.996, 2 * share - 1))
        return self.centre + self.spread * squashed / math.sqrt(1 - squashed * squashed)


@dataclass(frozen=True, config=STRICT)
class Category:
    """A sense whose whole numbers are labels rather than amounts. Each of their bits is a feature.

    Args:
        name: What memes and errors call it.
        count: How many labels there are.
        start: The first label.
    """

    name: str
    count: Annotated[int, Field(ge=1, le=2**32)]
    start: Annotated[int, Field(ge=-(2**32), le=2**32)] = 0
    kind: Literal["category"] = Field(default="category", repr=False)

    @property
    def features(self) -> int:
        return max(1, (self.count - 1).bit_length())

    def in_words(self, least: Sequence[float], most: Sequence[float]) -> str:
        numbers = [0]
        for bit, (low, high) in enumerate(zip(least, most, strict=True)):
            choices = range(round(low), round(high) + 1)
            numbers = [number + (choice << bit) for choice in choices for number in numbers][:9]
        labels = [str(self.start + number) for number in numbers if number < self.count]
        return " or ".join([*labels[:8], "others"] if len(labels) > 8 else labels)

    def bounds(self, least: float, most: float) -> tuple[float, float]:
        """The values of one bit that its feature's range stands for."""
        return least, most


Sense = Bounded | Unbounded | Category


def complaint(sense: Sense, number: Any) -> str:
    """Why a sense cannot take a number."""
    wanted = "a finite number"
    if isinstance(sense, Category):
        wanted = f"a whole number from {sense.start} to {sense.start + sense.count - 1}"
    return f"the observation's {sense.name} is {number}, not {wanted}"
