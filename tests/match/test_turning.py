"""Raids that a fear turns aside: in the log, the news, the forecast and the debrief."""

from collections import Counter
from functools import cache

import pytest

from homeland_defense.content.rules import Controller
from homeland_defense.match.advice import breach
from homeland_defense.match.detours import plot_of
from homeland_defense.match.forecast import forecasting
from homeland_defense.match.insights import Reading, Topic
from homeland_defense.match.news import breaking_news
from homeland_defense.sim.state.commands import Command, Order
from homeland_defense.sim.state.events import Happening
from homeland_defense.training.opponents import brain_named
from memas_core.snapshot import fingerprint
from tests.match.gaps import EAST, MIDDLE, WEST, build, gaps, play, raided

AMBUSH = [("arrow", MIDDLE)]


def trained(waves):
    return raided(gaps(waves), Controller.MIND, warband=brain_named("memas-e", gaps(waves)).warband)


@cache
def bluffed():
    """An ambush, a wave with nothing built, and then ambushes in the other gaps. Also its breaking news, by wave."""
    match, news = trained(3), {}
    match.state.society.tally.exploration = 0  # or one who tried the middle gap would spoil the bluff
    for _ in play(match, {1: AMBUSH, 3: [("arrow", WEST), ("arrow", EAST)]}):
        if any(raid.fate is None for raid in match.log.raids):
            news.setdefault(match.waves, {}).update({each.topic: each for each in breaking_news(match)})
    return match, news


def turned(raids):
    return [raid for raid in raids if raid.turned_by == MIDDLE]


def test_those_said_to_be_turned_went_another_way_than_they_do_once_they_forget():
    match, _ = bluffed()
    assert not turned(match.log.waves[0][:5]) and len(turned(match.log.waves[1])) > 9
    assert all(MIDDLE not in map(plot_of, raid.route) for raid in turned(match.log.waves[1]))

    forgetful = trained(2)
    for _ in play(forgetful, {1: AMBUSH}):
        if forgetful.seconds > 50:
            forgetful.state.world.beliefs["dread"] = 0
    assert not any(raid.turned_by for raid in forgetful.log.waves[1])
    assert sum(MIDDLE in map(plot_of, raid.route) for raid in forgetful.log.waves[1]) > 9


def test_a_match_that_nobody_watches_plays_the_same():
    match = trained(3)
    unwatched = match.setup.new_match(match.seed)
    for world in match.state.world, unwatched.world:
        world.beliefs["dread"][:, match.plots.index(MIDDLE)] = 100
    match.advance(10**6)
    unwatched = match.setup.play(unwatched, 10**6)
    assert turned(match.log.raids)
    assert fingerprint(unwatched.society) == fingerprint(match.state.society)


def test_news_breaks_while_the_wave_is_still_out():
    match, news = bluffed()
    assert f"has felled {sum(raid.ambushed for raid in match.log.waves[0])}." in news[1][Topic.FEAR].text
    assert f"yet {len(turned(match.log.waves[1]))} cavalry have turned aside" in news[2][Topic.SHUNNED].text
    assert news[2][Topic.SHUNNED].plot == MIDDLE and news[3][Topic.DRIVEN].plot in (WEST, EAST)


def test_the_debrief_counts_whom_a_fear_turned_and_tells_each_topic_once():
    match, _ = bluffed()
    insights, raids = Reading(match).of_match(), turned(match.log.raids)
    assert set(Counter(insight.topic for insight in insights).values()) == {1}
    (text,) = (insight.text for insight in insights if insight.topic == Topic.DRIVEN)
    fell = sum(raid.fate == Happening.KILLED for raid in raids)
    assert fell and f"turned {len(raids)} raids aside" in text and f"instead, {fell} fell" in text
    others = [raid.fate == Happening.KILLED for raid in match.log.raids if not raid.turned_by]
    assert f"against {sum(others) / len(others):.0%} of the raids that no fear turned" in text


def feared_from_the_start(level):
    match = raided(level, Controller.MIND, warband=brain_named("memas-e", level).warband)
    match.state.society.tally.exploration = 0
    beliefs, plot = match.state.world.beliefs, match.plots.index(MIDDLE)
    beliefs["dread"][:, plot], beliefs["missile"][:, plot] = 100, level.rules.missiles.index("arrows")
    return match


