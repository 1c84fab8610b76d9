"""Levels that bring their own raiders and towers, played in the window."""

import re
import time
from itertools import combinations

import pytest
import yaml
from arcade import key

from homeland_defense.content.rules import Mode
from homeland_defense.job import Job
from homeland_defense.play.jobs import TrainingRequest, train_brain
from homeland_defense.play.lineup import Lineup
from homeland_defense.sim.state.events import Happening
from homeland_defense.storage import levels
from homeland_defense.ui.app import first_screen, lineup_asked_for
from homeland_defense.ui.menus.title import TitleScreen
from memas_core.config import Teaching

KINDS = ["cavalry", "infantry", "wader", "sapper", "shieldbearer", "hounds", "ogres", "thieves"]
FIELD = """
title: Kennels
intruders: 500
first_wave: 2
gold: {start: 2000}
map: |
  , 1 1 1 ,
  . . . . .
  . , , , .
  . , H , .
  . , , , .
"""
KENNELS = f"""{FIELD}
rules:
  raiders:
    hounds: {{title: War hounds, one: a hound, look: unpainted, speed: 2.5, armour: 0, agility: 0.5}}
  towers:
    nets:
      {{title: Net Caster, look: unpainted, missile: nets, price: 20, range: 6, reload: 0.5, kills: {{hounds: 1}}}}
towers: [arrow, stone, nets]
waves: [{{raiders: 12, gap: 14, spread: 2, mix: {{cavalry: 25, infantry: 25, hounds: 50}}}}]
"""


def crowded(kinds, towers):
    """A level's file with so many kinds and towers. Its first tower has three upgrades."""
    raiders = {
        KINDS[n]: {
            "title": f"Raiders {n}",
            "look": KINDS[n],
            "speed": 2,
            "armour": n / 8,
            "agility": 0,
        }
        for n in range(kinds)
    }
    arms = {
        f"tower{n}": {
            "title": f"Tower {n}",
            "look": ["fire", "hive", "stone", "arrow"][n % 4],
            "missile": "darts",
        }
        | {"price": 20 + 15 * n, "range": 3, "reload": 1, "kills": {KINDS[n % kinds]: 1}}
        for n in range(towers)
    }
    upgrades = {f"better{n}": {"title": f"Better {n}", "upgrade_of": "tower0"} for n in range(3)}
    wave = {"raiders": 24, "gap": 12, "spread": 2, "mix": {kind: [10, 100] for kind in raiders}}
    rules = {"raiders": raiders, "towers": arms | upgrades}
    return FIELD + yaml.safe_dump({"rules": rules, "towers": list(arms), "waves": [wave]})


def assert_controls_fit(game):
    screen, controls = game.window.ui.screen, game.screen.refresh().all
    for control in controls:
        assert screen.contains(*control.box[:2]) and screen.contains(control.box.right, control.box.bottom)
    for one, other in combinations(controls, 2):
        assert not one.box.contains(*other.box.center), (one.label, other.label)


def build(game, card_key, plot):
    layout = game.screen.layout
    across, up = layout.projection.to_screen(plot[1] + 0.5, plot[0] + 0.5)
    if card_key:
        game.press(card_key)
    game.click_at(*game.window.ui.to_window(across, layout.screen.height - up))
    game.draw()


def test_a_level_file_adds_a_raider_and_a_tower(game):
    game.open_own_level("Campaign", "kennels.yaml", KENNELS)
    game.click("To battle")
    match = game.enter_match()
    build(game, key.KEY_3, (1, 2))
    game.press(key.ESCAPE)
    game.click("Bestiary")
    assert "War hounds" in game.text and "Has most to fear from nets." in game.text
    game.click("Next page")
    assert "Net Caster" in game.text
    game.press(key.ESCAPE, key.ESCAPE)
    game.click("Hounds")
    game.advance(3.5, step=0.1)
    game.play_out()
    assert {raid.kind.word for raid in match.log.raids if raid.fate == Happening.KILLED} == {"hounds"}
    hounds = [raid.succeeded for raid in match.log.raids if raid.kind.word == "hounds"]
    assert f"War hounds {sum(hounds)} of 6 got in" in game.text
    game.click("Routes")
    game.click("Next page")
    assert f"{match.felled} fell" in game.text


