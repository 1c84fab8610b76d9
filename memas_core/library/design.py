"""All that is settled when minds are made. It is the header of their file, and never changes."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from memas_core.config import Config
from memas_core.library.senses import Sense
from memas_core.society import Shape

VERSION = 2
MOST_AGENTS = 10_000
MOST_ACTIONS = 1024
MOST_FEATURES = 1024
MOST_COLUMNS = 2**21  # agents × actions × features: 256 MB once every bank has a meme

Share = Annotated[float, Field(ge=0, le=1)]


class Design(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    format: Literal["memas minds"] = "memas minds"
    version: int = Field(default=VERSION, ge=1, le=VERSION)
    senses: tuple[Annotated[Sense, Field(discriminator="kind")], ...] = Field(min_length=1)
    actions: tuple[str, ...] = Field(min_length=1, max_length=MOST_ACTIONS)
    first_action: int = Field(default=0, ge=-(2**32), le=2**32)
    attributes: tuple[tuple[Share, ...], ...] = Field(min_length=1, max_length=MOST_AGENTS)
    return_scale: float = Field(gt=0)
    config: Config
    seed: int

    @model_validator(mode="after")
    def _fits(self) -> Self:
        features = self.shape.features // 2
        if features > MOST_FEATURES:
            raise ValueError(f"the senses make {features:,} features, and {MOST_FEATURES:,} is the most")
        if len(self.attributes) * len(self.actions) * features > MOST_COLUMNS:
            raise ValueError(f"agents × actions × features must be at most {MOST_COLUMNS:,}")
        if len({len(row) for row in self.attributes}) > 1 or not self.attributes[0]:
            raise ValueError("every agent needs the same number of attributes, and at least one")
        return self

    @classmethod
    def checked(cls, /, **fields: object) -> Self:
        """Raises a ValueError of one line."""
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            first = error.errors()[0]
            place, problem = ".".join(map(str, first["loc"])), first["msg"].removeprefix("Value error, ")
            raise ValueError(f"{place}: {problem}" if place else problem) from None

    @property
    def shape(self) -> Shape:
        features = 2 * sum(sense.features for sense in self.senses)
        return Shape(features, min(255, (2**16 - 1) // features), range(len(self.actions)))
