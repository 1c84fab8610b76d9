"""The pins on ground that raiders fear, the decoys that they have found out, and what each means.

A blind match gives no counts, since how news spreads among the kinds would give the teacher rule away.
"""

from collections.abc import Mapping

import numpy as np

from homeland_defense.content.rule_set import Kind
from homeland_defense.content.rules import Role
from homeland_defense.content.terrain import CELLS_PER_PLOT
from homeland_defense.match.fears import ExposedDecoy, Fear, exposed_decoys, fears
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
from homeland_defense.ui.words import counted

MOST_PINS, MOST_WASHES = 12, 4  # the most widely held; the pointer finds the others
MOST_PINS_ON_TOWERS = 3  # scouts see a standing tower anyway, so a pin there says least
RECOUNT_SECONDS = 0.5
TIP_WIDTH, TIP_SIZE = 250, 12.5
CHANGES = {
    Happening.AMBUSHED,
    Happening.TOLD,
    Happening.REASSURED,
    Happening.UNMASKED,
    Happening.WAVE,
    Happening.CAPTAIN_FELL,
    Happening.ORDERED,
}


class FearMarks:
    def __init__(self, session: Session) -> None:
        self._session, self._match = session, session.match
        session.listeners.append(self._hear)
        self.start_afresh()

    def start_afresh(self) -> None:
        """Count the raiders' beliefs as they now stand."""
        session, rules = self._session, self._match.level.rules
        self._stale, self._wait = False, RECOUNT_SECONDS
        self.fears: dict[Plot, Fear] = {}
        for fear in fears(self._match):
            self.fears.setdefault(fear.plot, fear)
        self.decoys: dict[Plot, ExposedDecoy] = {decoy.plot: decoy for decoy in exposed_decoys(self._match)}
        session.field.towers.exposed = self.decoys.keys()
        crowding = [plot for plot in self.fears if self._is_scouted(plot)][MOST_PINS_ON_TOWERS:]
        self._pinned = [fear for plot, fear in self.fears.items() if plot not in crowding][:MOST_PINS]
        pins: dict[str, list[tuple[float, ...]]] = {}
        washes = []
        for fear in self._pinned:
            strength = (
                fear.strength if session.blind else min(1.0, 0.4 + 1.5 * fear.share) * fear.strength**0.5
            )
            pins.setdefault(looks.of_missile(rules, fear.missile).name, []).append(
                (*self._pin(fear), strength)
            )
            if not self._is_scouted(fear.plot):
                washes.append((*centre(fear.plot), self._reach(fear), strength))
        self._pins = {cause: np.transpose(each) for cause, each in pins.items()}
        self._washes: Numbers = np.transpose(washes[:MOST_WASHES])

    def advance(self, seconds: float) -> None:
        self._wait -= seconds
        if self._stale and (self._wait <= 0 or self._session.paused):
            self.start_afresh()

    def draw(self, pointed: Plot | None) -> None:
        painter = self._session.field.painter
        if len(self._washes):
            x, y, reach, strength = self._washes
            painter.lay("mark/disc", x, y, reach / 0.98, VIOLET, 0.42 * strength)
            painter.lay("mark/ring", x, y, reach / 0.97, DEEP_VIOLET, 0.5 * strength)
        for cause, (x, y, strength) in self._pins.items():
            signs.draw_fears(painter, cause, x, y, strength)
        if pointed and (fear := self.fears.get(pointed)):
            painter.circle(*centre(pointed), self._reach(fear), 2.4, DEEP_VIOLET, np.arange(64) % 2)

    def compose_counts(self, ui: Ui, layout: Layout) -> None:
        blind = self._session.blind
        for fear in () if blind else self._pinned[:MOST_WASHES]:
            widgets.tag(ui, layout, str(fear.raiders), (*self._pin(fear), 0), theme.VIOLET, -10)
        for decoy in self.decoys.values():
            if decoy.standing:
                words = "Found out" if blind else f"Found out by {decoy.raiders}"
                widgets.tag(ui, layout, words, (*centre(decoy.plot), 0), theme.VIOLET, -18)

    def compose_tip(self, ui: Ui, layout: Layout, plot: Plot | None) -> None:
        """What they believe of a plot. Clicks pass through it."""
        if plot in self.fears:
            fear = self.fears[plot]
            title, holders, words = f"They fear {fear.missile} here", fear.holders, self._meaning(fear)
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
        if self._is_scouted(fear.plot):
            return "They were ambushed here. Sell what stands here, and they will still fear the empty plot."
        if fear.empty:
            return "The danger is gone, but they will not know until one of them comes to look."
        return "One of them fell here, and they weigh that when they choose a way."

    def _is_scouted(self, plot: Plot) -> bool:
        tower = self._session.field.towers.standing.get(plot)
        return tower is not None and tower.view.weapon.arms.role not in (Role.TRAP, Role.PALISADE)

    def _pin(self, fear: Fear) -> tuple[float, float]:
        """Beside whatever stands there."""
        (x, y), aside = centre(fear.plot), 0.36 * (fear.plot in self._session.field.towers.standing)
        return x + aside, y - aside * 0.6

    def _reach(self, fear: Fear) -> float:
        missile = self._match.level.rules.missiles.index(fear.missile)
        return float(self._match.state.field.terms.missile_reach[missile]) ** 0.5 / CELLS_PER_PLOT

    def _hear(self, event: Told) -> None:
        self._stale |= event[1] in CHANGES
