"""Raids that a fear turns aside: in the log, the news, the forecast and the debrief."""

from collections import Counter
from functools import cache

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
