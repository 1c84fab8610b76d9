"""Archives and the kernel cache, whole and damaged."""

import io
import os
import struct
import sys
import tracemalloc
import zipfile
from importlib import import_module

import numba
import numpy as np
import pytest

from memas_core import snapshot
from memas_core.archive import HEADER, read_arrays, read_header, write_archive
from memas_core.jit import sources
from memas_core.jit.caching import KEPT_SECONDS, cache_folder
from memas_core.jit.compiled import kernel as compiled_kernel
from tests.core.worlds import blank, played


@pytest.fixture
def path(tmp_path):
    return tmp_path / "archive.npz"


def zipped(path, members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, contents in members.items():
            archive.writestr(name, contents)


def saved(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def test_any_changed_or_missing_byte_is_harmless_or_refused(path):
    write_archive(path, {"name": "é"}, {"numbers": np.arange(5)})
    whole, refused = path.read_bytes(), 0
    for place in range(len(whole)):
        for damaged in (whole[:place], whole[:place] + bytes([whole[place] ^ 0x88]) + whole[place + 1 :]):
            path.write_bytes(damaged)
            try:
                header, arrays = read_header(path), read_arrays(path)
            except ValueError:
                refused += 1
            else:
                assert header == {"name": "é"}
                assert all(array.tolist() == [0, 1, 2, 3, 4] for array in arrays.values())
    assert refused > len(whole)


@pytest.mark.parametrize(
    ("members", "method"),
    [
        ({"a.npy": saved(np.array([print], object))}, zipfile.ZIP_STORED),
        (
            {"a.npy": saved(np.zeros(5)).replace(b"(5,), }" + b" " * 10, b"(50000000000,), }")},
            zipfile.ZIP_STORED,
        ),
        ({"a.npy": saved(np.zeros(5))}, zipfile.ZIP_BZIP2),
        ({f"{number:0900}.npy": b"" for number in range(2000)}, zipfile.ZIP_STORED),
    ],
)
def test_pickles_false_shapes_other_methods_and_long_directories_are_refused(path, members, method):
    zipped(path, members, method)
    with pytest.raises(ValueError, match=r"damaged|more than"):
        read_arrays(path)


def test_a_member_that_understates_its_size_is_not_unpacked(path):
    size = 30 * 2**20
    zipped(path, {HEADER: bytes(size), "a.npy": bytes(size)})
    path.write_bytes(path.read_bytes().replace(struct.pack("<L", size), struct.pack("<L", 200)))
    tracemalloc.start()
    for read in (read_header, read_arrays):
        with pytest.raises(ValueError, match="damaged"):
            read(path)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < size / 4


@pytest.mark.parametrize("limit", ["MOST_MEMES", "MOST_STORE_BYTES"])
def test_a_snapshot_past_a_limit_is_refused(monkeypatch, limit):
    minds = snapshot.snapshot(played(blank(), 2))
    monkeypatch.setattr(snapshot, limit, 10)
    with pytest.raises(ValueError, match="has more than"):
        snapshot.restored(blank(), minds)


@pytest.fixture
def compiles(tmp_path, monkeypatch):
    """Whether a fresh kernel, as a new process would make it, has to be compiled."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "task/deep").mkdir(parents=True)
    (tmp_path / "task/deep/callee.py").touch()
    (tmp_path / "task/middle.py").write_text("from task.deep import (\n    callee,\n)")
    (tmp_path / "task/top.py").write_text("import task.middle\ndef double(number): return 2 * number")

    def run():
        sources.reachable_hash.cache_clear()
        sources._read.cache_clear()
        kernel = compiled_kernel(import_module("task.top").double)
        assert kernel(21) == 42
        return bool(kernel.stats.cache_misses)

    yield run
    for name in [name for name in sys.modules if name.split(".")[0] == "task"]:
        del sys.modules[name]


def test_a_kernel_compiles_again_only_if_a_source_that_it_can_reach_changes(compiles, tmp_path):
    assert [compiles(), compiles()] == [True, False]
    (tmp_path / "task/unused.py").write_text("changed = True")
    assert not compiles()
    (tmp_path / "task/deep/callee.py").write_text("changed = True")
    assert [compiles(), compiles()] == [True, False]


def test_a_frozen_program_never_runs_the_kernels_of_another_version(compiles, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "game.exe"))
    for version in b"first", b"second":
        (tmp_path / "game.exe").write_bytes(version)
        assert [compiles(), compiles()] == [True, False]


@pytest.mark.parametrize("damage", [lambda whole: b"", lambda whole: whole[:-9], lambda whole: whole[::-1]])
def test_a_damaged_cache_file_is_replaced(compiles, damage):
    compiles()
    (file,) = cache_folder().iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert [compiles(), compiles()] == [True, False]


def test_a_cache_that_cannot_be_written_is_done_without(compiles, tmp_path):
    (tmp_path / "cache").write_text("a file in the folder's place")
    assert [compiles(), compiles()] == [True, True]


def test_kernels_that_have_long_been_unused_are_removed(compiles, tmp_path):
    compiles()
    (old,) = cache_folder().iterdir()
    os.utime(old, (0, old.stat().st_mtime - KEPT_SECONDS - 60))
    (tmp_path / "task/deep/callee.py").write_text("changed = True")
    compiles()
    assert len(list(cache_folder().iterdir())) == 1
    assert not old.exists()
