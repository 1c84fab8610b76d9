"""Every raider that a level names sets out on time, whatever the brain."""

import numpy as np
import pytest

from homeland_defense.content.rules import Controller, Difficulty, ticks
from homeland_defense.match.match import Match
from homeland_defense.match.minds import read_mind
from homeland_defense.play.lineup import Lineup
from homeland_defense.play.matches import result_of
from homeland_defense.play.recording import Recorder
from homeland_defense.replay import playback, replays
from homeland_defense.sim.state.events import Happening
from homeland_defense.sim.state.world import Status
from homeland_defense.training.evaluate import Sparring
from homeland_defense.training.train import train
from tests.fingerprints import fingerprint
from tests.sim.fields import OPEN, blank, play_out, told
from tests.storage.playing import play_on

WAVES = {
    "a wave of 200": [{"raiders": 200, "spread": 4}],
    "a spread longer than the gap": [{"raiders": 40, "spread": 60, "gap": 12, "repeat": 3}],
    "one kind, all at once": [{"raiders": 90, "spread": 1, "cavalry": 0}, {"raiders": 150, "gap": 12}],
}


def level_with(waves, rules="standard", **changes):
    return OPEN.under(rules).but(waves=waves, intruders=10_000, first_wave=3, **changes)


@pytest.mark.parametrize(("raiders", "newcomers"), [(2, 0), (40, 20)])
@pytest.mark.parametrize("controller", [Controller.MIND, Controller.RUSH])
@pytest.mark.parametrize("name", WAVES)
def test_every_raider_sets_out_within_its_waves_spread(name, controller, raiders, newcomers):
    level = level_with(WAVES[name], newcomers=newcomers)
    match = Match(level, blank(level, raiders), 0, controller=controller)
    set_out = [event.tick for event in told(play_out(match), Happening.SET_OUT)]
    due = [
        ticks(s + n * wave.spread / wave.raiders) for s, wave in level.schedule for n in range(wave.raiders)
    ]
    assert len(set_out) == sum(wave["raiders"] * wave.get("repeat", 1) for wave in WAVES[name])
    assert np.abs(np.subtract(set_out, due)).max() <= 2
    assert match.warband_now().size == raiders, "reserves are not kept"


def test_an_unwatched_match_has_them_all_too_but_the_first_rules_cut_the_wave():
    def raids(rules):
        level = level_with(WAVES["a wave of 200"], rules, newcomers=0)
        return Sparring(blank(level, 2), level).evaluate((), [0]).raids

    assert raids("standard") == 200 and raids("first") < 20


def test_a_small_warband_trains_on_such_a_level_and_stays_as_small():
    level = level_with(WAVES["a wave of 200"])
    assert train(blank(level, 2), level, 9, 0).size == 2


@pytest.mark.parametrize("difficulty", [Difficulty.VETERANS, Difficulty.WARLORDS])
def test_a_replay_is_scrubbed_across_the_coming_of_reserves(difficulty, monkeypatch):
    monkeypatch.setattr(playback, "LONGEST_SEEK", 1e-9)
    level = level_with([{"raiders": 2, "gap": 12}, {"raiders": 60, "spread": 10, "gap": 20}], newcomers=2)
    lineup = Lineup(level, difficulty=difficulty, seed=1)
    match = Match(level, blank(level, 2), 1, rehearsing=difficulty == Difficulty.WARLORDS)
    recorder, seen = Recorder(match, lineup), {}
    for tick in 100, 175, 230, 350:
        play_on(match, recorder, tick, until=tick)
        seen[tick] = fingerprint(match), list(match.members)
    assert len(seen[100][1]) == 4 < len(seen[175][1])
    result = result_of(lineup, match)
    recorder.finish(result)
    watched = playback.Playback(replays.path_of(result.id))
    for tick in 350, 100, 230, 175, 100, 350:
        watched.seek(tick)
        assert (fingerprint(watched.match), watched.match.members) == seen[tick]
        assert all(read_mind(watched.match, raider).afield for raider in watched.match.crowd().raider)
    assert len(watched.match.log.raids) == 62


def test_a_rehearsal_is_spread_over_ticks_and_loses_those_who_set_out():
    level = level_with([{"raiders": 60, "spread": 3, "repeat": 3, "gap": 20}], newcomers=58)
    match = Match(level.but(rules={"rehearsal_choices": 1}), blank(level, 2), 1, rehearsing=True)
    overlapped = finished = False
    while not match.over:
        match.advance(1)
        world, unseen = match.state.world, match.state.rehearsal
        rehearsing = unseen.afield[: unseen.state.afield]
        out = world.raiders[rehearsing]
        assert (out["set_out"][out["status"] == Status.AFIELD] == match.tick).all()
        overlapped |= bool(len(rehearsing) and world.state.afield)
        finished |= overlapped and not (len(rehearsing) or unseen.state.all_waiting)
    assert overlapped and finished
