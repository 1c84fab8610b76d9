"""What modular minds hold beside their `Society`.

In the society's store each module of each agent is one bank, and a meme's weights cover only the features that its
module sees. A state here is [feature], of which only the first half, without the complements, is read.
"""

import math
import random
from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from memas_core.config import Config
from memas_core.jit.bundles import bundle
from memas_core.jit.records import Bools, Bytes, Floats, Ints, Record, Singles, Table
from memas_core.learner.memes import new_memes
from memas_core.modular.config import ModularConfig
from memas_core.society import Shape, Society, new_society, with_room_for

JOURNAL_BYTES = 96 * 2**20  # for all agents together: a large society keeps fewer steps each
LEAST_STEPS = 8

Numbers = NDArray[np.int32]


class Step(Record):
    """A row of a journal. The state in which an episode timed out has a row too, with the action NONE."""

    action: Annotated[int, np.int32]
    was_best: bool  # the agent valued no other action more
    trusted: bool  # it is from a studied episode, and the comrade valued no other action more
    reward: float


class Learner(Record):
    """An agent's counts. Journal rows and episodes are numbered from its birth, and stored in rings."""

    rows: int
    episodes: int  # that are closed: its own, and those that it studied
    oldest: int  # the first episode that is still whole in the journal
    doubt: float  # about the newest row's state, from 0 to 1
    usual_stake: float  # a running mean of the gap between its best and worst action


@bundle
class Modules(NamedTuple):
    config: ModularConfig  # packed
    learners: Table[Learner]  # [agent]
    features: Ints  # [module, i]: the features that each sees
    met: Bytes  # [agent, 2, feature]: the least and the greatest level that an agent has learned from
    attention: Floats  # [agent, feature]: δ, with a mean of 1

    worths: Floats  # [meme, action]
    lessons: Numbers  # [meme, action]
    last_won: Ints  # [meme]: in which of its agent's episodes

    starts: Ints  # [agent, episode]: the journal row at which each starts
    steps: Table[Step]  # [agent, row]
    states: Bytes  # [agent, row, feature]
    possible: Bools  # [agent, row, action]
    winners: Numbers  # [agent, row, module]

    # Scratch.
    seen: Bytes  # [2i]: the view of a state that one module has, complement-coded
    intensities: Singles  # [2i]: the attention paid to each part of the view
    elected: Numbers  # [module]
    values: Floats  # [action]


def module_width(config: ModularConfig, features: int) -> int:
    """How many features each module sees. There are enough for two modules to see each, if there are two."""
    wanted = min(config.most_features, max(2, round(config.feature_share * features)))
    return min(features, max(wanted, math.ceil(2 * features / config.modules)))


def deal_features(config: ModularConfig, features: int, seed: int) -> Ints:
    """[module, i]: at random, but each feature about as often as the others."""
    chance, uses, hands = random.Random(f"{seed}/modules"), [0] * features, []
    for _ in range(config.modules):
        order = sorted(range(features), key=lambda feature: uses[feature] + 2 * chance.random())
        hands.append(sorted(order[: module_width(config, features)]))
        for feature in hands[-1]:
            uses[feature] += 1
    return np.array(hands, np.int64)


def new_minds(
    config: ModularConfig, shape: Shape, attributes: ArrayLike, seed: int
) -> tuple[Society, Modules]:
    """Blank minds, one for each row of `attributes`."""
    # Routines that also serve the papers' mind must get the same type of record from both.
    common = Config(**config.model_dump(include=set(Config.model_fields)))
    society = new_society(common, shape, attributes, seed)
    features, actions = shape.features // 2, shape.actions
    agents, seen = len(society.agents), deal_features(config, features, seed)
    memes = new_memes(config, agents * config.modules, 2 * seen.shape[1], shape.levels)
    memes.pool.uncommitted = 0  # vigilance alone decides when a new meme is made
    society.tally.banks_each = config.modules
    row_bytes = Step.dtype.itemsize + features + actions + 4 * config.modules
    rows = max(LEAST_STEPS, min(config.kept_steps, JOURNAL_BYTES // (agents * row_bytes)))
    met = np.zeros((agents, 2, features), np.uint8)
    met[:, 0] = shape.levels
    return society._replace(memes=memes), Modules(
        config.packed(),
        Learner.table(agents),
        seen,
        met,
        np.ones((agents, features)),
        np.zeros((0, actions)),
        np.zeros((0, actions), np.int32),
        np.zeros(0, np.int64),
        np.zeros((agents, min(rows, config.kept_episodes) + 2), np.int64),
        Step.table(agents, rows),
        np.zeros((agents, rows, features), np.uint8),
        np.zeros((agents, rows, actions), np.bool_),
        np.zeros((agents, rows, config.modules), np.int32),
        np.zeros(2 * seen.shape[1], np.uint8),
        np.ones(2 * seen.shape[1], np.float32),
        np.zeros(config.modules, np.int32),
        np.zeros(actions),
    )


PER_MEME: Sequence[str] = ("worths", "lessons", "last_won")


def with_room_for_states(society: Society, modules: Modules, states: int) -> tuple[Society, Modules]:
    """The same minds, with room for the memes that so many states can add: one in each module."""
    society = with_room_for(society, states * len(modules.features))
    memes, grown = len(society.memes.notes), dict[str, Any]()
    if memes == len(modules.worths):
        return society, modules
    for name in PER_MEME:
        old = getattr(modules, name)
        grown[name] = np.zeros((memes, *old.shape[1:]), old.dtype)
        grown[name][: len(old)] = old
    return society, modules._replace(**grown)
