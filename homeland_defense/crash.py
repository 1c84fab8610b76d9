"""The log that an unexpected error leaves."""

import os
import platform
import sys
import traceback
from datetime import datetime

from homeland_defense.storage.folders import home

_LIBRARIES = ("homeland-defense", "arcade", "pyglet", "numba", "numpy")


def report_crash(error: BaseException) -> str:
    """Write the log, and return a message that says where it is."""
    from importlib import metadata  # slow to import, and seldom needed

    versions = ", ".join(f"{name} {metadata.version(name)}" for name in _LIBRARIES)
    system = f"Python {platform.python_version()} on {platform.platform()}"
    log = f"{versions}\n{system}\nArguments: {sys.argv[1:]}\n\n{''.join(traceback.format_exception(error))}"
    summary = f"An unexpected error stopped it: {traceback.format_exception_only(error)[-1].strip()}"
    path = home() / "logs" / f"crash-{datetime.now():%Y%m%d-%H%M%S}-{os.getpid()}.log"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(log, encoding="utf-8", errors="backslashreplace")
    except OSError as failure:
        return f"{summary}\nIts log could not be saved to {path} ({failure.strerror}), so here it is:\n{log}"
    return f"{summary}\nThe details are in {path}"
