"""The peer for speed: tabular Q-learning in plain Python, on the one-tank minefield.

It shares no code with the project. A state is the five cells that the tank can move to, and the target's bearing.
"""

from collections import defaultdict
from random import Random

SIZE, MINES, STEPS = 16, 10, 30
RATE, DISCOUNT, PROGRESS = 0.5, 0.9, 0.05
COMPASS = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
HEADING_OF = {step: heading for heading, step in enumerate(COMPASS)}
FANS = [[COMPASS[(heading + turn) % 8] for turn in range(-2, 3)] for heading in range(8)]
CELLS = [(x, y) for x in range(SIZE) for y in range(SIZE)]
FIELD = frozenset(CELLS)


def sign(number):
    return (number > 0) - (number < 0)


def state_of(tank, heading, target, safe):
    x, y = tank
    bearing = HEADING_OF[sign(target[0] - x), sign(target[1] - y)]
    return (bearing - heading) % 8, *[(x + east, y + south) in safe for east, south in FANS[heading]]


def moves_between(one, other):
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def cross(table, chance, exploration):
    """Learn from one trial on a fresh field. Returns its steps, and whether the tank arrived."""
    tank, target, *mines = chance.sample(CELLS, MINES + 2)
    safe, heading, gap = FIELD.difference(mines), chance.randrange(8), moves_between(tank, target)
    worth = table[state_of(tank, heading, target, safe)]
    for step in range(1, STEPS + 1):
        move = chance.randrange(5) if chance.random() < exploration else worth.index(max(worth))
        east, south = way = FANS[heading][move]
        heading, cell = HEADING_OF[way], (tank[0] + east, tank[1] + south)
        if cell == target or cell in mines:
            worth[move] += RATE * ((1.0 if cell == target else -1.0) - worth[move])
            return step, cell == target
        if cell in safe:  # the border only turns the tank
            tank = cell
        ahead, new_gap = table[state_of(tank, heading, target, safe)], moves_between(tank, target)
        worth[move] += RATE * (PROGRESS * (gap - new_gap) + DISCOUNT * max(ahead) - worth[move])
        worth, gap = ahead, new_gap
    return STEPS, False


def run(seed):
    """The steps taken in 3,000 trials, and the success of the last 500."""
    table, chance = defaultdict(lambda: [0.0] * 5), Random(seed)
    trials = [cross(table, chance, max(0.5 - trial / 2000, 0.005)) for trial in range(3000)]
    steps, arrived = zip(*trials, strict=True)
    return sum(steps), sum(arrived[-500:]) / 500
