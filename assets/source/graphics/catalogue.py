"""Every sprite by name, with how to make it."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

from PIL import Image, ImageOps

from homeland_defense.ui.sprites import FACINGS, FALL_FRAMES, PIXELS_PER_PLOT, VARIANTS, WALK_FRAMES

from . import flat, house, nature, raiders, tanks, towers, villagers
from .mesh import QUARTER, Mesh
from .renderer import Picture, render

Model = Callable[[Mesh], None]
Recipes = Iterator[tuple[str, Callable[[], Picture]]]
Raider = Callable[[Mesh, float, float], None]
ICON_PIXELS = 384


def _built(model: Model, turn: float = 0) -> Mesh:
    mesh = Mesh()
    with mesh.at(turn=turn):
        model(mesh)
    return mesh


def _piece(model: Model, turn: float = 0, shadow: bool = True) -> Picture:
    return render(_built(model, turn), PIXELS_PER_PLOT, shadow=shadow)


def _scenery(model: Model, turn: float = 0) -> Picture:
    return render(_built(model, turn), PIXELS_PER_PLOT, outline=0)


def _icon(model: Model, scale: float) -> Picture:
    image = render(_built(model), scale, outline=5 / scale, shadow=False).image
    square = ImageOps.pad(image, (ICON_PIXELS, ICON_PIXELS), Image.Resampling.LANCZOS)
    return Picture(square, (ICON_PIXELS // 2, ICON_PIXELS // 2))


def _raider(mesh: Mesh, body: Raider, heading: float, stride: float = 1.2, fallen: float = 0) -> None:
    # A horse rolls on to its side; a man topples backwards.
    roll, pitch = (
        (1.45 * fallen, -0.5 * math.sin(fallen * math.pi)) if body is raiders.cavalry else (0, -1.5 * fallen)
    )
    with mesh.at((0, 0, 0.09 * fallen), turn=heading, roll=roll, pitch=pitch):
        body(mesh, stride, heading)


def _armed(mesh: Mesh, tower: towers.Tower, heading: float, pose: int = 0, overlay: bool = False) -> None:
    tower.base(mesh)
    if overlay:
        mesh.start_overlay()
    with mesh.at(turn=heading):
        tower.weapon(mesh, pose)


def _raiders() -> Recipes:
    for kind, body, portrait in (("cavalry", raiders.cavalry, -0.45), ("infantry", raiders.infantry, 0.35)):
        yield f"icon/{kind}", partial(_icon, partial(_raider, body=body, heading=portrait), 620)
        for facing in range(FACINGS):
            posed = partial(_raider, body=body, heading=facing * math.tau / FACINGS)
            for frame in range(WALK_FRAMES):
                walking = partial(posed, stride=frame * math.tau / WALK_FRAMES)
                yield f"{kind}/walk-{facing}-{frame}", partial(_piece, walking)
            for frame in range(FALL_FRAMES):
                falling = partial(posed, fallen=(frame + 1) / FALL_FRAMES)
                yield f"{kind}/fall-{facing}-{frame}", partial(_piece, falling)


def _villagers() -> Recipes:
    yield "icon/villager", partial(_icon, lambda mesh: villagers.farmer(mesh, 0.9), 760)
    for body in (villagers.farmer, villagers.goodwife):
        for facing, frame in product(range(FACINGS), range(WALK_FRAMES)):
            walking = partial(body, stride=frame * math.tau / WALK_FRAMES)
            yield (
                f"{body.__name__}/walk-{facing}-{frame}",
                partial(_piece, walking, facing * math.tau / FACINGS),
            )


def _towers() -> Recipes:
    for kind, tower in towers.TOWERS.items():
        yield f"icon/{kind}", partial(_icon, partial(_armed, tower=tower, heading=-0.3), 420)
        yield f"{kind}/base", partial(_piece, tower.base)
        for facing in range(FACINGS):
            for pose in range(3):
                armed = partial(
                    _armed, tower=tower, heading=facing * math.tau / FACINGS, pose=pose, overlay=True
                )
                yield f"{kind}/weapon-{facing}-{pose}", partial(_piece, armed, shadow=False)
    for stage in range(3):
        yield f"scaffold/{stage}", partial(_piece, partial(towers.scaffold, stage=stage))
    yield (
        "missile/stone",
        partial(_piece, lambda mesh: mesh.ball((0, 0, 0), 0.09, "#D9D4C6", 0.15), shadow=False),
    )


def _minefield() -> Recipes:
    for tank in (tanks.thin, tanks.thick):
        yield f"icon/tank-{tank.__name__}", partial(_icon, tank, 640)
        for facing in range(FACINGS):
            yield f"tank-{tank.__name__}/drive-{facing}", partial(_piece, tank, facing * math.tau / FACINGS)
    yield "tank/wreck", partial(_piece, tanks.wreck)
    yield "mine/light", partial(_piece, tanks.light_mine)
    yield "mine/heavy", partial(_piece, tanks.heavy_mine)
    yield "flag/0", partial(_piece, tanks.flag)


def _land() -> Recipes:
    yield "icon/house", partial(_icon, partial(house.house, damage=0), 240)
    for damage in range(len(house.TILES_LOST)):
        yield f"house/{damage}", partial(_piece, partial(house.house, damage=damage))
    for axis, turn in (("x", 0), ("y", QUARTER)):
        yield f"yard/wall-{axis}", partial(_scenery, partial(house.wall, gate=False), turn)
        yield f"yard/gate-{axis}", partial(_scenery, partial(house.wall, gate=True), turn)
    for clutter in (house.post, house.well, house.stores):
        yield f"yard/{clutter.__name__}", partial(_scenery, clutter)
    for growth in (nature.pine, nature.oak, nature.bush, nature.rock):
        for variant in range(VARIANTS):
            yield f"{growth.__name__}/{variant}", partial(_scenery, partial(growth, variant=variant))


def recipes() -> Recipes:
    yield from _raiders()
    yield from _villagers()
    yield from _towers()
    yield from _minefield()
    yield from _land()
    for name, (design, pixels) in flat.MARKS.items():
        yield name, partial(flat.draw, design, pixels)
