"""How kernels are compiled and cached.

Kernels run without reference counts, which would cost more than the work itself, so they cannot allocate
unless they ask to. They never use fastmath: results must be the same bits on every machine.
"""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import numba

from memas_core.caching import KernelCache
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
    """A routine of the inner loop, where the call would cost more than its work."""
    return _compiled(function, **_ROUTINE, forceinline=True)


def allocating(function: Function) -> Function:
    """A routine that makes scratch arrays of its own."""
    return _compiled(function, **_ROUTINE | {"_nrt": True})


def kernel_decorator(*source_folders: Path, for_python: bool = True) -> Callable[[Function], Function]:
    """Make the decorator for kernels that lie in `source_folders` or reach code there.

    A kernel is compiled once and kept on disk. Python may call it, and so may compiled code.
    """
    sources = hashlib.sha256()
    for folder in (Path(__file__).parent, *source_folders):
        for path in sorted(folder.glob("*.py")):
            sources.update(path.read_bytes())

    def kernel(function: Function) -> Function:
        dispatcher: Any = _compiled(
            function, **_LEAN, no_cpython_wrapper=not for_python, pipeline_class=KernelCompiler
        )
        dispatcher._cache = KernelCache(function, sources.hexdigest())
        return dispatcher

    return kernel


kernel = kernel_decorator()
shared = kernel_decorator(for_python=False)  # a large routine that many kernels call
