"""A modular mind's steps. They stand in for `act`, `learn` and `end_trial` of the papers' mind.

`senses` is [1, feature]. Rewards are the task's own, of any size.
"""

import numpy as np

from memas_core.acting import advised_action, count_step, imitates, own_action
from memas_core.jit.compiled import allocating, inlined, kernel, routine, shared
from memas_core.jit.records import Bools, Bytes, Table
from memas_core.jit.rng import uniform
from memas_core.learner.memes import NONE
from memas_core.modular.config import Imitation
from memas_core.modular.election import elect, read_preferences, read_values, value_of
from memas_core.modular.journal import (
    close_episode,
    count_lessons,
    newest_row,
    open_rows,
    teach,
    write_state,
    write_step,
)
from memas_core.modular.state import Modules, Step
from memas_core.society import Society
from memas_core.teaching.likeness import softmax
from memas_core.teaching.teachers import choose_by_fitness, choose_by_likeness, count_trial

STAKE_RATE = 0.01  # of the running mean of what is at stake


@shared
def act(society: Society, modules: Modules, agent: int, senses: Bytes, possible: Bools) -> int:
    """Choose an action: the teacher's, or the agent's own."""
    me, learner, state = society.agents[agent], modules.learners[agent], senses[0]
    if not goes_on_from(modules, agent, state):
        close_episode(society, modules, agent)
        write_state(society, modules, agent, state, possible)
    row = newest_row(modules, agent)
    for action in range(len(possible)):
        modules.possible[agent, row, action] = possible[action]
    stake = read_preferences(modules, modules.winners[agent, row], possible, society.values[agent])
    learner.usual_stake += STAKE_RATE * (stake - learner.usual_stake)

    if modules.config.imitation == Imitation.TWO_WAY:
        me.imitated = exchanges_advice(society, modules, agent, state, possible)
    else:
        me.imitated = imitates(society, agent)
        if me.imitated:
            consult(society, modules, me.teacher, state, possible)
    me.action = advised_action(society) if me.imitated else own_action(society, agent)
    count_step(society, agent, senses, possible)
    return me.action


@shared
def learn(
    society: Society, modules: Modules, agent: int, reward: float, state: Bytes, possible: Bools, ended: bool
) -> float:
    """Learn from the reward of the agent's last action, and the state that it led to. Returns the error."""
    me, row = society.agents[agent], newest_row(modules, agent)
    winners = modules.winners[agent, row]
    write_step(modules, agent, row, me.action, reward)

    ahead = 0.0
    if not ended:
        following = write_state(society, modules, agent, state, possible)
        ahead = read_values(modules, modules.winners[agent, following], possible)
    error = reward + modules.config.discount * ahead - value_of(modules, winners, me.action)
    teach(modules, agent, winners, me.action, error)
    count_lessons(society, modules, winners, me.action, me.imitated)

    # An episode that would fill the journal is closed as if it had timed out, and goes on as another.
    if ended or 2 * open_rows(modules, agent) >= modules.states.shape[1]:
        close_episode(society, modules, agent)
    return error


@kernel
def study(
    society: Society, modules: Modules, agent: int, steps: Table[Step], states: Bytes, possible: Bools
) -> None:
    """Enter the rows of a comrade's episode in an agent's own journal, under its own memes, and replay them."""
    for index in range(len(steps)):
        step, row = steps[index], write_state(society, modules, agent, states[index], possible[index])
        if step.action != NONE:
            write_step(modules, agent, row, step.action, step.reward)
            modules.steps[agent, row].trusted = step.was_best
            count_lessons(society, modules, modules.winners[agent, row], step.action, True)
    close_episode(society, modules, agent)


@kernel
def close_episodes(society: Society, modules: Modules) -> None:
    for agent in range(len(society.agents)):
        close_episode(society, modules, agent)


@inlined
def end_trial(society: Society, modules: Modules) -> None:
    """Every agent has had its turn."""
    if count_trial(society) and choose_by_fitness(society):
        sample_and_choose_by_likeness(society, modules)


@inlined
def goes_on_from(modules: Modules, agent: int, state: Bytes) -> bool:
    """Whether a state is the one that the episode under way has reached. If not, another episode has begun."""
    same, row = open_rows(modules, agent) > 0, newest_row(modules, agent)
    for feature in range(modules.states.shape[2]):
        same &= modules.states[agent, row, feature] == state[feature]
    return same


@routine
def consult(
    society: Society, modules: Modules, agent: int, state: Bytes, possible: Bools
) -> tuple[float, float]:
    """Put an agent's preferences in `society.advice`. Returns its doubt, and what it thinks is at stake."""
    doubt = elect(society, modules, agent, state, modules.elected, False)
    return doubt, read_preferences(modules, modules.elected, possible, society.advice)


@routine
def exchanges_advice(society: Society, modules: Modules, agent: int, state: Bytes, possible: Bools) -> bool:
    """Two-way advice. A student asks as often as it doubts, and is answered by a teacher who doubts less.

    Unasked, a teacher offers advice where more than usual is at stake, and it is taken with the chance (12).
    """
    me, own_doubt = society.agents[agent], modules.learners[agent].doubt
    if me.teacher == NONE:
        return False
    asks, listens = uniform(society.stream) < own_doubt, imitates(society, agent)
    if not (asks or listens):
        return False
    doubt, stake = consult(society, modules, me.teacher, state, possible)
    return (asks and doubt < own_doubt) or (listens and stake > modules.learners[me.teacher].usual_stake)


@allocating
def sample_and_choose_by_likeness(society: Society, modules: Modules) -> None:
    count, actions = society.values.shape
    states, temperature = (
        min(society.tally.states_sampled, len(society.sample)),
        society.config.policy_temperature,
    )
    policies, log_policies = np.empty((count, states, actions)), np.empty((count, states, actions))
    for agent in range(count):
        for state in range(states):
            consult(society, modules, agent, society.sample[state, 0], society.sample_masks[state])
            softmax(society.advice, temperature, policies[agent, state], log_policies[agent, state])
    choose_by_likeness(society, policies, log_policies)
