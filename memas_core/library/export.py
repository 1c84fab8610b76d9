"""One agent's memes as JSON, for any other engine. docs/library.md gives the format and the readout."""

import math
from typing import Any

import numpy as np

from memas_core.config import Judging, Search
from memas_core.library.engine import Engine, Module
from memas_core.snapshot import weights_of

VERSION = 1


def exported(engine: Engine, agent: int) -> dict[str, Any]:
    design, pool = engine.design, engine.society.memes.pool
    if design.config.search == Search.GREEDY:
        raise ValueError("minds with greedy search cannot be exported: their winners depend on their tree")
    by_sense = design.config.judging == Judging.BY_SENSE
    return {
        "format": "memas memes",
        "version": VERSION,
        **design.model_dump(mode="json", include={"senses", "actions", "first_action"}),
        "features": [
            {"sense": index, "bit": bit}
            for index, sense in enumerate(design.senses)
            for bit in range(sense.features)
        ],
        "levels": int(pool.levels),
        "bias": float(pool.bias),
        "least_activation": float(pool.uncommitted),
        "borrowing": engine.borrowing,
        "by_sense": by_sense,
        "unknown_worth": design.config.initial_value if by_sense else engine.unknown_worth,
        "modules": [_module(engine, module, by_sense) for module in engine.modules(agent)],
    }


def _module(engine: Engine, module: Module, by_sense: bool) -> dict[str, Any]:
    society, levels = engine.society, int(engine.society.memes.pool.levels)
    sense_of = [sense for sense in engine.design.senses for _ in range(sense.features)]
    lows, complements = np.hsplit(weights_of(society, module.memes), 2)
    notes = society.memes.notes[module.memes]
    worths = (
        notes["value"][:, None] if by_sense else module.worths
    )  # parts are multiplied, so theirs are factors
    columns = lows, levels - complements, worths, notes["lessons"]

    def bounds(feature: int, low: float, high: float) -> list[float | None]:
        return [
            bound if math.isfinite(bound) else None
            for bound in sense_of[feature].bounds(low / levels, high / levels)
        ]

    return {
        "features": module.features.tolist(),
        "intensities": module.intensities.tolist(),
        "least_overlap": float(np.float32(module.least_overlap)),
        "actions": module.actions.tolist(),
        "memes": [
            {
                "low": low,
                "high": high,
                "bounds": list(map(bounds, module.features, low, high)),
                "worths": worths,
                "lessons": lessons,
            }
            for low, high, worths, lessons in zip(*(column.tolist() for column in columns), strict=True)
        ],
    }
