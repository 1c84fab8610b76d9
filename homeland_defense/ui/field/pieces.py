"""Drawing the player's pieces other than towers. Places are in plots, and `seconds` only makes flags flutter."""

import math

import numpy as np
from numpy.typing import NDArray

from homeland_defense.ui.field import structures
from homeland_defense.ui.field.atlas import frames
from homeland_defense.ui.field.painter import PALE_TEAL, TEAL, Painter, Plot, centre
from homeland_defense.ui.sprites import FLAG_FRAMES, JOINS, PALISADE_STAGES, WALK_FRAMES

FLAG_RATE = 6  # frames a second
ARCHER_SIZE = 1.05


def draw_palisades(painter: Painter, strength: NDArray[np.floating], alpha: float = 1.0) -> None:
    """`strength` is [row, column]: 1 for a whole palisade, less as it is broken, and 0 where there is none."""
    rows, columns = np.nonzero(strength)
    stages = np.minimum((1 - strength[rows, columns]) * PALISADE_STAGES, PALISADE_STAGES - 1).astype(int)
    shapes = structures.joins(strength > 0)[rows, columns]
    painter.stand(
        frames("palisade/{}-{}", JOINS, PALISADE_STAGES)[shapes, stages],
        columns + 0.5,
        rows + 0.5,
        alpha=alpha,
    )


def draw_decoy(painter: Painter, plot: Plot, exposed: bool = False, alpha: float = 1.0) -> None:
    painter.erect("decoy/exposed" if exposed else "decoy/base", *centre(plot), alpha)


def draw_trap(painter: Painter, plot: Plot, sprung: bool = False, alpha: float = 1.0) -> None:
    """It lies under whoever walks over it."""
    x, y = centre(plot)
    painter.stand("trap/sprung" if sprung else "trap/armed", x, y, alpha=alpha, depth=x + y - 1)


def company_places(x: float, y: float, count: int) -> list[tuple[float, float]]:
    """Where each archer of a company stands, and so where its arrows start."""
    reach, turns = (
        0.14 * math.sqrt(count) * (count > 1),
        (0.3 + math.tau * each / count for each in range(count)),
    )
    return [(x + reach * math.cos(turn), y + reach * math.sin(turn)) for turn in turns]


def draw_company(
    painter: Painter, x: float, y: float, way: int, count: int, now: float, pose: int | None = None
) -> None:
    """Facing `way`. They march in step with `now`, in ticks, unless given a `pose`: 0 drawn, 1 loosing, 2 at ease."""
    painter.lay("mark/ring", x, y, 0.24 + 0.14 * math.sqrt(count), TEAL, 0.7)
    for each, place in enumerate(company_places(x, y, count)):
        frame = (
            f"walk-{way}-{int(now * 1.1 + 2 * each) % WALK_FRAMES}" if pose is None else f"shoot-{way}-{pose}"
        )
        painter.stand(f"archers/{frame}", *place, size=ARCHER_SIZE)


def draw_rally_flag(painter: Painter, x: float, y: float, seconds: float) -> None:
    painter.lay("mark/ring", x, y, 0.2, PALE_TEAL)
    painter.stand(f"banner/rally-{int(seconds * FLAG_RATE) % FLAG_FRAMES}", x, y)
