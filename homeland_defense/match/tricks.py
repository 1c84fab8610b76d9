"""The ambushes of a match: where they were sprung, whom they felled, and how the raids after them went."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from homeland_defense.content.rule_set import Weapon
from homeland_defense.content.rules import Role
from homeland_defense.match.detours import Detour, Ground
from homeland_defense.match.log import Raid, Work
from homeland_defense.match.match import Match
from homeland_defense.match.places import Plot
from homeland_defense.sim.state.events import Happening
from homeland_defense.sim.state.field import NONE
from homeland_defense.sim.state.world import REPORTS

WAVES_AFTER = 3  # whose routes are set against those before a lesson


class Trick(NamedTuple):
    """An ambush on one plot, in the wave in which it felled most."""

    plot: Plot
    wave: int
    victims: list[Raid]

    @property
    def weapon(self) -> Weapon:
        return next(raid.felled_by for raid in self.victims if raid.felled_by is not None)


class Tricks:
    def __init__(self, match: Match, ground: Ground) -> None:
        self._match, self._log, self._ground = match, match.log, ground
        self._victims: dict[tuple[Plot, int], list[Raid]] = defaultdict(list)  # by plot and wave
        for raid in self._log.raids:
            if raid.ambushed and raid.felled_at:
                self._victims[raid.felled_at, raid.wave].append(raid)
        self.best: dict[Plot, Trick] = {}  # on each plot, the deadliest first
        for (plot, wave), fallen in sorted(self._victims.items(), key=lambda item: -len(item[1])):
            self.best.setdefault(plot, Trick(plot, wave, fallen))
        self._ends: dict[int, float] = {}  # the second at which each wave's last raid ended
        self._works: dict[Plot, list[Work]] = defaultdict(list)
        for work in self._log.works:
            self._works[work.plot].append(work)

    def kills(self, plot: Plot, wave: int) -> int:
        return len(self._victims.get((plot, wave), ()))

    def detour(self, plot: Plot, missile: str, trick: Trick | None, raids: list[Raid]) -> Detour | None:
        ground, near = self._ground, self._ground.near(plot, missile)
        if trick is None:
            return ground.detour(plot, near, None, raids)
        before = ground.like(trick.victims, self._log.waves[trick.wave])
        return ground.detour(plot, near, before, ground.like(trick.victims, raids))

    def next_like(self, models: Sequence[Raid], wave: int) -> list[Raid]:
        """Raids like these, in the next few waves that have any."""
        waves = filter(None, (self._ground.like(models, raids) for raids in self._log.waves[wave + 1 :]))
        return [raid for raids in islice(waves, WAVES_AFTER) for raid in raids]

    def was_sprung(self, plot: Plot, wave: int) -> bool:
        """Whether something that the wave's scouts had not seen lay in wait there."""
        log = self._log
        if wave not in self._ends:
            self._ends[wave] = max((raid.ended for raid in log.waves[wave]), default=0)
        began, ended = log.wave_seconds[wave], self._ends[wave]
        unseen = False
        for work in self._works[plot]:
            ready = work.seconds + log.rules.build_seconds
            if work.what == Happening.BUILT and work.weapon.arms.missile and began < ready <= ended:
                return True
            if ready <= began or (work.what == Happening.SOLD and work.seconds <= began):
                unseen = work.what != Happening.SOLD and work.weapon.arms.role == Role.TRAP
        return unseen or (plot, wave) in self._victims

    def was_scouted(self, plot: Plot, wave: int) -> bool:
        return bool(self._match.state.world.scouted[wave % REPORTS, self._match.plots.index(plot)] != NONE)
