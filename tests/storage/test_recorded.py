"""Recorded play as a defender."""

import pytest

from homeland_defense.content.rules import Weapon
from homeland_defense.errors import GameError
from homeland_defense.replay import replays
from homeland_defense.sim.state.commands import Order
from homeland_defense.training.evaluate import Sparring
from homeland_defense.training.recorded import (
    SPECIALIST_CONFIG,
    Recording,
    own_recordings,
    recordings_in,
    reenact,
)
from homeland_defense.training.session import Course, blank_brain
from memas_core.config import PAPER, Teaching
from tests.storage.playing import GLADE, LANE, finished, level_from, small_brain


def test_towers_go_up_and_come_down_on_schedule_whatever_the_gold():
    penniless = level_from(GLADE.replace("start: 600, per_minute: 600", "start: 0, per_minute: 0"))
    orders = [[10 * plot, Order.BUILD.value, plot, Weapon.STONE.value] for plot in range(12)]
    orders += [[300, Order.SELL.value, plot, 0] for plot in range(3)]
    siege, standing = Sparring(small_brain().warband, penniless).new_siege(0), []
    for until in (0, 1, 50, 51, 300, 301):
        siege = reenact(siege, Recording(penniless, 0, orders, 450), until)
        standing.append(siege.world.state.towers)
    assert standing == [0, 1, 5, 6, 12, 9]


def test_an_escort_is_reenacted_exactly_and_orders_to_the_fallen_are_dropped():
    _, match, _ = finished(2, mode="escort")
    (recording,) = own_recordings("escort")
    late = [[recording.ticks - 1, Order.LEAD.value, 0, recording.orders[0][3]]]
    assert match.chronicle.journeys[0].ended * 10 < late[0][0]
    orders = sorted(recording.orders + late, key=lambda order: order[0])
    siege = Sparring(match.warband, level_from(LANE)).new_siege(recording.seed)
    siege = reenact(siege, Recording(recording.level, 2, orders, recording.ticks), 10**6)
    assert siege.world.villagers.tobytes() == match.siege.world.villagers.tobytes()


def test_a_course_takes_each_recording_on_its_own_level():
    wide = level_from(GLADE.replace("  , ", "  , . . . , "))
    everywhere = [[0, Order.BUILD.value, plot, plot % 2] for plot in range(len(wide.plots))]
    recordings = [Recording(level_from(), 0, [], 450), Recording(wide, 0, everywhere, 450)]
    brains = []
    for used in recordings, recordings[:1]:
        course = Course(blank_brain(Teaching.SOLO, 0, 4), wide, 0, recordings=used)
        list(course.run(16))
        brains.append(course.brain())
    assert brains[0].warband.raids.tolist() == brains[1].warband.raids.tolist() == [16] * 4
    assert brains[0].warband.wins.sum() < brains[1].warband.wins.sum() == 64


def test_recordings_make_a_specialist_unless_its_parameters_were_chosen():
    def config_after(config):
        brain = blank_brain(Teaching.SOLO, 0, 4, config)
        return (
            Course(brain, level_from(), 0, recordings=[Recording(level_from(), 0, [], 450)])
            .brain()
            .about.config
        )

    assert config_after(None) == SPECIALIST_CONFIG.but(teaching="solo")
    assert config_after(PAPER) == PAPER.but(teaching="solo")


def test_the_players_own_matches_are_taken_by_mode():
    with pytest.raises(GameError, match="not finished any siege"):
        own_recordings("siege")
    for seed, mode in enumerate(["siege", "escort", "siege"]):
        finished(seed, mode=mode)
    with pytest.raises(GameError, match="--level"):
        recordings_in(replays.folder())
    (replays.folder() / "broken.replay").write_bytes(b"")
    assert sorted(recording.seed for recording in own_recordings("siege")) == [0, 2]
