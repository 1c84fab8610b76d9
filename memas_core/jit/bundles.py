"""Named tuples of arrays that compiled code passes as one pointer.

Numba passes a tuple as all of its parts, seven or more for each array. For a society that is over a hundred
arguments to every routine, which is slow to call and slower to compile.
"""

import zlib
from typing import Any, TypeVar

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.datamodel.models import PrimitiveModel
from numba.core.imputils import impl_ret_borrowed
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import NativeValue, lower_getattr_generic, register_model, typeof_impl, unbox

Tuple = TypeVar("Tuple", bound=type)


def bundle(named_tuple: Tuple) -> Tuple:
    """Decorate a NamedTuple. Compiled code may then read its members by name, but not make, unpack or return one."""
    typeof_impl.register(named_tuple, _type_of)
    return named_tuple


class _Bundle(types.Type):
    def __init__(self, title: str, members: dict[str, Any]) -> None:
        self.title, self.members = title, members
        super().__init__(f"{title}({', '.join(f'{name}: {kind}' for name, kind in members.items())})")

    @property
    def mangling_args(self) -> tuple[str, tuple[Any, ...]]:
        return self.title, (zlib.crc32(self.name.encode()),)


def _type_of(value: Any, context: Any) -> _Bundle:
    return _Bundle(
        type(value).__name__, {name: typeof_impl(part, context) for name, part in value._asdict().items()}
    )


@register_model(_Bundle)
class _Pointer(PrimitiveModel):
    def __init__(self, models: Any, kind: _Bundle) -> None:
        layout = ir.LiteralStructType(
            [models.lookup(member).get_value_type() for member in kind.members.values()]
        )
        super().__init__(models, kind, ir.IntType(8).as_pointer())
        self.layout = layout


@infer_getattr
class _Members(AttributeTemplate):
    key = _Bundle

    def generic_resolve(self, kind: _Bundle, name: str) -> Any:
        return kind.members.get(name)


@lower_getattr_generic(_Bundle)
def _member(context: Any, builder: Any, kind: _Bundle, pointer: Any, name: str) -> Any:
    members = builder.bitcast(pointer, context.data_model_manager[kind].layout.as_pointer())
    value = builder.load(cgutils.gep_inbounds(builder, members, 0, list(kind.members).index(name)))
    # A tuple never changes, so LLVM need not read it again after each write to an array.
    value.set_metadata("invariant.load", builder.module.add_metadata([]))
    return impl_ret_borrowed(context, builder, kind.members[name], value)


@unbox(_Bundle)
def _from_python(kind: _Bundle, value: Any, c: Any) -> NativeValue:
    """The members lie on the stack of the kernel's wrapper, which outlives the call."""
    parts = c.unbox(types.Tuple(tuple(kind.members.values())), value)
    pointer = c.builder.bitcast(cgutils.alloca_once_value(c.builder, parts.value), cgutils.voidptr_t)
    return NativeValue(pointer, parts.is_error, parts.cleanup)
