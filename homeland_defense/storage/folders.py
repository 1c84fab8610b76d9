"""Where the user's data and the shipped data live."""

import os
from importlib import resources
from pathlib import Path

import platformdirs

HOME_VARIABLE = "HOMELAND_DEFENSE_HOME"
OWN = "own/"  # before a name, it keeps a person's level or brain apart from a shipped one


def home() -> Path:
    """The folder of all user data. It is created by the first write, not here."""
    moved = os.environ.get(HOME_VARIABLE)
    return Path(moved).expanduser() if moved else platformdirs.user_data_path("homeland-defense", False)


def shipped_assets() -> Path:
    return Path(str(resources.files("homeland_defense.assets")))


def shipped_levels() -> Path:
    return Path(str(resources.files("homeland_defense.levels")))
