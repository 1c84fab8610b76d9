"""Whatever a file holds, it is refused with a message, or it can be used.

For a long run: FUZZ_EXAMPLES=5000 pytest tests/storage/test_fuzzing.py
"""

import io
import json
import os
import re
import shutil
import zipfile
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import HealthCheck, event, given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from homeland_defense.content.level import Level
from homeland_defense.content.rule_set import Arms, Body, RuleSet
from homeland_defense.content.rules import Controller
from homeland_defense.defenders.styles import Style
from homeland_defense.errors import GameError
from homeland_defense.match.match import Match
from homeland_defense.play.recording import resume
from homeland_defense.replay import replays
from homeland_defense.replay.playback import Playback
from homeland_defense.storage.brains import load_brain, save_brain
from homeland_defense.storage.database import database_path
from homeland_defense.storage.levels import read_level
from homeland_defense.storage.matches import best_scores, new_id, store_match
from homeland_defense.storage.progress import read_progress
from homeland_defense.storage.settings import SettingsFile
from homeland_defense.training.course import Course, blank_brain
from homeland_defense.training.evaluate import Sparring
from homeland_defense.training.recorded import read_recording
from memas_core.archive import read_arrays, read_header, write_archive
from memas_core.config import Teaching
from tests.manual import examples
from tests.storage.playing import LEVELS, finished, level_from, small_brain

fuzzed = settings(
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", 25)),
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)

EDGES = [-(2**63), -2, -1, 0, 1, 2, 3, 9, 100, 255, 720, 1000, 10_000, 2**15, 2**31 - 1, 2**62, 2**63 - 1]
WORDS = [
    "",
    "escort",
    "siege",
    "greedy",
    "flat",
    "solo",
    "advice",
    "warlords",
    "../../escape",
    "\ud800",
    "\0",
]
numbers = st.sampled_from(EDGES) | st.integers(-3, 70) | st.floats(0, 1) | st.floats()
values = st.recursive(
    numbers | st.sampled_from([None, True, 10**30, *WORDS]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(WORDS), inner, max_size=2),
    max_leaves=4,
)
YAML_TOKENS = [
    *"[]{}:,-&*!|>'\"#%@?\n\t ",
    "&a ",
    "*a",
    "<<: ",
    "---\n",
    '"\\U99999999"',
    "\x00",
    "٣",
    "1e999",
]


def scribble(draw, contents):
    """Some bytes changed, added or lost."""
    for _ in range(draw(st.integers(1, 4))):
        at, lost = draw(st.integers(0, len(contents))), draw(st.sampled_from([0, 1, 1, 4, 10**9]))
        contents = (
            contents[:at]
            + draw(st.binary(min_size=lost % 10, max_size=max(1, lost % 10)))
            + contents[at + lost :]
        )
    return contents


def mistype(draw, text):
    """Some words or marks replaced."""
    parts = re.findall(r"\w+|\W", text)
    for _ in range(draw(st.integers(1, 4))):
        typed = st.sampled_from([*YAML_TOKENS, *"H~^T.,123", *parts]) | numbers.map(str)
        parts[draw(st.integers(0, len(parts) - 1))] = draw(typed)
    return "".join(parts).encode()


def with_one_changed(draw, value):
    if not isinstance(value, dict | list) or not value or draw(st.integers(0, 9)) == 0:
        return draw(values)
    key = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    value[key] = with_one_changed(draw, value[key])
    return value


def forge(draw, path):
    """An archive that is damaged, or is sound but for one value of its header or one array."""
    how = draw(st.sampled_from(["header", "header", "number", "number", "array", "bytes"]))
    if how == "bytes":
        return scribble(draw, path.read_bytes())
    header, named = read_header(path), read_arrays(path)
    name = draw(st.sampled_from(sorted(named)))
    if how == "header":
        header = with_one_changed(draw, header)
    elif how == "number" and named[name].size:
        with np.errstate(all="ignore"):
            number = np.array(draw(numbers)).astype(named[name].dtype)
        named[name].flat[draw(st.integers(0, named[name].size - 1))] = number
    else:
        old, other = (
            named.pop(name),
            arrays.arrays(arrays.scalar_dtypes(), arrays.array_shapes(min_dims=0, min_side=0)),
        )
        near = [old[None], old.T, old.ravel()[1:], old.astype(old.dtype.newbyteorder()), old.astype("f4")]
        named[draw(st.sampled_from([name, "other"]))] = draw(st.sampled_from(near) | other)
    contents = io.BytesIO()
    np.savez(contents, **named)
    with zipfile.ZipFile(contents, "a") as archive:
        archive.writestr("header.json", json.dumps(header))
    return contents.getvalue()


