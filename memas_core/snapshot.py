"""A society as plain arrays that say nothing of the pool's layout, to save, hash or move into another society."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from memas_core.config import Search
from memas_core.jit.compiled import kernel
from memas_core.jit.records import Ints, hash_state
from memas_core.learner.classes import add_meme, add_meme_at, trace_path
from memas_core.learner.memes import NONE, Block, Memes, Weights, bank_sizes
from memas_core.learner.parts import Parts, register
from memas_core.learner.scan import LANES
from memas_core.society import Society, with_room_for

Snapshot = Mapping[str, NDArray[Any]]

MOST_MEMES = 2_000_000
MOST_STORE_BYTES = 256 * 2**20

_TOO_LARGE = f"it has more than {MOST_MEMES:,} memes, or they take more than {MOST_STORE_BYTES // 2**20} MB"
_NOTES = ("value", "spread", "lessons", "imitated")
_AGENTS = ("fitness", "teacher", "likeness", "imitation_chance")
OF_AGENTS = ("bank_sizes", *_AGENTS)  # the arrays with a row for each agent,
OF_MEMES = ("weights", "class_path", *_NOTES)  # and those with one for each meme
_TALLY = ("trials", "steps", "imitated_steps", "exploration", "k1", "k2", "clusters", "states_sampled")
_BATCH = 1024  # room is reserved for the worst case, so it is asked for a little at a time


@kernel
def _trace_paths(memes: Memes, chosen: Ints, paths: Ints) -> None:
    for row in range(len(chosen)):
        trace_path(memes, chosen[row], paths[row])


@kernel
def _add_memes(memes: Memes, parts: Parts, banks: Ints, weights: Weights, paths: Ints) -> None:
    for row in range(len(banks)):
        if paths.shape[1]:
            add_meme_at(memes, banks[row], weights[row], paths[row])
        else:
            register(memes, parts, add_meme(memes, banks[row], weights[row]))


def memes_of(society: Society, agents: int | None = None) -> Ints:
    """The memes of the first so many agents, bank by bank and oldest first."""
    banks = society.memes.notes["bank"][: society.memes.pool.memes]
    kept = np.count_nonzero(banks < len(society.agents[:agents]) * society.tally.banks_each)
    return np.argsort(banks, kind="stable")[:kept]


def weights_of(society: Society, memes: Ints | int) -> Weights:
    slots = society.memes.notes["slot"][memes]
    return society.memes.weights[slots // LANES, :, slots % LANES]


def _class_paths(society: Society, memes: Ints) -> Ints:
    """[meme, depth]. Only greedy search's winners depend on its tree, so no other tree is saved."""
    config = society.config
    paths = np.full((len(memes), config.class_depth if config.search == Search.GREEDY else 0), NONE)
    if paths.size:
        _trace_paths(society.memes, memes, paths)
    return paths


def snapshot(society: Society, agents: int | None = None) -> Snapshot:
    """All that lasts between trials, for the first so many agents. A teacher who is left out is forgotten."""
    kept, memes = society.agents[:agents], memes_of(society, agents)
    arrays = {
        "bank_sizes": bank_sizes(society.memes).reshape(len(society.agents), -1)[:agents],
        "weights": weights_of(society, memes),
        "class_path": _class_paths(society, memes),
        "stream": society.stream,
        "sample": society.sample,
        "sample_masks": society.sample_masks,
    }
    arrays |= {name: society.memes.notes[name][memes] for name in _NOTES}
    arrays |= {name: kept[name] for name in _AGENTS}
    arrays |= {name: getattr(society.tally, name) for name in _TALLY}
    arrays["teacher"] = np.where(kept["teacher"] < len(kept), kept["teacher"], NONE)
    return {name: np.array(array, order="C") for name, array in arrays.items()}


def owners_of(saved: Snapshot) -> dict[str, Ints]:
    """For each array that is divided among the agents, whose each of its rows is."""
    agents = np.arange(len(saved["fitness"]))
    of_memes = np.repeat(agents, saved["bank_sizes"].sum(axis=1))
    return dict.fromkeys(OF_AGENTS, agents) | dict.fromkeys(OF_MEMES, of_memes)


def restored(blank: Society, saved: Snapshot) -> Society:
    """Give the first agents of a blank society the saved minds. Raises ValueError if they do not fit it."""
    _check(blank, saved)
    sizes, society = saved["bank_sizes"].ravel(), blank
    banks = np.repeat(np.arange(len(sizes)), sizes)
    for start in range(0, len(banks), _BATCH):
        batch = [
            np.array(a[start : start + _BATCH], order="C")
            for a in (banks, saved["weights"], saved["class_path"])
        ]
        society = with_room_for(society, len(batch[0]))
        _add_memes(society.memes, society.parts, *batch)
        check_size(society)
    for name in _NOTES:
        society.memes.notes[name][: len(banks)] = saved[name]
    for name in _AGENTS:
        society.agents[name][: len(saved[name])] = saved[name]
    for name in _TALLY:
        setattr(society.tally, name, saved[name])
    for name in ("stream", "sample", "sample_masks"):
        getattr(society, name)[:] = saved[name]
    return society


def check_size(society: Society) -> None:
    """Raises ValueError for a society that is too large to restore."""
    memes = society.memes
    block_bytes = memes.weights[:1].nbytes + memes.norms[:1].nbytes + Block.dtype.itemsize
    if memes.pool.memes > MOST_MEMES or memes.pool.blocks * block_bytes > MOST_STORE_BYTES:
        raise ValueError(_TOO_LARGE)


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
    if memes > MOST_MEMES:
        raise ValueError(_TOO_LARGE)
    if not 0 < agents <= len(blank.agents):
        raise ValueError(f"it has {agents} minds, where 1 to {len(blank.agents)} fit")
    lengths = dict.fromkeys(OF_AGENTS, agents) | dict.fromkeys(OF_MEMES, memes)
    ranges = dict.fromkeys(("value", "spread", "imitation_chance", "exploration"), (0, 1)) | {
        "weights": (0, levels),
        "sample": (0, levels),
        "bank_sizes": (0, memes),
        "class_path": (NONE, memes),
        "teacher": (NONE, agents - 1),
        "stream": (0, 2**64),
    }
    for name, expected in model.items():
        shape = (lengths[name], *expected.shape[1:]) if name in lengths else expected.shape
        check_array(name, saved[name], expected.dtype, shape, ranges.get(name))
    if saved["bank_sizes"].sum() != memes:
        raise ValueError("bank_sizes does not add up to the number of memes")
    if saved["weights"].dtype.kind == "f" and np.any(saved["weights"] % float(blank.memes.pool.grain)):
        raise ValueError("weights are finer than learning makes them")
    if not saved["sample_masks"][: saved["states_sampled"]].any(axis=1).all():
        raise ValueError("a sampled state has no possible action")


def check_array(
    name: str, array: NDArray[Any], dtype: Any, shape: tuple[int, ...], bounds: tuple[Any, Any] | None
) -> None:
    """Raises ValueError unless an array is as described. With no bounds, it must hold counts."""
    if array.dtype != dtype or array.shape != shape:
        raise ValueError(f"{name} is {array.dtype}{list(array.shape)}, not {dtype}{list(shape)}")
    least, most = bounds or (0, 2**62)
    if array.dtype == np.bool_:
        array, most = array.view(np.uint8), 1
    if array.size and not least <= array.min().item() <= array.max().item() <= most:
        raise ValueError(f"{name} has values outside {least} to {most}")
