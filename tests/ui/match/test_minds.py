import math
import re

import numpy as np
import pytest
from arcade import key

from homeland_defense.content.rule_set import shipped_rules
from homeland_defense.match.choices import choice_of, figure
from homeland_defense.match.minds import MOVE_WORDS, read_mind
from homeland_defense.play.lineup import MYSTERY, Lineup
from homeland_defense.play.matches import start_match
from homeland_defense.storage import levels
from memas_core.config import Teaching

ARROW = shipped_rules().weapon("arrow").arms.title


def test_clicking_a_raider_that_chooses_steps_shows_its_fan(game, begin):
    siege = begin(rules="first")
    game.click("Call wave")
    siege.wait(1.5)
    game.press(key.SPACE)
    raider = int(siege.match.crowd().raider[0])
    siege.click_raider(raider)
    mind, text = read_mind(siege.match, raider), game.text
    assert f"{mind.member.name} " in text
    assert f"Got in {mind.wins:,} of {mind.raids:,} raids" in text
    assert MOVE_WORDS[mind.move] in text
    assert mind.reason in text
    assert mind.teacher_reason in text
    assert all(figure(value) in text for value in mind.values if value is not None)


def test_a_mind_shows_the_routes_that_it_weighed_and_why_it_took_one(game, siege):
    siege.build(ARROW, (2, 3), (2, 4), (2, 5))
    siege.wait(3)
    game.press(key.N)
    siege.wait(2)
    game.press(key.SPACE)
    match, shunning = siege.match, 0
    for raider in match.crowd().raider.tolist():
        game.press(key.M)
        choice, text, body = choice_of(match, raider), game.text, match.state.world.raiders[raider]
        assert f"way {choice.chosen.number}" in text
        assert f"Way {choice.chosen.number}: {choice.chosen.worth:.0%}" in text  # its tag on the field
        assert ("AS ITS TEACHER RATES THEM" in text) == (body.copying >= 0)
        assert "lessons of its own" in text
        assert match.cell_place(body.cell) in choice.chosen.way
        shunning += "for scouted arrows" in text
        # The sentence's figures are the factors of the worth, and that is what the deciding mind gave the route.
        if "getting past" in choice.reason:
            *chances, whole = re.findall(r"(\d+)%[,.]", choice.reason)
            assert math.prod(int(each) / 100 for each in chances) == pytest.approx(int(whole) / 100, abs=0.02)
        if body.copying < 0 and body.planned == 0:
            assert choice.chosen.worth == pytest.approx(match.state.society.values[raider, body.plan])
    assert shunning


def test_a_raider_who_tries_a_worse_way_says_that_it_does_so_at_random(game, siege):
    siege.build(ARROW, (2, 3), (2, 4), (2, 5))
    siege.wait(3)
    siege.match.state.society.tally.exploration = 1
    game.press(key.N)
    siege.wait(4)
    game.press(key.SPACE)
    tried = 0
    for raider in siege.match.crowd().raider.tolist():
        game.press(key.M)
        choice = choice_of(siege.match, raider)
        assert (f"Tries way {choice.chosen.number}, at random" in game.text) == choice.at_random
        assert not choice.at_random or choice.chosen.worth < max(option.worth for option in choice.options)
        tried += choice.at_random
    assert tried


def test_no_mind_speaks_of_towers_on_an_empty_field(game, siege):
    game.press(key.N)
    siege.wait(4)
    choices = [choice_of(siege.match, raider) for raider in siege.match.crowd().raider]
    assert len(choices) > 5
    assert {sense for choice in choices for option in choice.options for sense in option.factors} <= {
        "a detour"
    }


def test_m_visits_every_raider_and_the_teacher_can_be_followed(game, siege):
    game.press(key.M)
    assert "No raider is on the field" in game.text
    game.press(key.N)
    siege.wait(3)
    afield, visited, pupils = siege.match.crowd().raider.tolist(), [], []
    for _ in afield:
        game.press(key.M)
        visited.append(siege.screen.session.watched)
        pupils += [visited[-1]] * ("Teacher" in game.labels)
    assert visited == afield

    while siege.screen.session.watched != pupils[0]:
        game.press(key.M)
    game.choose("Teacher")
    assert siege.screen.session.watched == read_mind(siege.match, pupils[0]).teacher


def test_a_raiders_last_thoughts_stay_on_show(game, siege):
    game.press(key.N)
    siege.wait(1)
    game.press(key.M)
    siege.wait_for(lambda: siege.screen.session.watched not in siege.match.crowd().raider)
    assert re.search("MIND +Got in .* (Chooses|Copies its teacher): ", game.text)


def test_news_follows_a_wave(game, siege):
    game.press(key.N)
    siege.wait_for(lambda: siege.screen.news.lines)
    assert siege.screen.news.lines[0].text in game.text


def test_it_shows_memas_c_dying_of_copying_the_other_kind(game, begin):
    siege = begin(opponent=Teaching.MEMAS_C, first_wave=2)
    siege.build(ARROW, (2, 2), (2, 4), (2, 6))
    siege.build(shipped_rules().weapon("stone").arms.title, (1, 4))
    match = siege.match

    def misled():
        raids = match.log.raids
        return [
            r for r in raids if r.fell_copying is not None and match.members[r.fell_copying].kind != r.kind
        ]

    siege.wait_for(misled)
    assert "Fell copying a" in game.text


def test_a_tower_built_after_the_wave_set_out_is_called_an_ambush(game, siege):
    siege.build(ARROW, (6, 2))
    siege.wait(2)
    assert "Ambush now" not in game.text
    game.press(key.N)
    siege.wait(1)
    assert "Ambush now" in game.text
    siege.build(ARROW, (6, 6))
    for plot, ambush in (((6, 2), False), ((6, 6), True)):
        siege.click_plot(plot)
        assert (
            f"Ambush: reload {shipped_rules().weapon('arrow').arms.ambush_reload:.1f} s" in game.text
        ) == ambush


def test_a_blind_match_looks_the_same_against_either_opponent_until_they_move(game, begin):
    pictures = []
    for opponent in (Teaching.MEMAS_E, Teaching.MEMAS_C):
        begin(opponent=opponent, blind=True)
        game.press(key.D)
        pictures.append(game.picture())
    assert pictures[0] == pictures[1]


def test_a_blind_match_never_speaks_of_minds_or_draws_imitation(game, begin):
    def watch(blind):
        siege = begin(opponent=Teaching.MEMAS_C, blind=blind, first_wave=2, captains=True)
        siege.build(ARROW, (2, 2), (2, 4), (2, 6))
        words, violet = "", 0
        for _ in range(10):
            siege.screen.session.watched = siege.screen.session.selected = None  # or the news has no room
            siege.wait(4)
            words += game.text.lower()
            for raider in siege.match.crowd().raider[:1]:
                siege.click_raider(raider)
            game.press(key.M)
            words += game.text.lower()
            red, green, blue = np.asarray(game.picture(), int).T
            violet += np.count_nonzero((blue > 200) & (red > green + 20) & (blue > red + 40))
        return set(
            re.findall("mind|lessons|copy|fittest|what changed|their ways|captain|passed on|memas", words)
        ), violet

    words, violet = watch(blind=False)
    assert words >= {"mind", "lessons", "what changed", "captain"}
    assert violet > 0
    assert watch(blind=True) == (set(), 0)


def test_a_captain_carries_no_bounty_in_a_blind_match():
    level = levels.shipped("quarry")
    bounties = [
        start_match(Lineup(level, alias=alias)).state.field.terms.captain_bounty for alias in (None, MYSTERY)
    ]
    assert bounties[0] > bounties[1] == 0
