"""What training on 20 replays of one defender gains over general training, on fresh matches against that defender."""

import numpy as np

from homeland_defense.defenders.styles import Style
from homeland_defense.storage import levels
from homeland_defense.training.course import Course, blank_brain
from homeland_defense.training.evaluate import Sparring, match_seeds
from homeland_defense.training.recorded import recordings_in
from memas_core.config import Teaching
from memas_core.experiments.claims import above
from tests.benchmarks.measuring import SEED, Row, command, scratch

REPLAYS, TRIALS, WARBANDS, MATCHES = 20, 300, 8, 20
GAIN = 0.05


def trained(level, recordings=()):
    for seed in range(SEED, SEED + WARBANDS):
        course = Course(blank_brain(Teaching.MEMAS_E, seed, level), level, seed, recordings=recordings)
        list(course.run(TRIALS))
        yield Sparring(course.brain().warband, level)


def success(sparrings, style):
    """Each warband has fresh matches of its own."""
    return np.array(
        [
            sparring.evaluate(style, match_seeds(seed, MATCHES)).success["all"]
            for seed, sparring in enumerate(sparrings, SEED + 1)
        ]
    )


def measure():
    level = levels.shipped(levels.DEFAULT)
    generalists = list(trained(level))
    for style in Style:
        folder = scratch(style.word)
        against = ("--defender", style.word, "--matches", REPLAYS, "--seed", SEED)
        command("evaluate", "--brain", "memas-e", *against, "--record", folder)
        ours, general = success(trained(level, recordings_in(folder)), style), success(generalists, style)
        gain = above("", "", "", ours - general)
        yield Row(
            f"`{style.word}`",
            f"{ours.mean():.1%}: {gain.found}",
            f"general training: {general.mean():.1%}",
            f"{GAIN:+.0%}",
            bool(gain.estimate.mean >= GAIN),
        )