@pytest.mark.parametrize("armed", [False, True])
def test_the_debrief_calls_a_fear_empty_only_if_no_weapon_stood_there(armed):
    match = raided(gaps(1).but(first_wave=6), Controller.RUSH)
    if armed:
        build(match, "arrow", MIDDLE)
        match.advance(20)
        assert not match.order(Command(Order.UPGRADE, MIDDLE, match.level.rules.weapon("ballista")))
    while len(match.log.raids) < 4:
        match.advance(1)
    plot = match.plots.index(MIDDLE)
    match.log.record([(match.tick, Happening.TURNED, raid.raider, plot, 0, 0) for raid in match.log.raids])
    match.advance(10**6)
    (text,) = (insight.text for insight in Reading(match).of_match() if insight.topic == Topic.DRIVEN)
    assert ("all of them while no weapon stood there" in text) != armed


def test_the_lanes_count_the_whole_preview_and_say_which_fear_turned_them():
    match = feared_from_the_start(gaps(1, raiders=60))
    lanes, turnings = [*forecasting(match)][-1]
    assert sum(lane.raiders for lane in lanes) == sum(match.next_wave().mix.values())
    assert sum(lane.raiders for lane in lanes if lane.turned_by == MIDDLE) == len(turnings[MIDDLE]) > 0
    assert all(MIDDLE not in map(plot_of, lane.way) for lane in lanes if lane.turned_by)


def test_a_sale_during_a_fight_is_forecast_as_it_will_be_once_the_field_is_clear():
    level = gaps(2, kinds=("cavalry", "infantry")).but(waves=[{"raiders": 18, "repeat": 2, "gap": 90}])
    match = raided(level, Controller.MIND, warband=brain_named("memas-e", level).warband)
    match.advance(35)
    build(match, "arrow", MIDDLE)
    build(match, "stone", WEST)
    while match.felled < 3:
        match.advance(1)
    promised = [*forecasting(match, sold=MIDDLE)][-1]
    assert not match.next_wave().settled and not match.order(Command(Order.SELL, MIDDLE))
    while not match.next_wave().settled:
        match.advance(1)
    assert promised.lanes and promised == [*forecasting(match)][-1]
    mix = match.next_wave().mix
    match.advance(10**6)
    assert Counter(raid.kind for raid in match.log.waves[1]) == mix


def test_the_forecast_of_a_sale_comes_true():
    match = trained(2)
    match.advance(35)
    build(match, "arrow", MIDDLE)
    match.advance(500)
    assert not [*forecasting(match)][-1].turnings  # scouts will see the tower, so their memory adds nothing
    foreseen = [*forecasting(match, sold=MIDDLE)][-1].turnings[MIDDLE]
    assert not any(turning.under_fire for turning in foreseen)
    build(match, "arrow", WEST)
    build(match, "arrow", EAST)
    foreseen = [*forecasting(match, sold=MIDDLE)][-1].turnings.get(MIDDLE, [])
    assert all(turning.under_fire for turning in foreseen)
    for order, plot in (Order.UNDO, WEST), (Order.UNDO, EAST):
        assert not match.order(Command(order, plot))
    foreseen = [*forecasting(match, sold=MIDDLE)][-1].turnings[MIDDLE]
    assert not match.order(Command(Order.SELL, MIDDLE))
    match.advance(10**6)
    assert abs(len(turned(match.log.waves[1])) - len(foreseen)) <= 3 < len(foreseen)


def test_a_defeat_marks_one_entry_though_two_lie_on_the_same_side():
    level = gaps(4).but(map=gaps().map.replace(", , , 1 1 1 , , ,", ", , , 1 , 2 , , ,"), intruders=60)
    match = raided(level, Controller.RUSH)
    match.advance(10**6)
    starts = Counter(plot_of(raid.route[0]) for raid in match.log.raids if raid.succeeded)
    advice = breach(match)
    assert len(starts) == 2 and f"and {starts[advice.plot]} of them set out from the flag" in advice.text
    assert "you built none" in advice.text
