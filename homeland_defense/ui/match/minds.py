"""Everything that shows how the raiders think, and so could give the opponent away."""

import numpy as np

from homeland_defense.content.rule_set import Kind
from homeland_defense.match.choices import Option, RouteChoice, choice_of
from homeland_defense.match.minds import read_mind
from homeland_defense.match.ways import chooses_routes
from homeland_defense.sim.state.events import Happening
from homeland_defense.sim.state.villagers import villager_name
from homeland_defense.sim.state.world import Status
from homeland_defense.ui.field import marks, ribbons, signs
from homeland_defense.ui.field.batch import SKY, WHITE
from homeland_defense.ui.field.imitation import CAMP_HEIGHT, Imitation
from homeland_defense.ui.field.painter import CRIMSON, DEEP_VIOLET
from homeland_defense.ui.field.ribbons import Ribbons, shunned_way, taken_way
from homeland_defense.ui.kit import Box, Face, Ui, theme
from homeland_defense.ui.match import mind_panel, widgets
from homeland_defense.ui.match.feedback import Feedback
from homeland_defense.ui.match.layout import Layout
from homeland_defense.ui.match.mind_panel import Thoughts
from homeland_defense.ui.match.session import Session, Told
from homeland_defense.ui.shell.audio import Audio
from homeland_defense.ui.words import counted

FATES = {
    Happening.KILLED: "Fell here",
    Happening.ENTERED: "Got in",
    Happening.CAUGHT: "Made its catch",
    Happening.GAVE_UP: "Gave up",
    Happening.WITHDREW: "Withdrew",
}
RETHINKS = (Happening.HEARD, Happening.TOLD, Happening.REASSURED)


