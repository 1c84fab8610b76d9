"""Each agent's journal of recent episodes, and the lessons that it draws from them.

A row keeps the memes that won its state, so replaying an episode needs no search.
"""

from memas_core.jit.compiled import inlined, routine, shared
from memas_core.jit.records import Bools, Bytes
from memas_core.jit.rng import below
from memas_core.learner.memes import NONE
from memas_core.learner.mind import MOST_LESSONS
from memas_core.modular.election import elect, read_values
from memas_core.modular.state import Modules, Numbers
from memas_core.society import Society


@inlined
def start_of(modules: Modules, agent: int, episode: int) -> int:
    return modules.starts[agent, episode % modules.starts.shape[1]]


@inlined
def open_rows(modules: Modules, agent: int) -> int:
    """The rows of the episode under way."""
    return modules.learners[agent].rows - start_of(modules, agent, modules.learners[agent].episodes)


@inlined
def newest_row(modules: Modules, agent: int) -> int:
    return (modules.learners[agent].rows - 1) % modules.states.shape[1]


@routine
def write_state(society: Society, modules: Modules, agent: int, state: Bytes, possible: Bools) -> int:
    """Meet a state: elect its memes, and give it the next row, which is returned."""
    learner = modules.learners[agent]
    learner.rows += 1
    row = newest_row(modules, agent)
    for feature in range(modules.states.shape[2]):
        modules.states[agent, row, feature] = state[feature]
    for action in range(len(possible)):
        modules.possible[agent, row, action] = possible[action]
    step = modules.steps[agent, row]
    step.action, step.was_best, step.trusted, step.reward = NONE, False, False, 0.0
    learner.doubt = elect(society, modules, agent, state, modules.winners[agent, row], True)
    return row


@inlined
def write_step(modules: Modules, agent: int, row: int, action: int, reward: float) -> None:
    """Add to a state's row what was done there, and what that earned."""
    step = modules.steps[agent, row]
    best = read_values(modules, modules.winners[agent, row], modules.possible[agent, row])
    step.action, step.reward, step.was_best = action, reward, modules.values[action] == best


@inlined
def count_lessons(society: Society, modules: Modules, winners: Numbers, action: int, imitated: bool) -> None:
    for meme in winners:
        if meme != NONE:
            note = society.memes.notes[meme]
            if note.lessons == 0:
                note.imitated = imitated
            note.lessons = min(note.lessons + 1, MOST_LESSONS)
            modules.lessons[meme, action] = min(modules.lessons[meme, action] + 1, MOST_LESSONS)


@inlined
def teach(modules: Modules, agent: int, winners: Numbers, action: int, error: float) -> None:
    """Every winner moves by the error of their mean, so fine memes learn what coarse ones leave over."""
    config = modules.config
    first, settled = (
        config.first_td_rate,
        config.td_rate / (1.0 + modules.learners[agent].episodes / config.patience),
    )
    for meme in winners:
        if meme != NONE:
            slowing = 1.0 + first * modules.lessons[meme, action]
            change = error * (first / slowing if first > settled * slowing else settled)
            for other in range(modules.worths.shape[1]):
                modules.worths[meme, other] += change if other == action else config.spill * change


@shared
def close_episode(society: Society, modules: Modules, agent: int) -> None:
    """End the episode under way, if there is one. Replay some earlier ones, and then this."""
    learner, rows = modules.learners[agent], open_rows(modules, agent)
    if rows == 1 and modules.steps[agent, newest_row(modules, agent)].action == NONE:
        learner.rows -= 1  # a state from which no step was taken
    elif rows > 0:
        ring = modules.starts.shape[1]
        learner.episodes += 1
        modules.starts[agent, learner.episodes % ring] = learner.rows
        learner.oldest = max(learner.oldest, learner.episodes - (ring - 2))
        # One row is spare, for a state that is written and then dropped.
        while learner.rows - start_of(modules, agent, learner.oldest) >= modules.states.shape[1]:
            learner.oldest += 1
        for _ in range(modules.config.replays):
            replay(modules, agent, learner.oldest + below(society.stream, learner.episodes - learner.oldest))
        replay(modules, agent, learner.episodes - 1)


@routine
def replay(modules: Modules, agent: int, episode: int) -> None:
    """Teach an episode's λ-returns, last step first, so that one pass carries a reward back to the start."""
    config, rows, ahead = modules.config, modules.states.shape[1], 0.0
    end = start_of(modules, agent, episode + 1)
    row = end % rows
    for _ in range(end - start_of(modules, agent, episode)):
        row = (row or rows) - 1
        step, winners = modules.steps[agent, row], modules.winners[agent, row]
        best = read_values(modules, winners, modules.possible[agent, row])
        if step.action == NONE:
            ahead = best
            continue
        target, value = step.reward + config.discount * ahead, modules.values[step.action]
        # Aiming below the return by a share of the action's lag keeps the best action clear of the others.
        teach(modules, agent, winners, step.action, target - config.gap * (best - value) - value)
        worth = read_values(modules, winners, modules.possible[agent, row])
        if step.trusted:
            # A comrade's episode never tests the action that this agent would have taken. If that action's value
            # were handed back whole, its errors would add up along the episode with nothing to correct them.
            worth -= config.trust * (worth - modules.values[step.action])
        trace = config.trace if step.was_best or step.trusted else 0.0
        ahead = trace * target + (1.0 - trace) * worth
