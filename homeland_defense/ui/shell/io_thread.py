"""Loading and saving on a thread, so that no frame waits for the disk."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from homeland_defense.errors import GameError

Outcome = TypeVar("Outcome")


class IoThread:
    """Tasks run one at a time and in order, so a load sees every save that was asked for before it."""

    def __init__(self) -> None:
        self._runner = ThreadPoolExecutor(1)
        self._out: deque[tuple[Future[Any], Callable[[Any], object], Callable[[GameError], object]]] = deque()

    def run(
        self,
        work: Callable[[], Outcome],
        then: Callable[[Outcome], object],
        failed: Callable[[GameError], object],
    ) -> None:
        """`work` must touch nothing of the window. The other two are called between frames."""
        self._out.append((self._runner.submit(work), then, failed))

    def report(self, wait: bool = False) -> None:
        while self._out and (wait or self._out[0][0].done()):
            future, then, failed = self._out.popleft()
            try:
                outcome = future.result()
            except GameError as error:
                failed(error)
            else:
                then(outcome)
