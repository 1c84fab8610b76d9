import numpy as np
import pytest

from homeland_defense.content.level import Level
from homeland_defense.sim.state.commands import Command, Order, Refusal
from homeland_defense.sim.state.events import Happening
from homeland_defense.sim.state.villagers import WAYPOINTS, Whereabouts, villager_name
from tests.fingerprints import fingerprint
from tests.first_rules import ARROW, CAVALRY, INFANTRY, RULES, STONE
from tests.sim.escort.lanes import MAP, lane, rushed
from tests.sim.fields import play_out, told

ROAD = [(row, column) for row in (1, 2) for column in (1, 3, 4, 5)]  # the raiders' way to the gate


@pytest.mark.parametrize(
    ("kind", "weapon", "healths"),
    [
        (CAVALRY, ARROW, [0]),
        (CAVALRY, STONE, [50, 0]),
        (INFANTRY, STONE, [0]),
        (INFANTRY, ARROW, list(range(95, -1, -5))),
    ],
)
def test_each_hit_takes_the_fixed_share_of_health(kind, weapon, healths):
    level = lane(raiders=1, cavalry=100 * (kind == CAVALRY))
    match, hits = rushed(level, towers=[(plot, weapon) for plot in level.plots]), []
    while not match.over:
        match.advance(1)
        for hit in told(match.take_events(), Happening.GLANCED, Happening.KILLED):
            hits.append(hit.what)
        if hits:
            assert match.crowd().health.tolist() in ([], [healths[len(hits) - 1] / 100])
    assert hits == [Happening.GLANCED] * (len(healths) - 1) + [Happening.KILLED]


def test_it_ends_when_every_raider_is_dead_and_those_outside_are_safe():
    match = rushed(lane(cavalry=100), towers=[(plot, ARROW) for plot in ROAD])
    deaths = told(play_out(match), Happening.KILLED)
    assert len(deaths) == 3 and match.tick <= deaths[-1].tick + 1
    assert (match.safe, match.intruders, match.won) == (3, 0, True)


def test_a_raider_carries_off_one_villager_and_comes_back_until_none_is_outside():
    match = rushed(lane(raiders=1))
    events = play_out(match)
    assert [event.what for event in told(events, Happening.SET_OUT, Happening.CAUGHT)] == [
        Happening.SET_OUT,
        Happening.CAUGHT,
    ] * 3
    assert match.lost and match.intruders == 3, "it plays on after the first catch has lost it"
    assert match.log.intrusions() == [raid.ended for raid in match.log.raids if raid.succeeded]
    assert match.tick == events[-1].tick


def test_raiders_withdraw_once_the_party_is_in_and_the_next_wave_finds_the_next():
    match = rushed(lane(waves=2, villagers=1, raiders=4, cavalry=0, gap=60, spread=40))
    match.lead_home([0])
    match.advance(600)
    fates = [raid.fate for raid in match.log.raids]
    assert Happening.WITHDREW in fates and None not in fates and not match.over
    assert match.villagers().status.tolist() == [Whereabouts.WAITING]
    play_out(match)
    assert [journey.wave for journey in match.log.journeys.values()] == [0, 1]


def test_those_still_outside_at_nightfall_are_lost():
    match = rushed(lane(cavalry=0, gap=12))
    caught = told(play_out(match), Happening.CAUGHT)
    assert match.seconds_left == 0 and [event.raider for event in caught] == [-1] * 3
    assert match.intruders == len(match.log.intrusions()) == 3


@pytest.mark.parametrize(("x", "caught"), [(17, 1), (18, 0)])
def test_nobody_is_seized_inside_the_yards_wall(x, caught):
    match = rushed(lane(waves=2, villagers=1, raiders=1, cavalry=100, gap=40))
    match.lead([0], x, 10)
    match.state.world.villagers[0].nearest = match.state.world.villagers[0].cell = 10 * 27 + x
    match.advance(800)
    assert match.log.journeys[1].wave == 1, "the second wave came, and had a villager to hunt"
    assert (match.state.world.villagers[0].status == Whereabouts.CAUGHT) == caught


@pytest.mark.parametrize(("weapon", "caught"), [(ARROW, 0), (STONE, 1)])
def test_a_raider_with_a_fatal_shot_on_its_way_seizes_nobody(weapon, caught):
    match = rushed(lane(villagers=1, raiders=1, cavalry=100), towers=[((1, 1), weapon)])
    match.lead([0], 5, 4)  # the rider comes within reach of it just as it comes within range
    match.state.world.villagers[0].nearest = match.state.world.villagers[0].cell = 4 * 27 + 5
    events = play_out(match)
    assert told(events, Happening.FIRED) and match.intruders == caught


