"""Teaching by doing. Each step waits for its moment, and most hold the match until it is done."""

from homeland_defense.sim.state.commands import Command, Order
from homeland_defense.ui.field.painter import Plot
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
        self.plot: Plot | None = None  # the one that the step marks
        self.advance()

    @property
    def holding(self) -> bool:
        """A step never holds the match for an order that would be refused, since only time can change that."""
        step = self.step
        if step is None or not step.holds:
            return False
        if step.weapon is None and not step.sells:
            return True
        command = (
            Command(Order.SELL, self.plot)
            if step.weapon is None
            else Command(Order.BUILD, self.plot, step.weapon)
        )
        return not self._session.match.quote(command).refusal

    @property
    def control(self) -> str | None:
        step = self.step
        if step and step.weapon is not None:
            return step.weapon.arms.title if self._session.armed is None else None
        return step.control if step else None

    def advance(self) -> None:
        while self.number < len(self.steps) and (self.step or self.steps[self.number].due()):
            step = self.steps[self.number]
            if self.step is None and not step.applies():
                self.go_on()
                continue
            if self.step is None and step.marks is not None:
                # Or a card would build on the plot that is still selected, and not on the marked one.
                self._session.selected = self._session.watched = None
            self.step = step
            if step.done is None or not step.done():
                taken = step.weapon is not None and not self._session.is_free(self.plot)
                if step.marks and (self.plot is None or taken):
                    self.plot = step.marks()
                break
            self.go_on()

    def go_on(self) -> None:
        self.number, self.step, self.plot = self.number + 1, None, None

    def skip(self) -> None:
        self.number, self.step, self.plot = len(self.steps), None, None
