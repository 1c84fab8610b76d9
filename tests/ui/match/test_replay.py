import random

import pytest
from arcade import key

from homeland_defense.sim.rules import ticks
from homeland_defense.storage import replays
from homeland_defense.training.hosting import result_of
from homeland_defense.training.playback import Playback, Rerun
from homeland_defense.ui.match.screen import MatchScreen
from homeland_defense.ui.replay.screen import SKIP_SECONDS, ReplayScreen
from tests.storage import playing

PACE_KEYS = (key.F, key.F, key.SPACE)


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
    assert match.seconds == played.chronicle.wave_seconds[1]
    game.press(key.END)
    game.advance()
    assert match.fingerprint() == played.fingerprint()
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
        copying = game.text.split("WHO COPIES WHOM")[1].split("Click a raider")[0]
        game.press(key.M)
        seen.append((match.tick, copying, game.text.split("MIND")[1].split("WHERE THEY")[0]))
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
    assert match.fingerprint() == played.fingerprint()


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


def test_a_hundred_matches_played_in_the_window_replay_to_the_same_hash_in_it_and_without_it(game):
    level = playing.level_from(playing.GLADE.replace("repeat: 3, gap: 15", "gap: 12"))

    def run(screen, chance, meddle):
        game.window.show_view(screen)
        while not screen.match.over:
            if chance.random() < 0.15:
                screen.on_scene_key(chance.choice(PACE_KEYS), 0)
            if chance.random() < 0.3:
                meddle()
            screen.on_update(chance.uniform(0.05, 0.1))
            screen.session.paused &= chance.random() < 0.5

    for seed in range(100):
        chance = random.Random(seed)
        lineup, match, recorder = playing.begin(seed, level)
        screen = MatchScreen(match, "", print, print, None, on_frame=recorder.follow)
        run(screen, chance, lambda m=match, c=chance: m.order(playing.random_command(m, c)))
        result = result_of(lineup, match)
        recorder.finish(result)

        viewer, headless = (
            ReplayScreen(Playback(replays.path_of(result.id)), "", print),
            Rerun(replays.path_of(result.id)),
        )
        run(
            viewer,
            chance,
            lambda v=viewer, c=chance: v.on_scene_key(c.choice((key.LEFT, key.RIGHT, key.RIGHT, key.M)), 0),
        )
        list(headless.verify())
        assert viewer.match.fingerprint() == headless.match.fingerprint() == match.fingerprint()