def play_and_train(level, brain):
    event("accepted")
    Match(level, brain.warband, 0).advance(400)
    list(Course(brain, level, 0).run(1))


@st.composite
def drawn_levels(draw, mode):
    """Mostly playable, and as odd as the rules allow."""
    rows, columns = draw(st.integers(5, 9)), draw(st.integers(5, 9))
    marks = draw(arrays.arrays("U1", (rows, columns), elements=st.sampled_from(".,~^T"), fill=st.just(".")))
    row, column = draw(st.integers(1, rows - 2)), draw(st.integers(1, columns - 2))
    for entry in draw(st.lists(st.sampled_from("1239"), min_size=1, max_size=4)):
        marks[draw(st.integers(0, rows - 1)), draw(st.integers(0, columns - 1))] = entry
    marks[row - 1 : row + 2, column - 1 : column + 2] = ","
    marks[row, column] = "H"
    wave = {
        "raiders": [1, 3, 1000],
        "sides": [1, 9],
        "cavalry": [0, 100],
        "spread": [1, 60],
        "gap": [12, 600],
    }
    level = {"newcomers": [0, 1, 30], "intruders": [1, 100_000], "first_wave": [1, 5]}
    wave, level = (
        {key: draw(st.sampled_from(edges)) for key, edges in part.items()} for part in (wave, level)
    )
    if mode == "escort":
        level |= {"mode": mode, "intruders": 1}
        wave |= {"villagers": draw(st.sampled_from([1, 20])), "gates": [entry]}
    drawing = "\n".join(map("".join, marks))
    return json.dumps(level | {"title": "Odd", "map": drawing, "waves": [wave | {"repeat": 12}]}).encode()


@pytest.fixture(params=list(LEVELS))
def mode(request):
    return request.param


@fuzzed
@given(data=st.data())
def test_levels(tmp_path, mode, data):
    draw, path = data.draw, tmp_path / "level.yaml"
    how = draw(st.sampled_from(["drawn", "mistyped", "scribbled"]))
    if how == "drawn":
        path.write_bytes(draw(drawn_levels(mode)))
    else:
        path.write_bytes(
            mistype(draw, LEVELS[mode]) if how == "mistyped" else scribble(draw, LEVELS[mode].encode())
        )
    with suppress(GameError):
        play_and_train(read_level(path), small_brain(0, mode))


def at_its_edges(draw, model):
    """Each of a model's numbers at its least or its greatest."""
    limits = {
        name: [getattr(limit, end) for limit in field.metadata for end in ("ge", "le") if hasattr(limit, end)]
        for name, field in model.model_fields.items()
    }
    return {name: draw(st.sampled_from(ends)) for name, ends in limits.items() if ends}


@fuzzed
@given(data=st.data())
def test_rules(mode, data):
    draw, level = data.draw, level_from(LEVELS[mode])
    kinds = ["cavalry", *(f"k{n}" for n in range(draw(st.integers(0, 3))))]
    rules = at_its_edges(draw, RuleSet) | {
        "based_on": draw(st.sampled_from(["first", "standard"])),
        "whole_waves": draw(st.booleans()),
    }
    rules["raiders"] = {kind: at_its_edges(draw, Body) | {"title": "K"} for kind in kinds}
    arms = at_its_edges(draw, Arms) | {"title": "T", "missile": draw(st.sampled_from(["arrows", "new"]))}
    arms |= {
        "flight": min(arms["flight"], arms["reload"]),
        "kills": {kinds[-1]: draw(st.sampled_from([0, 1]))},
    }
    rules["towers"] = {"odd": arms}
    mix = {kind: draw(st.sampled_from([0, (0, 100)])) for kind in kinds} | {kinds[-1]: (0, 100)}
    keys = level.model_dump() | {"rules": rules, "towers": draw(st.sampled_from([["odd"], ["stone", "odd"]]))}
    level = Level.model_validate(keys | {"waves": [wave | {"mix": mix} for wave in keys["waves"]]})
    brain = small_brain(0, mode)
    play_and_train(level, brain)
    played = Sparring(brain.warband, level).evaluate(draw(st.sampled_from(Style)), [0])
    assert played.raids == level.raids or mode == "escort" or not level.rules.whole_waves


