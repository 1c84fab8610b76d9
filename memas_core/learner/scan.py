"""The choice scan over one block of memes, in explicit vectors.

LLVM vectorises only innermost loops, which would keep the running sums in memory. Written as vectors they stay
in registers, and LLVM still lowers them to whatever the processor has, with the same result on each.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

LANES = 64

_BYTE, _WORD, _INT, _FLOAT = ir.IntType(8), ir.IntType(16), ir.IntType(32), ir.FloatType()

Term = Callable[[ir.Value], ir.Value]


def _lanes(element: ir.Type) -> ir.VectorType:
    return ir.VectorType(element, LANES)


def _spread(builder: ir.IRBuilder, scalar: ir.Value) -> ir.Value:
    first = builder.insert_element(_lanes(scalar.type)(ir.Undefined), scalar, _INT(0))
    return builder.shuffle_vector(first, first, _lanes(_INT)(None))


def _load(builder: ir.IRBuilder, start: ir.Value, row: ir.Value, element: ir.Type) -> ir.Value:
    rows = builder.bitcast(start, _lanes(element).as_pointer())
    return builder.load(builder.gep(rows, [row]), align=1)


def _sums(builder: ir.IRBuilder, weights: Any, state: Any, kind: ir.Type, *terms: Term) -> list[ir.Value]:
    """Add up each term of x ∧ w over the features."""
    element = weights.data.type.pointee
    less, add = (
        (builder.fcmp_ordered, builder.fadd) if element == _FLOAT else (builder.icmp_unsigned, builder.add)
    )
    totals = [cgutils.alloca_once_value(builder, kind(None)) for _ in terms]
    with cgutils.for_range(builder, state.nitems) as feature:
        x = builder.load(builder.gep(state.data, [feature.index]))
        x = _spread(builder, x if x.type == element else builder.uitofp(x, element))
        w = _load(builder, weights.data, feature.index, element)
        least = builder.bitcast(builder.select(less("<", x, w), x, w), kind)
        for total, term in zip(totals, terms, strict=True):
            builder.store(add(builder.load(total), term(least)), total)
    return [builder.load(total) for total in totals]


def _overlaps(builder: ir.IRBuilder, weights: Any, state: Any, narrow: ir.Value) -> ir.Value:
    """|x ∧ w| for each meme. `narrow` says that it fits in a byte."""
    if weights.data.type.pointee == _FLOAT:
        return _sums(builder, weights, state, _lanes(_FLOAT), _whole)[0]
    overlaps = cgutils.alloca_once(builder, _lanes(_WORD))
    with builder.if_else(narrow) as (in_bytes, in_words):
        with in_bytes:
            (total,) = _sums(builder, weights, state, _lanes(_BYTE), _whole)
            builder.store(builder.zext(total, _lanes(_WORD)), overlaps)
        with in_words:
            # Widening each byte is slow. So add pairs of lanes as words, and take the upper lanes' share out after.
            pairs = ir.VectorType(_WORD, LANES // 2)
            eight = pairs([8] * pairs.count)
            both, upper = _sums(
                builder, weights, state, pairs, _whole, lambda pair: builder.lshr(pair, eight)
            )
            lower = builder.sub(both, builder.shl(upper, eight))
            order = _lanes(_INT)([lane // 2 + lane % 2 * pairs.count for lane in range(LANES)])
            builder.store(builder.shuffle_vector(lower, upper, order), overlaps)
    return builder.uitofp(builder.load(overlaps), _lanes(_FLOAT))


def _whole(least: ir.Value) -> ir.Value:
    return least


def _overlaps_and_norms(context: Any, builder: ir.IRBuilder, signature: Any, arguments: Any) -> Any:
    w, norms, x = (context.make_array(signature.args[i])(context, builder, arguments[i]) for i in range(3))
    narrow = builder.icmp_signed("<", builder.mul(x.nitems, arguments[3]), x.nitems.type(256))
    return _overlaps(builder, w, x, narrow), _load(builder, norms.data, _INT(0), _FLOAT)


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
def scan_block(_typing: Any, weights: Any, norms: Any, state: Any, levels: Any, least_overlap: Any) -> Any:
    """The highest activation |x ∧ w| / norm (1) in a block, and the first lane that has it.

    `weights` is [feature, lane] and `norms` is [lane]. One that overlaps under `least_overlap` scores 0.
    """
    if any(array.layout != "C" for array in (weights, norms, state)):
        return None

    def generate(context: Any, builder: ir.IRBuilder, signature: Any, arguments: Any) -> ir.Value:
        overlaps, norms = _overlaps_and_norms(context, builder, signature, arguments)
        matches = builder.fcmp_ordered(">=", overlaps, _spread(builder, arguments[4]))
        scores = builder.select(matches, builder.fdiv(overlaps, norms), _lanes(_FLOAT)(None))
        return context.make_tuple(builder, signature.return_type, _first_highest(builder, scores))

    return types.Tuple((types.float32, types.int64))(
        weights, norms, state, types.int64, types.float32
    ), generate


@intrinsic
def lanes_within(_typing: Any, weights: Any, norms: Any, state: Any, levels: Any, reach: Any) -> Any:
    """One bit for each lane of a block whose norm - |x ∧ w| is at most `reach`."""
    if any(array.layout != "C" for array in (weights, norms, state)):
        return None

    def generate(context: Any, builder: ir.IRBuilder, signature: Any, arguments: Any) -> ir.Value:
        overlaps, norms = _overlaps_and_norms(context, builder, signature, arguments)
        near = builder.fcmp_ordered("<=", builder.fsub(norms, overlaps), _spread(builder, arguments[4]))
        return builder.bitcast(near, ir.IntType(LANES))

    return types.int64(weights, norms, state, types.int64, types.float32), generate
