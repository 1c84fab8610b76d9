from pathlib import Path

from homeland_defense.storage import levels
from homeland_defense.storage.brains import save_brain
from tests.storage.playing import GLADE, finished, small_brain

LOSABLE = GLADE.replace("intruders: 500", "intruders: 5")


def test_brains_are_listed_past_a_damaged_one(run, home):
    save_brain(small_brain(), home / "brains" / "Ærling [b].npz")
    (home / "brains" / "broken.npz").write_bytes(b"?")
    listed = run("brains list --json")
    assert {"memas-e", "memas-c", "Ærling [b]"} <= {brain["name"] for brain in listed.json["brains"]}
    assert "broken.npz" in listed.err
    assert "Ærling [b]" in run("brains list").out


def test_a_brain_shows_its_training_and_its_raiders(run, home):
    save_brain(small_brain(), home / "brains" / "mine.npz")
    shown = run("brains show MINE --json").json
    assert (shown["trials"], shown["raiders"], shown["opponent"]) == (12, 8, "memas-e")
    assert [raider["raids"] for raider in shown["roll"]] == small_brain().warband.raids.tolist()
    assert shown["roll"][0]["name"] in run("brains show mine").out


def test_every_shipped_level_passes_its_check(run, home):
    (home / "levels").mkdir(parents=True)
    (home / "levels" / "Glade.YML").write_text(LOSABLE)
    listing = run("levels list").out
    for name in (*levels.SHIPPED, "own/Glade"):
        assert name in listing and "can be played" in run(f"levels check {name}").out


def test_a_files_text_cannot_drive_the_terminal(run):
    Path("glade.yaml").write_text(LOSABLE.replace("Glade", r'"[red]\e[2J"'))
    assert run("levels check glade.yaml").out.startswith("[red]?[2J can be played")
    Path("glade.yaml").write_text(LOSABLE + r'"\e[2J": 1')
    assert "unknown key ?[2j" in run("levels check glade.yaml").err


def test_a_replay_is_verified_and_exported(run):
    path, match, _ = finished()
    assert "Saved" in run(f"replay {path} --export sent.replay").out
    assert "exists" in run(f"replay {path} --export sent.replay").err
    path.unlink()
    told = run("replay sent.replay --verify").out
    assert f"{match.intruders} intruders" in told and "Verified" in told
