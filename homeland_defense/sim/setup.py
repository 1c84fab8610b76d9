"""Setting up a match, and giving it what its kernels cannot make for themselves: room, and more raiders."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from homeland_defense.content.level import Level
from homeland_defense.content.rules import Controller, ticks
from homeland_defense.sim.battle.waves import is_short_handed
from homeland_defense.sim.memories import recall_into, remembered
from homeland_defense.sim.modes import field_of, mode_of, shape_of
from homeland_defense.sim.script import Script, script_costs
from homeland_defense.sim.state.field import NONE, Field
from homeland_defense.sim.state.world import (
    NEWCOMER,
    OF_RAIDERS,
    RANKS,
    RESERVE,
    TRAINED,
    Raider,
    Senses,
    State,
    World,
    new_world,
)
from homeland_defense.sim.tick import (
    MatchState,
    advance,
    announce_first_wave,
    choices_per_tick,
    find_teachers,
)
from homeland_defense.sim.warband import Warband, blank_society
from memas_core.jit.compiled import kernel
from memas_core.jit.records import Ints, Table, copy_state
from memas_core.jit.rng import new_stream
from memas_core.regrouping import chosen, enlarged
from memas_core.snapshot import restored, snapshot
from memas_core.society import Society, with_room_for

SPARE_MEMES = 2000  # so that kernels seldom stop for room
NO_LIMIT = 2**40

# It plays on towards a tick, giving orders on the way, and may stop short.
Defence = Callable[[MatchState, int], None]
Listener = Callable[[MatchState], None]  # called whenever the kernels have stopped


class Setup:
    """One warband on one level, ready for any number of matches."""

    def __init__(
        self,
        warband: Warband,
        level: Level,
        *,
        controller: Controller = Controller.MIND,
        rehearsing: bool = False,
        newcomers: int | None = None,
        script: Script | None = None,
    ) -> None:
        self.warband = warband = warband.fitted(level)
        self.level, self.field = level, field_of(level)
        self.controller, self.rehearsing = controller, rehearsing
        self.fielded = warband.fielded(level)
        trained = [level.rules.kind(warband.kinds[raider]) for raider in self.fielded]
        kinds = np.resize(level.kinds, len(trained) + (level.newcomers if newcomers is None else newcomers))
        kinds[: len(trained)] = trained
        ranks = np.where(np.arange(len(kinds)) < len(trained), TRAINED, NEWCOMER)
        self._raiders = Raider.table(
            len(kinds), kind=kinds, rank=ranks, controller=controller, teacher=_firsts(kinds)
        )
        self._senses = _fit(level, warband.senses, script)
        self.memories = warband.memories
        self.society = restored(self._blank_society(self._raiders), chosen(warband.minds, self.fielded))

    def new_match(self, seed: int, listening: bool = False) -> MatchState:
        """With a copy of the minds, which explore no more than they must."""
        society = copy_state(self.society)
        society.stream[:] = new_stream(seed, "match minds")
        society.tally.exploration = society.config.exploration_floor
        return self.match_for(society, seed, listening)

    def match_for(self, society: Society, seed: int | str, listening: bool = False) -> MatchState:
        world, rules = self._world(seed, listening), self.level.rules
        recall_into(world.beliefs, self.memories, self.level, self.fielded)
        if not self.rehearsing:
            return MatchState(self.field, world, self._no_rehearsal, society)
        rehearsal = self._world(f"{seed}/drill", False)
        rehearsal.raiders["controller"] = Controller.MIND
        world.state.rehearsal_ticks = ticks(rules.rehearsal_seconds)
        world.state.rehearsal_choices = rules.rehearsal_choices or NO_LIMIT
        world.state.watch_ticks = (
            NONE if rules.warlord_watch_seconds is None else ticks(rules.warlord_watch_seconds)
        )
        return MatchState(self.field, world, rehearsal, society)

    def play(
        self, match: MatchState, until: int, defence: Defence = advance, listener: Listener | None = None
    ) -> MatchState:
        """Play on to the tick `until`, or the end. The state that it returns may have new arrays."""
        while match.world.state.tick < until and not match.world.state.over:
            match = self.made_ready(match)
            defence(match, until)
            if listener:
                listener(match)
        return match

    def made_ready(self, match: MatchState) -> MatchState:
        if _is_short_handed(match.field, match.world.state):
            match = self._with_reserves(match)
        society = with_room_for(match.society, 2 * choices_per_tick(match.field, match.world) + SPARE_MEMES)
        return match if society is match.society else match._replace(society=society)

    def warband_after(self, match: MatchState) -> Warband:
        """Newcomers and reserves are not kept."""
        raiders = match.world.raiders
        warband = self.warband.after(self.level, match.society, raiders["raids"], raiders["wins"])
        return replace(warband, memories=self.memories_after(match))

    def without_reserves(self, match: MatchState) -> Society:
        return restored(self._blank_society(self._raiders), snapshot(match.society, len(self._raiders)))

    def memories_after(self, match: MatchState) -> Ints:
        return remembered(match.world.beliefs, self.memories, self.level, self.fielded)

    @cached_property
    def _no_rehearsal(self) -> World:
        """Kernels need a world in that place. Nothing writes to this one, so all matches share it."""
        return new_world(self.field, self._raiders[:0], self._senses, 0, False)

    def _blank_society(self, raiders: Table[Raider]) -> Society:
        warband, new = self.warband, raiders["rank"] != TRAINED
        return blank_society(warband.config, self.level, warband.senses, raiders["kind"], new)

    def _world(self, seed: int | str, listening: bool) -> World:
        world = new_world(self.field, self._raiders.copy(), self._senses, seed, listening)
        announce_first_wave(self.field, world)
        return world

    def _with_reserves(self, match: MatchState) -> MatchState:
        """Blank raiders join, enough for all who wait. A large warband grows by a quarter, so that this is rare."""
        state, raiders = match.world.state, match.world.raiders
        lacking = state.waiting.reshape(-1, RANKS).sum(axis=1) - state.in_camp
        sizes = np.bincount(raiders["kind"], minlength=len(lacking))
        added = np.where(lacking > 0, np.maximum(lacking, sizes // 4), 0)
        kinds = np.repeat(np.arange(len(added)), added)
        state.in_camp += added
        everyone = np.concatenate([raiders["kind"], kinds])
        world, rehearsal = self._widened(match.world, everyone, self.controller), match.rehearsal
        if self.rehearsing:
            rehearsal = self._widened(rehearsal, everyone, Controller.MIND)
        society = enlarged(match.society, self._blank_society(world.raiders))
        find_teachers(self.field, world, society)
        return MatchState(self.field, world, rehearsal, society)

    def _widened(self, world: World, kinds: Ints, controller: Controller) -> World:
        """With reserves after its own raiders, so that all of them are of those kinds."""
        raiders = Raider.table(
            len(kinds), kind=kinds, rank=RESERVE, controller=controller, teacher=_firsts(kinds)
        )
        larger = new_world(self.field, raiders, self._senses, 0, len(world.events) > 0)
        parts = {name: getattr(larger, name) for name in (*OF_RAIDERS, "events")}
        for name, part in parts.items():
            part[: len(getattr(world, name))] = getattr(world, name)
        return world._replace(**parts)


@kernel
def _is_short_handed(field: Field, state: State) -> bool:
    return is_short_handed(field, state)


def _firsts(kinds: Ints) -> Ints:
    """Raiders with no mind to choose a teacher share their news through the first of their kind."""
    _, firsts, places = np.unique(kinds, return_index=True, return_inverse=True)
    return np.where(firsts[places] == np.arange(len(kinds)), NONE, firsts[places])


def _fit(level: Level, senses: Sequence[str], script: Script | None) -> Senses:
    """A sense that the level has no use for always reads 0."""
    offered = mode_of(level).sense_names(level.rules)
    # A whole route is its own direct lane.
    names = [name if name in offered else name.replace("direct lane", "this way") for name in senses]
    places = [offered.index(name) if name in offered else len(offered) for name in names]
    return Senses(shape_of(level, senses).actions, len(offered), places, script_costs(level, senses, script))
