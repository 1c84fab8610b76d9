"""Modular minds as plain arrays, to save, copy or prune. They add to the arrays of their society's snapshot."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from memas_core import snapshot as plain
from memas_core.jit.records import Ints
from memas_core.learner.memes import NONE, bank_sizes
from memas_core.modular.sharing import episode_rows
from memas_core.modular.state import Modules, Step, with_room_for_states
from memas_core.snapshot import Snapshot
from memas_core.society import Society

KEPT_SHARE = 0.75  # of `most_memes`, that a module keeps when it is pruned

_MEMES = {"worths": "worths", "action_lessons": "lessons", "last_won": "last_won"}
_AGENTS = ("met", "attention")
_COUNTS = ("episodes", "usual_stake")
_ROWS = ("states", "possible", "winners")
_STEPS = tuple(Step.dtype.names or ())


def snapshot(society: Society, modules: Modules) -> Snapshot:
    """All that lasts between trials. A journal's winners are counted within their banks, from the oldest."""
    memes, agents = plain.memes_of(society), range(len(society.agents))
    episodes = [episode_rows(modules, agent, 0) for agent in agents]
    rows = np.concatenate([np.zeros(0, np.int64), *(episode for own in episodes for episode in own)])
    owners = np.repeat(agents, [sum(map(len, own)) for own in episodes])
    arrays = dict(plain.snapshot(society))
    arrays |= {name: getattr(modules, member)[memes] for name, member in _MEMES.items()}
    arrays |= {name: getattr(modules, name).copy() for name in _AGENTS}
    arrays |= {name: modules.learners[name].copy() for name in _COUNTS}
    arrays |= {name: getattr(modules, name)[owners, rows] for name in _ROWS}
    arrays |= {name: modules.steps[name][owners, rows] for name in _STEPS}
    arrays["kept_episodes"] = np.array([len(own) for own in episodes], np.int64)
    arrays["episode_rows"] = np.array([len(episode) for own in episodes for episode in own], np.int64)
    ranks = np.full(len(memes) + 1, NONE, np.int32)  # the last is that of the winner NONE
    ranks[memes] = _ranks(arrays["bank_sizes"].ravel())
    arrays["winners"] = ranks[arrays["winners"]]
    return arrays


def owners_of(saved: Snapshot) -> dict[str, Ints]:
    """For each array that is divided among the agents, whose each of its rows is."""
    owners, agents = plain.owners_of(saved), np.arange(len(saved["fitness"]))
    of_episodes = np.repeat(agents, saved["kept_episodes"])
    return (
        owners
        | dict.fromkeys(_MEMES, owners["weights"])
        | dict.fromkeys((*_AGENTS, *_COUNTS, "kept_episodes"), agents)
        | dict.fromkeys((*_ROWS, *_STEPS), np.repeat(of_episodes, saved["episode_rows"]))
        | {"episode_rows": of_episodes}
    )


def restored(blank: Society, modules: Modules, saved: Snapshot) -> tuple[Society, Modules]:
    """Give the first of some blank minds the saved ones. Raises ValueError if they do not fit."""
    model = snapshot(blank, modules)
    society, modules = with_room_for_states(plain.restored(blank, saved), modules, 0)
    _check(model, saved, blank.memes.pool.levels)
    for name, member in _MEMES.items():
        getattr(modules, member)[: len(saved[name])] = saved[name]
    agents = len(saved["fitness"])
    for name in _AGENTS:
        getattr(modules, name)[:agents] = saved[name]
    for name in _COUNTS:
        modules.learners[name][:agents] = saved[name]

    firsts = _firsts(saved["bank_sizes"].ravel()).reshape(agents, -1)
    bounds, last = np.append(0, np.cumsum(saved["episode_rows"])), np.cumsum(saved["kept_episodes"])
    capacity, ring = modules.states.shape[1], modules.starts.shape[1]
    for agent in range(agents):
        starts = bounds[last[agent] - min(saved["kept_episodes"][agent], ring - 2) : last[agent] + 1]
        starts = starts[starts[-1] - starts < capacity]  # a larger society has shorter journals
        learner, own, rows = modules.learners[agent], slice(starts[0], starts[-1]), starts[-1] - starts[0]
        learner.rows, learner.oldest = rows, learner.episodes - len(starts) + 1
        modules.starts[agent, np.arange(learner.oldest, learner.episodes + 1) % ring] = starts - starts[0]
        for name in _ROWS:
            getattr(modules, name)[agent, :rows] = saved[name][own]
        for name in _STEPS:
            modules.steps[name][agent, :rows] = saved[name][own]
        modules.winners[agent, :rows] += np.where(saved["winners"][own] == NONE, 0, firsts[agent])
    return society, modules


