"""One agent's steps, in the order in which a task calls them: begin, then act and learn in turn, then finish.

Those four come first, and what they call follows in the order of its use. How a meme takes a lesson is in
`learner/mind.py`. Numbers in brackets are equations of Zeng et al. 2017.

`senses` is [row, feature], with one row or one for each action. `possible` is [action], with at least one true.
"""

from memas_core.config import Config, Draw, Judging, Teaching
from memas_core.jit.compiled import inlined, routine, shared
from memas_core.jit.records import Bools, Bytes, Floats
from memas_core.jit.rng import Stream, below, uniform
from memas_core.learner.blame import Lesson, learn_risks
from memas_core.learner.memes import NONE
from memas_core.learner.mind import assimilate, td_rate, updated_value, value_of
from memas_core.learner.parts import GENERAL, judge_parts, take_after
from memas_core.learner.search import compete
from memas_core.society import Society

IMPOSSIBLE = -1.0  # the value of an action that the task forbids; every other value is from 0 to 1
LONGEST_CHAIN = 4  # of teachers' teachers, along which a lesson passes
SAMPLE_STRIDE = 31  # steps between sampled states: a prime, so that it is not always the same agent's turn


@inlined
def begin(society: Society, agent: int) -> None:
    """An agent sets out on its part of a trial. With transmission, its memes first lean towards its teacher's."""
    me, banks = society.agents[agent], society.tally.banks_each
    me.appraised, me.under_way, me.blames = False, False, GENERAL
    for bank in range(banks if shares_with_teacher(society, agent) else 0):
        own, its = agent * banks + bank, me.teacher * banks + bank
        take_after(society.memes, society.parts, own, its, society.config.transmission)
    if society.config.imitation_draw == Draw.EACH_TRIAL:
        me.follows = uniform(society.stream) < me.imitation_chance


@shared
def act(society: Society, agent: int, senses: Bytes, possible: Bools) -> int:
    """Choose an action: the teacher's (Alg. 2), or the agent's own."""
    me = society.agents[agent]
    if not me.appraised:  # `learn` has usually valued this state already
        appraise(society, agent, senses, possible)
    me.appraised = False

    me.imitated = imitates(society, agent)
    if me.imitated:
        if society.config.teaching == Teaching.ELITE_2013:
            me.teacher = most_knowing(society, agent, senses, possible)
        read_values(society, me.teacher, senses, possible, society.advice)
        me.action = advised_action(society)
    else:
        me.action = own_action(society, agent)
    me.under_way = True

    state = senses[row_for(senses, me.action)]
    for feature in range(len(state)):
        society.acted_on[agent, feature] = state[feature]
    count_step(society, agent, senses, possible)
    return me.action


@shared
def learn(society: Society, agent: int, reward: float, senses: Bytes, possible: Bools, ended: bool) -> None:
    """Learn from the last action's reward (0 to 1) and the state that it led to.

    A time-out has not `ended`: its state still has a future. The values of that state also serve the next
    `act`, which must be given the same senses.
    """
    me, config, memes = society.agents[agent], society.config, society.memes
    expected = society.values[agent, me.action]
    rate = td_rate(memes, config, society.winners[agent, me.action])

    # What the action turned out to be worth: its reward, and the best value of the state that followed (6-8).
    ahead = 0.0 if ended else appraise(society, agent, senses, possible)
    me.appraised = not ended
    bank, state = bank_of(society, agent, me.action), society.acted_on[agent]

    # A meme that matches the state and that value takes the lesson, or a new one is made (4, 5).
    if config.judging == Judging.WHOLE:
        assimilate(
            memes,
            config,
            bank,
            state,
            updated_value(config, rate, expected, reward, ahead, ended),
            me.imitated,
        )
    else:
        learn_by_sense(society, agent, reward, senses, ended)


@inlined
def finish(society: Society, agent: int, success: bool) -> None:
    """An agent's part of a trial is over. Fitness counts its successes, fading so that teachers can change."""
    me = society.agents[agent]
    me.fitness = (1.0 - society.config.fitness_fade) * me.fitness + success


@inlined
def shares_with_teacher(society: Society, agent: int) -> bool:
    """Lessons pass only between like bodies. Otherwise a pupil would unlearn what kills it at every trial."""
    me = society.agents[agent]
    return (
        society.config.transmission > 0 and me.teacher != NONE and society.agents[me.teacher].kind == me.kind
    )


