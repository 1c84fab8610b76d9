"""Small files that ask for a great deal are refused before they get it."""

import io
import tracemalloc
import zipfile

import numpy as np
import pytest

from homeland_defense.errors import GameError
from homeland_defense.replay.replay_file import read_replay
from homeland_defense.storage.brains import load_brain, save_brain
from homeland_defense.storage.levels import read_level
from homeland_defense.storage.settings import SettingsFile
from memas_core.archive import write_archive
from tests.storage.playing import GLADE, finished, small_brain

MOST_MEMORY = 50 * 2**20


def alias_bomb(first, form):
    levels = (f"a{n}: &a{n} " + form % ", ".join([f"*a{n - 1}"] * 9) for n in range(1, 12))
    return "\n".join([f"a0: &a0 {first}", *levels])


def with_rules(key, count, each):
    added = (f"    n{n}: {{{each.replace('#', str(n))}}}\n" for n in range(count))
    return f"{GLADE}rules:\n  based_on: first\n  {key}:\n{''.join(added)}"


LEVELS = {
    "aliases": (alias_bomb("[x]", "[%s]"), "nested|values"),
    "merges": (alias_bomb("{x: 1}", "{<<: [%s]}"), "nested|values"),
    "a loop": ("waves: &a [*a]", "nested"),
    "long aliases": (f"a: &a ' {'x' * 30_000}'\nb: [{'*a,' * 9000}]", "letters"),
    "nesting": ("a: " + "[" * 60_000, "nested"),
    "nested lists": ("- " * 30_000, "nested"),
    "a million plots": (GLADE + ("  " + "." * 1000 + "\n") * 1000, "larger than"),
    "a large map": (GLADE.replace("map: |\n", "map: |\n" + ("  " + "." * 200 + "\n") * 200), "25 plots"),
    "waves": (GLADE + "  - {repeat: 720}\n" * 700, "720 waves"),
    "days of play": (GLADE.replace("repeat: 3, gap: 15", "repeat: 720, gap: 600"), "hours"),
    "kinds": (with_rules("raiders", 7, "title: K, speed: 1, armour: 0, agility: 0"), "at most 8"),
    "towers": (with_rules("towers", 27, "upgrade_of: arrow"), "at most 32"),
    "missiles": (with_rules("towers", 5, "title: T, price: 1, missile: m#"), "1 to 6 missiles"),
    "mistakes": (GLADE + "".join(f"k{n}: 1\n" for n in range(1000)), "and 900 more"),
}


@pytest.fixture
def frugal():
    tracemalloc.start()
    yield
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < MOST_MEMORY


@pytest.mark.parametrize("name", LEVELS)
def test_a_level_past_a_limit(tmp_path, name):
    text, cause = LEVELS[name]
    (tmp_path / "level.yaml").write_text(text)
    with pytest.raises(GameError, match=cause):
        read_level(tmp_path / "level.yaml")


@pytest.mark.parametrize("name", ["aliases", "merges", "a loop"])
def test_settings_past_a_limit(home, name):
    home.mkdir()
    (home / "settings.yaml").write_text(LEVELS[name][0])
    assert "damaged" in SettingsFile().problem


@pytest.fixture(params=["brain", "replay"])
def archive(request, tmp_path):
    if request.param == "replay":
        return finished()[0], read_replay
    save_brain(small_brain(), tmp_path / "brain.npz")
    return tmp_path / "brain.npz", load_brain


@pytest.mark.parametrize("key", ["senses", "kinds"])
def test_a_brain_that_names_too_much(tmp_path, key):
    header, arrays = small_brain().parts()
    write_archive(tmp_path / "brain.npz", header | {key: [f"n{n}" for n in range(10_001)]}, arrays)
    with pytest.raises(GameError, match=f"{key}: .*at most"):
        load_brain(tmp_path / "brain.npz")


def npy(shape, dtype):
    header = io.BytesIO()
    np.lib.format.write_array_header_1_0(header, {"shape": shape, "descr": dtype, "fortran_order": False})
    return header.getvalue()


@pytest.mark.parametrize("claim", ["archive", "array", "pickle"])
def test_an_archive_that_claims_too_much(archive, frugal, claim):
    path, read = archive
    members = {
        "archive": npy((3 * 10**9,), "u1"),
        "array": npy((10**12,), "u1"),
        "pickle": npy((1,), "O") + bytes(8),
    }
    with zipfile.ZipFile(path, "a") as file:
        file.writestr("more.npy", members[claim])
        if claim == "archive":
            file.getinfo("more.npy").file_size += 3 * 10**9
    with pytest.raises(GameError, match=path.name):
        read(path)
