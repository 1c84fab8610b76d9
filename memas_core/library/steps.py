"""The kernels behind `Minds`. They check and code observations themselves, which NumPy would do slowly."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numba
import numpy as np

from memas_core import acting
from memas_core.jit.bundles import bundle
from memas_core.jit.compiled import kernel, routine
from memas_core.jit.records import Bools, Bytes, Floats, Ints, Record, Table
from memas_core.learner.memes import NONE
from memas_core.learner.mind import value_of
from memas_core.library.senses import Bounded, Category, Sense
from memas_core.society import Shape, Society
from memas_core.teaching import teachers

REFUSED = -1  # what a kernel returns for an observation that it cannot take; `Desk.fault` names the sense


class Code(Record):
    offset: float
    scale: float
    squashed: bool
    bits: int  # of a category, whose scale is its count


class Turn(Record):
    """An agent's part in the trial under way."""

    begun: bool
    acted: bool  # and has not yet learned from it
    earned: float
    surprise: float  # the sum of its squared errors of prediction
    steps: int


@bundle
class Desk(NamedTuple):
    """Where Python and the kernels meet."""

    codes: Table[Code]  # [sense]
    observation: Floats  # [sense]
    possible: Bools  # [action]
    state: Bytes  # [1, feature]
    turns: Table[Turn]  # [agent]
    fault: Ints  # [1]


def new_desk(senses: Sequence[Sense], shape: Shape, agents: int) -> Desk:
    codes = Code.table(len(senses))
    codes[:] = [_code(sense) for sense in senses]
    state = np.zeros((1, shape.features), np.uint8)
    possible = np.ones(shape.actions, np.bool_)
    return Desk(codes, np.zeros(len(senses)), possible, state, Turn.table(agents), np.zeros(1, np.int64))


def _code(sense: Sense) -> tuple[float, float, bool, int]:
    if isinstance(sense, Bounded):
        return sense.low, sense.high - sense.low, False, 0
    if isinstance(sense, Category):
        return sense.start, sense.count, False, sense.features
    return sense.centre, sense.spread, True, 0


def bound(function: Any, *examples: Any) -> Callable[..., int]:
    """A kernel for arguments of just these types. Working types out at each call would take longer than a step."""
    return function.compile(tuple(map(numba.typeof, examples)))


@routine
def encode(desk: Desk, levels: int) -> bool:
    """Complement-code the observation, or say which sense is at fault."""
    state, feature, half = desk.state[0], 0, desk.state.shape[1] // 2
    for sense in range(len(desk.codes)):
        code = desk.codes[sense]
        number = desk.observation[sense] - code.offset
        is_label = 0 <= number < code.scale and number == math.floor(number)
        if not (is_label if code.bits else math.isfinite(desk.observation[sense])):
            desk.fault[0] = sense
            return False
        share = min(1e9, max(-1e9, number / code.scale))
        if code.squashed:
            share = 0.5 + 0.5 * share / math.sqrt(1.0 + share * share)
        for bit in range(max(1, code.bits)):
            if code.bits:
                share = float(int(number) >> bit & 1)
            level = int(min(1.0, max(0.0, share)) * levels + 0.5)
            state[feature], state[half + feature] = level, levels - level
            feature += 1
    return True


@kernel
def act(society: Society, desk: Desk, agent: int) -> int:
    if not encode(desk, society.memes.pool.levels):
        return REFUSED
    turn = desk.turns[agent]
    if not turn.begun:
        acting.begin(society, agent)
    turn.begun = turn.acted = True
    society.agents[agent].appraised = False  # nothing says that this is the state that `learn` last saw
    return acting.act(society, agent, desk.state, desk.possible)


@kernel
def learn(society: Society, desk: Desk, agent: int, reward: float, return_scale: float, ended: bool) -> int:
    """A value v stands for the discounted return (2v - 1) · return_scale."""
    turn = desk.turns[agent]
    if not turn.acted:
        raise RuntimeError("an agent must act before it learns, and learns once from each action")
    if not (ended or encode(desk, society.memes.pool.levels)):
        return REFUSED
    turn.acted = False
    turn.earned += reward
    weight = 1.0 if ended else 1.0 - society.config.discount  # of a reward in the convex update
    scaled = 0.5 + 0.5 * reward / return_scale / weight
    expected = society.values[agent, society.agents[agent].action]
    acting.learn(society, agent, scaled, desk.state, desk.possible, ended)
    ahead = 0.0
    for value in society.values[agent]:
        ahead = max(ahead, value)
    turn.surprise += (weight * scaled + (1.0 - weight) * ahead - expected) ** 2
    turn.steps += 1
    return 0


@kernel
def consider(society: Society, desk: Desk, agent: int, memes: Ints, values: Floats) -> int:
    """Fill in the meme that an agent finds for each action and its value, and return the best possible action."""
    if not encode(desk, society.memes.pool.levels):
        return REFUSED
    best = NONE
    for action in range(len(memes)):
        memes[action] = acting.recall(society, agent, desk.state, action)[0]
        values[action] = value_of(society.memes, society.config, memes[action])
        if desk.possible[action] and (best == NONE or values[action] > values[best]):
            best = action
    return best


@kernel
def end_trial(society: Society, turns: Table[Turn], successes: Bools) -> None:
    for agent in range(len(turns)):
        turn = turns[agent]
        if turn.begun:
            acting.finish(society, agent, successes[agent])
        turn.begun = turn.acted = False
        turn.earned, turn.surprise, turn.steps = 0.0, 0.0, 0
    teachers.end_trial(society)
