"""The compiled minefield, against a tabular Q-learner and two deep learners."""

from functools import partial
from importlib.util import find_spec
from statistics import median

from memas_core.config import PAPER, Config
from memas_core.minefield.task import ONE_TANK, SIX_TANKS, TWO_KINDS, Fate
from memas_core.minefield.team import Team
from tests.benchmarks.measuring import (
    MISSING_PEER,
    SEED,
    SEEDS,
    Pace,
    Row,
    against_q_learner,
    duration,
    race,
    versus,
)

FIELDS, GOOD = 500, 0.95


def trained(task, trials, seed, config=None, memo=True):
    """The steps taken, and the success of the last 500 trials."""
    team = Team(task, config or Config(), seed, memo)
    fates = team.train(trials)
    return int(team.society.tally.steps), (fates[-500:] == Fate.ARRIVED).mean()


def seconds_to_learn(seed):
    """Making the team counts too."""
    team = Team(ONE_TANK, Config(), seed)
    while (team.test(FIELDS) == Fate.ARRIVED).mean() < GOOD:
        team.train(10)
    return race(lambda: trained(ONE_TANK, int(team.society.tally.trials), seed))[0].seconds


def measure():
    yield against_q_learner(
        "one tank, 3,000 trials", partial(trained, ONE_TANK, 3000), 10, least_success=0.99
    )
    searching = partial(trained, ONE_TANK, 3000, memo=False)
    yield against_q_learner("the same, searching at every step", searching, 1)._replace(target="", met=None)

    work, seconds = f"time to {GOOD:.0%} greedy success (median)", median(map(seconds_to_learn, SEEDS))
    if find_spec("stable_baselines3"):
        from tests.benchmarks.deep_learning import LEARNERS, seconds_to

        peers = {name: median(seconds_to(name, seed, FIELDS, GOOD) for seed in SEEDS) for name in LEARNERS}
        told = "Stable-Baselines3: " + ", ".join(f"{name} {duration(peers[name])}" for name in peers)
        yield versus(work, duration(seconds), told, min(peers.values()) / seconds, 100)
    else:
        yield Row(work, duration(seconds), MISSING_PEER, "100×")

    for work, task, trials, config in (
        ("one tank, 30,000 trials", ONE_TANK, 30_000, None),
        ("six tanks, 3,000 trials", SIX_TANKS, 3000, None),
        ("the same with the `paper` preset", SIX_TANKS.but(reward="paper", mirror=False), 3000, PAPER),
        ("ten tanks of two kinds on 32×32, 3,000 trials", TWO_KINDS, 3000, None),
    ):
        yield Row(work, str(Pace.of(*race(lambda: [trained(task, trials, SEED, config)], turns=1))))  # noqa: B023
