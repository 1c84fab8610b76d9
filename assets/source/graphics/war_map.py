"""The map of the war: three lands from left to right, and a road through the sieges in `war-sites.json`."""

import math
from collections.abc import Callable
from functools import cache, partial

import numpy as np
from PIL import Image, ImageDraw
from scipy import interpolate, ndimage

from homeland_defense.ui.sprites import VARIANTS, war_sites

from . import house, masonry, nature, pieces, towers
from . import palette as p
from .mesh import CORNERS, Mesh
from .palette import Floats
from .renderer import Picture, render

WIDTH, HEIGHT = 2240, 1260
BORDERS = 0.35, 0.665  # between the lands, as shares of the width
RIVERS = (
    ((0.33, -0.05), (0.29, 0.15), (0.315, 0.36), (0.3, 0.52), (0.35, 0.68), (0.36, 0.84), (0.33, 1.05)),
    ((0.74, 0.17), (0.65, 0.24), (0.62, 0.42), (0.65, 0.6), (0.665, 0.8), (0.64, 1.05)),
    ((0.145, -0.05), (0.135, 0.2), (0.16, 0.42), (0.15, 0.62), (0.19, 0.84), (0.17, 1.05)),
)
FLAGS = {"open": (p.CRIMSON, p.CREAM), "won": (p.TEAL, p.CREAM), "locked": ("#7C8494", "#A9B1BC")}
Stamp = tuple[float, float, Picture]


def siege_flag(mesh: Mesh, colours: tuple[str, str], state: str) -> None:
    """A won siege has a tower as well, and a locked one a furled flag, so that colour is never needed."""
    mesh.drum((0, 0, -0.05), (0.3, 0.27), 0.05, p.DARK_STONE, sides=12, cap=p.PALE_STONE)
    mesh.drum((0, 0, 0), (0.21, 0.21), 0.004, colours[0], sides=12)
    if state == "locked":
        mesh.rod((0, 0, 0), (0, 0, 0.55), 0.017, p.DARK_WOOD)
        mesh.rod((0, 0, 0.22), (0, 0, 0.5), 0.055, colours[1], tip=0.025, sides=5)
        return
    if state == "won":
        with mesh.at(size=(0.5, 0.5, 0.68)):
            masonry.wall(mesh, 0)
    with mesh.at((0, 0, 0.14 * (state == "won"))):
        pieces.standard(mesh, 0, colours)


def _stronghold(mesh: Mesh) -> None:
    for i, j in CORNERS:
        with mesh.at((i, j, 0), size=(1, 1, 1.5)):
            masonry.wall(mesh, (1 if i < 0 else 4) | (2 if j < 0 else 8))
            mesh.drum((0, 0, 0.62), (0.42, 0), 0.5, p.DARK_CRIMSON)
        with mesh.at(((i + j) / 2, (j - i) / 2, 0), size=(1, 1, 1.5)):
            masonry.wall(mesh, 0b1010 if i == j else 0b0101)
    with mesh.at(size=(1.4, 1.4, 2.8)):
        masonry.wall(mesh, 0)
    mesh.drum((0, 0, 1.75), (0.6, 0), 0.9, p.CRIMSON)
    towers.flag(mesh, (0, 0, 2.6), 0.45, 0.7, p.PALE_CRIMSON)


