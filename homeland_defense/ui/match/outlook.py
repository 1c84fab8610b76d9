"""What the player plans with: the lanes that each kind is likely to take, and the ground covered against it."""

from collections.abc import Iterator

from arcade.types import Color

from homeland_defense.content.rule_set import Kind
from homeland_defense.match.forecast import Forecast, Lane, Turning, can_forecast, cover_map, forecasting
from homeland_defense.ui.field import cover, looks, ribbons
from homeland_defense.ui.field.batch import WHITE, tint
from homeland_defense.ui.field.painter import DEEP_VIOLET, INK, VIOLET, Plot
from homeland_defense.ui.field.projection import Numbers
from homeland_defense.ui.field.ribbons import Ribbon, Ribbons, taken_way
from homeland_defense.ui.kit import Box, Face, Ui, text_width, theme
from homeland_defense.ui.match import widgets
from homeland_defense.ui.match.layout import Layout
from homeland_defense.ui.match.session import Session

OFF, ALL = range(2)  # the first choices of the switch; the kinds follow
MOST_LANES, MOST_COUNTED = 10, 6
MOST_TURNINGS = 6  # of the ways round a fear that is pointed at
KIND_GAP = 0.13  # plots between the ribbons of kinds that share a lane
TAG_GAP = 1.2  # plots


