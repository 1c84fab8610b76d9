"""Every parameter of the method, validated once. Numbers in brackets are equations of Zeng et al. 2017."""

from enum import IntEnum
from typing import Any, Self, get_type_hints

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, field_serializer

from memas_core.jit.records import record_dtype


class Choice(IntEnum):
    """An option that kernels read as a number and people write as a word."""

    @property
    def word(self) -> str:
        return self.name.lower().replace("_", "-")

    @classmethod
    def named(cls, word: Any) -> Self:
        """Raises ValueError for an unknown word."""
        return cls(word)

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        return next((option for option in cls if option.word == str(value).strip().lower()), None)


class Teaching(Choice):
    SOLO = 0
    MEMAS_C = 1
    MEMAS_E = 2
    ELITE_2013 = 3  # MeMAS-C as Chen et al. 2013 have it: the teacher is fit, and knows the student's state
    ADVICE = 4  # advice exchange: the fittest agent's action, with no variation
    MEMAS_E_2013 = 5  # MeMAS-E with the weights of Chen et al. 2013: raw entropy and variance

    @property
    def by_likeness(self) -> bool:
        return self in (Teaching.MEMAS_E, Teaching.MEMAS_E_2013)


class Update(Choice):
    CONVEX = 0
    BOUNDED = 1  # (6-8) at every step, the last one too
    TD_FALCON = 2  # bounded, but the last step's value is its reward


class Draw(Choice):
    EACH_STEP = 0
    EACH_TRIAL = 1


class Resonance(Choice):
    """What a resonant meme does with the value that it is taught."""

    OVERWRITE = 0
    KEEP = 1
    AND = 2  # the value channel is ANDed (5), and read out as the balance of its two weights
    LEAST = 3  # the same, read out as its first weight (3): the least value that the meme was taught


class Judging(Choice):
    WHOLE = 0  # one meme values a state
    BY_SENSE = 1  # each sense has a meme of its own: see learner/parts.py


class Search(Choice):
    FLAT = 0
    GREEDY = 1  # the papers' tree and descent, which can miss the best meme
    EXACT = 2  # a tree too, but the winner is always that of the flat scan


DEEPEST_CLASS = 8


class Config(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    choice_bias: float = Field(default=0.1, gt=0, le=1e3, description="α in the activation (1)")
    state_vigilance: float = Field(default=0.2, ge=0, le=1, description="ρ of the state channel (4)")
    value_vigilance: float = Field(default=0.95, ge=0, le=1, description="ρ of the value channel (4)")
    learning_rate: float = Field(default=1.0, gt=0, le=1, description="β of the update (5)")
    resonance: Resonance = Field(
        default=Resonance.OVERWRITE, description="what resonance does to a meme's value"
    )

    judging: Judging = Field(
        default=Judging.WHOLE, description="whether one meme values a state, or one a sense"
    )
    search: Search = Field(default=Search.EXACT, description="how the most active meme is found")
    class_size: int = Field(
        default=3, ge=1, le=64, description="NumClassSplit: greedy search splits larger classes"
    )
    class_depth: int = Field(
        default=3, ge=1, le=DEEPEST_CLASS, description="maxDep of greedy search's tree (21)"
    )

    update: Update = Field(default=Update.CONVEX, description="the temporal-difference rule")
    td_rate: float = Field(default=0.5, gt=0, le=1, description="α of the value update (6)")
    first_td_rate: float = Field(
        default=0.0, ge=0, le=1, description="a young meme's α; it falls as 1/n to td_rate"
    )
    discount: float = Field(default=0.5, ge=0, lt=1, description="γ of the value update (7)")
    initial_value: float = Field(
        default=0.5, ge=0, le=1, description="the value of a move that no meme knows"
    )

    exploration: float = Field(default=0.5, ge=0, le=1, description="ε in the first trial")
    exploration_decay: float = Field(default=0.0005, ge=0, le=1, description="the fall of ε with each trial")
    exploration_floor: float = Field(default=0.005, ge=0, le=1, description="the least ε")
    explores_once: bool = Field(default=False, description="whether ε holds only for a trial's first step")

    teaching: Teaching = Field(default=Teaching.MEMAS_E, description="how an agent chooses its teacher")
    imitation_draw: Draw = Field(
        default=Draw.EACH_STEP, description="how often an agent decides whether to imitate"
    )
    transmission: float = Field(
        default=0.0, ge=0, le=1, description="how far a pupil's memes lean to its teacher's as it sets out"
    )
    variation_chance: float = Field(default=0.1, ge=0, le=1, description="τ (11)")
    variation_strength: float = Field(default=0.1, ge=0, le=1, description="η (11)")
    fitness_fade: float = Field(
        default=0.0, ge=0, le=1, description="the share of fitness lost with each trial"
    )
    refresh_trials: int = Field(default=10, ge=1, le=10**9, description="trials between choices of teacher")

    likeness_weight: float = Field(default=1.0, ge=0, le=1e6, description="the constant in K1 (19)")
    fitness_weight: float = Field(default=1.0, ge=0, le=1e6, description="the constant in K2 (20)")
    policy_temperature: float = Field(
        default=0.05, ge=1e-3, le=1e3, description="of the softmax over values (15)"
    )
    sampled_states: int = Field(
        default=16, ge=1, le=1024, description="recent states that policies are compared on"
    )
    cluster_radius: float = Field(
        default=0.25, gt=0, le=1, description="how unlike its cluster an agent may be"
    )

    @field_serializer("*")
    def _as_word(self, value: Any) -> Any:
        return value.word if isinstance(value, Choice) else value

    @property
    def keeps_parts_apart(self) -> bool:
        """Whether each part of a state gets a meme that is its alone, and that the search is sure to find."""
        return (
            self.judging == Judging.BY_SENSE
            and self.state_vigilance == self.learning_rate == 1
            and self.resonance == Resonance.OVERWRITE
            and self.search != Search.GREEDY
        )

    def but(self, **changes: Any) -> Self:
        return self.model_validate(dict(self) | changes)

    def packed(self) -> Self:
        """The same fields as a NumPy record, which is what kernels take."""
        hints = get_type_hints(type(self))
        dtype = record_dtype({name: hints[name] for name, _ in self})
        return np.array([tuple(value for _, value in self)], dtype)[0]


# Table I and the text around it. Each is spelt out, so that no change of default can move it.
PAPER = Config(
    choice_bias=0.1,
    state_vigilance=0.2,
    value_vigilance=0.5,
    learning_rate=1.0,
    resonance=Resonance.LEAST,
    search=Search.GREEDY,
    class_size=3,
    class_depth=3,
    update=Update.TD_FALCON,
    td_rate=0.5,
    first_td_rate=0.0,
    discount=0.1,
    initial_value=0.5,
    exploration=0.5,
    exploration_decay=0.0005,
    imitation_draw=Draw.EACH_TRIAL,
    variation_chance=0.1,
    variation_strength=0.1,
    fitness_fade=0.0,
    refresh_trials=1,
)

PRESETS = {"default": Config(), "paper": PAPER}
