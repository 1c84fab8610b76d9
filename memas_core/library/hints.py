"""What an environment may tell `minds_for` about itself, in a plain dictionary called `minds_hint`."""

import re
from collections.abc import Hashable
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from memas_core.library.design import MOST_AGENTS, Attributes


class Hint(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    sense_names: list[str] | None = None
    action_names: list[str] | None = None
    kinds: dict[
        str, Attributes
    ] = {}  # agents come and go, and the "kind" in each one's info is a key of this
    agents: int | None = Field(default=None, ge=1, le=MOST_AGENTS)  # minds to share out among those kinds
    rated_rewards: bool = False  # this and the next two go into the minds' `Design`, which explains them
    senses_of_each_action: int = Field(default=0, ge=0)
    banks: list[int] = []
    settings: dict[str, Any] = {}  # changes to the default configuration


def hint_of(env: Any) -> Hint:
    """A wrapper's own hint replaces that of the environment inside it."""
    inner = getattr(getattr(env, "unwrapped", env), "minds_hint", {})
    try:
        return Hint.model_validate(getattr(env, "minds_hint", inner))
    except ValidationError as error:
        first = error.errors()[0]
        raise ValueError(f"minds_hint: {'.'.join(map(str, first['loc']))}: {first['msg']}") from None


def role_of(name: Hashable) -> str:
    """By PettingZoo's convention, "adversary_0" and "adversary_1" have one role."""
    return re.sub(r"[_\- ]?\d+$", "", str(name))
