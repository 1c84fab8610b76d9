"""A watched match: what the window, or anything else in Python, holds and drives."""

from typing import NamedTuple

import numpy as np

from homeland_defense.content.level import Level
from homeland_defense.content.rule_set import Kind, Weapon
from homeland_defense.content.rules import FULL_HEALTH, TICKS_PER_SECOND, Controller, Priority, Role
from homeland_defense.match.log import MatchLog
from homeland_defense.match.places import Letters
from homeland_defense.match.villagers import Leading, places_between
from homeland_defense.sim.battle.waves import mix_next_wave
from homeland_defense.sim.names import raider_name
from homeland_defense.sim.orders import obey
from homeland_defense.sim.setup import Defence, Listener, Setup
from homeland_defense.sim.state.commands import Command, Order, Quote, Refusal
from homeland_defense.sim.state.events import Event
from homeland_defense.sim.state.field import NONE, Field
from homeland_defense.sim.state.world import State
from homeland_defense.sim.tick import MatchState, advance
from homeland_defense.sim.warband import Warband
from memas_core.jit.compiled import kernel
from memas_core.jit.records import Bools, Floats, Ints, Table, copy_state, hash_state

_AMBUSHERS = Role.TOWER, Role.COMPANY


class Member(NamedTuple):
    name: str
    kind: Kind
    newcomer: bool
    raids: int = 0  # its record before this match
    wins: int = 0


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
    ambush: bool  # it is new, so the raiders now out do not know that it shoots
    kills: int
    health: int = 0  # of a palisade
    came_from: tuple[int, int] | None = None  # the plot from which a company last marched

    @property
    def rising(self) -> bool:
        return self.built < 1 and self.came_from is None

    @property
    def marching(self) -> bool:
        """`built` is then the share of the way that it has come."""
        return self.built < 1 and self.came_from is not None


class Preview(NamedTuple):
    number: int  # from 1
    seconds: float  # until it sets out
    entries: tuple[int, ...]  # keys of Level.drawn.entries
    mix: dict[Kind, int]  # it follows success, so it moves until the wave sets out
    villagers: int = 0  # who set out with it
    gate: int | None = None  # their entry
    settled: bool = True  # no raid is left whose outcome could move the mix


class Moment(NamedTuple):
    """A match as it stood at one tick."""

    state: MatchState
    log: MatchLog


@kernel
def _mix_next_wave(field: Field, state: State) -> None:
    mix_next_wave(field, state)


