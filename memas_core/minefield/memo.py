"""A memo of which meme wins in which state, so that a tank need not search its mind at every step.

A tank meets the same few states again and again, and most lessons change only a meme's value. A winner therefore
stands until its bank gains or widens a meme. Minds learn the very same with the memo as without it.
"""

from typing import NamedTuple

import numpy as np

from memas_core.acting import IMPOSSIBLE, bank_of, recall
from memas_core.jit.bundles import bundle
from memas_core.jit.compiled import inlined, routine
from memas_core.jit.records import Ints
from memas_core.learner.memes import NONE
from memas_core.learner.mind import assimilate, td_rate, updated_value, value_of
from memas_core.minefield.field import MOVE_COUNT, Field
from memas_core.society import Society

PLACES = 256  # for each tank; states that share a place push each other out
STATES = 1 << 24  # more than there are numbers of states


@bundle
class Memo(NamedTuple):
    editions: Ints  # [tank, move]: a multiple of STATES, which rises whenever the bank's winners may change
    stamps: Ints  # [tank, place, move]: the edition plus the state's number, when the winner was found
    winners: Ints  # [tank, place, move]


def new_memo(tanks: int) -> Memo:
    """A memo for no tanks is never used."""
    shape = tanks, PLACES, MOVE_COUNT
    return Memo(
        np.full((tanks, MOVE_COUNT), STATES, np.int64), np.zeros(shape, np.int64), np.empty(shape, np.int64)
    )


@routine
def search(field: Field, society: Society, index: int, move: int) -> int:
    return recall(society, index, field.senses, move)[0]


@inlined
def appraise_by_memo(field: Field, society: Society, memo: Memo, index: int) -> float:
    """What `acting.appraise` does, for the tank that last sensed."""
    tank, state, best = np.uint64(index), field.tanks[index].state, 0.0
    place = np.uint64((state ^ state >> 8 ^ state >> 16) % PLACES)
    stamps, winners, editions = memo.stamps[tank, place], memo.winners[tank, place], memo.editions[tank]
    for move in range(MOVE_COUNT):
        meme, value = NONE, IMPOSSIBLE
        if field.possible[move]:
            if stamps[move] != editions[move] + state:
                stamps[move], winners[move] = editions[move] + state, search(field, society, index, move)
            meme = winners[move]
            value = value_of(society.memes, society.config, meme)
        society.winners[tank, move], society.values[tank, move] = meme, value
        best = max(best, value)
    society.agents[index].appraised = True
    return best


@inlined
def learn_by_memo(field: Field, society: Society, memo: Memo, index: int, ended: bool) -> None:
    """What `acting.learn` does."""
    me, config, memes = society.agents[index], society.config, society.memes
    value, rate = society.values[index, me.action], td_rate(memes, config, society.winners[index, me.action])
    ahead = 0.0 if ended else appraise_by_memo(field, society, memo, index)
    value = updated_value(config, rate, value, field.tanks[index].reward, ahead, ended)
    bank = bank_of(society, index, me.action)
    if assimilate(memes, config, bank, society.acted_on[index], value, me.imitated):
        memo.editions[index, me.action] += STATES
