"""The part of a watched match that shows its villagers and leads them. A siege has none."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from homeland_defense.sim.escort.parties import heading_for
from homeland_defense.sim.state.commands import Command, Order, Refusal
from homeland_defense.sim.state.field import NONE, Field
from homeland_defense.sim.state.villagers import Whereabouts
from homeland_defense.sim.tick import MatchState
from memas_core.jit.records import Bools, Floats, Ints, Table

ELBOW_ROOM = 0.3  # cells; villagers who share one are drawn apart


class Party(NamedTuple):
    """The villagers in sight, one entry each. Places are in cells, as a Crowd's are."""

    villager: Ints
    status: Ints  # Whereabouts.WAITING or OUTSIDE
    x: Floats
    y: Floats
    heading: Ints
    walking: Bools


def places_between(field: Field, walkers: Table[object], index: Ints, tick: float) -> tuple[Floats, Floats]:
    """The x and y of raiders or villagers, part of the way through their steps."""
    origin, cell, left, arrives = (walkers[name][index] for name in ("origin", "cell", "left", "arrives"))
    along = (tick - left) / np.maximum(arrives - left, 1)
    x, y = (
        axis[origin] + along * (axis[cell] - axis[origin]) for axis in (field.cells["x"], field.cells["y"])
    )
    return x, y


class Leading(ABC):
    state: MatchState

    @abstractmethod
    def order(self, command: Command) -> Refusal: ...

    @abstractmethod
    def cell_place(self, cell: int) -> tuple[int, int]: ...

    @property
    def safe(self) -> int:
        """Villagers who have reached the house."""
        return int(self.state.world.state.safe)

    def villagers(self, fraction: float = 0.0) -> Party:
        field, world = self.state.field, self.state.world
        status = world.villagers["status"]
        index = np.flatnonzero((status == Whereabouts.WAITING) | (status == Whereabouts.OUTSIDE))
        x, y = places_between(field, world.villagers, index, world.state.tick + fraction)
        south, east = np.divmod(4 * index % 9, 3)
        x, y = x + ELBOW_ROOM * (east - 1), y + ELBOW_ROOM * (south - 1)
        walking = world.villagers["origin"][index] != world.villagers["cell"][index]
        return Party(index, status[index], x, y, world.villagers["heading"][index], walking)

    def way_of(self, villager: int) -> list[tuple[int, int]]:
        """The cells that a villager has orders to walk, from the one that it is in or stepping to."""
        field, walker = self.state.field, self.state.world.villagers[villager]
        way, distance = [walker.cell], field.cells["distance"]
        for goal in walker.goal[: walker.goals]:
            while way[-1] != goal and distance[way[-1]]:
                way.append(field.neighbours[way[-1], heading_for(field, way[-1], goal)])
        return [*map(self.cell_place, way)]

    def lead(self, villagers: Iterable[int], x: float, y: float, queued: bool = False) -> Refusal:
        """Send villagers to a place, each to a cell of its own. Queued, they go there after their other orders."""
        field, (column, row) = self.state.field, (round(x), round(y))
        inside = 0 <= column < field.terms.width and 0 <= row < field.terms.height
        cell, chosen = row * field.terms.width + column if inside else NONE, list(villagers)
        cells = [cell] * len(chosen)
        if inside and field.cells[cell].distance > 0 and len(field.walks):
            outdoors = np.flatnonzero(field.cells["distance"] > 0)
            nearest = outdoors[field.walks["length"][cell, outdoors].argsort(kind="stable")]
            cells = np.resize(nearest, len(chosen)).tolist()
        return self._send(zip(chosen, cells, strict=True), queued)

    def lead_home(self, villagers: Iterable[int], queued: bool = False) -> Refusal:
        return self._send(((villager, self.state.field.homeward[0]) for villager in villagers), queued)

    def halt(self, villagers: Iterable[int]) -> Refusal:
        cells = dict(enumerate(self.state.world.villagers["cell"]))
        return self._send(((villager, cells.get(villager, NONE)) for villager in villagers), False)

    def _send(self, goals: Iterable[tuple[int, int]], queued: bool) -> Refusal:
        """Refused only if nobody obeys, since one of a group may just have been caught."""
        order = Order.LEAD_ON if queued else Order.LEAD
        refusals = [self.order(Command(order, None, int(cell), int(villager))) for villager, cell in goals]
        return min(refusals, default=Refusal.NO_VILLAGER)
