"""Training and whole matches, through the Python API."""

from functools import partial

from homeland_defense.content.rules import TICKS_PER_SECOND, Difficulty, Mode
from homeland_defense.defenders.styles import Style, plan_for
from homeland_defense.match.match import Match
from homeland_defense.sim.state.commands import Command, Order
from homeland_defense.storage import levels
from homeland_defense.training import TRIALS
from homeland_defense.training.course import blank_brain
from homeland_defense.training.evaluate import Sparring
from homeland_defense.training.train import Training, train
from memas_core.config import Teaching
from tests.benchmarks.measuring import (
    SEED,
    SEEDS,
    Row,
    against_q_learner,
    duration,
    figure,
    race,
    timed,
    versus,
)

RACED_TRIALS = 100


def trained(level, opponent=Teaching.MEMAS_E, seed=SEED, trials=TRIALS):
    return train(blank_brain(opponent, seed, level).warband, level, trials, seed)


def steps_of_training(level, opponent, counted, seed):
    training = Training(blank_brain(opponent, seed, level).warband, level, seed)
    for _ in range(RACED_TRIALS):
        training.run_trial()
    return (getattr(training, counted),)


def unwatched(warband, level, difficulty):
    sparring = Sparring(warband, level, rehearsing=difficulty == Difficulty.WARLORDS)
    (run,) = race(lambda: [sparring.play(Style.COUNTER, seed).world.state.tick for seed in SEEDS], turns=1)
    return run.seconds / len(SEEDS), sum(run.result) / TICKS_PER_SECOND / run.seconds


def watched(warband, level, seconds):
    """A match with its events and its log, a second at a time, while towers go up at random."""
    match, plan = Match(level, warband, SEED, plays_on=True), list(plan_for(Style.RANDOM, level, SEED))
    while match.seconds < seconds and not match.over:
        if plan and not match.order(Command(Order.BUILD, level.plots[plan[0].plot], plan[0].weapon)):
            del plan[0]
        match.advance(TICKS_PER_SECOND)
        match.take_events()
    return match


def measure():
    level, lane = (levels.shipped(levels.DEFAULTS[mode]) for mode in (Mode.SIEGE, Mode.ESCORT))
    ground, road = (levels.shipped(levels.TRAINING_GROUNDS[mode]) for mode in (Mode.SIEGE, Mode.ESCORT))
    for name, opponent in (("MeMAS-E", Teaching.MEMAS_E), ("MeMAS-C", Teaching.MEMAS_C)):
        for step, counted in ("the choice of a route", "agent_steps"), ("one cell walked", "cells_walked"):
            work = f"siege training, {name}, where a step is {step}"
            yield against_q_learner(work, partial(steps_of_training, ground, opponent, counted), 2)

    seconds, raiders = timed(partial(trained, ground))
    yield Row("training a shipped warband", duration(seconds), target="10 s", met=seconds < 10)
    seconds, gain = unwatched(raiders, level, Difficulty.VETERANS)
    yield versus("a whole siege with no display, Veterans", duration(seconds), "real time", gain, 2000)
    (run,) = race(partial(watched, raiders, level, level.seconds))
    yield versus(
        "the same with its events", duration(run.seconds), "real time", level.seconds / run.seconds, 2000
    )

    trained(road, trials=1)
    seconds, hunters = timed(partial(trained, road))
    yield Row("training a shipped warband for escorts", duration(seconds))
    for work, warband, ground, difficulty in (
        ("a whole siege, Warlords", raiders, level, Difficulty.WARLORDS),
        ("a whole escort, Veterans", hunters, lane, Difficulty.VETERANS),
        ("a whole escort, Warlords", hunters, lane, Difficulty.WARLORDS),
    ):
        seconds, gain = unwatched(warband, ground, difficulty)
        yield Row(work, f"{duration(seconds)}: {figure(gain)}×", "real time")
