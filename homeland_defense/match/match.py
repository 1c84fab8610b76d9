"""A watched match: what the window, or anything else in Python, holds and drives."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from homeland_defense.content.level import Level
from homeland_defense.content.rules import FULL_HEALTH, TICKS_PER_SECOND, Kind, Mode, Priority, Weapon
from homeland_defense.match.log import Chronicle
from homeland_defense.match.villagers import Leading, places_between
from homeland_defense.sim.battle.waves import next_cavalry
from homeland_defense.sim.orders import obey
from homeland_defense.sim.setup import new_siege, with_room
from homeland_defense.sim.state.commands import Command, Order, Quote, Refusal
from homeland_defense.sim.state.events import Event
from homeland_defense.sim.state.field import NONE, Field, field_of
from homeland_defense.sim.state.world import State
from homeland_defense.sim.tick import Siege, advance
from homeland_defense.sim.warband import Warband, raider_name
from memas_core.jit.compiled import kernel
from memas_core.jit.records import Bools, Floats, Ints, Table, copy_state, hash_state
from memas_core.snapshot import fingerprint


class Member(NamedTuple):
    name: str
    kind: Kind
    newcomer: bool


class Crowd(NamedTuple):
    """The raiders on the field, one entry each. Places are in cells: x east, y south, whole at a cell's centre."""

    raider: Ints  # an index into Match.members
    kind: Ints
    x: Floats
    y: Floats
    heading: Ints  # an index into geometry.HEADINGS
    copying: Ints  # the teacher whose move this step is, or -1
    health: Floats  # from 0 to 1; only an escort wounds
    quarry: Ints  # the villager that it is after, or -1
    walking: Bools  # a hunter may lie in wait


class TowerView(NamedTuple):
    plot: tuple[int, int]  # (row, column)
    weapon: Weapon
    priority: Priority
    built: float  # from 0 to 1
    loaded: float  # from 0 to 1
    ambush: bool  # the raiders now out do not know of it
    kills: int


class Preview(NamedTuple):
    number: int  # from 1
    seconds: float  # until it sets out
    entries: tuple[int, ...]  # keys of Level.drawn.entries
    cavalry: int  # the mix follows success, so it moves until the wave sets out
    infantry: int
    villagers: int = 0  # who set out with it
    gate: int | None = None  # their entry


class Moment(NamedTuple):
    """A match as it stood at one tick."""

    siege: Siege
    chronicle: Chronicle


@kernel
def _next_cavalry(field: Field, state: State) -> int:
    return next_cavalry(field, state)


def _undefended(siege: Siege, until: int) -> Siege:
    advance(siege, until)
    return siege


