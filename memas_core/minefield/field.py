"""The rules of the minefield: laying it out, and driving a tank across it.

Cells are numbered row by row on a grid with a border all round, so a step needs no bounds check.
"""

import math
from typing import NamedTuple

import numpy as np

from memas_core.jit.bundles import bundle
from memas_core.jit.compiled import inlined, routine
from memas_core.jit.portable import SQRT2
from memas_core.jit.records import Bools, Bytes, Ints, Record, Table
from memas_core.jit.rng import Stream, below, new_stream
from memas_core.minefield.task import Armour, Fate, Reward, Task

BORDER, HEAVY, LIGHT, BLAST, TANK, TARGET = (1 << bit for bit in range(6))  # what a cell may hold
MOVES = ("left", "half left", "ahead", "half right", "right")
MOVE_COUNT, AHEAD = len(MOVES), MOVES.index("ahead")
EAST = np.array([0, 1, 1, 1, 0, -1, -1, -1])  # by heading, clockwise from north
SOUTH = np.array([-1, -1, 0, 1, 1, 1, 0, -1])
LENGTHS = np.array([1.0, SQRT2])  # of a straight step and of a diagonal one

_DEADLY = {Armour.THIN: HEAVY | LIGHT, Armour.THICK: HEAVY, Armour.THIRD: HEAVY | LIGHT | BLAST}


class Terms(Record):
    size: int
    steps: int
    heavy_mines: int
    light_mines: int
    heavy_reach: int
    light_reach: int
    collisions: bool
    reward: int
    mirror: bool
    target_x: int
    target_y: int


class Tank(Record):
    deadly: int  # what destroys it
    x: int
    y: int
    cell: int
    distance: float  # from the target
    heading: int
    state: int  # a number for what it last sensed
    steps: int
    fate: int
    reward: float  # of its last step
    thinking: bool  # it has yet to learn from its last step


@bundle
class Field(NamedTuple):
    terms: Terms
    stream: Stream  # draws layouts alone, so that rival teams meet the same fields
    cells: Bytes
    strides: Ints  # [heading, move]: what the move adds to a cell's number
    tanks: Table[Tank]
    routes: Ints  # [tank, step]: its cell after so many steps
    sonars: Bytes  # [sonar]: what it echoes
    senses: Bytes  # [1, feature], of the tank that last sensed
    possible: Bools  # [move]


def sonars_of(task: Task) -> dict[str, int]:
    """The sonars that can ever echo in a task. Each looks one cell along each move."""
    sonars = {"mine or border": HEAVY | BORDER}
    if task.light_mines:
        sonars["light mine"] = LIGHT
    if task.third:
        sonars["blast"] = BLAST
    if task.collisions and len(task.armours) > 1:
        sonars["tank"] = TANK
    return sonars


def sense_names(task: Task) -> list[str]:
    """The first half of a state. The second half is its complement."""
    echoes = [f"{sonar} {move}" for sonar in sonars_of(task) for move in MOVES]
    return [*echoes, "target behind", "target to the right"]


def new_field(task: Task, *key: int | str) -> Field:
    terms = {name: value for name, value in task if name in Terms.__annotations__}
    if not task.third:
        terms |= {"heavy_reach": 0, "light_reach": 0}
    sonars = list(sonars_of(task).values())
    headings = (np.arange(8)[:, None] + np.arange(MOVE_COUNT) - AHEAD) % 8
    return Field(
        Terms.one(**terms),
        new_stream(*key, "minefield"),
        np.pad(np.zeros((task.size, task.size), np.uint8), 1, constant_values=BORDER).ravel(),
        (EAST + SOUTH * (task.size + 2))[headings],
        Tank.table(len(task.armours), deadly=[_DEADLY[armour] for armour in task.armours]),
        np.zeros((len(task.armours), task.steps + 1), np.int64),
        np.array(sonars, np.uint8),
        np.zeros((1, 2 * len(sense_names(task))), np.uint8),
        np.zeros(MOVE_COUNT, np.bool_),
    )


@inlined
def cell_at(terms: Terms, x: int, y: int) -> int:
    return (y + 1) * (terms.size + 2) + x + 1


@inlined
def turned(heading: int, move: int) -> int:
    return (heading + move - AHEAD) & 7


@inlined
def beyond(field: Field, tank: Tank, move: int) -> int:
    """What the cell holds that a move leads to."""
    # Unsigned indices spare the test for a negative one, which would count from the end.
    return field.cells[np.uint64(tank.cell + field.strides[np.uint64(tank.heading), np.uint64(move)])]


@inlined
def distance(terms: Terms, tank: Tank) -> float:
    dx, dy = terms.target_x - tank.x, terms.target_y - tank.y
    return math.sqrt(dx * dx + dy * dy)


@inlined
def occupy(terms: Terms, stream: Stream, cells: Bytes, taken: int, newcomer: int) -> tuple[int, int]:
    """Put `newcomer` in a random cell that holds nothing of `taken`."""
    while True:
        x, y = below(stream, terms.size), below(stream, terms.size)
        cell = np.uint64(cell_at(terms, x, y))
        if not cells[cell] & taken:
            cells[cell] |= newcomer
            return x, y


