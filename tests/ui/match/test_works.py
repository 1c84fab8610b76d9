"""Palisades, decoys, traps and the archers, as a player handles them."""

import arcade
from arcade import key

from homeland_defense.content.rules import Priority
from homeland_defense.match.fears import exposed_decoys
from homeland_defense.sim.state.events import Happening

GAPS = (3, 1), (3, 5), (3, 9)


def test_every_piece_is_described_built_selected_and_sold(game, ridge):
    siege = ridge(rules={"sales_per_wave": 9}, first_wave=60)
    for weapon in siege.match.level.offered:
        game.click(weapon.arms.title)
        assert "IN HAND" in game.text
        assert weapon.arms.blurb in game.text
        siege.click_plot((4, 2))
        siege.screen.session.armed = None
        siege.wait(siege.match.level.rules.build_seconds + 0.2)
        siege.click_plot((4, 2))
        assert siege.screen.session.tower.weapon == weapon
        game.click("Sell")
        assert not siege.towers and siege.screen.session.selected is None


def test_a_drag_lays_a_row_of_palisades_round_what_stands(game, ridge):
    siege = ridge()
    siege.place("arrow", (4, 3))
    game.click("Palisade")
    game.move_to(*siege.over((4, 1)))
    game.send("on_mouse_press", *siege.over((4, 1)), arcade.MOUSE_BUTTON_LEFT, 0)
    game.send("on_mouse_drag", *siege.over((4, 6)), 0, 0, arcade.MOUSE_BUTTON_LEFT, 0)
    game.send("on_mouse_release", *siege.over((4, 6)), arcade.MOUSE_BUTTON_LEFT, 0)
    siege.click_plot((4, 9))  # it is still in hand
    laid = [column for (_, column), tower in siege.towers.items() if tower.weapon.word == "palisade"]
    assert laid == [1, 2, 4, 5, 6, 9]


def test_a_palisade_shows_its_damage_and_breaks(game, ridge):
    siege = ridge()
    siege.place("palisade", *GAPS)
    siege.wait(3)
    game.press(key.N)
    whole = siege.towers[GAPS[0]].health
    siege.wait_for(lambda: min(tower.health for tower in siege.towers.values()) < whole)
    chopped = min(siege.towers.values(), key=lambda tower: tower.health)
    siege.screen.session.select(chopped.plot)
    assert f"Strength {chopped.health} of {whole}" in game.text
    siege.wait_for(lambda: len(siege.towers) < len(GAPS))
    assert "They are through!" in game.text


def test_the_archers_muster_and_march_by_mouse_and_by_keys(game, ridge):
    siege = ridge(first_wave=60)
    game.press(key.C)
    siege.click_plot((4, 1))
    siege.wait(3)
    siege.click_plot((4, 1))
    siege.click_plot((4, 7))
    siege.wait(1)
    assert siege.towers[4, 7].marching
    assert "Undo" not in game.labels
    siege.wait_for(lambda: not siege.towers[4, 7].marching)
    game.press(key.C, key.UP, key.ENTER)
    assert [(tower.came_from, tower.plot) for tower in siege.towers.values()] == [((4, 7), (4, 5))]


def test_a_trap_is_armed_then_sprung(game, ridge):
    siege = ridge()
    siege.place("trap", GAPS[1])
    siege.wait(3)
    siege.click_plot(GAPS[1])
    assert "Armed, 0 felled" in game.text
    game.press(key.N)
    siege.wait_for(lambda: siege.match.felled)
    assert "Sprung" in game.text
    assert "Trapped!" in game.text


def test_a_decoy_says_how_many_have_found_it_out(game, ridge):
    siege = ridge()
    siege.place("decoy", *GAPS)
    siege.wait(3)
    assert "Found out" not in game.text
    game.press(key.N)
    siege.wait_for(lambda: exposed_decoys(siege.match))
    assert "Only a decoy!" in game.text
    siege.wait(4)
    game.press(key.SPACE)
    game.advance()
    assert f"Found out by {exposed_decoys(siege.match)[0].raiders}" in game.text


