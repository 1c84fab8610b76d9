import os
import shutil
import threading
from dataclasses import replace
from pathlib import Path

import pytest

from homeland_defense.content.rules import Difficulty
from homeland_defense.errors import GameError
from homeland_defense.play import recording
from homeland_defense.play.matches import result_of
from homeland_defense.play.recording import resume
from homeland_defense.replay import playback, replay_file, replays
from homeland_defense.replay.playback import OtherRules, Playback
from homeland_defense.replay.replay_file import read_header, read_replay, write_replay
from homeland_defense.sim.state.commands import Command, Order
from homeland_defense.storage.folders import HOME_VARIABLE
from homeland_defense.storage.ratings import Rating, store_rating
from tests.fingerprints import fingerprint
from tests.storage.playing import begin, finished, play_on, small_brain

both_modes = pytest.mark.parametrize("mode", ["siege", "escort"])


def story(match):
    log = match.log
    return log.raids, log.waves, log.works, log.journeys, log.orders


def warband_files():
    return sorted((replays.folder() / "warbands").iterdir())


@pytest.mark.parametrize("difficulty", [Difficulty.VETERANS, Difficulty.WARLORDS])
@both_modes
def test_a_replay_plays_the_same_match(mode, difficulty):
    path, match, result = finished(3, mode=mode, difficulty=difficulty)
    watched = Playback(path)
    assert watched.match.tick == 0 and watched.header.result == result
    while not watched.ended:
        watched.advance(7)
    assert len(match.log.orders) > 5
    assert fingerprint(watched.match) == fingerprint(match)
    assert story(watched.match) == story(match)


@both_modes
def test_seeking_anywhere_equals_playing_there(mode, monkeypatch):
    monkeypatch.setattr(playback, "LONGEST_SEEK", 1e-9)
    monkeypatch.setattr(playback, "MOST_MOMENTS", 4)
    path, match, _ = finished(1, mode=mode)
    scrubbed = Playback(path)
    for tick in (match.tick, 137, 0, 301, 300, 302, match.log.orders[3][0]):
        scrubbed.seek(tick)
        straight = Playback(path)
        straight.advance(tick)
        assert fingerprint(scrubbed.match) == fingerprint(straight.match)
        assert story(scrubbed.match) == story(straight.match)
        assert scrubbed.match.take_events() == []
    assert scrubbed.story.raids == match.log.raids


def test_a_warband_is_stored_once_and_a_replay_is_small():
    paths = [finished(seed)[0] for seed in range(3)]
    assert len(warband_files()) == 1
    assert all(path.stat().st_size < 4000 for path in paths)
    finished(brain=small_brain(1))
    assert len(warband_files()) == 2


def test_a_damaged_warband_does_not_spoil_later_replays():
    first = finished(0)[0]
    warband_files()[0].write_bytes(b"scribble")
    with pytest.raises(GameError, match="damaged"):
        Playback(first)
    Playback(finished(1)[0])
    Playback(first)


def test_an_exported_replay_opens_on_another_machine(tmp_path, monkeypatch):
    path, match, result = finished()
    store_rating(result, Rating(4, 5, 2))
    exported, bare = replays.export(path, tmp_path / "a.replay"), shutil.copy(path, tmp_path / "b.replay")
    monkeypatch.setenv(HOME_VARIABLE, str(tmp_path / "elsewhere"))
    with pytest.raises(GameError, match="export it"):
        Playback(bare)
    watched = Playback(replays.import_file(exported))
    watched.seek(watched.ticks)
    assert fingerprint(watched.match) == fingerprint(match)
    (entry,) = replays.history()
    assert entry.kept and entry.header.rating == Rating(4, 5, 2)


def test_an_import_never_replaces_another_match(tmp_path):
    (own, _, result), other = finished(0), read_replay(finished(1)[0])
    before = own.read_bytes()
    write_replay(replace(other, header=other.header.model_copy(update={"id": result.id})), tmp_path / "x")
    with pytest.raises(GameError, match="differs"):
        replays.import_file(tmp_path / "x")
    assert own.read_bytes() == before


@pytest.mark.parametrize("change", ["numbers", "orders", "result"])
def test_other_rules_keep_the_result_and_rating_but_never_play(change):
    path, _, result = finished()
    store_rating(result, Rating(routes=4))
    replay = read_replay(path)
    if change == "numbers":
        replay.header.level["rules"]["towers"]["arrow"]["price"] += 1
        write_replay(replay, path)
    elif change == "orders":
        replay.orders[replay.orders[:, 1] == Order.BUILD, 3] ^= 1
        write_replay(replay, path)
    else:
        result = replace(result, intruders=result.intruders + 1)
        write_replay(replace(replay, header=replay.header.model_copy(update={"result": result})), path)
    with pytest.raises(OtherRules, match=rf"(?s)other rules.*{result.intruders} intruders.*routes 4"):
        Playback(path)
    assert replays.history()[0].header.result == result


