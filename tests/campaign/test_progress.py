"""What is open, what perks do, and what the rival keeps."""

import pytest

from homeland_defense.content.twist import modifiers, perks, twisted
from homeland_defense.play import war
from homeland_defense.play.challenge import LEVELS
from homeland_defense.play.matches import let_rival_remember, start_match
from homeland_defense.storage import levels
from homeland_defense.storage.levels import CAMPAIGN
from homeland_defense.storage.matches import MatchResult, store_match
from homeland_defense.storage.progress import Progress, read_progress, store_progress
from homeland_defense.storage.rivals import Rival
from homeland_defense.storage.settings import Settings

FIRST_ORDER = "homestead", "fords", "steppe", "quarry", "lakeside", "wildwood", "crossroads", "citadel"
ALL_WON = Progress(dict.fromkeys(CAMPAIGN, 3))


def won(level):
    return MatchResult(level, "memas-e", "memas-e", "veterans", 1, True, 0, 9, 3, 60.0, 2)


def open_sieges():
    return set(filter(read_progress().is_open, CAMPAIGN))


@pytest.mark.parametrize("wins", range(1, len(FIRST_ORDER)))
def test_what_was_open_under_the_first_order_stays_open(wins):
    for level in FIRST_ORDER[:wins]:
        store_match(won(level))
    before = open_sieges()
    assert before >= set(FIRST_ORDER[: wins + 1])
    store_progress(won(CAMPAIGN[0]))
    assert open_sieges() == before and read_progress().stars_on(*CAMPAIGN) == 2 * wins


def test_a_new_players_wins_open_only_the_next_siege():
    for place, level in enumerate(CAMPAIGN):
        assert open_sieges() == set(CAMPAIGN[: place + 1])
        assert war.next_siege(level, Settings(), read_progress()) is None
        store_progress(won(level))
        following = war.next_siege(level, Settings(), read_progress())
        assert (following and following.level.name) == (*CAMPAIGN, None)[place + 1]


def test_the_lesson_is_taken_again_against_raiders_who_do_not_remember_it():
    lesson, second = map(levels.shipped, CAMPAIGN[:2])
    assert war.siege_lineup(lesson, Settings(), Progress()).rival
    assert not war.siege_lineup(lesson, Settings(), ALL_WON).rival
    assert war.siege_lineup(second, Settings(), ALL_WON).rival


def test_every_twist_changes_a_level_and_all_together_leave_every_level_sound():
    last = levels.shipped(CAMPAIGN[-1]).but(captains=False)
    for twists in perks().values(), modifiers().values():
        assert len(
            {twisted(last, [twist]).model_dump_json() for twist in twists} - {last.model_dump_json()}
        ) == len(twists)
        for name in {*CAMPAIGN, *LEVELS}:
            assert twisted(levels.shipped(name), twists).name == name


def test_perks_count_only_in_the_campaign_and_only_as_far_as_the_stars_pay():
    settings, siege = Settings(perks=["second-company", "no-such-perk"]), levels.shipped(CAMPAIGN[-1])
    companies = siege.rules.towers["archers"].most
    assert war.with_perks(siege, settings, ALL_WON).rules.towers["archers"].most == companies + 1
    assert war.with_perks(siege, settings, Progress({CAMPAIGN[0]: 3, "meadow": 3, "caravan": 3})) is siege
    for level in map(levels.shipped, set(levels.SHIPPED) - set(CAMPAIGN)):
        assert war.with_perks(level, settings, ALL_WON) is level


@pytest.mark.parametrize(
    ("intruders", "ticks", "remembered"), [(1, 9999, False), (999, 300, False), (999, 9999, True)]
)
def test_the_rival_keeps_only_the_sieges_that_the_player_won(intruders, ticks, remembered):
    lineup = war.siege_lineup(levels.shipped(CAMPAIGN[0]).but(intruders=intruders), Settings(), Progress())
    match = start_match(lineup)
    match.advance(ticks)
    assert match.waves and let_rival_remember(lineup, match)
    assert Rival(lineup.opponent).path.exists() == remembered
