from pathlib import Path

import pytest

from homeland_defense.sim.parameters import ESCORT_CONFIG, SIEGE_CONFIG
from homeland_defense.storage.brain_index import read_about
from memas_core.config import PAPER

TRAIN = "train --opponent memas-c --raiders 6 --trials 4 --out brain.npz"
TYPED = "# slow learning\nlearning_rate: 0.5\nsearch: flat\n"


@pytest.mark.parametrize(
    ("options", "preset"),
    [
        ("--level glade.yaml", SIEGE_CONFIG),
        ("--level footpath", ESCORT_CONFIG),
        ("--level glade.yaml --preset paper", PAPER),
        ("--level footpath --preset paper", PAPER),
    ],
)
def test_a_file_changes_only_what_it_names_and_the_brain_plays(run, options, preset):
    assert run(f"{TRAIN} {options} --json").json["memes"] > 0
    assert read_about(Path("brain.npz")).config == preset.but(teaching="memas-c")
    Path("slow.yaml").write_text(TYPED)
    assert run(f"{TRAIN} {options} --config slow.yaml --force --json").json["memes"] > 0
    changed = preset.but(teaching="memas-c", learning_rate=0.5, search="flat")
    assert read_about(Path("brain.npz")).config == changed
    assert run(f"evaluate --brain brain.npz --level {options.split()[1]} --matches 1 --json").json["raids"]


@pytest.mark.parametrize(
    "saved",
    [
        TYPED.replace("\n", "\r\n").encode("utf-8-sig"),
        TYPED.encode("utf-16"),
        b"Learning Rate:\t0.5 \nSEARCH: Flat",
        b'{"learning_rate": 0.5, "search": "flat", "teaching": "memas-c"}',
    ],
)
def test_a_file_is_read_as_people_save_it(run, saved):
    Path("slow.yaml").write_bytes(saved)
    assert run(f"{TRAIN} --level glade.yaml --config slow.yaml").status == 0
    config = read_about(Path("brain.npz")).config
    assert config == SIEGE_CONFIG.but(teaching="memas-c", learning_rate=0.5, search="flat")


@pytest.mark.parametrize(
    ("text", "causes"),
    [
        (
            "discont: 0.5\ntd_rate: 2",
            ["line 1: unknown key discont; did you mean discount?", "line 2: td_rate"],
        ),
        ("discount: nan", ["line 1: discount", "finite"]),
        ("search: fast", ["line 1: search", "flat, greedy or exact"]),
        ("teaching: solo", ["--opponent is memas-c"]),
        ("", ["key: value"]),
        ("#" * 20_000, ["16 KB"]),
        (None, ["bad.yaml", "No such file"]),
    ],
    ids=lambda value: str(value)[:20],
)
def test_every_mistake_is_named_before_any_training(run, text, causes):
    if text is not None:
        Path("bad.yaml").write_text(text)
    status, _, err = run(f"{TRAIN} --config bad.yaml")
    assert status == 1 and all(cause in err for cause in causes), err
    assert not Path("brain.npz").exists()


@pytest.mark.parametrize("option", ["--preset paper", "--config glade.yaml"])
def test_a_resumed_warband_keeps_its_parameters(run, option):
    assert "keeps its parameters" in run(f"train --resume memas-e {option}").err
