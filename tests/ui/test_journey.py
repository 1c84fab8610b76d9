"""Whole visits: from the title, through a match, to what is stored."""

import gc
import shutil
import sqlite3
import weakref
from contextlib import closing

from arcade import key

from homeland_defense.play.lineup import Lineup, faction_name
from homeland_defense.storage import brain_index, levels
from homeland_defense.storage.brain_index import find_brain
from homeland_defense.storage.database import database_path
from homeland_defense.storage.rivals import Rival
from homeland_defense.ui.app import first_screen
from homeland_defense.ui.match.screen import MatchScreen
from homeland_defense.ui.menus.title import TitleScreen
from memas_core.config import Teaching


def stored(query):
    with closing(sqlite3.connect(database_path())) as database:
        return database.execute(query).fetchall()


def test_from_the_title_to_a_stored_rating_by_mouse(game):
    game.show(TitleScreen())
    for label in ("Play the Meadow", "MeMAS-C", "Recruits", "To battle"):
        game.click(label)
    match = game.play_out()
    assert "The house fell" in game.text
    pictures = set()
    for page in ("Intruders", "Routes", "Who taught whom"):
        game.click(page)
        pictures.add(game.picture().tobytes())
    assert len(pictures) == 3
    ((_, teacher), _), *_ = match.log.lessons().most_common(1)
    assert match.members[teacher].name in game.text
    for label in ("Continue", "routes 4", "intelligence 1", "intelligence 1", "human 2", "Save rating"):
        game.click(label)
    columns = "m.level, m.opponent, m.brain, m.difficulty, m.seed, won, routes, intelligence, human"
    assert stored(f"SELECT {columns} FROM matches m JOIN ratings USING (id)") == [
        ("meadow", "memas-c", "memas-c", "recruits", match.seed, 0, 4, None, 2)
    ]
    assert "Play the Meadow" in game.labels


def test_from_the_title_to_a_stored_rating_by_keyboard(game):
    game.show(TitleScreen())
    game.choose("Play the Meadow")
    game.press(key.ENTER)
    game.play_out()
    game.press(key.ENTER, key.KEY_5, key.RIGHT, key.ENTER, key.KEY_2, key.KEY_3, key.ENTER)
    assert stored("SELECT opponent, routes, intelligence, human FROM ratings") == [("memas-e", 5, 2, 3)]


def test_a_win_keeps_its_stars_though_the_rating_is_skipped(game, skirmish):
    game.click("To battle")
    game.play_out()
    assert "Victory" in game.text
    game.click("Continue")
    game.click("Skip")
    assert stored("SELECT level, stars FROM matches") == [("own/skirmish", 3)]
    assert stored("SELECT * FROM ratings") == []
    game.click("skirmish.yaml")
    assert game.text.count("WON") == 3


def test_the_rival_remembers_unless_frozen_and_can_be_reset(game, skirmish):
    rival = Rival(Teaching.MEMAS_E)
    game.click("Rival")
    game.click("To battle")
    game.play_out()
    game.click("Play again")
    game.play_out()
    assert rival.about.matches == 2
    for label in ("Continue", "Skip", "skirmish.yaml", "Rival", "Frozen"):
        game.click(label)
    assert "remembers 2 matches" in game.text
    game.click("To battle")
    game.play_out()
    assert rival.about.matches == 2
    for label in ("Continue", "Skip", "skirmish.yaml", "Rival", "Reset", "Keep it"):
        game.click(label)
    assert rival.path.exists()
    game.click("Reset")
    game.click("Reset it")
    assert not rival.path.exists()


def test_a_failed_save_says_so_and_a_second_try_saves_once(game, skirmish):
    game.click("Rival")
    game.click("To battle")
    database_path().mkdir(parents=True)
    game.play_out()
    assert "The match was not saved" in game.text
    database_path().rmdir()
    game.click("Try again")
    assert len(stored("SELECT * FROM matches")) == 1
    assert Rival(Teaching.MEMAS_E).about.matches == 1


