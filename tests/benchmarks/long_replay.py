"""The heaviest matches: five endless hours, and an hour against warlords, who rehearse all the while."""

import multiprocessing
import random
import resource
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np

from homeland_defense.content.rules import Difficulty
from homeland_defense.play.matches import warm_up
from homeland_defense.play.recording import resume
from homeland_defense.replay import replays
from homeland_defense.replay.playback import CHECK_FIRST_SECONDS, Playback
from tests.benchmarks.measuring import SEED, Row, duration, figure, megabytes, timed
from tests.benchmarks.replays import record


def peak():
    return megabytes(resource.getrusage(resource.RUSAGE_SELF))


def recording(title, difficulty, seconds):
    recorder, result, costs = record("endless", difficulty, seconds)
    size = f"{figure(recorder.path.stat().st_size / 1024)} KB"
    return [Row(f"{title}, {result.waves} waves in {size}: recording, slowest frame", duration(max(costs)))]


def continuing(title):
    warm_up()
    seconds, (_, match, _) = timed(lambda: resume(replays.unfinished()[0].path))
    seconds += timed(lambda: match.advance(1)).seconds
    ours, met = f"{duration(seconds)}, {figure(peak())} MB", seconds <= 1 and peak() < 700
    return [Row(f"{title}: continuing it, with {len(match.members):,} raiders", ours, "", "1 s, 700 MB", met)]


def watching(title):
    warm_up()
    opening, playback = timed(lambda: Playback(replays.unfinished()[0].path, CHECK_FIRST_SECONDS))
    checking = timed(lambda: playback.check_on(np.inf)).seconds
    places = random.Random(SEED).choices(range(playback.ticks), k=9)
    seeks = [timed(partial(playback.seek, tick)).seconds for tick in places]
    return [
        Row(f"{title}: opening its replay", duration(opening), "", "1 s", opening <= 1),
        Row(f"{title}: checking the rest", f"{duration(checking)}, {figure(peak())} MB"),
        Row(
            f"{title}: a seek, median; slowest of 9", f"{duration(np.median(seeks))}; {duration(max(seeks))}"
        ),
    ]


def alone(work, *arguments):
    """In a process of its own, so that the peak of memory is that work's."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(work, *arguments).result()


def measure():
    for title, difficulty, hours in (
        ("five endless hours", Difficulty.VETERANS, 5),
        ("an endless hour against warlords", Difficulty.WARLORDS, 1),
    ):
        yield from alone(recording, title, difficulty, 3600 * hours)
        yield from alone(continuing, title)
        yield from alone(watching, title)
