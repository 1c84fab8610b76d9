from collections import Counter

import pytest

from homeland_defense.match.match import Match
from homeland_defense.sim.state.commands import Command, Order, Refusal
from homeland_defense.sim.state.events import Happening
from tests.fingerprints import fingerprint
from tests.first_rules import ARROW, CAVALRY, STONE
from tests.sim.fields import OPEN, build, gorge, play_out, rushed, told, veterans


def test_the_house_falls_at_its_limit_and_stands_below_it():
    lost, won = rushed(gorge(intruders=6)), rushed(gorge(intruders=7))
    play_out(lost), play_out(won)
    assert lost.lost and lost.seconds_left > 0
    assert won.won and (won.intruders, won.seconds_left) == (6, 0)


def test_gold_comes_from_time_and_kills():
    level = gorge(gold=100, per_minute=60, bounty=7, cavalry=100)
    match = rushed(level)
    build(match, ARROW)
    kills = len(told(play_out(match), Happening.KILLED))
    assert kills and match.gold == 100 - ARROW.arms.price + level.seconds + 7 * kills


@pytest.mark.parametrize(("weapon", "riders"), [(ARROW, range(5, 8)), (STONE, range(11, 16))])
def test_the_mix_follows_success_and_the_preview_shows_it(weapon, riders):
    match = rushed(gorge(raiders=20, repeat=2, spread=20, gap=50))
    assert match.next_wave().mix[CAVALRY] == 10
    build(match, weapon)
    match.advance(500)
    preview, _ = match.next_wave(), match.take_events()
    kinds = [match.members[event.raider].kind for event in told(play_out(match), Happening.SET_OUT)]
    assert preview.mix[CAVALRY] in riders
    assert Counter(kinds) == preview.mix


def test_an_early_call_pays_for_the_time_and_cannot_be_repeated():
    match = rushed(gorge(gold=0, repeat=3))
    match.advance(130)
    assert not match.order(Command(Order.CALL_WAVE))
    assert (match.waves, match.gold) == (2, 20)
    assert match.order(Command(Order.CALL_WAVE)) == Refusal.TOO_SOON


def test_a_third_are_newcomers_who_imitate_and_are_not_saved():
    warband = veterans()
    match = Match(OPEN, warband, 3, plays_on=True)
    events = play_out(match)
    fielded = [match.members[event.raider].newcomer for event in told(events, Happening.SET_OUT)]
    copied = [e.detail >= 0 for e in told(events, Happening.STEPPED) if match.members[e.raider].newcomer]
    assert sum(fielded) / len(fielded) == pytest.approx(1 / 3, abs=0.01)
    assert sum(copied) / len(copied) > 0.9
    after = match.warband_now()
    assert after.size == warband.size
    assert after.raids.sum() - warband.raids.sum() == fielded.count(False)
    assert after.minds["value"].tolist() != warband.minds["value"].tolist()


@pytest.mark.parametrize("rehearsing", [False, True])
def test_a_match_depends_on_its_seed_and_not_on_how_it_is_stepped(rehearsing):
    warband = veterans("memas-c")

    def played(seed, stride):
        match = Match(OPEN, warband, seed, rehearsing=rehearsing)
        build(match, STONE, (2, 4))
        for _ in range(420 // stride):
            match.advance(stride)
        return fingerprint(match)

    assert played(1, 420) == played(1, 7) == played(1, 1) != played(2, 420)