def test_a_brain_trained_in_the_barracks_can_be_fielded(game):
    game.show(TitleScreen())
    for label in ("Barracks", "Train a new brain", "MeMAS-C", "300", "Start training"):
        game.choose(label)
    game.wait_until(lambda: "Start training" in game.labels or game.screen.dialog)
    assert "Saved as memas-c-1" in game.text
    about = brain_index.read_about(brain_index.find_brain("memas-c-1"))
    assert about.trials == 300
    assert f"cavalry {about.curve[-1][1][0]:.0%}" in game.text
    for label in ("Back", "Field it", "Meadow", "To battle"):
        game.choose(label)
    warband = game.enter_match().warband
    assert (warband.opponent, warband.memes) == (Teaching.MEMAS_C, about.memes)


def test_the_command_line_can_go_straight_to_a_seeded_match(game, monkeypatch):
    monkeypatch.setattr(game.window, "seed", 77)
    locked = levels.shipped(levels.CAMPAIGN[-1])
    game.show(first_screen(TitleScreen(), Lineup(locked, Teaching.MEMAS_C), chosen=True))
    match = game.enter_match()
    assert (match.level.name, match.seed, match.warband.opponent) == (locked.name, 77, Teaching.MEMAS_C)


def test_a_brain_that_cannot_be_read_leads_back_with_the_cause(game):
    game.show(first_screen(TitleScreen(), Lineup(levels.shipped("meadow"), brain="gone.npz"), chosen=True))
    game.wait_until(lambda: game.screen.dialog)
    assert "gone.npz" in game.text
    game.click("OK")
    assert "To battle" in game.labels


def test_the_mystery_opponent_is_named_only_after_the_guess(game, skirmish):
    seen = []
    for label in ("Mystery", "To battle"):
        game.click(label)
    seen.append(game.text)
    match = game.enter_match()
    while isinstance(game.screen, MatchScreen):
        seen.append(game.text)
        game.advance(3, step=0.1)
    for label in ("routes 4", "Save rating"):
        seen.append(game.text)
        game.click(label)
    assert not [text for text in seen if "memas" in text.lower()]
    game.click("MeMAS-C")
    opponent = match.warband.opponent
    assert f"It was the {faction_name(opponent)}" in game.text
    assert ("You guessed right" in game.text) == (opponent == Teaching.MEMAS_C)
    assert stored("SELECT opponent, blind, routes, guess FROM ratings") == [(opponent.word, 1, 4, "memas-c")]
    game.click("See the debrief")
    game.click("Continue")
    assert "skirmish.yaml" in game.labels


def test_play_again_takes_up_an_edit_to_the_level_and_the_stars_stay(game, skirmish):
    game.click("To battle")
    game.play_out()
    file = levels.own_folder() / "skirmish.yaml"
    file.write_text(file.read_text().replace("intruders: 50", "intruders: 1"))
    game.click("Play again")
    assert game.play_out().level.intruders == 1
    assert stored("SELECT level, stars FROM matches") == [("own/skirmish", 3), ("own/skirmish", 0)]


def test_old_matches_are_freed_without_waiting_for_the_collector(game, skirmish, request):
    gc.disable()
    request.addfinalizer(gc.enable)
    game.click("To battle")
    first = weakref.ref(game.play_out())
    for _ in range(2):
        game.click("Play again")
        game.play_out()
    assert first() is None


def test_the_top_bar_names_a_rival(game, skirmish):
    game.click("Rival")
    game.click("To battle")
    game.enter_match()
    assert "OPPONENT Free Clans rival" in game.text


def test_the_top_bar_names_a_saved_brain_in_the_match_and_in_its_replay(game, skirmish, tmp_path):
    brain = shutil.copy(find_brain("memas-e"), tmp_path / "Wolves.npz")
    game.screen.open("new match", Lineup(levels.find_level("skirmish"), brain=str(brain)))
    game.enter_match()
    assert "OPPONENT Wolves (Free Clans)" in game.text
    game.play_out()
    game.click("Watch")
    game.enter_match()
    assert "OPPONENT Wolves (Free Clans)" in game.text
