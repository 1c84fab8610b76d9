from pathlib import Path

import pytest

from homeland_defense.defenders.styles import Style

SMALL = "evaluate --level glade.yaml --matches 3 --json"


@pytest.mark.parametrize("brain", ["memas-e", "MeMAS-C", "rush", "untrained"])
def test_json_has_the_promised_keys(run, brain):
    result = run(f"{SMALL} --brain {brain}").json
    assert result.keys() >= {
        "matches",
        "raids",
        "intruders",
        "defender_wins",
        "imitated",
        "stalled",
        "success",
    }
    assert result["success"].keys() == {"all", "cavalry", "infantry"}
    shares = [result["defender_wins"], result["imitated"], result["stalled"], *result["success"].values()]
    assert result["matches"] == 3 and all(0 <= share <= 1 for share in shares)
    assert result["raids"] == 3 * 8
    assert (result["imitated"] == 0) == (brain == "rush")


def test_the_same_seed_gives_the_same_result(run):
    one, again, other = (run(f"{SMALL} --brain memas-e --seed {seed}").json for seed in (1, 1, 2))
    assert one == again != other


def test_the_table_gives_success_by_kind(run):
    assert "cavalry" in run("evaluate --level glade.yaml --matches 1 --brain rush").out


@pytest.mark.parametrize(
    "options",
    [
        *(f"--brain untrained --defender {style.word}" for style in Style),
        "--brain rush",
        "--brain untrained --difficulty warlords",
    ],
)
def test_recorded_matches_are_those_that_were_measured(run, options):
    level = Path("glade.yaml")
    level.write_text(
        level.read_text().replace("intruders: 500", "intruders: 1")
    )  # they play on past the fall
    result = run(f"{SMALL} {options} --record tapes").json
    assert result == run(f"{SMALL} {options}").json
    verified = [run(f"replay {path} --verify --json").json for path in Path("tapes").glob("*.replay")]
    assert len(verified) == 3 and len(list(Path("tapes/warbands").iterdir())) == 1
    assert sum(replay["result"]["intruders"] for replay in verified) == pytest.approx(3 * result["intruders"])
