"""Where runs are done: in processes on this machine, or on a Dask cluster. Both go through joblib."""

import signal
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from joblib import Parallel, parallel_config

from memas_core.experiments.runs import ExperimentError

CONNECT_SECONDS = 5


def processes(jobs: int | None) -> AbstractContextManager[Any]:
    # Ctrl-C is for the parent, which stops the workers itself.
    deaf = {"initializer": signal.signal, "initargs": (signal.SIGINT, signal.SIG_IGN)}
    return parallel_config("loky", n_jobs=jobs or -1, **deaf)


@contextmanager
def cluster(scheduler: str) -> Iterator[None]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise ExperimentError("A scheduler needs the dask extra: install homeland-defense[dask].") from None
    if not scheduler.strip():
        raise ExperimentError("The scheduler's address is empty.")
    try:
        client = Client(scheduler.strip(), timeout=CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise ExperimentError(f"Cannot reach a Dask scheduler at {scheduler!r}: {error}") from None
    with client, parallel_config("dask", n_jobs=-1, client=client, wait_for_workers_timeout=CONNECT_SECONDS):
        try:
            yield
        except KilledWorker as error:
            raise _lost(error) from None


def as_finished(tasks: Sequence[Any]) -> Iterator[Any]:
    """Run joblib's delayed tasks on the workers in force."""
    try:
        yield from Parallel(return_as="generator_unordered")(tasks)
    except (BrokenExecutor, CancelledError, OSError) as error:
        raise _lost(error) from None


def _lost(error: BaseException) -> ExperimentError:
    cause = str(error).split(". ")[0].strip() or type(error).__name__
    return ExperimentError(f"The workers failed: {cause}. Finished runs are kept for when you try again.")