@pytest.mark.parametrize(("kinds", "towers"), [(1, 1), (5, 5), (8, 9)])
def test_every_kind_and_tower_has_its_place(game, kinds, towers):
    game.open_own_level("Campaign", "crowded.yaml", crowded(kinds, towers))
    game.click("To battle")
    match = game.enter_match()
    build(game, None, (1, 2))
    assert_controls_fit(game)
    game.click("Build Tower 0 here")
    game.advance(3.5, step=0.1)
    assert_controls_fit(game)
    game.click("Better 2")
    game.press(key.ESCAPE)
    build(game, key.KEY_0 + towers, (1, 1))
    assert [tower.weapon.word for tower in match.towers()] == ["better2", f"tower{towers - 1}"]
    game.click(KINDS[kinds - 1].capitalize())
    assert len(match.level.kinds) == kinds
    game.play_out()
    game.click("Who taught whom")
    assert all(f"Raiders {n}" in game.text for n in range(kinds))
    assert_controls_fit(game)


def test_reserves_join_a_match_and_leave_its_replay_on_seeking_back(game):
    waves = "waves: [{raiders: 200, gap: 12, spread: 2}]"
    game.open_own_level("Campaign", "horde.yaml", FIELD + waves)
    game.click("To battle")
    match = game.enter_match()
    at_first = len(match.members)
    game.advance(4, step=0.1)
    reserve = int(match.crowd().raider.max())
    assert reserve >= at_first
    game.press(key.M)
    game.screen.minds.watch(reserve)
    game.advance(0.1)
    assert match.members[reserve].name in game.text
    game.play_out()
    assert len(match.log.raids) == 200

    game.click("Watch")
    replayed = game.enter_match()
    game.press(key.RIGHT)
    game.wait_until(lambda: len(replayed.members) > reserve)
    game.screen.minds.watch(reserve)
    game.press(key.HOME)
    game.advance(0.1)
    assert len(replayed.members) == at_first


def test_a_control_named_on_the_command_line_is_played_and_not_remembered(game):
    game.show(first_screen(TitleScreen(), lineup_asked_for(None, None, "rush"), chosen=True))
    game.enter_match()
    assert "rush" in game.text
    assert "rush" not in repr(game.window.settings)


def siege_compiled_and_escort_not():
    yield Mode.SIEGE
    time.sleep(60)


def test_an_escort_waits_for_its_kernels_while_a_siege_begins(game, monkeypatch):
    compiler = Job(siege_compiled_and_escort_not)
    monkeypatch.setattr(game.window, "compiler", compiler)
    try:
        for mode in Mode:
            game.show(TitleScreen())
            game.screen.open("new match", Lineup(levels.shipped(levels.TRAINING_GROUNDS[mode])))
            if mode == Mode.SIEGE:
                game.enter_match()
        game.advance(3, step=0.5)
        assert "Compiling their minds" in game.text
    finally:
        compiler.cancel()
    assert game.enter_match().level.mode == Mode.ESCORT


def test_the_barracks_show_every_kind_of_a_brain(game, tmp_path):
    (file := tmp_path / "crowded.yaml").write_text(crowded(5, 2))
    *_, name = train_brain(TrainingRequest(Teaching.MEMAS_E, levels.find_level(str(file)), trials=10, seed=1))
    game.show(TitleScreen())
    game.click("Barracks")
    game.screen.show_brain(name)
    game.wait_until(lambda: "shieldbearer" in game.text, patience=10)
    assert all(re.search(rf"{kind} \d+%", game.text) for kind in KINDS[:5])
