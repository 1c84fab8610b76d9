import numpy as np
import pytest
from arcade import key

from assets.source.graphics.catalogue import recipes
from homeland_defense.content.rules import ARMS, TOWERS, UPGRADES
from homeland_defense.content.terrain import Terrain
from homeland_defense.storage import levels
from homeland_defense.ui import sprites
from homeland_defense.ui.field import scenery
from homeland_defense.ui.field.atlas import Atlas
from homeland_defense.ui.field.painter import in_plots
from homeland_defense.ui.field.projection import Projection
from homeland_defense.ui.field.view import NEVER_SHOWN
from homeland_defense.ui.kit import Box
from homeland_defense.ui.match.layout import layout_for

SHIPPED = dict.fromkeys((*levels.CAMPAIGN, levels.DEFAULT, levels.ENDLESS))


def test_the_shipped_sprites_are_what_the_baker_makes():
    baked = dict(recipes())
    assert baked.keys() == sprites.anchors().keys()
    for name in ("cavalry/walk-1-2", "ballista/weapon-3-0", "mark/ambush"):
        image, anchor = baked[name]()
        fresh, shipped = (np.asarray(each.convert("RGBa"), int) for each in (image, sprites.image(name)))
        assert list(anchor) == sprites.anchors()[name]
        assert abs(fresh - shipped).mean() < 3  # WebP is lossy


@pytest.mark.parametrize("zoom", [0.08, 0.35, 1.5])
def test_every_sprite_fits_in_the_atlas(game, zoom):
    atlas = Atlas(game.window.ctx, zoom * sprites.PIXELS_PER_PLOT)
    rows = atlas.rows(name for name in sprites.anchors() if not name.startswith(NEVER_SHOWN))
    assert atlas.uvs[rows].max() <= 1


@pytest.mark.parametrize("name", SHIPPED)
@pytest.mark.parametrize("screen", [(1280, 720), (1720, 720), (1280, 1024)])
def test_no_panel_covers_walkable_ground(name, screen):
    level = levels.shipped(name)
    layout = layout_for(Box(0, 0, *screen), level.map)
    rows, columns = np.nonzero((level.terrain <= Terrain.HOUSE).repeat(3, 0).repeat(3, 1))
    x, up = layout.projection.to_screen(in_plots(columns), in_plots(rows))
    assert 0 < x.min() < x.max() < layout.inspector.x
    assert layout.top_bar.bottom < screen[1] - up.max() < screen[1] - up.min() < layout.dock.y


def test_the_scenery_shows_each_terrain_where_the_map_has_it(game):
    terrain = np.full((8, 13), Terrain.PLOT)
    terrain[1:4, 8:11], terrain[2, 9] = Terrain.YARD, Terrain.HOUSE
    terrain[4:7, 1:4], terrain[5:7, 6:8] = Terrain.WATER, Terrain.ROCK
    picture, projection = scenery.picture(terrain, (900, 600)), Projection.fit(terrain.shape, 0, 0, 900, 600)

    def colour(x, y):
        across, up = projection.to_screen(x, y)
        return np.mean(picture.crop((across - 4, 596 - up, across + 4, 604 - up)), axis=(0, 1))[:3]

    plot, water, rock, forest = colour(1.5, 1.5), colour(2.5, 5.5), colour(7, 6), colour(12, -3)
    assert plot[1] > plot[2] + 50
    assert water[2] > water[0] + 40
    assert np.ptp(rock) < 30
    assert forest.sum() < plot.sum() / 2


def test_raiders_glide_between_ticks_near_where_the_rules_have_them(game, siege):
    game.press(key.N)
    siege.wait(2)
    raiders, path = siege.screen.field.raiders, []
    for _ in range(30):
        game.send("on_update", 1 / 60)
        path.append(raiders.place(raiders.afield[0]))
    strides = np.hypot(*np.diff(path, axis=0).T)
    assert 0 < strides.min() <= strides.max() < 0.02
    crowd = siege.match.crowd()
    apart = np.hypot(raiders.x[crowd.raider] - in_plots(crowd.x), raiders.y[crowd.raider] - in_plots(crowd.y))
    assert apart.max() < 0.25


def test_every_weapon_fights_on_screen_until_the_house_is_a_ruin(game, begin):
    siege = begin(gold={"start": 5000}, intruders=50, waves=[{"raiders": 60, "repeat": 6, "gap": 14}])
    plots = [(row, column) for row in (1, 2) for column in (3, 4, 5)]
    for tower, triple in zip(TOWERS, (plots[::2], plots[1::2]), strict=True):
        siege.build(ARMS[tower].title, *triple)
        siege.wait(3)
        for plot, upgrade in zip(triple, UPGRADES[tower], strict=False):
            siege.click_plot(plot)
            game.click(ARMS[upgrade].title)
    game.press(key.N, key.F, key.F)
    stages = set()
    while not siege.outcomes:
        siege.wait(0.1)
        stages.add(siege.screen.field.damage)
    assert stages == {0, 1, 2, 3, 4}
    assert {tower.weapon for tower in siege.towers.values() if tower.kills} == set(ARMS)
