"""Training and whole matches, through the Python API."""

from functools import partial

from homeland_defense.sim.commands import Command, Order
from homeland_defense.sim.match import Match
from homeland_defense.sim.rules import TICKS_PER_SECOND, VETERAN_TRIALS, Difficulty, Mode
from homeland_defense.storage import levels
from homeland_defense.training.course import blank_brain
from homeland_defense.training.evaluate import Sparring
from homeland_defense.training.plans import Style, plan_for
from homeland_defense.training.train import train
from memas_core.config import Teaching
from tests.benchmarks.measuring import SEED, Row, against_q_learner, duration, figure, race, versus

SEEDS = range(SEED, SEED + 5)


def trained(level, opponent=Teaching.MEMAS_E):
    return train(blank_brain(opponent, SEED, mode=level.mode).warband, level, VETERAN_TRIALS, SEED)


def training_pace(run):
    rate = run.result.minds["steps"] / run.seconds
    return rate, f"{duration(run.seconds)}, {figure(rate)} steps/s"


def unwatched(warband, level, difficulty):
    sparring = Sparring(warband, level, rehearsing=difficulty == Difficulty.WARLORDS)
    (run,) = race(lambda: [sparring.play(Style.COUNTER, seed).world.state.tick for seed in SEEDS], turns=1)
    return run.seconds / len(SEEDS), sum(run.result) / TICKS_PER_SECOND / run.seconds


def watched(warband, level, seconds):
    """A match with its events and chronicle, a second at a time, while towers go up at random."""
    match, plan = Match(level, warband, SEED, plays_on=True), list(plan_for(Style.RANDOM, level, SEED))
    while match.seconds < seconds and not match.over:
        if plan and not match.order(Command(Order.BUILD, level.plots[plan[0].plot], plan[0].weapon)):
            del plan[0]
        match.advance(TICKS_PER_SECOND)
        match.take_events()
    return match


def measure():
    level, lane = (levels.shipped(levels.TRAINING_GROUNDS[mode]) for mode in (Mode.SIEGE, Mode.ESCORT))
    alike, elite = race(partial(trained, level), partial(trained, level, Teaching.MEMAS_C))
    for name, run in (("MeMAS-E", alike), ("MeMAS-C", elite)):
        rate, told = training_pace(run)
        work = f"siege training, {name}, {run.result.size} raiders, {VETERAN_TRIALS} trials"
        yield against_q_learner(work, told, rate, 2.2)

    seconds, gain = unwatched(alike.result, level, Difficulty.VETERANS)
    yield versus("a whole siege with no display, Veterans", duration(seconds), "real time", gain, 2000)
    (run,) = race(partial(watched, alike.result, level, level.seconds))
    yield versus(
        "the same with its events", duration(run.seconds), "real time", level.seconds / run.seconds, 2000
    )

    (hunters,) = race(partial(trained, lane), turns=1)
    yield Row(f"escort training, {VETERAN_TRIALS} escorts", training_pace(hunters)[1])
    for work, warband, ground, difficulty in (
        ("a whole siege, Warlords", alike.result, level, Difficulty.WARLORDS),
        ("a whole escort, Veterans", hunters.result, lane, Difficulty.VETERANS),
        ("a whole escort, Warlords", hunters.result, lane, Difficulty.WARLORDS),
    ):
        seconds, gain = unwatched(warband, ground, difficulty)
        yield Row(work, f"{duration(seconds)}: {figure(gain)}×", "real time")