class Match(Leading):
    def __init__(
        self,
        level: Level,
        warband: Warband,
        seed: int,
        *,
        rehearsing: bool = False,
        controller: Controller = Controller.MIND,
        plays_on: bool = False,
        setup: Setup | None = None,
    ) -> None:
        """An evaluation `plays_on` after the house has fallen. A `setup` that is at hand saves making one."""
        self.level, self.warband, self.seed, self.plays_on = level, warband, seed, plays_on
        self.setup = setup or Setup(warband, level, controller=controller, rehearsing=rehearsing)
        self.senses = self.setup.warband.senses
        self.steering: Listener | None = None  # answers for raiders whose controller is outside code
        self.plots = level.plots  # events name a plot by its index here
        self.members: list[Member] = []  # it grows when reserves join
        self.log = MatchLog(level)
        self.letters = Letters()
        self._plot_numbers = {plot: number for number, plot in enumerate(self.plots)}
        self._unread: list[Table[Event]] = []
        self._take_up(self.setup.new_match(seed, listening=True))
        self._state.plays_on = plays_on

    @property
    def tick(self) -> int:
        return int(self._state.tick)

    @property
    def seconds(self) -> float:
        return self.tick / TICKS_PER_SECOND

    @property
    def seconds_left(self) -> float:
        return (self.state.field.terms.end_tick - self._state.hurried - self.tick) / TICKS_PER_SECOND

    @property
    def gold(self) -> int:
        return int(self._state.gold)

    @property
    def intruders(self) -> int:
        return int(self._state.intruders)

    @property
    def felled(self) -> int:
        return int(self._state.felled)

    @property
    def waves(self) -> int:
        """How many have set out."""
        return int(self._state.waves)

    @property
    def lost(self) -> bool:
        return self.intruders >= self.level.intruders

    @property
    def over(self) -> bool:
        return bool(self._state.over)

    @property
    def won(self) -> bool:
        return self.over and not self.lost

    def advance(self, ticks: int, defence: Defence = advance) -> None:
        self.setup.play(self.state, self.tick + ticks, defence, self._listen)

    def quote(self, command: Command) -> Quote:
        """What a command would cost, and whether it would be refused."""
        return self._obey(command, False)

    def order(self, command: Command) -> Refusal:
        """Carry out a command at once. It takes no tick, so it also works while paused."""
        refusal = self._obey(command, True).refusal
        self._collect()
        return refusal

    def repeat(self, order: int, plot: int, detail: int) -> bool:
        """Give an order as the log has it. Returns whether it was obeyed."""
        refusal, _ = obey(self.state.field, self.state.world, order, plot, detail, True)
        self._collect()
        return not refusal

    def take_events(self) -> list[Event]:
        """What has happened since the last call."""
        return [event for batch in self.take_event_tables() for event in batch]

    def take_event_tables(self) -> list[Table[Event]]:
        """The same, for a reader who is in a hurry."""
        unread, self._unread = self._unread, []
        return unread

    def cell_place(self, cell: int) -> tuple[int, int]:
        """The (x, y) of an event's cell."""
        y, x = divmod(int(cell), int(self.state.field.terms.width))
        return x, y

    def crowd(self, fraction: float = 0.0) -> Crowd:
        """Where the raiders are, a fraction of the way to the next tick."""
        index = self.state.world.afield[: self._state.afield].copy()
        raiders = self.state.world.raiders
        x, y = places_between(self.state.field, raiders, index, self.tick + fraction)
        names = ("kind", "heading", "copying", "health", "quarry", "origin", "cell")
        kind, heading, copying, health, quarry, origin, cell = (raiders[name][index] for name in names)
        return Crowd(index, kind, x, y, heading, copying, health / FULL_HEALTH, quarry, origin != cell)

    def towers(self) -> list[TowerView]:
        world, field, now = self.state.world, self.state.field, self.tick
        scouted = world.raiders["scouted"][world.afield[: self._state.afield]].tolist()
        if self._state.all_waiting:
            scouted.append(self._state.scouted)
        names = (
            "plot",
            "weapon",
            "priority",
            "begun",
            "finished",
            "reloaded",
            "kills",
            "health",
            "came_from",
        )
        columns = (world.towers[name][: self._state.towers].tolist() for name in names)
        reload, weapons = field.arms["reload"].tolist(), self.level.rules.weapons
        known_until = min(scouted, default=np.inf)
        return [
            TowerView(
                self.plots[plot],
                weapons[weapon],
                Priority(priority),
                built=min(1.0, 1 - (finished - now) / (finished - begun)),
                loaded=min(1.0, max(0.0, 1 - (reloaded - now) / reload[weapon])),
                ambush=bool(finished > known_until) and weapons[weapon].arms.role in _AMBUSHERS,
                kills=kills,
                health=health,
                came_from=None if left == NONE else self.plots[left],
            )
            for plot, weapon, priority, begun, finished, reloaded, kills, health, left in zip(
                *columns, strict=True
            )
        ]

    def next_wave(self) -> Preview | None:
        field = self.state.field
        if self.waves == len(field.waves):
            return None
        plan = field.waves[self.waves]
        _mix_next_wave(field, self._state)
        mix = {kind: int(self._state.next_mix[kind]) for kind in self.level.kinds}
        entries = tuple(entry for entry in self.level.drawn.entries if self._state.next_entries >> entry & 1)
        seconds = float(plan.tick - self._state.hurried - self.tick) / TICKS_PER_SECOND
        party = int(plan.villagers), int(self._state.next_gate) or None
        free = any(plan.least[kind] < plan.most[kind] for kind in mix)
        moving = free and field.terms.mix_gain and (self._state.afield or self._state.all_waiting)
        return Preview(self.waves + 1, seconds, entries, mix, *party, settled=not moving)

    def warband_now(self) -> Warband:
        """The warband with what this match has taught it. Newcomers are not kept."""
        return self.setup.warband_after(self.state)

    def outcome_hash(self) -> str:
        """Of a fixed list of what has happened, which replays are checked by. Never add to it, nor reorder it."""
        world, state = self.state.world, self._state
        totals = "tick", "gold", "waves", "intruders", "felled", "safe", "steps", "imitated_steps"
        afield, towers = world.afield[: state.afield], world.towers[: state.towers]
        outcomes = (
            [getattr(state, name) for name in totals],
            afield,
            *(world.raiders[name][afield] for name in ("cell", "health")),
            *(towers[name] for name in ("plot", "weapon", "kills")),
            world.villagers["cell"],
        )
        return hash_state(*(np.array(outcome, "<i8") for outcome in outcomes))

    def moment(self) -> Moment:
        return Moment(_copy(_without_spare_room(self.state)), self.log.copy())

    def return_to(self, moment: Moment) -> None:
        self.log, self._unread = moment.log.copy(), []
        self._take_up(_copy(moment.state._replace(field=self.state.field)))

    def _take_up(self, state: MatchState) -> None:
        """Its arrays may be new, so whatever shows the match reads them from `self.state` each time."""
        self.state, self._state = state, state.world.state
        band, fielded, kinds = self.setup.warband, self.setup.fielded, self.level.rules.kinds
        del self.members[len(state.world.raiders) :]
        for index in range(len(self.members), len(state.world.raiders)):
            kind = kinds[state.world.raiders[index].kind]
            if index < len(fielded):
                own = fielded[index]
                self.members.append(Member(raider_name(own), kind, False, band.raids[own], band.wins[own]))
            else:
                self.members.append(Member(raider_name(band.size + index - len(fielded)), kind, True))

    def _listen(self, state: MatchState) -> None:
        if state is not self.state:
            self._take_up(state)
        if self.steering:
            self.steering(state)
        self._collect()

    def _obey(self, command: Command, for_real: bool) -> Quote:
        plot = NONE if command.plot is None else self._plot_numbers.get(command.plot, NONE)
        if command.order in (Order.LEAD, Order.LEAD_ON):
            plot = NONE if command.villager is None else command.villager
        detail = command.detail if command.to is None else self._plot_numbers.get(command.to, NONE)
        field, world = self.state.field, self.state.world
        refusal, cost = obey(field, world, int(command.order), plot, int(detail), for_real and not self.over)
        return Quote(Refusal.OVER if self.over else Refusal(refusal), cost)

    def _collect(self) -> None:
        if self._state.events:
            batch = self.state.world.events[: self._state.events].copy()
            self._state.events = 0
            self.log.record(batch)
            self._unread.append(batch)


def _copy(state: MatchState) -> MatchState:
    rehearsal = copy_state(state.rehearsal) if state.world.state.rehearsal_ticks else state.rehearsal
    return MatchState(state.field, copy_state(state.world), rehearsal, copy_state(state.society))


def _without_spare_room(state: MatchState) -> MatchState:
    """The room for new memes can be most of a state, and playing on makes it again."""
    memes = state.society.memes
    notes, classes, blocks = memes.pool.memes, memes.pool.classes, memes.pool.blocks
    used = memes._replace(
        notes=memes.notes[:notes],
        classes=memes.classes[:classes],
        blocks=memes.blocks[:blocks],
        weights=memes.weights[:blocks],
        norms=memes.norms[:blocks],
    )
    return state._replace(society=state.society._replace(memes=used))
