"""The places that raiders fear most, and what each fear is doing for the player."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from homeland_defense.match.forecast import Forecast, Turning, forecasting, tells_of_turnings
from homeland_defense.match.insights import headcount
from homeland_defense.sim.state.events import Happening
from homeland_defense.ui.field import looks
from homeland_defense.ui.field.painter import Plot
from homeland_defense.ui.kit import Box, Face, Ui, theme
from homeland_defense.ui.match import widgets
from homeland_defense.ui.match.fear_marks import FearMarks, Place
from homeland_defense.ui.match.layout import Layout
from homeland_defense.ui.match.minds import Minds
from homeland_defense.ui.match.outlook import Outlook
from homeland_defense.ui.match.session import Session

ROW, BUTTON = 62, 50  # heights
_NOTHING = "No place yet. Build just after a wave sets out, and those who fall there will fear that plot."


class FearPanel:
    def __init__(self, session: Session, marks: FearMarks, outlook: Outlook, minds: Minds) -> None:
        self._session, self._marks, self._outlook, self._minds = session, marks, outlook, minds
        self._rows: dict[Plot, Box] = {}

    def pointed(self, x: float, y: float) -> Plot | None:
        """The plot whose row is under the pointer, while the panel is on show."""
        session = self._session
        if session.tower or session.watched is not None:
            return None
        return next((plot for plot, row in self._rows.items() if row.contains(x, y)), None)

    def turnings(self, plot: Plot) -> list[Turning]:
        """Those whom the forecast has turning aside for a plot."""
        return (self._outlook.turnings or {}).get(plot, [])

    @property
    def height(self) -> float:
        listing = 26 + max(ROW * len(self._marks.places), 54)
        return BUTTON + listing * (self._session.match.level.rules.memory is not None)

    def compose(self, ui: Ui, room: Box) -> None:
        rules, places = self._session.match.level.rules, self._marks.places
        panel = room._replace(height=self.height)
        ui.panel(panel)
        if rules.memory:
            widgets.heading(ui, panel, "What they fear", theme.VIOLET)
            if not places:
                ui.paragraph(
                    _NOTHING, Box(panel.x + widgets.PAD, panel.y + 31, panel.width - 24, 52), 12, theme.MUTED
                )
        self._rows = {
            plot: Box(panel.x + 8, panel.y + 34 + ROW * row, panel.width - 16, ROW - 4)
            for row, plot in enumerate(places)
        }
        for plot, row in self._rows.items():
            self._compose_row(ui, row, self._session.match.letters.of(plot), places[plot])
        self._minds.compose_button(ui, Box(panel.x + 8, panel.bottom - 42, panel.width - 16, 34))

    def _compose_row(self, ui: Ui, row: Box, letter: str, place: Place) -> None:
        fear, left = place.fear, row.x + 40
        ui.card(f"Fear {letter}", row, partial(self._session.select, fear.plot), accent=theme.VIOLET)
        sign = looks.sign_of_fear(self._session.match.level.rules, fear.missile)
        ui.image(sign, Box(row.x + 7, row.y + 4, 26, 32))
        ui.text(letter, row.x + 20, row.y + 46, 14, theme.VIOLET, Face.HEAVY, "center")
        who = f"{headcount(place.holders)} fear{'s' * (place.holders.total() == 1)} {place.missiles}"
        if len(place.fears) > 1:  # there is no room for more
            who = f"{place.holders.total()} fear {place.missiles}"
        ui.text(who, left, row.y + 12, 13, face=Face.BOLD, max_width=row.right - left - 4)
        words, at_work = self._effect(place)
        box = Box(left, row.y + 22, row.right - left - 4, 36)
        ui.paragraph(words, box, 12, theme.VIOLET if at_work else theme.MUTED)

    def _effect(self, place: Place) -> tuple[str, bool]:
        """Also whether it turns anyone aside."""
        wave = self._outlook.wave
        lead = "It" if place.fear.plot in self._session.field.towers.standing else "Empty, yet it"
        if turnings := self.turnings(place.fear.plot):
            return f"{lead} may turn {len(turnings)} of wave {wave} aside, {_into_fire(turnings)}.", True
        if turned := place.turned:
            fell = sum(raid.fate == Happening.KILLED for raid in turned)
            fate = (
                "fell"
                if all(raid.fate for raid in turned)
                else f"{'have' if fell > 1 else 'has'} fallen so far"
            )
            return (
                f"It turned {len(turned)} of wave {turned[0].wave + 1} aside. {fell or 'None'} {fate}.",
                True,
            )
        if self._marks.is_scouted(place.fear.plot):
            more = (
                "Click to see if you need it."
                if _advises_on_sales(self._session)
                else "Their scouts will see it."
            )
            return f"Your piece stands there. {more}", False
        if self._outlook.turnings is not None and tells_of_turnings(self._session.match):
            return f"It is unlikely to turn any of wave {wave} aside.", False
        return (
            "The plot is empty, but they do not know that." if place.fear.empty else "They fell to it there.",
            False,
        )


def _advises_on_sales(session: Session) -> bool:
    hidden = session.blind or session.watching
    return not hidden and session.preview is not None and tells_of_turnings(session.match)


def _into_fire(turnings: list[Turning]) -> str:
    count = sum(turning.under_fire for turning in turnings)
    if not count:
        return "on to open ground"
    return f"{'all' if count == len(turnings) > 1 else count} into your fire"


class Sale:
    """Whether the next wave would keep clear of the selected piece's plot if the piece were sold."""

    def __init__(self, session: Session, marks: FearMarks) -> None:
        self._session, self._marks = session, marks
        self.start_afresh()

    def start_afresh(self) -> None:
        self.words = ""
        self._basis: tuple[object, ...] = ()
        self._work: Iterator[Forecast | None] = iter(())

    def advance(self) -> None:
        session, match = self._session, self._session.match
        plot, preview = session.selected, session.preview
        feared = plot in self._marks.fears and session.tower and not session.tower.built < 1
        if not (plot and feared and preview and _advises_on_sales(session)):
            return self.start_afresh() if self._basis else None
        if (basis := (plot, match.waves, len(match.log.orders), session.field_is_clear)) != self._basis:
            self.words = self.words if self._basis[:1] == (plot,) else ""
            self._basis, self._work = basis, forecasting(match, sold=plot)
        if not (forecast := next(self._work, None)):
            return
        if turnings := forecast.turnings.get(plot):
            who = headcount(Counter(turning.kind for turning in turnings)).lower()
            self.words = (
                f"Sell it and build nothing, and fear will likely turn {who} "
                f"of wave {preview.number} aside, {_into_fire(turnings)}."
            )
        else:
            self.words = (
                "Sell it and build nothing, and their fear of this plot "
                f"is unlikely to turn any of wave {preview.number} aside."
            )

    def compose(self, ui: Ui, layout: Layout, above: Box) -> None:
        """Under the piece's panel, and so next to its Sell button."""
        box = layout.overlay._replace(y=above.bottom + 6, height=layout.overlay.height + 4)
        ui.panel(box)
        ui.rect(box, theme.faded(theme.DEEP_VIOLET, 0.3), 10, theme.VIOLET)
        ui.paragraph(self.words, box.inset(10, 5), 12.5)
