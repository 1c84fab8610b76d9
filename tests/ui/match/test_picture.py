import numpy as np
import pytest
from arcade import key
from arcade.types import LBWH
from PIL import Image

from assets.source.graphics.catalogue import recipes
from homeland_defense.content.rule_set import shipped_rules
from homeland_defense.content.terrain import Terrain
from homeland_defense.storage import levels
from homeland_defense.storage.folders import shipped_assets
from homeland_defense.ui import sprites
from homeland_defense.ui.field import looks, scenery
from homeland_defense.ui.field.atlas import Atlas, rows_of
from homeland_defense.ui.field.batch import Batch
from homeland_defense.ui.field.painter import in_plots
from homeland_defense.ui.field.projection import Projection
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


def test_every_look_has_its_sprites_and_sounds():
    wanted, heard = set(), set()
    for name, raider in looks.RAIDERS.items():
        wanted |= {f"icon/{name}", f"{name}/walk-7-5", f"{name}/fall-7-2"}
        wanted |= {f"{name}/wade-7-5"} if raider.wades else set()
        heard.add(raider.fall_sound)
    for name, tower in looks.TOWERS.items():
        wanted |= {f"icon/{name}", f"{name}/base", f"{name}/weapon-7-2", tower.shot}
        wanted |= {f"mark/{tower.missile.name}", f"sign/fear-{tower.missile.name}"}
        heard |= {tower.shot_sound, tower.missile.hit_sound}
    assert wanted - sprites.anchors().keys() == set()
    assert heard - {path.stem for path in (shipped_assets() / "sounds").iterdir()} == set()


def test_a_sprite_is_drawn_the_same_after_its_atlas_has_had_to_grow(game):
    ctx = game.window.ctx
    batch, canvas = Batch(ctx, Atlas(ctx, 30)), ctx.framebuffer(color_attachments=[ctx.texture((80, 80))])

    def house():
        with canvas.activate():
            canvas.clear()
            batch.sprites("house/0", 40, 25, 30)
            batch.draw(LBWH(0, 0, 80, 80))
        return canvas.read(components=4)

    before, sheet = house(), batch.atlas._far
    height = sheet.texture.height
    for _ in range(3):
        sheet.add(Image.new("RGBa", (sheet.texture.width, height // 2)))
    assert sheet.texture.height > height
    assert any(before)
    assert house() == before


@pytest.mark.parametrize("name", SHIPPED)
@pytest.mark.parametrize("screen", [(1280, 720), (1720, 720), (1280, 1024)])
def test_no_panel_covers_walkable_ground(name, screen):
    level = levels.shipped(name)
    layout = layout_for(Box(0, 0, *screen), level.map, len(level.offered))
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
    unavoidable = {name: {"range": 12, "reload": 5} for name in shipped_rules("first").towers}
    rules, waves = {"based_on": "first", "towers": unavoidable}, [{"raiders": 60, "repeat": 6, "gap": 14}]
    siege = begin(rules=rules, gold={"start": 5000}, intruders=50, waves=waves)
    plots = [(row, column) for row in (1, 2) for column in (3, 4, 5)]
    for tower, triple in zip(siege.match.level.offered, (plots[::2], plots[1::2]), strict=True):
        siege.build(tower.arms.title, *triple)
        siege.wait(3)
        for plot, upgrade in zip(triple, tower.upgrades, strict=False):
            siege.click_plot(plot)
            game.click(upgrade.arms.title)
    game.press(key.N, key.F, key.F)
    stages = set()
    while not siege.outcomes:
        siege.wait(0.1)
        stages.add(siege.screen.field.damage)
    assert stages == {0, 1, 2, 3, 4}
    assert {tower.weapon for tower in siege.towers.values() if tower.kills} == set(siege.match.level.weapons)


@pytest.mark.parametrize("name", ["meadow", "heronmere", "citadel"])
def test_the_sheet_of_sprites_need_not_grow_during_a_match(game, begin, name):
    field = begin(levels.shipped(name)).screen.field
    atlas = field.painter.batch.atlas
    size = atlas._far.texture.size
    atlas.need(rows_of(sprite for start in field._likely() for sprite in sprites.starting(start)))
    assert atlas._far.texture.size == size
