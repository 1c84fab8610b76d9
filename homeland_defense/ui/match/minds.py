"""Everything that shows how the raiders think, and so could give the opponent away."""

from collections import Counter

from arcade.types import Color

from homeland_defense.content.rule_set import Kind
from homeland_defense.match.log import Raid
from homeland_defense.match.minds import MindReading, danger_map, read_mind
from homeland_defense.match.news import Herald
from homeland_defense.sim.state.events import Happening
from homeland_defense.sim.state.villagers import villager_name
from homeland_defense.ui.field import danger, looks, marks
from homeland_defense.ui.field.batch import SKY, WHITE
from homeland_defense.ui.field.imitation import CAMP_HEIGHT, Imitation
from homeland_defense.ui.field.painter import CRIMSON, DEEP_VIOLET
from homeland_defense.ui.field.projection import Numbers
from homeland_defense.ui.kit import Box, Face, Ui, theme
from homeland_defense.ui.match import mind_panel, widgets
from homeland_defense.ui.match.feedback import Feedback
from homeland_defense.ui.match.layout import Layout
from homeland_defense.ui.match.session import Session, Told

NEWS_SECONDS = 12
FATES = {
    Happening.KILLED: "Fell here",
    Happening.ENTERED: "Got in",
    Happening.CAUGHT: "Made its catch",
    Happening.GAVE_UP: "Gave up",
    Happening.WITHDREW: "Withdrew",
}
DANGER_CHANGES = (Happening.WAVE, Happening.FINISHED, Happening.UPGRADED, Happening.SOLD)


