import ast
import sys
from pathlib import Path

import pytest

from homeland_defense.research.experiments.escort import escort_experiment
from homeland_defense.research.experiments.siege import siege_experiment
from memas_core.experiments.armour import ARMOUR
from memas_core.experiments.runs import run_key
from memas_core.jit import sources

ROOT = Path(__file__).parents[2]
EXPERIMENTS = {"armour": lambda: ARMOUR, "siege": siege_experiment, "escort": escort_experiment}


def key_of(condition, monkeypatch, read=sources._read):
    with monkeypatch.context() as patch:
        patch.setattr(sources, "_read", read)
        sources.reachable_hash.cache_clear()
        key = run_key(condition, 1, 1)
    sources.reachable_hash.cache_clear()
    return key


def covered_by(condition, monkeypatch):
    paths, read = set(), sources._read
    key_of(condition, monkeypatch, lambda path: paths.add(Path(path)) or read(path))
    return paths


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_the_fingerprint_covers_what_a_run_calls_and_no_report_or_window(name, monkeypatch):
    condition, called = EXPERIMENTS[name]().conditions[0], set()
    condition.run(1, 1)
    sys.setprofile(lambda frame, *_: called.add(frame.f_globals.get("__name__", "")))
    try:
        condition.run(1, 1)
    finally:
        sys.setprofile(None)
    ours = {Path(sys.modules[each].__file__) for each in called if each.startswith(("memas_", "homeland_"))}
    covered = covered_by(condition, monkeypatch)
    assert ours | {ROOT / "memas_core/acting.py", ROOT / "memas_core/teaching/teachers.py"} <= covered
    assert not any(
        {"ui", "cli", "plots.py", "claims.py"} & {*path.relative_to(ROOT).parts} for path in covered
    )

    # An import inside a function would lead to code that the fingerprint does not follow.
    for path in (path for path in covered if path.name != "__init__.py"):
        functions = (
            node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.FunctionDef)
        )
        late = [
            node.module for each in functions for node in ast.walk(each) if isinstance(node, ast.ImportFrom)
        ]
        assert not [module for module in late if module.startswith(("memas_", "homeland_"))], path


@pytest.mark.parametrize(
    ("file", "matters"),
    [("learner/mind.py", True), ("minefield/field.py", True), ("minefield/environment.py", False)],
)
def test_an_edit_makes_another_run_only_if_a_run_can_reach_it(file, matters, monkeypatch):
    def edited(path, read=sources._read):
        digest, imports = read(path)
        return "edited" if Path(path) == ROOT / "memas_core" / file else digest, imports

    condition = ARMOUR.conditions[0]
    assert (key_of(condition, monkeypatch, edited) != key_of(condition, monkeypatch)) == matters


def test_line_endings_do_not_change_a_files_fingerprint(tmp_path):
    for name, ending in ("unix.py", b"\n"), ("windows.py", b"\r\n"):
        (tmp_path / name).write_bytes(b"import os" + ending)
    assert sources._read(str(tmp_path / "unix.py")) == sources._read(str(tmp_path / "windows.py"))
