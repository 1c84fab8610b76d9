from pathlib import Path

import pytest

from tests.storage.playing import GLADE

FAR = GLADE.replace("  , . , H , . 2\n", "  , . , , , . ,\n" * 9 + "  , . , H , . ,\n").replace("2\n", ",\n")


def check(run, text, intruders, wave):
    text = text.replace("intruders: 500", f"intruders: {intruders}")
    Path("a.yaml").write_text(text.replace("raiders: 8, repeat: 3, gap: 15", wave))
    return run("levels check a.yaml")


@pytest.mark.parametrize(
    ("text", "intruders", "wave", "cause"),
    [
        (GLADE, 25, "raiders: 8, repeat: 3, gap: 40", "its waves have 24 raiders in all"),
        (
            FAR,
            5,
            "raiders: 30, cavalry: 0, gap: 12",
            "at most 0 raiders can reach the house before the match ends",
        ),
    ],
    ids=["by count", "by time"],
)
def test_a_level_that_cannot_be_lost_is_refused_with_the_cause(run, text, intruders, wave, cause):
    status, _, err = check(run, text, intruders, wave)
    assert status == 1 and "cannot be lost" in err and cause in " ".join(err.split())
    assert run("evaluate --brain rush --level a.yaml --matches 1 --json").json["intruders"] < intruders


def test_one_that_can_just_be_lost_passes(run):
    assert check(run, GLADE, 24, "raiders: 8, repeat: 3, gap: 40").status == 0
    assert check(run, FAR, 30, "raiders: 30, cavalry: 0, gap: 60").status == 0


def test_a_wave_may_grow_to_the_limit_but_not_past_it(run):
    assert check(run, GLADE, 5, "raiders: 900, repeat: 3, growth: 50").status == 0
    status, _, err = check(run, GLADE, 5, "raiders: 901, repeat: 3, growth: 50")
    assert status == 1 and "line 15" in err and "grows to 1,001 raiders" in err
