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

ROW, BUTTON = 68, 50  # heights
_NOTHING = "No place yet. Build just after a wave sets out, and those who fall there will fear that plot."


class FearPanel:
    def __init__(self, session: Session, marks: FearMarks, outlook: Outlook, minds: Minds) -> None:
        self._session, self._marks, self._outlook, self._minds = session, marks, outlook, minds
        self._rows: dict[str, Box] = {}  # by letter

    def pointed(self, x: float, y: float) -> Plot | None:
        """The plot whose row is under the pointer, while the panel is on show."""
        session, places = self._session, self._marks.places
        if session.tower or session.watched is not None:
            return None
        rows = self._rows.items()
        return next((places[at].fear.plot for at, row in rows if at in places and row.contains(x, y)), None)

    def turnings(self, plot: Plot | None) -> list[Turning]:
        """Those whom the forecast has turning aside for a plot, and for the others under its pin."""
        foreseen = self._outlook.turnings or {}
        plots = next((place.plots for place in self._marks.places.values() if plot in place.plots), None)
        return [turning for each in plots or filter(None, [plot]) for turning in foreseen.get(each, ())]

    def compose(self, ui: Ui, room: Box) -> None:
        rules, places = self._session.match.level.rules, self._marks.places
        listing = 34 + max(ROW * len(places), 54) - 8 if rules.memory else 0
        panel = room._replace(height=listing + BUTTON)
        ui.panel(panel)
        if rules.memory:
            widgets.heading(ui, panel, "What they fear", theme.VIOLET)
            if not places:
                ui.paragraph(
                    _NOTHING, Box(panel.x + widgets.PAD, panel.y + 31, panel.width - 24, 52), 12, theme.MUTED
                )
        self._rows = {
            letter: Box(panel.x + 8, panel.y + 34 + ROW * row, panel.width - 16, ROW - 4)
            for row, letter in enumerate(places)
        }
        for letter, row in self._rows.items():
            self._compose_row(ui, row, letter, places[letter])
        self._minds.compose_button(ui, Box(panel.x + 8, panel.bottom - 42, panel.width - 16, 34))

    def _compose_row(self, ui: Ui, row: Box, letter: str, place: Place) -> None:
        fear, left = place.fear, row.x + 40
        ui.card(f"Fear {letter}", row, partial(self._session.select, fear.plot), accent=theme.VIOLET)
        sign = looks.sign_of_fear(self._session.match.level.rules, fear.missile)
        ui.image(sign, Box(row.x + 7, row.y + 6, 26, 32))
        ui.text(letter, row.x + 20, row.y + 50, 13, theme.VIOLET, Face.HEAVY, "center")
        who = f"{headcount(fear.holders)} fear{'s' * (fear.raiders == 1)} {fear.missile}"
        ui.text(who, left, row.y + 13, 13, face=Face.BOLD, max_width=row.right - left - 4)
        words, at_work = self._effect(place)
        box = Box(left, row.y + 24, row.right - left - 4, 36)
        ui.paragraph(words, box, 12, theme.VIOLET if at_work else theme.MUTED)

    def _effect(self, place: Place) -> tuple[str, bool]:
        """Also whether it turns anyone aside."""
        lead = "Empty, yet it" if place.fear.empty else "It"
        if turnings := self.turnings(place.fear.plot):
            return f"{lead} will turn {len(turnings)} aside, {_into_fire(turnings)}.", True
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
            return (
                f"It will turn none of {'the next' if self._session.field_is_clear else 'this'} wave aside.",
                False,
            )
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
        return "on to unguarded ground"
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
                f"They fear this plot. Sell, and {who} of wave {preview.number} "
                f"will still go round it, {_into_fire(turnings)}."
            )
        else:
            self.words = (
                f"They fear this plot, but if you sell, that will turn none of wave {preview.number} aside."
            )

    def compose(self, ui: Ui, layout: Layout, above: Box) -> None:
        """Under the piece's panel, and so next to its Sell button."""
        box = layout.overlay._replace(y=above.bottom + 6, height=layout.overlay.height + 4)
        ui.panel(box)
        ui.rect(box, theme.faded(theme.DEEP_VIOLET, 0.3), 10, theme.VIOLET)
        ui.paragraph(self.words, box.inset(10, 5), 12.5)
