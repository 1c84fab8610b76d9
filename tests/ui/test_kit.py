import pytest
from arcade import key

from homeland_defense.ui.kit import Box, Choice, Dialog, theme
from homeland_defense.ui.kit.lettering import text_width, wrapped
from homeland_defense.ui.shell.screen import Screen


class Sample(Screen):
    def __init__(self):
        super().__init__()
        self.log = []
        self.volume = 0.5

    def compose(self, ui):
        ui.panel(Box(ui.stage.x + 20, ui.stage.y + 20, 600, 300))
        grid = [cell for row in Box(40, 40, 400, 120).rows(2, 20) for cell in row.columns(2, 20)]
        for name, cell in zip("ABCD", grid, strict=True):
            box = cell.moved(ui.stage.x, ui.stage.y)
            ui.button(
                name,
                box,
                lambda name=name: self.log.append(name),
                enabled=name != "D",
                hotkey=ord(name.lower()),
            )
        ui.slider("Volume", Box(40, 220, 400, 24), self.volume, lambda share: setattr(self, "volume", share))
        ui.rect(Box(ui.screen.right - 10, ui.screen.bottom - 10, 10, 10), theme.AMBER)

    def on_scene_press(self, x, y, button):
        self.log.append("scene")


@pytest.fixture
def sample(game):
    game.show(Sample())
    return game.screen


@pytest.mark.parametrize("size", [(1280, 720), (800, 700), (1200, 400)])
def test_clicks_and_drawing_follow_the_window_size(game, sample, size):
    game.resize(*size)
    game.click("B")
    assert sample.log == ["B"]
    assert game.picture().getpixel((size[0] - 2, size[1] - 2)) == theme.AMBER.rgb


def test_a_disabled_button_ignores_mouse_and_hotkey(game, sample):
    game.click("D")
    game.press(key.D, key.C)
    assert sample.log == ["C"]


def test_only_clicks_beside_the_panels_reach_the_scene(game, sample):
    game.click_at(600, 450)
    game.click_at(900, 100)
    assert sample.log == ["scene"]


def test_arrows_move_a_visible_focus(game, sample):
    before = game.picture()
    game.press(key.RIGHT, key.ENTER)
    assert game.picture() != before
    game.press(key.LEFT, key.DOWN, key.SPACE)
    assert sample.log == ["B", "C"]


def test_a_slider_takes_mouse_and_keys(game, sample):
    game.click("Volume", across=0.25)
    game.press(key.RIGHT)
    assert sample.volume == 0.3


def test_a_dialog_blocks_the_screen_and_gives_the_focus_back(game, sample):
    game.tab_to("C")
    sample.ask(Dialog("Sure?", "Think.", (Choice("No"), Choice("Yes", lambda: sample.log.append("yes")))))
    game.press(key.A)
    game.click_at(100, 660)
    assert game.labels == ["No", "Yes"]
    game.choose("Yes")
    game.press(key.ENTER)
    assert sample.log == ["yes", "C"]


def test_a_full_atlas_is_emptied_and_drawing_goes_on(game):
    class Growing(Screen):
        size = 1500

        def compose(self, ui):
            ui.text("M", 0, 360, self.size, theme.WHITE)

    game.show(Growing())
    first = game.picture()
    for game.screen.size in [*range(1501, 1516), 1500]:
        game.draw()
    assert game.picture() == first


def test_wrapping_breaks_long_words_and_loses_nothing():
    text = "see " + "folder/" * 30 + " for more"
    lines = wrapped(text, 200, 15)
    assert all(text_width(line, 15) <= 200 for line in lines)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
