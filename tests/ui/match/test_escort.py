import arcade
import numpy as np
import pytest
from arcade import key

from homeland_defense.content.level import Level
from homeland_defense.content.rule_set import shipped_rules
from homeland_defense.match.minds import read_mind
from homeland_defense.sim.state.villagers import villager_name

COMMON = {
    "title": "Common",
    "mode": "escort",
    "captives": 3,
    "newcomers": 0,
    "gold": {"start": 900},
    "first_wave": 20,
    "waves": [{"villagers": 3, "gates": [1], "raiders": 3, "cavalry": 0, "spread": 2, "gap": 90}],
    "map": """
        , , , , , , , 2 2
        1 . . . . , , , ,
        1 . . . . , H , ,
        1 . . . . , , , ,
        , ~ . . , , , , ,
    """,
}


@pytest.fixture
def escort(begin):
    return begin(Level.model_validate(COMMON))


def ends(escort):
    """The plot at which each villager's orders end."""
    return [(y // 3, x // 3) for x, y in (escort.match.way_of(who)[-1] for who in range(3))]


def on_villager(escort, who):
    return escort.point(*escort.screen.field.villagers.place(who), 0.3)


def test_a_click_chooses_one_villager_and_the_next_sends_it(game, escort):
    before = ends(escort)
    game.click_at(*on_villager(escort, 1))
    assert villager_name(1) in game.text
    escort.click_plot((4, 1))
    assert "Nobody can walk there" in game.text
    escort.click_plot((3, 3))
    assert ends(escort) == [before[0], (3, 3), before[2]]
    escort.click_plot((1, 2))  # it has been let go, so this picks the plot
    assert f"Build {shipped_rules().weapon('arrow').arms.title} here" in game.labels


def test_a_drag_chooses_those_in_the_box_and_the_house_is_home(game, escort):
    before = ends(escort)
    (x, y), (to_x, to_y) = on_villager(escort, 0), on_villager(escort, 1)
    game.send("on_mouse_press", x + 20, y + 20, arcade.MOUSE_BUTTON_LEFT, 0)
    game.send("on_mouse_drag", to_x - 5, to_y, 0, 0, arcade.MOUSE_BUTTON_LEFT, 0)
    game.draw()
    game.send("on_mouse_release", to_x - 5, to_y, arcade.MOUSE_BUTTON_LEFT, 0)
    game.click_at(*escort.over((1, 3)), arcade.MOUSE_BUTTON_RIGHT)
    assert ends(escort) == [(1, 3), (1, 3), before[2]]

    game.click_at(*escort.point(6.5, 2.5, 1.1))  # the roof
    distance = escort.match.state.field.cells["distance"].reshape(15, 27)
    assert [distance[escort.match.way_of(who)[-1][::-1]] == 0 for who in range(3)] == [True, True, False]


def test_the_keyboard_alone_leads_by_way_of_stops_and_halts(game, escort):
    game.press(key.A, key.RIGHT, key.RIGHT, key.UP, key.ENTER, key.DOWN, key.DOWN)
    game.press(key.ENTER, modifiers=key.MOD_SHIFT)
    assert ends(escort) == [(3, 2)] * 3
    assert (1, 2) in [(y // 3, x // 3) for x, y in escort.match.way_of(2)]

    game.press(key.ESCAPE, key.V, key.V, key.N)
    escort.wait(1)
    game.press(key.X)
    assert [len(escort.match.way_of(who)) > 1 for who in range(3)] == [True, False, True]
    escort.wait(2)
    assert "Awaiting orders" in game.text


def test_villagers_left_standing_are_caught_and_the_match_is_lost(game, escort):
    game.press(key.N)
    escort.wait_for(lambda: escort.match.intruders)
    assert " is caught" in game.text
    escort.wait_for(lambda: escort.match.over)
    escort.wait(0.5)
    assert "Too many were caught" in game.text


def test_a_hunters_mind_names_its_quarry(game, escort):
    game.press(key.H, key.N)
    escort.wait_for(lambda: (escort.match.crowd().quarry >= 0).any())
    crowd = escort.match.crowd()
    hunter = int(crowd.raider[crowd.quarry.argmax()])
    while escort.screen.session.watched != hunter:
        game.press(key.M)
    game.draw()
    mind = read_mind(escort.match, hunter)
    assert mind.hunt.title in game.text
    assert mind.reason in game.text


def test_a_health_bar_shortens_with_its_raiders_health(game, escort):
    game.press(key.N)
    escort.wait(3)
    game.press(key.SPACE)

    def red():
        return np.count_nonzero((abs(np.asarray(game.picture(), int) - (255, 90, 107)) < 6).all(axis=2))

    full = red()
    escort.match.state.world.raiders["health"] //= 2
    assert red() == pytest.approx(full / 2, rel=0.2)
    assert full > 50
