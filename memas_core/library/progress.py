"""Showing how far a long training has come."""

import sys
import time
from collections import deque
from types import TracebackType
from typing import Any, Self

import numpy as np

from memas_core.jit.records import Floats

QUIET_SECONDS = 2.0  # shorter work shows nothing
LINE_SECONDS = 10.0  # between lines, where a bar cannot be redrawn
RECENT_TRIALS = 20


class Progress:
    """A bar on a terminal. Elsewhere, if it is `wanted`, a line now and then."""

    def __init__(self, trials: int, wanted: bool | None) -> None:
        self._terminal = sys.stderr is not None and sys.stderr.isatty()
        self._trials, self._shown = trials, self._terminal if wanted is None else wanted
        self._due, self._recent = time.monotonic() + QUIET_SECONDS, deque[Floats](maxlen=RECENT_TRIALS)
        self._bar: Any = None

    def show(self, done: int, earned: Floats) -> None:
        self._recent.append(earned)
        if not self._shown or time.monotonic() < self._due:
            return
        self._due = time.monotonic() + (0.1 if self._terminal else LINE_SECONDS)
        words = f"trial {done:,} of {self._trials:,}, lately earning {np.nanmean(self._recent):.3g}"
        if not self._terminal:
            print(words, file=sys.stderr, flush=True)
            return
        if self._bar is None:
            from rich import console, progress  # slow to import, and short work has no need of it

            self._bar = progress.Progress(
                console=console.Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()
            )
            self._bar.add_task(words, total=self._trials, completed=done)
            self._bar.start()
        self._bar.update(self._bar.task_ids[0], description=words, completed=done)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        if self._bar is not None:
            self._bar.stop()
