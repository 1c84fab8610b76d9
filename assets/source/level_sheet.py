"""Paints docs/images/levels.png: every shipped level, as the game draws it. It needs a display.

Run `python -m assets.source.level_sheet` from the project's folder.
"""

from pathlib import Path

import arcade
from PIL import Image, ImageDraw, ImageFont

from homeland_defense.storage import levels
from homeland_defense.ui.field import scenery
from homeland_defense.ui.kit import Face, theme
from homeland_defense.ui.menu_kit.level_pictures import zoomed

SHEET = Path(__file__).parents[2] / "docs" / "images" / "levels.png"
ACROSS, WIDTH, HEIGHT, GAP = 4, 400, 240, 6
NAMES = *levels.CAMPAIGN, *levels.ESCORTS, levels.DEFAULT, levels.ENDLESS, levels.PROVING_GROUND


def tile(name: str) -> Image.Image:
    level, size = levels.shipped(name), (2 * WIDTH, 2 * HEIGHT)
    picture = scenery.picture(level.terrain, size, zoomed(level.terrain.shape, size, 1.08), land=level.land)
    picture = picture.convert("RGB").reduce(2)
    title = f"{levels.CAMPAIGN.index(name) + 1}. {level.title}" if name in levels.CAMPAIGN else level.title
    font, pen = ImageFont.truetype(Face.SERIF.path, 20), ImageDraw.Draw(picture)
    pen.rounded_rectangle((8, HEIGHT - 38, 28 + font.getlength(title), HEIGHT - 8), 8, theme.PANEL)
    pen.text((18, HEIGHT - 23), title, theme.TEXT, font, "lm")
    return picture


def main() -> None:
    window = arcade.Window(visible=False)
    rows = -(-len(NAMES) // ACROSS)
    sheet = Image.new("RGB", (ACROSS * (WIDTH + GAP) + GAP, rows * (HEIGHT + GAP) + GAP), theme.PANEL)
    for number, name in enumerate(NAMES):
        row, column = divmod(number, ACROSS)
        sheet.paste(tile(name), (GAP + column * (WIDTH + GAP), GAP + row * (HEIGHT + GAP)))
    window.close()
    sheet.quantize(method=Image.Quantize.MEDIANCUT, kmeans=1).save(SHEET, optimize=True)


if __name__ == "__main__":
    main()
