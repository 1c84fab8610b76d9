"""Taking saved minds apart and putting them together: choosing agents, joining two groups, adding senses."""

from collections.abc import Sequence

import numpy as np

from memas_core.jit.records import Ints
from memas_core.learner.memes import NONE, Class, Memes
from memas_core.snapshot import OF_AGENTS, OF_MEMES, Snapshot, owners_of
from memas_core.society import Society


def chosen(saved: Snapshot, agents: Ints) -> Snapshot:
    """The minds of those agents, in that order. A teacher who is left out is forgotten."""
    places = np.full(len(saved["teacher"]) + 1, NONE)  # the last is for NONE itself
    places[agents] = np.arange(len(agents))
    arrays = {}
    for name, owners in owners_of(saved).items():
        kept = np.flatnonzero(places[owners] != NONE)
        arrays[name] = saved[name][kept[np.argsort(places[owners[kept]], kind="stable")]]
    return {**saved, **arrays, "teacher": places[arrays["teacher"]]}


def joined(first: Snapshot, second: Snapshot) -> Snapshot:
    """The agents of both. What belongs to the society as a whole is the first's."""
    teachers = second["teacher"]
    second = {**second, "teacher": np.where(teachers == NONE, NONE, teachers + len(first["teacher"]))}
    return {
        **first,
        **{name: np.concatenate([first[name], second[name]]) for name in (*OF_AGENTS, *OF_MEMES)},
    }


def with_senses(saved: Snapshot, blank: Snapshot) -> Snapshot:
    """The saved minds with as many senses as the blank ones, the new ones last.

    An old meme spans the whole of each new sense, so it is as active as ever. The sampled states start afresh.
    """
    halves: Sequence[np.ndarray] = np.split(saved["weights"], 2, axis=1)  # the senses, then their complements
    added = blank["weights"].shape[1] // 2 - halves[0].shape[1]
    weights = np.hstack([np.pad(half, ((0, 0), (0, added))) for half in halves])
    return {**saved, "weights": weights} | {n: blank[n] for n in ("sample", "sample_masks", "states_sampled")}


def enlarged(society: Society, blank: Society) -> Society:
    """The society in the first places of a larger blank one. Its agents may be in the middle of a trial.

    It takes over the store of memes without copying it, so the smaller society must not be used again.
    """
    count = len(society.agents)
    larger = blank._replace(
        tally=society.tally,
        stream=society.stream,
        sample=society.sample,
        sample_masks=society.sample_masks,
        memes=_with_banks(society.memes, blank.memes),
    )
    larger.winners[:count], larger.values[:count] = society.winners, society.values
    larger.acted_on[:count] = society.acted_on
    larger.parts.own_memes[: len(society.parts.own_memes)] = society.parts.own_memes
    kinds = larger.agents["kind"].copy()
    larger.agents[:count] = society.agents
    larger.agents["kind"] = kinds
    return larger


def _with_banks(memes: Memes, blank: Memes) -> Memes:
    """With as many banks as the blank store. Banks are the first classes, so every subclass gets a new number."""
    pool, banks = memes.pool, memes.pool.banks
    added, blocks = blank.pool.banks - banks, memes.blocks[: pool.blocks]
    classes = Class.table(len(memes.classes) + added)
    classes[:banks], classes[banks + added :] = memes.classes[:banks], memes.classes[banks:]
    classes[banks : banks + added] = blank.classes[banks : banks + added]
    blocks["members"][memes.classes["divided"][blocks["owner"]]] += added
    blocks["owner"][blocks["owner"] >= banks] += added
    pool.banks, pool.classes = banks + added, pool.classes + added
    return memes._replace(classes=classes)
