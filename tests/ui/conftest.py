"""The real window, driven through its own event dispatch."""

import os
import time

import pytest

if not os.environ.get("CI"):
    pytest.importorskip("arcade", reason="no window: the OpenGL libraries are missing", exc_type=ImportError)

import arcade
import pyglet
from arcade import key

from homeland_defense.storage import levels
from homeland_defense.storage.folders import HOME_VARIABLE
from homeland_defense.ui.menus.title import TitleScreen
from homeland_defense.ui.screens import SCREENS
from homeland_defense.ui.shell.window import GameWindow

FRAME = 1 / 60
SKIRMISH = """
title: Skirmish
intruders: 50
first_wave: 1
map: |
  , 1 1 1 ,
  . , , , .
  . , H , .
  . , , , .
  , . . . ,
waves: [{raiders: 6, gap: 14}]
"""


class Driver:
    """Does what a person at the window can do, finding controls by their labels."""

    def __init__(self, window):
        self.window = window

    @property
    def screen(self):
        return self.window.current_view

    @property
    def labels(self):
        return [control.label for control in self.screen.refresh().usable]

    @property
    def text(self):
        """All the text on the screen, as one line."""
        self.screen.refresh()
        return " ".join(self.window.ui.texts)

    def send(self, event, *arguments):
        # Outside its own loop pyglet queues a window's events; the second call delivers them.
        # The desktop's own events are never fetched, since a change of focus would pause the match.
        self.window.dispatch_event(event, *arguments)
        self.window.dispatch_pending_events()
        pyglet.app.platform_event_loop.dispatch_posted_events()  # or sounds that have ended would pile up
        self.window.catch_up(wait=True)

    def show(self, screen):
        self.window.show_view(screen)
        self.draw()

    def draw(self):
        self.send("on_draw")

    def advance(self, seconds=FRAME, step=FRAME):
        """Let time pass, then draw once."""
        for _ in range(max(1, round(seconds / step))):
            self.send("on_update", step)
        self.draw()

    def wait_until(self, condition, patience=180):
        """Keep the window running while another process or thread works."""
        deadline = time.monotonic() + patience
        while not condition():
            assert time.monotonic() < deadline, f"still waiting at: {self.text}"
            self.send("on_update", FRAME)
            time.sleep(FRAME)
        self.draw()

    def control(self, label):
        found = [control for control in self.screen.refresh().all if control.label == label]
        assert len(found) == 1, f"{len(found)} controls are labelled {label!r} among {self.labels}"
        return found[0]

    def move_to(self, x, y):
        self.send("on_mouse_motion", x, y, 0, 0)

    def click_at(self, x, y, button=arcade.MOUSE_BUTTON_LEFT):
        self.move_to(x, y)
        self.send("on_mouse_press", x, y, button, 0)
        self.send("on_mouse_release", x, y, button, 0)

    def click(self, label, across=0.5):
        box = self.control(label).box
        self.click_at(*self.window.ui.to_window(box.x + box.width * across, box.center_y))

    def press(self, *symbols, modifiers=0):
        for symbol in symbols:
            self.send("on_key_press", symbol, modifiers)
            self.send("on_key_release", symbol, modifiers)

    def tab_to(self, label):
        self.control(label)
        for _ in self.labels:
            if self.screen.controls.focus != label:
                self.press(key.TAB)
        assert self.screen.controls.focus == label

    def choose(self, label):
        """Press a control with the keyboard alone."""
        self.tab_to(label)
        self.press(key.ENTER)

    def type(self, text, erase=0):
        for _ in range(erase):
            self.send("on_text_motion", key.MOTION_BACKSPACE)
        for letter in text:
            self.send("on_text", letter)

    def resize(self, width, height):
        self.window.set_size(width, height)
        self.send("on_resize", width, height)
        self.window.flip()  # the drawing surface takes its new size at the next swap
        self.draw()

    def open_own_level(self, menu, file, text):
        levels.own_folder().mkdir(parents=True)
        (levels.own_folder() / file).write_text(text)
        self.show(TitleScreen())
        if menu == "Campaign":  # past the map of the war, so that one Escape leads back to the title
            self.screen.open("levels")
            self.draw()
        else:
            self.click(menu)
        self.click(file)

    def enter_match(self):
        self.wait_until(lambda: hasattr(self.screen, "match"))
        return self.screen.match

    def play_out(self):
        """Let the match run to its end, with no orders."""
        match = self.enter_match()
        while not match.over:
            tick = match.tick
            self.advance(20, step=0.1)
            assert match.tick > tick, f"the match stands still at: {self.text}"
        self.advance(5, step=0.1)
        self.draw()  # the debrief's page follows its outcome
        return match

    def picture(self):
        self.draw()
        return arcade.get_image().convert("RGB")


@pytest.fixture(scope="session")
def _window(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(HOME_VARIABLE, str(tmp_path_factory.mktemp("home")))
        try:
            window = GameWindow(SCREENS)
        except Exception as error:
            if os.environ.get("CI"):
                raise
            pytest.skip(f"no window: it needs a display and OpenGL 3.3 ({error!r})")
    yield window
    window.close()


@pytest.fixture
def game(_window, tmp_path, monkeypatch):
    """The window at 1280×720, with an empty data folder whose name has spaces and non-Latin letters."""
    monkeypatch.setenv(HOME_VARIABLE, str(tmp_path / "мой дом 家"))
    _window.load_settings()
    driver = Driver(_window)
    if _window.get_size() != (1280, 720):
        driver.resize(1280, 720)
    yield driver
    _window.hide_view()
    _window.io_thread.report(wait=True)
    _window.alerts.clear()
    _window.audio.stop_music()


@pytest.fixture
def skirmish(game):
    """At the choice of opponent for a level of the player's own, which is won in a few seconds."""
    game.open_own_level("Campaign", "skirmish.yaml", SKIRMISH)
