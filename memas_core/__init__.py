"""Memetic multi-agent learning: TD-FALCON minds that imitate each other. See docs/library.md.

Names load on first use, so that importing `memas_core.config` does not load Numba.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from memas_core.config import PAPER as PAPER
    from memas_core.config import Config as Config
    from memas_core.library.design import LONG_TASKS as LONG_TASKS
    from memas_core.library.environments import minds_for as minds_for
    from memas_core.library.environments import teams_for as teams_for
    from memas_core.library.minds import Minds as Minds
    from memas_core.library.rules import Meme as Meme
    from memas_core.library.senses import Bounded as Bounded
    from memas_core.library.senses import Category as Category
    from memas_core.library.senses import Unbounded as Unbounded
    from memas_core.library.training import Trial as Trial
    from memas_core.library.training import evaluate as evaluate
    from memas_core.library.training import train as train
    from memas_core.modular.config import MODULAR as MODULAR
    from memas_core.modular.config import TABULAR as TABULAR
    from memas_core.modular.config import ModularConfig as ModularConfig

_EXPORTS = {
    "config": ("Config", "PAPER"),
    "library.environments": ("minds_for", "teams_for"),
    "library.design": ("LONG_TASKS",),
    "library.minds": ("Minds",),
    "library.rules": ("Meme",),
    "library.senses": ("Bounded", "Category", "Unbounded"),
    "library.training": ("Trial", "evaluate", "train"),
    "modular.config": ("MODULAR", "TABULAR", "ModularConfig"),
}


def __getattr__(name: str) -> Any:
    for module, names in _EXPORTS.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [name for names in _EXPORTS.values() for name in names]
