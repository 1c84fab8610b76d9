"""Where the minefield meets the minds. Tanks take turns: each senses, learns from its last step, and moves."""

from memas_core.acting import act, begin, best_action, finish, learn, read_values
from memas_core.jit.compiled import inlined, kernel, routine
from memas_core.jit.records import Bools, Bytes, Floats
from memas_core.learner.memes import has_room
from memas_core.minefield.field import Field, drive, has_ended, lay_out
from memas_core.minefield.memo import Memo, appraise_by_memo, learn_by_memo
from memas_core.minefield.senses import mirror_move, sense
from memas_core.minefield.task import Fate
from memas_core.society import Society
from memas_core.teaching.teachers import end_trial


@routine
def greedy_move(field: Field, society: Society, index: int) -> int:
    read_values(society, index, field.senses, field.possible, society.advice)
    return best_action(society.advice, society.stream)


@inlined
def take_turn(field: Field, society: Society, memo: Memo, index: int, learning: bool) -> None:
    tank = field.tanks[index]
    driving = tank.fate == Fate.DRIVING
    ended = has_ended(field.terms, tank)
    mirrored = not ended and sense(field, tank)
    by_memo = learning and len(memo.editions) > 0
    if tank.thinking and by_memo:
        learn_by_memo(field, society, memo, index, ended)
    elif tank.thinking:
        learn(society, index, tank.reward, field.senses, field.possible, ended)
    elif by_memo:
        appraise_by_memo(field, society, memo, index)
    tank.thinking = driving and learning
    if driving:
        move = (
            act(society, index, field.senses, field.possible)
            if learning
            else greedy_move(field, society, index)
        )
        drive(field, index, mirror_move(move, mirrored))


@inlined
def run_trial(field: Field, society: Society, memo: Memo, learning: bool) -> None:
    tanks, busy = field.tanks, True
    lay_out(field)
    for index in range(len(tanks) if learning else 0):
        begin(society, index)
    while busy:
        busy = False
        for index in range(len(tanks)):
            if tanks[index].fate == Fate.DRIVING or tanks[index].thinking:
                take_turn(field, society, memo, index, learning)
                busy = True
    if learning:
        for index in range(len(tanks)):
            finish(society, index, tanks[index].fate == Fate.ARRIVED)
        end_trial(society)


@kernel
def run_trials(field: Field, society: Society, memo: Memo, learning: bool, fates: Bytes) -> int:
    """Fill `fates` [trial, tank]. Returns the trials done, which are fewer if Python must make room for memes."""
    for trial in range(len(fates)):
        if learning and not has_room(society.memes, len(field.tanks) * field.terms.steps):
            return trial
        run_trial(field, society, memo, learning)
        for index in range(len(field.tanks)):
            fates[trial, index] = field.tanks[index].fate
    return len(fates)


@kernel
def draw_states(field: Field, states: Bytes, possible: Bools) -> None:
    """What tanks sense when set down at random on fresh fields."""
    for state in range(len(states)):
        index = state % len(field.tanks)
        if index == 0:
            lay_out(field)
        sense(field, field.tanks[index])
        for feature in range(states.shape[2]):
            states[state, 0, feature] = field.senses[0, feature]
        for move in range(possible.shape[1]):
            possible[state, move] = field.possible[move]


@kernel
def survey(society: Society, states: Bytes, possible: Bools, values: Floats) -> None:
    """Fill `values` [tank, state, move] with what each mind thinks."""
    for index in range(values.shape[0]):
        for state in range(values.shape[1]):
            read_values(society, index, states[state], possible[state], values[index, state])
