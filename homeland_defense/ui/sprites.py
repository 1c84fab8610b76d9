"""The baked sprites, by name. docs/art.md lists the names."""

import json
from functools import cache, lru_cache
from io import BytesIO

import arcade
from PIL import Image

from homeland_defense.storage.folders import shipped_assets

PIXELS_PER_PLOT = 224
FACINGS = 8  # facing 0 is east, 2 is south
WALK_FRAMES = 6
FALL_FRAMES = 3
FLAG_FRAMES = 4
JOINS = 16  # the shapes of a wall or palisade: a bit for each neighbour, east, south, west and north
PALISADE_STAGES = 3  # of damage
VARIANTS = 4  # of each tree, bush and rock
ANCHORS = "anchors.json"

_FOLDER = shipped_assets() / "sprites"


def file_name(name: str) -> str:
    return name.replace("/", "_") + ".webp"


@cache
def anchors() -> dict[str, list[int]]:
    """For every sprite, the pixel (from its top left) that stands on the ground; the centre of a flat one."""
    return json.loads((_FOLDER / ANCHORS).read_text(encoding="utf-8"))


def starting(start: str) -> list[str]:
    """The names that begin so."""
    return [name for name in anchors() if name.startswith(start)]


@cache
def _encoded(name: str) -> bytes:
    return (_FOLDER / file_name(name)).read_bytes()


@lru_cache(16)  # decoded, they would all take some 200 MB
def image(name: str) -> Image.Image:
    """The sprite as baked. It is shared, so copy it before drawing on it."""
    return Image.open(BytesIO(_encoded(name))).convert("RGBA")


@cache
def size(name: str) -> tuple[int, int]:
    """Of the sprite as baked, which is found without decoding it."""
    return Image.open(BytesIO(_encoded(name))).size


def load_all() -> None:
    """Read every sprite's file ahead of need. Any thread may call it."""
    for name in anchors():
        size(name)


@cache
def war_sites() -> dict[str, list[list[float]]]:
    """For each land, where its sieges lie on `war/map`, in order: shares of its width and height, y down."""
    return json.loads((_FOLDER / "war-sites.json").read_text(encoding="utf-8"))


@cache
def texture(name: str) -> arcade.Texture:
    """The sprite for the interface kit, which resamples it to the size shown."""
    return arcade.Texture(image(name), hash=name, hit_box_algorithm=arcade.hitbox.algo_bounding_box)


def emblem_of(opponent: str) -> str:
    """The name of its shield. A way of teaching that has none of its own gets the plain one."""
    name = f"emblem/{opponent}"
    return name if name in anchors() else "emblem/solo"
