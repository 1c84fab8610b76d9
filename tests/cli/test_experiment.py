import csv
import json
import re
from pathlib import Path
from typing import get_args

import pytest
from matplotlib.figure import Figure
from PIL import Image

from homeland_defense.cli.experiment import Name
from memas_core.config import PAPER, Config
from memas_core.experiments.folder import LEDGER
from memas_core.minefield.task import SIX_TANKS, Fate
from memas_core.minefield.team import Team


def test_all_writes_every_table_figure_and_verdict(run, monkeypatch):
    # Saving twenty figures takes a long time, so they are only built here. The next test saves one.
    monkeypatch.setattr(Figure, "savefig", lambda figure, file, **_: file.write(bytes(len(figure.axes))))
    outcome = run("experiment all --runs 1 --trials 4 --jobs 1 --out found")
    assert outcome.status == 0, outcome.err
    summary, report = (
        json.loads(Path("found/summary.json").read_text()),
        Path("found/report.md").read_text("utf-8"),
    )
    assert [*summary["experiments"], "all"] == list(get_args(Name))
    for name, experiment in summary["experiments"].items():
        assert f"{name}: " in outcome.err
        for claim in experiment["claims"]:
            assert claim["claim"] in outcome.out
            assert f"| {name} | {claim['claim']} | {claim['published']} |" in report
            assert claim["verdict"] == claim["paper"]["verdict"] == "too close to call"
        for file in (Path("found", file) for file in experiment["files"]):
            assert file.stat().st_size > 0
            if file.suffix == ".csv":
                rows = list(csv.DictReader(file.read_text().splitlines()))
                assert {row["preset"] for row in rows} == {"default", "paper"}


def test_the_minefield_report_shows_its_figure_and_is_the_same_when_repeated(run):
    written = []
    for _ in range(2):
        assert run("experiment minefield --runs 2 --trials 30 --jobs 1").status == 0
        written.append(
            {path.name: path.read_bytes() for path in Path("results").iterdir() if path.name != LEDGER}
        )
    assert written[0] == written[1]
    [figure] = re.findall(r"!\[.*\]\((.*)\)", written[0]["report.md"].decode())
    with Image.open(Path("results", figure)) as image:
        assert image.width > 1000 and len(image.getcolors(2**24)) > 100
    assert written[0]["minefield-curves.pdf"].startswith(b"%PDF")


def rows_of(name):
    return list(csv.DictReader(Path("results", name).read_text().splitlines()))


def repeats(row, config, task=SIX_TANKS):
    fates = Team(task, config.but(teaching=row["teaching"]), int(row["seed"])).train(30)
    return float(row["success_throughout"]) == (fates == Fate.ARRIVED).mean()


def test_a_parameter_file_changes_our_defaults_alone_and_the_report_says_so(run, monkeypatch):
    monkeypatch.setattr(
        Figure, "savefig", lambda figure, file, **_: file.write(figure.get_suptitle().encode())
    )
    Path("mine.yaml").write_text("exploration: 0.1\nsearch: flat")
    assert run("experiment advice --runs 2 --trials 30 --jobs 1 --config mine.yaml").status == 0
    set_ups = {
        "default": (Config(exploration=0.1, search="flat"),),
        "paper": (PAPER, SIX_TANKS.but(reward="paper", mirror=False)),
    }
    assert [repeats(row, *set_ups[row["preset"]]) for row in rows_of("advice-runs.csv")] == [True] * 8
    for name in "report.md", "advice-curves.png":
        assert "search flat, exploration 0.1" in Path("results", name).read_text("utf-8")


def test_a_sweep_runs_judges_and_plots_each_value(run):
    Path("mine.yaml").write_text("exploration: 0.1")
    outcome = run("experiment advice --runs 2 --trials 30 --jobs 1 --config mine.yaml --sweep TD-rate=1,0.1,")
    assert outcome.status == 0, outcome.err
    rows = rows_of("advice-td_rate-runs.csv")
    assert [row["td_rate"] for row in rows] == ["0.1"] * 4 + ["1.0"] * 4
    assert all(repeats(row, Config(exploration=0.1, td_rate=row["td_rate"])) for row in rows)
    summary = json.loads(Path("results/summary.json").read_text())["experiments"]["advice-td_rate"]
    for condition in summary["conditions"]:
        success = condition["measures"]["success"]
        assert 0 <= success["low"] <= success["mean"] <= success["high"] <= 1
    assert "in the end (td_rate 0.1): " in outcome.out and "in the end (td_rate 1.0): " in outcome.out
    assert "](advice-td_rate-sweep.png)" in Path("results/report.md").read_text("utf-8")
    with Image.open("results/advice-td_rate-sweep.png") as image:
        assert len(image.getcolors(2**24)) > 100


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("mines", "minefield"),
        ("minefield --runs 0", "--runs"),
        ("minefield --trials 1000000", "--trials"),
        ("minefield --out glade.yaml", "glade.yaml is a file"),
        ("advice --jobs 1 --config glade.yaml", "unknown key"),
        ("advice --jobs 1 --sweep discount", "such as discount=0.1,0.5"),
        ("advice --jobs 1 --sweep discont=0.1,0.2", "Did you mean discount?"),
        ("advice --jobs 1 --sweep discount=0.1", "2 to 30 values"),
        ("advice --jobs 1 --sweep discount=0.1,2", "discount '2': Input should be less than 1"),
        ("advice --jobs 1 --sweep td_rate=1,0.5,1.0", "td_rate 1.0 twice"),
        ("advice --jobs 1 --sweep search=flat,fast", "flat, greedy, exact"),
        ("structure --jobs 1 --sweep search=flat,exact", "structure sets search itself"),
        ("minefield --scheduler=", "address is empty"),
        ("minefield --scheduler= --jobs 2", "--jobs cannot go with --scheduler"),
    ],
)
def test_a_mistake_is_named(run, arguments, cause):
    outcome = run(f"experiment {arguments}")
    assert outcome.status != 0 and cause in outcome.err
    assert not Path("results").exists()
