"""A file of the minds' parameters, which `train --config` lays over a preset."""

from pathlib import Path
from typing import Any

from homeland_defense.errors import GameError
from homeland_defense.storage.failures import trying_to
from homeland_defense.storage.outline import Mistakes, read_outline
from memas_core.config import Config

MOST_BYTES = 16_384


def read_parameters(path: Path) -> dict[str, Any]:
    """Only the fields of Config that the file gives. Raises GameError with every mistake at its line."""
    with trying_to(f"read the parameters {path}"), path.open("rb") as file:
        text = file.read(MOST_BYTES + 1)
        if len(text) > MOST_BYTES:
            raise ValueError(f"it is larger than {MOST_BYTES // 1024} KB")
    try:
        config = read_outline(text, Config)
    except Mistakes as mistakes:
        raise GameError(f"The parameters in {path} cannot be used:\n{mistakes}") from None
    return {name: value for name, value in config if name in config.model_fields_set}
