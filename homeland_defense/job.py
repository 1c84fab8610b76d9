"""Long work in a spawned process, so that the window never waits for it. A thread would drop frames."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable
from multiprocessing.connection import Connection
from typing import Any

from homeland_defense.crash import report_crash
from homeland_defense.errors import GameError


class Job:
    """Runs `work(*arguments)`. If that is a generator, what it yields can be taken as it arrives."""

    def __init__(self, work: Callable[..., Iterable[Any] | None], *arguments: Any) -> None:
        context = multiprocessing.get_context("spawn")  # a fork would share the window's connections
        self._pipe, far_end = context.Pipe(duplex=False)
        self._process = context.Process(target=_run, args=(far_end, work, arguments), daemon=True)
        self._process.start()
        far_end.close()
        self._reports: list[Any] = []
        self.error: str | None = None
        self.running = True

    def poll(self) -> None:
        try:
            while self.running and self._pipe.poll():
                ended, report = self._pipe.recv()
                if ended:
                    self.running, self.error = False, report
                else:
                    self._reports.append(report)
        except (EOFError, OSError):
            self.running, self.error = False, "its process ended unexpectedly"

    def take_reports(self) -> list[Any]:
        reports, self._reports = self._reports, []
        return reports

    def cancel(self) -> None:
        self.running = False
        self._process.terminate()


def _end_with_parent() -> None:
    """A window that was killed had no chance to cancel its jobs."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(pipe: Connection, work: Callable[..., Iterable[Any] | None], arguments: tuple[Any, ...]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the window's to answer
    threading.Thread(target=_end_with_parent, daemon=True).start()
    try:
        for report in work(*arguments) or ():
            pipe.send((False, report))
    except GameError as error:
        pipe.send((True, str(error)))
    except Exception as error:
        pipe.send((True, report_crash(error)))
    else:
        pipe.send((True, None))
