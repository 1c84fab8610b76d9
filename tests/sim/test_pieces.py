"""What each piece does, and what each new kind of raider does about the ground."""

import numpy as np
import pytest

from homeland_defense.content.geometry import plot_centre
from homeland_defense.content.rules import Mode
from homeland_defense.defenders.styles import Style
from homeland_defense.research.balance.grounds import far_corners, wilds
from homeland_defense.sim.state.commands import Command, Order, Refusal
from homeland_defense.sim.state.events import Happening
from homeland_defense.training.opponents import sparring_for
from tests.sim.fields import play_out, told
from tests.sim.ridge import (
    EAST,
    MIDDLE,
    RIDGE,
    WEST,
    match_on,
    next_wave,
    plots_of,
    put,
    ridge,
    share_through,
)


def test_raiders_walk_round_a_tower_and_never_through_it():
    match = match_on(ridge("infantry"), "rush")
    put(match, "arrow")
    play_out(match)
    assert share_through(match.log.raids, MIDDLE) > 0.9 and match.intruders > 30
    assert not any(plot_centre(MIDDLE) in raid.route for raid in match.log.raids)


def test_a_tower_reaches_the_middle_of_every_plot_beside_it():
    assert all(ridge().rules.weapon(tower).arms.range >= np.hypot(3, 3) for tower in ("arrow", "stone"))


def test_nobody_passes_a_palisade_until_it_is_broken_and_sappers_break_it_first():
    broken = {}
    for kind in "infantry", "sapper":
        match = match_on(ridge(kind, waves=1), "rush")
        put(match, "palisade")
        events = play_out(match)
        (fell,), first_blow = told(events, Happening.BROKEN), told(events, Happening.CHOPPED)[0]
        inside = [
            e.tick for e in told(events, Happening.STEPPED) if match.cell_place(e.cell)[1] // 3 == MIDDLE[0]
        ]
        assert min(inside) >= fell.tick and not match.towers() and match.intruders == 12
        broken[kind] = fell.tick - first_blow.tick
    assert broken["sapper"] < broken["infantry"] / 2


def test_minds_go_round_a_guarded_palisade_and_through_one_when_no_way_is_open():
    round_it, through = match_on(ridge(waves=1)), match_on(ridge(waves=1))
    put(round_it, "palisade")
    put(round_it, "arrow", (4, 4))
    for plot in WEST, MIDDLE, EAST:
        put(through, "palisade", plot)
    assert not told(play_out(round_it), Happening.BROKEN) and round_it.intruders
    assert told(play_out(through), Happening.BROKEN)


def test_a_decoy_closes_a_lane_until_someone_walks_past_it():
    match = match_on(ridge(waves=4))
    put(match, "decoy")
    match.advance(450)
    assert share_through(match.log.waves[0], MIDDLE) < 0.3
    for plot in WEST, EAST:
        put(match, "arrow", plot)
        put(match, "arrow", (4, 3 if plot == WEST else 5))
    match.order(Command(Order.UNDO, (4, 3)))
    match.order(Command(Order.UNDO, (4, 5)))
    match.state.society.tally.exploration = 0.3
    assert told(play_out(match), Happening.UNMASKED)
    assert share_through(match.log.waves[3], MIDDLE) > 0.6


def test_a_trap_is_never_scouted_and_plants_a_fear():
    match = match_on(ridge())
    put(match, "trap")
    play_out(match)
    first, _, third = match.log.waves
    assert any(raid.ambushed_at == MIDDLE for raid in first) and share_through(third, MIDDLE) < 0.3


def test_one_company_marches_from_plot_to_plot_and_shoots_when_it_is_there():
    match = match_on(ridge(), "rush")
    put(match, "archers", WEST)
    assert match.order(Command(Order.BUILD, EAST, match.level.rules.weapon("archers"))) == Refusal.NO_MORE
    match.advance(10)
    assert not match.order(Command(Order.MARCH, WEST, to=MIDDLE))
    assert match.order(Command(Order.MARCH, MIDDLE, to=EAST)) == Refusal.MARCHING
    events = play_out(match)
    arrived = told(events, Happening.FINISHED)[-1].tick
    assert (
        arrived > 35 and told(events, Happening.KILLED) and told(events, Happening.FIRED)[0].tick >= arrived
    )


@pytest.mark.parametrize(("kind", "wades"), [("wader", True), ("cavalry", False)])
def test_only_waders_cross_deep_water(kind, wades):
    match = match_on(ridge(kind, map=RIDGE.replace("^ . ^ ^ . ^ ^ . ^", "~ - ~ ~ ~ ~ ~ ~ ~")), "rush")
    play_out(match)
    assert all((WEST in plots_of(raid)) != wades for raid in match.log.raids) and match.intruders == 36


@pytest.mark.parametrize(("tower", "stopped"), [("arrow", True), ("hive", False)])
def test_shields_stop_arrows_but_not_bees(tower, stopped):
    match = match_on(ridge({"infantry": 50, "shieldbearer": 50}, raiders=30), "rush")
    put(match, tower)
    match.order(Command(Order.AIM, MIDDLE, 1))
    assert bool(told(play_out(match), Happening.SHIELDED)) == stopped


def test_calling_a_wave_brings_the_rest_forward_and_the_last_raider_ends_the_match():
    match = match_on(ridge(waves=2), "rush")
    next_wave(match)
    assert match.next_wave().seconds == 50
    events = play_out(match)
    assert match.tick == told(events, Happening.ENTERED)[-1].tick and match.seconds_left > 0 and match.won


@pytest.mark.parametrize("level", [far_corners(), wilds(3, sides=(20, 25)), wilds(4), wilds(5, Mode.ESCORT)])
def test_raids_seldom_stall(level):
    sparring = sparring_for("memas-e", level)
    assert (
        np.mean([sparring.evaluate(style, range(3)).stalled for style in (Style.RANDOM, Style.WARDEN)])
        < 0.015
    )
