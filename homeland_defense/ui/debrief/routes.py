"""Where each kind went and where it fell, as heat over the field."""

from collections import Counter
from functools import lru_cache, partial

import arcade
import numpy as np
from arcade.types import Color
from PIL import Image

from homeland_defense.content.geometry import plot_centre
from homeland_defense.content.level import Level
from homeland_defense.content.rule_set import Kind
from homeland_defense.content.rules import Mode
from homeland_defense.content.terrain import CELLS_PER_PLOT
from homeland_defense.match.advice import entries_of
from homeland_defense.match.detours import SEVERAL
from homeland_defense.match.log import Raid
from homeland_defense.match.match import Match
from homeland_defense.sim.state.events import Happening
from homeland_defense.ui import sprites
from homeland_defense.ui.debrief import maps
from homeland_defense.ui.field import looks
from homeland_defense.ui.field.projection import Projection
from homeland_defense.ui.field.structures import house_centre
from homeland_defense.ui.kit import Box, Face, Ui, theme
from homeland_defense.ui.menu_kit.level_pictures import framed
from homeland_defense.ui.menu_kit.widgets import Pager
from homeland_defense.ui.words import counted

# Brightness rises with heat, so the scale reads without its hues.
_RAMP = np.array(
    [(120, 20, 60, 0), (170, 30, 70, 110), (225, 55, 65, 215), (245, 174, 53, 245), (255, 248, 215, 255)]
)
_SIDE_BY_SIDE = 2  # maps on a page
_HOUSE = "house/0"


def _heat_colors(heat: np.ndarray) -> np.ndarray:
    stops = np.linspace(0, 1, len(_RAMP))
    return np.stack([np.interp(heat, stops, channel) for channel in _RAMP.T], axis=-1).astype(np.uint8)


def _heat_layer(visits: np.ndarray, projection: Projection, size: tuple[int, int]) -> Image.Image:
    heat = np.sqrt(visits / max(1, np.quantile(visits, 0.99))).clip(0, 1)
    origin, across, down = (
        np.array(projection.to_ground(x, size[1] - y)) for x, y in ((0, 0), (1, 0), (0, 1))
    )
    pixel_to_cell = CELLS_PER_PLOT * np.column_stack([across - origin, down - origin, origin])
    pixel_to_cell[:, 2] += 1  # the cold border, which lets the heat fade out at the map's edge
    cells = Image.fromarray((255 * np.pad(heat, 1)).astype(np.uint8))
    spread = cells.transform(
        size, Image.Transform.AFFINE, pixel_to_cell.ravel().tolist(), Image.Resampling.BICUBIC
    )
    return Image.fromarray(_heat_colors(np.arange(256) / 255)[np.asarray(spread)])


@lru_cache(64)
def _shrunk(name: str, zoom: float) -> Image.Image:
    baked = sprites.image(name)
    return baked.resize([max(1, round(side * zoom)) for side in baked.size], Image.Resampling.LANCZOS)


def _zoom(name: str, projection: Projection) -> float:
    return (1.0 if name == _HOUSE else 0.85) * projection.scale / sprites.PIXELS_PER_PLOT


def prepare(ui: Ui, level: Level) -> None:
    """Paint the land and shrink the pieces before the match begins, since that takes several frames' time."""
    projection = maps.projection_of(level, maps.land(ui, level).size)
    for name in _HOUSE, *(sprite for weapon in level.weapons for sprite in looks.still_of(weapon)):
        _shrunk(name, _zoom(name, projection))
    for weapon in level.weapons:
        looks.icon(weapon)


def _stand(picture: Image.Image, name: str, x: float, y: float, projection: Projection) -> None:
    zoom, (across, up) = _zoom(name, projection), projection.to_screen(x, y)
    sprite, (foot_x, foot_y) = _shrunk(name, zoom), sprites.anchors()[name]
    picture.paste(sprite, (round(across - foot_x * zoom), round(picture.height - up - foot_y * zoom)), sprite)


