import pytest
from arcade import key

from homeland_defense.content.rules import ticks
from homeland_defense.replay.playback import Playback
from homeland_defense.replay.replay_file import read_replay, write_replay
from homeland_defense.ui.menus.title import TitleScreen
from homeland_defense.ui.replay.screen import SKIP_SECONDS, ReplayScreen
from tests.fingerprints import fingerprint
from tests.storage import playing


@pytest.fixture
def watch(game):
    def watch(path, blind=False):
        left = []
        game.show(ReplayScreen(Playback(path), "The foe", lambda: left.append(True), blind))
        return game.screen.match, left

    return watch


def test_the_timeline_is_scrubbed_by_mouse_and_by_keys(game, watch):
    path, played, _ = playing.finished()
    match, left = watch(path)
    game.click("Pause")
    game.click("Timeline", across=0.5)
    game.advance()
    middle = match.tick
    assert middle == pytest.approx(played.tick / 2, abs=2)

    game.press(key.LEFT, key.LEFT, key.RIGHT)
    game.advance()
    assert match.tick == middle - ticks(SKIP_SECONDS)
    game.press(key.HOME, key.UP, key.UP)
    game.advance()
    assert match.seconds == played.log.wave_seconds[1]
    game.press(key.END)
    game.advance()
    assert fingerprint(match) == fingerprint(played)
    assert "The house stands" in game.text

    game.press(key.SPACE)
    game.advance(1)
    assert 0 < match.seconds <= 1
    game.click("Leave")
    assert left


def test_a_moment_reads_the_same_whether_played_or_scrubbed_to(game, watch):
    match, _ = watch(playing.finished()[0])
    game.advance(25, step=0.1)
    game.press(key.SPACE)
    tick, seen = match.tick, []
    for _ in range(2):
        game.press(key.M)
        seen.append((match.tick, game.text.split("MIND")[1].split(" copied")[0]))
        game.press(key.ESCAPE, key.END)
        game.advance()
        game.press(key.HOME, *[key.RIGHT] * (tick // ticks(SKIP_SECONDS)))
        game.advance()
    assert seen[0] == seen[1]


def test_the_viewer_gives_no_orders(game, watch):
    path, played, _ = playing.finished()
    match, _ = watch(path)
    game.press(key.END)
    game.advance()
    game.press(key.T, key.S, key.Q, key.KEY_1, key.N)
    assert "felled" in game.text
    assert "Sell" not in game.labels
    assert fingerprint(match) == fingerprint(played)


def test_an_unfinished_recording_stops_where_it_was_left(game, watch):
    _, played, recorder = playing.begin()
    playing.play_on(played, recorder, until=60)
    recorder.save()
    match, _ = watch(recorder.path, blind=True)
    game.press(key.M)
    game.advance(8, step=0.1)
    assert match.tick == 60
    assert "The recording ends here" in game.text
    assert "MIND" not in game.text


def test_a_replay_that_is_found_altered_while_it_is_watched_is_stopped(game):
    path, _, _ = playing.finished()
    replay = read_replay(path)
    replay.checks[-3, 2] += 1
    write_replay(replay, path)
    game.show(ReplayScreen(Playback(path, 0), "The foe", lambda: game.window.show_view(TitleScreen())))
    match = game.screen.match
    game.press(key.END)
    game.wait_until(lambda: game.screen.dialog, patience=20)
    assert "The replay was stopped" in game.text and "altered" in game.text
    assert match.tick < replay.checks[-3, 0]
