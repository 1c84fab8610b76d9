"""The choice scan over one block of memes, in explicit vectors.

LLVM vectorises only innermost loops, which would keep the running sums in memory. Written as vectors they stay
in registers, and LLVM still lowers them to whatever the processor has, with the same result on each.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

LANES = 64

_INT, _FLOAT = ir.IntType(32), ir.FloatType()


def _lanes(element: ir.Type) -> ir.VectorType:
    return ir.VectorType(element, LANES)


def _spread(builder: ir.IRBuilder, scalar: ir.Value) -> ir.Value:
    first = builder.insert_element(_lanes(scalar.type)(ir.Undefined), scalar, _INT(0))
    return builder.shuffle_vector(first, first, _lanes(_INT)(None))


def _load(builder: ir.IRBuilder, start: ir.Value, row: ir.Value, element: ir.Type) -> ir.Value:
    rows = builder.bitcast(start, _lanes(element).as_pointer())
    return builder.load(builder.gep(rows, [row]), align=1)


def _overlaps(builder: ir.IRBuilder, weights: Any, state: Any) -> ir.Value:
    """|x ∧ w| for each meme."""
    element = weights.data.type.pointee
    floats = element == _FLOAT
    total_type = _lanes(_FLOAT if floats else ir.IntType(16))
    total = cgutils.alloca_once_value(builder, total_type(None))
    with cgutils.for_range(builder, state.nitems) as feature:
        x = builder.load(builder.gep(state.data, [feature.index]))
        x = _spread(builder, x if x.type == element else builder.uitofp(x, element))
        w = _load(builder, weights.data, feature.index, element)
        if floats:
            least = builder.select(builder.fcmp_ordered("<", x, w), x, w)
            builder.store(builder.fadd(builder.load(total), least), total)
        else:
            least = builder.select(builder.icmp_unsigned("<", x, w), x, w)
            builder.store(builder.add(builder.load(total), builder.zext(least, total_type)), total)
    return builder.load(total) if floats else builder.uitofp(builder.load(total), _lanes(_FLOAT))


def _overlaps_and_norms(context: Any, builder: ir.IRBuilder, signature: Any, arguments: Any) -> Any:
    w, norms, x = (context.make_array(signature.args[i])(context, builder, arguments[i]) for i in range(3))
    return _overlaps(builder, w, x), _load(builder, norms.data, _INT(0), _FLOAT)


def _first_highest(builder: ir.IRBuilder, scores: ir.Value) -> list[ir.Value]:
    # Floats that are not negative sort like their bits, and an integer maximum is free to be reordered.
    bits = builder.bitcast(scores, _lanes(_INT))
    maximum = cgutils.get_or_insert_function(
        builder.module, ir.FunctionType(_INT, [bits.type]), f"llvm.vector.reduce.smax.v{LANES}i32"
    )
    highest = builder.call(maximum, [bits])
    holders = builder.bitcast(builder.icmp_signed("==", bits, _spread(builder, highest)), ir.IntType(LANES))
    return [builder.bitcast(highest, _FLOAT), builder.cttz(holders, cgutils.true_bit)]


@intrinsic
def scan_block(_typing: Any, weights: Any, norms: Any, state: Any, least_overlap: Any) -> Any:
    """The highest activation |x ∧ w| / norm (1) in a block, and the first lane that has it.

    `weights` is [feature, lane] and `norms` is [lane]. One that overlaps under `least_overlap` scores 0.
    """
    if any(array.layout != "C" for array in (weights, norms, state)):
        return None

    def generate(context: Any, builder: ir.IRBuilder, signature: Any, arguments: Any) -> ir.Value:
        overlaps, norms = _overlaps_and_norms(context, builder, signature, arguments)
        matches = builder.fcmp_ordered(">=", overlaps, _spread(builder, arguments[3]))
        scores = builder.select(matches, builder.fdiv(overlaps, norms), _lanes(_FLOAT)(None))
        return context.make_tuple(builder, signature.return_type, _first_highest(builder, scores))

    return types.Tuple((types.float32, types.int64))(weights, norms, state, types.float32), generate


@intrinsic
def lanes_within(_typing: Any, weights: Any, norms: Any, state: Any, reach: Any) -> Any:
    """One bit for each lane of a block whose norm - |x ∧ w| is at most `reach`."""
    if any(array.layout != "C" for array in (weights, norms, state)):
        return None

    def generate(context: Any, builder: ir.IRBuilder, signature: Any, arguments: Any) -> ir.Value:
        overlaps, norms = _overlaps_and_norms(context, builder, signature, arguments)
        near = builder.fcmp_ordered("<=", builder.fsub(norms, overlaps), _spread(builder, arguments[3]))
        return builder.bitcast(near, ir.IntType(LANES))

    return types.int64(weights, norms, state, types.float32), generate