class Routes:
    def __init__(self, match: Match) -> None:
        self._level, log = match.level, match.log
        self._kinds, self._pager = match.level.kinds, Pager(_SIDE_BY_SIDE)
        self._visits = {kind: log.visits(kind) for kind in self._kinds}
        self._deaths = {kind: log.deaths(kind) for kind in self._kinds}
        self._towers = match.towers()
        self._roads = [journey.route for journey in log.journeys.values()]
        self._catches = {kind: Counter(_catches(match, kind)) for kind in self._kinds}
        self._entries = {
            kind: entries_of(match.level, (r for r in log.raids if r.kind == kind)) for kind in self._kinds
        }
        self._stories = {kind: _story(match, kind) for kind in self._kinds}
        self._maps: dict[tuple[Kind, float], arcade.Texture] = {}
        self._wanted: Kind | None = None

    def paint(self, ui: Ui) -> None:
        """One map in a frame."""
        if (kind := self._wanted) is None:
            return
        land, self._wanted = maps.land(ui, self._level), None
        projection = maps.projection_of(self._level, land.size)
        pieces = [(_HOUSE, *house_centre(self._level.terrain))]
        for tower in self._towers:
            place = tower.plot[1] + 0.5, tower.plot[0] + 0.5
            pieces += [(sprite, *place) for sprite in looks.still_of(tower.weapon)]
        picture = Image.alpha_composite(land, _heat_layer(self._visits[kind], projection, land.size))
        picture.paste(theme.BRIGHT_TEAL, mask=maps.route_mask(self._roads, projection, land.size))
        for name, x, y in sorted(pieces, key=lambda piece: piece[1] + piece[2]):
            _stand(picture, name, x, y, projection)
        self._maps[kind, ui.scale] = framed(picture)

    def compose(self, ui: Ui, box: Box) -> None:
        shown = self._pager.compose(ui, self._kinds, Box(box.right - 130, box.y + 4, 130, 32))
        for kind, column in zip(shown, box.columns(_SIDE_BY_SIDE, 14), strict=False):
            ui.image(looks.icon(kind), Box(column.x, column.y, 36, 38))
            ui.text(kind.body.title, column.x + 46, column.y + 20, 20, face=Face.SERIF, max_width=236)
            frame = Box(column.x, column.y + 46, column.width, maps.FRAME.height)
            if (kind, ui.scale) in self._maps:
                ui.image(self._maps[kind, ui.scale], frame)
            else:
                self._wanted = kind
            self._mark(ui, frame, kind)
            ui.paragraph(self._stories[kind], Box(column.x + 2, frame.bottom + 12, column.width - 4, 110), 15)
        self._legend(ui, box.x + 2, box.bottom - 14)

    def _mark(self, ui: Ui, frame: Box, kind: Kind) -> None:
        at = partial(maps.point_of, self._level, frame)
        for row, column in np.argwhere(deaths := self._deaths[kind]).tolist():
            _cross(ui, *at((column, row)), min(11, 4 + int(deaths[row, column])))
        for cell, count in self._catches[kind].items():
            _ring(ui, *at(cell), min(9, 4 + count))
        for entry, count in self._entries[kind].most_common(1):
            if count >= SEVERAL:
                maps.flag(ui, *at(plot_centre(entry)))

    def _legend(self, ui: Ui, x: float, y: float) -> None:
        x = ui.text("seldom trodden", x, y, 13, theme.MUTED) + 10
        for step, color in enumerate(_heat_colors(np.linspace(0.15, 1, 12)).tolist()):
            ui.rect(Box(x + 10 * step, y - 5, 10.5, 10), Color(*color))
        x = ui.text("most trodden", x + 130, y, 13, theme.MUTED) + 36
        _cross(ui, x, y, 10)
        x = ui.text("fell here", x + 12, y, 13, theme.MUTED) + 30
        if self._roads:
            _ring(ui, x, y, 5)
            x = ui.text("caught a villager", x + 12, y, 13, theme.MUTED) + 26
            ui.line([(x, y), (x + 22, y)], theme.BRIGHT_TEAL, 1.5)
            ui.text("the villagers’ ways", x + 30, y, 13, theme.MUTED)
        else:
            ui.text("Your pieces are as you left them.", x, y, 13, theme.MUTED)


def _ring(ui: Ui, x: float, y: float, radius: float) -> None:
    ui.circle(x, y, radius + 1.5, theme.WELL)
    ui.circle(x, y, radius, theme.CRIMSON, theme.WHITE, 2)


def _cross(ui: Ui, x: float, y: float, size: float) -> None:
    ui.icon("close", x, y + 1, size + 2, theme.WELL)
    ui.icon("close", x, y, size, theme.WHITE)


def _catches(match: Match, kind: Kind) -> list[tuple[int, int]]:
    """The cells in which a kind seized villagers."""
    journeys, members = match.log.journeys.values(), match.members
    return [j.route[-1] for j in journeys if j.catcher is not None and members[j.catcher].kind == kind]


def _successes(match: Match, raids: list[Raid]) -> str:
    entries, escort = entries_of(match.level, raids), match.level.mode == Mode.ESCORT
    if not entries:
        return "They caught nobody." if escort else "None got in."
    total, count = entries.total(), max(entries.values())
    told = f"They caught {counted(total, 'villager')}." if escort else f"{total} got in."
    if count < SEVERAL:
        return told
    return f"{told} {'All' if count == total else count} of those raids set out from the flag."


def _story(match: Match, kind: Kind) -> str:
    raids = [raid for raid in match.log.raids if raid.kind == kind]
    story, fallen = _successes(match, raids), [raid for raid in raids if raid.fate == Happening.KILLED]
    if chopped := sum(raid.chopped for raid in raids):
        story += f" {chopped} stopped to chop at a palisade."
    if not fallen:
        return f"{story} None fell."
    ambushed = sum(raid.ambushed for raid in fallen)
    killer, kills = Counter(raid.felled_by for raid in fallen if raid.felled_by is not None).most_common(1)[0]
    return (
        f"{story} {len(fallen)} fell, {ambushed or 'none'} of them unawares. "
        f"Your best weapon against them was the {killer.arms.title}, with {kills}."
    )
