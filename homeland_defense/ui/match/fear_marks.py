"""The pins on ground that raiders fear, the decoys that they have found out, and what each means.

A blind match gives no counts, since how news spreads among the kinds would give the teacher rule away.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sized
from typing import NamedTuple

import numpy as np
from arcade.types import Color

from homeland_defense.content.rule_set import Kind
from homeland_defense.content.rules import Role, ticks
from homeland_defense.content.terrain import CELLS_PER_PLOT
from homeland_defense.match.fears import ExposedDecoy, Fear, exposed_decoys, fears
from homeland_defense.match.log import Raid
from homeland_defense.sim.state.events import Happening
from homeland_defense.ui.field import looks, signs
from homeland_defense.ui.field.painter import DEEP_VIOLET, VIOLET, Plot, centre
from homeland_defense.ui.field.projection import Numbers
from homeland_defense.ui.kit import Box, Face, Ui, theme
from homeland_defense.ui.kit.canvas import LINE_SPACING
from homeland_defense.ui.kit.lettering import wrapped
from homeland_defense.ui.match import widgets
from homeland_defense.ui.match.layout import Layout
from homeland_defense.ui.match.session import Session, Told
from homeland_defense.ui.words import counted, listed

MOST_LISTED = 3  # of the feared plots, which are also pinned; the pointer finds the others
WAVES_FRESH = 2  # for which a fear that turns nobody aside keeps its pin during a fight
RECOUNT_SECONDS = 0.5
TIP_WIDTH, TIP_SIZE = 250, 12.5
CHANGES = {
    Happening.TURNED,
    Happening.KILLED,
    Happening.TOLD,
    Happening.REASSURED,
    Happening.UNMASKED,
    Happening.WAVE,
    Happening.CAPTAIN_FELL,
    Happening.ORDERED,
}


class Place(NamedTuple):
    """A feared plot."""

    fears: list[Fear]  # one for each missile, the most widely held first
    turned: list[Raid]  # the raids that it turned aside, in the last wave in which it did so
    fresh: bool

    @property
    def fear(self) -> Fear:
        return self.fears[0]

    @property
    def holders(self) -> Counter[Kind]:
        """A raider fears a plot for only one missile, so none is counted twice."""
        return sum((Counter(fear.holders) for fear in self.fears), Counter[Kind]())

    @property
    def missiles(self) -> str:
        return listed([fear.missile for fear in self.fears])


class FearMarks:
    def __init__(self, session: Session) -> None:
        self._session, self._match = session, session.match
        self.places: dict[Plot, Place] = {}  # those that are listed, in the order of their letters
        self._foreseen: Mapping[Plot, Sized] = {}
        session.listen(CHANGES, self._hear)
        self.start_afresh()

    def start_afresh(self) -> None:
        """Count the raiders' beliefs as they now stand."""
        self._stale, self._wait = False, RECOUNT_SECONDS
        self._held: dict[Plot, list[Fear]] = {}
        for fear in fears(self._match):
            self._held.setdefault(fear.plot, []).append(fear)
        self.fears = {plot: held[0] for plot, held in self._held.items()}
        self.decoys: dict[Plot, ExposedDecoy] = {decoy.plot: decoy for decoy in exposed_decoys(self._match)}
        self._session.field.towers.exposed = self.decoys.keys()
        places = self._all_places()
        chief = sorted(places, key=lambda plot: self._importance(places[plot]), reverse=True)[:MOST_LISTED]
        self.places = {plot: places[plot] for plot in sorted(chief, key=self._match.letters.number)}
        self._dots: Numbers = np.transpose([*map(centre, self.fears)])

    def _all_places(self) -> dict[Plot, Place]:
        log = self._match.log
        lately = ticks(log.wave_seconds[-WAVES_FRESH:][0]) if log.wave_seconds else 0
        turned: dict[Plot | None, list[Raid]] = defaultdict(list)
        for raids in log.waves[-WAVES_FRESH:]:
            for raid in raids:
                turned[raid.turned_by].append(raid)
        places = {}
        for plot, held in self._held.items():
            own = turned[plot]
            fresh = bool(own) or max(fear.since for fear in held) >= lately
            places[plot] = Place(held, [raid for raid in own if raid.wave == own[-1].wave], fresh)
        return places

    def _importance(self, place: Place) -> tuple[float, ...]:
        """Scouts see a standing tower anyway, so a fear of one matters least, unless it turns someone."""
        plot = place.fear.plot
        foreseen = len(self._foreseen.get(plot, ()))
        return foreseen, len(place.turned), not self.is_scouted(plot), place.fresh, place.fear.share

    def advance(self, seconds: float, foreseen: Mapping[Plot, Sized] | None, spare: bool) -> bool:
        """Returns whether it counted again, which it does only in `spare` frames.

        `foreseen` has those whom each fear is forecast to turn aside.
        """
        self._wait -= seconds
        if (foreseen or {}) != self._foreseen:
            self._foreseen, self._stale = foreseen or {}, True
        if due := self._stale and spare and (self._wait <= 0 or self._session.paused):
            self.start_afresh()
        return due

    def draw(self, pointed: Plot | None) -> None:
        session, rules = self._session, self._match.level.rules
        painter, planning = session.field.painter, session.planning
        if planning and self.fears:
            x, y = self._dots
            painter.lay("mark/ring", x, y, 0.16, DEEP_VIOLET, 0.8)
        for plot, place in self.places.items():
            # A pin would hide a tower, and an old fear the fight, so those keep only their letters, if they have any.
            hides = self.is_scouted(plot) or self.is_scouted((plot[0] + 1, plot[1] + 1))  # the plot in front
            if (planning or place.fresh) and (session.blind or not hides):
                cause = looks.of_missile(rules, place.fear.missile).name
                signs.draw_fears(painter, cause, *centre(plot), place.fear.strength**0.5 if planning else 0.5)
        if pointed and (fear := self.fears.get(pointed)):
            painter.lay("mark/disc", *centre(pointed), self._reach(fear) / 0.98, VIOLET, 0.35)
            painter.circle(*centre(pointed), self._reach(fear), 2.4, DEEP_VIOLET, np.arange(64) % 2)

    def compose_letters(self, ui: Ui, layout: Layout, named: Mapping[Plot, Color]) -> None:
        """Of the listed plots, and of those that other words on the screen have `named`."""
        blind, letters = self._session.blind, dict.fromkeys(self.places, theme.VIOLET) | dict(named)
        # An open mind marks the plot that it fears itself.
        for plot, colour in () if blind or self._session.watched is not None else letters.items():
            widgets.letter(ui, layout, self._match, plot, colour)
        for decoy in self.decoys.values():
            if decoy.standing and self._session.planning:
                words = "Found out" if blind else f"Found out by {decoy.raiders}"
                widgets.tag(ui, layout, words, (*centre(decoy.plot), 0), theme.VIOLET, -18)

    def compose_tip(self, ui: Ui, layout: Layout, plot: Plot | None) -> None:
        """What they believe of a plot. Clicks pass through it."""
        if plot in self.fears:
            place = Place(self._held[plot], [], fresh=False)
            title, words = f"They fear {place.missiles} here", self._meaning(place.fear)
            holders: Mapping[Kind, int] = place.holders
        elif plot in self.decoys:
            decoy = self.decoys[plot]
            title, holders = "They know of a decoy here", decoy.holders
            words = "They pay no heed to whatever scouts see on this plot, so a real tower would take them unawares."
        else:
            return
        blind, width = self._session.blind, TIP_WIDTH - 2 * widgets.PAD
        if not blind:
            words = f"{counted(sum(holders.values()), 'raider')} of {len(self._match.members)}. {words}"
        height = 44 + 32 * (not blind) + len(wrapped(words, width, TIP_SIZE)) * TIP_SIZE * LINE_SPACING
        x, up = layout.projection.to_screen(*centre(plot))
        y, clear = layout.screen.height - up, 0.45 * layout.projection.scale + 10
        if y + clear + height < layout.dock.y:
            box = Box(x - TIP_WIDTH / 2, y + clear, TIP_WIDTH, height)
        else:  # beside it, since the plot's menu is above
            box = Box(
                x + 150 if x < layout.dock.center_x else x - 150 - TIP_WIDTH,
                layout.dock.y - 8 - height,
                TIP_WIDTH,
                height,
            )
        box = box._replace(x=round(min(max(4, box.x), layout.inspector.x - 4 - TIP_WIDTH)), y=round(box.y))
        ui.rect(box, theme.faded(theme.PANEL, 0.95), 10, theme.DEEP_VIOLET)
        ui.text(title, box.x + widgets.PAD, box.y + 19, 15, theme.VIOLET, Face.SERIF, max_width=width)
        if not blind:
            self._compose_holders(ui, Box(box.x + widgets.PAD, box.y + 34, width, 26), holders)
        ui.paragraph(words, Box(box.x + widgets.PAD, box.y + 34 + 32 * (not blind), width, 200), TIP_SIZE)

    def _compose_holders(self, ui: Ui, row: Box, holders: Mapping[Kind, int]) -> None:
        kinds = self._match.level.kinds
        for kind, cell in zip(kinds, row.columns(max(3, len(kinds))), strict=False):
            count = holders.get(kind, 0)
            widgets.portrait(
                ui, kind, cell.x + 12, cell.center_y, 12, widgets.MEADOW if count else theme.CARD
            )
            ui.text(
                str(count), cell.x + 27, cell.center_y, 13, theme.TEXT if count else theme.MUTED, Face.HEAVY
            )

    def _meaning(self, fear: Fear) -> str:
        if self.is_scouted(fear.plot):
            return "They were ambushed here. Sell what stands here, and they will still fear the empty plot."
        if fear.empty:
            return "The danger is gone, but they will not know until one of them comes to look."
        return "One of them fell here, and they weigh that when they choose a way."

    def is_scouted(self, plot: Plot) -> bool:
        tower = self._session.field.towers.standing.get(plot)
        return tower is not None and tower.view.weapon.arms.role not in (Role.TRAP, Role.PALISADE)

    def _reach(self, fear: Fear) -> float:
        missile = self._match.level.rules.missiles.index(fear.missile)
        return float(self._match.state.field.terms.missile_reach[missile]) ** 0.5 / CELLS_PER_PLOT

    def _hear(self, _: Told) -> None:
        self._stale = True
