"""The real window, sent what pyglet sends on Windows, on macOS and under other keyboard layouts.

Cocoa itself is a stand-in here. `.ci/try-wine` runs the game on pyglet's real Windows code.
"""

import os
import subprocess
import sys
from types import SimpleNamespace

import arcade
import pyglet
import pytest
from arcade import key
from pyglet import gl

from homeland_defense.research.study.questions import questions_for
from homeland_defense.storage.database import database_path
from homeland_defense.storage.folders import HOME_VARIABLE
from homeland_defense.storage.settings import Settings, SettingsFile
from homeland_defense.ui.debrief.rating import RatingScreen
from homeland_defense.ui.shell import macos, native_window
from homeland_defense.ui.shell.audio import Audio

on_x11 = pytest.mark.skipif(sys.platform != "linux", reason="it is staged on X11")

# Of pyglet.app.cocoa, what the game uses. `methods` are those that it adds to the application's delegate.
COCOA = """
from types import SimpleNamespace as Stub
methods, event = {}, Stub(type=lambda: 10, keyCode=lambda: event.code, code=None)
NSApplication = Stub(sharedApplication=lambda: Stub(currentEvent=lambda: event))
def method(encoding): return lambda function: methods.update({function.__name__: function})
_AppDelegate_Implementation = Stub(_AppDelegate=Stub(method=method))
"""


@pytest.fixture
def mac(game, monkeypatch):
    cocoa = {}
    exec(COCOA, cocoa)
    monkeypatch.setitem(sys.modules, "pyglet.app.cocoa", SimpleNamespace(**cocoa))
    monkeypatch.setattr(native_window, "on_macos", lambda: True)

    def press(symbol, code, modifiers=0):
        cocoa["event"].code = code
        game.press(symbol, modifiers=modifiers)

    return SimpleNamespace(press=press, methods=cocoa["methods"])


def in_a_new_window(script, folder):
    start = (
        "from homeland_defense.ui.screens import SCREENS\nfrom homeland_defense.ui.shell.window import *\n"
    )
    environment = os.environ | {HOME_VARIABLE: str(folder)}
    run = subprocess.run(
        [sys.executable, "-c", start + script], capture_output=True, text=True, timeout=60, env=environment
    )
    assert run.returncode == 0, run.stderr
    return run.stdout.split()


def test_macos_accents_and_dead_keys_in_a_comment_press_nothing(game, mac):
    saved = []
    game.show(RatingScreen(questions_for("siege"), "Well?", lambda *given: saved.append(given), comment=True))
    for answer in ("routes 5", "intelligence 4", "human 3"):
        game.click(answer)
    mac.press(None, 10)  # "§", in a place that US keyboards lack
    game.click("Comment")
    for symbol, code, text in [
        (key.T, 17, "t"),
        (key.R, 15, "r"),
        (None, 26, "è"),
        (None, 33, ""),
        (key.S, 1, "s"),
    ]:
        game.type(text)
        mac.press(symbol, code)
    assert game.screen.dialog.entry == "très"
    game.click("Keep comment")
    game.click("Save rating")
    assert saved == [({"routes": 5, "intelligence": 4, "human": 3}, "très")]


def test_macos_hotkeys_work_under_russian_and_french_layouts(game, siege, mac):
    session = siege.screen.session
    mac.press(None, 3)  # Russian, where F is
    assert session.speed == 2
    mac.press(key.AMPERSAND, 18)  # French, where 1 is
    first = session.armed
    mac.press(None, 19)  # "é", where 2 is
    assert None not in (first, session.armed) and session.armed != first
    siege.click_plot((1, 2))
    assert siege.towers
    mac.press(key.Z, 13)  # a French Z is where W is, and still undoes
    assert not siege.towers


@on_x11
@pytest.mark.parametrize(
    ("typed", "code", "meant"),
    [
        pytest.param(pyglet.window.key.user_key(41), 41, key.F, id="Russian"),
        pytest.param(key.AMPERSAND, 10, key.KEY_1, id="French 1"),
        pytest.param(pyglet.window.key.user_key(11), 11, key.KEY_2, id="French 2"),
        pytest.param(key.A, 24, key.A, id="French A"),
        pytest.param(key.SLASH, 24, key.Q, id="Hebrew"),
        pytest.param(key.MINUS, 61, key.MINUS, id="German minus"),
    ],
)
def test_x11_keys_reach_the_screen_as_the_hotkeys_that_they_stand_for(game, monkeypatch, typed, code, meant):
    from pyglet.libs.x11 import xlib

    monkeypatch.setattr(pyglet.window.Window, "_event_text_symbol", lambda *_: (None, typed))
    event, pressed = xlib.XEvent(), []
    event.type, event.xkey.keycode = xlib.KeyPress, code
    game.window.push_handlers(on_key_press=lambda symbol, _: pressed.append(symbol))
    game.window._event_key(event)
    game.window.dispatch_pending_events()
    game.window.pop_handlers()
    game.window.pressed_keys.clear()
    assert pressed == [meant]


