import shutil

import pytest
from arcade import key

from homeland_defense.content.rule_set import shipped_rules
from homeland_defense.content.rules import Role
from homeland_defense.storage import brain_index, levels
from homeland_defense.storage.brains import load_brain
from homeland_defense.storage.folders import home
from homeland_defense.storage.matches import MatchResult, store_match
from homeland_defense.storage.rivals import Rival
from homeland_defense.storage.settings import SettingsFile
from homeland_defense.ui.menus.title import TitleScreen
from homeland_defense.ui.words import most_intruders
from memas_core.config import Teaching


@pytest.fixture(autouse=True)
def _at_the_title(game):
    game.show(TitleScreen())


def record(level, stars=0, felled=0):
    store_match(MatchResult(level, "memas-e", "memas-e", "veterans", 1, stars > 0, 0, felled, 3, 60.0, stars))


def save_brain(name):
    brain_index.own_folder().mkdir(parents=True, exist_ok=True)
    return shutil.copy(brain_index.shipped_path("memas-c"), brain_index.own_folder() / f"{name}.npz")


@pytest.mark.parametrize(
    "way",
    [
        ["Play the Meadow"],
        ["Campaign"],
        ["Campaign", "Perks"],
        ["Campaign", "All levels"],
        ["Challenge"],
        ["Escort"],
        ["History"],
        ["Barracks"],
        ["Barracks", "Train a new brain"],
        ["Bestiary"],
        ["Settings"],
    ],
    ids="/".join,
)
def test_a_menu_fits_a_narrow_window_and_escape_leads_home(game, way):
    game.resize(700, 600)
    for label in way:
        game.choose(label)
    game.draw()
    screen = game.window.ui.screen
    for label in game.labels:
        box = game.control(label).box
        assert screen.contains(box.x, box.y) and screen.contains(box.right, box.bottom), label
    game.press(*[key.ESCAPE] * len(way))
    assert "Quit" in game.labels


def test_the_terms_shown_for_stars_are_the_levels_own():
    for level in map(levels.shipped, levels.SHIPPED):
        for stars in (1, 2, 3):
            most = most_intruders(level, stars)
            assert level.stars_for(most) >= stars > level.stars_for(most + 1)


def test_endless_lists_the_best_scores_first(game):
    for felled in (120, 987):
        record(levels.ENDLESS, felled=felled)
    game.click("Campaign")
    game.click("All levels")
    assert "best 987" in game.text
    game.click(levels.shipped(levels.ENDLESS).title)
    assert game.text.index("987") < game.text.index("120")


def test_a_broken_level_shows_its_error_and_harms_no_other(game):
    levels.own_folder().mkdir(parents=True)
    (levels.own_folder() / "bad.yaml").write_text("titel: Oops")
    for name in ("mine", "other"):
        shutil.copy(levels.shipped_levels() / "meadow.yaml", levels.own_folder() / f"{name}.yaml")
    for label in ("Campaign", "All levels", "bad.yaml"):
        game.click(label)
    assert "titel" in game.screen.dialog.message
    for label in ("OK", "other.yaml"):
        game.click(label)
    assert "To battle" in game.labels


def test_the_bestiary_reads_the_rules(game):
    game.click("Bestiary")
    rules, text = shipped_rules(), ""
    for _ in rules.weapons[::6]:
        text += game.text
        game.click("Next page")
    for body in rules.raiders.values():
        assert body.title in text and body.blurb in text
    for arms in rules.towers.values():
        card = text.partition(f"{arms.price or 'free'} {arms.title} ")[2]
        assert card.startswith(arms.blurb)
        odds = " ".join(f"{arms.kills.get(kind, 0):.0%}" for kind in rules.raiders)
        if arms.role == Role.TOWER:
            facts = card.partition("RELOAD ")[2]
            assert facts.startswith(f"{arms.reload:g} s AMBUSH {arms.ambush_reload:.1f} s {odds}")
        elif arms.role == Role.PALISADE:
            assert "%" not in card.partition("DECOY")[0]