class Match(Leading):
    def __init__(
        self,
        level: Level,
        warband: Warband,
        seed: int,
        *,
        rehearsing: bool = False,
        rushing: bool = False,
        plays_on: bool = False,
    ) -> None:
        """An evaluation may field the `rushing` control, and `plays_on` after the house has fallen."""
        self.level, self.warband, self.seed = level, warband, seed
        self.rehearsing, self.rushing, self.plays_on = rehearsing, rushing, plays_on
        level.admit(warband.mode)
        society = warband.mustered(level.newcomers)
        self.siege = new_siege(field_of(level), society, seed, rehearsing=rehearsing, listening=True)
        self.members = [
            Member(raider_name(index), Kind(raider.kind), bool(raider.newcomer))
            for index, raider in enumerate(self.siege.world.raiders)
        ]
        self.plots = level.plots  # events name a plot by its index here
        self.chronicle = Chronicle(level, [member.kind for member in self.members])
        self._plot_numbers = {plot: number for number, plot in enumerate(self.plots)}
        self._state = self.siege.world.state
        self._state.rushing, self._state.plays_on = rushing, plays_on
        self._unread: list[Table[Event]] = []

    @property
    def tick(self) -> int:
        return int(self._state.tick)

    @property
    def seconds(self) -> float:
        return self.tick / TICKS_PER_SECOND

    @property
    def seconds_left(self) -> float:
        return (self.siege.field.terms.end_tick - self.tick) / TICKS_PER_SECOND

    @property
    def gold(self) -> int:
        return int(self._state.gold)

    @property
    def intruders(self) -> int:
        return int(self._state.intruders)

    @property
    def waves(self) -> int:
        """How many have set out."""
        return int(self._state.waves)

    @property
    def lost(self) -> bool:
        return self.intruders >= self.level.intruders

    @property
    def over(self) -> bool:
        if self.level.mode == Mode.ESCORT:
            return bool(self._state.finished)
        return (self.lost and not self.plays_on) or self.seconds_left <= 0

    @property
    def won(self) -> bool:
        return self.over and not self.lost

    def advance(self, ticks: int, drive: Callable[[Siege, int], Siege] = _undefended) -> None:
        """`drive` plays the siege on towards a tick, and may give a scripted defender's orders on the way."""
        until = self.tick + ticks
        while self.tick < until and not self.over:
            self.siege = drive(with_room(self.siege), until)
            self._collect()

    def quote(self, command: Command) -> Quote:
        """What a command would cost, and whether it would be refused."""
        return self._obey(command, False)

    def order(self, command: Command) -> Refusal:
        """Carry out a command at once. It takes no tick, so it also works while paused."""
        refusal = self._obey(command, True).refusal
        self._collect()
        return refusal

    def repeat(self, order: int, plot: int, detail: int) -> bool:
        """Give an order as a chronicle has it. Returns whether it was obeyed."""
        refusal, _ = obey(self.siege.field, self.siege.world, order, plot, detail, True)
        self._collect()
        return not refusal

    def take_events(self) -> list[Event]:
        """What has happened since the last call."""
        unread, self._unread = self._unread, []
        return [event for batch in unread for event in batch]

    def cell_place(self, cell: int) -> tuple[int, int]:
        """The (x, y) of an event's cell."""
        y, x = divmod(int(cell), int(self.siege.field.terms.width))
        return x, y

    def crowd(self, fraction: float = 0.0) -> Crowd:
        """Where the raiders are, a fraction of the way to the next tick."""
        index = self.siege.world.afield[: self._state.afield].copy()
        raiders = self.siege.world.raiders
        x, y = places_between(self.siege.field, raiders, index, self.tick + fraction)
        names = ("kind", "heading", "copying", "health", "quarry", "origin", "cell")
        kind, heading, copying, health, quarry, origin, cell = (raiders[name][index] for name in names)
        return Crowd(index, kind, x, y, heading, copying, health / FULL_HEALTH, quarry, origin != cell)

    def towers(self) -> list[TowerView]:
        world, field, now = self.siege.world, self.siege.field, self.tick
        scouted = world.raiders["scouted"][world.afield[: self._state.afield]].tolist()
        if self._state.waiting.any():
            scouted.append(self._state.scouted)
        names = ("plot", "weapon", "priority", "finished", "reloaded", "kills")
        columns = (world.towers[name][: self._state.towers].tolist() for name in names)
        build_ticks, reload = int(field.terms.build_ticks), field.arms["reload"].tolist()
        known_until = min(scouted, default=np.inf)
        return [
            TowerView(
                self.plots[plot],
                Weapon(weapon),
                Priority(priority),
                built=min(1.0, 1 - (finished - now) / build_ticks),
                loaded=min(1.0, max(0.0, 1 - (reloaded - now) / reload[weapon])),
                ambush=bool(finished > known_until),
                kills=kills,
            )
            for plot, weapon, priority, finished, reloaded, kills in zip(*columns, strict=True)
        ]

    def next_wave(self) -> Preview | None:
        field = self.siege.field
        if self.waves == len(field.waves):
            return None
        plan, cavalry = field.waves[self.waves], _next_cavalry(field, self._state)
        entries = tuple(entry for entry in self.level.drawn.entries if self._state.next_entries >> entry & 1)
        seconds = float(plan.tick - self.tick) / TICKS_PER_SECOND
        party = int(plan.villagers), int(self._state.next_gate) or None
        return Preview(self.waves + 1, seconds, entries, cavalry, int(plan.raiders) - cavalry, *party)

    def warband_now(self) -> Warband:
        """The warband with what this match has taught it. Newcomers are not kept."""
        raiders = self.siege.world.raiders
        return self.warband.after(self.siege.society, raiders["raids"], raiders["wins"])

    def world_hash(self) -> str:
        """Quick enough for any frame, since it leaves out the memes."""
        world, society = self.siege.world, self.siege.society
        lasting = world.state, world.stream, world.raiders, world.towers[: self._state.towers]
        return hash_state(*lasting, world.villagers, society.stream, society.values)

    def fingerprint(self) -> str:
        return hash_state(np.array([self.world_hash(), fingerprint(self.siege.society)]))

    def moment(self) -> Moment:
        field, world, drill, society = self.siege
        siege = Siege(field, copy_state(world), copy_state(drill), copy_state(society))
        return Moment(siege, self.chronicle.copy())

    def return_to(self, moment: Moment) -> None:
        """The worlds are overwritten in place, since views of the match hold on to their arrays."""
        for world, saved in ((self.siege.world, moment.siege.world), (self.siege.drill, moment.siege.drill)):
            for part, saved_part in zip(world, saved, strict=True):
                np.asarray(part)[...] = saved_part
        self.siege = self.siege._replace(society=copy_state(moment.siege.society))
        self.chronicle, self._unread = moment.chronicle.copy(), []

    def _obey(self, command: Command, for_real: bool) -> Quote:
        plot = NONE if command.plot is None else self._plot_numbers.get(command.plot, NONE)
        if command.order in (Order.LEAD, Order.LEAD_ON):
            plot = NONE if command.villager is None else command.villager
        field, world = self.siege.field, self.siege.world
        refusal, cost = obey(
            field, world, int(command.order), plot, int(command.detail), for_real and not self.over
        )
        return Quote(Refusal.OVER if self.over else Refusal(refusal), cost)

    def _collect(self) -> None:
        if self._state.events:
            batch = self.siege.world.events[: self._state.events].copy()
            self._state.events = 0
            self.chronicle.record(batch)
            self._unread.append(batch)
