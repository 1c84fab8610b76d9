"""Matches played at random in the window replay to the same hash in it, without it, and on another kind of CPU.

FULL_CHECK=1 plays 100 whole matches on the shipped levels, in place of a few small ones.
"""

import os
import random
import subprocess
import sys

from arcade import key

from homeland_defense.content.rules import Difficulty
from homeland_defense.play.lineup import OPPONENTS, Lineup
from homeland_defense.play.matches import result_of, start_match
from homeland_defense.play.recording import Recorder
from homeland_defense.replay import replays
from homeland_defense.replay.playback import Playback
from homeland_defense.storage import levels
from homeland_defense.ui.match.screen import MatchScreen
from homeland_defense.ui.replay.screen import ReplayScreen
from tests.fingerprints import fingerprint
from tests.storage import playing

FULL = bool(os.environ.get("FULL_CHECK"))
MATCHES = 100 if FULL else 8
PLAIN_CPU = {"NUMBA_CPU_NAME": "generic", "GLIBC_TUNABLES": "glibc.cpu.hwcaps=-FMA,-AVX2"}
HEADLESS = """
import pathlib, sys
from homeland_defense.replay.playback import Rerun
from tests.fingerprints import fingerprint
for path in sys.argv[1:]:
    rerun = Rerun(pathlib.Path(path))
    list(rerun.verify())
    print(fingerprint(rerun.match))
"""


def run(game, screen, chance, meddle):
    game.window.show_view(screen)
    while not screen.match.over:
        if chance.random() < 0.15:
            screen.on_scene_key(chance.choice((key.F, key.F, key.SPACE)), 0)
        if chance.random() < 0.3:
            meddle()
        screen.on_update(chance.uniform(0.05, 0.1))
        screen.session.paused &= chance.random() < 0.5
    return fingerprint(screen.match)


def play(game, level, seed):
    chance = random.Random(seed)
    lineup = Lineup(level, chance.choice(OPPONENTS), difficulty=chance.choice(list(Difficulty)), seed=seed)
    match = start_match(lineup)
    recorder = Recorder(match, lineup)
    screen = MatchScreen(match, "", print, print, None, on_frame=recorder.follow)
    played = run(game, screen, chance, lambda: match.order(playing.random_command(match, chance)))
    recorder.finish(result := result_of(lineup, match))
    assert match.log.orders
    return replays.path_of(result.id), played


def watch(game, path, seed):
    chance, viewer = random.Random(seed), ReplayScreen(Playback(path), "", print)
    keys = key.LEFT, key.RIGHT, key.RIGHT, key.M
    return run(game, viewer, chance, lambda: viewer.on_scene_key(chance.choice(keys), 0))


def test_matches_replay_to_the_same_hash_everywhere(game):
    grounds = (
        [*map(levels.shipped, levels.SHIPPED)]
        if FULL
        else [*map(playing.level_from, playing.LEVELS.values())]
    )
    # A tutorial waits for its steps to be followed.
    grounds = [level.model_copy(update={"tutorial": False}) for level in grounds]
    paths, hashes = zip(
        *(play(game, grounds[seed % len(grounds)], seed) for seed in range(MATCHES)), strict=True
    )
    assert len(set(hashes)) == MATCHES
    assert tuple(watch(game, path, seed) for seed, path in enumerate(paths)) == hashes
    for machine in {}, PLAIN_CPU:
        told = subprocess.check_output(
            [sys.executable, "-c", HEADLESS, *paths], env=os.environ | machine, text=True
        )
        assert tuple(told.splitlines()) == hashes
