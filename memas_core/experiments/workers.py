"""Where runs are done: in processes on this machine, or on a Dask cluster. Both go through joblib."""

import signal
import warnings
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import AbstractContextManager, contextmanager
from importlib import import_module
from typing import Any

from joblib import Parallel, delayed, effective_n_jobs, parallel_config
from joblib.parallel import LokyBackend, get_active_backend

from memas_core.experiments.errors import ExperimentError

CONNECT_SECONDS = 5


def processes(jobs: int | None) -> AbstractContextManager[Any]:
    # Ctrl-C is for the parent, which stops the workers itself.
    deaf = {"initializer": signal.signal, "initargs": (signal.SIGINT, signal.SIG_IGN)}
    return parallel_config("loky", n_jobs=jobs or -1, **deaf)


@contextmanager
def starting_processes(jobs: int | None) -> Iterator[None]:
    """Let the workers start and load their code, while the caller loads its own. `processes` then reuses them."""
    with processes(jobs):
        loading = as_finished([delayed(_load_code)() for _ in range(effective_n_jobs(None))])
    try:
        yield
    finally:
        list(loading)


def _load_code() -> None:
    import_module("memas_core.experiments.tank_runs")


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
    """Start joblib's delayed tasks on the workers in force."""
    # Batches save a cluster's messages. Here they would only leave one process working alone at the end.
    batch = 1 if isinstance(get_active_backend()[0], LokyBackend) else "auto"
    # After Ctrl-C, joblib would warn of the tasks that were dropped.
    warnings.filterwarnings("ignore", r"\d+ tasks", UserWarning, "joblib")
    with _naming_failures():
        finished = Parallel(return_as="generator_unordered", batch_size=batch, pre_dispatch="4*n_jobs")(tasks)
    return _collected(finished)


def _collected(finished: Iterator[Any]) -> Iterator[Any]:
    with _naming_failures():
        yield from finished


@contextmanager
def _naming_failures() -> Iterator[None]:
    try:
        yield
    except (BrokenExecutor, CancelledError, OSError) as error:
        raise _lost(error) from None


def _lost(error: BaseException) -> ExperimentError:
    cause = str(error).split(". ")[0].strip() or type(error).__name__
    return ExperimentError(f"The workers failed: {cause}. Finished runs are kept for when you try again.")