def test_macos_control_click_is_a_right_click(game, siege, mac):
    game.press(key.KEY_1)
    game.move_to(*siege.over((1, 2)))
    game.send("on_mouse_press", *siege.over((1, 2)), arcade.MOUSE_BUTTON_LEFT, key.MOD_CTRL)
    game.send("on_mouse_release", *siege.over((1, 2)), arcade.MOUSE_BUTTON_LEFT, 0)
    assert siege.screen.session.armed is None and not siege.towers
    game.press(key.KEY_1)
    siege.click_plot((1, 2))
    assert siege.towers


def test_macos_has_its_own_full_screen_keys_and_cmd_gives_no_orders(game, siege, mac, monkeypatch):
    asked = []
    monkeypatch.setattr(game.window, "set_fullscreen", asked.append)
    mac.press(key.F, 3, key.MOD_COMMAND)
    mac.press(key.F, 3, key.MOD_COMMAND | key.MOD_CTRL)
    assert (asked, siege.screen.session.speed) == ([True], 1)
    siege.screen.open("settings")
    assert "Ctrl+Cmd+F" in game.text


def test_macos_cmd_q_saves_before_the_process_ends(tmp_path, monkeypatch):
    script = f"""
import os, sys, types
from homeland_defense.ui.shell import native_window
cocoa = sys.modules["pyglet.app.cocoa"] = types.ModuleType("cocoa")
exec({COCOA!r}, vars(cocoa))
native_window.on_macos = lambda: True
window = GameWindow(SCREENS)
window.settings.music_volume = 0.25
print(cocoa.methods["applicationShouldTerminate_"](None, None), flush=True)
os._exit(0)
"""
    assert in_a_new_window(script, tmp_path) == ["1"]
    monkeypatch.setenv(HOME_VARIABLE, str(tmp_path))
    assert SettingsFile().settings.music_volume == 0.25


def test_macos_cmd_q_is_refused_while_a_match_just_ended_cannot_be_saved(game, skirmish, mac):
    macos.ask_before_quitting(game.window._close_for_quit)  # as a window that opened on macOS has done
    game.click("To battle")
    match = game.enter_match()
    database_path().mkdir()
    while not match.over:
        game.advance(0.5, step=0.1)
    assert mac.methods["applicationShouldTerminate_"](None, None) == 0
    game.advance()
    assert "The match was not saved" in game.text


@on_x11
def test_the_first_window_fits_a_scaled_screen_with_its_title_and_the_task_bar(tmp_path):
    script = """
screen = pyglet.display.get_display().get_default_screen()
type(screen).get_dpi = lambda _: 96 * screen.height // 720  # 150%, on a screen of 1080 lines
window = GameWindow(SCREENS)
width, height = window.get_framebuffer_size()
print((screen.height - height) / window.scale, width / height, window.vsync)
"""
    spare, shape, vsync = in_a_new_window(script, tmp_path)
    assert 80 <= float(spare) <= 100
    assert float(shape) == pytest.approx(16 / 9, abs=0.01)
    assert vsync == "True"


@pytest.mark.parametrize("error", [OSError("device invalidated"), AttributeError("CreateSourceVoice")])
def test_windows_losing_its_last_audio_output_is_silent_until_one_returns(game, siege, monkeypatch, error):
    def fail(*_):
        raise error

    game.window.audio = audio = Audio(Settings(), clock=lambda: game.now)
    game.now = 0
    siege.wait(2)
    with monkeypatch.context() as gone:
        gone.setattr(pyglet.media.get_audio_driver(), "create_audio_player", fail)
        engine = SimpleNamespace(_xaudio2=None, _emitting_voices=["destroyed"])  # as pyglet leaves it
        gone.setattr(pyglet.media.get_audio_driver(), "_xa2_driver", engine, raising=False)
        for call in ("set_volume", "delete"):
            gone.setattr(audio.music._audio_player, call, fail)
        game.click("Call wave")
        siege.wait(2)
        siege.screen.open("settings")  # whose music is another piece
        siege.wait(2)
        assert not audio.play("build") and audio.music is None
        assert engine._emitting_voices == []
    game.now = 5
    siege.wait(0.1)
    assert audio.play("build") and audio.music.playing and audio.playing == "menu"


def test_only_colour_is_copied_to_the_window(game, siege, monkeypatch):
    masks, blit = [], gl.glBlitFramebuffer
    monkeypatch.setattr(gl, "glBlitFramebuffer", lambda *given: (masks.append(given[8]), blit(*given)))
    game.press(key.D)
    game.advance()
    siege.screen.open("settings")
    game.draw()
    assert set(masks) == {gl.GL_COLOR_BUFFER_BIT}