@routine
def learn_by_sense(society: Society, agent: int, reward: float, senses: Bytes, ended: bool) -> None:
    """The teachers with whom it shares lessons learn this one too."""
    me, config, memes, values = society.agents[agent], society.config, society.memes, society.values[agent]
    onward = 0
    for action in range(len(values)):
        onward = action if values[action] > values[onward] else onward
    state, following = society.acted_on[agent], senses[row_for(senses, onward)]
    lesson = Lesson(state, following, float(reward), ended, me.blames, me.imitated, memes.pool.memes + 1)
    hearer = agent
    for _ in range(LONGEST_CHAIN):
        bank, next_bank = bank_of(society, hearer, me.action), bank_of(society, hearer, onward)
        learn_risks(memes, config, society.parts, bank, next_bank, lesson)
        if not shares_with_teacher(society, hearer):
            break
        hearer = society.agents[hearer].teacher


@shared
def appraise(society: Society, agent: int, senses: Bytes, possible: Bools) -> float:
    """Let an agent weigh each action. Returns the best value."""
    best, me = 0.0, society.agents[agent]
    me.unsure = False
    for action in range(len(possible)):
        meme, value = NONE, IMPOSSIBLE
        if possible[action]:
            meme, activation, value = recall(society, agent, senses, action)
            me.unsure |= activation == 0.0
        society.winners[agent, action], society.values[agent, action] = meme, value
        best = max(best, value)
    return best


@inlined
def recall(society: Society, agent: int, senses: Bytes, action: int) -> tuple[int, float, float]:
    """The meme that an agent's mind finds for an action, its activation, and the action's value."""
    bank, state = bank_of(society, agent, action), senses[row_for(senses, action)]
    if society.config.judging == Judging.BY_SENSE:
        return judge_parts(society.memes, society.config, society.parts, bank, state)
    meme, activation = compete(society.memes, bank, state, 0.0)
    return meme, activation, value_of(society.memes, society.config, meme)


@inlined
def bank_of(society: Society, agent: int, action: int) -> int:
    return agent * society.tally.banks_each + society.bank_of_action[action]


@inlined
def row_for(senses: Bytes, action: int) -> int:
    return action if len(senses) > 1 else 0


@inlined
def imitates(society: Society, agent: int) -> bool:
    """Whether an agent takes its teacher's action at this step (12)."""
    me = society.agents[agent]
    if me.teacher == NONE or society.tally.alone:
        return False
    if me.unsure and society.config.transmission:  # a meme that it lacks cannot have leaned to its teacher's
        return True
    if society.config.imitation_draw == Draw.EACH_TRIAL:
        return me.follows
    return uniform(society.stream) < me.imitation_chance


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
def read_values(society: Society, agent: int, senses: Bytes, possible: Bools, values: Floats) -> float:
    """What an agent thinks of each action, without changing the agent. Returns its highest activation."""
    highest = 0.0
    for action in range(len(possible)):
        values[action] = IMPOSSIBLE
        if possible[action]:
            _, activation, values[action] = recall(society, agent, senses, action)
            highest = max(highest, activation)
    return highest


@inlined
def advised_action(society: Society) -> int:
    """The best action by the teacher's values, which are in `society.advice`."""
    if society.config.teaching != Teaching.ADVICE:
        vary(society.advice, society.config, society.stream)
    return best_action(society.advice, society.stream)


@routine
def vary(values: Floats, config: Config, stream: Stream) -> None:
    """Variation (11), applied to the teacher's values before it chooses."""
    strength = config.variation_strength
    for action in range(len(values)):
        if values[action] != IMPOSSIBLE and uniform(stream) < config.variation_chance:
            values[action] = strength * uniform(stream) + (1.0 - strength) * values[action]


@inlined
def own_action(society: Society, agent: int) -> int:
    """Any possible action with chance ε, and otherwise the best."""
    settled = society.config.explores_once and society.agents[agent].under_way
    if uniform(society.stream) < society.tally.exploration and not settled:
        return any_at_least(society.values[agent], 0.0, society.stream)
    return best_action(society.values[agent], society.stream)


@routine
def best_action(values: Floats, stream: Stream) -> int:
    """Ties are drawn at random."""
    best = 0.0
    for action in range(len(values)):
        best = max(best, values[action])
    return any_at_least(values, best, stream)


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


@inlined
def count_step(society: Society, agent: int, senses: Bytes, possible: Bools) -> None:
    """Count a step, and now and then keep its state: MeMAS-E compares agents on recently met states."""
    tally = society.tally
    if tally.steps % SAMPLE_STRIDE == 0:
        slot = tally.states_sampled % len(society.sample)
        tally.states_sampled += 1
        for row in range(senses.shape[0]):
            for feature in range(senses.shape[1]):
                society.sample[slot, row, feature] = senses[row, feature]
        for action in range(len(possible)):
            society.sample_masks[slot, action] = possible[action]
    tally.steps += 1
    tally.imitated_steps += society.agents[agent].imitated
