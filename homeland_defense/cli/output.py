"""Printing. Results go to standard output, and progress to standard error."""

import io
import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn
from rich.table import Table

INTERRUPTED = 130  # the exit status after Ctrl-C

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def plain(text: object) -> str:
    """Text from a stranger's file must not drive the terminal."""
    return _CONTROL.sub("?", str(text))


def console(stderr: bool = False) -> Console:
    """Names and paths are the user's text, so nothing is read as markup."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def say(text: str, stderr: bool = False) -> None:
    console(stderr).print(plain(text), soft_wrap=True)


def print_json(result: dict[str, Any]) -> None:
    print(json.dumps(result))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Without headings, the table is a list of names and values."""
    table = Table(*headings, box=None, show_header=bool(headings), pad_edge=False)
    for row in rows:
        table.add_row(*map(plain, row))
    for column in table.columns:
        column.overflow = "fold"
    console().print(table)


@contextmanager
def waiting(why: str) -> Iterator[None]:
    with console(stderr=True).status(why):
        yield


def progress_bar() -> Progress:
    description, screen = TextColumn("{task.description}", markup=False), console(stderr=True)
    columns = BarColumn(), MofNCompleteColumn(), description
    return Progress(*columns, console=screen, transient=True, disable=not screen.is_terminal)
