import csv
import json
import re
from pathlib import Path
from typing import get_args

import pytest
from matplotlib.figure import Figure
from PIL import Image

from homeland_defense.cli.experiment import Name
from memas_core.experiments.folder import LEDGER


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


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("mines", "minefield"),
        ("minefield --runs 0", "--runs"),
        ("minefield --trials 1000000", "--trials"),
        ("minefield --out glade.yaml", "glade.yaml is a file"),
        ("minefield --scheduler=", "address is empty"),
        ("minefield --scheduler= --jobs 2", "--jobs cannot go with --scheduler"),
    ],
)
def test_a_mistake_is_named(run, arguments, cause):
    outcome = run(f"experiment {arguments}")
    assert outcome.status != 0 and cause in outcome.err
    assert not Path("results").exists()
