"""Where Python and the kernels meet. The kernels check and code observations, which NumPy would do slowly."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from memas_core import acting
from memas_core.jit.bundles import bundle
from memas_core.jit.compiled import inlined, routine
from memas_core.jit.records import Bools, Bytes, Floats, Record, Table
from memas_core.learner.memes import NONE
from memas_core.library.senses import Bounded, Category, Sense
from memas_core.society import Shape, Society

REFUSED = -1  # what a kernel returns for an observation that it cannot take; `Request.fault` names the sense


class Code(Record):
    """How one sense becomes features."""

    offset: float
    scale: float
    squashed: bool
    bits: int  # of a category, whose scale is its count


class Request(Record):
    """One agent's part in a call."""

    agent: int
    reward: float
    ended: bool
    action: int  # the answer, counted from 0
    fault: int  # the sense that was refused, or NONE


class Turn(Record):
    """An agent's part in the trial under way."""

    begun: bool
    acted: bool  # and has not yet learned from it
    earned: float
    surprise: float  # the sum of its squared errors of prediction
    steps: int


@bundle
class Desk(NamedTuple):
    """A call for several agents fills a row for each, and a call for one fills the first."""

    codes: Table[Code]  # [sense]
    requests: Table[Request]  # [row]
    observations: Floats  # [row, sense]
    possible: Bools  # [row, action]
    states: Bytes  # [row, 1, feature]
    turns: Table[Turn]  # [agent]


def new_desk(senses: Sequence[Sense], shape: Shape, agents: int) -> Desk:
    codes = Code.table(len(senses))
    codes[:] = [_code(sense) for sense in senses]
    return Desk(
        codes,
        Request.table(agents),
        np.zeros((agents, len(senses))),
        np.ones((agents, shape.actions), np.bool_),
        np.zeros((agents, 1, shape.features), np.uint8),
        Turn.table(agents),
    )


def _code(sense: Sense) -> tuple[float, float, bool, int]:
    if isinstance(sense, Bounded):
        return sense.low, sense.high - sense.low, False, 0
    if isinstance(sense, Category):
        return sense.start, sense.count, False, sense.features
    return sense.centre, sense.spread, True, 0


@routine
def accept(desk: Desk, rows: int, levels: int, learning: bool) -> bool:
    """Check and code every row before any is used, so that a mistake changes nothing."""
    for row in range(rows):
        request = desk.requests[row]
        if learning and not desk.turns[request.agent].acted:
            raise RuntimeError("an agent must act before it learns, and learns once from each action")
        request.fault = NONE if learning and request.ended else encode(desk, row, levels)
        if request.fault != NONE:
            return False
    return True


@inlined
def encode(desk: Desk, row: int, levels: int) -> int:
    """Complement-code an observation. Returns the sense that is at fault, or NONE."""
    observation, state, feature, half = (
        desk.observations[row],
        desk.states[row, 0],
        0,
        desk.states.shape[2] // 2,
    )
    for sense in range(len(desk.codes)):
        code = desk.codes[sense]
        number = observation[sense] - code.offset
        is_label = 0 <= number < code.scale and number == math.floor(number)
        if not (is_label if code.bits else math.isfinite(observation[sense])):
            return sense
        share = min(1e9, max(-1e9, number / code.scale))
        if code.squashed:
            share = 0.5 + 0.5 * share / math.sqrt(1.0 + share * share)
        for bit in range(max(1, code.bits)):
            if code.bits:
                share = float(int(number) >> bit & 1)
            level = int(min(1.0, max(0.0, share)) * levels + 0.5)
            state[feature], state[half + feature] = level, levels - level
            feature += 1
    return NONE


@inlined
def count_action(society: Society, desk: Desk, agent: int) -> None:
    turn = desk.turns[agent]
    if not turn.begun:
        acting.begin(society, agent)
    turn.begun = turn.acted = True


@inlined
def count_lesson(desk: Desk, request: Request, error: float) -> None:
    turn = desk.turns[request.agent]
    turn.acted = False
    turn.earned += request.reward
    turn.surprise += error * error
    turn.steps += 1


@inlined
def finish_turns(society: Society, turns: Table[Turn], successes: Bools) -> None:
    for agent in range(len(turns)):
        turn = turns[agent]
        if turn.begun:
            acting.finish(society, agent, successes[agent])
        turn.begun = turn.acted = False
        turn.earned, turn.surprise, turn.steps = 0.0, 0.0, 0


@inlined
def first_best(values: Floats, possible: Bools) -> int:
    best = NONE
    for action in range(len(values)):
        if possible[action] and (best == NONE or values[action] > values[best]):
            best = action
    return best
