"""Teaching by doing. Each step waits for its moment, and most hold the match until it is done."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from homeland_defense.sim.commands import Command, Order
from homeland_defense.sim.rules import ARMS, Weapon
from homeland_defense.ui.field.painter import Plot, centre
from homeland_defense.ui.match.session import Session

Test = Callable[[], bool]


@dataclass(frozen=True)
class Step:
    title: str
    text: str
    due: Test = lambda: True
    done: Test | None = None  # None: when the player says so
    holds: bool = True
    control: str | None = None  # the label of a control to point at
    of_minds: bool = False  # left out of a blind match
    weapon: Weapon | None = None  # a tower to pay for, and to find a plot for


class Tutorial:
    def __init__(self, session: Session) -> None:
        self._session = session
        match = session.match

        def has(weapon: Weapon) -> Test:
            return lambda: any(
                tower.view.weapon == weapon for tower in session.field.towers.standing.values()
            )

        def into_wave(number: int, seconds: float) -> Test:
            began = match.chronicle.wave_seconds
            return lambda: len(began) >= number and match.seconds >= began[number - 1] + seconds

        self.steps = [
            Step(
                "Riders are coming",
                "The red pointers show where. Arrows kill cavalry: pick the Arrow Tower, then the marked plot.",
                done=has(Weapon.ARROW),
                weapon=Weapon.ARROW,
            ),
            Step(
                "Ready? Call them",
                "A wave that you call early pays gold for every second that it gains.",
                done=lambda: match.waves >= 1,
                holds=False,
                control="Call wave",
            ),
            Step(
                "Every raider thinks",
                "They follow no fixed path. Click a raider, or press M, to read its mind.",
                due=lambda: into_wave(1, 1.6)() and bool(len(session.field.raiders.afield)),
                done=lambda: session.watched is not None,
                control="Read a mind",
                of_minds=True,
            ),
            Step(
                "It weighs each move",
                "The fan shows what each move is worth to it. It has learned where its kind die, and steers round.",
                of_minds=True,
            ),
            Step(
                "Now comes armour",
                "Arrows glance off infantry. Stones do not: build a Stone Thrower on the marked plot.",
                due=lambda: (
                    into_wave(1, 9)() and not (match.waves == 1 and len(session.field.raiders.afield))
                ),
                done=has(Weapon.STONE),
                weapon=Weapon.STONE,
            ),
            Step(
                "Keep gold in hand",
                "Raiders know only the towers that stood when their wave set out. Save up for a surprise.",
                done=lambda: match.waves >= 3,
                holds=False,
            ),
            Step(
                "Spring an ambush",
                "They have scouted, and chosen their lanes. Build just ahead of them now: they will not see it.",
                due=into_wave(3, 1.5),
                done=lambda: any(tower.view.ambush for tower in session.field.towers.standing.values()),
                weapon=Weapon.ARROW,
            ),
            Step(
                "Hold the house",
                "Keep the intruders under the limit until time runs out. Space pauses, and you can build while paused.",
                holds=False,
            ),
        ]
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
        """The free plot nearest to where the raiders will pass."""
        session, raiders = self._session, self._session.field.raiders
        if self.step is None or self.step.weapon is None:
            return None
        if len(raiders.afield) and session.match.waves > 1:
            source = np.array(raiders.place(raiders.afield[0]))
        elif session.preview:
            source = np.mean(
                [centre(plot) for plot in session.match.level.drawn.entries[session.preview.entries[0]]],
                axis=0,
            )
        else:
            return None
        between = 0.55 * source + 0.45 * np.array(session.field.home)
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
