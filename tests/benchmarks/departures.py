"""What each default is worth: success in the last 500 of 3,000 trials, with one setting put back as published."""

import numpy as np

from memas_core.config import PAPER, Config
from memas_core.minefield.task import ONE_TANK, SIX_TANKS
from tests.benchmarks.measuring import SEED, Row
from tests.benchmarks.minefield import trained


def success(config, **task):
    one, six = (
        np.mean([trained(tanks.but(**task), 3000, seed, config)[1] for seed in range(SEED, SEED + runs)])
        for tanks, runs in ((ONE_TANK, 30), (SIX_TANKS, 10))
    )
    return f"one tank {one:.1%}, six tanks {six:.1%}"


def measure():
    default, published = Config(), PAPER.model_dump()
    yield Row("the defaults", success(default))
    for name, value in default.model_dump().items():
        if published[name] != value:
            yield Row(
                f"`{name}`: {published[name]} for {value}", success(default.but(**{name: published[name]}))
            )
    yield Row("the papers' reward", success(default, reward="paper"))
    yield Row("no mirroring", success(default, mirror=False))
    yield Row("all of those", success(PAPER, reward="paper", mirror=False))