def _cottage(mesh: Mesh, variant: int) -> None:
    with mesh.at(turn=variant * math.pi / 2):
        mesh.box((0, 0, 0), (0.6, 0.4, 0.28), p.CREAM)
        gable = ((-0.26, 0.26), (0, 0.55), (0.26, 0.26))
        mesh.loft(
            [(-0.34, *at) for at in gable],
            [(0.34, *at) for at in gable],
            (p.DARK_STRAW, p.SLATE)[variant // 2],
        )
        mesh.box((0, 0, 0), (0.12, 0.41, 0.18), p.DARK_TEAL)


def _tent(mesh: Mesh, variant: int) -> None:
    mesh.lathe((0, 0, 0), ((0.3, 0), (0.26, 0.2), (0, 0.52)), [p.CREAM, p.CRIMSON], 7 + variant % 2)
    towers.flag(mesh, (0, 0, 0.5), 0.2, 0.24, p.PALE_CRIMSON)


@cache
def _picture(model: Callable[..., None], scale: int, variant: int | None = None, turn: float = 0) -> Picture:
    mesh = Mesh()
    with mesh.at(turn=turn):
        model(mesh) if variant is None else model(mesh, variant)
    return render(mesh, scale, outline=0)


def _curve(points: Floats) -> Floats:
    """Pixels along a smooth line through points that are given as shares of the map."""
    spline = interpolate.make_interp_spline(np.arange(len(points)), points * (WIDTH, HEIGHT), k=3)
    return spline(np.linspace(0, len(points) - 1, 160 * len(points)))


def _distance_to(pixels: Floats) -> Floats:
    image = Image.new("1", (WIDTH, HEIGHT), 1)
    ImageDraw.Draw(image).point(pixels.ravel().tolist(), 0)
    return ndimage.gaussian_filter(ndimage.distance_transform_edt(np.array(image), (1.35, 1)), 1.2)


class _Country:
    """The lie of the land, as fields over the map's pixels."""

    def __init__(self) -> None:
        self.dice = np.random.default_rng(11)
        self.sites = np.concatenate(list(war_sites().values()))
        self.stronghold = self.sites[-1] * (WIDTH, HEIGHT) - (0, 125)
        self.y, self.x = np.mgrid[:HEIGHT, :WIDTH]
        self.broad, self.middling, self.fine = map(self._noise, (240, 75, 24))
        self.east = self.x / WIDTH + 0.016 * self.broad + 0.007 * self.middling + 0.002 * self.fine
        self.road = _curve(np.vstack([(0.02, 0.9), self.sites]))
        self.to_road, self.to_site = _distance_to(self.road), _distance_to(self.sites * (WIDTH, HEIGHT))
        rivers = _distance_to(np.concatenate([_curve(np.array(river)) for river in RIVERS]))
        self.to_river = rivers - 9 - 13 * self.y / HEIGHT + 3 * self.middling
        fen = np.clip(np.minimum(self.east - BORDERS[0], BORDERS[1] - self.east) * 22, 0, 1)
        dry = np.clip(1 - np.minimum(self.to_road / 52, self.to_site / 115), 0, 1)
        meres = 30 * (self._noise(95) + 0.12 * self.fine + 1.9 - 2.05 * fen + 3 * dry)
        self.to_water = np.minimum(self.to_river, np.where(fen > 0, meres, 99))
        self.rim = np.minimum(np.minimum(self.x, WIDTH - self.x) * 1.5, np.minimum(self.y, HEIGHT - self.y))

    def _noise(self, size: int) -> Floats:
        grid = self.dice.standard_normal((HEIGHT * 17 // 10 // size + 2, WIDTH // size + 2)).astype(
            np.float32
        )
        return np.array(Image.fromarray(grid).resize((WIDTH, HEIGHT), Image.Resampling.BICUBIC), float)

    def ground(self) -> Image.Image:
        pixels = np.zeros((HEIGHT, WIDTH, 3)) + p.rgb("#A3BD6B")

        def wash(colour: str, inside: Floats, strength: float | Floats = 1.0) -> None:
            """Paint where `inside` is positive, with a crisp edge."""
            slope = np.hypot(*np.gradient(inside)) + 1e-9
            pixels[:] += (p.rgb(colour) - pixels) * (np.clip(0.5 + inside / slope, 0, 1) * strength)[
                ..., None
            ]

        wash("#B6C776", self.broad + 0.3 * self.middling - 0.2)
        wash("#8BAD63", -self.broad + 0.3 * self.middling - 0.5)
        along, across = (self.x + 1.72 * self.y) / 74, (self.x - 1.72 * self.y) / 98
        crop = (np.floor(along) * 7 + np.floor(across) ** 2) % 5
        for x, y in ((0.1, 0.6), (0.235, 0.43), (0.25, 0.87)):
            middle = (x * WIDTH + 1.72 * y * HEIGHT) / 74, (x * WIDTH - 1.72 * y * HEIGHT) / 98
            farm = np.hypot(np.floor(along) + 0.5 - middle[0], np.floor(across) + 0.5 - middle[1]) < 2.1
            field = 0.46 - np.maximum(abs(along % 1 - 0.5), abs(across % 1 - 0.5))
            wash("#E2CF7C", field, farm * (0.25 + 0.19 * crop))
            wash("#A8944E", np.minimum(field, abs(along * 5 % 1 - 0.5) - 0.36), farm * (crop > 1) * 0.4)
        for border, (edge, soil, patch) in zip(
            BORDERS, (("#8BA56E", "#7C9673", "#6C8A70"), ("#9A9F78", "#B9AE7E", "#A89A70")), strict=True
        ):
            wash(edge, self.east - border + 0.02)
            wash(soil, self.east - border)
            wash(patch, np.minimum(self.middling + 0.3 * self.fine - 0.3, (self.east - border) * 60))
        snow = (
            (self.east - 0.72) * 9 - (self.y / HEIGHT - 0.45) * 2.2 + 0.22 * self.middling + 0.06 * self.fine
        )
        snow = np.minimum(snow, (self.east - BORDERS[1] - 0.01) * 30)
        wash("#C3CCC8", snow + 0.16)
        wash("#E6EEF3", snow)
        wash("#D2DFEA", np.minimum(snow - 0.2, self.broad + 0.5 * self.middling - 0.4))
        for colour, within in (("#BDBB8A", 5), ("#D8EBDD", 0), ("#76B0AE", -2.5), ("#56979F", -10)):
            wash(colour, within - self.to_water)
        for colour, grow in (("#7D6E48", 2.5), ("#E6D3A0", 0)):
            wash(
                colour,
                np.maximum(8 + 0.7 * self.fine - self.to_road, 46 - self.to_site) + grow,
                0.55 if grow else 1,
            )
        return Image.fromarray((pixels.clip(0, 1) * 255).astype(np.uint8)).convert("RGBA")

    def _room(self, x: float, y: float, height: float) -> bool:
        """Whether something so tall can stand here without hiding the road or a siege."""
        rows, column = (
            np.clip([y, y - height / 2, y - height], 0, HEIGHT - 1).astype(int),
            int(np.clip(x, 0, WIDTH - 1)),
        )
        clear = (self.to_road[rows, column] > 14 + 0.33 * height) & (
            self.to_site[rows, column] > 62 + 0.4 * height
        )
        clear &= np.hypot(column - self.stronghold[0], 1.5 * (rows - self.stronghold[1])) > 130 + 0.5 * height
        return bool(clear.all() and self.to_water[rows[0], column] > 0.13 * height - 4)

    def growth(self) -> list[Stamp]:
        stamps, woods = [], self._noise(150)
        for row, column in np.ndindex(HEIGHT // 19 + 4, WIDTH // 28 + 1):
            x, y = (np.array([column, row]) + self.dice.uniform(-0.45, 0.45, 2)) * (28, 19)
            at = int(np.clip(y, 0, HEIGHT - 1)), int(np.clip(x, 0, WIDTH - 1))
            land, luck = int(np.searchsorted(BORDERS, self.east[at])), self.dice.random()
            thick = woods[at] + max(0, 1 - self.rim[at] / 170) * 3 > 0.75
            model, scale = None, int(self.dice.choice((58, 68, 80)))
            rugged = y < 0.24 * HEIGHT or x > 0.96 * WIDTH or woods[at] < -0.75
            if land == 2 and luck < 0.1 and rugged and min(self.to_water[at], self.to_road[at]) > 90:
                model, scale = nature.crag, scale * (5 if y < 0.24 * HEIGHT else 3)
            elif land == 1 and -4 < self.to_water[at] < 12 and luck < 0.7:
                model = nature.reeds
            elif luck < ((0.9, 0.42, 0.6)[land] if thick else 0.035):
                common, rare = (
                    (nature.pine, nature.oak),
                    (nature.willow, nature.snag),
                    (nature.fir, nature.larch),
                )[land]
                model = rare if self.middling[at] + self.dice.normal(0, 0.5) > 0.45 else common
            elif luck > 0.955:
                model = (
                    (nature.bush, nature.rock),
                    (nature.reeds, nature.snag),
                    (nature.heather, nature.rock),
                )[land][luck > 0.988]
            low = model in (nature.reeds, nature.bush, nature.rock, nature.heather, nature.crag)
            if model and self._room(x, y, scale * (0.42 if low else 0.85)):
                stamps.append((x, y, _picture(model, scale, int(self.dice.integers(VARIANTS)))))
        return stamps

    def works(self) -> list[Stamp]:
        """The house, their stronghold, a few roofs by each siege, and a bridge wherever the road meets a river."""
        sites = self.sites * (WIDTH, HEIGHT)
        stamps = [
            (0.056 * WIDTH, 0.9 * HEIGHT, _picture(partial(house.house, damage=0), 84)),
            (self.stronghold[0], self.stronghold[1], _picture(_stronghold, 76)),
        ]
        for number, (x, y) in enumerate(sites[:-1]):
            spots = [(x + 78 * math.cos(a), y + 56 * math.sin(a)) for a in np.arange(2.7, 7, 0.62)]
            spots = [
                (x, y)
                for x, y in spots
                if self.to_road[int(y), int(x)] > 30 and self.to_water[int(y), int(x)] > 12
            ]
            for index, spot in enumerate(spots[number % 2 :][:3]):
                stamps.append(
                    (*spot, _picture(_cottage if number < 9 else _tent, 60, (number + index) % VARIANTS))
                )
        inside = self.road[(self.road > 0).all(axis=1)]
        crossings, count = ndimage.label(
            self.to_river[inside[:, 1].astype(int), inside[:, 0].astype(int)] < 0
        )
        for crossing in range(1, count + 1):
            span = inside[crossings == crossing]
            (x, y), (across, down) = span.mean(axis=0), span[-1] - span[0]
            turn = math.atan2(down / 0.58, across) - math.pi / 4
            stamps.append((x, y, _picture(_bridge, 40, turn=turn)))
        return stamps


def _bridge(mesh: Mesh) -> None:
    for x in (-0.5, 0.5):
        with mesh.at((x, 0, 0), size=(1, 0.8, 1.3)):
            masonry.deck(mesh)
            for y in (-0.48, 0.48):
                with mesh.at((0, y, 0)):
                    masonry.railing(mesh)


def paint() -> Picture:
    country = _Country()
    image = country.ground()
    for x, y, (picture, anchor) in sorted(country.growth() + country.works(), key=lambda stamp: stamp[1]):
        image.alpha_composite(picture, (round(x - anchor[0]), round(y - anchor[1])))
    pixels = np.array(image)[..., :3] / 255
    fen = np.clip(1 - ((country.east - sum(BORDERS) / 2) / 0.17) ** 2, 0, 1)
    mist = fen * np.clip(0.16 + 0.16 * country.broad, 0, 0.45) * np.clip(country.to_site / 150, 0.3, 1)
    gloom = 0.62 * np.clip(1 - country.rim / 210, 0, 1) ** 1.8
    for colour, share in (("#DCE8E4", mist), ("#16303A", gloom)):
        pixels += (p.rgb(colour) - pixels) * share[..., None]
    return Picture(Image.fromarray((pixels * 255).astype(np.uint8)).convert("RGBA"), (0, 0))
