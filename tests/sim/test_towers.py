import numpy as np
import pytest

from homeland_defense.content.geometry import plot_centre
from homeland_defense.content.rules import Priority, ticks
from homeland_defense.sim.state.commands import Command, Order, Refusal
from homeland_defense.sim.state.events import Happening
from tests.fingerprints import fingerprint
from tests.first_rules import ARROW, BALLISTA, CAVALRY, INFANTRY, LONGBOW, RULES, SCATTER, STONE, WINDLASS
from tests.sim.fields import IN_THE_WAY, build, gorge, play_out, rushed, told


def armed(level, weapon):
    match = rushed(level)
    build(match, weapon.base)
    match.advance(ticks(RULES.build_seconds))
    if weapon != weapon.base:
        assert not match.order(Command(Order.UPGRADE, IN_THE_WAY, weapon))
    return match


@pytest.mark.parametrize(
    ("weapon", "kind", "chance"),
    [
        (ARROW, CAVALRY, 1.0),
        (ARROW, INFANTRY, 0.01),
        (STONE, CAVALRY, 0.2),
        (STONE, INFANTRY, 1.0),
        (BALLISTA, CAVALRY, 0.2),
        (BALLISTA, INFANTRY, 1.0),
    ],
)
def test_a_hit_kills_as_often_as_the_papers_say(weapon, kind, chance):
    level = gorge(raiders=20, repeat=100, spread=20, cavalry=0 if kind == INFANTRY else 100)
    hits = told(play_out(armed(level, weapon)), Happening.KILLED, Happening.GLANCED)
    killed = len(told(hits, Happening.KILLED)) / len(hits)
    assert len(hits) > 1000
    assert abs(killed - chance) <= 4 * np.sqrt(chance * (1 - chance) / len(hits))


@pytest.mark.parametrize("weapon", RULES.weapons)
def test_a_tower_keeps_to_its_range_and_reload(weapon):
    match = armed(gorge(raiders=30, repeat=4, spread=3), weapon)
    shots = told(play_out(match), Happening.FIRED)
    reach = [np.hypot(*np.subtract(match.cell_place(shot.cell), plot_centre(IN_THE_WAY))) for shot in shots]
    assert weapon.arms.range - 1 < max(reach) <= weapon.arms.range
    assert np.diff([shot.tick for shot in shots]).min() == ticks(weapon.arms.reload)


def test_only_scattershot_hits_several_at_once():
    for weapon in RULES.weapons:
        events = play_out(armed(gorge(raiders=40, spread=1, cavalry=0), weapon))
        hits = [hit.tick for hit in told(events, Happening.KILLED, Happening.GLANCED)]
        assert np.bincount(hits).max() == (3 if weapon == SCATTER else 1)


def test_a_late_tower_is_an_ambush_for_that_wave_alone():
    level = gorge(raiders=12, repeat=2, spread=3, cavalry=0)
    match = rushed(level)
    match.advance(ticks(level.first_wave) + 1)
    build(match, STONE)
    for ambush, reload in (True, STONE.arms.ambush_reload), (False, STONE.arms.reload):
        match.advance(20)
        assert match.towers()[0].ambush == ambush
        match.advance(280)
        shots = told(match.take_events(), Happening.FIRED)
        assert np.diff([shot.tick for shot in shots]).min() == ticks(reload)


@pytest.mark.parametrize("priority", [Priority.FIRST, Priority.LAST])
def test_priority_chooses_the_target(priority):
    match = armed(gorge(raiders=30, spread=6, cavalry=0), ARROW)
    match.order(Command(Order.AIM, IN_THE_WAY, priority))
    rows = [match.cell_place(shot.cell)[1] for shot in told(play_out(match), Happening.FIRED)]
    assert (np.mean(rows) > plot_centre(IN_THE_WAY)[1]) == (priority == Priority.FIRST)


def test_towers_cost_more_as_they_multiply_and_sell_at_a_loss():
    match, price = rushed(gorge(gold=1000)), STONE.arms.price
    build(match, STONE, (1, 1))
    build(match, STONE, (1, 2))
    dearer = price * (100 + RULES.price_rise_percent) // 100
    assert match.gold == 1000 - price - dearer
    assert match.quote(Command(Order.BUILD, (1, 3), ARROW)).cost == ARROW.arms.price
    match.advance(ticks(RULES.build_seconds))
    assert not match.order(Command(Order.SELL, (1, 2)))
    assert match.gold == 1000 - price - dearer + dearer * RULES.refund_percent // 100 < 1000 - price


def test_one_tower_can_be_sold_each_wave():
    match = rushed(gorge(repeat=2))
    for column in 1, 2, 3:
        build(match, ARROW, (1, column))
    match.advance(50)
    assert [match.order(Command(Order.SELL, (1, column))) for column in (1, 2)] == [0, Refusal.ALREADY_SOLD]
    match.advance(300)
    assert not match.order(Command(Order.SELL, (1, 2)))


def test_undo_gives_all_back_until_the_tower_is_finished():
    match = rushed(gorge(gold=500))
    for wait, refusal in (-1, Refusal.NONE), (0, Refusal.FINISHED):
        build(match, STONE)
        match.advance(ticks(RULES.build_seconds) + wait)
        assert match.order(Command(Order.UNDO, IN_THE_WAY)) == refusal
        assert (match.gold == 500) == (not match.towers()) == (not refusal)


@pytest.mark.parametrize(
    ("command", "refusal"),
    [
        (Command(Order.BUILD, (4, 2), ARROW), Refusal.NOT_A_PLOT),
        (Command(Order.BUILD, (99, 0), ARROW), Refusal.NOT_A_PLOT),
        (Command(Order.BUILD, IN_THE_WAY, ARROW), Refusal.TAKEN),
        (Command(Order.BUILD, (1, 1), LONGBOW), Refusal.NOT_ALLOWED),
        (Command(Order.BUILD, (1, 1), STONE), Refusal.TOO_DEAR),
        (Command(Order.UPGRADE, IN_THE_WAY, WINDLASS), Refusal.NOT_ALLOWED),
        (Command(Order.UPGRADE, IN_THE_WAY, 99), Refusal.NOT_ALLOWED),
        (Command(Order.AIM, IN_THE_WAY, 99), Refusal.NOT_ALLOWED),
        (Command(Order.SELL, (1, 1)), Refusal.NO_TOWER),
    ],
)
def test_a_refused_order_changes_nothing(command, refusal):
    match = armed(gorge(gold=ARROW.arms.price + 1), ARROW)
    before = fingerprint(match)
    assert match.order(command) == refusal
    assert fingerprint(match) == before


def test_a_level_can_forbid_upgrades():
    match = armed(gorge(upgrades=False), ARROW)
    assert match.order(Command(Order.UPGRADE, IN_THE_WAY, LONGBOW)) == Refusal.NOT_ALLOWED
