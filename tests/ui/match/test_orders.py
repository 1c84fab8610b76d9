import arcade
import pytest
from arcade import key

from homeland_defense.content.rule_set import shipped_rules
from homeland_defense.content.rules import Priority

ARROW, STONE = shipped_rules().weapon("arrow").arms.title, shipped_rules().weapon("stone").arms.title
BUILT = shipped_rules().build_seconds + 0.2


def test_the_mouse_alone_builds_aims_upgrades_and_sells(game, siege):
    siege.build(ARROW, (2, 2))
    siege.click_plot((6, 5))
    game.click(f"Build {STONE} here")
    assert {plot: tower.weapon for plot, tower in siege.towers.items()} == {
        (2, 2): shipped_rules().weapon("arrow"),
        (6, 5): shipped_rules().weapon("stone"),
    }

    siege.wait(BUILT)
    game.click("Last")
    game.click(shipped_rules().weapon("scatter").arms.title)
    assert (siege.towers[6, 5].weapon, siege.towers[6, 5].priority) == (
        shipped_rules().weapon("scatter"),
        Priority.LAST,
    )

    gold = siege.match.gold
    game.click("Sell")
    assert list(siege.towers) == [(2, 2)]
    assert siege.match.gold > gold


def test_the_keyboard_alone_builds_aims_upgrades_and_sells(game, siege):
    game.press(key.UP, key.KEY_1, key.DOWN, key.KEY_2)  # the second arrow leaps the yard
    assert {plot: tower.weapon for plot, tower in siege.towers.items()} == {
        (2, 4): shipped_rules().weapon("arrow"),
        (6, 4): shipped_rules().weapon("stone"),
    }

    siege.wait(BUILT)
    game.press(key.S, key.UP, key.T, key.W)
    assert [(t.plot, t.weapon, t.priority) for t in siege.towers.values()] == [
        ((2, 4), shipped_rules().weapon("ballista"), Priority.FIRST)
    ]


def test_a_tower_in_hand_is_placed_with_enter(game, siege):
    game.press(key.KEY_2, key.LEFT, key.ENTER)
    assert siege.towers[4, 2].weapon == shipped_rules().weapon("stone")


def test_building_and_undoing_work_while_paused(game, siege):
    gold = siege.match.gold
    game.click("Pause")
    siege.build(ARROW, (2, 2), (6, 6))
    siege.wait(5)
    game.click("Undo")
    assert list(siege.towers) == [(2, 2)]
    game.press(key.Z)
    assert (siege.towers, siege.match.gold, siege.match.tick) == ({}, gold, 0)


def test_refusals_say_why(game, begin):
    siege = begin(gold={"start": 3 * shipped_rules().weapon("arrow").arms.price, "per_minute": 0})
    siege.build(ARROW, (7, 7))
    assert "Nothing can be built there" in game.text
    siege.click_plot((2, 2))  # the tower is still in hand
    siege.build(ARROW, (2, 2))
    assert "Something stands there" in game.text
    siege.click_plot((6, 2))
    siege.build(STONE, (2, 6))
    assert f"you need {shipped_rules().weapon('stone').arms.price - siege.match.gold} more" in game.text

    siege.wait(BUILT)
    game.press(key.ESCAPE, key.Z)
    assert "Nothing to undo" in game.text
    game.press(key.S)
    assert "Select a tower first" in game.text
    for plot in ((2, 2), (6, 2)):
        siege.click_plot(plot)
        game.press(key.S)
    assert "No more towers can be sold this wave" in game.text
    assert list(siege.towers) == [(6, 2)]


def test_a_right_click_puts_the_tower_down(game, siege):
    game.click(ARROW)
    game.click_at(*siege.over((2, 2)), arcade.MOUSE_BUTTON_RIGHT)
    siege.click_plot((2, 2))
    assert not siege.towers


def test_a_click_on_a_towers_body_selects_it_and_the_plot_behind_can_still_be_seen_and_picked(game, siege):
    siege.build(ARROW, (2, 2))
    siege.wait(BUILT + 1)
    x, y = siege.point(2.5, 2.5, 1.12)  # on the teal roof
    solid = game.picture().getpixel((x - 8, 720 - y))
    siege.click_plot((1, 1))  # whose middle the tower hides
    assert siege.screen.session.selected == (2, 2)
    game.press(key.ESCAPE)
    game.move_to(*siege.point(1.15, 1.85))
    assert game.picture().getpixel((x - 8, 720 - y))[0] > solid[0] + 50
    siege.build(ARROW, (1, 1))
    assert (1, 1) in siege.towers


def test_the_preview_is_the_wave_that_an_early_call_brings(game, begin):
    siege = begin(waves=[{"raiders": 12, "cavalry": 75, "repeat": 2}])
    assert "WAVE 1 OF 2 in 0:20 From the north 9 cavalry 3 infantry" in game.text
    gold = siege.match.gold
    game.click("Call wave")
    assert siege.match.waves == 1
    assert siege.match.gold > gold
    assert f"+{siege.match.gold - gold} gold" in game.text


@pytest.mark.parametrize("size", [(1280, 720), (800, 900), (1700, 640)])
def test_clicks_land_on_the_plot_under_them_at_any_size(game, siege, size):
    game.resize(*size)
    corners = [(1, 1), (1, 7), (7, 1), (7, 6)]
    siege.build(ARROW, *corners)
    assert list(siege.towers) == corners