@routine
def lay_mines(terms: Terms, stream: Stream, cells: Bytes, mine: int, count: int, reach: int) -> None:
    for _ in range(count):
        x, y = occupy(terms, stream, cells, HEAVY | LIGHT, mine)
        if reach == 0:
            continue
        for near_y in range(max(0, y - reach), min(terms.size, y + reach + 1)):
            for near_x in range(max(0, x - reach), min(terms.size, x + reach + 1)):
                if 0 < (near_x - x) ** 2 + (near_y - y) ** 2 <= reach**2:
                    cells[cell_at(terms, near_x, near_y)] |= BLAST


@inlined
def end_step(field: Field, index: int) -> None:
    """A tank that faces into a corner has no move, so it spends a step turning round."""
    tank, terms = field.tanks[index], field.terms
    field.routes[index, tank.steps] = tank.cell
    if tank.fate != Fate.DRIVING:
        return
    cornered = (
        beyond(field, tank, 0) & beyond(field, tank, AHEAD) & beyond(field, tank, MOVE_COUNT - 1) & BORDER
    )
    if cornered and tank.steps < terms.steps:
        tank.heading = (tank.heading + 4) & 7
        tank.steps += 1
        field.routes[index, tank.steps] = tank.cell
    if tank.steps == terms.steps:
        tank.fate = Fate.TIMED_OUT
        if terms.reward == Reward.PAPER:
            tank.reward = 0.0
    else:
        field.cells[np.uint64(tank.cell)] |= TANK


@inlined
def has_ended(terms: Terms, tank: Tank) -> bool:
    """Whether a tank's last state has no future. Only the papers count a time-out as such a failure."""
    return tank.fate != Fate.DRIVING and (tank.fate != Fate.TIMED_OUT or terms.reward == Reward.PAPER)


@inlined
def clear(cells: Bytes, size: int) -> None:
    """Empty the field. One sweep over all its rows is far quicker than a sweep for each, so the sides are put back."""
    width = size + 2
    rows = cells[width : len(cells) - width]
    for cell in range(len(rows)):
        rows[cell] = 0
    for row in range(size):
        rows[np.uint64(row * width)] = rows[np.uint64(row * width + width - 1)] = BORDER


@routine
def lay_out(field: Field) -> None:
    """Draw new mines, a target and starting places."""
    terms, stream, cells = field.terms, field.stream, field.cells
    clear(cells, terms.size)
    lay_mines(terms, stream, cells, HEAVY, terms.heavy_mines, terms.heavy_reach)
    lay_mines(terms, stream, cells, LIGHT, terms.light_mines, terms.light_reach)
    anything = HEAVY | LIGHT | BLAST | TANK | TARGET
    terms.target_x, terms.target_y = occupy(terms, stream, cells, anything, TARGET)
    for index in range(len(field.tanks)):
        tank = field.tanks[index]
        tank.x, tank.y = occupy(terms, stream, cells, anything, 0)
        tank.cell, tank.distance = cell_at(terms, tank.x, tank.y), distance(terms, tank)
        tank.heading, tank.steps, tank.fate, tank.thinking = below(stream, 8), 0, Fate.DRIVING, False
        end_step(field, index)


@routine
def collide(terms: Terms, tanks: Table[Tank], driver: Tank) -> None:
    """Both tanks fail. The one that was hit did nothing wrong, and blaming its last move would spoil a good meme."""
    driver.fate, driver.reward = Fate.COLLIDED, 0.0
    for tank in tanks:
        if tank.fate == Fate.DRIVING and tank.x == driver.x and tank.y == driver.y:
            tank.fate, tank.reward = Fate.COLLIDED, 0.0
            tank.thinking &= terms.reward == Reward.PAPER


@inlined
def drive(field: Field, index: int, move: int) -> None:
    """Turn a tank and move it one cell; the border stops it. A tank whose fate is settled leaves the field."""
    tank, terms, cells = field.tanks[index], field.terms, field.cells
    before, stopped = tank.distance, beyond(field, tank, move) & BORDER
    cells[np.uint64(tank.cell)] &= ~TANK
    tank.heading = turned(tank.heading, move)
    tank.steps += 1
    if not stopped:
        tank.x += EAST[tank.heading]
        tank.y += SOUTH[tank.heading]
    tank.cell, tank.distance = cell_at(terms, tank.x, tank.y), distance(terms, tank)
    cell, after = np.uint64(tank.cell), tank.distance
    if cells[cell] & TARGET:
        tank.fate, tank.reward = Fate.ARRIVED, 1.0
    elif cells[cell] & TANK and terms.collisions:
        cells[cell] &= ~TANK
        collide(terms, field.tanks, tank)
    elif cells[cell] & tank.deadly:
        tank.fate, tank.reward = Fate.MINED, 0.0
    elif terms.reward == Reward.PAPER:
        tank.reward = 0.5 + 0.5 * (1.0 / after - 1.0 / before)
    else:
        tank.reward = 0.5 + 0.25 * (before - after) / LENGTHS[tank.heading & 1]
    end_step(field, index)