class Minds:
    def __init__(self, session: Session, feedback: Feedback, audio: Audio) -> None:
        self._session, self._match, self._feedback = session, session.match, feedback
        self._audio, self._routes = audio, chooses_routes(session.match)
        session.listen([Happening.STEPPED], self._hear_step)
        session.listen({*FATES, *RETHINKS, Happening.CAPTAIN_FELL}, self._hear)
        self.start_afresh()

    def start_afresh(self) -> None:
        """Take up the match wherever it now stands."""
        self._imitation = Imitation(self._session.field.raiders, self._session.field.home)
        self._reading: tuple[int, Thoughts] | None = None
        self._read_at = 0, 0  # the raid and the step of the choice that was read
        self._read_tick = 0
        self._ways, self._options = _laid_out(None)
        self._fate = ""

    def watch(self, raider: int | None) -> None:
        self._session.watched, self._session.selected = raider, None

    def watch_next(self, step: int = 1) -> bool:
        """In the order in which they set out. False if nobody is out."""
        afield, watched = self._session.field.raiders.afield.tolist(), self._session.watched
        if afield:
            self.watch(afield[(afield.index(watched) + step) % len(afield) if watched in afield else 0])
        return bool(afield)

    def advance(self, played: float) -> bool:
        """Returns whether it read the open mind afresh."""
        self._imitation.advance(played)
        before = self._reading
        if self._session.watched is not None:
            self._read(self._session.watched)  # now, since its thoughts leave the field with it
        return self._reading is not before

    def draw(self, arcs: bool) -> None:
        field, watched = self._session.field, self._session.watched
        painter, raiders = field.painter, field.raiders
        if arcs:
            self._imitation.draw(painter, watched, field.calm)
        if len(captains := raiders.flagged("captain")):
            signs.draw_captains(painter, raiders, captains, field.seconds)
        if watched is None:
            return
        mind, (x, y) = self._read(watched).mind, raiders.place(watched)
        for dread in mind.dreads[:1]:  # the one that its panel tells of
            marks.frame(painter, dread.plot, DEEP_VIOLET)
        if not mind.afield:
            return
        self._ways.draw(painter, field.seconds)
        who = raiders.afield[raiders.afield == watched]
        raiders.draw_trails(painter, who, 24, 3.0)
        painter.lay("mark/ring", x, y, 0.38 * raiders.size, WHITE)
        painter.lay("mark/ring", x, y, 0.33 * raiders.size, DEEP_VIOLET)
        if len(who) and mind.hunt:
            if mind.hunt.quarry in field.villagers.seen:
                marks.plan(painter, (x, y), mind.hunt.route)
                painter.lay("mark/ring", *field.villagers.place(mind.hunt.quarry), 0.36, CRIMSON)
        elif len(who) and mind.move is not None:
            origin = self._match.state.world.raiders[watched].origin
            marks.choices(painter, self._match.state.field, origin, (x, y), mind.values, mind.move)
        elif not len(who):
            painter.stand("mark/cross", x, y, 0, 0.08, DEEP_VIOLET, depth=SKY)

    def compose_tags(self, ui: Ui, layout: Layout) -> None:
        """Names over the watched raider, its teacher and any teacher in camp or, in a pause, over the captains."""
        watched, raiders = self._session.watched, self._session.field.raiders
        for teacher, place in self._imitation.camp.items() if watched is not None else ():
            name = self._match.members[teacher].name
            widgets.tag(ui, layout, f"{name}, in camp", (*place, CAMP_HEIGHT), theme.VIOLET, lift=-26)
        for captain in (
            raiders.flagged("captain").tolist() if self._session.paused and watched is None else ()
        ):
            above = (*raiders.place(captain), raiders.height(captain) + 1.1)
            widgets.tag(ui, layout, f"Captain {self._match.members[captain].name}", above, theme.ROSE)
        if watched is None:
            return
        (mind, choice, _), villagers = self._read(watched), self._session.field.villagers
        for option, at in self._options:
            colour = theme.VIOLET if choice and option is choice.chosen else theme.TEXT
            widgets.tag(ui, layout, f"Way {option.number}: {option.worth:.0%}", (at.real, at.imag, 0), colour)
        for dread in mind.dreads[:1]:
            widgets.letter(ui, layout, self._match, dread.plot)
        hunt = mind.hunt
        if hunt and watched in raiders.afield and hunt.quarry in villagers.seen:
            widgets.tag(
                ui, layout, villager_name(hunt.quarry), (*villagers.place(hunt.quarry), 0), theme.ROSE, -20
            )
        for raider, colour in ((mind.teacher, theme.VIOLET), (watched, theme.TEXT)):
            if raider is not None and raider in raiders.afield:
                name = self._match.members[raider].name if raider == watched else "Teacher"
                above = (*raiders.place(raider), raiders.height(raider) + 0.25)
                widgets.tag(ui, layout, name, above, colour, 26 if raider in self._imitation.lessons else 0)

    def compose_mind(self, ui: Ui, panel: Box, raider: int) -> None:
        mind_panel.compose(ui, panel, self._match, self._read(raider), self._fate, self.watch)

    def compose_button(self, ui: Ui, button: Box) -> None:
        anyone = bool(len(self._session.field.raiders.afield))
        ui.card("Read a mind", button, self.watch_next, enabled=anyone)
        ink = theme.TEXT if anyone else theme.MUTED
        ui.text("Click a raider: read its mind", button.x + 10, button.center_y, 13, ink, Face.BOLD)
        ui.key_hint("read_mind", button.right - 6, button.center_y)

    def _read(self, raider: int) -> Thoughts:
        """A route is read once, as it is chosen, and again in a pause: a teacher's mind moves on meanwhile."""
        outdated = self._session.paused and self._read_tick != self._match.tick and not self._fate
        if self._reading is None or self._reading[0] != raider or outdated:
            match, body = self._match, self._match.state.world.raiders[raider]
            mind = read_mind(match, raider)
            choice = choice_of(match, raider) if mind.afield and self._routes else None
            self._reading = raider, Thoughts(mind, choice, mind_panel.fear_words(match, raider, mind))
            self._fate, self._read_at = "", (body.raids, body.planned)
            self._ways, self._options = _laid_out(choice)
            self._read_tick = match.tick
        return self._reading[1]

    def _hear_step(self, event: Told) -> None:
        _, _, raider, _, _, teacher = event
        watched = self._session.watched
        if teacher >= 0 and watched in (None, raider):  # an open mind has the field to itself
            self._imitation.copied(raider, teacher, watched)
        if self._reading and self._reading[0] == raider:
            body = self._match.state.world.raiders[raider]
            if body.status == Status.AFIELD and (
                not self._routes or self._read_at != (body.raids, body.planned)
            ):
                self._reading = None

    def _hear(self, event: Told) -> None:
        _, what, raider, _, _, other = event
        if what == Happening.KILLED:
            self._mourn(raider)
        elif what == Happening.TOLD and self._session.watched in (None, raider):
            self._show_news(raider, other)
        elif what == Happening.CAPTAIN_FELL:
            self._lose_captain(raider, pupils=other)
        if self._reading and self._reading[0] == raider:
            if what in FATES:
                self._fate = FATES[what]  # its last thoughts stay on show
            elif what in RETHINKS and self._match.state.world.raiders[raider].status == Status.AFIELD:
                self._reading = None

    def _show_news(self, listener: int, speaker: int) -> None:
        afield = self._match.state.world.raiders[listener].status == Status.AFIELD
        if afield and self._imitation.tell(listener, speaker):
            place = self._session.field.raiders.place(listener)
            if self._feedback.explain("Word of you is passed on", place, theme.VIOLET):
                self._audio.play("news")

    def _lose_captain(self, captain: int, pupils: int) -> None:
        field, name = self._session.field, self._match.members[captain].name
        self._audio.play("captain-falls")
        field.effects.lose_captain(captain)
        gold = self._match.level.rules.captain_bounty
        words = (
            f"Captain {name} falls! {counted(pupils, 'pupil')} lose their teacher"
            + f", +{gold} gold" * bool(gold)
        )
        self._feedback.call_out(words, field.raiders.place(captain), theme.AMBER, 4.0)

    def _kind_of(self, raider: int) -> Kind:
        return self._match.members[raider].kind

    def _mourn(self, raider: int) -> None:
        raid = next(raid for raid in reversed(self._match.log.raids) if raid.raider == raider)
        if (teacher := raid.fell_copying) is not None and self._kind_of(teacher) != raid.kind:
            place = self._session.field.raiders.place(raider)
            self._feedback.call_out_once(
                f"Fell copying {self._kind_of(teacher).body.one}", place, theme.VIOLET
            )


def _laid_out(choice: RouteChoice | None) -> tuple[Ribbons, list[tuple[Option, complex]]]:
    """The options on show, and for each the point farthest from the others, where its worth is written."""
    options = choice.options[: mind_panel.MOST_OPTIONS] if choice else []
    ways, tags = [ribbons.smoothed(option.way) for option in options], []
    for option, points in zip(options, ways, strict=True):
        others = np.concatenate([points[[0, -1]], *(way[::3] for way in ways if way is not points)])
        tags.append((option, complex(points[abs(points[:, None] - others).min(axis=1).argmax()])))
    return Ribbons([*map(taken_way, ways[:1]), *map(shunned_way, ways[1:])]), tags
