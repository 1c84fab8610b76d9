"""A file of the minds' parameters, which `train --config` lays over a preset."""

from pathlib import Path
from typing import Any

from homeland_defense.content.yaml_reader import read_outline_file
from memas_core.config import Config

MOST_BYTES = 16_384


def read_parameters(path: Path) -> dict[str, Any]:
    """Only the fields of Config that the file gives. Raises GameError with every mistake at its line."""
    config = read_outline_file(path, Config, "parameter file", MOST_BYTES)
    return {name: value for name, value in config if name in config.model_fields_set}