class Outlook:
    """Lanes show while the match is paused or the field is clear. They come from minds, so a blind match has none."""

    def __init__(self, session: Session) -> None:
        self._session, self._match = session, session.match
        self._foresees = can_forecast(self._match) and not session.blind
        self._choices = [
            "Off",
            *["All"] * self._foresees,
            *(k.word.capitalize() for k in self._match.level.kinds),
        ]
        self.choice = ALL if self._foresees else OFF
        self.start_afresh()

    @property
    def kind(self) -> Kind | None:
        number = self.choice - 1 - self._foresees
        return self._match.level.kinds[number] if number >= 0 else None

    @property
    def wave(self) -> int:
        """The one that is forecast, from 1."""
        return self._match.waves + self._session.field_is_clear

    def start_afresh(self) -> None:
        self.lanes: list[Lane] = []
        self.turnings: dict[Plot, list[Turning]] | None = None  # None while there is no forecast
        self._ways_round: tuple[list[Turning], Ribbons] = [], Ribbons([])
        self._ribbons = Ribbons([])
        self._tags: list[tuple[Lane, complex]] = []  # where each count is shown
        self._uncounted = 0  # raiders in the lanes that have no count
        self._work: Iterator[Forecast | None] = iter(())
        self._foreseen: tuple[int, ...] = ()  # what the lanes were worked out from
        self._cover: Numbers = None
        self._covered: object = None

    def choose(self, index: int) -> None:
        self.choice = index % len(self._choices)
        self._lay_out()

    def choose_next(self) -> None:
        self.choose(self.choice + 1)

    def advance(self) -> None:
        session, match = self._session, self._match
        clear = session.field_is_clear
        if not (self._foresees and self.choice != OFF and session.planning) or match.over:
            self.lanes, self.turnings, self._foreseen = [], None, ()
            return
        rehearsal = int(match.state.world.state.rehearsal_ticks)  # between waves, only that changes a mind
        moment = (
            match.tick if not clear else rehearsal and round(match.tick / rehearsal)
        )  # halfway, once it is over
        if (basis := (len(match.log.orders), match.waves, moment)) != self._foreseen:
            self._foreseen, self._work = basis, forecasting(match)
        if forecast := next(self._work, None):
            self.lanes, self.turnings = forecast
            self._lay_out()

    def _lay_out(self) -> None:
        """The busiest lanes are bold and counted, with at least one of every kind. The others are faint.

        A lane into which a fear has turned them has a violet edge.
        """
        kinds, kind = self._match.level.kinds, self.kind
        lanes = [lane for lane in self.lanes if kind in (None, lane.kind)]
        busiest = {lane.kind: lane for lane in reversed(lanes)}
        lanes.sort(key=lambda lane: (lane is not busiest[lane.kind], -lane.raiders))
        self._tags, laid = [], []
        for place, lane in enumerate(lanes[:MOST_LANES]):
            points = ribbons.smoothed(lane.way, KIND_GAP * (kinds.index(lane.kind) - (len(kinds) - 1) / 2))
            colour = tint(looks.RAIDERS[looks.name_of(lane.kind)].trail)
            rim = INK if min(colour) > 0.7 else WHITE
            rim = DEEP_VIOLET if lane.turned_by else rim
            if lane is not busiest[lane.kind] and (place >= MOST_COUNTED or lane.raiders == 1):
                laid.append(Ribbon(points, 1.2, colour, rim, 0.4))
                continue
            laid.append(Ribbon(points, min(8.0, 1.3 * lane.raiders**0.6 + 1.2), colour, rim, flowing=True))
            if lane.turned_by:
                laid.append(Ribbon(points, laid[-1].width + 7, VIOLET, VIOLET, 0.6))
            spots = points[min(10, len(points) // 3) :].tolist()
            free = (at for at in spots if all(abs(at - other) > TAG_GAP for _, other in self._tags))
            self._tags.append((lane, next(free, spots[0])))
        self._ribbons = Ribbons(laid)
        self._uncounted = sum(lane.raiders for lane in lanes) - sum(lane.raiders for lane, _ in self._tags)

    @property
    def showing(self) -> bool:
        """An open mind has routes of its own to show."""
        return bool(self.lanes) and self._session.watched is None

    @property
    def feared(self) -> list[Plot]:
        """The plots whose letters stand on the lanes."""
        return [lane.turned_by for lane, _ in self._tags if lane.turned_by] if self.showing else []

    def draw(self, turnings: list[Turning]) -> None:
        """Any `turnings` are shown in place of the lanes."""
        field, kind = self._session.field, self.kind
        if (basis := (kind, len(self._match.log.orders))) != self._covered:
            self._covered, self._cover = basis, None if kind is None else cover_map(self._match, kind)
        field.stain(self._cover)
        if turnings != self._ways_round[0]:
            ways = [*dict.fromkeys(tuple(turning.way) for turning in turnings)][:MOST_TURNINGS]
            self._ways_round = turnings, Ribbons([taken_way(ribbons.smoothed(way)) for way in ways])
        if turnings:
            self._ways_round[1].draw(field.painter, field.seconds)
        elif self.showing:
            self._ribbons.draw(field.painter, field.seconds)

    def compose_tags(self, ui: Ui, layout: Layout) -> None:
        for lane, tag in self._tags if self.showing and not self._ways_round[0] else ():
            x, up = layout.projection.to_screen(tag.real, tag.imag)
            box = Box.around(round(x), round(layout.screen.height - up), 38 + 7 * (lane.raiders > 9), 20)
            if lane.turned_by:
                cause = f"fear {self._match.letters.of(lane.turned_by)}"
                wide = box._replace(width=box.width + text_width(cause, 11, Face.HEAVY) + 11)
                ui.rect(wide, theme.VIOLET, 10, theme.PANEL)
                ui.text(cause, box.right + 4, box.center_y, 11, theme.PANEL, Face.HEAVY)
            ui.rect(box, theme.faded(theme.PANEL, 0.92), 10)
            widgets.portrait(ui, lane.kind, box.x + 9, box.center_y, 12)
            ui.text(str(lane.raiders), box.x + 24, box.center_y, 12, face=Face.HEAVY)

    def compose_panel(self, ui: Ui, layout: Layout) -> None:
        box, kinds = layout.overlay, self._match.level.kinds
        ui.panel(box)
        title = "Their ways, your cover" if self._foresees else "Your cover against"
        ui.caption(title, box.x + widgets.PAD, box.y + 14, theme.BRIGHT_TEAL)
        ui.key_hint("danger", box.right - 9, box.y + 15)
        pictures = [None] * (1 + self._foresees) + [*map(looks.icon, kinds)] if len(self._choices) > 3 else []
        switch = Box(box.x + 6, box.y + 28, box.width - 12, 26)
        ui.segmented(switch, self._choices, self.choice, self.choose, 12, pictures=pictures)
        self._compose_legend(ui, box.x - 8, layout.dock.y - 28)  # above the cards' ambush tags

    def _legend(self) -> list[str]:
        lines = [f"Where wave {self.wave} will likely go"]
        if self.feared:
            lines.append("Violet: turned by a fear")
        if self._uncounted:
            lines.append(f"{self._uncounted} more by other ways")
        return lines

    def _compose_legend(self, ui: Ui, right: float, bottom: float) -> None:
        kind, lanes = self.kind, self.showing
        if kind is None and not lanes:
            return
        lines = self._legend() if lanes else []
        height = 14 + 15 * len(lines) + 84 * (kind is not None)
        box = Box(right - 164, bottom - height, 164, height)
        ui.rect(box, theme.faded(theme.PANEL, 0.88), 10, theme.RULE)
        for row, line in enumerate(lines):
            ui.text(line, box.x + 10, box.y + 14 + 15 * row, 11, max_width=150)
        if kind is not None:
            top = box.bottom - 90
            verb = "takes of their health" if self._session.escort else f"fells {kind.body.one}"
            ui.text(
                f"A volley {verb}", box.x + 10, top + 12, 11.5, theme.BRIGHT_TEAL, Face.BOLD, max_width=150
            )
            for row, (start, colour) in enumerate(cover.BANDS):
                swatch = Box(box.x + 10, top + 25 + 20 * row, 24, 15)
                ui.rect(swatch, Color.from_hex_string(colour), 3)
                for near, far in ((swatch.y, swatch.bottom), (swatch.bottom, swatch.y))[:row]:
                    ui.line([(swatch.x + 2, near), (swatch.right - 2, far)], theme.faded(theme.WHITE, 0.6))
                ui.text(f"{start:.0%} or more", swatch.right + 8, swatch.center_y, 12.5)
