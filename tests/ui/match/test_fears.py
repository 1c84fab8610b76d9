"""A trick that stops working, and the forecast that shows where they will go instead."""

import re
from collections import Counter

import numpy as np
import pytest
from arcade import key

from homeland_defense.match.fears import fears
from homeland_defense.match.forecast import cover_map
from homeland_defense.match.insights import Topic
from homeland_defense.match.minds import read_mind
from homeland_defense.match.news import News
from homeland_defense.ui.match import fear_marks
from memas_core.jit.records import hash_state
from tests.ui.match.conftest import RIDGE

MIDDLE = 3, 5


def gap_of(way):
    """The column in which a way crosses the ridge."""
    return next(x // 3 for x, y in way if y // 3 == MIDDLE[0])


def ambush(game, siege, sell=True):
    """A tower rises in the middle gap as a wave sets out, and is sold when the wave is over."""
    game.press(key.N)
    siege.wait(0.2)
    siege.place("arrow", MIDDLE)
    said = set()
    siege.wait_for(lambda: said.add(game.text) or siege.screen.session.field_is_clear)
    siege.click_plot(MIDDLE)
    game.press(*[key.S] * sell)
    game.advance(1, step=0.1)
    return " ".join(said)


def test_an_ambush_is_heard_pinned_remembered_and_gone_round(game, ridge):
    siege = ridge()
    match, said = siege.match, ambush(game, siege)
    assert "Ambush!" in said
    assert "They will remember the place" in said
    assert [line.plot for line in siege.screen.news.lines][:1] == [MIDDLE]
    assert "Heard the alarm: turns aside" in said

    (fear,) = fears(match)
    game.move_to(*siege.over(MIDDLE))
    game.draw()
    assert "They fear arrows here" in game.text
    assert f"{fear.raiders} raiders of {len(match.members)}. The danger is gone" in game.text

    game.press(key.N)
    siege.wait_for(lambda: "They remember plot A, and go round" in game.text, seconds=10)
    game.press(key.SPACE)
    afraid = next(who for who in match.crowd().raider.tolist() if read_mind(match, who).dreads)
    siege.screen.minds.watch(afraid)
    assert "WHAT IT FEARS Arrows on plot A" in game.text
    assert "fell there" in game.text


def test_news_is_seen_to_pass_and_a_fear_to_be_found_empty(game, ridge):
    siege = ridge(map=RIDGE["map"].replace("^ . ^ ^ ^ . ^ ^ ^ . ^", "^ ^ ^ ^ ^ . ^ ^ ^ ^ ^"))  # no way round
    said = [ambush(game, siege)]
    game.press(key.N)
    siege.wait_for(lambda: said.append(game.text) or "No arrows here after all" in said[-1], seconds=20)
    assert "Word of you is passed on" in " ".join(said)


def test_a_blind_match_shows_a_fear_but_not_who_holds_it(game, ridge):
    siege = ridge(blind=True)
    ambush(game, siege)
    game.move_to(*siege.over(MIDDLE))
    game.draw()
    assert "They fear arrows here The danger is gone" in game.text
    assert not siege.screen.outlook.lanes


@pytest.mark.parametrize("walled", [False, True])
def test_the_forecast_changes_nothing_and_comes_true(game, ridge, walled):
    siege = ridge()
    match = siege.match
    game.press(key.SPACE)
    siege.wait_for(lambda: siege.screen.outlook.lanes)
    stale = siege.screen.outlook.lanes
    siege.place("arrow", *[MIDDLE, (4, 5), (3, 1)] if walled else [(4, 0)])
    before = hash_state(*match.state[1:])
    siege.wait_for(lambda: siege.screen.outlook.lanes is not stale)
    assert hash_state(*match.state[1:]) == before
    assert "Where wave 1 will likely go" in game.text
    foreseen = Counter(gap_of(lane.way) for lane in siege.screen.outlook.lanes for _ in range(lane.raiders))
    game.press(key.SPACE)
    siege.wait_for(lambda: match.waves and siege.screen.session.field_is_clear)
    taken = Counter(gap_of(raid.route) for raid in match.log.raids if raid.succeeded)
    assert foreseen.most_common(1)[0][0] == taken.most_common(1)[0][0] == (9 if walled else 5)


def test_cover_is_the_real_towers_chance_against_each_kind(game, begin):
    siege = begin(towers=["arrow", "decoy"], blind=True)  # which has no lanes to tint the ground
    siege.place("arrow", (2, 3), (2, 4))
    siege.place("decoy", (6, 6))
    siege.wait(3)
    game.press(key.SPACE)
    game.click("Off")
    plain, arrows, stained = np.asarray(game.picture(), int), siege.match.level.offered[0].arms, {}
    for kind in siege.match.level.kinds:
        cover = cover_map(siege.match, kind)
        assert cover[7, 11] == pytest.approx(1 - (1 - arrows.kills[kind.word]) ** 2)
        assert cover[19, 19] == 0
        game.click(kind.word.capitalize())
        stained[kind.word] = (np.asarray(game.picture(), int)[..., 0] < plain[..., 0] - 40)[:500, :900].sum()
    assert stained["cavalry"] > 3 * stained["infantry"]


def test_the_tip_of_a_fear_does_not_hide_a_running_fight(game, ridge):
    siege = ridge()
    ambush(game, siege)
    game.move_to(*siege.over(MIDDLE))
    game.press(key.N)
    siege.wait(0.5)
    assert "They fear arrows here" not in game.text
    game.press(key.SPACE)
    game.draw()
    assert "They fear arrows here" in game.text


def test_a_feared_tower_says_what_selling_it_would_do_and_the_panel_what_the_empty_fear_does(game, ridge):
    siege = ridge()
    ambush(game, siege, sell=False)
    siege.wait_for(lambda: siege.screen.sale.words)
    assert re.search(r"fear will likely turn \d+ cavalry of wave 2 aside, on to open ground", game.text)
    game.press(key.S)
    siege.wait_for(lambda: "Empty, yet it may turn" in game.text)
    assert "fear A" in game.text and "Violet: turned by a fear" in game.text
    assert "Sell it and" not in game.text
    game.press(key.N)
    siege.wait(9.5)
    turned = sum(raid.turned_by == MIDDLE for raid in siege.match.log.waves[1])
    assert f"It turned {turned} of wave 2 aside" in game.text
    assert f"yet {turned} cavalry have turned aside" in game.text
    game.click("Fear A")
    assert siege.screen.session.selected == MIDDLE


def test_however_many_plots_are_feared_three_pins_stand_for_them(game, ridge, monkeypatch):
    pinned = []
    monkeypatch.setattr(fear_marks.signs, "draw_fears", lambda *pin: pinned.append(pin))
    siege = ridge()
    siege.match.state.world.beliefs["dread"] = 50
    siege.screen.fears.start_afresh()
    game.draw()
    assert len(siege.screen.fears.fears) == 14 and len(pinned) == 3


def test_a_plot_keeps_its_letter_when_others_push_it_off_the_list(game, ridge):
    siege = ridge()
    match, dread = siege.match, siege.match.state.world.beliefs["dread"]
    for plots, listed in ([0], "A"), ([1, 2, 3], "BCD"), ([3, 0], "AD"):
        dread[:] = 0
        dread[:, plots] = 50
        siege.screen.fears.start_afresh()
        assert [label[-1] for label in game.labels if label.startswith("Fear ")] == [*listed]
    game.click("Fear A")
    assert siege.screen.session.selected == match.plots[0]


def test_a_plot_feared_for_two_missiles_names_both_and_all_who_fear_it(game, ridge):
    siege = ridge()
    beliefs = siege.match.state.world.beliefs
    beliefs["dread"][:10, 0], beliefs["missile"][:10, 0] = 50, [0] * 6 + [1] * 4
    siege.screen.fears.start_afresh()
    assert re.search(r"10 fear arrows and stones", game.text)


def test_the_news_keeps_off_the_field_and_does_not_say_one_thing_twice(game, ridge):
    siege = ridge()
    board, layout = siege.screen.news, siege.screen.layout
    for plot in MIDDLE, (3, 1):
        board._break(News(f"An ambush at {plot}.", plot, Topic.FEAR))
        board._shown[-1].breaking_in -= 1  # as if it were of the wave before
    game.advance()
    assert [line.plot for line in board.lines] == [(3, 1)] and "An ambush at (3, 1)." in game.text
    assert siege.screen.controls.cover(layout.inspector.center_x, layout.inspector.y + 160)
    assert not siege.screen.controls.cover(layout.note.center_x, layout.note.y + 20)


def test_the_preview_says_that_its_mix_may_change_only_while_it_can(game, begin):
    siege = begin(waves=[{"raiders": 6, "repeat": 2, "gap": 60}])
    assert "May change" not in game.text
    game.press(key.N)
    siege.wait(1)
    assert "May change with how wave 1 fares" in game.text
    siege.wait_for(lambda: siege.screen.session.field_is_clear)
    assert "May change" not in game.text


def test_an_upgrade_says_what_it_makes_worse(game, siege):
    siege.place("arrow", (2, 3))
    siege.wait(3)
    siege.click_plot((2, 3))
    ballista = siege.match.level.rules.weapon("ballista").arms
    assert f"Worse: reload {ballista.reload:g} s; kills cavalry {ballista.kills['cavalry']:.0%}." in game.text
    assert game.text.count("Worse") == 1
