from homeland_defense.research.balance import plan_search
from homeland_defense.storage import levels

TINY = "--seeds 1 --matches 1 --generations 0 --jobs 1"


def test_every_table_sets_its_results_beside_targets(run, monkeypatch):
    monkeypatch.setattr(levels, "CAMPAIGN", ("homestead",))
    monkeypatch.setattr(plan_search, "MATCHES", (1, 1))
    monkeypatch.setattr(plan_search, "FINAL_MATCHES", 1)
    tables = run(f"balance {TINY} --json").json
    assert list(tables) == ["siege", "tiers", "ballistas", "campaign"]
    for table in tables.values():
        assert {len(row) for row in table["rows"]} == {len(table["headings"])}
        assert all(target.keys() == {"measure", "value", "goal", "met"} for target in table["targets"])
    (homestead,) = tables["campaign"]["rows"]
    assert homestead[:3] == ["homestead", str(levels.shipped("homestead").intruders), "24 (0%)"]


def test_a_table_prints_as_text(run):
    assert "wave 3 after" in run(f"balance Ballistas {TINY}").out
