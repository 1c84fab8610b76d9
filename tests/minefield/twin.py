"""The minefield's rules once more, as plainly as Python can put them."""

import math
from dataclasses import dataclass

HEADINGS = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]


@dataclass
class Tank:
    armour: str
    place: tuple
    heading: int
    steps: int = 0
    fate: str = "driving"
    reward: float = 0.0


@dataclass
class Twin:
    task: object
    heavy: set
    light: set
    target: tuple
    tanks: list

    def inside(self, place):
        return all(0 <= axis < self.task.size for axis in place)

    def in_blast(self, place):
        reaches = ((self.heavy, self.task.heavy_reach), (self.light, self.task.light_reach))
        return any(0 < math.dist(place, mine) <= reach for mines, reach in reaches for mine in mines)

    def destroys(self, tank):
        return (
            tank.place in self.heavy
            or (tank.place in self.light and tank.armour != "thick")
            or (tank.armour == "third" and self.in_blast(tank.place))
        )

    def tanks_at(self, place):
        return [tank for tank in self.tanks if tank.fate == "driving" and tank.place == place]

    def reachable(self, tank):
        steps = [HEADINGS[(tank.heading + turn) % 8] for turn in range(-2, 3)]
        return [(tank.place[0] + dx, tank.place[1] + dy) for dx, dy in steps]

    def senses(self, tank, mirror=False):
        """Returns the first half of the state, and which moves are possible."""
        angle = math.atan2(self.target[0] - tank.place[0], tank.place[1] - self.target[1])
        bearing, cells = (round(angle / (math.pi / 4)) - tank.heading + 3) % 8 - 3, self.reachable(tank)
        if mirror and bearing < 0:
            bearing, cells = -bearing, cells[::-1]
        echoes = [not self.inside(cell) or cell in self.heavy for cell in cells]
        if self.task.light_mines:
            echoes += [cell in self.light for cell in cells]
        if self.task.third:
            echoes += [self.inside(cell) and self.in_blast(cell) for cell in cells]
        if self.task.collisions and len(self.tanks) > 1:
            echoes += [bool(self.tanks_at(cell)) for cell in cells]
        return [*map(float, echoes), abs(bearing) / 4, 1 - abs((bearing + 2) % 8 - 4) / 4], list(
            map(self.inside, cells)
        )

    def drive(self, tank, move):
        ahead, before = self.reachable(tank)[move], math.dist(tank.place, self.target)
        tank.heading, tank.steps = (tank.heading + move - 2) % 8, tank.steps + 1
        if self.inside(ahead):
            tank.place = ahead
        after = math.dist(tank.place, self.target)
        if after == 0:
            tank.fate, tank.reward = "arrived", 1.0
        elif self.task.collisions and len(self.tanks_at(tank.place)) > 1:
            for each in self.tanks_at(tank.place):
                each.fate, each.reward = "collided", 0.0
        elif self.destroys(tank):
            tank.fate, tank.reward = "mined", 0.0
        else:
            if self.task.reward.word == "paper":
                tank.reward = (1 / after - 1 / before + 1) / 2
            else:
                tank.reward = 0.5 + (before - after) / math.hypot(*HEADINGS[tank.heading]) / 4
            if tank.steps < self.task.steps and not any(map(self.inside, self.reachable(tank))):
                tank.heading, tank.steps = (tank.heading + 4) % 8, tank.steps + 1
            if tank.steps == self.task.steps:
                tank.fate = "timed-out"
                tank.reward *= self.task.reward.word != "paper"
