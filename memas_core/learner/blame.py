"""How a mind that judges by sense learns: each risk is a question of its own.

A task may sort its senses into numbered risks, and say which risk ended a trial. The failure then lowers the parts of
that risk alone, so a harmless sense takes no blame for the company that it keeps. A set of risks is a bit for each.
"""

import math
from typing import NamedTuple

from memas_core.config import Config
from memas_core.jit.compiled import inlined, routine
from memas_core.jit.records import Bytes
from memas_core.learner.memes import NONE, Memes
from memas_core.learner.mind import assimilate, count_lesson, td_rate, updated_value, value_of
from memas_core.learner.parts import GENERAL, QUIET, Parts, meme_for, own_meme, place_of, register

LEAST_VALUE = 0.01  # of a part, so that none can hide the others for good
SPILL = 0.75  # of a change to one level of a sense, that reaches the next level


class Lesson(NamedTuple):
    """One step of one agent, which any mind can learn from."""

    state: Bytes
    following: Bytes  # the state of the best action after it
    reward: float
    ended: bool
    blamed: int  # a risk
    imitated: bool
    most_memes: int  # that the store may hold afterwards, since room is made for one more a step


@routine
def learn_risks(
    memes: Memes, config: Config, parts: Parts, bank: int, next_bank: int, lesson: Lesson
) -> None:
    shown = risks_in(parts, lesson.state)
    blamed, risk = lesson.blamed if shown >> lesson.blamed & 1 else GENERAL, 0
    while shown >> risk:
        if shown >> risk & 1:
            value = worth_of(memes, config, parts, bank, lesson.state, 1 << risk)
            if lesson.ended:
                # A trial that something else cut short has outlasted about half of this risk.
                outlasted = 0.0 if risk == blamed else math.sqrt(value)
                worth = lesson.reward + (1.0 - lesson.reward) * outlasted
            elif risk == GENERAL:  # it answers for the risks that nothing foretold
                ahead = worth_of(memes, config, parts, next_bank, lesson.following, ~shown | 1 << GENERAL)
                worth = updated_value(config, 1.0, value, lesson.reward, ahead, False)
            else:
                worth = worth_of(memes, config, parts, next_bank, lesson.following, 1 << risk)
            correct(memes, config, parts, bank, lesson, risk, worth - value)
        risk += 1


@inlined
def risks_in(parts: Parts, state: Bytes) -> int:
    shown = 1 << GENERAL
    for sense in range(len(parts.risks)):
        shown |= (state[sense] != 0) << parts.risks[sense]
    return shown


@inlined
def is_among(parts: Parts, state: Bytes, sense: int, risks: int) -> bool:
    if sense == QUIET:
        return risks >> GENERAL & 1 == 1
    return state[sense] != 0 and risks >> parts.risks[sense] & 1 == 1


@routine
def worth_of(memes: Memes, config: Config, parts: Parts, bank: int, state: Bytes, risks: int) -> float:
    product = 1.0
    for sense in range(QUIET, len(parts.risks)):
        if is_among(parts, state, sense, risks):
            product *= value_of(memes, config, meme_for(memes, parts, bank, state, sense))
    return product


@inlined
def correct(
    memes: Memes, config: Config, parts: Parts, bank: int, lesson: Lesson, risk: int, error: float
) -> None:
    """Every part of one risk moves by the error of their product."""
    state = lesson.state
    for sense in range(QUIET, len(parts.risks)):
        if is_among(parts, state, sense, 1 << risk):
            meme, known = meme_for(memes, parts, bank, state, sense), memes.pool.memes
            old = value_of(memes, config, meme)
            value = min(1.0, max(LEAST_VALUE, old + td_rate(memes, config, meme) * error))
            if own_meme(memes, parts, bank, state, sense) != NONE:
                memes.notes[meme].value = value
                count_lesson(memes.notes[meme])
                if sense != QUIET:
                    spill(memes, parts, bank, sense, state[sense] + 0, value, value - old)
            elif known < lesson.most_memes:
                assimilate(memes, config, bank, parts.state, value, lesson.imitated)
                if memes.pool.memes > known:
                    register(memes, parts, known)


@inlined
def spill(memes: Memes, parts: Parts, bank: int, sense: int, level: int, value: float, change: float) -> None:
    """A lesson says something of a sense's other levels too, and more of a risk is never worth more."""
    for step in (-1, 1):
        other, share = level + step, SPILL * change
        while 0 < other <= memes.pool.levels:
            meme = parts.own_memes[bank, place_of(memes, sense, other)]
            if meme != NONE:
                least, most = (LEAST_VALUE, value) if step > 0 else (value, 1.0)
                memes.notes[meme].value = min(most, max(least, memes.notes[meme].value + share))
            other, share = other + step, SPILL * share
