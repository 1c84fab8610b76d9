"""Teaching by doing. Each step waits for its moment, and most hold the match until it is done."""

import math

import numpy as np

from homeland_defense.sim.commands import Command, Order
from homeland_defense.sim.rules import ARMS
from homeland_defense.ui.field.painter import Plot, centre
from homeland_defense.ui.match.lessons import Step, escort_lesson, siege_lesson
from homeland_defense.ui.match.session import Session


class Tutorial:
    def __init__(self, session: Session) -> None:
        self._session = session
        match = session.match
        self.steps = (escort_lesson if session.escort else siege_lesson)(session)
        if session.blind:
            self.steps = [step for step in self.steps if not step.of_minds]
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
            return ARMS[step.weapon].title if self._session.armed is None else None
        return step.control if step else None

    @property
    def plot(self) -> Plot | None:
        """The free plot nearest to where the raiders, or the villagers, will pass."""
        session, raiders = self._session, self._session.field.raiders
        if self.step is None or self.step.weapon is None:
            return None
        if session.field.villagers.seen:
            source = np.array(session.field.villagers.middle(session.field.villagers.seen))
        elif len(raiders.afield) and session.match.waves > 1:
            source = np.array(raiders.place(raiders.afield[0]))
        elif session.preview:
            source = np.mean(
                [centre(plot) for plot in session.match.level.drawn.entries[session.preview.entries[0]]],
                axis=0,
            )
        else:
            return None
        between = source + (np.array(session.field.home) - source) * (0.6 if session.escort else 0.45)
        return min(
            filter(session.is_free, session.match.plots),
            key=lambda plot: math.dist(centre(plot), between),
            default=None,
        )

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
