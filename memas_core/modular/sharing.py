"""Agents of one kind learn from each other's experience: each studies some episodes that the others have just lived."""

import random
from collections import defaultdict
from itertools import pairwise
from typing import Any

import numpy as np

from memas_core.jit.binding import bound
from memas_core.jit.records import Ints
from memas_core.modular.acting import study
from memas_core.modular.state import Modules, with_room_for_states
from memas_core.society import Society


def episode_rows(modules: Modules, agent: int, first: int) -> list[Ints]:
    """The journal rows of each of an agent's episodes from `first` on, as far as they are still kept."""
    learner, ring = modules.learners[agent], modules.starts[agent]
    starts = ring[np.arange(max(first, learner.oldest), learner.episodes + 1) % len(ring)]
    starts = starts[
        learner.rows - starts < modules.states.shape[1]
    ].tolist()  # an open episode overwrites old ones
    return [np.arange(start, end) % modules.states.shape[1] for start, end in pairwise(starts)]


def share_episodes(
    society: Society, modules: Modules, firsts: Ints, chance: random.Random
) -> tuple[Society, Modules]:
    """`firsts` is each agent's first episode of this trial. Returns the minds, which may have grown."""
    lived, own = defaultdict[int, list[list[Any]]](list), []
    journal: tuple[Any, ...] = modules.steps, modules.states, modules.possible
    kinds = society.agents["kind"].tolist()
    for agent, kind in enumerate(kinds):
        before = len(lived[kind])
        for rows in episode_rows(modules, agent, firsts[agent]):
            lived[kind].append([part[agent, rows] for part in journal])
        own.append(range(before, len(lived[kind])))
    study_one = bound(study)
    for agent, kind in enumerate(kinds):
        others = len(lived[kind]) - len(own[agent])
        picks = chance.sample(range(others), min(others, modules.config.shared_episodes))
        episodes = [
            lived[kind][pick if pick < own[agent].start else pick + len(own[agent])] for pick in picks
        ]
        society, modules = with_room_for_states(
            society, modules, sum(len(steps) + 1 for steps, *_ in episodes)
        )
        for episode in episodes:
            study_one(society, modules, agent, *episode)
    return society, modules
