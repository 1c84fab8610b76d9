"""Keys that the player has chosen, and the other settings that reach into a match."""

from itertools import combinations

import pytest
from arcade import key

from homeland_defense.storage.folders import home
from homeland_defense.storage.settings import Settings, SettingsFile
from homeland_defense.ui.kit.keys import ACTIONS, Group, KeyMap, can_be_bound


def rebind(game, title, symbol):
    """From a match, and back to it."""
    game.press(key.ESCAPE)
    for label in ("Settings", "Change keys", title):
        game.click(label)
    game.press(symbol)
    said = game.text
    game.press(key.ESCAPE, key.ESCAPE, key.ESCAPE)
    return said


def test_no_two_actions_of_one_screen_have_the_same_default_key():
    keys, symbols = KeyMap(Settings()), list(filter(can_be_bound, range(0x10000)))
    pressed = {name: {symbol for symbol in symbols if keys.does(symbol, name)} for name in ACTIONS}
    assert [name for name in ACTIONS if len(pressed[name]) != len(ACTIONS[name].defaults.split())] == []
    for screen in (set(Group) - {Group.REPLAY}, {Group.REPLAY, Group.VIEW}):
        names = [name for name in ACTIONS if ACTIONS[name].group in screen]
        assert [(a, b) for a, b in combinations(names, 2) if pressed[a] & pressed[b]] == []


@pytest.mark.parametrize(("symbol", "cap"), [(key.F5, "F5"), (key.KEY_9, "9"), (key.COMMA, ",")])
def test_a_chosen_key_replaces_the_old_one_is_shown_and_is_kept(game, siege, symbol, cap):
    rebind(game, "Call the next wave early", symbol)
    game.window.load_settings()
    game.screen.refresh()
    assert cap in game.window.ui.texts
    game.press(key.ESCAPE)
    assert f"{cap} Call the next wave early" in game.text
    game.press(key.ESCAPE, key.N)
    siege.wait(0.3)
    assert siege.match.waves == 0
    game.press(symbol)
    siege.wait(0.3)
    assert siege.match.waves == 1


def test_a_key_that_was_in_use_is_taken_over_until_the_defaults_are_restored(game, siege):
    assert "“Change speed” has no key now." in rebind(game, "Pause", key.F)
    game.press(key.F)
    assert (siege.screen.session.paused, siege.screen.session.speed) == (True, 1)
    game.press(key.ESCAPE)
    for label in ("Settings", "Change keys", "Restore the defaults"):
        game.click(label)
    game.press(key.ESCAPE, key.ESCAPE, key.ESCAPE, key.F)
    assert siege.screen.session.speed == 2
    assert SettingsFile().settings.keys == {}


def test_the_interfaces_own_keys_cannot_be_chosen(game, siege):
    assert "That key cannot be used" in rebind(game, "Pause", key.TAB)
    assert game.window.settings.keys == {}


def test_keys_and_actions_that_this_release_does_not_know_are_passed_over(game):
    home().mkdir()
    (home() / "settings.yaml").write_text("keys: {fly: G, sell: NO_SUCH_KEY, undo: u}")
    game.window.load_settings()
    assert game.window.keys.worded("[sell] [undo]") == "S U"


def test_a_key_is_held_until_it_is_released_or_the_window_loses_the_focus(game, siege):
    for ending in (("on_key_release", key.J, 0), ("on_deactivate",)):
        game.send("on_key_press", key.J, 0)
        assert siege.screen.held("pan_left") and not siege.screen.held("pan_right")
        game.send(*ending)
        assert not siege.screen.held("pan_left")


def test_changing_speed_keeps_the_pause(game, siege):
    game.press(key.SPACE, key.F)
    game.click("4x")
    siege.wait(0.5)
    assert (siege.match.tick, siege.screen.session.speed) == (0, 4)


def test_a_smaller_interface_gives_the_field_more_room_and_clicks_still_land(game, siege):
    def plot_width():
        return siege.over((1, 2))[0] - siege.over((1, 1))[0]

    before = plot_width()
    game.press(key.ESCAPE)
    game.click("Settings")
    game.click("70%")
    game.press(key.ESCAPE, key.ESCAPE)
    game.draw()
    assert plot_width() > 1.05 * before
    game.press(key.KEY_1)
    siege.click_plot((1, 2))
    assert list(siege.towers) == [(1, 2)]
    assert SettingsFile().settings.interface_scale == 0.7
