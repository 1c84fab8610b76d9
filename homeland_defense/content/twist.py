"""A twist is a named set of changes to a level and its rules: a perk, or a challenge's modifier."""

import operator
from collections.abc import Callable, Iterable
from functools import cache
from importlib import resources
from typing import Any

import yaml
from pydantic import Field

from homeland_defense.content.level import Level
from homeland_defense.content.rule_set import Part

EACH = "each"  # as a key, it stands for every tower, kind or wave


class Twist(Part):
    """`replace`, `add` and `times` are nested like a level's own keys."""

    title: str
    blurb: str
    picture: str  # a sprite
    stars: int = 0  # what a perk costs
    replace: dict[str, Any] = Field({})
    add: dict[str, Any] = Field({})
    times: dict[str, Any] = Field({})


def perks() -> dict[str, Twist]:
    return _shipped("perks")


def modifiers() -> dict[str, Twist]:
    return _shipped("modifiers")


def twisted(level: Level, twists: Iterable[Twist]) -> Level:
    """The changes become part of the level, so its replays carry them."""
    keys = level.model_dump(mode="json")
    for twist in twists:
        keys = _changed(keys, twist.replace, lambda _, new: new)
        keys = _changed(keys, twist.add, operator.add)
        keys = _changed(keys, twist.times, _times)
    return level.but(**keys)


@cache
def _shipped(file: str) -> dict[str, Twist]:
    text = resources.files("homeland_defense.content").joinpath(f"twists/{file}.yaml").read_bytes()
    return {name: Twist.model_validate(keys) for name, keys in yaml.safe_load(text).items()}


def _times(old: float, factor: float) -> float:
    return round(old * factor, None if isinstance(old, int) else 3)


def _changed(old: Any, changes: Any, combine: Callable[[Any, Any], Any]) -> Any:
    if not isinstance(changes, dict):
        return combine(old, changes)
    if isinstance(old, list):
        return [_changed(item, changes[EACH], combine) for item in old]
    by_key = dict.fromkeys(old, changes[EACH]) if EACH in changes else changes
    return old | {key: _changed(old[key], change, combine) for key, change in by_key.items()}
