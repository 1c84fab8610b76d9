from itertools import combinations

import numpy as np
import pytest
from arcade import key

from homeland_defense.content.drawn_map import read_map
from homeland_defense.ui.field import looks, missiles, pieces, scenery, signs, structures
from homeland_defense.ui.field.current import flow
from homeland_defense.ui.field.lands import LANDS

CROSSING = read_map("""
    . , ~ ~ , , , , , ,
    1 , = = , # # # , ,
    , , = = , # , , , ,
    , , ~ ~ , , , , H ,
    , , - - , , , , , ,
    , , ~ ~ , , ~ , , ,
    , , ~ ~ , , , , , ,
""").terrain
# What is left of red, green and blue light with each kind of colour blindness (Machado and others, 2009).
SIGHTS = {
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
}


def test_walls_join_and_a_bridge_is_railed_only_along_the_water():
    assert {(x, y): name for name, x, y in structures.walls(CROSSING)} == {
        (5.5, 1.5): "wall/3",
        (6.5, 1.5): "wall/5",
        (7.5, 1.5): "wall/4",
        (5.5, 2.5): "wall/8",
    }
    assert {name for name, _, _ in structures.decks(CROSSING)} == {"bridge/deck-x"}
    rails = [(name, round(y)) for name, _, y in structures.railings(CROSSING) if "railing" in name]
    assert sorted(rails) == [("bridge/railing-x", 1)] * 2 + [("bridge/railing-x", 3)] * 2


def test_a_river_runs_along_its_length_and_a_pond_is_still():
    east, south = flow(CROSSING)
    assert south[1:-1, 2:4].min() > 0.8
    assert east[5, 6] == south[5, 6] == 0


def test_the_lands_differ_at_a_glance(game):
    blurred = [np.array(scenery.picture(CROSSING, (160, 100), land=land).reduce(20), float) for land in LANDS]
    assert min(abs(one - other)[..., :3].mean() for one, other in combinations(blurred, 2)) > 12


@pytest.mark.parametrize("land", LANDS)
def test_the_wave_pointers_stand_out_without_red_and_green(game, begin, land):
    siege = begin(land=land)
    game.window.settings.reduced_motion = True
    x, y = siege.point(4.5, 0.5)
    light = (np.array(game.picture().crop((x - 22, 704 - y, x + 22, 736 - y))) / 255) ** 2.2
    for sight in SIGHTS.values():
        dark, bright = np.quantile(light @ np.transpose(sight) @ [0.2126, 0.7152, 0.0722], [0.04, 0.98])
        assert (bright + 0.05) / (dark + 0.05) > 4.5


def test_every_piece_sign_and_shot_shows_on_the_field(game, siege):
    game.press(key.N)
    siege.wait(4)
    game.press(key.SPACE)
    game.window.settings.reduced_motion = True
    siege.wait(3)
    field = siege.screen.field
    painter, raiders, effects, who = field.painter, field.raiders, field.effects, field.raiders.afield[:2]
    effects.battle.calm = False
    showings = [
        (pieces.draw_palisades, painter, np.array([[0, 0, 0], [0, 1, 0.5], [0, 0.01, 0]])),
        (pieces.draw_decoy, painter, (6, 2)),
        (pieces.draw_trap, painter, (6, 2)),
        (pieces.draw_company, painter, 2.5, 6.5, 3, 4, 0.0),
        (pieces.draw_rally_flag, painter, 2.5, 6.5, 0.0),
        (signs.draw_captains, painter, raiders, who, 0.0),
        (signs.draw_chopping, painter, raiders, who, 0.0),
        *((signs.draw_fears, painter, cause, 2.5, 6.5) for cause in [*looks.MISSILES, "trap"]),
        *(
            (missiles.draw_shots, painter, looks.TOWERS[look], [(2, 6, 4, 7, 0.5)])
            for look in ("wildfire", "swarm")
        ),
        *((effect, who[0]) for effect in (effects.alarm, effects.lose_captain)),
        *(
            (effect, 2.5, 6.5)
            for effect in (effects.dispel_fear, effects.chop, effects.break_palisade, effects.spring_trap)
        ),
    ]
    effects.battle.advance(5)
    bare = np.array(game.picture(), int)
    for show, *arguments in showings:
        show(*arguments)
        effects.battle.advance(0.1)
        assert (abs(np.array(game.picture(), int) - bare).max(axis=2) > 40).sum() > 20, show.__name__
        effects.battle.advance(5)
    assert (np.array(game.picture(), int) == bare).all()


def test_a_match_shows_and_sounds_its_kinds_and_towers_by_their_looks(game, begin, monkeypatch):
    heard, play = set(), game.window.audio.play
    monkeypatch.setattr(game.window.audio, "play", lambda name: heard.add(name) or play(name))
    raiders = {"cavalry": {"look": "wader"}, "infantry": {"look": "sapper"}}
    siege = begin(
        rules={
            "based_on": "first",
            "raiders": raiders,
            "towers": {"arrow": {"look": "hive"}, "stone": {"look": "fire"}},
        }
    )
    game.press(key.N)
    siege.wait(0.5)
    siege.build("Arrow Tower", (2, 3), (2, 5))
    siege.build("Stone Thrower", (2, 4))
    for _ in range(14):
        siege.wait(1)
    assert heard >= {"bees", "bees-hit", "wader-falls", "pot", "fire-hit", "sapper-falls"}
    assert not heard & {"arrow", "stone", "cavalry-falls", "infantry-falls"}
