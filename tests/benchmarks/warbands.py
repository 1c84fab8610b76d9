"""The share of raids that get into the house on the meadow, by the kind of mind that the library gives the raiders."""

import numpy as np

from homeland_defense.training.environment import SiegeEnv
from memas_core import MODULAR, evaluate, minds_for, train
from tests.benchmarks.measuring import SEEDS, Row

MATCHES, TESTS = 30, 10


def share_in(env, config, matches, seed):
    minds, told = minds_for(env, config=config, seed=seed), []
    train(minds, env, matches)
    evaluate(minds, env, TESTS, seed=seed, callback=told.append)
    return np.nanmean([trial.successes for trial in told])


def measure():
    env = SiegeEnv("meadow")
    modular = MODULAR.but(discount=env.minds_hint["settings"]["discount"])
    for work, config, matches in (
        ("the hinted warband, untrained", None, 0),
        (f"the hinted warband, after {MATCHES} matches", None, MATCHES),
        (f"modular minds, after {MATCHES} matches", modular, MATCHES),
    ):
        shares = [share_in(env, config, matches, seed) for seed in SEEDS]
        yield Row(work, f"{np.mean(shares):.0%} ({min(shares):.0%} to {max(shares):.0%})")
