"""What a tank senses: on/off sonars one cell along each move, and the target's bearing. None knows what harms it."""

import numpy as np

from memas_core.jit.compiled import inlined
from memas_core.minefield.field import BORDER, MOVE_COUNT, Field, Tank, beyond

LEVELS = 4  # a bearing lies up to four eighths of a turn from any heading
_HEADING = np.array([[7, 0, 1], [6, 0, 2], [5, 4, 3]])
_LEFT = 6


@inlined
def bearing(dx: int, dy: int) -> int:
    """The heading nearest to a direction. 29/70 is the tangent of 22.5°."""
    east = ((dx > 0) - (dx < 0)) * (70 * abs(dx) > 29 * abs(dy))
    south = ((dy > 0) - (dy < 0)) * (70 * abs(dy) > 29 * abs(dx))
    return _HEADING[np.uint64(south + 1), np.uint64(east + 1)]


@inlined
def eighths_between(a: int, b: int) -> int:
    return min((a - b) & 7, (b - a) & 7)


@inlined
def mirror_move(move: int, mirrored: bool) -> int:
    """Arithmetic, because the processor would guess a branch wrongly half of the time."""
    return move + mirrored * (MOVE_COUNT - 1 - 2 * move)


@inlined
def put(field: Field, feature: int, level: int) -> None:
    state = field.senses[0]
    state[np.uint64(feature)], state[np.uint64(len(state) // 2 + feature)] = level, LEVELS - level


@inlined
def sense(field: Field, tank: Tank) -> bool:
    """Fill `field.senses`, `field.possible` and `tank.state`. Returns whether they are mirrored, as the move must be.

    Seeing every target on the right lets what is learned on one hand serve the other.
    """
    terms, sonars = field.terms, field.sonars
    target = (bearing(terms.target_x - tank.x, terms.target_y - tank.y) - tank.heading) & 7
    mirrored = terms.mirror & (target > 4)
    behind = eighths_between(target, 0)
    state = behind if terms.mirror else target
    for move in range(MOVE_COUNT):
        held = beyond(field, tank, mirror_move(move, mirrored))
        field.possible[move] = not held & BORDER
        for sonar in range(len(sonars)):
            echo = held & sonars[sonar] != 0
            put(field, sonar * MOVE_COUNT + move, LEVELS * echo)
            state = 2 * state + echo
    tank.state = state
    put(field, len(sonars) * MOVE_COUNT, behind)
    put(field, len(sonars) * MOVE_COUNT + 1, eighths_between(target * (1 - 2 * mirrored), _LEFT))
    return mirrored
