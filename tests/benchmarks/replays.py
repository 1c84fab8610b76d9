"""Recording and scrubbing an hour of endless play, and a history of 1,000 replays."""

import gc
import random
import shutil
import time
from functools import partial

import numpy as np

from homeland_defense.content.rules import Difficulty, ticks
from homeland_defense.defenders.scripted import scripted_defence
from homeland_defense.defenders.styles import Style
from homeland_defense.match.match import Match
from homeland_defense.play.lineup import Lineup
from homeland_defense.play.matches import brain_for, result_of
from homeland_defense.play.recording import Recorder
from homeland_defense.replay import replays
from homeland_defense.replay.playback import Playback
from homeland_defense.storage import levels
from tests.benchmarks.measuring import SEED, Row, duration, figure, timed

SEEK_SECONDS = 0.2


def record(level, difficulty, seconds):
    """The house cannot fall. Returns the CPU time that recording took in each frame, too."""
    lineup = Lineup(levels.shipped(level), difficulty=difficulty, seed=SEED)
    rehearsing = difficulty == Difficulty.WARLORDS
    match = Match(lineup.level, brain_for(lineup).warband, SEED, rehearsing=rehearsing, plays_on=True)
    recorder, costs = Recorder(match, lineup), []
    defence = scripted_defence(Style.COUNTER, lineup.level, SEED)
    gc.freeze()  # as the window does
    while match.tick < ticks(seconds) and not match.over:
        match.advance(10, defence)
        match.take_events()
        started = time.thread_time()
        recorder.follow()
        costs.append(time.thread_time() - started)
    recorder.save()
    return recorder, result_of(lineup, match), costs


def scrubbing(title, level, difficulty, seconds):
    recorder, _, costs = record(level, difficulty, seconds)
    opening, playback = timed(lambda: Playback(recorder.path))
    gc.freeze()  # as the window does
    places = random.Random(SEED).choices(range(playback.ticks), k=60)
    seeks = [timed(partial(playback.seek, tick)).seconds for tick in places]
    size = f"{figure(recorder.path.stat().st_size / 1024)} KB"
    yield Row(
        f"{title}: recording, slowest frame; checking its {size}",
        f"{duration(max(costs))}; {duration(opening)}",
    )
    ours = f"{duration(np.median(seeks))}; {duration(max(seeks))}"
    yield Row(f"{title}: a seek, median; slowest of 60", ours, "", "0.2 s", max(seeks) <= SEEK_SECONDS)


def measure():
    recorder, result, _ = record("meadow", Difficulty.VETERANS, 600)
    yield from scrubbing("a siege", "meadow", Difficulty.VETERANS, 600)
    yield from scrubbing("an endless hour", "endless", Difficulty.VETERANS, 3600)
    yield from scrubbing("15 endless minutes against warlords", "endless", Difficulty.WARLORDS, 900)
    recorder.finish(result)
    for number in range(999):
        shutil.copy(replays.path_of(result.id), replays.path_of(str(number)))
    yield Row("a page of 50 from 1,000 replays", duration(timed(lambda: replays.history(500)).seconds))
    yield Row("pruning 1,000 replays to half", duration(timed(lambda: replays.prune(2**21)).seconds))
