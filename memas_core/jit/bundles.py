"""Named tuples of arrays that compiled code passes as one pointer.

Numba passes a tuple as all of its parts, seven or more for each array. For a society that is over a hundred
arguments to every routine, which is slow to call and slower to compile.
"""

import zlib
from functools import cache
from typing import Any, TypeVar

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.datamodel.models import PrimitiveModel
from numba.core.imputils import impl_ret_borrowed
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import NativeValue, lower_getattr_generic, register_model, typeof_impl, unbox

Tuple = TypeVar("Tuple", bound=type)
Bundle = TypeVar("Bundle")


def bundle(named_tuple: Tuple) -> Tuple:
    """Decorate a NamedTuple. Compiled code may then read its members by name, but not make, unpack or return one."""
    typeof_impl.register(named_tuple, _type_of)
    named_tuple._unboxed = None  # type: ignore[attr-defined]
    return named_tuple


def held(value: Bundle) -> Bundle:
    """The same bundle, for many calls from Python. Only the first kernel that takes it has to find its arrays.

    The bundles inside it are held too. Copies of it, and what `_replace` makes of it, are not.
    """
    if not isinstance(value, tuple) or getattr(value, "_unboxed", b"") is not None:
        return value  # no bundle, or held already
    holder = _holder_of(type(value))(*map(held, value))
    holder._unboxed = b""  # the first call puts the members here, as compiled code lays them out
    return holder


@cache
def _holder_of(named_tuple: type) -> Any:
    """A subclass, since a named tuple itself has nowhere to keep anything more."""
    if named_tuple.__dictoffset__:
        return named_tuple
    # A copy or a pickle must not take along the addresses of the original's arrays.
    return type(
        named_tuple.__name__, (named_tuple,), {"__reduce_ex__": lambda self, _: (named_tuple, (*self,))}
    )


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
    """The members lie in the bytes of a held bundle, or else on the stack of the kernel's wrapper."""
    builder, python, members = c.builder, c.pyapi, types.Tuple(tuple(kind.members.values()))
    pointer, failed = (
        cgutils.alloca_once(builder, cgutils.voidptr_t),
        cgutils.alloca_once_value(builder, cgutils.false_bit),
    )

    kept = python.object_getattr_string(value, "_unboxed")
    is_held = builder.icmp_unsigned("!=", kept, python.borrow_none())
    is_known = builder.icmp_signed(">", python.object_istrue(kept), cgutils.int32_t(0))
    with builder.if_else(is_known) as (known, unknown):
        with known:
            builder.store(python.bytes_as_string(kept), pointer)
        with unknown:
            parts = c.unbox(members, value)
            if parts.cleanup:
                parts.cleanup()  # it lets go of records' buffers, which the tuple keeps alive anyway
            on_stack = builder.bitcast(cgutils.alloca_once_value(builder, parts.value), cgutils.voidptr_t)
            builder.store(on_stack, pointer)
            builder.store(parts.is_error, failed)
            with builder.if_then(builder.and_(is_held, builder.not_(parts.is_error))):
                size = python.py_ssize_t(c.context.get_abi_sizeof(parts.value.type))
                unboxed = python.bytes_from_string_and_size(on_stack, size)
                python.object_setattr_string(value, "_unboxed", unboxed)
                builder.store(python.bytes_as_string(unboxed), pointer)
                python.decref(unboxed)
    python.decref(kept)
    return NativeValue(builder.load(pointer), builder.load(failed))
