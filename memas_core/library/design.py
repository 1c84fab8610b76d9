"""All that is settled when minds are made. It is the header of their file."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Discriminator, Field, Tag, ValidationError, model_validator

from memas_core.config import Config
from memas_core.jit.records import Ints
from memas_core.learner.memes import Block
from memas_core.learner.scan import LANES
from memas_core.library.senses import Category, Sense
from memas_core.modular.config import MODULAR, TABULAR, ModularConfig
from memas_core.modular.state import module_width
from memas_core.society import Shape

VERSION = 2
MOST_AGENTS = 10_000
MOST_ACTIONS = 1024
MOST_FEATURES = 1024  # by which one action is valued
MOST_SENSES = 8192  # in an observation that has senses for each action
MOST_COLUMNS = 2**21  # agents × actions × features: 256 MB once every bank has a meme
MOST_TABULAR_STATES = 10_000
MODULE_BYTES = 128 * 2**20  # for the first memes of all modules; the default has fewer modules past this

# The papers' mind, set to look further and see finer than Config's defaults, which suit short tasks.
LONG_TASKS = Config(
    state_vigilance=0.92,
    value_vigilance=0.9,
    td_rate=0.2,
    first_td_rate=0.5,
    discount=0.98,
    initial_value=0.5,
    exploration=0.5,
    exploration_decay=0.002,
    exploration_floor=0.01,
    fitness_fade=0.02,
)

Share = Annotated[float, Field(ge=0, le=1)]
Attributes = tuple[Share, ...]
Agents = int | Sequence[Sequence[float]]


def _kind_of_mind(config: Any) -> str:
    fields = config if isinstance(config, dict) else getattr(config, "__dict__", ())
    return "modular" if "modules" in fields else "papers"


AnyConfig = Annotated[
    Annotated[Config, Tag("papers")] | Annotated[ModularConfig, Tag("modular")], Discriminator(_kind_of_mind)
]


class Design(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    format: Literal["memas minds"] = "memas minds"
    version: int = Field(default=VERSION, ge=1, le=VERSION)
    senses: tuple[Annotated[Sense, Field(discriminator="kind")], ...] = Field(
        min_length=1, max_length=MOST_SENSES
    )
    actions: tuple[str, ...] = Field(min_length=1, max_length=MOST_ACTIONS)
    first_action: int = Field(default=0, ge=-(2**32), le=2**32)
    attributes: tuple[Attributes, ...] = Field(min_length=1, max_length=MOST_AGENTS)
    return_scale: float = Field(gt=0)
    config: AnyConfig
    seed: int
    teacher_rule: str | None = (
        None  # the name of a Python function that chooses teachers; a file holds no code
    )
    rated_rewards: bool = False  # each rates the situation from 0 to 1, and an episode's last holds for ever
    senses_of_each_action: int = Field(
        default=0, ge=0
    )  # they come first, action by action; the rest are common
    banks: tuple[Annotated[int, Field(ge=0, lt=MOST_ACTIONS)], ...] = ()  # of each action, if some share one
    team: tuple[str, ...] = ()  # the environment's agents that these minds play, if not all
    kinds: dict[str, Attributes] = {}  # if given, any free mind of its kind plays each agent that joins

    @model_validator(mode="after")
    def _fits(self) -> Self:
        each = self.senses_of_each_action
        scales = [replace(sense, name="") for sense in self.senses[: each * len(self.actions)]]
        if len(scales) < each * len(self.actions) or scales != scales[:each] * len(self.actions):
            raise ValueError(f"the observation does not start with {each} like senses for each action")
        features = self._features_at_once
        if features > MOST_FEATURES:
            raise ValueError(f"the senses make {features:,} features, and {MOST_FEATURES:,} is the most")
        if len(self.attributes) * len(self.actions) * features > MOST_COLUMNS:
            raise ValueError(f"agents × actions × features must be at most {MOST_COLUMNS:,}")
        if (
            isinstance(self.config, ModularConfig)
            and self.config.modules > 1
            and (_module_bytes(self.config, features, len(self.attributes)) > 2 * MODULE_BYTES)
        ):
            raise ValueError(f"so many agents and modules would take more than {MODULE_BYTES // 2**19} MB")
        if self.banks and len(self.banks) != len(self.actions):
            raise ValueError("banks must have one number for each action")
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

    def but(self, **changes: object) -> Self:
        return self.checked(**dict(self) | changes)

    @property
    def shape(self) -> Shape:
        """Of a whole observation."""
        levels = min(255, (2**16 - 1) // (2 * self._features_at_once))
        return Shape(2 * sum(sense.features for sense in self.senses), levels, range(len(self.actions)))

    @property
    def _features_at_once(self) -> int:
        each = 0 if isinstance(self.config, ModularConfig) else self.senses_of_each_action
        return sum(sense.features for sense in self.senses[each * (len(self.actions) - 1) :])

    @property
    def features_of_each_action(self) -> Ints:
        """[action, i]: the features by which the papers' mind values each action. Its own come first."""
        features, actions = self.shape.features // 2, len(self.actions)
        each = sum(sense.features for sense in self.senses[: self.senses_of_each_action])
        own, common = np.arange(actions * each).reshape(actions, each), np.arange(actions * each, features)
        return np.hstack([own, np.tile(common, (actions, 1))])


def new_design(
    senses: Sequence[Sense],
    actions: int | Sequence[str],
    agents: Agents,
    config: Config | None,
    return_scale: float | None,
    first_action: int,
    **rest: object,
) -> Design:
    """Spell out what `Minds` lets its caller give in short, or leave out."""
    if isinstance(actions, int | np.integer):
        count = _count("actions", actions, MOST_ACTIONS)
        actions = [f"action {first_action + index}" for index in range(count)]
    if isinstance(agents, int | np.integer):
        agents = [[0.0]] * _count("agents", agents, MOST_AGENTS)
    design = Design.checked(
        senses=senses,
        actions=actions,
        first_action=first_action,
        attributes=agents,
        return_scale=1,
        config=config or Config(),
        **rest,
    )
    # Only the papers' mind, which has a bank for each action, can value each by senses of its own.
    config = config or (
        LONG_TASKS if design.senses_of_each_action else default_config(design.senses, len(design.attributes))
    )
    return design.but(
        config=config, return_scale=1 / (1 - config.discount) if return_scale is None else return_scale
    )


def default_config(senses: Sequence[Sense], agents: int) -> ModularConfig:
    """`TABULAR` for a few labels or for one, which say nothing of each other. Otherwise `MODULAR`."""
    counts = [sense.count for sense in senses if isinstance(sense, Category)]
    if len(counts) == len(senses) and (len(counts) == 1 or math.prod(counts) <= MOST_TABULAR_STATES):
        return TABULAR
    config, features = MODULAR, sum(sense.features for sense in senses)
    while config.modules > 1 and _module_bytes(config, features, agents) > MODULE_BYTES:
        config = config.but(modules=config.modules // 2)
    return config


def _module_bytes(config: ModularConfig, features: int, agents: int) -> int:
    """A module's first meme takes a whole block."""
    return agents * config.modules * (LANES * (2 * module_width(config, features) + 4) + Block.dtype.itemsize)


def _count(name: str, count: Any, most: int) -> int:
    if not 1 <= count <= most:
        raise ValueError(f"{name} must be from 1 to {most:,}, not {count}")
    return int(count)
