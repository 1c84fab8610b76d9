"""The story of a match, written from its events: every raid, and everything that the defender built."""

import copy
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

import numpy as np

from homeland_defense.content.level import Level
from homeland_defense.content.rule_set import Kind, Weapon
from homeland_defense.content.rules import TICKS_PER_SECOND
from homeland_defense.content.terrain import CELLS_PER_PLOT
from homeland_defense.sim.state.events import Happening
from memas_core.jit.records import Ints

COPYING_STEPS = 3  # a raider "fell copying" if a teacher chose most of so many last steps


@dataclass
class Raid:
    raider: int
    kind: Kind
    wave: int  # from 0
    route: list[tuple[int, int]]  # (x, y) in cells
    teachers: list[int] = field(default_factory=list)  # whose move each step was; -1 for its own
    fate: Happening | None = None  # ENTERED, CAUGHT, KILLED, GAVE_UP or WITHDREW; None while it is out
    ended: float = 0.0  # seconds
    ambushed_at: tuple[int, int] | None = None  # the plot of the unseen tower that felled it

    @property
    def ambushed(self) -> bool:
        return self.ambushed_at is not None

    @property
    def succeeded(self) -> bool:
        return self.fate in (Happening.ENTERED, Happening.CAUGHT)

    @property
    def fell_copying(self) -> int | None:
        """The teacher that it followed to its death."""
        teacher, steps = Counter(self.teachers[-COPYING_STEPS:] or [-1]).most_common(1)[0]
        return (
            teacher if self.fate == Happening.KILLED and teacher >= 0 and 2 * steps > COPYING_STEPS else None
        )


class Journey(NamedTuple):
    """A villager's."""

    wave: int
    route: tuple[tuple[int, int], ...]
    fate: Happening | None = None  # SAFE or CAUGHT; None while it is outside
    ended: float = 0.0
    catcher: int | None = None  # None also for one who was lost at nightfall


class Work(NamedTuple):
    seconds: float
    what: Happening  # BUILT, UPGRADED, SOLD or BROKEN
    plot: tuple[int, int]
    weapon: Weapon


class MatchLog:
    def __init__(self, level: Level) -> None:
        self.raids: list[Raid] = []
        self.works: list[Work] = []  # an undone tower leaves no trace
        self.orders: list[tuple[int, int, int, int]] = []  # (tick, order, plot, detail), as they were obeyed
        self.journeys: dict[int, Journey] = {}  # by villager
        self.wave_seconds: list[float] = []
        self.waves: list[list[Raid]] = []
        self.rules, self._plots = level.rules, level.plots
        self._shape = (level.terrain.shape[0] * CELLS_PER_PLOT, level.terrain.shape[1] * CELLS_PER_PLOT)
        self._latest: dict[int, Raid] = {}
        self._standing: dict[int, Work] = {}

    def record(self, events: Any) -> None:
        for tick, what, raider, plot, cell, detail in events.tolist():
            seconds, place = tick / TICKS_PER_SECOND, divmod(cell, self._shape[1])[::-1]
            match what:
                case Happening.STEPPED:
                    self._latest[raider].route.append(place)
                    self._latest[raider].teachers.append(detail)
                case Happening.WAVE:
                    self.wave_seconds.append(seconds)
                    self.waves.append([])
                case Happening.SET_OUT:
                    raid = self._latest[raider] = Raid(
                        raider, self.rules.kinds[detail], len(self.waves) - 1, [place]
                    )
                    self.raids.append(raid)
                    self.waves[-1].append(raid)
                case Happening.APPEARED:
                    self.journeys[detail] = Journey(len(self.waves), (place,))
                case Happening.WALKED:
                    journey = self.journeys[detail]
                    self.journeys[detail] = journey._replace(route=(*journey.route, place))
                case Happening.SAFE | Happening.CAUGHT:
                    end = Happening(what), seconds, raider if raider >= 0 else None
                    self.journeys[detail] = Journey(*self.journeys[detail][:2], *end)
                    if raider >= 0:
                        self._latest[raider].fate, self._latest[raider].ended = end[:2]
                case Happening.ENTERED | Happening.GAVE_UP | Happening.KILLED | Happening.WITHDREW:
                    raid = self._latest[raider]
                    raid.fate, raid.ended = Happening(what), seconds
                case Happening.AMBUSHED:
                    self._latest[raider].ambushed_at = self._plots[plot]
                case Happening.BROKEN:
                    self.works.append(
                        self._standing.pop(plot)._replace(seconds=seconds, what=Happening.BROKEN)
                    )
                case Happening.MARCHED:
                    self._standing[plot] = self._standing.pop(detail)
                case Happening.BUILT | Happening.UPGRADED:
                    self._standing[plot] = Work(
                        seconds, Happening(what), self._plots[plot], self.rules.weapons[detail]
                    )
                    self.works.append(self._standing[plot])
                case Happening.SOLD:
                    self.works.append(self._standing.pop(plot)._replace(seconds=seconds, what=Happening.SOLD))
                case Happening.UNDONE:
                    self.works.remove(self._standing.pop(plot))
                case Happening.ORDERED:
                    self.orders.append((tick, cell, plot, detail))

    def copy(self) -> Self:
        """One that goes on apart from this. Finished raids never change, so the two share them."""
        twin = copy.copy(self)
        vars(twin).update({name: copy.copy(part) for name, part in vars(self).items() if name != "rules"})

        def own(raid: Raid) -> Raid:
            return raid if raid.fate is not None else twin._latest[raid.raider]

        for raider, raid in self._latest.items():
            if raid.fate is None:
                twin._latest[raider] = replace(raid, route=raid.route.copy(), teachers=raid.teachers.copy())
        twin.raids = [*map(own, self.raids)]
        twin.waves = [[*map(own, wave)] for wave in self.waves]
        return twin

    def count(self, kind: Kind | None = None, fate: Happening | None = None) -> int:
        """Raids of one kind or of all, with one fate or with any."""
        return sum(kind in (None, raid.kind) and fate in (None, raid.fate) for raid in self.raids)

    def intrusions(self) -> list[float]:
        """The second at which each intruder got in, or each villager was caught."""
        losses = (Happening.ENTERED, self.raids), (Happening.CAUGHT, self.journeys.values())
        return sorted(story.ended for fate, stories in losses for story in stories if story.fate == fate)

    def visits(self, kind: Kind) -> Ints:
        """[y, x]: how often a kind trod each cell."""
        return self._tally([place for raid in self.raids if raid.kind == kind for place in raid.route])

    def deaths(self, kind: Kind) -> Ints:
        """[y, x]: how many of a kind fell in each cell."""
        fallen = (raid for raid in self.raids if raid.kind == kind and raid.fate == Happening.KILLED)
        return self._tally([raid.route[-1] for raid in fallen])

    def lessons(self) -> Counter[tuple[int, int]]:
        """The steps imitated, by (student, teacher)."""
        return Counter(
            (raid.raider, teacher) for raid in self.raids for teacher in raid.teachers if teacher >= 0
        )

    def _tally(self, places: list[tuple[int, int]]) -> Ints:
        counts = np.zeros(self._shape, np.int64)
        for x, y in places:
            counts[y, x] += 1
        return counts
