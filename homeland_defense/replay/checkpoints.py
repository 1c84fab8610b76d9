"""The state of an unfinished match, kept so that it can be continued without being played through.

A checkpoint is only a cache. Kernels check no bounds, so one from elsewhere must never be read: they lie beside
this computer's compiled kernels, which are trusted as code, and never in the data folder or in a replay.
"""

import hashlib
import json
import pickle
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from homeland_defense.match.match import Moment
from homeland_defense.replay.replay_file import Header, Replay
from memas_core.files import delete_file, write_whole
from memas_core.jit.caching import cache_folder
from memas_core.jit.sources import reachable_hash

MOST_KEPT = 8
_BEGINNING = {"level", "seed", "difficulty", "controller", "plays_on", "warband"}  # of a header


class Checkpoint(NamedTuple):
    check: tuple[int, int, int]  # the replay's check at this moment
    moment: Moment  # its state has no field, since a level's is always the same


def folder() -> Path:
    return cache_folder().with_name("checkpoints")


def keep(checkpoint: Checkpoint, header: Header) -> None:
    """Failing to write one costs only time."""
    saved = pickle.dumps(checkpoint, pickle.HIGHEST_PROTOCOL)
    with suppress(OSError):
        write_whole(_path(header), hashlib.sha256(saved).digest() + saved)
        for old in sorted(folder().glob("*.checkpoint"), key=lambda path: -path.stat().st_mtime)[MOST_KEPT:]:
            delete_file(old)


def find(replay: Replay) -> Checkpoint | None:
    """One that this very source made of this match, after the same orders and at one of the replay's checks."""
    try:
        contents = memoryview(_path(replay.header).read_bytes())
    except OSError:
        return None
    if hashlib.sha256(contents[32:]).digest() != contents[:32]:
        return None
    checkpoint: Checkpoint = pickle.loads(contents[32:])
    orders = np.array(checkpoint.moment.log.orders, np.int64).reshape(-1, 4)
    fits = (replay.checks == checkpoint.check).all(axis=1).any()
    return checkpoint if fits and np.array_equal(orders, replay.orders[: len(orders)]) else None


def forget(header: Header) -> None:
    with suppress(OSError):
        delete_file(_path(header))


def _path(header: Header) -> Path:
    tools = reachable_hash(__name__), sys.version, np.__version__
    key = json.dumps([tools, header.model_dump(mode="json", include=_BEGINNING)], sort_keys=True)
    return folder() / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.checkpoint"
