"""The campaign's screens: the map of the war, the perks and the challenges."""

import pytest
from arcade import key

from homeland_defense.content.twist import perks, twisted
from homeland_defense.play.challenge import Challenge, score_of
from homeland_defense.play.lineup import faction_name
from homeland_defense.replay import replays
from homeland_defense.storage import levels
from homeland_defense.storage.brain_index import shipped_path
from homeland_defense.storage.brains import load_brain
from homeland_defense.storage.matches import MatchResult, matches_of, stars_by_level
from homeland_defense.storage.progress import store_progress
from homeland_defense.storage.settings import SettingsFile
from homeland_defense.ui.menus.title import TitleScreen
from memas_core.config import Teaching

SIEGES = [levels.shipped(name) for name in levels.CAMPAIGN]


def win(count, stars=3):
    for name in levels.CAMPAIGN[:count]:
        store_progress(MatchResult(name, "memas-e", "rival", "veterans", 1, True, 0, 9, 3, 60.0, stars))


def visit(game, *labels):
    game.show(TitleScreen())
    for label in labels:
        game.click(label)


def leave(game):
    game.press(key.ESCAPE)
    game.click("Save and leave")


def test_learn_to_play_starts_the_lesson_with_no_form_and_leads_to_the_map(game):
    visit(game)
    game.press(key.ENTER)
    assert game.enter_match().level.name == levels.CAMPAIGN[0]
    assert game.screen.tutorial.step
    leave(game)
    assert "The War" in game.text


def test_a_win_opens_the_next_siege_and_no_more(game):
    win(1, stars=2)
    visit(game, "Campaign")
    assert f"2 / {3 * len(SIEGES)}" in game.text
    assert f"{SIEGES[1].title} SIEGE 2 OF" in game.text and "To battle" in game.labels
    game.click(SIEGES[2].title)
    game.click(SIEGES[2].title)
    assert f"Win {SIEGES[1].title} to open it" in game.text and "To battle" not in game.labels


def test_each_kind_and_piece_is_announced_at_the_first_siege_that_has_it_and_only_there(game):
    visit(game, "Campaign")
    seen = set()
    for level in SIEGES[1:-1]:
        game.click(level.title)
        seen |= cast(SIEGES[SIEGES.index(level) - 1])
        shown = game.text.partition("NEW HERE")[2]
        assert all(title in shown for title in cast(level) - seen)
        assert not seen & set(game.window.ui.texts)


def cast(level):
    return {kind.body.title for kind in level.kinds} | {weapon.arms.title for weapon in level.offered}


def test_the_last_briefing_names_the_warbands_best_followed_teachers(game):

    teachers = [raider.teacher for raider in load_brain(shipped_path("memas-c")).warband.roll()]
    visit(game, "Campaign", faction_name(Teaching.MEMAS_C), SIEGES[-1].title)
    assert f"THEIR CAPTAINS {max(teachers, key=teachers.count)}" in game.text


def test_one_click_fights_the_chosen_factions_rival_with_the_perks_held(game):
    win(2)
    name, perk = min(perks().items(), key=lambda item: item[1].stars)
    visit(game, "Campaign", "Perks", perk.title, "Back", faction_name(Teaching.MEMAS_C), "To battle")
    match = game.enter_match()
    assert match.level.model_dump() == twisted(SIEGES[2], [perk]).model_dump() != SIEGES[2].model_dump()
    game.press(key.N)
    leave(game)
    (header,) = [entry.header for entry in replays.unfinished()]
    assert (header.level_name, header.opponent, header.rival) == (SIEGES[2].name, "memas-c", True)
    assert SettingsFile().settings.perks == [name]

    game.click("To battle")
    game.click("Continue it")
    assert game.enter_match().waves == 1 and game.screen.match.level.rules == match.level.rules
    leave(game)
    game.click("To battle")
    game.click("Discard and start")
    assert game.enter_match().waves == 0 and replays.unfinished() == []


def test_perks_cost_stars_and_are_reset_freely(game):
    win(1)
    visit(game, "Campaign", "Perks")
    assert {*game.labels} == {"Back", *(perk.title for perk in perks().values() if perk.stars <= 3)}
    assert "No use before siege 3" in game.text  # which brings the palisade
    cheapest = min(perks().values(), key=lambda perk: perk.stars)
    game.click(cheapest.title)
    assert f"{3 - cheapest.stars} to spend" in game.text
    game.click("Reset")
    assert "3 to spend" in game.text and SettingsFile().settings.perks == []


@pytest.fixture
def clipboard(game, monkeypatch):
    """The desktop's own is left alone."""
    held = [""]
    monkeypatch.setattr(game.window, "set_clipboard_text", held.append)
    monkeypatch.setattr(game.window, "get_clipboard_text", lambda: held[-1])
    return held


def test_a_code_is_copied_pasted_and_corrected(game, clipboard):
    visit(game, "Challenge", "Horde", "Next level", "Warlords", "Copy")
    shared = game.screen.challenge
    game.click("Draw another")
    game.press(key.V, modifiers=key.MOD_CTRL)
    assert game.screen.challenge == shared

    game.click("Draw another")
    clipboard.append(shared.code[:-1].lower() + ("2" if shared.code[-1] != "2" else "3"))
    game.click("Paste")
    assert "typing slip" in game.text
    game.type(shared.code[-1], erase=1)
    game.press(key.ENTER)
    assert game.screen.challenge == shared


def test_a_challenge_keeps_its_seed_and_shows_its_score_at_the_end_and_in_the_history(game):
    challenge = Challenge("fords", 77, modifiers=frozenset({"horde"}))
    visit(game, "Challenge", "Type a code")
    game.type(challenge.code)
    game.press(key.ENTER, key.ENTER)
    match = game.enter_match()
    assert match.seed == 77
    match.advance(100_000)
    game.advance(5, step=0.1)
    (result,) = matches_of(challenge.key)
    line = f"{challenge.code} · score {score_of(result):,}"
    assert line in game.text and "fords" not in stars_by_level()
    visit(game, "History")
    assert line in game.text