def test_a_waiting_villager_takes_orders_and_walks_the_way_shown_at_its_speed():
    match = rushed(lane(villagers=1, raiders=1, cavalry=100))
    assert not match.lead([0], 4, 19) and not match.lead([0], 10, 16, queued=True)
    way = match.way_of(0)
    assert (4, 19) in way and way[-1] == (10, 16)
    match.advance(29)
    assert not match.villagers().walking.any()
    match.advance(60)
    route = match.log.journeys[0].route
    assert len(route) > 3 and list(route) == way[: len(route)]
    walked = np.hypot(*np.diff(route, axis=0).T).sum()
    assert walked == pytest.approx(5.9 * RULES.villager_speed, abs=1.5)


def test_a_new_order_replaces_the_old_and_a_halt_holds():
    match = rushed(lane(villagers=2, cavalry=0))
    match.lead_home([0, 1])
    match.advance(60)
    match.halt([0])
    match.advance(20)
    before = match.villagers()
    match.advance(20)
    after = match.villagers()
    assert after.walking.tolist() == [False, True]
    assert (before.x[0], before.y[0]) == (after.x[0], after.y[0]) and before.x[1] != after.x[1]


def test_a_group_is_spread_over_cells_of_its_own():
    match = rushed(lane(villagers=6))
    match.lead(range(6), 10, 4)
    ends = {match.way_of(villager)[-1] for villager in range(6)}
    assert len(ends) == 6 and all(abs(x - 10) <= 1 and abs(y - 4) <= 1 for x, y in ends)


def test_orders_that_cannot_be_followed_are_refused_and_change_nothing():
    match = rushed(lane(waves=2))
    for _ in range(WAYPOINTS):
        assert not match.lead([0], 4, 4, queued=True)
    before = fingerprint(match)
    assert match.lead([0], 4, 4, queued=True) == Refusal.LONG_WAY
    for x, y in (7, 7), (13, 13), (1, 1), (-1, 5), (27, 5), (5, 99):
        assert match.lead([1], x, y) == Refusal.NO_WAY
    for villager in -1, 3, 6:
        assert match.lead_home([villager]) == match.halt([villager]) == Refusal.NO_VILLAGER
    assert match.order(Command(Order.LEAD, detail=40)) == Refusal.NO_VILLAGER
    assert fingerprint(match) == before and len(match.log.orders) == WAYPOINTS


def test_rush_always_steps_towards_the_nearest_villager():
    match = rushed(lane(villagers=4, raiders=4, gates=(1, 3)), seed=2)
    match.lead([0], 4, 4), match.lead([1], 13, 19), match.lead_home([2])
    field, world, _, _ = match.state
    steps = 0
    while not match.over:
        match.advance(1)
        party = world.villagers[world.villagers["status"] == Whereabouts.OUTSIDE]
        outside = party["cell"][~field.cells["in_yard"][party["nearest"]]]
        for step in told(match.take_events(), Happening.STEPPED):
            walks = field.walks["length"][outside]
            origin = world.raiders[step.raider].origin
            assert walks[:, origin].min() - walks[:, step.cell].min() in (5, 7)
            steps += 1
    assert steps > 50


def test_the_seed_draws_each_gate_and_the_preview_shows_it():
    gates = set()
    for seed in range(8):
        match = rushed(lane(gates=(1, 3)), seed)
        preview, party = match.next_wave(), match.villagers()
        plots = {(round(y) // 3, round(x) // 3) for x, y in zip(party.x, party.y, strict=True)}
        assert plots == set(match.level.drawn.entries[preview.gate]) and preview.villagers == 3
        gates.add(preview.gate)
    assert gates == {1, 3}


def test_villagers_have_names_of_their_own():
    assert len({villager_name(index) for index in range(500)}) == 500


@pytest.mark.parametrize(
    ("changes", "wave", "cause"),
    [
        ({"mode": "siege"}, {}, "mode: escort"),
        ({}, {"villagers": 0}, "villagers"),
        ({}, {"gates": []}, "gates"),
        ({}, {"gates": [7]}, "entry 7"),
        ({}, {"gates": [1, 2, 3]}, "every entry is a gate"),
        ({"captives": 4}, {}, "captives"),
        ({"endless": True}, {}, "endless"),
    ],
)
def test_a_level_that_cannot_be_an_escort_says_why(changes, wave, cause):
    waves = [{"villagers": 3, "gates": [1]} | wave]
    with pytest.raises(ValueError, match=cause):
        Level(**{"title": "Lane", "mode": "escort", "captives": 1, "map": MAP, "waves": waves} | changes)
