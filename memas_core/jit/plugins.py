"""Modules of routines that a kernel takes as an argument, so that one kernel serves several of them.

Compiled code calls `plugin.name(...)`. Each plug-in is a type of its own, so the call is settled when the kernel
compiles, and only the plug-ins that are really used are ever compiled.
"""

from collections import namedtuple
from functools import cache
from importlib import import_module
from typing import Any, cast

from numba import types
from numba.core.datamodel.models import OpaqueModel
from numba.extending import NativeValue, register_model, typeof_impl, unbox

from memas_core.jit.sources import reachable_hash


@cache
def plugin(name: str) -> Any:
    """The module of that name as a value for kernels. Python can read the module's names from it too."""
    module = import_module(name)
    # Numba's quick dispatch tells named tuples apart by their class's name.
    empty = cast(Any, namedtuple)(name.replace(".", "_"), ())
    empty.__getattr__ = lambda _, attribute: getattr(module, attribute)
    empty.__reduce__ = lambda _: (plugin, (name,))
    kind = _Plugin(module)
    typeof_impl.register(empty, lambda *_: kind)
    return empty()


class _Plugin(types.Module):
    def __init__(self, module: Any) -> None:
        super().__init__(module)
        self.name = f"{module.__name__}#{reachable_hash(module.__name__)}"  # part of each kernel's cache key


register_model(_Plugin)(OpaqueModel)


@unbox(_Plugin)
def _from_python(kind: _Plugin, value: Any, c: Any) -> NativeValue:
    return NativeValue(c.context.get_dummy_value())
