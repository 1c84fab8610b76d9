"""Escorts, from the menus."""

import shutil

import pytest
from arcade import key

from homeland_defense.content.rule_set import shipped_rules
from homeland_defense.content.rules import Mode
from homeland_defense.storage import brain_index
from homeland_defense.storage.ratings import all_ratings
from homeland_defense.storage.rivals import Rival
from homeland_defense.ui.app import lineup_asked_for
from homeland_defense.ui.menus.title import TitleScreen
from memas_core.config import Teaching
from tests.storage.playing import LANE


@pytest.fixture
def lane(game):
    """At the choice of opponent for a short escort of the player's own."""
    game.open_own_level("Escort", "lane.yaml", LANE)


def test_from_the_title_through_an_escort_to_its_rating_and_its_rival(game, lane):
    assert "At most 5 villagers caught" in game.text
    game.click("Rival")
    game.click("To battle")
    match = game.play_out()
    assert "Too many lost" in game.text
    assert f"CAUGHT {match.intruders} / 6" in game.text
    game.click("Routes")
    assert "They caught" in game.text and "intruder" not in game.text.lower()
    game.click("Caught")
    assert "the escort fails" in game.text
    game.click("Continue")
    assert "How intelligently did they attack the villagers?" in game.text
    game.click("intelligence 5")
    game.click("Save rating")
    assert [(rated.mode, rated.intelligence) for rated in all_ratings()] == [("escort", 5)]
    assert [Rival(Teaching.MEMAS_E, mode).path.exists() for mode in Mode] == [False, True]


def test_a_brain_is_offered_only_the_levels_of_its_own_mode(game, lane):
    brain_index.own_folder().mkdir()
    shutil.copy(brain_index.shipped_path("memas-c"), brain_index.own_folder() / "besieger.npz")
    game.advance(1, step=0.5)
    game.click("Saved brain")
    assert "To battle" not in game.labels
    game.show(TitleScreen())
    for label in ("Barracks", "escort-memas-c", "Field it"):
        game.click(label)
    assert "lane.yaml" in game.labels and not {"Meadow", "Sieges"} & set(game.labels)
    game.press(key.ENTER, key.ENTER)
    warband = game.enter_match().warband
    assert (warband.mode, warband.opponent) == (Mode.ESCORT, Teaching.MEMAS_C)


def test_an_escorts_brain_on_the_command_line_brings_an_escort():
    assert lineup_asked_for(None, None, "escort-memas-c").level.mode == Mode.ESCORT


def test_the_bestiary_gives_an_escorts_wounds(game):
    game.show(TitleScreen())
    game.click("Bestiary")
    game.click("Escorts")
    wounds = shipped_rules().weapon("stone").arms.wounds
    assert " s {cavalry}% {infantry}% ".format(**wounds) in game.text.partition("Stone Thrower")[2]