def is_crowded(society: Society, modules: Modules) -> bool:
    most = modules.config.most_memes
    return society.memes.pool.memes >= most and bank_sizes(society.memes).max() >= most


def pruned(saved: Snapshot, most_memes: int) -> Snapshot:
    """Each module keeps the memes that have won most recently, up to a share of its limit."""
    sizes = saved["bank_sizes"].ravel()
    banks, kept = np.repeat(np.arange(len(sizes)), sizes), np.zeros(sizes.sum(), np.bool_)
    by_use = np.lexsort((-saved["lessons"].astype(np.int64), -saved["last_won"], banks))
    kept[by_use] = _ranks(sizes) < int(KEPT_SHARE * most_memes)
    new_sizes = np.bincount(banks[kept], minlength=len(sizes))
    new_ranks = np.full(len(kept) + 1, NONE, np.int32)
    new_ranks[np.flatnonzero(kept)] = _ranks(new_sizes)

    firsts = _firsts(sizes).reshape(saved["bank_sizes"].shape)[owners_of(saved)["winners"]]
    arrays = dict(saved) | {name: saved[name][kept] for name in (*plain.OF_MEMES, *_MEMES)}
    arrays["winners"] = new_ranks[np.where(saved["winners"] == NONE, NONE, firsts + saved["winners"])]
    arrays["bank_sizes"] = new_sizes.reshape(saved["bank_sizes"].shape)
    return arrays


def _firsts(sizes: Ints) -> Ints:
    return np.cumsum(sizes) - sizes


def _ranks(sizes: Ints) -> Ints:
    """Each meme's place in its bank."""
    return np.arange(sizes.sum()) - np.repeat(_firsts(sizes), sizes)


def _check(model: Snapshot, saved: Snapshot, levels: int) -> None:
    """Compiled code checks no bounds, so nothing reaches it unchecked. The society's own arrays are sound."""
    if missing := model.keys() - saved.keys():
        raise ValueError(f"it has no {', '.join(sorted(missing))}")
    agents, memes, rows = saved["fitness"].size, saved["value"].size, saved["action"].size
    episodes, features = saved["episode_rows"].size, model["attention"].shape[1]
    lengths = (
        dict.fromkeys(_MEMES, memes)
        | dict.fromkeys((*_AGENTS, *_COUNTS, "kept_episodes"), agents)
        | dict.fromkeys((*_ROWS, *_STEPS), rows)
        | {"episode_rows": episodes}
    )
    ranges: dict[str, Any] = dict.fromkeys(("worths", "reward", "usual_stake"), (-1e300, 1e300)) | {
        "met": (0, levels),
        "states": (0, levels),
        "attention": (0, features),
        "winners": (NONE, memes),
        "action": (NONE, model["worths"].shape[1] - 1),
        "kept_episodes": (0, episodes),
        "episode_rows": (1, rows),
    }
    for name, length in lengths.items():
        expected: NDArray[Any] = model[name]
        plain.check_array(name, saved[name], expected.dtype, (length, *expected.shape[1:]), ranges.get(name))
    if saved["kept_episodes"].sum() != episodes or saved["episode_rows"].sum() != rows:
        raise ValueError("kept_episodes and episode_rows do not add up to the journal")
    if np.any(saved["kept_episodes"] > saved["episodes"]):
        raise ValueError("kept_episodes is more than episodes")
    if np.any(saved["winners"] >= saved["bank_sizes"][owners_of(saved)["winners"]]):
        raise ValueError("winners names a meme that is not there")
    acted = np.flatnonzero(saved["action"] != NONE)
    if not (saved["possible"].any(axis=1).all() and saved["possible"][acted, saved["action"][acted]].all()):
        raise ValueError("possible rules out every action of a state, or the one that was taken")
