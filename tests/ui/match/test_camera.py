import arcade
import numpy as np
import pytest
from arcade import key

ARROW = "Arrow Tower"


def settle(game, siege):
    field = siege.screen.field
    game.advance(0.6, step=0.1)
    game.wait_until(lambda: game.draw() or field.backdrop.is_sharp(field.camera), patience=30)


def crispness(game):
    """How sharply the picture changes from pixel to pixel, at its edges, away from the panels."""
    grey = np.array(game.picture().convert("L").crop((100, 200, 900, 560)), float)
    return np.quantile(abs(np.diff(grey)), 0.99)


def test_the_wheel_zooms_about_the_pointer_sharpens_and_clicks_still_hit(game, siege):
    game.press(key.SPACE)
    whole, pointer = siege.screen.layout.projection, siege.over((2, 5))
    game.send("on_mouse_scroll", *pointer, 0, 30)
    game.send("on_update", 1.0)
    stretched = crispness(game)
    assert siege.screen.layout.projection.scale > 1.99 * whole.scale
    assert siege.over((2, 5)) == pytest.approx(pointer, abs=1)
    settle(game, siege)
    assert crispness(game) > 1.25 * stretched
    siege.build(ARROW, (2, 6))
    assert list(siege.towers) == [(2, 6)]

    game.press(*[key.MINUS] * 5)
    settle(game, siege)
    assert siege.screen.layout.projection == whole


def test_a_drag_pans_without_cancelling_and_stops_at_the_edge(game, siege):
    game.press(key.EQUAL, key.EQUAL)
    game.advance(1, step=0.25)
    game.click(ARROW)
    (x, y), right = siege.over((4, 4)), arcade.MOUSE_BUTTON_RIGHT
    game.send("on_mouse_press", x, y, right, 0)
    game.send("on_mouse_drag", x + 60, y - 40, 60, -40, right, 0)
    game.send("on_mouse_release", x + 60, y - 40, right, 0)
    assert siege.over((4, 4)) == pytest.approx((x + 60, y - 40), abs=1)
    assert siege.screen.session.armed is not None
    game.click_at(x, y, right)
    assert siege.screen.session.armed is None

    game.send("on_key_press", key.J, 0)
    game.advance(5, step=0.25)
    assert siege.screen.field.camera.shown.left == 0


def test_the_view_follows_a_plot_that_is_chosen_by_keys(game, siege):
    game.send("on_mouse_scroll", *siege.over((7, 1)), 0, 30)
    game.advance(1, step=0.25)
    game.press(*[key.UP] * 4, *[key.RIGHT] * 4)
    assert siege.screen.session.selected == (1, 7)
    assert not siege.screen.controls.cover(*game.window.ui.from_window(*siege.over((1, 7))))
    assert 0 < siege.over((1, 7))[0] < 1280


@pytest.mark.parametrize("reduced", [False, True])
def test_with_reduced_motion_an_idle_field_stands_still(game, siege, reduced):
    game.window.settings.reduced_motion = reduced
    siege.wait_for(lambda: siege.screen.outlook.lanes)
    pictures = []
    for _ in range(2):
        siege.wait(0.7)
        pictures.append(game.picture().crop((330, 150, 1000, 600)))
    assert (pictures[0] == pictures[1]) == reduced
