"""Every sprite by name, with how to make it."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

from PIL import Image, ImageOps

from homeland_defense.ui.sprites import (
    FACINGS,
    FALL_FRAMES,
    FLAG_FRAMES,
    JOINS,
    PALISADE_STAGES,
    PIXELS_PER_PLOT,
    VARIANTS,
    WALK_FRAMES,
)

from . import (
    fire_and_bees,
    flat,
    house,
    masonry,
    nature,
    pieces,
    raiders,
    signs,
    tanks,
    towers,
    villagers,
    war_map,
)
from .mesh import QUARTER, Mesh
from .renderer import Picture, render

Model = Callable[[Mesh], None]
Recipes = Iterator[tuple[str, Callable[[], Picture]]]
ICON_PIXELS = 384


def _built(model: Model, turn: float = 0) -> Mesh:
    mesh = Mesh()
    with mesh.at(turn=turn):
        model(mesh)
    return mesh


def _piece(model: Model, turn: float = 0, shadow: bool = True) -> Picture:
    return render(_built(model, turn), PIXELS_PER_PLOT, shadow=shadow)


def _scenery(model: Model, turn: float = 0, shadow: bool = True) -> Picture:
    return render(_built(model, turn), PIXELS_PER_PLOT, outline=0, shadow=shadow)


def _icon(model: Model, scale: float) -> Picture:
    image = render(_built(model), scale, outline=5 / scale, shadow=False).image
    square = ImageOps.pad(image, (ICON_PIXELS, ICON_PIXELS), Image.Resampling.LANCZOS)
    return Picture(square, (ICON_PIXELS // 2, ICON_PIXELS // 2))


def _raider(
    mesh: Mesh, raider: raiders.Raider, heading: float, stride: float = 1.2, fallen: float = 0
) -> None:
    pitch = raider.pitch * fallen + raider.stumble * math.sin(fallen * math.pi)
    # A body that rolls past its side is lifted by its own height, or it would sink into the ground.
    lift = (0.09 + 0.4 * max(0, raider.roll - QUARTER)) * fallen
    with mesh.at((0, 0, lift), turn=heading, roll=raider.roll * fallen, pitch=pitch):
        raider.body(mesh, stride, heading)


def _armed(mesh: Mesh, tower: towers.Tower, heading: float, pose: int = 0, overlay: bool = False) -> None:
    tower.base(mesh)
    if overlay:
        mesh.start_overlay()
    with mesh.at(turn=heading):
        tower.weapon(mesh, pose)


def _raiders() -> Recipes:
    for kind, raider in raiders.RAIDERS.items():
        yield f"icon/{kind}", partial(_icon, partial(_raider, raider=raider, heading=raider.portrait), 620)
        for facing in range(FACINGS):
            posed = partial(_raider, raider=raider, heading=facing * math.tau / FACINGS)
            for frame in range(WALK_FRAMES):
                walking = partial(posed, stride=frame * math.tau / WALK_FRAMES)
                yield f"{kind}/walk-{facing}-{frame}", partial(_piece, walking)
            for frame in range(FALL_FRAMES):
                falling = partial(posed, fallen=(frame + 1) / FALL_FRAMES)
                yield f"{kind}/fall-{facing}-{frame}", partial(_piece, falling)
    for facing, frame in product(range(FACINGS), range(WALK_FRAMES)):
        wading = partial(
            raiders.wading, stride=frame * math.tau / WALK_FRAMES, heading=facing * math.tau / FACINGS
        )
        yield f"wader/wade-{facing}-{frame}", partial(_piece, wading, shadow=False)


def _pieces() -> Recipes:
    yield "icon/palisade", partial(_icon, partial(pieces.palisade, joins=0, damage=0), 420)
    for joins, damage in product(range(JOINS), range(PALISADE_STAGES)):
        yield (
            f"palisade/{joins}-{damage}",
            partial(_piece, partial(pieces.palisade, joins=joins, damage=damage)),
        )
    yield "palisade/log", partial(_piece, pieces.log, shadow=False)
    yield "icon/decoy", partial(_icon, pieces.decoy, 420)
    yield "decoy/base", partial(_piece, pieces.decoy)
    yield "decoy/exposed", partial(_piece, partial(pieces.decoy, exposed=True))
    yield "icon/trap", partial(_icon, partial(pieces.trap, sprung=True), 420)
    for state in ("armed", "sprung"):
        yield f"trap/{state}", partial(_piece, partial(pieces.trap, sprung=state == "sprung"))
    yield "icon/archers", partial(_icon, pieces.company, 520)
    for facing in range(FACINGS):
        turn = facing * math.tau / FACINGS
        for frame in range(WALK_FRAMES):
            walking = partial(pieces.bowman, stride=frame * math.tau / WALK_FRAMES)
            yield f"archers/walk-{facing}-{frame}", partial(_piece, walking, turn)
        for pose in range(3):
            yield f"archers/shoot-{facing}-{pose}", partial(_piece, partial(pieces.bowman, pose=pose), turn)
    for frame in range(FLAG_FRAMES):
        wave = frame * math.tau / FLAG_FRAMES
        yield (
            f"banner/captain-{frame}",
            partial(_piece, partial(pieces.captains_banner, wave=wave), shadow=False),
        )
        yield f"banner/rally-{frame}", partial(_piece, partial(pieces.standard, wave=wave))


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
    for kind, tower in (towers.TOWERS | fire_and_bees.TOWERS).items():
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
    yield "missile/pot", partial(_piece, fire_and_bees.pot, shadow=False)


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
    for joins in range(JOINS):
        yield f"wall/{joins}", partial(_scenery, partial(masonry.wall, joins=joins), shadow=False)
    yield "wall/core", partial(_scenery, masonry.wall_core, shadow=False)
    for part, (axis, turn) in product((masonry.deck, masonry.railing), (("x", 0), ("y", QUARTER))):
        yield f"bridge/{part.__name__}-{axis}", partial(_scenery, part, turn, shadow=False)
    yield "bridge/pier", partial(_scenery, masonry.pier)
    for growth in nature.GROWTH:
        for variant in range(VARIANTS):
            yield f"{growth.__name__}/{variant}", partial(_scenery, partial(growth, variant=variant))


def _war() -> Recipes:
    yield "war/map", war_map.paint
    for state, colours in war_map.FLAGS.items():
        yield f"war/flag-{state}", partial(_piece, partial(war_map.siege_flag, colours=colours, state=state))


def recipes() -> Recipes:
    yield from _raiders()
    yield from _villagers()
    yield from _towers()
    yield from _pieces()
    yield from _minefield()
    yield from _land()
    yield from _war()
    for name, (design, pixels) in (flat.MARKS | signs.SIGNS).items():
        yield name, partial(flat.draw, design, pixels)
