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


def vector_of(element: ir.Type) -> ir.VectorType:
    return ir.VectorType(element, LANES)


def in_every_lane(builder: ir.IRBuilder, scalar: ir.Value) -> ir.Value:
    first = builder.insert_element(vector_of(scalar.type)(ir.Undefined), scalar, _INT(0))
    return builder.shuffle_vector(first, first, vector_of(_INT)(None))


def load_row(builder: ir.IRBuilder, start: ir.Value, row: ir.Value, element: ir.Type) -> ir.Value:
    rows = builder.bitcast(start, vector_of(element).as_pointer())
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
        x = in_every_lane(builder, x if x.type == element else builder.uitofp(x, element))
        w = load_row(builder, weights.data, feature.index, element)
        least = builder.bitcast(builder.select(less("<", x, w), x, w), kind)
        for total, term in zip(totals, terms, strict=True):
            builder.store(add(builder.load(total), term(least)), total)
    return [builder.load(total) for total in totals]


def _overlaps(builder: ir.IRBuilder, weights: Any, state: Any, narrow: ir.Value) -> ir.Value:
    """|x ∧ w| for each meme. `narrow` says that it fits in a byte."""
    if weights.data.type.pointee == _FLOAT:
        return _sums(builder, weights, state, vector_of(_FLOAT), _whole)[0]
    overlaps = cgutils.alloca_once(builder, vector_of(_WORD))
    with builder.if_else(narrow) as (in_bytes, in_words):
        with in_bytes:
            (total,) = _sums(builder, weights, state, vector_of(_BYTE), _whole)
            builder.store(builder.zext(total, vector_of(_WORD)), overlaps)
        with in_words:
            # Widening each byte is slow. So add pairs of lanes as words, and take the upper lanes' share out after.
            pairs = ir.VectorType(_WORD, LANES // 2)
            eight = pairs([8] * pairs.count)
            both, upper = _sums(
                builder, weights, state, pairs, _whole, lambda pair: builder.lshr(pair, eight)
            )
            lower = builder.sub(both, builder.shl(upper, eight))
            order = vector_of(_INT)([lane // 2 + lane % 2 * pairs.count for lane in range(LANES)])
            builder.store(builder.shuffle_vector(lower, upper, order), overlaps)
    return builder.uitofp(builder.load(overlaps), vector_of(_FLOAT))


def _whole(least: ir.Value) -> ir.Value:
    return least


def _overlaps_and_norms(context: Any, builder: ir.IRBuilder, signature: Any, arguments: Any) -> Any:
    w, norms, x = (context.make_array(signature.args[i])(context, builder, arguments[i]) for i in range(3))
    narrow = builder.icmp_signed("<", builder.mul(x.nitems, arguments[3]), x.nitems.type(256))
    return _overlaps(builder, w, x, narrow), load_row(builder, norms.data, _INT(0), _FLOAT)


def first_highest(builder: ir.IRBuilder, scores: ir.Value) -> list[ir.Value]:
    # Floats that are not negative sort like their bits, and an integer maximum is free to be reordered.
    bits = builder.bitcast(scores, vector_of(_INT))
    maximum = cgutils.get_or_insert_function(
        builder.module, ir.FunctionType(_INT, [bits.type]), f"llvm.vector.reduce.smax.v{LANES}i32"
    )
    highest = builder.call(maximum, [bits])
    holders = builder.bitcast(
        builder.icmp_signed("==", bits, in_every_lane(builder, highest)), ir.IntType(LANES)
    )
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
        matches = builder.fcmp_ordered(">=", overlaps, in_every_lane(builder, arguments[4]))
        scores = builder.select(matches, builder.fdiv(overlaps, norms), vector_of(_FLOAT)(None))
        return context.make_tuple(builder, signature.return_type, first_highest(builder, scores))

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
        near = builder.fcmp_ordered("<=", builder.fsub(norms, overlaps), in_every_lane(builder, arguments[4]))
        return builder.bitcast(near, ir.IntType(LANES))

    return types.int64(weights, norms, state, types.int64, types.float32), generate
