"""The state of a society of minds. It is all arrays, so it can be copied, hashed and saved whole."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from memas_core.config import Config
from memas_core.jit.bundles import bundle
from memas_core.jit.records import Bools, Bytes, Floats, Ints, Record, Table
from memas_core.jit.rng import Stream, new_stream
from memas_core.learner.memes import NONE, Memes, bank_sizes, new_memes, with_room
from memas_core.learner.parts import Parts, new_parts


@dataclass(frozen=True)
class Shape:
    """What a task shows its agents.

    A state is `features` bytes from 0 to `levels`, complement-coded by the task. The task shows one state, or
    with `state_per_action` one for each action. Actions that mirror each other may share a bank of memes.
    """

    features: int
    levels: int
    bank_of_action: Sequence[int]
    state_per_action: bool = False
    risk_of_sense: Sequence[int] = ()  # for judging by sense: see learner/blame.py

    @property
    def actions(self) -> int:
        return len(self.bank_of_action)

    @property
    def banks(self) -> int:
        return max(self.bank_of_action) + 1

    @property
    def rows(self) -> int:
        return self.actions if self.state_per_action else 1


class Agent(Record):
    kind: int  # agents with the same attributes are of one kind
    newcomer: bool
    fitness: float
    teacher: int
    likeness: float  # SIM to the teacher, under MeMAS-E
    imitation_chance: float
    follows: bool  # whether it imitates throughout this trial, under `imitation_draw: each-trial`
    appraised: bool  # its values are already those of the state that it acts on next
    action: int
    imitated: bool
    under_way: bool  # it has acted in this trial
    unsure: bool  # it has no meme for some action that it last weighed
    blames: int  # the risk that ended its trial, which a task may name before the last `learn`


class Tally(Record):
    banks_each: int
    trials: int
    steps: int
    imitated_steps: int
    exploration: float
    alone: bool  # a task sets this to suspend imitation
    k1: float  # the weight of likeness (19)
    k2: float  # the weight of fitness (20)
    clusters: int
    states_sampled: int


@bundle
class Society(NamedTuple):
    config: Config  # packed
    tally: Tally
    stream: Stream
    agents: Table[Agent]
    attributes: Floats  # [agent, attribute], each from 0 to 1
    bank_of_action: Ints
    memes: Memes
    values: Floats  # [agent, action] at the last appraisal; IMPOSSIBLE where the mask forbade
    winners: Ints  # [agent, action]: the meme that gave each value
    acted_on: Bytes  # [agent, feature]: the state of the last action
    advice: Floats  # [action]: scratch for a teacher's values
    parts: Parts  # for judging by sense
    sample: Bytes  # [state, row, feature]: recently met states
    sample_masks: Bools  # [state, action]


def new_society(
    config: Config, shape: Shape, attributes: ArrayLike, seed: int, newcomers: ArrayLike = False
) -> Society:
    """Blank minds, for a task that is written in Numba.

    Args:
        config: The method's parameters.
        shape: What the task shows its agents.
        attributes: A row of numbers from 0 to 1 for each agent. Agents with equal rows are of one kind.
        seed: Fixes every random choice that the minds make.
        newcomers: A truth for each agent, or one for all. Under MeMAS-E a newcomer always takes a teacher.
    """
    traits = np.array(attributes, np.float64, order="C")
    if traits.ndim != 2 or traits.size == 0 or not np.all((traits >= 0) & (traits <= 1)):
        raise ValueError("attributes must be one row of numbers from 0 to 1 for each agent")
    count = len(traits)
    kinds = np.unique(traits, axis=0, return_inverse=True)[1].ravel()
    return Society(
        config.packed(),
        Tally.one(
            banks_each=shape.banks,
            exploration=max(config.exploration, config.exploration_floor),
            k1=0.5,
            k2=0.5,
        ),
        new_stream(seed, "minds"),
        Agent.table(count, kind=kinds, newcomer=newcomers, teacher=NONE),
        traits,
        np.array(shape.bank_of_action, np.int64),
        new_memes(config, count * shape.banks, shape.features, shape.levels),
        np.zeros((count, shape.actions)),
        np.zeros((count, shape.actions), np.int64),
        np.zeros((count, shape.features), np.uint8),
        np.zeros(shape.actions),
        new_parts(config, count * shape.banks, shape.features, shape.levels, shape.risk_of_sense),
        np.zeros((config.sampled_states, shape.rows, shape.features), np.uint8),
        np.zeros((config.sampled_states, shape.actions), np.bool_),
    )


def with_room_for(society: Society, steps: int) -> Society:
    """The same society, with room for the memes that so many steps can add."""
    memes = with_room(society.memes, steps)
    return society if memes is society.memes else society._replace(memes=memes)


def meme_counts(society: Society) -> Ints:
    return bank_sizes(society.memes).reshape(len(society.agents), -1).sum(axis=1)
