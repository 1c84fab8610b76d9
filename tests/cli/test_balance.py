import json
from pathlib import Path

import pytest
from PIL import Image

from homeland_defense.research.balance import campaign, plan_search, stalls, tables
from homeland_defense.storage import levels
from tests.sim.ridge import RIDGE

TINY = "--seeds 1 --matches 1 --generations 0 --jobs 1"


def test_every_table_sets_its_results_beside_targets(run, monkeypatch):
    monkeypatch.setattr(levels, "CAMPAIGN", ("homestead",))
    monkeypatch.setattr(campaign, "NEEDED_AT", {"arrow": "fords"})
    monkeypatch.setattr(stalls, "MAPS", 1)
    monkeypatch.setattr(tables, "TRIALS", 2)
    monkeypatch.setattr(plan_search, "MATCHES", (1, 1))
    monkeypatch.setattr(plan_search, "FINAL_MATCHES", 1)
    made = run(f"balance {TINY} --json").json
    assert list(made) == [
        "habit",
        "siege",
        "escort",
        "ballistas",
        "defence",
        "tiers",
        "stalls",
        "campaign",
        "pieces",
    ]
    for table in made.values():
        assert {len(row) for row in table["rows"]} == {len(table["headings"])}
        assert all(target.keys() == {"measure", "value", "goal", "met"} for target in table["targets"])
    (homestead,) = made["campaign"]["rows"]
    level = levels.shipped("homestead")
    assert homestead[:3] == ["homestead", f"{level.intruders} of {level.raids}", f"{level.raids} (0%)"]


def test_a_table_prints_as_text(run):
    assert "decoys" in run(f"balance Ballistas {TINY} --brain memas-c").out


@pytest.mark.parametrize(
    ("gold", "intruders", "verdict"),
    [
        (0, 5, "No scripted defender mostly wins"),
        (0, 500, "cannot be lost"),
        (5000, 9, "falls to one fixed plan"),
    ],
)
def test_an_author_is_told_what_is_wrong_with_a_level_and_shown_its_routes(
    run, monkeypatch, gold, intruders, verdict
):
    monkeypatch.setattr(plan_search, "MATCHES", (1, 1))
    monkeypatch.setattr(plan_search, "FINAL_MATCHES", 1)
    level = {"title": "Ridge", "map": RIDGE, "intruders": intruders, "gold": {"start": gold, "per_minute": 0}}
    Path("ridge.yaml").write_text(json.dumps(level | {"waves": [{"raiders": 10, "gap": 60, "cavalry": 100}]}))
    Path("ridge-routes.png").write_text("mine")
    assert verdict in " ".join(run(f"balance --level ridge.yaml {TINY}").out.split())
    assert Path("ridge-routes.png").read_text() == "mine" and Image.open("ridge-routes-2.png").width > 300
