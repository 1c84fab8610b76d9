"""Compiled kernels on disk, one file each, named by all that went into it.

Numba's own cache misses a change in a function that is called from another file, fails at every start once a file
is damaged, and fails where it cannot write. Here each of those costs only the time to compile.
"""

import hashlib
import pickle
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
import platformdirs
from numba.core import serialize, sigutils
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.runtime import rtsys

from memas_core.files import write_whole
from memas_core.jit.linking import offer_to_callers

KEPT_SECONDS = 30 * 24 * 3600  # since its last use


def cache_folder() -> Path:
    return Path(numba.config.CACHE_DIR or platformdirs.user_cache_path("memas", False), "kernels")


class KernelCache(NullCache):
    def __init__(self, function: Callable[..., Any], sources: str) -> None:
        self._name = f"{function.__module__}.{function.__qualname__}"
        self._sources = sources

    def load_overload(self, signature: Any, context: Any) -> Any:
        path = self._path(signature, context)
        try:
            checksum, _, saved = path.read_bytes().partition(b"\n")
        except OSError:
            return None
        if checksum != _checksum(saved):
            return None
        with suppress(OSError):
            path.touch()
        rtsys.initialize(context)  # a full `refresh` would import all that only compiling needs
        callees, parts = pickle.loads(saved)
        if not all(callee.load() for callee in callees):
            return None
        result = CompileResult._rebuild(context, *parts)
        offer_to_callers(result)
        return result

    def save_overload(self, signature: Any, result: Any) -> None:
        if result.library.has_dynamic_globals:
            raise TypeError(
                f"{self._name} holds an address of this process, such as that of a large global array"
            )
        offer_to_callers(result)
        path = self._path(signature, result.target_context)
        saved = serialize.dumps((result.library.callees, result._reduce()))
        with suppress(OSError):
            write_whole(path, _checksum(saved) + b"\n" + saved)
            for other in path.parent.glob("*.kernel"):
                if other.stat().st_mtime < time.time() - KEPT_SECONDS:
                    other.unlink()

    def _path(self, signature: Any, context: Any) -> Path:
        types = sigutils.normalize_signature(signature)[0]
        tools = sys.version, numba.__version__, numba.config.BOUNDSCHECK, context.codegen().magic_tuple()
        key = _checksum(repr((self._sources, list(map(str, types)), tools)).encode())
        return cache_folder() / f"{self._name}-{key[:24].decode()}.kernel"


def _checksum(contents: bytes) -> bytes:
    return hashlib.sha256(contents).hexdigest().encode()
