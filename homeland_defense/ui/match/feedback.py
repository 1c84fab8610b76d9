"""Turns what happens in the match into effects, sounds and short words over the field."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass

from arcade.types import Color

from homeland_defense.content.rules import Role
from homeland_defense.sim.state.events import Happening
from homeland_defense.sim.state.villagers import villager_name
from homeland_defense.ui.field import looks
from homeland_defense.ui.field.painter import centre
from homeland_defense.ui.kit import Box, Face, Ui, text_width, theme
from homeland_defense.ui.match.blind_panel import Fates
from homeland_defense.ui.match.layout import Layout
from homeland_defense.ui.match.session import Session, Told
from homeland_defense.ui.shell.audio import Audio

CALLOUT_SECONDS = 2.4
MOST_CALLOUTS = 3
MOST_REMINDERS = 3  # waves in which the same sign is explained in words
SOUNDS = {
    Happening.WAVE: "horn",
    Happening.ENTERED: "intruder",
    Happening.CAUGHT: "intruder",
    Happening.SAFE: "star",
    Happening.GLANCED: "glance",
    Happening.BUILT: "build",
    Happening.FINISHED: "finished",
    Happening.UPGRADED: "upgrade",
    Happening.SOLD: "sell",
    Happening.UNDONE: "undo",
    Happening.CALLED: "early",
    Happening.CHOPPED: "chop",
    Happening.BROKEN: "palisade-breaks",
    Happening.SHIELDED: "glance",
    Happening.MARCHED: "rally",
}
SHOWN = {
    *SOUNDS,
    Happening.KILLED,
    Happening.AMBUSHED,
    Happening.FIRED,
    Happening.GAVE_UP,
    Happening.WITHDREW,
}


@dataclass
class Callout:
    text: str
    place: tuple[float, float]
    colour: Color
    seconds: float
    age: float = 0.0


class Feedback:
    def __init__(self, session: Session, audio: Audio) -> None:
        self._session, self._audio = session, audio
        session.listen(SHOWN, self._hear)
        self.start_afresh()

    def start_afresh(self) -> None:
        """Take up the match wherever it now stands."""
        self._callouts: list[Callout] = []
        self._told: dict[Hashable, int] = {}  # the wave in which each thing was last called out
        self._explained: Counter[str] = Counter()
        self.alarm = 0.0  # 1 as an intruder gets in, dying away
        self.fates: Fates = Counter(self._session.match.log.fates)

    def call_out(
        self, text: str, place: tuple[float, float], colour: Color, seconds: float = CALLOUT_SECONDS
    ) -> None:
        if all(callout.text != text for callout in self._callouts):
            self._callouts = [*self._callouts, Callout(text, place, colour, seconds)][-MOST_CALLOUTS:]

    def call_out_once(
        self,
        text: str,
        place: tuple[float, float],
        colour: Color,
        topic: Hashable = None,
        seconds: float = CALLOUT_SECONDS,
    ) -> bool:
        """At most once a wave for each text and topic. Returns whether it was said now."""
        waves = self._session.match.waves
        if self._told.get((text, topic)) == waves:
            return False
        self._told[text, topic] = waves
        self.call_out(text, place, colour, seconds)
        return True

    def explain(self, text: str, place: tuple[float, float], colour: Color) -> bool:
        """Put words to a sign, but only in the first few waves that show it. Returns whether they were said now."""
        said = self._explained[text] < MOST_REMINDERS and self.call_out_once(text, place, colour)
        self._explained[text] += said
        return said

    def advance(self, seconds: float) -> None:
        self.alarm = max(0.0, self.alarm - 2.5 * seconds)
        for callout in self._callouts:
            callout.age += seconds
        self._callouts = [callout for callout in self._callouts if callout.age < callout.seconds]

    def compose(self, ui: Ui, layout: Layout) -> None:
        placed: list[Box] = []
        for callout in self._callouts:
            x, up = layout.projection.to_screen(*callout.place, 1.25)
            y = layout.screen.height - up - round(14 * min(1, callout.age * 4))
            strength = round(min(1, (callout.seconds - callout.age) * 3), 1)
            width = text_width(callout.text, 12, Face.HEAVY) + 18
            x = min(max(x, width / 2 + 4), layout.inspector.x - width / 2 - 4)
            box = Box.around(x, max(y, layout.note.y + 42), width, 20)  # below the hint in a corner
            for other in sorted(placed, key=lambda each: each.y):  # none hides an earlier one
                if (
                    abs(box.center_x - other.center_x) < (width + other.width) / 2
                    and abs(box.y - other.y) < 22
                ):
                    box = box._replace(y=other.y + 22)
            placed.append(box)
            ui.rect(box, theme.faded(callout.colour, strength), 10, theme.faded(theme.PANEL, strength))
            ui.text(callout.text, *box.center, 12, theme.faded(theme.PANEL, strength), Face.HEAVY, "center")

    def _hear(self, event: Told) -> None:
        _, what, raider, plot_number, _, detail = event
        match, field = self._session.match, self._session.field
        effects, plot, weapons = field.effects, match.plots[plot_number], match.level.rules.weapons
        if what in (Happening.KILLED, Happening.ENTERED, Happening.CAUGHT) and raider >= 0:
            self.fates[match.members[raider].kind, what] += 1
        if what == Happening.KILLED:
            self._audio.play(looks.RAIDERS[field.raiders.look(raider)].fall_sound)
        elif what in SOUNDS:
            self._audio.play(SOUNDS[what])
        if what in (Happening.KILLED, Happening.GLANCED):
            self._audio.play(looks.of_tower(weapons[detail]).missile.hit_sound)
        match what:
            case Happening.FIRED:
                self._audio.play(looks.of_tower(weapons[detail]).shot_sound)
                if weapons[detail].arms.role == Role.TRAP:
                    effects.spring_trap(*centre(plot))
            case Happening.CHOPPED:
                (x, y), (wall_x, wall_y) = field.raiders.place(raider), centre(plot)
                effects.chop((x + wall_x) / 2, (y + wall_y) / 2)
            case Happening.BROKEN:
                effects.break_palisade(*centre(plot))
                self.call_out("They are through!", centre(plot), theme.ROSE)
            case Happening.SHIELDED:
                if shooter := field.towers.standing.get(plot):
                    effects.shield(detail, raider, shooter.view.weapon)
                self.explain("Shielded", field.raiders.place(raider), theme.ROSE)
            case Happening.KILLED:
                effects.kill(raider, weapons[detail])
            case Happening.AMBUSHED:
                text = "Trapped!" if weapons[detail].arms.role == Role.TRAP else "Ambush!"
                self.call_out_once(text, field.raiders.place(raider), theme.BRIGHT_TEAL, plot)
            case Happening.GLANCED:
                effects.glance(raider, weapons[detail])
            case Happening.ENTERED:
                effects.enter(raider)
                self.alarm = 1.0
            case Happening.CAUGHT:
                effects.carry_off(detail, raider)
                self.call_out(f"{villager_name(detail)} is caught", field.villagers.place(detail), theme.ROSE)
                self.alarm = 1.0
            case Happening.SAFE:
                effects.welcome(detail)
            case Happening.GAVE_UP | Happening.WITHDREW:
                effects.give_up(raider)
            case Happening.BUILT:
                effects.raise_dust(*centre(plot))
            case Happening.FINISHED | Happening.UPGRADED:
                effects.sparkle(*centre(plot))
            case Happening.SOLD | Happening.UNDONE:
                effects.refund(*centre(plot))
                self.call_out(f"+{detail} gold", centre(plot), theme.AMBER)
            case Happening.CALLED if detail:
                self.call_out(f"+{detail} gold", field.home, theme.AMBER)
