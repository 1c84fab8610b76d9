"""Computers as people have them: no display, old drivers, failing disks, sleep."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path

import pyglet
import pytest

from homeland_defense.cli import main
from homeland_defense.job import Job
from homeland_defense.storage import levels
from homeland_defense.storage.database import database_path
from homeland_defense.storage.folders import HOME_VARIABLE, home
from homeland_defense.storage.matches import stars_by_level
from homeland_defense.ui.menus.title import TitleScreen

WITHOUT_LIBGL = """
import pyglet.lib
def missing(*names, **_): raise ImportError(f'Library "{names[0]}" not found.')
pyglet.lib.load_library = missing
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it takes X11 and Mesa to stage these")
@pytest.mark.parametrize(
    ("setting", "prelude"),
    [({"DISPLAY": ""}, ""), ({"MESA_GL_VERSION_OVERRIDE": "2.1"}, ""), ({}, WITHOUT_LIBGL)],
    ids=["no display", "old OpenGL", "no OpenGL library"],
)
def test_a_machine_that_cannot_open_the_window_is_told_what_to_do(tmp_path, setting, prelude):
    command = [sys.executable, "-c", f"{prelude}\nfrom homeland_defense.cli import main; main()"]
    environment = os.environ | {HOME_VARIABLE: str(tmp_path), "LIBGL_ALWAYS_SOFTWARE": "1"} | setting
    run = subprocess.run(command, capture_output=True, text=True, timeout=60, env=environment)
    assert run.returncode == 1
    assert "needs a display and OpenGL 3.3" in run.stderr
    assert "Traceback" not in run.stderr


def crash_a_command(monkeypatch, capsys):
    monkeypatch.setattr(levels, "find_level", lambda name: 1 / 0)
    with pytest.raises(SystemExit, match="1"):
        main(["play", "--level", "meadow"])
    return capsys.readouterr().err


def test_an_unexpected_error_leaves_a_log_and_says_where(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv(HOME_VARIABLE, str(tmp_path))
    message = crash_a_command(monkeypatch, capsys)
    assert "ZeroDivisionError" in message and "Traceback" not in message
    log = Path(re.search("The details are in (.*)", message)[1])
    assert log.is_relative_to(tmp_path)
    assert "in play" in log.read_text()


def test_a_log_that_cannot_be_saved_is_printed(tmp_path, monkeypatch, capsys):
    (tmp_path / "logs").touch()
    monkeypatch.setenv(HOME_VARIABLE, str(tmp_path))
    assert "in play" in crash_a_command(monkeypatch, capsys)


def test_an_unexpected_error_in_a_job_leaves_a_log_too(tmp_path, monkeypatch):
    monkeypatch.setenv(HOME_VARIABLE, str(tmp_path))
    job = Job(divmod, 1, 0)
    while job.running:
        job.poll()
        time.sleep(0.02)
    (log,) = (tmp_path / "logs").iterdir()
    assert str(log) in job.error


def test_waking_from_sleep_finds_the_match_paused_where_it_was(game, skirmish):
    game.click("To battle")
    match = game.enter_match()
    game.advance(1, step=0.1)
    tick, steps = match.tick, []
    game.window.push_handlers(on_fixed_update=steps.append)
    game.window._dispatch_frame(8 * 3600)  # what pyglet's clock calls
    game.advance(1, step=0.1)
    game.window.pop_handlers()
    assert match.tick == tick
    assert len(steps) < 60


def test_a_minimised_window_draws_nothing_and_comes_back(game):
    game.show(TitleScreen())
    frames = []
    game.window.push_handlers(on_draw=lambda: frames.append(1) or pyglet.event.EVENT_HANDLED)
    for event, drawn in (("on_hide", 0), ("on_show", 1)):
        game.send(event)
        game.window.draw(0)
        game.window.dispatch_pending_events()
        assert len(frames) == drawn
    game.window.pop_handlers()


def test_with_a_damaged_database_the_game_starts_and_says_where_it_is_kept(game):
    home().mkdir()
    database_path().write_bytes(b"torn" * 999)
    game.show(TitleScreen())
    (aside,) = home().glob("*damaged*")
    assert str(aside) in game.screen.dialog.message
    game.click("OK")
    game.click("Campaign")
    assert game.screen.dialog is None


def test_closing_waits_to_say_that_a_match_was_not_saved(game, skirmish):
    game.click("To battle")
    match = game.enter_match()
    database_path().mkdir()
    while not match.over:
        game.advance(0.5, step=0.1)
    game.send("on_close")
    assert not game.window.closed
    assert "The match was not saved" in game.text
    database_path().rmdir()
    game.click("Try again")
    assert stars_by_level() == {"own/skirmish": 3}
