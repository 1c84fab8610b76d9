import ast
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SOURCES = [path for top in ("homeland_defense", "memas_core") for path in sorted((ROOT / top).rglob("*.py"))]

# A layer may import those after it. Any other module is in the layer of its top package's own files.
LAYERS = (
    ("homeland_defense.cli", "homeland_defense.__main__"),
    ("homeland_defense.ui",),
    ("homeland_defense.training", "homeland_defense.study"),
    ("homeland_defense.storage", "homeland_defense.crash", "homeland_defense.job"),
    ("homeland_defense.sim",),
    ("homeland_defense",),
    ("memas_core.experiments",),
    ("memas_core.minefield",),
    ("memas_core",),
)
UI, SIM = 1, 4


def layer_of(module):
    matches = (n for n, names in enumerate(LAYERS) if any(f"{module}.".startswith(f"{x}.") for x in names))
    return next(matches, None)


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def name_of(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts)


def test_imports_point_down():
    upward = [
        (name_of(path), imported)
        for path in SOURCES
        for imported in imports_of(path)
        if layer_of(imported) is not None and layer_of(imported) < layer_of(name_of(path))
    ]
    assert upward == []


@pytest.mark.parametrize(
    ("layers", "strangers"),
    [
        (range(UI + 1, len(LAYERS)), {"arcade", "pyglet"}),
        ([SIM], {"os", "sqlite3", "time", "datetime", "yaml"}),
    ],
)
def test_lower_layers_know_nothing_of_the_window_and_the_rules_nothing_of_files_or_clocks(layers, strangers):
    found = [
        (name_of(path), imported)
        for path in SOURCES
        for imported in imports_of(path)
        if layer_of(name_of(path)) in layers and imported.split(".")[0] in strangers
    ]
    assert found == []


def test_the_wheel_lists_every_package():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["setuptools"][
        "packages"
    ]
    assert {name_of(path.parent) for path in SOURCES} <= set(listed)
