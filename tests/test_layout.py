import ast
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SOURCES = [path for top in ("homeland_defense", "memas_core") for path in sorted((ROOT / top).rglob("*.py"))]

# A part of the game may import those after it, and the core.
LAYERS = [
    "__main__",
    "cli",
    "ui",
    "research",
    "play",
    "training",
    "outside",
    "replay",
    "job",
    "crash",
    "storage",
    "match",
    "defenders",
    "sim",
    "content",
    "failures",
    "errors",
]


def name_of(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


MODULES = {name_of(path): path for path in SOURCES}


def imports_of(path):
    """Late imports count too: they hide a circle, and do not break it."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in MODULES else node.module for name in names)


IMPORTS = [(name, imported) for name, path in MODULES.items() for imported in imports_of(path)]


def layer_of(module):
    top, _, rest = module.partition(".")
    return LAYERS.index(rest.split(".")[0]) if top == "homeland_defense" and rest else len(LAYERS)


def test_imports_point_down():
    assert [(name, other) for name, other in IMPORTS if layer_of(other) < layer_of(name)] == []


@pytest.mark.parametrize("folder", sorted(name for name, path in MODULES.items() if path.stem == "__init__"))
def test_the_files_and_folders_in_a_folder_import_each_other_in_no_circle(folder):
    def part_of(module):
        return module.removeprefix(f"{folder}.").split(".")[0] if module.startswith(f"{folder}.") else None

    order = TopologicalSorter()
    for name, other in IMPORTS:
        if part_of(name) and part_of(other) and part_of(name) != part_of(other):
            order.add(part_of(name), part_of(other))
    order.prepare()  # raises CycleError, which names the circle


@pytest.mark.parametrize(
    ("layers", "strangers"),
    [
        (range(LAYERS.index("ui") + 1, len(LAYERS) + 1), {"arcade", "pyglet"}),
        ([LAYERS.index("sim"), LAYERS.index("match")], {"os", "sqlite3", "time", "datetime", "yaml"}),
        ([LAYERS.index("content")], {"numba"}),
    ],
)
def test_lower_layers_know_nothing_of_the_window_and_the_rules_nothing_of_files_or_clocks(layers, strangers):
    found = [(name, other) for name, other in IMPORTS if layer_of(name) in layers]
    assert [(name, other) for name, other in found if other.split(".")[0] in strangers] == []


def test_every_folder_of_source_is_a_package_that_the_wheel_will_find():
    assert [path for path in SOURCES if not path.with_name("__init__.py").exists()] == []
