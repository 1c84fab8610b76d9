import numpy as np
import pytest

from homeland_defense.content import rules
from homeland_defense.content.geometry import plot_centre
from homeland_defense.content.rules import ARMS, BUILD_SECONDS, UPGRADES, Kind, Priority, Weapon, ticks
from homeland_defense.sim.state.commands import Command, Order, Refusal
from homeland_defense.sim.state.events import Happening
from tests.sim.fields import IN_THE_WAY, build, gorge, play_out, rushed, told


def armed(level, weapon):
    match = rushed(level)
    build(match, ARMS[weapon].base)
    match.advance(ticks(BUILD_SECONDS))
    if weapon != ARMS[weapon].base:
        assert not match.order(Command(Order.UPGRADE, IN_THE_WAY, weapon))
    return match


@pytest.mark.parametrize(
    ("weapon", "kind", "chance"),
    [
        (Weapon.ARROW, Kind.CAVALRY, 1.0),
        (Weapon.ARROW, Kind.INFANTRY, 0.01),
        (Weapon.STONE, Kind.CAVALRY, 0.2),
        (Weapon.STONE, Kind.INFANTRY, 1.0),
        (Weapon.BALLISTA, Kind.CAVALRY, 0.2),
        (Weapon.BALLISTA, Kind.INFANTRY, 1.0),
    ],
)
def test_a_hit_kills_as_often_as_the_papers_say(weapon, kind, chance):
    level = gorge(raiders=20, repeat=100, spread=20, cavalry=0 if kind == Kind.INFANTRY else 100)
    hits = told(play_out(armed(level, weapon)), Happening.KILLED, Happening.GLANCED)
    killed = len(told(hits, Happening.KILLED)) / len(hits)
    assert len(hits) > 1000
    assert abs(killed - chance) <= 4 * np.sqrt(chance * (1 - chance) / len(hits))


@pytest.mark.parametrize("weapon", Weapon)
def test_a_tower_keeps_to_its_range_and_reload(weapon):
    match = armed(gorge(raiders=30, repeat=4, spread=3), weapon)
    shots = told(play_out(match), Happening.FIRED)
    reach = [np.hypot(*np.subtract(match.cell_place(shot.cell), plot_centre(IN_THE_WAY))) for shot in shots]
    assert ARMS[weapon].range - 1 < max(reach) <= ARMS[weapon].range
    assert np.diff([shot.tick for shot in shots]).min() == ticks(ARMS[weapon].reload)


def test_only_scattershot_hits_several_at_once():
    for weapon in Weapon:
        events = play_out(armed(gorge(raiders=40, spread=1, cavalry=0), weapon))
        hits = [hit.tick for hit in told(events, Happening.KILLED, Happening.GLANCED)]
        assert np.bincount(hits).max() == (3 if weapon == Weapon.SCATTER else 1)


def test_a_late_tower_is_an_ambush_for_that_wave_alone():
    level = gorge(raiders=12, repeat=2, spread=3, cavalry=0)
    match = rushed(level)
    match.advance(ticks(level.first_wave) + 1)
    build(match, Weapon.STONE)
    for ambush, reload in (True, ARMS[Weapon.STONE].ambush_reload), (False, ARMS[Weapon.STONE].reload):
        match.advance(20)
        assert match.towers()[0].ambush == ambush
        match.advance(280)
        shots = told(match.take_events(), Happening.FIRED)
        assert np.diff([shot.tick for shot in shots]).min() == ticks(reload)


@pytest.mark.parametrize("priority", [Priority.FIRST, Priority.LAST])
def test_priority_chooses_the_target(priority):
    match = armed(gorge(raiders=30, spread=6, cavalry=0), Weapon.ARROW)
    match.order(Command(Order.AIM, IN_THE_WAY, priority))
    rows = [match.cell_place(shot.cell)[1] for shot in told(play_out(match), Happening.FIRED)]
    assert (np.mean(rows) > plot_centre(IN_THE_WAY)[1]) == (priority == Priority.FIRST)


def test_towers_cost_more_as_they_multiply_and_sell_at_a_loss():
    match, price = rushed(gorge(gold=1000)), ARMS[Weapon.STONE].price
    build(match, Weapon.STONE, (1, 1))
    build(match, Weapon.STONE, (1, 2))
    dearer = price * (100 + rules.PRICE_RISE_PERCENT) // 100
    assert match.gold == 1000 - price - dearer
    assert match.quote(Command(Order.BUILD, (1, 3), Weapon.ARROW)).cost == ARMS[Weapon.ARROW].price
    match.advance(ticks(BUILD_SECONDS))
    assert not match.order(Command(Order.SELL, (1, 2)))
    assert match.gold == 1000 - price - dearer + dearer * rules.REFUND_PERCENT // 100 < 1000 - price


def test_one_tower_can_be_sold_each_wave():
    match = rushed(gorge(repeat=2))
    for column in 1, 2, 3:
        build(match, Weapon.ARROW, (1, column))
    match.advance(50)
    assert [match.order(Command(Order.SELL, (1, column))) for column in (1, 2)] == [0, Refusal.ALREADY_SOLD]
    match.advance(300)
    assert not match.order(Command(Order.SELL, (1, 2)))


def test_undo_gives_all_back_until_the_tower_is_finished():
    match = rushed(gorge(gold=500))
    for wait, refusal in (-1, Refusal.NONE), (0, Refusal.FINISHED):
        build(match, Weapon.STONE)
        match.advance(ticks(BUILD_SECONDS) + wait)
        assert match.order(Command(Order.UNDO, IN_THE_WAY)) == refusal
        assert (match.gold == 500) == (not match.towers()) == (not refusal)


@pytest.mark.parametrize(
    ("command", "refusal"),
    [
        (Command(Order.BUILD, (4, 2), Weapon.ARROW), Refusal.NOT_A_PLOT),
        (Command(Order.BUILD, (99, 0), Weapon.ARROW), Refusal.NOT_A_PLOT),
        (Command(Order.BUILD, IN_THE_WAY, Weapon.ARROW), Refusal.TAKEN),
        (Command(Order.BUILD, (1, 1), Weapon.LONGBOW), Refusal.NOT_ALLOWED),
        (Command(Order.BUILD, (1, 1), Weapon.STONE), Refusal.TOO_DEAR),
        (Command(Order.UPGRADE, IN_THE_WAY, UPGRADES[Weapon.STONE][0]), Refusal.NOT_ALLOWED),
        (Command(Order.UPGRADE, IN_THE_WAY, 99), Refusal.NOT_ALLOWED),
        (Command(Order.AIM, IN_THE_WAY, 99), Refusal.NOT_ALLOWED),
        (Command(Order.SELL, (1, 1)), Refusal.NO_TOWER),
    ],
)
def test_a_refused_order_changes_nothing(command, refusal):
    match = armed(gorge(gold=ARMS[Weapon.ARROW].price + 1), Weapon.ARROW)
    before = match.fingerprint()
    assert match.order(command) == refusal
    assert match.fingerprint() == before


def test_a_level_can_forbid_upgrades():
    match = armed(gorge(upgrades=False), Weapon.ARROW)
    assert match.order(Command(Order.UPGRADE, IN_THE_WAY, Weapon.LONGBOW)) == Refusal.NOT_ALLOWED