@both_modes
def test_a_match_that_was_left_goes_on_as_if_it_never_was(mode):
    _, match, recorder = begin(5, mode)
    play_on(match, recorder, until=222)
    recorder.save()
    (entry,) = replays.unfinished()
    lineup, continued, recorder_after = resume(entry.path)
    assert fingerprint(continued) == fingerprint(match) and story(continued) == story(match)
    recorder.discard()
    play_on(match, recorder, 9)
    play_on(continued, recorder_after, 9)
    recorder_after.finish(result_of(lineup, continued))
    assert replays.unfinished() == []
    assert Playback(replays.history()[0].path).header.fingerprint == match.outcome_hash()


def test_a_crash_loses_no_order_and_no_frame_waits_for_the_disk(monkeypatch):
    slow_disk, write = threading.Event(), recording.write_replay
    monkeypatch.setattr(recording, "AUTOSAVE_SECONDS", 0)
    monkeypatch.setattr(recording, "write_replay", lambda *what: slow_disk.wait(30) and write(*what))
    _, match, recorder = begin()
    play_on(match, recorder, until=100)
    assert match.tick == 100 and replays.unfinished() == []
    slow_disk.set()
    recording._saver.submit(int).result()
    free = set(match.plots) - {tower.plot for tower in match.towers()}
    match.order(Command(Order.BUILD, min(free), 0))
    recorder.follow()
    recording._saver.submit(int).result()
    assert fingerprint(resume(replays.unfinished()[0].path)[1]) == fingerprint(match)


def test_pruning_takes_the_oldest_and_spares_the_kept_the_rated_and_the_unreadable():
    played = [finished(seed, brain=small_brain(int(seed == 2))) for seed in range(7)]
    paths = [path for path, _, _ in played]
    newer = replays.folder() / "newer.replay"
    newer.write_bytes(b"from another release")
    for age, path in enumerate([newer, *warband_files(), *paths]):
        os.utime(path, (1000 + age, 1000 + age))
    replays.keep(paths[0])
    store_rating(played[1][2], Rating(human=3))
    replays.prune()
    assert replays.count() == 8
    replays.prune(most_bytes=(paths[5].stat().st_size + paths[6].stat().st_size + 10) * 4 // 3)
    assert [entry.path for entry in replays.history()] == [paths[6], paths[5], paths[1], paths[0], newer]
    assert len(warband_files()) == 1
    Playback(paths[0])


def test_the_history_opens_only_the_page_that_it_shows(monkeypatch):
    path, opened = finished()[0], []
    for number in range(1000):
        shutil.copy(path, path.with_stem(str(number)))
    monkeypatch.setattr(replays, "read_header", lambda path: opened.append(path) or read_header(path))
    assert replays.count() == 1001
    assert [entry.path for entry in replays.history(990, 8)] == opened and len(opened) == 8


def test_a_replay_from_a_newer_release_is_refused(monkeypatch):
    path = finished()[0]
    monkeypatch.setattr(replay_file, "VERSION", 0)
    assert "newer release" in replays.history()[0].error
    assert path.exists()


def test_pruning_spares_unfinished_matches_and_kept_replays_of_any_name():
    _, match, recorder = begin(brain=small_brain(1))
    play_on(match, recorder, until=100)
    recorder.save()
    kept_before, kept_after, ordinary, newest = (finished(seed)[0] for seed in range(4))
    replays.keep(kept_before)
    kept_before = kept_before.rename(kept_before.with_stem("my best"))
    replays.keep(kept_after := kept_after.rename(kept_after.with_stem("from a friend")))
    replays.delete(Path(shutil.copy(kept_after, kept_after.with_stem("a copy"))))
    for age, path in enumerate([*warband_files(), recorder.path, kept_before, kept_after, ordinary, newest]):
        os.utime(path, (1000 + age, 1000 + age))
    replays.prune(most_bytes=1)
    assert [(e.path, e.kept) for e in replays.history()] == [
        (newest, False),
        (kept_after, True),
        (kept_before, True),
    ]
    assert resume(recorder.path)[1].tick == 100
    replays.keep(kept_before, False)
    replays.prune(most_bytes=1)
    assert not kept_before.exists()
