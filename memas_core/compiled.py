"""How kernels are compiled and cached.

Kernels run without reference counts, which would cost more than the work itself, so they cannot allocate
unless they ask to. They never use fastmath: results must be the same bits on every machine.
"""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import numba
import platformdirs

from memas_core.linking import KernelCompiler, RoutineCompiler, ignoring_constants

Function = TypeVar("Function", bound=Callable[..., Any])

_LEAN = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_ROUTINE = _LEAN | {"no_cpython_wrapper": True, "pipeline_class": RoutineCompiler}


def _compiled(function: Function, **options: Any) -> Function:
    return ignoring_constants(numba.njit(function, **options))


def routine(function: Function) -> Function:
    """Compile a function that only compiled code calls."""
    return _compiled(function, **_ROUTINE)


def inlined(function: Function) -> Function:
    """A routine of the inner loop, where passing tuples of arrays would cost more than the call's work."""
    return _compiled(function, **_ROUTINE, forceinline=True)


def allocating(function: Function) -> Function:
    """A routine that makes scratch arrays of its own."""
    return _compiled(function, **_ROUTINE | {"_nrt": True})


def kernel_decorator(*source_folders: Path) -> Callable[[Function], Function]:
    """Make the decorator for functions that Python calls, which may reach code in `source_folders`.

    Numba notices a change only in a cached function's own file, so the cache is keyed by all of the sources.
    """
    sources = hashlib.sha256()
    for folder in (Path(__file__).parent, *source_folders):
        for path in sorted(folder.glob("*.py")):
            sources.update(path.read_bytes())
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_path("memas", False)
    cache = Path(root, sources.hexdigest()[:16])

    def kernel(function: Function) -> Function:
        users_cache, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache)
        try:
            return _compiled(function, **_LEAN, cache=True, pipeline_class=KernelCompiler)
        finally:
            numba.config.CACHE_DIR = users_cache

    return kernel


kernel = kernel_decorator()
