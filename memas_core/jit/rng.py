"""Random streams (SplitMix64). A stream is an array of one integer, so it is copied and saved with the rest."""

import hashlib

import numpy as np
from numpy.typing import NDArray

from memas_core.jit.compiled import routine

Stream = NDArray[np.uint64]


def new_stream(*key: int | str) -> Stream:
    """The stream for a seed and a purpose. Different keys give unrelated streams."""
    digest = hashlib.sha256("/".join(map(str, key)).encode()).digest()
    return np.array([int.from_bytes(digest[:8], "little")], np.uint64)


@routine
def uniform(stream: Stream) -> float:
    """A number in [0, 1)."""
    stream[0] += np.uint64(0x9E3779B97F4A7C15)
    bits = stream[0]
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    bits ^= bits >> np.uint64(31)
    return float(np.int64(bits >> np.uint64(11))) / 9007199254740992.0


@routine
def below(stream: Stream, limit: int) -> int:
    """A whole number in [0, limit)."""
    return int(uniform(stream) * limit)
