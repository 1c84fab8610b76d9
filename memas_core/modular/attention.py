"""Attention: each feature is a channel with an intensity δ, which weighs it in the activation and the match.

The activation becomes Σ δ·|x ∧ w| / (α + Σ δ·|w|). After a successful trial, δ moves towards the channels that the
trial's winners matched most closely.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from memas_core.jit.compiled import routine
from memas_core.jit.records import Bytes, Ints, Singles
from memas_core.learner.memes import NONE, Memes
from memas_core.learner.scan import first_highest, in_every_lane, load_row, vector_of
from memas_core.modular.state import Modules
from memas_core.snapshot import weights_of
from memas_core.society import Society

INTENSITY_STEPS = 16  # δ acts in sixteenths, so that sums are exact and the same on every machine
CLOSE_ENOUGH = 0.05  # added to each channel's mismatch, so that a perfect match cannot take all attention

_FLOAT = ir.FloatType()


def shift_attention(society: Society, modules: Modules, agent: int, rows: Ints) -> None:
    """Move an agent's δ towards the inverse of each channel's mismatch in these rows of its journal."""
    winners, width = modules.winners[agent, rows], modules.features.shape[1]
    found = winners != NONE
    weights = weights_of(society, winners[found]).astype(np.float64)
    mismatches = society.memes.pool.levels - weights[:, :width] - weights[:, width:]
    features = modules.features[np.nonzero(found)[1]].ravel()
    attention, (least, most) = modules.attention[agent], modules.met[agent].astype(np.int64)
    counts = np.bincount(features, minlength=len(attention))
    judged = (counts > 0) & (most > least)
    if judged.any():
        totals = np.bincount(features, mismatches.ravel(), len(attention))
        closeness = 1 / (CLOSE_ENOUGH + totals[judged] / counts[judged] / (most - least)[judged])
        target = closeness * attention[judged].sum() / closeness.sum()
        attention[judged] += modules.config.attention_rate * (target - attention[judged])


@routine
def most_active_attended(
    memes: Memes, bank: int, view: Bytes, intensities: Singles, least_overlap: float
) -> int:
    winner, highest, block = NONE, np.float32(0.0), memes.classes[bank].first
    while block != NONE:
        activation, lane = _scan_block(
            memes.weights[block], memes.norms[block], view, intensities, memes.pool.bias, least_overlap
        )
        if activation > highest:
            winner, highest = memes.blocks[block].members[lane], activation
        block = memes.blocks[block].following
    return winner


@intrinsic
def _scan_block(
    _typing: Any, weights: Any, norms: Any, view: Any, intensities: Any, bias: Any, least_overlap: Any
) -> Any:
    """Like `scan.scan_block`, with each feature weighed. The norms serve only to mark the free lanes."""

    def generate(context: Any, builder: ir.IRBuilder, signature: Any, arguments: Any) -> ir.Value:
        w, norm, x, delta = (
            context.make_array(signature.args[i])(context, builder, arguments[i]) for i in range(4)
        )
        floats, element = vector_of(_FLOAT), w.data.type.pointee
        overlaps, sizes = (cgutils.alloca_once_value(builder, floats(None)) for _ in range(2))
        with cgutils.for_range(builder, x.nitems) as feature:
            level, intensity = (builder.load(builder.gep(row.data, [feature.index])) for row in (x, delta))
            level = in_every_lane(builder, builder.uitofp(level, _FLOAT))
            weight = load_row(builder, w.data, feature.index, element)
            weight = weight if element == _FLOAT else builder.uitofp(weight, floats)
            least = builder.select(builder.fcmp_ordered("<", level, weight), level, weight)
            for total, term in (overlaps, least), (sizes, weight):
                weighed = builder.fmul(term, in_every_lane(builder, intensity))
                builder.store(builder.fadd(builder.load(total), weighed), total)
        overlap, size = builder.load(overlaps), builder.load(sizes)
        plain_norms = load_row(builder, norm.data, ir.IntType(32)(0), _FLOAT)
        in_use = builder.fcmp_ordered("<", plain_norms, in_every_lane(builder, _FLOAT(np.inf)))
        matches = builder.fcmp_ordered(">=", overlap, in_every_lane(builder, arguments[5]))
        activations = builder.fdiv(overlap, builder.fadd(size, in_every_lane(builder, arguments[4])))
        scores = builder.select(builder.and_(in_use, matches), activations, floats(None))
        return context.make_tuple(builder, signature.return_type, first_highest(builder, scores))

    result = types.Tuple((types.float32, types.int64))
    return result(weights, norms, view, intensities, types.float32, types.float32), generate
