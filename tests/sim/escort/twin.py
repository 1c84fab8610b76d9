"""The hunters' senses in plain Python, written from their description in docs/escort.md."""

import heapq
import math
from functools import cache

from homeland_defense.content.terrain import Terrain
from tests.first_rules import RULES

HEADINGS = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]


def gap(a, b):
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2


def step_ticks(speed, heading):
    return round(10 * (1.4 if heading % 2 else 1.0) / speed)


def moved(cell, heading):
    return cell[0] + HEADINGS[heading][0], cell[1] + HEADINGS[heading][1]


class Ground:
    def __init__(self, level):
        self.open = {
            (3 * column + dx, 3 * row + dy)
            for row, plots in enumerate(level.terrain.tolist())
            for column, terrain in enumerate(plots)
            for dx in range(3)
            for dy in range(3)
            if terrain < Terrain.HOUSE
        }
        self.lengths = cache(self._lengths)
        self.house = level.drawn.house

    def in_yard(self, cell):
        return abs(cell[1] // 3 - self.house[0]) <= 1 and abs(cell[0] // 3 - self.house[1]) <= 1

    def can_step(self, cell, heading):
        x, y = moved(cell, heading)
        return {(x, y), (x, cell[1]), (cell[0], y)} <= self.open

    def _lengths(self, goal):
        found, frontier = {}, [(0, goal)]
        while frontier:
            length, cell = heapq.heappop(frontier)
            if cell not in found:
                found[cell] = length
                for heading in range(8):
                    if self.can_step(cell, heading):
                        heapq.heappush(frontier, (length + 5 + 2 * (heading % 2), moved(cell, heading)))
        return found

    def towards(self, goal, cell):
        lengths = self.lengths(goal)
        shortest = [
            heading
            for heading in range(8)
            if self.can_step(cell, heading)
            and lengths[moved(cell, heading)] + 5 + 2 * (heading % 2) == lengths[cell]
        ]

        def alignment(heading):
            dx, dy = HEADINGS[heading]
            return (dx * (goal[0] - cell[0]) + dy * (goal[1] - cell[1])) / math.sqrt(dx * dx + dy * dy)

        return max(shortest, key=alignment)


def expected_way(match, ground, villager):
    """(cell, the tick at which it gets there), up to the yard."""
    cells, place = match.state.field.cells, match.cell_place
    width = match.state.field.terms.width

    def facts(cell):
        return cells[cell[1] * width + cell[0]]

    way = [(place(villager.cell), int(villager.arrives))]
    off_course = villager.origin != villager.cell and villager.heading != cells[villager.origin].way_home
    while not ground.in_yard(way[-1][0]):
        cell, tick = way[-1]
        off_course = off_course and len(way) <= 3 and ground.can_step(cell, villager.heading)
        heading = villager.heading if off_course else facts(cell).way_home
        way.append((moved(cell, heading), tick + step_ticks(RULES.villager_speed, heading)))
    return way


def walk_in_thought(match, ground, raider, villager, mark, veer):
    """The cells of a plan, its first heading, and the ticks until the meeting or None."""
    way = expected_way(match, ground, villager)
    marked = (len(way) - 2) * mark // 5
    turns = [veer] * 4 + [veer // 2] * 5 if abs(veer) == 2 else [veer] * 5
    cell, now, route, headings = match.cell_place(raider.cell), match.tick, [], []
    for step in range(RULES.stall_steps - raider.steps):
        along = sum(tick <= now for _, tick in way)
        if mark == 0 and villager.origin == villager.cell:
            along = 0
        elif along >= len(way) - 1 or (mark and along > marked + 1):
            break
        prey = way[along][0]
        if gap(cell, prey) <= 2:
            return route, headings, now - match.tick
        aim = prey if mark == 0 or gap(cell, prey) <= 8 else way[marked][0]
        heading = None if cell == aim else ground.towards(aim, cell)
        if step < len(turns) and gap(cell, aim) > 8 and ground.can_step(cell, (heading + turns[step]) % 8):
            heading = (heading + turns[step]) % 8
        if heading is None:
            now += 8
        else:
            cell, now = moved(cell, heading), now + step_ticks(RULES.kinds[raider.kind].body.speed, heading)
        route.append(cell)
        headings.append(heading)
    return route, headings, None


def coded(towers, route, ticks, standing):
    exposures = [
        sum(
            gap(cell, at) <= weapon.arms.range**2
            for cell in route
            for at, weapon in towers
            if weapon == missile
        )
        for missile in range(2)
    ]
    time = 8 if ticks is None else min(7, ticks // 40)
    senses = [*(round(8 * (1 - 0.8**exposure)) for exposure in exposures), time, 4 * standing]
    return senses + [8 - sense for sense in senses]


def plans(match, ground, raider, towers):
    """The senses of each possible plan, by its number. `towers` are ((x, y), weapon), as they were scouted."""
    villagers, here = match.state.world.villagers, match.cell_place(raider.cell)
    outside = [v for v in villagers if v.status == 2 and not ground.in_yard(match.cell_place(v.nearest))]
    nearest = sorted(outside, key=lambda villager: ground.lengths(match.cell_place(villager.cell))[here])[:3]
    found = {90: coded(towers, [here] * 3, 0, nearest[0].origin == nearest[0].cell)}
    for which, villager in enumerate(nearest):
        for mark in range(6):
            for veer in range(-2, 3):
                route, headings, ticks = walk_in_thought(match, ground, raider, villager, mark, veer)
                moving = raider.origin != raider.cell and headings and headings[0] is not None
                wheels = moving and (headings[0] - raider.heading) % 8 in (3, 4, 5)
                if mark == veer == 0 or (ticks is not None and not wheels):
                    number = 30 * which + 5 * mark + veer + 2
                    found[number] = coded(towers, route, ticks, villager.origin == villager.cell)
    return found
