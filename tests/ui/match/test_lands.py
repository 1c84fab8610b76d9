from itertools import combinations

import numpy as np
import pytest

from homeland_defense.content.drawn_map import read_map
from homeland_defense.ui.field import scenery, structures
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
