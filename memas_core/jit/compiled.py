"""How kernels are compiled and cached.

Kernels run without reference counts, which would cost more than the work itself, so they cannot allocate
unless they ask to. They never use fastmath: results must be the same bits on every machine.
"""

from collections.abc import Callable
from typing import Any, TypeVar

import numba

from memas_core.jit.caching import KernelCache
from memas_core.jit.linking import KernelCompiler, RoutineCompiler, ignoring_constants
from memas_core.jit.sources import reachable_hash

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


def kernel(function: Function) -> Function:
    """Compile a function once and keep it on disk. Python may call it, and so may compiled code."""
    return _cached(function, for_python=True)


def shared(function: Function) -> Function:
    """A large routine that many kernels call, kept on disk like them."""
    return _cached(function, for_python=False)


def _cached(function: Function, for_python: bool) -> Function:
    dispatcher: Any = _compiled(
        function, **_LEAN, no_cpython_wrapper=not for_python, pipeline_class=KernelCompiler
    )
    dispatcher._cache = KernelCache(function, reachable_hash(function.__module__))
    return dispatcher
