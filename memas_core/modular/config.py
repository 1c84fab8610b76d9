"""The parameters that a modular mind adds to the method's."""

from typing import Any, Self

from pydantic import Field, model_validator

from memas_core.config import Choice, Config, Search, Teaching

# A modular mind's values take no part in the match, and are returns in the task's own rewards.
_IDLE = ("value_vigilance", "resonance", "update", "initial_value", "class_size", "class_depth", "judging")


class Imitation(Choice):
    BY_FITNESS = 0  # with the chance 1 - F/F_best (12)
    TWO_WAY = 1  # an unsure student asks, and a teacher offers where the choice matters


def _default(name: str, value: Any) -> Any:
    """A field of `Config` with another default."""
    field = Config.model_fields[name]
    limits = {key: getattr(rule, key) for rule in field.metadata for key in rule.__slots__}
    return Field(default=value, description=field.description, **limits)


class ModularConfig(Config):
    state_vigilance: float = _default("state_vigilance", 0.72)
    search: Search = _default("search", Search.FLAT)
    td_rate: float = _default("td_rate", 0.3)
    first_td_rate: float = _default("first_td_rate", 0.45)
    discount: float = _default("discount", 0.99)
    exploration: float = _default("exploration", 0.05)
    exploration_decay: float = _default("exploration_decay", 0.0005)
    exploration_floor: float = _default("exploration_floor", 0.002)
    fitness_fade: float = _default("fitness_fade", 0.02)
    policy_temperature: float = _default("policy_temperature", 0.5)

    modules: int = Field(default=32, ge=1, le=256, description="banks of memes, whose winners are averaged")
    finest_vigilance: float = Field(
        default=0.89, ge=0, le=1, description="the last module's ρ; the first has `state_vigilance`"
    )
    feature_share: float = Field(default=0.75, gt=0, le=1, description="of the features, that a module sees")
    most_features: int = Field(
        default=6, ge=1, le=1024, description="that a module sees, unless some would then be seen too seldom"
    )
    borrowing: bool = Field(default=True, description="a new state starts with the nearest meme's worths")
    most_memes: int = Field(default=4096, ge=4, le=10**6, description="in a module; a full one is pruned")

    patience: float = Field(default=300.0, gt=0, description="episodes after which `td_rate` has halved")
    spill: float = Field(default=0.75, ge=0, le=1, description="the share of a lesson that other actions get")
    trace: float = Field(default=0.65, ge=0, le=1, description="λ of the returns that a replay teaches")
    gap: float = Field(
        default=0.4, ge=0, lt=1, description="the share by which a replay widens an action's lag"
    )
    replays: int = Field(default=5, ge=0, le=1000, description="earlier episodes replayed after each new one")
    kept_episodes: int = Field(default=40, ge=1, le=10_000, description="the most that are kept for replay")
    kept_steps: int = Field(default=30_000, ge=8, le=10**7, description="the most steps in those episodes")

    shared_episodes: int = Field(
        default=8, ge=0, le=10_000, description="episodes of its own kind that an agent studies after a trial"
    )
    trust: float = Field(
        default=0.6, ge=0, le=1, description="how far a studied state is valued by the comrade's choice in it"
    )
    imitation: Imitation = Field(default=Imitation.BY_FITNESS, description="when a student takes advice")
    attention_rate: float = Field(
        default=0.0, ge=0, le=1, description="how far attention moves after a successful trial"
    )

    @model_validator(mode="after")
    def _all_take_effect(self) -> Self:
        for name in _IDLE:
            if getattr(self, name) != Config.model_fields[name].default:
                raise ValueError(f"{name} is for the papers' mind, and does nothing in a modular one")
        if self.search == Search.GREEDY or self.teaching == Teaching.ELITE_2013:
            raise ValueError("greedy search and the teaching elite-2013 are for the papers' mind")
        if self.attention_rate > 0 and self.search != Search.FLAT:
            raise ValueError("attention needs flat search")
        return self


MODULAR = ModularConfig()

# Labels are told apart exactly, so all that helps with blurred states is off.
TABULAR = ModularConfig(
    modules=1,
    state_vigilance=1,
    feature_share=1,
    borrowing=False,
    most_memes=100_000,
    search=Search.EXACT,
    spill=0,
    trace=0,
    gap=0,
    trust=0,
    td_rate=0.2,
    first_td_rate=0.5,
    exploration=0.2,
    exploration_decay=0.001,
    exploration_floor=0.01,
    patience=200,
    replays=4,
    kept_episodes=100,
)
