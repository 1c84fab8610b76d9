"""Everything on a map that never moves. It is laid out once, and can then be painted whole or in part."""

from collections.abc import Iterable, Sequence

import arcade
import numpy as np
from arcade.gl import Context, Framebuffer
from arcade.types import LBWH, Rect
from numpy.typing import NDArray
from PIL import Image
from pyglet import gl

from homeland_defense.ui.field import structures
from homeland_defense.ui.field.atlas import Atlas, rows_of
from homeland_defense.ui.field.batch import Batch, tint
from homeland_defense.ui.field.current import Current
from homeland_defense.ui.field.ground import Ground
from homeland_defense.ui.field.lands import LANDS
from homeland_defense.ui.field.painter import Painter
from homeland_defense.ui.field.planting import STANDING, Planter
from homeland_defense.ui.field.projection import Numbers, Projection
from homeland_defense.ui.field.structures import Piece, house_centre


def _columns(pieces: Iterable[Piece]) -> tuple[Numbers, Numbers, Numbers, Numbers]:
    """Their sprites' rows, x, y and depth."""
    names, x, y = np.array([*pieces], object).reshape(-1, 3).T
    x, y = x.astype(float), y.astype(float)
    return rows_of(names), x, y, x + y + 1.01 * (names == "wall/core")  # a core lies over the walls round it


class Scenery:
    """Without the house. `view` is all that will ever be shown of it."""

    def __init__(
        self, terrain: NDArray[np.integer], land: str, projection: Projection, view: Rect, batch: Batch
    ) -> None:
        self._projection, self._batch, painter = projection, batch, Painter(batch, projection)
        self._ground = Ground(batch.atlas.ctx, terrain, LANDS[land])
        self.current = Current(terrain, self._ground, tint(LANDS[land].colours.foam))
        self._walls = _columns(structures.walls(terrain))
        Planter(terrain, LANDS[land], self._ground, painter, view).plant()
        for (rows, x, y, depth), layer in (
            (_columns(structures.decks(terrain)), 0),
            (_columns([*structures.railings(terrain), *structures.yard(terrain)]), STANDING),
            (self._walls, STANDING),
        ):
            painter.stand(rows, x, y, depth=depth + layer)
        self._quads = batch.take()
        self.sprites = np.unique(self._quads[:, 0]).astype(np.intp)

    def paint(self, view: Rect, part: Rect | None = None) -> None:
        """Fill the viewport, which shows `view`. If a scissor leaves only a `part` of that, say so."""
        (_, x, y), part, reach = self._quads.T[:3], part or view, 4 * self._projection.scale
        seen = (abs(x - part.x) < part.width / 2 + reach) & (abs(y - part.y) < part.height / 2 + reach)
        self._ground.paint(self._projection, view)
        self._batch.draw(view, self._quads[seen])
        self._ground.paint_haze(self._projection, view)

    def composed(self, view: Rect, pixels: tuple[int, int]) -> Framebuffer:
        canvas = new_canvas(self._batch.atlas.ctx, pixels)
        with canvas.activate():
            self.paint(view)
        return canvas

    def draw_walls(self, painter: Painter) -> None:
        """Again, among the pieces, so that whoever walks behind a wall is behind it."""
        rows, x, y, depth = self._walls
        if rows.size:
            painter.stand(rows, x, y, depth=depth)


def new_canvas(ctx: Context, pixels: tuple[int, int]) -> Framebuffer:
    edge = ctx.CLAMP_TO_EDGE
    return ctx.framebuffer(color_attachments=[ctx.texture(pixels, wrap_x=edge, wrap_y=edge)])


def compose(
    terrain: NDArray[np.integer], projection: Projection, view: Rect, pixels: tuple[int, int], batch: Batch
) -> Framebuffer:
    """The lowland scenery that `view` takes in, at that size in pixels."""
    return Scenery(terrain, "lowlands", projection, view, batch).composed(view, pixels)


def copy_colour(source: Framebuffer, target: Framebuffer) -> None:
    """arcade's own copy always asks for depth too, and a driver may then refuse all of it."""
    gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, source.glo)  # type: ignore[attr-defined]
    gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, target.glo)  # type: ignore[attr-defined]
    area = (0, 0, *source.size)
    gl.glBlitFramebuffer(*area, *area, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)


def fill_window(ctx: Context, source: Framebuffer) -> None:
    copy_colour(source, ctx.screen)
    ctx.screen.use(force=True)  # the copy leaves its source bound for reading


def picture(
    terrain: NDArray[np.integer],
    size: tuple[int, int],
    projection: Projection | None = None,
    pieces: Sequence[Piece] = (),
    land: str = "lowlands",
) -> Image.Image:
    """A map with its house or other pieces, for menus. By default it is fitted whole; `projection` is y up."""
    ctx, view = arcade.get_window().ctx, LBWH(0, 0, *size)
    projection = projection or Projection.fit(terrain.shape, *view.lbwh)
    painter = Painter(Batch(ctx, Atlas(ctx, projection.scale)), projection)
    scenery = Scenery(terrain, land, projection, view, painter.batch)
    canvas = scenery.composed(view, size)
    with canvas.activate():
        scenery.current.draw(painter, 0.0)
        scenery.draw_walls(painter)
        for sprite, x, y in pieces or [("house/0", *house_centre(terrain))]:
            painter.stand(sprite, x, y)
        painter.batch.draw(view)
    return Image.frombytes("RGBA", size, canvas.read(components=4)).transpose(Image.Transpose.FLIP_TOP_BOTTOM)
