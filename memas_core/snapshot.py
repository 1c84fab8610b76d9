"""A society as plain arrays that say nothing of the pool's layout, to save, hash or move into another society."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from memas_core.compiled import kernel
from memas_core.memes import NONE, Memes, add_meme, set_weights
from memas_core.records import Bytes, Ints, hash_state
from memas_core.scan import LANES
from memas_core.society import Society, with_room_for

Snapshot = Mapping[str, NDArray[Any]]

_NOTES = ("value", "lessons", "imitated")
_AGENTS = ("fitness", "teacher", "likeness", "imitation_chance")
_TALLY = ("trials", "steps", "imitated_steps", "exploration", "k1", "k2", "clusters", "states_sampled")


@kernel
def _list_memes(memes: Memes, found: Ints) -> None:
    count, bank = 0, 0
    while count < len(found):
        block = memes.banks[bank].first
        for age in range(memes.banks[bank].size):
            if age > 0 and age % LANES == 0:
                block = memes.following[block]
            found[count] = block * LANES + age % LANES
            count += 1
        bank += 1


@kernel
def _add_memes(memes: Memes, banks: Ints, weights: Bytes, added: Ints) -> None:
    for row in range(len(banks)):
        added[row] = add_meme(memes, banks[row])
        set_weights(memes, added[row], weights[row], False)


def memes_of(society: Society, agents: int | None = None) -> Ints:
    """The memes of the first so many agents, bank by bank and oldest first."""
    banks = len(society.agents[:agents]) * society.tally.banks_each
    found = np.empty(society.memes.banks["size"][:banks].sum(), np.int64)
    _list_memes(society.memes, found)
    return found


def weights_of(society: Society, memes: Ints | int) -> Bytes:
    return society.memes.weights[memes // LANES, :, memes % LANES]


def snapshot(society: Society, agents: int | None = None) -> Snapshot:
    """All that lasts between trials, for the first so many agents. A teacher who is left out is forgotten."""
    kept, memes = society.agents[:agents], memes_of(society, agents)
    arrays = {
        "bank_sizes": society.memes.banks["size"].reshape(len(society.agents), -1)[:agents],
        "weights": weights_of(society, memes),
        "stream": society.stream,
        "sample": society.sample,
        "sample_masks": society.sample_masks,
    }
    arrays |= {name: society.memes.notes[name][memes] for name in _NOTES}
    arrays |= {name: kept[name] for name in _AGENTS}
    arrays |= {name: getattr(society.tally, name) for name in _TALLY}
    arrays["teacher"] = np.where(kept["teacher"] < len(kept), kept["teacher"], NONE)
    return {name: np.array(array, order="C") for name, array in arrays.items()}


def restored(blank: Society, saved: Snapshot) -> Society:
    """Give the first agents of a blank society the saved minds. Raises ValueError if they do not fit it."""
    _check(blank, saved)
    sizes = saved["bank_sizes"].ravel()
    society = with_room_for(blank, int(sizes.sum()))
    added = np.empty(sizes.sum(), np.int64)
    _add_memes(
        society.memes, np.repeat(np.arange(len(sizes)), sizes), np.array(saved["weights"], order="C"), added
    )
    for name in _NOTES:
        society.memes.notes[name][added] = saved[name]
    for name in _AGENTS:
        society.agents[name][: len(saved[name])] = saved[name]
    for name in _TALLY:
        setattr(society.tally, name, saved[name])
    for name in ("stream", "sample", "sample_masks"):
        getattr(society, name)[:] = saved[name]
    return society


def fingerprint(society: Society) -> str:
    """The same for two societies that will act alike, however much spare room each has."""
    return hash_state(
        society.config, *snapshot(society).values(), society.agents, society.values, society.acted_on
    )


def _check(blank: Society, saved: Snapshot) -> None:
    """Compiled code checks no bounds, so nothing reaches it unchecked."""
    model = snapshot(blank)
    if missing := model.keys() - saved.keys():
        raise ValueError(f"it has no {', '.join(sorted(missing))}")
    agents, memes, levels = saved["fitness"].size, saved["value"].size, blank.memes.pool.levels
    if not 0 < agents <= len(blank.agents):
        raise ValueError(f"it has {agents} minds, where 1 to {len(blank.agents)} fit")
    lengths = dict.fromkeys(("bank_sizes", *_AGENTS), agents) | dict.fromkeys(("weights", *_NOTES), memes)
    ranges = dict.fromkeys(("value", "imitation_chance", "exploration"), (0, 1)) | {
        "weights": (0, levels),
        "sample": (0, levels),
        "bank_sizes": (0, memes),
        "teacher": (NONE, agents - 1),
        "stream": (0, 2**64),
    }
    for name, expected in model.items():
        array = saved[name]
        shape = (lengths[name], *expected.shape[1:]) if name in lengths else expected.shape
        if array.dtype != expected.dtype or array.shape != shape:
            raise ValueError(f"{name} is {array.dtype}{list(array.shape)}, not {expected.dtype}{list(shape)}")
        least, most = ranges.get(name, (0, 2**62))
        if not np.all((array >= least) & (array <= most)):
            raise ValueError(f"{name} has values outside {least} to {most}")
    if saved["bank_sizes"].sum() != memes:
        raise ValueError("bank_sizes does not add up to the number of memes")
    if not saved["sample_masks"][: saved["states_sampled"]].any(axis=1).all():
        raise ValueError("a sampled state has no possible action")