def test_towers_hunt_captains_only_where_there_are_some_to_see(game, ridge):
    for captains, blind in (False, False), (True, True), (True, False):
        siege = ridge(captains=captains, blind=blind)
        siege.place("arrow", (4, 2))
        siege.click_plot((4, 2))
        assert ("Captain" in game.labels) == (captains and not blind)
    game.click("Captain")
    assert siege.towers[4, 2].priority == Priority.CAPTAIN
    game.press(key.ESCAPE, key.N)
    siege.place("arrow", *GAPS, (4, 4), (4, 5), (4, 6))
    siege.wait_for(lambda: any(told.what == Happening.CAPTAIN_FELL for told in siege.match.log.tidings))
    fallen = next(told.raider for told in siege.match.log.tidings if told.what == Happening.CAPTAIN_FELL)
    assert f"Captain {siege.match.members[fallen].name} falls" in game.text


def test_a_shield_is_seen_to_stop_a_shot(game, ridge):
    siege = ridge(
        waves=[{"raiders": 30, "spread": 3, "mix": {"infantry": 50, "shieldbearer": 50}, "gap": 60}]
    )
    siege.place("arrow", *GAPS, (4, 4), (4, 6))
    game.press(key.N)
    siege.wait_for(lambda: "Shielded" in game.text, seconds=20)
    assert len(siege.screen.field.effects.battle)


def test_a_clear_field_invites_the_next_wave(game, ridge):
    siege = ridge()
    game.press(key.N)
    siege.wait(1)
    assert "The field is clear" not in game.text
    siege.wait_for(lambda: siege.screen.session.field_is_clear)
    assert "The field is clear" in game.text
    game.press(key.N)
    assert siege.match.waves == 2


def test_palisades_are_sold_without_limit_and_their_button_says_so(game, ridge):
    siege, walls, tower = ridge(), [(4, 1), (4, 3)], (4, 9)
    siege.place("palisade", *walls)
    siege.place("arrow", tower)
    siege.wait(4)
    for plot, terms in zip((*walls, tower), ("any number", "any number", "only 1 a wave"), strict=True):
        siege.click_plot(plot)
        assert f"Sell {terms}" in game.text
        game.press(key.S)
        assert plot not in siege.towers


def test_no_upgrade_is_described_in_words_cut_short(game, begin):
    siege = begin(towers=["arrow", "stone", "fire", "hive"])
    plots = dict(zip(siege.match.level.offered, [(2, 1), (2, 7), (6, 1), (6, 7)], strict=True))
    for weapon, plot in plots.items():
        siege.place(weapon.word, plot)
    siege.wait(4)
    for weapon, plot in plots.items():
        siege.click_plot(plot)
        assert all(upgrade.arms.blurb in game.text for upgrade in weapon.upgrades)
        assert "…" not in game.text


def test_narrow_cards_still_say_whom_a_tower_kills_and_when_it_is_an_ambush(game, ridge):
    siege = ridge(towers=["arrow", "stone", "palisade", "trap"])
    assert "Trap kills any kind" in game.text
    assert "Arrow Tower kills cavalry" in game.text
    assert "Palisade blocks a way" in game.text
    assert "Ambush now" not in game.text
    game.press(key.N)
    siege.wait(1)
    assert "Ambush now" in game.text


def test_a_palisade_is_no_ambush_though_a_perk_quickens_every_ambush(game, ridge):
    siege = ridge(towers=["arrow", "palisade"], rules={"towers": {"palisade": {"ambush_pace": 1.25}}})
    game.press(key.N)
    siege.wait(1)
    assert game.text.count("Ambush now") == 1


def test_a_plot_sold_by_the_keys_stays_under_their_cursor(game, ridge):
    siege = ridge()
    game.press(key.UP, key.KEY_1)
    (plot,) = siege.towers
    siege.wait(4)
    game.press(key.S, key.KEY_2)
    assert siege.towers[plot].weapon.word == "stone"
