"""Alarm, memory and news, each beside the control that lacks it."""

import numpy as np
import pytest

from homeland_defense.content.rules import Priority
from homeland_defense.defenders.styles import Style
from homeland_defense.play.lineup import Lineup
from homeland_defense.play.recording import record_match
from homeland_defense.research.balance.grounds import gaps
from homeland_defense.sim.state.commands import Command, Order
from homeland_defense.sim.state.events import Happening
from homeland_defense.storage.brains import Brain, load_brain, save_brain
from homeland_defense.training.evaluate import Sparring
from homeland_defense.training.opponents import brain_named, sparring_for
from homeland_defense.training.recorded import recordings_in
from homeland_defense.training.train import train
from tests.sim.fields import play_out, told
from tests.sim.ridge import EAST, MIDDLE, WEST, match_on, next_wave, put, ridge, share_through


def ambushed(sparring, seeds=range(6)):
    return np.mean([sparring.play(Style.HABIT, seed).world.by_wave["ambushed"] for seed in seeds], axis=0)


def sprung(level, brain="memas-e"):
    """The first wave has met an ambush in the middle gap, and the tower has been sold."""
    match = match_on(level, brain)
    next_wave(match)
    put(match, "arrow")
    match.advance(400)
    assert not match.order(Command(Order.SELL, MIDDLE))
    return match


def test_the_same_ambush_stops_working_but_not_on_raiders_without_memory():
    level = gaps(1)
    learning, rushing = (ambushed(sparring_for(name, level)) for name in ("memas-e", "rush"))
    assert learning[0] > 1 and learning[2] <= learning[0] / 3
    assert rushing[2] > 0.7 * rushing[0]


def test_an_alarm_saves_those_behind_unless_it_comes_too_late():
    late = gaps(1).but(rules={"memory": {"alarm_delay": 60}})
    heard, unheard = (ambushed(sparring_for("memas-e", level))[0] for level in (gaps(1), late))
    assert heard < unheard


def test_an_alarm_is_heard_after_a_moment_and_only_nearby():
    level = ridge(rules={"memory": {"earshot": 6, "alarm_delay": 2}})
    match = sprung(level)
    events = match.take_events()
    (alarm, *_), heard = told(events, Happening.ALARM), told(events, Happening.HEARD)
    assert heard and min(event.tick for event in heard) >= alarm.tick + 20
    assert max(np.hypot(*np.subtract(match.cell_place(event.cell), (13, 10))) for event in heard) <= 6


def test_without_teachers_only_those_who_fell_remember():
    level = ridge(newcomers=0)
    taught, alone = match_on(level), match_on(level)
    alone.state.society.config.teaching = 0
    fearing = []
    for match in taught, alone:
        next_wave(match)
        put(match, "arrow")
        match.advance(400)
        fallen = {raid.raider for raid in match.log.raids if raid.ambushed}
        match.advance(500)
        fearing.append(set(np.flatnonzero(match.state.world.beliefs["dread"].max(axis=1) > 0)) - fallen)
    assert len(fearing[0]) >= 5 and not fearing[1]


def test_they_shun_an_empty_plot_until_they_are_made_to_pass_it():
    match = sprung(ridge(waves=4))
    next_wave(match)
    match.advance(400)
    assert share_through(match.log.waves[1], MIDDLE) < 0.3
    put(match, "arrow", WEST)
    put(match, "arrow", EAST)
    assert told(play_out(match), Happening.REASSURED)
    assert share_through(match.log.waves[3], MIDDLE) > 0.7


def test_a_fear_fades_over_the_waves():
    match = sprung(ridge(waves=5, rules={"memory": {"fade_percent": 30, "sight": 0}}))
    before = match.state.world.beliefs["dread"].max()
    play_out(match)
    assert before >= 50 and match.state.world.beliefs["dread"].max() < before / 3


def test_a_warband_keeps_its_memory_of_a_map_and_of_no_other(tmp_path):
    level, other = gaps(1), gaps(2)
    sparring = sparring_for("memas-e", level)
    first = sparring.remember(sparring.play(Style.HABIT, 0)).world.by_wave[0].ambushed
    save_brain(Brain.of(sparring.warband, level="", seed=0, defender=""), tmp_path / "rival.npz")
    warband = load_brain(tmp_path / "rival.npz").warband
    assert ambushed(Sparring(warband, level))[0] <= first / 2
    assert level.map != other.map and ambushed(Sparring(warband, other))[0] > 1


def test_training_on_replays_teaches_the_habit_in_them(tmp_path):
    level = gaps(1)
    record_match(sparring_for("rush", level), Style.HABIT, Lineup(level, brain="rush"), tmp_path)
    veterans = brain_named("memas-e", level).warband
    studied, drilled = (
        train(veterans, level, 1, 0, styles) for styles in (recordings_in(tmp_path), [Style.HABIT])
    )
    assert ambushed(Sparring(studied, level))[0] < ambushed(Sparring(drilled, level))[0] / 2


def test_infantry_remember_a_ballista_that_they_took_for_an_arrow_tower():
    match = match_on(ridge("infantry"))
    put(match, "arrow")
    match.advance(15)
    assert not match.order(Command(Order.UPGRADE, MIDDLE, match.level.rules.weapon("ballista")))
    for plot in WEST, EAST:
        put(match, "arrow", plot)
    events = play_out(match)
    assert not told(events, Happening.AMBUSHED) and told(events, Happening.KILLED)
    assert match.state.world.beliefs["dread"][:, match.plots.index(MIDDLE)].max() > 0


@pytest.mark.parametrize(("brain", "captains"), [("memas-e", 2), ("memas-c", 1)])
def test_each_kind_has_a_captain_unless_all_follow_one_chief(brain, captains):
    match = match_on(ridge({"cavalry": 50, "infantry": 50}, captains=True), brain)
    next_wave(match)
    match.advance(200)
    leaders = np.flatnonzero(match.state.world.raiders["captain"])
    assert len(leaders) == captains and set(leaders) <= {raid.raider for raid in match.log.raids}


def test_a_fallen_captain_pays_a_bounty_and_leaves_its_pupils_without_a_teacher():
    match = match_on(ridge(captains=True, gold={"start": 5000, "per_minute": 0, "bounty": 0}))
    for plot in WEST, MIDDLE, EAST, (4, 3), (4, 4), (4, 5):
        put(match, "arrow", plot)
        assert not match.order(Command(Order.AIM, plot, Priority.CAPTAIN))
    gold = match.gold
    match.advance(400)
    (fell,) = told(match.take_events(), Happening.CAPTAIN_FELL)
    assert match.gold == gold + match.level.rules.captain_bounty and fell.detail >= 2
    assert fell.raider not in match.state.society.agents["teacher"]


@pytest.mark.parametrize("seed", range(6))
def test_news_outlives_a_change_of_teacher(seed):
    match = match_on(ridge(newcomers=0), seed=seed)
    next_wave(match)
    put(match, "arrow")
    match.advance(400)
    world, fitness = match.state.world, match.state.society.agents["fitness"]
    unaware = np.flatnonzero(world.beliefs["dread"].max(axis=1) == 0)[-1]
    fitness[unaware] = 2 * fitness.max()
    next_wave(match)
    match.advance(1)
    assert match.state.world.raiders[unaware].pupils and match.state.world.beliefs["dread"][unaware].max() > 0
