"""Loading `FILE.py:NAME`. Code runs only when it is named on the command line, never because a file names it."""

import runpy
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from homeland_defense.errors import GameError
from homeland_defense.failures import trying_to

_loaded: dict[str, "Code"] = {}


@dataclass(frozen=True)
class Code:
    name: str
    target: Callable[..., Any]

    def for_one_match(self) -> Callable[[Any], Any]:
        """A class gives each match an instance of its own, which can remember."""
        function = self._run(self.target) if isinstance(self.target, type) else self.target
        return lambda view: self._run(function, view)

    def _run(self, function: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return function(*arguments)
        except Exception as error:
            raise _failed(self.name, error) from None


def is_code(name: str | None) -> bool:
    return name is not None and (
        name.lower().endswith(".py") or name.lower().rpartition(":")[0].endswith(".py")
    )


def load(name: str) -> Code:
    """Run the file. Only a command, or a program that was given the name, may call this."""
    file, _, attribute = name.rpartition(":")
    if not file.lower().endswith(".py"):
        raise GameError(f"Say which function or class of the file to use, as in {name}:NAME.")
    with trying_to(f"read {file}"):
        Path(file).stat()
    try:
        target = runpy.run_path(file).get(attribute)
    except Exception as error:
        raise _failed(name, error) from None
    if not callable(target):
        raise GameError(f"{file} has no function or class called {attribute!r}.")
    _loaded[name] = Code(name, target)
    return _loaded[name]


def load_if_code(name: str | None) -> None:
    if name and is_code(name):
        load(name)


def loaded(name: str) -> Code:
    if name not in _loaded:
        raise GameError(f"These raiders are steered by code. To run it, start the game with --brain {name}")
    return _loaded[name]


def _failed(name: str, error: Exception) -> GameError:
    return GameError(f"{name} failed:\n{''.join(traceback.format_exception(error, limit=-3)).rstrip()}")
