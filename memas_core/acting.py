"""What a task calls from its own compiled loop: begin, then act and learn in turn, then finish.

`senses` is [row, feature], with one row or one for each action. `possible` is [action], with at least one true.
"""

from memas_core.config import Config, Draw, Teaching
from memas_core.jit.compiled import inlined, routine, shared
from memas_core.jit.records import Bools, Bytes, Floats
from memas_core.jit.rng import Stream, below, uniform
from memas_core.learner.memes import NONE
from memas_core.learner.mind import assimilate, td_rate, updated_value, value_of
from memas_core.learner.search import compete
from memas_core.society import Society

IMPOSSIBLE = -1.0
SAMPLE_STRIDE = 31  # a prime, so that the sample does not fall into step with a task's rhythm


@inlined
def row_for(senses: Bytes, action: int) -> int:
    return action if len(senses) > 1 else 0


@inlined
def bank_of(society: Society, agent: int, action: int) -> int:
    return agent * society.tally.banks_each + society.bank_of_action[action]


@inlined
def recall(society: Society, agent: int, senses: Bytes, action: int) -> tuple[int, float]:
    """The meme that an agent's mind finds for an action, and its activation."""
    return compete(society.memes, bank_of(society, agent, action), senses[row_for(senses, action)], 0.0)


@shared
def read_values(society: Society, agent: int, senses: Bytes, possible: Bools, values: Floats) -> float:
    """What an agent thinks of each action, without changing the agent. Returns its highest activation."""
    highest = 0.0
    for action in range(len(possible)):
        values[action] = IMPOSSIBLE
        if possible[action]:
            meme, activation = recall(society, agent, senses, action)
            values[action] = value_of(society.memes, society.config, meme)
            highest = max(highest, activation)
    return highest


@routine
def most_knowing(society: Society, student: int, senses: Bytes, possible: Bools) -> int:
    """The 2013 paper's teacher: of the fitter agents, the one with the highest T_best · F for this state."""
    teacher, highest = society.agents[student].teacher, 0.0
    for agent in range(len(society.agents)):
        fitness = society.agents[agent].fitness
        if fitness > society.agents[student].fitness:
            score = fitness * read_values(society, agent, senses, possible, society.advice)
            if score > highest:
                teacher, highest = agent, score
    return teacher


@shared
def appraise(society: Society, agent: int, senses: Bytes, possible: Bools) -> float:
    """Let an agent weigh each action. Returns the best value."""
    best = 0.0
    for action in range(len(possible)):
        meme, value = NONE, IMPOSSIBLE
        if possible[action]:
            meme = recall(society, agent, senses, action)[0]
            value = value_of(society.memes, society.config, meme)
        society.winners[agent, action], society.values[agent, action] = meme, value
        best = max(best, value)
    return best


@routine
def any_at_least(values: Floats, least: float, stream: Stream) -> int:
    """One of the actions worth at least so much, each as likely as the others."""
    count = 0
    for action in range(len(values)):
        count += values[action] >= least
    if count == 0:
        raise ValueError("no action is possible")
    skip = below(stream, count) if count > 1 else 0
    for action in range(len(values)):
        skip -= values[action] >= least
        if skip < 0:
            break
    return action


@routine
def best_action(values: Floats, stream: Stream) -> int:
    best = 0.0
    for action in range(len(values)):
        best = max(best, values[action])
    return any_at_least(values, best, stream)


@routine
def vary(values: Floats, config: Config, stream: Stream) -> None:
    """Variation (11), applied to the teacher's values before it chooses."""
    strength = config.variation_strength
    for action in range(len(values)):
        if values[action] != IMPOSSIBLE and uniform(stream) < config.variation_chance:
            values[action] = strength * uniform(stream) + (1.0 - strength) * values[action]


@inlined
def remember_state(society: Society, senses: Bytes, possible: Bools) -> None:
    slot = society.tally.states_sampled % len(society.sample)
    society.tally.states_sampled += 1
    for row in range(senses.shape[0]):
        for feature in range(senses.shape[1]):
            society.sample[slot, row, feature] = senses[row, feature]
    for action in range(len(possible)):
        society.sample_masks[slot, action] = possible[action]


@inlined
def begin(society: Society, agent: int) -> None:
    """An agent sets out on its part of a trial."""
    me = society.agents[agent]
    me.appraised = False
    if society.config.imitation_draw == Draw.EACH_TRIAL:
        me.follows = uniform(society.stream) < me.imitation_chance


@shared
def act(society: Society, agent: int, senses: Bytes, possible: Bools) -> int:
    """Choose an action: the teacher's (Alg. 2), or the agent's own, ε-greedily."""
    me, config, tally, stream = society.agents[agent], society.config, society.tally, society.stream
    if not me.appraised:
        appraise(society, agent, senses, possible)
    me.appraised = False
    me.imitated = (me.teacher != NONE and not tally.alone) and (
        me.follows if config.imitation_draw == Draw.EACH_TRIAL else uniform(stream) < me.imitation_chance
    )
    if me.imitated:
        if config.teaching == Teaching.ELITE_2013:
            me.teacher = most_knowing(society, agent, senses, possible)
        read_values(society, me.teacher, senses, possible, society.advice)
        if config.teaching != Teaching.ADVICE:
            vary(society.advice, config, stream)
        me.action = best_action(society.advice, stream)
    elif uniform(stream) < tally.exploration:
        me.action = any_at_least(society.values[agent], 0.0, stream)
    else:
        me.action = best_action(society.values[agent], stream)

    state = senses[row_for(senses, me.action)]
    for feature in range(len(state)):
        society.acted_on[agent, feature] = state[feature]
    if tally.steps % SAMPLE_STRIDE == 0:
        remember_state(society, senses, possible)
    tally.steps += 1
    tally.imitated_steps += me.imitated
    return me.action


@shared
def learn(society: Society, agent: int, reward: float, senses: Bytes, possible: Bools, ended: bool) -> None:
    """Learn from the last action's reward (0 to 1) and the state that it led to.

    A time-out has not `ended`: its state still has a future. The values of that state also serve the next
    `act`, which must be given the same senses.
    """
    me, config, memes = society.agents[agent], society.config, society.memes
    value = society.values[agent, me.action]
    rate = td_rate(memes, config, society.winners[agent, me.action])
    ahead = 0.0 if ended else appraise(society, agent, senses, possible)
    me.appraised = not ended
    value = updated_value(config, rate, value, reward, ahead, ended)
    assimilate(memes, config, bank_of(society, agent, me.action), society.acted_on[agent], value, me.imitated)


@inlined
def finish(society: Society, agent: int, success: bool) -> None:
    """An agent's part of a trial is over. Fitness counts its successes, fading so that teachers can change."""
    me = society.agents[agent]
    me.fitness = (1.0 - society.config.fitness_fade) * me.fitness + success
