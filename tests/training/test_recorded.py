"""Recorded play as a defender."""

import pytest

from homeland_defense.errors import GameError
from homeland_defense.match.match import Match
from homeland_defense.replay import replays
from homeland_defense.sim.state.commands import Order
from homeland_defense.training.course import Course, blank_brain
from homeland_defense.training.recorded import (
    Recording,
    own_recordings,
    recordings_in,
    reenactment,
)
from memas_core.config import Teaching
from tests.first_rules import STONE
from tests.storage.playing import GLADE, LANE, finished, level_from, small_brain


def test_towers_go_up_and_come_down_on_schedule_whatever_the_gold():
    penniless = level_from(GLADE.replace("start: 600, per_minute: 600", "start: 0, per_minute: 0"))
    orders = [[10 * plot, Order.BUILD.value, plot, STONE] for plot in range(12)]
    orders += [[300, Order.SELL.value, plot, 0] for plot in range(3)]
    match, standing = Match(penniless, small_brain().warband, 0), []
    defence = reenactment(Recording(penniless, 0, orders, 450))
    for until in (0, 1, 50, 51, 300, 301):
        match.advance(until - match.tick, defence)
        standing.append(len(match.towers()))
    assert standing == [0, 1, 5, 6, 12, 9]


def test_an_escort_is_reenacted_exactly_and_orders_to_the_fallen_are_dropped():
    _, match, _ = finished(2, mode="escort")
    (recording,) = own_recordings("escort")
    gone = next(v for v, journey in match.log.journeys.items() if journey.ended * 10 < recording.ticks - 1)
    late = [[recording.ticks - 1, Order.LEAD.value, gone, int(match.state.field.homeward[0])]]
    orders = sorted(recording.orders + late, key=lambda order: order[0])
    again = Match(level_from(LANE), match.warband, recording.seed)
    again.advance(10**6, reenactment(Recording(recording.level, 2, orders, recording.ticks)))
    assert again.state.world.villagers.tobytes() == match.state.world.villagers.tobytes()


def test_a_course_takes_each_recording_on_its_own_level():
    wide = level_from(GLADE.replace("  , ", "  , . . . , "))
    everywhere = [[0, Order.BUILD.value, plot, plot % 2] for plot in range(len(wide.plots))]
    recordings = [Recording(level_from(), 0, [], 450), Recording(wide, 0, everywhere, 450)]
    brains = []
    for used in recordings, recordings[:1]:
        course = Course(blank_brain(Teaching.SOLO, 0, wide, 4), wide, 0, recordings=used)
        list(course.run(16))
        brains.append(course.brain())
    with_towers, without = (brain.warband.wins.sum() / brain.warband.raids.sum() for brain in brains)
    assert [brain.about.trials for brain in brains] == [16, 16]
    assert with_towers < 0.8 * without


def test_the_players_own_matches_are_taken_by_mode():
    with pytest.raises(GameError, match="not finished any siege"):
        own_recordings("siege")
    for seed, mode in enumerate(["siege", "escort", "siege"]):
        finished(seed, mode=mode)
    with pytest.raises(GameError, match="--level"):
        recordings_in(replays.folder())
    (replays.folder() / "broken.replay").write_bytes(b"")
    assert sorted(recording.seed for recording in own_recordings("siege")) == [0, 2]
