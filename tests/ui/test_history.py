"""Recorded matches, from the menus."""

import shutil

import pytest
from arcade import key

from homeland_defense.play.lineup import Lineup
from homeland_defense.replay import replays
from homeland_defense.storage import levels
from homeland_defense.storage.folders import HOME_VARIABLE, home
from homeland_defense.storage.matches import stars_by_level
from homeland_defense.storage.rivals import Rival
from homeland_defense.ui.launch.loading import LoadingScreen
from homeland_defense.ui.menus.title import TitleScreen
from memas_core.config import Teaching
from tests.fingerprints import fingerprint


def leave_midway(game):
    """Returns the match as it was left."""
    match = game.enter_match()
    game.press(key.UP, key.KEY_1)
    game.advance(4, step=0.1)
    game.press(key.ESCAPE, key.ESCAPE)
    if "Save and leave" not in game.labels:
        game.press(key.ESCAPE)
    game.click("Save and leave")
    return match


def continue_from_the_title(game):
    game.show(TitleScreen())
    game.press(key.ENTER)
    return game.enter_match()


def to_the_history(game):
    game.show(TitleScreen())
    game.click("History")


@pytest.fixture
def played(game, skirmish):
    game.click("To battle")
    return game.play_out()


def watch_to_the_end(game):
    watched = game.enter_match()
    game.advance(20, step=0.1)
    return fingerprint(watched)


def test_the_debrief_and_the_history_show_the_match_as_it_was(game, played):
    game.click("Watch")
    assert watch_to_the_end(game) == fingerprint(played)
    for label in ("Leave", "Continue", "human 4", "Save rating", "Back", "History"):
        game.choose(label)
    assert "Skirmish Free Clans veterans" in game.text
    assert "HUMAN-LIKE 4 of 5" in game.text
    game.choose("Watch")
    assert watch_to_the_end(game) == fingerprint(played)


def test_a_replay_can_be_kept_and_deleting_it_spares_the_stars(game, played):
    to_the_history(game)
    game.click("Keep")
    assert [entry.kept for entry in replays.history()] == [True]
    game.click("Delete")
    game.click("Delete it")
    assert "Play a match" in game.text
    assert stars_by_level() == {"own/skirmish": 3}


@pytest.mark.parametrize("way", ["dropped", "from the data folder"])
def test_an_exported_replay_opens_on_another_machine(game, played, way, tmp_path, monkeypatch):
    to_the_history(game)
    game.click("Export")
    (file,) = (home() / "exports").iterdir()
    assert str(file) in game.screen.dialog.message
    monkeypatch.setenv(HOME_VARIABLE, str(tmp_path / "elsewhere"))
    game.show(TitleScreen())
    if way == "dropped":
        game.send("on_file_drop", 0, 0, [str(file)])
    else:
        home().mkdir()
        shutil.copy(file, home())
        for label in ("History", "Open a file", "Open"):
            game.click(label)
    assert watch_to_the_end(game) == fingerprint(played)
    assert [entry.kept for entry in replays.history()] == [True]
    assert stars_by_level() == {}


def test_a_dropped_file_that_is_no_replay_is_refused_by_name(game, tmp_path):
    (photo := tmp_path / "holiday.jpg").write_bytes(b"\xff\xd8")
    game.show(TitleScreen())
    game.send("on_file_drop", 0, 0, [str(photo)])
    game.wait_until(lambda: game.screen.dialog)
    assert "holiday.jpg" in game.screen.dialog.message


def test_a_match_that_was_left_goes_on_from_where_it_was(game, skirmish):
    for label in ("Mystery", "To battle"):
        game.click(label)
    left = leave_midway(game)
    to_the_history(game)
    game.click("Unfinished")
    assert "Mystery" in game.text and "memas" not in game.text.lower()
    assert fingerprint(continue_from_the_title(game)) == fingerprint(left)
    game.press(key.SPACE)
    game.play_out()
    assert "How did the mystery opponent fight?" in game.text
    assert (replays.unfinished(), replays.count()) == ([], 1)


def test_an_old_match_never_wipes_out_what_the_rival_has_learned_since(game, skirmish):
    for label in ("Rival", "To battle"):
        game.click(label)
    leave_midway(game)
    for label in ("To battle", "Start a new one"):
        game.click(label)
    game.play_out()
    memory = Rival(Teaching.MEMAS_E).path.read_bytes()
    continue_from_the_title(game)
    game.press(key.SPACE)
    game.play_out()
    assert "Your rival forgets this match" in game.text
    assert Rival(Teaching.MEMAS_E).path.read_bytes() == memory


def test_a_hosted_match_is_continued_from_its_own_file_and_stored_nowhere_else(game, skirmish, tmp_path):
    host, results = game.screen, []
    lineup = Lineup(levels.find_level("skirmish"), Teaching.MEMAS_C, seed=9, alias="Opponent A")

    def after(result, _match):
        results.append(result)
        host.go(host)

    game.show(LoadingScreen(host, lineup, after, tmp_path / "a.unfinished"))
    match = game.enter_match()
    game.advance(3, step=0.1)
    game.screen._on_quit()
    game.show(LoadingScreen(host, lineup, after, tmp_path / "a.unfinished"))
    assert fingerprint(game.enter_match()) == fingerprint(match)
    game.press(key.SPACE)
    game.play_out()
    assert [(result.seed, result.opponent, result.blind) for result in results] == [(9, "memas-c", True)]
    assert (replays.unfinished(), replays.count(), stars_by_level()) == ([], 0, {})


def test_the_barracks_train_against_the_players_matches_once_there_are_some(game, skirmish):
    choice, way = game.screen, ("Barracks", "Train against my matches")
    game.show(TitleScreen())
    for label in way:
        game.click(label)
    assert "You have finished no match yet" in game.text and "Start training" not in game.labels
    game.show(choice)
    game.click("To battle")
    game.play_out()
    game.show(TitleScreen())
    for label in (*way, "300", "Start training"):
        game.click(label)
    game.wait_until(lambda: "Start training" in game.labels or game.screen.dialog)
    game.click("Back")
    assert "Last trained on skirmish, against recorded play" in game.text
