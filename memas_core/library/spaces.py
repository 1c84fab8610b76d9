"""Gymnasium's spaces as senses, and its observations as rows of numbers."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces

from memas_core.jit.records import Floats
from memas_core.library.design import MOST_SENSES
from memas_core.library.senses import Bounded, Category, Sense, Unbounded

MASK = "action_mask"  # by convention, in the observation or the info
NO_BOUND = 1e9  # environments write "unbounded" as the largest float, too


class Spaces(NamedTuple):
    """One agent's."""

    observations: Any
    actions: spaces.Discrete[Any]


def senses_of(space: Any, name: str = "", most: int = MOST_SENSES) -> Iterator[Sense]:
    """One sense for each number that `numbers_of` gives. Unbounded ones have yet to be given their scale."""
    if isinstance(space, spaces.Dict):
        for key, part in space.items():
            if key != MASK:
                yield from senses_of(part, f"{name}.{key}" if name else str(key), most)
        return
    name = name or "observation"
    if isinstance(space, spaces.Tuple):
        for index, part in enumerate(space):
            yield from senses_of(part, f"{name}[{index}]", most)
        return
    if not isinstance(space, spaces.Box | spaces.Discrete | spaces.MultiDiscrete | spaces.MultiBinary):
        raise TypeError(
            f"the observation space {space} is not supported: "
            "use Box, Discrete, MultiDiscrete, MultiBinary, or a Tuple or Dict of them. "
            "gymnasium.wrappers.FilterObservation leaves out a part"
        )
    shape = space.shape or ()
    if math.prod(shape) > most:
        raise ValueError(f"{name} has {math.prod(shape):,} numbers, and {most:,} is the most")
    for place in np.ndindex(shape):
        yield _sense(space, place, f"{name}{list(place)}" if place else name)


def _sense(space: Any, place: tuple[int, ...], name: str) -> Sense:
    if isinstance(space, spaces.Discrete):
        return Category(name, int(space.n), int(space.start))
    if isinstance(space, spaces.MultiDiscrete):
        return Category(name, int(space.nvec[place]), int(space.start[place]))
    if isinstance(space, spaces.MultiBinary):
        return Category(name, 2)
    low, high = float(space.low[place]), float(space.high[place])
    if max(-low, high) >= NO_BOUND:
        return Unbounded(name)
    return Bounded(name, low, high if high > low else low + 1)


def numbers_of(space: Any, observation: Any) -> Floats:
    kind = type(space).__mro__  # isinstance is slow for Dict and Tuple, which are abstract collections
    if spaces.Dict in kind:
        return np.concatenate(
            [numbers_of(part, observation[key]) for key, part in space.items() if key != MASK]
        )
    if spaces.Tuple in kind:
        if len(observation) != len(space):
            raise ValueError(f"the observation has {len(observation)} parts, but its space has {len(space)}")
        return np.concatenate([numbers_of(*pair) for pair in zip(space, observation, strict=True)])
    numbers = np.asarray(observation, np.float64)
    if numbers.shape != space.shape:
        raise ValueError(f"the observation has shape {numbers.shape}, but its space has {space.shape}")
    return numbers.ravel()


def mask_of(observation: Any, info: dict[str, Any]) -> Any:
    return observation[MASK] if isinstance(observation, dict) and MASK in observation else info.get(MASK)


def discrete(space: Any) -> spaces.Discrete[Any]:
    if not isinstance(space, spaces.Discrete):
        raise TypeError(f"the action space {space} is not supported: it must be Discrete")
    return space
