"""The part of `try-wine` that plays: the game runs its own loop, and gets its keys and clicks from Windows.

Each `yield` gives the game frames until a condition holds. Screenshots go to the working folder.
"""

import ctypes
import time
from pathlib import Path

import arcade
import pyglet
from PIL import Image

from homeland_defense.storage.ratings import all_ratings
from homeland_defense.ui import app
from homeland_defense.ui.debrief.rating import RatingScreen
from homeland_defense.ui.kit import Face, lettering

LEVEL = """
title: 山谷 שלום قلعة
brief: 敵は北から来る。 हिन्दी Привет
gold: {start: 500}
intruders: 50
first_wave: 30
map: |
  , 1 1 1 1 1 ,
  . . . . . . .
  . . , , , . .
  . . , H , . .
  . . , , , . .
  , . . . . . ,
waves: [{raiders: 10, gap: 14}]
"""
PATIENCE = 300  # seconds for one step, which may have to compile
WM_KEYDOWN, WM_KEYUP, WM_LBUTTONDOWN, WM_LBUTTONUP = 0x100, 0x101, 0x201, 0x202
ENTER, UP = 0x0D, 0x26


def post(window, message, first, second):
    ctypes.windll.user32.PostMessageW(ctypes.c_void_p(window._hwnd), message, first, second)


def frames(count=3):
    for _ in range(count):
        yield lambda: True


def press(window, *keys):
    for code in keys:
        code = ord(code) if isinstance(code, str) else code
        post(window, WM_KEYDOWN, code, 1)
        post(window, WM_KEYUP, code, 1 | 1 << 30)
        yield from frames()


def click(window, label):
    """At the control's place in the screen's own pixels, which tries the scaling of the pointer."""

    def found():
        return [control for control in window.current_view.refresh().usable if control.label == label]

    yield found
    x, y = (round(units * window.ui.scale) for units in found()[0].box.center)
    for message in (WM_LBUTTONDOWN, WM_LBUTTONUP):
        ctypes.windll.user32.PostMessageW(ctypes.c_void_p(window._view_hwnd), message, 0, y << 16 | x)
    yield from frames()


def screenshot(window, name):
    window.current_view.on_draw()
    pixels = window.get_framebuffer_size()
    picture = Image.frombytes("RGB", pixels, window.ctx.screen.read(viewport=(0, 0, *pixels)))
    picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM).save(f"{name}.png")


def check_that_it_fits(window):
    (left, top), (width, height), screen = window.get_location(), window.get_framebuffer_size(), window.screen
    print(
        f"A window of {width}x{height} at {left},{top} on {screen.width}x{screen.height}, at {window.scale:.0%}"
    )
    assert window.scale == 1.5
    assert 0 <= left <= screen.width - width
    assert 31 * 1.5 <= top <= screen.height - height - 48 * 1.5, "no room for the title or the task bar"


def play(window):
    check_that_it_fits(window)
    pictures = {lettering.rasterise(letter, Face.BODY, 20, 0)[0].tobytes() for letter in "山谷שלقعहन"}
    assert len(pictures) == 8, "some letters are drawn as the same box"
    yield lambda: hasattr(window.current_view, "match")
    match = window.current_view.match
    yield from press(window, UP, "1", "N")
    assert match.towers(), "the keys built no tower"
    yield lambda: match.waves and match.seconds > 3
    screenshot(window, "match")
    yield from press(window, "F", "F")
    yield lambda: match.over and not hasattr(window.current_view, "session")
    screenshot(window, "debrief")
    yield from click(window, "Continue")
    yield lambda: isinstance(window.current_view, RatingScreen)
    yield from press(window, "5", "4", "3")
    screenshot(window, "rating")
    yield from press(window, ENTER)
    yield lambda: not isinstance(window.current_view, RatingScreen)
    window.close()


def main():
    steps, condition, since = None, lambda: True, time.monotonic()

    def step(_seconds):
        nonlocal steps, condition, since
        window = arcade.get_window()
        steps = steps or play(window)
        if condition():
            condition, since = next(steps, None), time.monotonic()
            if condition is None:
                pyglet.clock.unschedule(step)
        assert time.monotonic() < since + PATIENCE, f"stuck at: {window.ui.texts!a}"

    Path("valley.yaml").write_text(LEVEL, encoding="utf-8")
    pyglet.clock.schedule_interval(step, 0.1)
    app.play(level="valley.yaml", opponent="memas-e", seed=1)
    (stored,) = all_ratings()
    answers = stored.routes, stored.intelligence, stored.human
    print(f"The stored rating is {answers}.")
    assert answers == (5, 4, 3)


if __name__ == "__main__":
    main()
