"""Checkpoints, checking while a replay is watched, and the bound on scrubbing's memory."""

import pytest

from homeland_defense.content.rules import Difficulty
from homeland_defense.match.match import Match
from homeland_defense.play import recording
from homeland_defense.play.matches import result_of
from homeland_defense.play.recording import resume
from homeland_defense.replay import checkpoints, playback, replays
from homeland_defense.replay.playback import OtherRules, Playback, bytes_of
from homeland_defense.replay.replay_file import read_replay, write_replay
from homeland_defense.sim.state.commands import Order
from tests.fingerprints import fingerprint
from tests.storage.playing import begin, finished, play_on


@pytest.fixture
def ticks_played(monkeypatch):
    """Counts all that any match plays from now on. Even a short match keeps checkpoints."""
    played, advance = [], Match.advance
    monkeypatch.setattr(recording, "CHECKPOINT_TICKS", 100)
    monkeypatch.setattr(Match, "advance", lambda match, ticks: played.append(ticks) or advance(match, ticks))
    return played


def left(**options):
    _, match, recorder = begin(5, **options)
    play_on(match, recorder, until=222)
    recorder.save()
    return match, recorder


@pytest.mark.parametrize("options", [{}, {"mode": "escort"}, {"difficulty": Difficulty.WARLORDS}])
def test_a_checkpoint_spares_the_playing_through_and_changes_nothing(
    options, ticks_played, checkpoint_folder
):
    match, recorder = left(**options)
    recorder.close()
    ticks_played.clear()
    resume(recorder.path)
    lineup, continued, recorder_after = resume(replays.unfinished()[0].path)
    assert sum(ticks_played) == 0
    assert fingerprint(continued) == fingerprint(match) and continued.log.raids == match.log.raids
    play_on(match, recorder, 9)
    play_on(continued, recorder_after, 9)
    assert fingerprint(continued) == fingerprint(match)
    recorder_after.finish(result_of(lineup, continued))
    assert Playback(replays.history()[0].path).header.fingerprint == match.outcome_hash()
    assert not [*checkpoint_folder.iterdir()]


def test_after_a_crash_only_what_followed_the_checkpoint_is_played(ticks_played, monkeypatch):
    match, recorder = left()
    monkeypatch.setattr(recording, "CHECKPOINT_TICKS", 10**6)
    kept_at = match.tick
    play_on(match, recorder, 9, until=300)
    recorder.save()
    ticks_played.clear()
    assert fingerprint(resume(recorder.path)[1]) == fingerprint(match)
    assert sum(ticks_played) == match.tick - kept_at > 0


@pytest.mark.parametrize("trouble", ["missing", "cut short", "one bit", "other source", "other state"])
def test_an_unsound_checkpoint_is_passed_over(trouble, ticks_played, checkpoint_folder, monkeypatch):
    match, recorder = left()
    (file,) = checkpoint_folder.iterdir()
    contents = bytearray(file.read_bytes())
    if trouble == "missing":
        file.unlink()
    elif trouble == "other source":
        monkeypatch.setattr(checkpoints, "reachable_hash", lambda module: "another")
    elif trouble == "other state":
        checkpoint = recorder.tape.checkpoint()
        checkpoint.moment.state.world.state.gold += 1
        checkpoints.keep(checkpoint, recorder.tape.header)
    else:
        contents[len(contents) // 2] ^= 1
        file.write_bytes(contents[:100] if trouble == "cut short" else contents)
    ticks_played.clear()
    assert fingerprint(resume(recorder.path)[1]) == fingerprint(match)
    assert sum(ticks_played) == match.tick


def test_a_checkpoint_does_not_hide_an_altered_order(ticks_played):
    _, recorder = left()
    replay = read_replay(recorder.path)
    replay.orders[replay.orders[:, 1] == Order.BUILD, 3] ^= 1
    write_replay(replay, recorder.path)
    with pytest.raises(OtherRules):
        resume(recorder.path)


def test_an_impatient_playback_opens_at_once_and_shows_nothing_unchecked(ticks_played):
    path, match, _ = finished()
    ticks_played.clear()
    watched = Playback(path, 0)
    assert sum(ticks_played) == 0
    assert not watched.seek(200, 0) and watched.match.tick == 0
    while not watched.ended:
        watched.advance(7)
        assert watched.match.tick <= watched.checked_until
    assert watched.checked and fingerprint(watched.match) == fingerprint(match)


def test_the_moments_kept_for_scrubbing_fit_their_bytes(monkeypatch):
    path, match, _ = finished()
    room = 3 * bytes_of(match.moment())
    monkeypatch.setattr(playback, "LONGEST_SEEK", 1e-9)
    monkeypatch.setattr(playback, "MOST_MOMENT_BYTES", room)
    watched = Playback(path)
    assert 0 < sum(map(bytes_of, watched._moments[1:])) <= room
