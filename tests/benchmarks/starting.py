"""From the command to its first answer, by the clock. The window's rows need a display."""

import os
import subprocess
import sys
import time
from statistics import median

from tests.benchmarks.measuring import Row, command, duration, scratch

# The game as its command starts it, which says when its first frame is shown and when a match could begin.
WATCHED_GAME = """
from homeland_defense.cli import main
from homeland_defense.ui.shell.window import GameWindow

def flip(window, show=GameWindow.flip):
    show(window)
    if window.current_view:
        print("frame", flush=True)
        if not window.compiling():
            window.close()

GameWindow.flip = flip
main([])
"""


def start(**environment):
    """The seconds at which each frame was shown, until the kernels were ready."""
    started, line = time.perf_counter(), [sys.executable, "-c", WATCHED_GAME]
    with subprocess.Popen(line, stdout=subprocess.PIPE, env=os.environ | environment) as game:
        return [time.perf_counter() - started for _ in game.stdout]


def within(work, seconds, target):
    return Row(work, duration(seconds), target=duration(target), met=seconds <= target)


def measure():
    yield within("`--help`", median(command("--help").seconds for _ in range(5)), 0.3)
    cache = str(scratch("kernels"))
    if not (frames := start(NUMBA_CACHE_DIR=cache)):
        yield Row("the window", "it did not open")
        return
    yield within("the very first start: the menu", frames[0], 3)
    yield within("the very first start: the kernels", frames[-1], 15)
    yield Row("the menu meanwhile", f"{(len(frames) - 1) / (frames[-1] - frames[0]):.0f} frames a second")
    yield within("the menu, warm", median(start(NUMBA_CACHE_DIR=cache)[0] for _ in range(3)), 2)
