"""The story of a match, written from its events: its raids, and everything that the defender built.

A very long match keeps the raids of its latest waves only. Its totals, works and orders are always whole.
"""

import copy
from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Sized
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
MOST_RAIDS = 3000  # past which the oldest waves are forgotten,
LEAST_WAVES = 3  # though never the last so many

_RAID_BYTES, _TIDING_BYTES = 700, 160
_STEPPED = int(Happening.STEPPED)
_TIDINGS = (
    Happening.TOLD,
    Happening.REASSURED,
    Happening.UNMASKED,
    Happening.BROKEN,
    Happening.CAPTAIN_FELL,
)


@dataclass(slots=True)
class Raid:
    raider: int
    kind: Kind
    wave: int  # from 0
    route: list[tuple[int, int]]  # (x, y) in cells
    teachers: list[int] = field(default_factory=list)  # whose move each step was; -1 for its own
    fate: Happening | None = None  # ENTERED, CAUGHT, KILLED, GAVE_UP or WITHDREW; None while it is out
    ended: float = 0.0  # seconds
    felled_at: tuple[int, int] | None = None  # the plot of the tower that felled it
    felled_by: Weapon | None = None
    ambushed: bool = False  # it did not reckon with that tower
    chopped: bool = False  # at a palisade
    turned_by: tuple[int, int] | None = None  # the first plot whose memory made it choose another route
    bluffed: bool = False  # nothing that could harm it stood on that plot as it chose

    @property
    def ambushed_at(self) -> tuple[int, int] | None:
        return self.felled_at if self.ambushed else None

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


class Tiding(NamedTuple):
    """Something that a raider found out, or was told. The fields are those of its event."""

    seconds: float
    wave: int  # the latest that had set out
    what: Happening
    raider: int
    plot: tuple[int, int] | None
    detail: int


class MatchLog:
    def __init__(self, level: Level) -> None:
        self.raids: list[Raid] = []
        self.works: list[Work] = []  # an undone tower leaves no trace
        self.orders: list[tuple[int, int, int, int]] = []  # (tick, order, plot, detail), as they were obeyed
        self.journeys: dict[int, Journey] = {}  # by villager
        self.wave_seconds: list[float] = []
        self.waves: list[list[Raid]] = []  # those before `first_wave` are forgotten, and so empty
        self.first_wave = 0
        self.tidings: list[Tiding] = []
        self.fates: Counter[tuple[Kind, Happening]] = Counter()  # of every raid that has ended
        self._intrusions = array("d")
        self.rules, self._plots = level.rules, level.plots
        self._shape = (level.terrain.shape[0] * CELLS_PER_PLOT, level.terrain.shape[1] * CELLS_PER_PLOT)
        self._places = [
            (x, y) for y in range(self._shape[0]) for x in range(self._shape[1])
        ]  # shared by routes
        self._latest: dict[int, Raid] = {}
        self._standing: dict[int, Work] = {}

    def record(self, events: Any) -> None:
        for tick, what, raider, plot, cell, detail in np.asarray(events).tolist():
            if what == _STEPPED:  # nearly all events are
                raid = self._latest[raider]
                raid.route.append(self._places[cell])
                raid.teachers.append(detail)
                continue
            seconds, place = tick / TICKS_PER_SECOND, self._places[cell]
            if what in _TIDINGS:
                about = None if plot < 0 else self._plots[plot]
                self.tidings.append(
                    Tiding(seconds, len(self.waves) - 1, Happening(what), raider, about, detail)
                )
            match what:
                case Happening.WAVE:
                    self.wave_seconds.append(seconds)
                    self.waves.append([])
                    self._forget_oldest()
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
                        self._end(raider, Happening.CAUGHT, seconds)
                    if what == Happening.CAUGHT:
                        self._intrusions.append(seconds)
                case Happening.ENTERED:
                    self._end(raider, Happening.ENTERED, seconds)
                    self._intrusions.append(seconds)
                case Happening.KILLED:
                    raid = self._end(raider, Happening.KILLED, seconds)
                    raid.felled_at, raid.felled_by = self._plots[plot], self.rules.weapons[detail]
                case Happening.GAVE_UP | Happening.WITHDREW:
                    self._end(raider, Happening(what), seconds)
                case Happening.AMBUSHED:
                    self._latest[raider].ambushed = True
                case Happening.TURNED:
                    raid, piece = self._latest[raider], self._standing.get(plot)
                    if not raid.turned_by:
                        raid.turned_by = self._plots[plot]
                        raid.bluffed = not (piece and piece.weapon.arms.missile)
                case Happening.CHOPPED:
                    self._latest[raider].chopped = True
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

    def _end(self, raider: int, fate: Happening, seconds: float) -> Raid:
        raid = self._latest[raider]
        raid.fate, raid.ended = fate, seconds
        self.fates[raid.kind, fate] += 1
        return raid

    def _forget_oldest(self) -> None:
        while len(self.raids) > MOST_RAIDS and len(self.waves) - self.first_wave > LEAST_WAVES:
            oldest = self.waves[self.first_wave]
            if any(raid.fate is None for raid in oldest):
                break
            self.waves[self.first_wave] = []
            self.first_wave += 1
            del self.raids[: len(oldest)]
            del self.tidings[: bisect_left(self.tidings, self.first_wave, key=lambda tiding: tiding.wave)]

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

    @property
    def nbytes(self) -> int:
        """Roughly what a copy keeps alive."""
        lists: list[Sized] = [
            self._intrusions,
            self.orders,
            self.works,
            self.wave_seconds,
            self.waves,
            self._places,
        ]
        raids = len(self.raids) + len(self._latest)
        return _RAID_BYTES * raids + _TIDING_BYTES * len(self.tidings) + 8 * sum(map(len, lists))

    def count(self, kind: Kind | None = None, fate: Happening | None = None) -> int:
        """The whole match's raids of one kind or of all, with one fate or with any."""
        out = Counter((raid.kind, None) for raid in self._latest.values() if raid.fate is None)
        counts = (*self.fates.items(), *out.items())
        return sum(n for (who, end), n in counts if kind in (None, who) and fate in (None, end))

    def intrusions(self) -> list[float]:
        """The second at which each intruder got in, or each villager was caught."""
        return self._intrusions.tolist()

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
        for (x, y), count in Counter(places).items():
            counts[y, x] = count
        return counts
