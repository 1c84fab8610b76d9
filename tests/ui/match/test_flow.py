import pytest
from arcade import key

from homeland_defense.play.lineup import Lineup
from homeland_defense.play.matches import start_match
from tests.fingerprints import fingerprint


@pytest.mark.parametrize("speed", [1, 2, 4])
def test_speed_sets_the_pace(game, siege, speed):
    game.click(f"{speed}x")
    game.advance(2)
    assert siege.match.seconds == pytest.approx(2 * speed, abs=0.11)


def test_losing_focus_pauses_until_space(game, siege):
    game.send("on_deactivate")
    siege.wait(1)
    assert siege.match.tick == 0
    assert "Paused" in game.text
    game.press(key.SPACE)
    siege.wait(1)
    assert siege.match.tick > 0


@pytest.mark.parametrize(("choice", "outcome"), [("Abandon", "abandon"), ("Restart", "restart")])
def test_it_asks_before_giving_up(game, siege, choice, outcome):
    game.press(key.ESCAPE)
    game.choose(choice)
    siege.wait(1)
    game.press(key.ENTER)  # the safe answer has the focus
    assert (siege.outcomes, siege.match.tick) == ([], 0)
    game.click(choice)
    game.click(choice)
    assert siege.outcomes == [outcome]


def test_the_settings_are_reached_without_leaving_the_match(game, siege):
    game.click("Menu")
    game.click("Settings")
    game.click("Music", across=0.01)
    game.click("Back")
    game.click("Resume")
    siege.wait(1)
    assert (game.window.settings.music_volume, siege.match.tick > 0) == (0, True)


def test_leaving_or_closing_the_window_saves_the_match_unasked(game, siege, monkeypatch):
    monkeypatch.setattr(game.window, "close", lambda: siege.outcomes.append("closed"))
    game.press(key.ESCAPE)
    game.click("Save and leave")
    game.window.on_close()
    assert siege.outcomes == ["quit", "quit", "closed"]


@pytest.mark.parametrize(("limit", "words"), [(5, "The house has fallen"), (200, "The house stands")])
def test_the_end_is_shown_and_then_reported_once(game, begin, limit, words):
    siege = begin(intruders=limit, first_wave=1, waves=[{"raiders": 20}])
    siege.wait_for(lambda: siege.match.over)
    assert words in game.text
    assert siege.outcomes == []
    siege.wait(8)
    assert siege.outcomes == ["finish"]


def test_watching_changes_nothing(game, siege):
    game.press(key.F, key.F, key.D)
    for _ in range(12):
        siege.wait(1)
        game.press(key.M, key.D)
    unwatched = start_match(Lineup(siege.match.level, seed=siege.match.seed))
    unwatched.advance(siege.match.tick)
    assert siege.match.intruders > 0
    assert fingerprint(unwatched) == fingerprint(siege.match)


def test_the_lesson_can_be_skipped(game, begin):
    siege = begin(tutorial=True)
    game.choose("Skip the lesson")
    siege.wait(1)
    assert siege.match.tick > 0
