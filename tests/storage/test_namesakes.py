"""Levels and brains that share a name are never taken for each other."""

import shutil
from collections import Counter
from unicodedata import normalize

import pytest

from homeland_defense.errors import GameError
from homeland_defense.play.lineup import MYSTERY, OPPONENTS, Lineup
from homeland_defense.play.matches import result_of, start_match
from homeland_defense.play.recording import Recorder, resume
from homeland_defense.play.records import stars_on
from homeland_defense.replay import replays
from homeland_defense.replay.replay_file import read_header
from homeland_defense.storage import brain_index, levels
from homeland_defense.storage.brains import save_brain
from homeland_defense.storage.matches import store_match
from tests.storage.playing import GLADE, level_from, small_brain


def level_at(path, text=GLADE):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return levels.read_level(path)


def own_brain(name, seed=0):
    save_brain(small_brain(seed), path := brain_index.own_folder() / f"{name}.npz")
    return path


def left_unfinished(lineup):
    match = start_match(lineup)
    recorder = Recorder(match, lineup)
    match.advance(60)
    recorder.save()
    return recorder.path


def win(lineup, match, recorder):
    while not match.over:
        match.advance(100)
        match.take_events()
    store_match(result := result_of(lineup, match))
    recorder.finish(result)
    return replays.path_of(result.id)


@pytest.mark.parametrize("won", range(4))
def test_stars_go_to_one_file_and_stay_when_it_is_edited(tmp_path, home, won):
    files = [
        tmp_path / "a/level.yaml",
        tmp_path / "b/level.yaml",
        home / "levels/level.yaml",
        home / "levels/level.yml",
    ]
    found = [level_at(file, GLADE.replace("Glade", f"Glade {number}")) for number, file in enumerate(files)]
    win(*resume(left_unfinished(Lineup(found[won], brain=str(own_brain("wolf"))))))
    level_at(files[won], GLADE.replace("Glade", "Retitled").replace(". . . 2", ". ^ . 2", 1))
    assert [stars_on(levels.read_level(file)) for file in files] == [3 * (place == won) for place in range(4)]


def test_stars_and_unfinished_matches_move_with_the_data_folder(home, tmp_path, monkeypatch):
    path = left_unfinished(Lineup(level_at(home / "levels/glade.yaml")))
    monkeypatch.setenv("HOMELAND_DEFENSE_HOME", str(home.rename(tmp_path / "moved")))
    win(*resume(replays.folder() / path.name))
    assert stars_on(levels.find_level("glade")) == 3


def test_a_replay_that_can_be_shared_does_not_say_where_its_level_lies(tmp_path):
    path = left_unfinished(Lineup(level_at(tmp_path / "private/glade.yaml")))
    assert "private" in read_header(path).model_dump_json()
    for shared in replays.export(path), win(*resume(path)):
        assert "private" not in read_header(shared).model_dump_json()


def test_levels_whose_names_differ_in_case_are_each_found(home):
    for name in "Glen", "glen":
        level_at(home / f"levels/{name}.yaml", GLADE.replace("Glade", name))
    if len(levels.own_levels()) < 2:
        pytest.skip("this file system ignores case")
    assert [levels.find_level(name).title for name in ("Glen", "glen", "own/glen")] == [
        "Glen",
        "glen",
        "glen",
    ]
    with pytest.raises(GameError, match="could be own/Glen or own/glen"):
        levels.find_level("GLEN")


@pytest.mark.parametrize("name", ["wolf", "memas-e"])
def test_play_again_after_continuing_fields_the_same_brain_on_the_edited_level(tmp_path, name):
    own_brain(name, seed=0)
    save_brain(small_brain(1), file := tmp_path / f"{name}.npz")
    first = Lineup(level_at(tmp_path / "glade.yaml"), brain=str(file))
    continued, _, _ = resume(left_unfinished(first))
    file.unlink()
    level_at(tmp_path / "glade.yaml", GLADE.replace("500", "7"))
    again = continued.for_new_match(seed=2)
    match = start_match(again)
    assert match.warband.memes == small_brain(1).about.memes != small_brain(0).about.memes
    assert (again.brain_name, match.level.intruders) == (first.brain_name, 7)


@pytest.mark.parametrize("name", ["memas-e", "MeMAS-C", "rush", "rival"])
def test_a_saved_brain_with_a_reserved_name_is_fielded_as_itself(name):
    own_brain(name)
    listed = brain_index.list_brains()[-1]
    lineup = Lineup(level_from(), brain=listed.name)
    assert listed.name == lineup.brain_name == f"own/{name}"
    assert start_match(lineup).warband.memes == listed.about.memes
    assert brain_index.find_brain("memas-e") == brain_index.shipped_path("memas-e")
    brain_index.rename_brain(listed.name, "mine")
    assert brain_index.list_brains()[-1].name == "mine"


def test_brains_whose_names_differ_in_case_are_never_taken_for_each_other():
    upper, lower = own_brain("Wolf", 0), own_brain("wolf", 1)
    if upper.samefile(lower):
        pytest.skip("this file system ignores case")
    assert [brain_index.find_brain(name) for name in ("Wolf", "wolf")] == [upper, lower]
    with pytest.raises(GameError, match="is taken"):
        brain_index.rename_brain("wolf", "Wolf")
    with pytest.raises(GameError, match="Spell it exactly"):
        brain_index.delete_brain("WOLF")
    brain_index.delete_brain("wolf")
    assert small_brain(0).is_saved_in(upper) and not lower.exists()
    brain_index.rename_brain("wolf", "WOLF")
    assert brain_index.list_brains()[-1].name == "WOLF"


@pytest.mark.parametrize("name", ["İzmir", "अध्ययन", "cafe\u0301"])
def test_a_brain_or_a_level_can_be_named_in_any_script(name, home):
    shutil.copy(own_brain("wolf"), home / "brains/bear.npz")
    brain_index.rename_brain("wolf", name)
    level_at(home / f"levels/{name}.yaml")
    for typed in normalize("NFC", name), normalize("NFD", name):
        assert brain_index.find_brain(typed).stem == normalize("NFC", name)
        assert levels.find_level(typed).title == "Glade"
        with pytest.raises(GameError, match="is taken"):
            brain_index.rename_brain("bear", typed)


def test_the_seed_does_not_decide_who_mystery_is():
    lineup = Lineup(level_from(), alias=MYSTERY)
    drawn = Counter(lineup.for_new_match(seed=7).opponent for _ in range(2000))
    assert all(850 < drawn[opponent] < 1150 for opponent in OPPONENTS)  # chance fails once in 10**10 runs
