"""The map of the war: its picture, and the flags and signposts that stand on it."""

from PIL import Image, ImageFilter

from homeland_defense.storage import levels
from homeland_defense.ui import sprites
from homeland_defense.ui.kit import Action, Box, Control, Face, Point, Ui, text_width, theme
from homeland_defense.ui.kit.canvas import DESIGN_HEIGHT, DESIGN_WIDTH

_RAISED = 52  # the picture lies so far up, to leave room for the briefing
# Which of each land's five sites holds a level that is always open, with its icon. The sieges have the rest.
WAYSIDE = {
    3: (levels.DEFAULT, "keep"),
    8: (levels.ENDLESS, "endless"),
    12: (levels.PROVING_GROUND, "network"),
}
_LANDS = {"The Lowlands": (110, 130), "The Fens": (470, 130), "The Highlands": (940, 130)}


def picture(size: tuple[int, int], scale: float) -> Image.Image:
    """The map on the stage, and a dim blur of it wherever the window is larger."""
    whole = sprites.image("war/map")
    blurred = whole.reduce(16).filter(ImageFilter.GaussianBlur(2))
    around = Image.blend(blurred, Image.new("RGBA", blurred.size, theme.WELL), 0.7)
    around = around.resize(size, Image.Resampling.BILINEAR)
    width, height = round(DESIGN_WIDTH * scale), round(DESIGN_HEIGHT * scale)
    raised = round(_RAISED * scale)
    shown = whole.resize((width, height), Image.Resampling.LANCZOS).crop((0, raised, width, height))
    around.paste(shown, ((size[0] - width) // 2, (size[1] - height) // 2))
    return around


def places(stage: Box) -> dict[str, Point]:
    """Where each level stands, in the order of the road."""
    sites, sieges = [site for land in sprites.war_sites().values() for site in land], iter(levels.CAMPAIGN)
    names = [WAYSIDE[number][0] if number in WAYSIDE else next(sieges) for number in range(len(sites))]
    return {
        name: (stage.x + x * stage.width, stage.y + y * stage.height - _RAISED)
        for name, (x, y) in zip(names, sites, strict=True)
    }


def name_lands(ui: Ui) -> None:
    for name, (across, down) in _LANDS.items():
        x, y = ui.stage.x + across, ui.stage.y + down
        ui.rect(
            Box.around(x, y, text_width(name, 21, Face.SERIF), 18), theme.faded(theme.WELL, 0.9), 9, blur=22
        )
        ui.text(name, x, y, 21, face=Face.SERIF, align="center")


def flag(ui: Ui, title: str, place: Point, action: Action, stars: int, is_open: bool, chosen: bool) -> None:
    x, y = place
    lit = ui.control(Control(title, Box(x - 44, y - 54, 88, 90), action))
    if chosen or lit:
        ui.rect(Box.around(x, y, 62, 42), theme.AMBER if chosen else theme.WHITE, 21, blur=14)
    name = f"war/flag-{'won' if stars else 'open' if is_open else 'locked'}"
    ui.sprite(sprites.texture(name), sprites.anchors()[name], x, y, 0.4 if is_open else 0.3)
    _plate(ui, title, x, y + 30, chosen, theme.TEXT if is_open else theme.MUTED)
    if stars:
        ui.rect(Box.around(x, y + 50, 58, 19), theme.faded(theme.PANEL, 0.92), 9)
        ui.stars(x, y + 49, 15, stars)


def signpost(ui: Ui, title: str, place: Point, action: Action, icon: str) -> None:
    x, y = place
    lit = ui.control(Control(title, Box(x - 44, y - 28, 88, 68), action))
    ui.circle(x, y - 3, 18, theme.TEAL if lit else theme.PANEL, theme.BRIGHT_TEAL, 2)
    ui.icon(icon, x, y - 3, 20)
    _plate(ui, title, x, y + 30, False, theme.BRIGHT_TEAL)


def _plate(ui: Ui, title: str, x: float, y: float, chosen: bool, ink: theme.Color) -> None:
    plate = Box.around(x, y, text_width(title, 13, Face.HEAVY) + 20, 22)
    ui.rect(plate, theme.AMBER if chosen else theme.faded(theme.PANEL, 0.92), 11)
    ui.text(title, x, y, 13, theme.PANEL if chosen else ink, Face.HEAVY, "center")
