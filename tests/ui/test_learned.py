"""The debrief's first page and the rival's page, in the real window."""

import math
from collections import Counter

import pytest
from arcade import key

from homeland_defense.match.fears import fears
from homeland_defense.match.insights import Reading
from homeland_defense.play.lineup import Lineup
from homeland_defense.storage import levels
from homeland_defense.storage.rivals import Rival
from homeland_defense.ui.menus.title import TitleScreen
from homeland_defense.ui.words import clock
from memas_core.config import Teaching
from tests.match.gaps import MIDDLE, gaps, play

RIVAL = Rival(Teaching.MEMAS_E)


@pytest.fixture
def ambushed(game):
    """At the debrief of a match against the rival, on a level of the player's own."""
    levels.own_folder().mkdir(parents=True)
    (levels.own_folder() / "gaps.yaml").write_text(gaps(3).model_dump_json(exclude={"name", "rules"}))
    game.show(TitleScreen())
    game.screen.open("new match", Lineup(levels.find_level("gaps"), rival=True))
    match = game.enter_match()
    for _ in play(match, {1: [("arrow", MIDDLE)], 2: [("arrow", MIDDLE)]}):
        match.take_events()
    game.advance(5, step=0.1)
    game.draw()
    return match


def test_the_debrief_opens_on_what_they_learned_and_the_rivals_page_keeps_it(game, ambushed):
    story = Reading(ambushed).of_match()[0]
    assert "on plot A" in story.text
    assert story.text in game.text and "Why the house fell" not in game.text
    game.draw()
    game.draw()
    picture = game.picture()
    assert picture.crop((390, 220, 790, 540)).tobytes() != picture.crop((822, 220, 1222, 540)).tobytes()

    assert "Next siege" not in game.labels
    game.show(TitleScreen())
    game.screen.open("opponent", ambushed.level)
    game.click("Rival")
    game.click("Its page")
    game.wait_until(lambda: "feared place" in game.text)
    (fear,) = fears(ambushed)
    assert f"{fear.raiders} raiders fear arrows at the north gap." in game.text
    assert "MATCHES 1 YOU WON 1 IT WON 0" in game.text
    assert "scouting alarm memory" in game.text

    assert len(RIVAL.record()) == 1
    assert not Rival(Teaching.MEMAS_C).record()
    RIVAL.reset()
    assert not RIVAL.record()


def test_a_won_siege_leads_to_the_next_by_way_of_its_news_and_the_perks(game):
    first, second = map(levels.shipped, levels.CAMPAIGN[:2])
    game.show(TitleScreen())
    game.screen.open("new match", Lineup(first.but(tutorial=False, intruders=100_000)))
    game.enter_match().advance(10**6)
    game.screen.match.take_events()
    game.advance(5, step=0.1)
    assert f"Next: {second.title}" in game.text
    game.press(key.ENTER)
    game.wait_until(lambda: "NEW HERE Upgrades" in game.text)
    assert "Perks" in game.labels
    game.press(key.ENTER)
    assert game.enter_match().level.name == second.name


def test_a_lost_siege_says_why_and_its_main_button_tries_again(game):
    game.show(TitleScreen())
    game.screen.open("new match", Lineup(levels.shipped(levels.CAMPAIGN[1]).but(intruders=3)))
    game.enter_match()
    lost = game.play_out()
    game.draw()
    kinds = Counter(raid.kind.plural for raid in lost.log.raids if raid.succeeded)
    kind, count = kinds.most_common(1)[0]
    assert f"The {kind} made {count} of the {lost.intruders} raids that got in" in game.text
    assert f"The {'Arrow Tower' if kind == 'cavalry' else 'Stone Thrower'} kills them" in game.text
    game.press(key.ENTER)
    again = game.enter_match()
    assert again.level.name == lost.level.name and not again.over


def test_a_defeat_is_short_of_victory_by_what_the_clock_showed_though_a_wave_was_called(game):
    game.show(TitleScreen())
    game.screen.open("new match", Lineup(levels.shipped(levels.CAMPAIGN[1]).but(intruders=3)))
    game.enter_match()
    game.press(key.N)
    match = game.play_out()
    assert match.seconds_left < match.level.seconds - match.seconds - 2
    assert f"{clock(math.ceil(match.seconds_left))} short of victory" in game.text
