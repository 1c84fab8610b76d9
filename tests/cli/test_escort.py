import csv
from pathlib import Path

import pytest

from homeland_defense.defenders.styles import Style
from homeland_defense.storage.brain_index import shipped_path


@pytest.mark.parametrize("command", ["evaluate --brain", "train --resume", "play --brain"])
@pytest.mark.parametrize(
    ("brain", "trained", "level", "mode"),
    [("escort-memas-e", "escort", "meadow", "siege"), ("memas-e", "siege", "caravan", "escort")],
)
def test_a_brain_for_the_other_mode_is_refused(run, command, brain, trained, level, mode):
    Path("mine.npz").write_bytes(shipped_path(brain).read_bytes())
    status, _, err = run(f"{command} mine.npz --level {level}")
    assert status == 1
    assert f"mine.npz was trained for {trained} mode, but {level} is a level for {mode} mode" in err


def test_the_experiment_sets_every_kind_of_raiders_against_every_defender(run):
    assert run("experiment escort --runs 2 --trials 3 --jobs 1 --out found").status == 0
    [defenders], [teachers] = (Path("found").rglob(f"*{name}.csv") for name in ("defenders", "teachers"))
    rows = list(csv.DictReader(defenders.read_text().splitlines()))
    assert len({(row["teaching"], row["defender"]) for row in rows}) == 6 * len(Style)
    assert all(float(row["success"]) * 30 == pytest.approx(float(row["intruders"]), abs=1e-3) for row in rows)
    assert {"seal", "stones", "arrows"} <= set(teachers.read_text().splitlines()[0].split(","))
