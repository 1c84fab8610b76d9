"""Calling a kernel from Python many times."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def bound(kernel: Function) -> Function:
    """The kernel, for arguments of the same types as in its first call. It does not check that they are.

    Working out the type of a bundle at each call would take far longer than a step.
    """
    compiled = None

    def call(*arguments: Any) -> Any:
        nonlocal compiled
        if compiled is None:
            compiled = cast(Any, kernel).compile(tuple(map(numba.typeof, arguments)))
        return compiled(*arguments)

    return cast(Function, call)
