"""What raiders find out and what they do about it, as it happens. None of it shows who teaches whom."""

from dataclasses import dataclass

from homeland_defense.match.ways import chooses_routes, option_of
from homeland_defense.sim.state.events import Happening
from homeland_defense.sim.state.field import NONE
from homeland_defense.sim.state.world import Status
from homeland_defense.ui.field import ribbons
from homeland_defense.ui.field.batch import SKY, WHITE
from homeland_defense.ui.field.painter import DEEP_VIOLET, Plot, centre
from homeland_defense.ui.field.ribbons import Ribbons, shunned_way, taken_way
from homeland_defense.ui.kit import theme
from homeland_defense.ui.match.feedback import Feedback
from homeland_defense.ui.match.session import Session, Told
from homeland_defense.ui.shell.audio import Audio

MOST_SWERVES = 2  # on show at once; more would hide the battle
SWERVE_SECONDS, SWERVE_CELLS = 2.5, 14
ROUND_SECONDS = 5.0  # for which a way round a remembered place is shown
HEARING_GAP = 0.06  # the least seconds between two signs of a heard alarm
SHOWN = {Happening.HEARD, Happening.TURNED, Happening.ALARM, Happening.REASSURED, Happening.UNMASKED}


@dataclass
class Swerve:
    ways: Ribbons
    seconds_left: float
    stop: complex | None = None  # where the way that it shunned meets the place that it fears


class Alarms:
    def __init__(self, session: Session, feedback: Feedback, audio: Audio) -> None:
        self._session, self._match, self._feedback, self._audio = session, session.match, feedback, audio
        self._routes = chooses_routes(self._match)
        session.listen(SHOWN, self._hear)
        self.start_afresh()

    def start_afresh(self) -> None:
        self.swerves: list[Swerve] = []
        self._clock = self._next_hearing = 0.0
        self._rounds_wave = 0  # the last wave in which a way round was shown
        self._goals = self._match.state.world.raiders["goal"].copy()  # as they were before the latest ticks

    def advance(self, seconds: float) -> None:
        self._clock += seconds
        self._goals = self._match.state.world.raiders["goal"].copy()
        for swerve in self.swerves:
            swerve.seconds_left -= seconds
        self.swerves = [swerve for swerve in self.swerves if swerve.seconds_left > 0]

    def draw(self) -> None:
        painter = self._session.field.painter
        for swerve in self.swerves:
            strength = min(1.0, 2 * swerve.seconds_left)
            swerve.ways.draw(painter, self._session.field.seconds, strength)
            if (end := swerve.stop) is not None:
                painter.stand("mark/dot", end.real, end.imag, 0, 0.2, DEEP_VIOLET, strength, SKY - 3)
                painter.stand("mark/cross", end.real, end.imag, 0, 0.1, WHITE, strength, SKY - 3)

    def _hear(self, event: Told) -> None:
        _, what, raider, plot, _, detail = event
        if what == Happening.HEARD:
            self._heard(raider)
        elif what == Happening.TURNED:
            self._turned(raider, self._match.plots[plot], detail)
        elif what == Happening.ALARM:
            self._audio.play("alarm")
            self._session.field.effects.alarm(raider)
        elif what in (Happening.REASSURED, Happening.UNMASKED):
            self._found_out(plot, None if what == Happening.UNMASKED else detail)

    def _found_out(self, plot: int, missile: int | None) -> None:
        """A fear of a missile has proved empty or, with no missile, a tower a decoy."""
        place, missiles = centre(self._match.plots[plot]), self._match.level.rules.missiles
        words = "Only a decoy!" if missile is None else f"No {missiles[missile]} here after all"
        if self._feedback.call_out_once(words, place, theme.VIOLET, plot):
            self._audio.play("decoy-exposed" if missile is None else "fear-empty")
            if missile is not None:
                self._session.field.effects.dispel_fear(*place)

    def _heard(self, raider: int) -> None:
        if len(self.swerves) == MOST_SWERVES and self._clock < self._next_hearing:
            return
        field, body = self._session.field, self._match.state.world.raiders[raider]
        turned = self._routes and body.status == Status.AFIELD and body.planned > 0
        turned = turned and raider < len(self._goals) and body.goal != self._goals[raider]
        if turned and len(self.swerves) < MOST_SWERVES and self._session.watched is None:
            way = option_of(self._match, raider, body.plan)[:SWERVE_CELLS]
            self.swerves.append(
                Swerve(Ribbons([taken_way(ribbons.smoothed(way))._replace(flowing=False)]), SWERVE_SECONDS)
            )
            self._feedback.explain("Heard the alarm: turns aside", field.raiders.place(raider), theme.VIOLET)
        elif self._clock < self._next_hearing:
            return
        self._next_hearing = self._clock + HEARING_GAP
        field.effects.hear_alarm(raider)

    def _turned(self, raider: int, plot: Plot, given_up: int) -> None:
        """Once a wave, show a raider going round a feared plot, and the way that it would have gone."""
        match, body = self._match, self._match.state.world.raiders[raider]
        if self._rounds_wave == match.waves or body.status != Status.AFIELD or body.goals[given_up] == NONE:
            return
        if self._session.watched is not None:
            return  # an open mind has the field to itself
        self._rounds_wave = match.waves
        words, place = "They remember this, and go round", centre(plot)
        if not self._session.blind:  # where plots have letters, the words can keep clear of the towers
            words = f"They remember plot {match.letters.of(plot)}, and go round"
            place = self._session.field.raiders.place(raider)
        self._feedback.call_out(words, place, theme.VIOLET, ROUND_SECONDS)
        taken, direct = (ribbons.smoothed(option_of(match, raider, each)) for each in (body.plan, given_up))
        gaps = abs(direct - complex(*centre(plot)))
        stop = (gaps <= max(1.1, gaps.min())).argmax()
        ways = Ribbons([taken_way(taken), shunned_way(direct[: stop + 1])])
        self.swerves.append(Swerve(ways, ROUND_SECONDS, direct[stop]))
