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
    """A number from `low` to `high`. One that lies outside counts as the nearer bound."""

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
        return _between(*(self.low + share[0] * (self.high - self.low) for share in (least, most)))


@dataclass(frozen=True, config=STRICT)
class Unbounded:
    """Any number. Those within `spread` of `centre` take up 70% of the feature's range."""

    name: str
    centre: float = 0.0
    spread: Annotated[float, Field(gt=0)] = 1.0
    kind: Literal["unbounded"] = Field(default="unbounded", repr=False)

    @property
    def features(self) -> int:
        return 1

    def in_words(self, least: Sequence[float], most: Sequence[float]) -> str:
        # The outermost level stands for all that lies beyond it.
        low = -math.inf if least[0] <= 0 else self._number(least[0])
        high = math.inf if most[0] >= 1 else self._number(most[0])
        return _between(low, high)

    def _number(self, share: float) -> float:
        squashed = min(0.996, max(-0.996, 2 * share - 1))
        return self.centre + self.spread * squashed / math.sqrt(1 - squashed * squashed)


@dataclass(frozen=True, config=STRICT)
class Category:
    """One of `count` whole numbers from `start`, which are labels rather than amounts. Each bit is a feature."""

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


Sense = Bounded | Unbounded | Category


def complaint(sense: Sense, number: Any) -> str:
    """Why a sense cannot take a number."""
    wanted = "a finite number"
    if isinstance(sense, Category):
        wanted = f"a whole number from {sense.start} to {sense.start + sense.count - 1}"
    return f"the observation's {sense.name} is {number}, not {wanted}"
