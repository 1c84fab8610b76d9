"""Writing, moving and deleting files, so that neither a crash nor another program's glance loses anything."""

import os
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

Result = TypeVar("Result")

PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.6)  # seconds between tries


def patiently(change: Callable[[], Result]) -> Result:
    """Windows refuses to move or delete a file while a virus scanner, an indexer or another game has it open."""
    for pause in PAUSES:
        with suppress(PermissionError):
            return change()
        time.sleep(pause)
    return change()


def write_whole(path: Path, contents: bytes) -> None:
    """A crash leaves either the old contents or the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(contents)
            file.flush()
            os.fsync(file.fileno())
        patiently(lambda: draft.replace(path))
    finally:
        with suppress(OSError):  # or it would hide why the writing failed
            delete_file(draft)


def move_file(path: Path, to: Path) -> Path:
    return patiently(lambda: path.rename(to))


def delete_file(path: Path) -> None:
    """It is no fault if the file has gone already."""
    patiently(lambda: path.unlink(missing_ok=True))