@fuzzed
@given(data=st.data())
def test_mistyped_rules(tmp_path, data):
    before, rules, after = re.split(r"(?m)^(?=rules:|map:)", examples("rules.md", "yaml")[0])
    (tmp_path / "level.yaml").write_bytes(before.encode() + mistype(data.draw, rules) + after.encode())
    with suppress(GameError):
        play_and_train(read_level(tmp_path / "level.yaml"), small_brain())


@fuzzed
@given(data=st.data())
def test_a_brains_senses_and_kinds(tmp_path, mode, data):
    header, named = small_brain(0, mode).parts()
    for key, others in ("senses", ["time", "fire: this way", ""]), ("kinds", ["wolf", "cavalry", "all"]):
        names, size = st.sampled_from(header[key] + others), len(header[key])
        drawn = st.lists(
            names, min_size=size, max_size=size + data.draw(st.integers(0, 1)), unique=key == "senses"
        )
        header[key] = data.draw(drawn)
    write_archive(tmp_path / "brain.npz", header, named)
    with suppress(GameError):
        play_and_train(level_from(LEVELS[mode]), load_brain(tmp_path / "brain.npz"))


@fuzzed
@given(data=st.data())
def test_brains(tmp_path, mode, data):
    path = tmp_path / "brain.npz"
    save_brain(small_brain(0, mode), path)
    path.write_bytes(forge(data.draw, path))
    with suppress(GameError):
        brain = load_brain(path)
        assert len(brain.warband.roll()) == brain.about.raiders
        play_and_train(level_from(LEVELS[mode]), brain)


@pytest.fixture
def exported(tmp_path, mode):
    return replays.export(finished(mode=mode)[0], tmp_path / "sound.replay")


@fuzzed
@given(data=st.data())
def test_replays(exported, home, data):
    path = exported.with_stem("forged")
    path.write_bytes(forge(data.draw, exported))
    with suppress(GameError):
        Playback(path).seek(200)
    with suppress(GameError):
        recording = read_recording(path)
        pupil = blank_brain(Teaching.SOLO, 0, recording.level, 2)
        list(Course(pupil, recording.level, 0, recordings=[recording]).run(4))
    with suppress(GameError):
        assert replays.export(path).parent == home / "exports"
    with suppress(GameError):
        assert replays.import_file(path).parent == replays.folder()
    with suppress(GameError):
        resume(path)
    assert {path.name for path in home.parent.iterdir()} == {"home", exported.name, path.name}


@fuzzed
@given(data=st.data())
def test_a_replays_rules_and_controller(exported, data):
    header, path = read_header(exported), exported.with_stem("forged")
    header["level"]["rules"] = with_one_changed(data.draw, header["level"]["rules"])
    header["controller"] = data.draw(st.sampled_from(Controller)).word
    write_archive(path, header, read_arrays(exported))
    with suppress(GameError):
        Playback(path)


@fuzzed
@given(data=st.data())
def test_settings(home, data):
    shutil.rmtree(home, ignore_errors=True)
    file = SettingsFile()
    file.settings.full_screen = not file.settings.full_screen
    file.save()
    sound = file.path.read_text()
    contents = mistype(data.draw, sound) if data.draw(st.booleans()) else scribble(data.draw, sound.encode())
    file.path.write_bytes(contents)
    SettingsFile()
    (kept,) = home.iterdir()
    assert kept.read_bytes() == contents
    kept.unlink()


@pytest.fixture
def progress():
    result = finished()[2]
    for level in "homestead", "fords", "endless":
        store_match(replace(result, id=new_id(), level=level))
    return result, database_path().read_bytes()


@fuzzed
@given(data=st.data())
def test_progress(progress, home, data):
    result, sound = progress
    used = [at for at, byte in enumerate(sound) if byte]
    contents = bytearray(sound)
    for at in data.draw(st.lists(st.sampled_from(used), min_size=1, max_size=4)):
        contents[at] = data.draw(st.integers(0, 255))
    database_path().write_bytes(contents)
    with suppress(GameError):
        read_progress().is_open("steppe")
        best_scores("endless")
    (kept,) = home.glob("*.sqlite")
    assert kept.read_bytes() == contents
    with suppress(GameError):
        store_match(result)
    for path in home.glob("*.sqlite*"):
        path.unlink()