def test_the_barracks_notice_brains_saved_meanwhile_damaged_or_not(game):
    game.click("Barracks")
    save_brain("fresh")
    (brain_index.own_folder() / "torn.npz").write_bytes(b"PK")
    game.advance(1, step=0.5)
    game.click("fresh.npz")
    assert "Field it" in game.labels
    game.click("torn.npz")
    assert "Cannot read the brain" in game.text
    assert "Field it" not in game.labels


def test_the_barracks_name_a_brains_best_raider(game):
    roll = load_brain(brain_index.shipped_path("memas-e")).warband.roll()
    best = max(roll, key=lambda raider: raider.wins / raider.raids)
    game.click("Barracks")
    game.click("Raiders")
    game.wait_until(lambda: "Calling the roll" not in game.text)
    assert f"{best.name} {best.wins / best.raids:.0%} {best.memes:,}" in game.text


def test_renaming_refuses_a_taken_name_and_keeps_what_was_typed(game):
    save_brain("old")
    for label in ("Barracks", "old.npz", "Rename"):
        game.choose(label)
    game.type("memas-e", erase=3)
    game.press(key.ENTER)
    assert "is taken" in game.text
    game.press(key.SPACE)
    game.type(" élite")
    game.press(key.ENTER)
    assert [path.name for path in brain_index.own_folder().iterdir()] == ["memas-e élite.npz"]


def test_deleting_asks_first_and_spares_shipped_brains(game):
    path = save_brain("doomed")
    game.click("Barracks")
    assert "Delete" not in game.labels
    game.click("doomed.npz")
    game.click("Delete")
    game.press(key.ENTER)
    assert path.exists()
    game.click("Delete")
    game.click("Delete it")
    assert not path.exists()
    assert "doomed" not in game.text


def test_leaving_a_training_asks_first_and_saves_nothing(game):
    for label in ("Barracks", "Train a new brain", "10,000", "Start training"):
        game.click(label)
    game.advance()
    game.press(key.ESCAPE)
    game.click("Stop training")
    assert "Train a new brain" in game.labels
    assert not brain_index.own_folder().exists()


def test_settings_and_last_choices_persist(game):
    game.click("Settings")
    game.click("Music", across=0.25)
    game.tab_to("Effects")
    game.press(key.LEFT, key.LEFT, key.ESCAPE)
    settings = SettingsFile().settings
    assert (settings.music_volume, settings.effects_volume) == (0.25, 0.7)
    for label in ("Play the Meadow", "MeMAS-C", "Warlords", "To battle"):
        game.click(label)
    settings = SettingsFile().settings
    assert (settings.opponent, settings.difficulty) == ("memas-c", "warlords")


def test_a_damaged_rival_is_set_aside_and_the_player_is_told_where(game):
    path = Rival(Teaching.MEMAS_E).path
    path.parent.mkdir(parents=True)
    path.write_bytes(b"damaged")
    game.click("Play the Meadow")
    (aside,) = path.parent.iterdir()
    assert aside.read_bytes() == b"damaged" and aside.name in game.screen.dialog.message
    for label in ("OK", "Rival"):
        game.click(label)
    assert "It has yet to meet you" in game.text and "Reset" not in game.labels


def test_trouble_with_the_settings_file_is_shown(game):
    home().mkdir(exist_ok=True)
    (home() / "settings.yaml").write_text("{")
    game.window.load_settings()
    game.show(TitleScreen())
    assert "was damaged" in game.text
    (home() / "settings.yaml").mkdir()
    for label in ("OK", "Settings", "Music", "Back"):
        game.click(label)
    assert "could not be saved" in game.text


def test_the_title_stands_still_once_motion_is_reduced(game):
    def moves():
        before = game.picture().tobytes()
        game.window._dispatch_updates(0.2)  # what pyglet's clock calls
        return game.picture().tobytes() != before

    assert moves()
    game.click("Settings")
    game.click("Reduce motion")
    game.press(key.ESCAPE)
    assert not moves()
    assert SettingsFile().settings.reduced_motion
