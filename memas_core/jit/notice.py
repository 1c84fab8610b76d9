"""Saying why the first run is slow. It imports no Numba, so a command can ask for the notice at no cost."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_WANTED = "MEMAS_COMPILING_NOTICE"  # in the environment, so that worker processes inherit the wish


@contextmanager
def saying_when_compiling() -> Iterator[None]:
    os.environ[_WANTED] = "1"
    try:
        yield
    finally:
        os.environ.pop(_WANTED, None)


def note_compiling() -> None:
    if os.environ.pop(_WANTED, None):
        print("Compiling for this computer, which only the first run needs...", file=sys.stderr, flush=True)