class Minds:
    def __init__(self, session: Session, feedback: Feedback) -> None:
        self._session, self._match, self._feedback = session, session.match, feedback
        self._overlays = (None, *session.match.level.kinds)
        self.overlay: Kind | None = None
        session.listeners.append(self._hear)
        self.start_afresh()

    def start_afresh(self) -> None:
        """Take up the match wherever it now stands."""
        self._herald = Herald(self._match)
        while self._herald.news():  # of waves that are past
            pass
        self._imitation = Imitation(self._session.field.raiders, self._session.field.home)
        self._copied: Counter[tuple[Kind, Kind]] = Counter()  # steps, by the student's kind and the teacher's
        self._steps: Counter[Kind] = Counter()
        self._misled: Counter[Kind] = Counter()  # fell while copying another kind
        for raid in self._match.log.raids:
            self._steps[raid.kind] += len(raid.teachers)
            self._copied.update(
                (raid.kind, self._kind_of(teacher)) for teacher in raid.teachers if teacher >= 0
            )
            self._misled[raid.kind] += self._was_misled(raid)
        self._reading: tuple[int, MindReading] | None = None
        self._fate = ""
        self._danger: Numbers = None
        self.news: list[str] = []
        self.news_seconds = 0.0

    def watch(self, raider: int | None) -> None:
        self._session.watched, self._session.selected = raider, None

    def watch_next(self, step: int = 1) -> bool:
        """In the order in which they set out. False if nobody is out."""
        afield, watched = self._session.field.raiders.afield.tolist(), self._session.watched
        if afield:
            self.watch(afield[(afield.index(watched) + step) % len(afield) if watched in afield else 0])
        return bool(afield)

    def show_danger(self, index: int) -> None:
        self.overlay, self._danger = self._overlays[index % len(self._overlays)], None

    def next_overlay(self) -> None:
        self.show_danger(self._overlays.index(self.overlay) + 1)

    def advance(self, played: float, real: float) -> None:
        self._imitation.advance(played)
        if self._session.watched is not None:
            self._read(self._session.watched)  # now, since its thoughts leave the field with it
        self.news_seconds -= real if played else 0
        if played and (lines := self._herald.news()):
            self.news, self.news_seconds, self._danger = lines, NEWS_SECONDS, None

    def draw(self) -> None:
        field, watched = self._session.field, self._session.watched
        painter, raiders = field.painter, field.raiders
        if self.overlay is not None and self._danger is None:
            self._danger = danger_map(self._match, self.overlay)
        field.stain(self._danger)
        self._imitation.draw(painter, watched, field.calm)
        if watched is None:
            return
        mind, (x, y) = self._read(watched), raiders.place(watched)
        if mind.move is None:
            return
        who = raiders.afield[raiders.afield == watched]
        raiders.draw_trails(painter, who, 24, 3.0)
        painter.lay("mark/ring", x, y, 0.38 * raiders.size, WHITE)
        painter.lay("mark/ring", x, y, 0.33 * raiders.size, DEEP_VIOLET)
        if len(who) and mind.hunt:
            if mind.hunt.quarry in field.villagers.seen:
                marks.plan(painter, (x, y), mind.hunt.route)
                painter.lay("mark/ring", *field.villagers.place(mind.hunt.quarry), 0.36, CRIMSON)
        elif len(who):
            origin = self._match.state.world.raiders[watched].origin
            marks.choices(painter, self._match.state.field, origin, (x, y), mind.values, mind.move)
        else:
            painter.stand("mark/cross", x, y, 0, 0.08, DEEP_VIOLET, depth=SKY)

    def compose_tags(self, ui: Ui, layout: Layout) -> None:
        """Names over the teachers in camp, the watched raider and its teacher."""
        watched, raiders = self._session.watched, self._session.field.raiders
        for teacher, place in self._imitation.camp.items():
            name = self._match.members[teacher].name
            widgets.tag(ui, layout, f"{name}, in camp", (*place, CAMP_HEIGHT), theme.VIOLET, lift=-26)
        if watched is None:
            return
        hunt, villagers = self._read(watched).hunt, self._session.field.villagers
        if hunt and watched in raiders.afield and hunt.quarry in villagers.seen:
            widgets.tag(
                ui, layout, villager_name(hunt.quarry), (*villagers.place(hunt.quarry), 0), theme.ROSE, -20
            )
        for raider, colour in ((self._read(watched).teacher, theme.VIOLET), (watched, theme.TEXT)):
            if raider is not None and raider in raiders.afield:
                name = self._match.members[raider].name if raider == watched else "Teacher"
                above = (*raiders.place(raider), raiders.height(raider) + 0.25)
                widgets.tag(ui, layout, name, above, colour, 26 if raider in self._imitation.lessons else 0)

    def compose_mind(self, ui: Ui, panel: Box, raider: int) -> None:
        mind_panel.compose(ui, panel, self._match, self._read(raider), self._fate, self.watch)

    def compose_warband(self, ui: Ui, room: Box) -> None:
        """Whose moves each kind has made in this match."""
        kinds = self._match.level.kinds
        pitch = min(74, (room.height - 84) / len(kinds))
        panel = room._replace(height=84 + pitch * len(kinds))
        ui.panel(panel)
        widgets.heading(ui, panel, "Who copies whom", theme.VIOLET)
        rows = Box(panel.x + widgets.PAD, panel.y + 38, panel.width - 2 * widgets.PAD, pitch * len(kinds))
        for kind, row in zip(kinds, rows.rows(len(kinds)), strict=True):
            self._compose_kind(ui, row, kind)
        button = Box(panel.x + 8, panel.bottom - 42, panel.width - 16, 34)
        anyone = bool(len(self._session.field.raiders.afield))
        ui.card("Read a mind", button, self.watch_next, enabled=anyone)
        ink = theme.TEXT if anyone else theme.MUTED
        ui.text("Click a raider: read its mind", button.x + 10, button.center_y, 13, ink, Face.BOLD)
        ui.key_hint("read_mind", button.right - 6, button.center_y)

    def _compose_kind(self, ui: Ui, box: Box, kind: Kind) -> None:
        others = [other for other in self._match.level.kinds if other != kind]
        strangers = others[0].word if len(others) == 1 else "others"
        copied = [(kind.word, self._copied[kind, kind])]
        if others:
            copied.append((strangers, sum(self._copied[kind, other] for other in others)))
        left, line = box.x + 50, min(25, box.height / 2 - 2)
        widgets.portrait(ui, kind, box.x + 20, box.y + line - 3, 20)
        for row, (whom, steps) in enumerate(copied):
            share, middle = steps / max(1, self._steps[kind]), box.y + 7 + line * row
            ui.text(f"copy {whom}", left, middle, 12.5, theme.TEXT if share else theme.MUTED, max_width=88)
            ui.text(f"{share:.0%} of steps", box.right, middle, 12, theme.MUTED, align="right")
            ui.bar(Box(left, middle + 8, box.right - left, 4), round(share, 2), theme.VIOLET)
        if self._misled[kind] and box.height > 64:
            fell = f"{self._misled[kind]} fell copying {strangers}"
            ui.text(fell, left, box.y + 58, 12.5, theme.ROSE, Face.BOLD, max_width=box.right - left)

    def compose_overlay(self, ui: Ui, layout: Layout) -> None:
        box = layout.overlay
        if self.overlay is not None:
            _legend(ui, Box(box.x - 8 - 104, layout.dock.y - 8 - 96, 104, 96), self.overlay)
        ui.panel(box)
        ui.caption("Where they feel danger", box.x + widgets.PAD, box.y + 14, theme.VIOLET)
        ui.key_hint("danger", box.right - 9, box.y + 15)
        labels = ["Off", *(kind.word.capitalize() for kind in self._match.level.kinds)]
        pictures = [None, *map(looks.icon, self._match.level.kinds)] if len(labels) > 3 else []
        switch = Box(box.x + 6, box.y + 28, box.width - 12, 26)
        ui.segmented(
            switch, labels, self._overlays.index(self.overlay), self.show_danger, 12, pictures=pictures
        )

    def _read(self, raider: int) -> MindReading:
        if self._reading is None or self._reading[0] != raider:
            self._reading, self._fate = (raider, read_mind(self._match, raider)), ""
        return self._reading[1]

    def _hear(self, event: Told) -> None:
        _, what, raider, _, _, teacher = event
        watched = self._session.watched
        if what == Happening.STEPPED:
            self._steps[self._kind_of(raider)] += 1
            if teacher >= 0:
                self._copied[self._kind_of(raider), self._kind_of(teacher)] += 1
                self._imitation.copied(raider, teacher, watched)
        elif what == Happening.KILLED:
            self._mourn(raider)
        elif what in DANGER_CHANGES:
            self._danger = None
        if self._reading and self._reading[0] == raider:
            if what in FATES:
                self._fate = FATES[what]  # its last thoughts stay on show
            elif what == Happening.STEPPED and raider in self._session.field.raiders.afield:
                self._reading = None

    def _kind_of(self, raider: int) -> Kind:
        return self._match.members[raider].kind

    def _was_misled(self, raid: Raid) -> bool:
        teacher = raid.fell_copying
        return teacher is not None and self._kind_of(teacher) != raid.kind

    def _mourn(self, raider: int) -> None:
        raid = next(raid for raid in reversed(self._match.log.raids) if raid.raider == raider)
        if (teacher := raid.fell_copying) is not None and self._was_misled(raid):
            self._misled[raid.kind] += 1
            place = self._session.field.raiders.place(raider)
            self._feedback.call_out(f"Fell copying {self._kind_of(teacher).body.one}", place, theme.VIOLET)


def _legend(ui: Ui, box: Box, kind: Kind) -> None:
    ui.rect(box, theme.faded(theme.PANEL, 0.92), 10, theme.DEEP_VIOLET)
    ui.caption(kind.word[:10], box.x + 12, box.y + 16, theme.VIOLET)
    for row, (_, word, colour) in enumerate(danger.BANDS):
        swatch = Box(box.x + 12, box.y + 30 + 20 * row, 24, 15)
        ui.rect(swatch, Color.from_hex_string(colour), 3)
        for start, end in ((swatch.y, swatch.bottom), (swatch.bottom, swatch.y))[:row]:
            ui.line([(swatch.x + 2, start), (swatch.right - 2, end)], theme.faded(theme.WHITE, 0.6))
        ui.text(word, swatch.right + 8, swatch.center_y, 12.5)
