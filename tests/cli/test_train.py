import os
import signal
from pathlib import Path

import pytest

from homeland_defense.storage.brain_index import list_brains, read_about
from homeland_defense.training import course
from homeland_defense.training.train import Training
from memas_core.config import Teaching
from tests.storage.playing import GLADE

SMALL = "train --opponent memas-e --level glade.yaml --raiders 8"


def contents(name):
    return Path(name).read_bytes()


def test_json_is_one_object_and_the_brain_is_listed_at_once(run, home):
    first, second = (run(f"{SMALL} --trials 12 --json") for _ in range(2))
    assert first.json.keys() == {"trials", "agent_steps", "seconds", "memes", "path"}
    assert first.json["trials"] == 12 and first.json["agent_steps"] > 12 * 8 and first.json["memes"] > 0
    assert "cavalry" in first.err and "infantry" in first.err
    assert [Path(done.json["path"]).stem for done in (first, second)] == ["memas-e-1", "memas-e-2"]
    assert [brain.name for brain in list_brains() if not brain.shipped] == ["memas-e-1", "memas-e-2"]
    assert len(list((home / "brains").iterdir())) == 2


@pytest.mark.parametrize("rule", [teaching.word for teaching in Teaching])
def test_a_brain_of_every_teacher_rule_trains_evaluates_and_is_listed(run, rule):
    path = run(f"train --opponent {rule} --level glade.yaml --raiders 8 --trials 12 --json").json["path"]
    assert read_about(Path(path)).opponent.word == rule
    assert run(f"evaluate --brain {rule}-1 --level glade.yaml --matches 1 --record tapes --json").json
    assert f"{rule}-1" in run("brains list").out


def test_the_same_seed_gives_the_same_file(run):
    for name, seed in ("a", 1), ("b", 1), ("c", 2):
        run(f"{SMALL} --trials 12 --seed {seed} --out {name}")
    assert contents("a") == contents("b") != contents("c")


def test_a_brain_is_never_replaced_unasked(run):
    Path("mine.npz").write_text("precious")
    refused = run(f"{SMALL} --trials 1 --out mine.npz")
    assert refused.status == 1 and "--force" in refused.err and contents("mine.npz") == b"precious"
    assert run(f"{SMALL} --trials 1 --out mine.npz --force").status == 0
    assert read_about(Path("mine.npz")).trials == 1


def press_ctrl_c_in_trial(number, monkeypatch):
    run_trial = Training.run_trial

    def interrupted(training):
        if training.trials + 1 == number:
            os.kill(os.getpid(), signal.SIGINT)
        return run_trial(training)

    monkeypatch.setattr(Training, "run_trial", interrupted)


@pytest.mark.parametrize("against", ["--level glade.yaml", "--replays tapes"])
@pytest.mark.parametrize("stop", [7, 33])
def test_ctrl_c_saves_a_brain_that_resumes_to_the_very_same_file(run, monkeypatch, against, stop):
    monkeypatch.setattr(course, "MOST_CURVE_POINTS", 2)
    run("evaluate --brain rush --level glade.yaml --defender counter --matches 3 --record tapes")
    line = f"train --opponent memas-e --raiders 8 --trials 55 --seed 4 {against}"
    run(f"{line} --out unbroken")
    press_ctrl_c_in_trial(stop, monkeypatch)
    stopped = run(line)
    assert stopped.status == 130 and list_brains()[-1].about.trials == stop
    advice = stopped.err.split("Go on: homeland-defense ")[1]
    assert run(f"{advice} --out resumed").status == 0
    assert contents("resumed") == contents("unbroken")


def test_resuming_names_what_it_cannot_find(run):
    run(f"{SMALL} --trials 1 --out a.npz")
    assert "--level" in run("train --resume a.npz").err
    run("evaluate --brain rush --level glade.yaml --matches 1 --record tapes")
    run("train --opponent solo --trials 1 --replays tapes --out b.npz")
    assert "--replays" in run("train --resume b.npz --level glade.yaml").err


def test_resuming_never_goes_on_in_another_level_of_the_same_name(run, home):
    run(f"{SMALL} --trials 1 --out a.npz")
    (home / "levels").mkdir(parents=True)
    (home / "levels" / "glade.yaml").write_text(GLADE.replace(". . . 2", ". ^ . 2", 1))
    refused = run("train --resume a.npz --trials 1")
    assert refused.status == 1 and "another level called own/glade" in refused.err
    (home / "levels" / "glade.yaml").write_text(f"# The same level\n{GLADE}")
    assert run("train --resume a.npz --trials 1 --json").json["trials"] == 2


def test_the_replays_of_another_level_of_the_same_name_are_not_trained_against(run):
    run("evaluate --brain rush --level glade.yaml --matches 1 --record tapes")
    Path("glade.yaml").write_text(GLADE.replace("Glade", "Another"))
    assert "holds no replays of own/glade" in run(f"{SMALL} --trials 1 --replays tapes").err


def test_the_advice_names_the_file_that_was_saved_and_not_a_brain_of_that_name(run):
    advised = run(f"{SMALL} --trials 3 --out memas-e").out.split("--brain ")[1].split()[0]
    assert run(f"brains show {advised} --json").json["trials"] == 3
