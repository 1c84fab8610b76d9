"""Teaching by doing. Each step waits for its moment, and most hold the match until it is done."""

import numpy as np

from homeland_defense.content.rule_set import Weapon
from homeland_defense.content.terrain import CELLS_PER_PLOT
from homeland_defense.sim.state.commands import Command, Order
from homeland_defense.ui.field.painter import Plot, centre, in_plots
from homeland_defense.ui.match.lessons import Step, escort_lesson, siege_lesson
from homeland_defense.ui.match.session import Session


class Tutorial:
    def __init__(self, session: Session) -> None:
        self._session = session
        match = session.match
        self.steps = (escort_lesson if session.escort else siege_lesson)(session)
        if session.blind:
            self.steps = [step for step in self.steps if not step.of_minds]
        # A level with other towers than the lesson's gets the steps that it can follow.
        self.steps = [step for step in self.steps if step.weapon in (None, *match.level.offered)]
        self.number = 0 if match.level.tutorial and not match.tick else len(self.steps)
        self.step: Step | None = None
        self.advance()

    @property
    def holding(self) -> bool:
        """A step never holds the match while its tower is out of reach, for gold comes only with time."""
        step, session = self.step, self._session
        if step is None or not step.holds:
            return False
        return step.weapon is None or (
            self.plot is not None
            and not session.match.quote(Command(Order.BUILD, self.plot, step.weapon)).refusal
        )

    @property
    def control(self) -> str | None:
        step = self.step
        if step and step.weapon is not None:
            return step.weapon.arms.title if self._session.armed is None else None
        return step.control if step else None

    @property
    def plot(self) -> Plot | None:
        """The free plot nearest to where the raiders, or the villagers, will pass."""
        if self.step is None or self.step.weapon is None or (way := self._way(self.step.weapon)) is None:
            return None
        reach = self.step.weapon.arms.range / CELLS_PER_PLOT

        def cover(plot: Plot) -> float:
            return np.exp(-np.square(way - centre(plot)).sum(axis=1) / reach**2).sum()

        return max(filter(self._session.is_free, self._session.match.plots), key=cover, default=None)

    def _way(self, weapon: Weapon) -> np.ndarray | None:
        """[point, axis]: on the villagers' way, on the lanes of the weapon's prey, or in from the next entry."""
        session, match, villagers = self._session, self._session.match, self._session.field.villagers
        if villagers.seen:
            sources, share = np.array([villagers.middle(villagers.seen)]), 0.6
        elif match.waves > 1 and len(session.field.raiders.afield):
            raids = match.log.waves[-1]
            prey = [
                raid for raid in raids if weapon.arms.harm(raid.kind, match.level.mode) == 1
            ] or match.log.raids
            sources, share = in_plots(np.array([cell for raid in prey for cell in raid.route])), 0.15
        elif session.preview:
            entry = match.level.drawn.entries[session.preview.entries[0]]
            sources, share = np.array([*map(centre, entry)]), 0.45
        else:
            return None
        return sources + (session.field.home - sources) * share

    def advance(self) -> None:
        while self.number < len(self.steps) and (self.step or self.steps[self.number].due()):
            self.step = self.steps[self.number]
            if self.step.done is None or not self.step.done():
                break
            self.go_on()

    def go_on(self) -> None:
        self.number, self.step = self.number + 1, None

    def skip(self) -> None:
        self.number, self.step = len(self.steps), None
