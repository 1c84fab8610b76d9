"""Numba pipelines by which a routine becomes machine code inside its kernel, and a kernel does so only once.

Numba optimises each function and emits its machine code together with all that it calls, so the work on a routine
is repeated at every level above it. Leaving it all to the kernel cuts the time to compile by more than half.
This reaches into Numba, which is why pyproject.toml bounds its version.
"""

import gc
from importlib import import_module
from typing import Any, NamedTuple

from numba._dynfunc import make_function
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.types.misc import unliteral

from memas_core.jit.notice import note_compiling

COLLECT_EVERY = 100_000  # objects; at Python's own pace, a tenth of the time to compile goes on collecting


class Callee(NamedTuple):
    """A kernel that another calls. Its machine code must be loaded first, and still have the same symbol."""

    module: str
    name: str
    arguments: tuple[Any, ...]
    symbol: str

    def load(self) -> bool:
        dispatcher = getattr(import_module(self.module), self.name)
        dispatcher.compile(self.arguments)
        return dispatcher.overloads[self.arguments].fndesc.mangled_name == self.symbol


def offer_to_callers(result: Any) -> None:
    """Let other kernels call this one's machine code, where Numba would compile a copy of it into each."""
    about = result.fndesc
    result.library.callee = Callee(about.modname, about.qualname, result.signature.args, about.mangled_name)


class _Library(JITCodeLibrary):
    def __init__(self, codegen: Any, name: str) -> None:
        super().__init__(codegen, name)
        self.callees: set[Callee] = set()

    def add_linking_library(self, library: Any) -> None:
        if hasattr(library, "callee"):
            self.callees.add(library.callee)
        else:
            self.callees.update(getattr(library, "callees", ()))
            super().add_linking_library(library)

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout
        passes, builder = self._codegen._function_pass_manager(opt=1)
        for function in module.functions:
            if not function.is_declaration:
                passes.run(function, builder)


class _UnfinishedLibrary(_Library):
    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        self._finalized = True


class _WholeLibrary(_Library):
    def _optimize_final_module(self) -> None:
        # LLVM may drop the arguments that a private routine does not use, such as an array's strides.
        for function in self._final_module.functions:
            if function.linkage.name == "linkonce_odr" and function.name.startswith("_ZN"):
                function.linkage = "internal"
        passes, builder = self._codegen._module_pass_manager(opt=2, loop_vectorize=False, slp_vectorize=False)
        passes.run(self._final_module, builder)


class KernelCompiler(Compiler):
    def compile_extra(self, function: Any) -> Any:
        note_compiling()
        self.state.library = _WholeLibrary(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        thresholds = gc.get_threshold()
        gc.set_threshold(COLLECT_EVERY)
        try:
            return super().compile_extra(function)
        finally:
            gc.set_threshold(*thresholds)


class RoutineCompiler(Compiler):
    def compile_extra(self, function: Any) -> Any:
        state = self.state
        state.flags.no_compile = True
        state.library = _UnfinishedLibrary(state.targetctx.codegen(), function.__qualname__)
        result = super().compile_extra(function)
        # Callers find a function by its entry point. This one has no address, like any without a Python wrapper.
        module = result.fndesc.lookup_module()
        entry_point = make_function(module, function.__name__, "", 0, result.environment, (result.library,))
        state.targetctx.insert_user_function(entry_point, result.fndesc, [result.library])
        return result._replace(entry_point=entry_point)


def ignoring_constants(dispatcher: Any) -> Any:
    """Numba would compile a function again for each constant that it is called with."""
    template = dispatcher.get_call_template
    dispatcher.get_call_template = lambda types, named: template(tuple(map(unliteral, types)), named)
    return dispatcher
