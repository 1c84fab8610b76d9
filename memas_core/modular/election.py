"""Each module elects one meme for a state, and an action's value is the mean of the elected memes' worths."""

import math

from memas_core.acting import IMPOSSIBLE
from memas_core.jit.compiled import inlined, routine, shared
from memas_core.jit.records import Bools, Bytes, Floats
from memas_core.learner.classes import add_meme, generalise
from memas_core.learner.memes import NONE
from memas_core.learner.search import compete
from memas_core.modular.attention import INTENSITY_STEPS, most_active_attended
from memas_core.modular.state import Modules, Numbers
from memas_core.society import Society


@shared
def elect(
    society: Society, modules: Modules, agent: int, state: Bytes, winners: Numbers, learning: bool
) -> float:
    """Fill in each module's winner, or NONE. Returns the agent's doubt: 1 in a new state, and near 0 in a known one.

    The winner is the most active meme (1, 2) of those that pass vigilance (4). In learning, it widens to hold the
    state (5), and if none passes a new meme is made.
    """
    memes, config, doubt = society.memes, modules.config, 0.0
    if learning:
        for feature in range(modules.met.shape[2]):
            modules.met[agent, 0, feature] = min(modules.met[agent, 0, feature], state[feature])
            modules.met[agent, 1, feature] = max(modules.met[agent, 1, feature], state[feature])
    for module in range(len(winners)):
        bank, least_overlap = agent * len(winners) + module, look(society, modules, agent, module, state)
        meme = most_active(society, modules, bank, least_overlap)
        if meme != NONE:
            doubt += 1.0 / math.sqrt(1.0 + memes.notes[meme].lessons)
            if learning:
                generalise(memes, meme, modules.seen, config.learning_rate)
        else:
            doubt += 1.0
            meme = most_active(society, modules, bank, 0.0) if config.borrowing else NONE
            if learning and bank_size(society, bank) < config.most_memes:
                meme = commit(society, modules, bank, meme)
        if learning and meme != NONE:
            modules.last_won[meme] = modules.learners[agent].episodes
        winners[module] = meme
    return doubt / len(winners)


@inlined
def look(society: Society, modules: Modules, agent: int, module: int, state: Bytes) -> float:
    """Fill in a module's view of a state, and return the overlap that its vigilance asks for.

    Vigilance is a share of the range that the agent has really met, so a sense that never varies buys no slack.
    """
    config, levels, width = modules.config, society.memes.pool.levels, modules.features.shape[1]
    size, met = 0.0, 0.0
    for i in range(width):
        feature, intensity = modules.features[module, i], 1.0
        modules.seen[i], modules.seen[width + i] = state[feature], levels - state[feature]
        if config.attention_rate > 0.0:
            intensity = int(modules.attention[agent, feature] * INTENSITY_STEPS + 0.5) / INTENSITY_STEPS
            modules.intensities[i] = modules.intensities[width + i] = intensity
        size += intensity * levels
        met += intensity * max(0.0, float(modules.met[agent, 1, feature]) - modules.met[agent, 0, feature])
    finer = (config.finest_vigilance - config.state_vigilance) * module / max(1, config.modules - 1)
    return size - (1.0 - config.state_vigilance - finer) * met


@inlined
def most_active(society: Society, modules: Modules, bank: int, least_overlap: float) -> int:
    if modules.config.attention_rate > 0.0:
        return most_active_attended(society.memes, bank, modules.seen, modules.intensities, least_overlap)
    return compete(society.memes, bank, modules.seen, least_overlap)[0]


@routine
def bank_size(society: Society, bank: int) -> int:
    memes = society.memes
    root = memes.classes[bank]
    if not root.divided:
        return root.size
    size, block, lanes = 0, root.first, memes.norms.shape[1]
    for place in range(root.size):
        size += memes.classes[memes.blocks[block].members[place % lanes]].size
        if place % lanes == lanes - 1:
            block = memes.blocks[block].following
    return size


@routine
def commit(society: Society, modules: Modules, bank: int, nearest: int) -> int:
    """Make a meme of the view, with the worths of the nearest if there is one."""
    meme = add_meme(society.memes, bank, modules.seen)
    if nearest != NONE:
        for action in range(modules.worths.shape[1]):
            modules.worths[meme, action] = modules.worths[nearest, action]
    return meme


@inlined
def value_of(modules: Modules, winners: Numbers, action: int) -> float:
    """The return that an agent expects of an action. With no winner at all, it is 0."""
    total, count = 0.0, 0
    for meme in winners:
        if meme != NONE:
            total += modules.worths[meme, action]
            count += 1
    return total / max(1, count)


@inlined
def read_values(modules: Modules, winners: Numbers, possible: Bools) -> float:
    """Fill `modules.values` for every action, and return the best of those that are possible."""
    best = -math.inf
    for action in range(len(possible)):
        modules.values[action] = value = value_of(modules, winners, action)
        if possible[action]:
            best = max(best, value)
    return best


@routine
def read_preferences(modules: Modules, winners: Numbers, possible: Bools, preferences: Floats) -> float:
    """Values as the society takes them: 0 for the worst possible action, and 1 for the best.

    Returns what is at stake, which is the gap between those two.
    """
    worst = best = read_values(modules, winners, possible)
    for action in range(len(possible)):
        if possible[action]:
            worst = min(worst, modules.values[action])
    for action in range(len(possible)):
        share = (modules.values[action] - worst) / (best - worst) if best > worst else 1.0
        preferences[action] = share if possible[action] else IMPOSSIBLE
    return best - worst
