"""What the raiders learned about the player, with their routes before and after each lesson."""

from collections.abc import Sequence
from functools import partial

import arcade
from arcade.types import Color

from homeland_defense.content.geometry import plot_centre
from homeland_defense.match.advice import breach
from homeland_defense.match.insights import Insight, Reading, Topic
from homeland_defense.match.match import Match
from homeland_defense.match.traits import Route
from homeland_defense.sim.state.field import NONE
from homeland_defense.ui import sprites
from homeland_defense.ui.debrief import maps
from homeland_defense.ui.field import looks
from homeland_defense.ui.kit import Box, Face, Ui, theme
from homeland_defense.ui.menu_kit.level_pictures import framed
from homeland_defense.ui.menu_kit.widgets import Pager
from homeland_defense.ui.words import counted

_CARDS = 3
_MOST_ROUTES = 60  # drawn on one map, taken evenly from all
_VERDICTS = {
    Topic.SPENT: "Then most kept away",
    Topic.DRIVEN: "And what became of them",
    Topic.CAPTAIN: "Its pupils lost their teacher",
    Topic.DECOY: "Found out",
    Topic.SHUNNED: "They keep away",
    Topic.FEAR: "No clear change of route",
    Topic.EMPTY: "A fear found empty",
    Topic.BROKEN: "Broken through",
    Topic.ROUND: "Gone round",
    Topic.BREACH: "And what to try next",
}
_SIGNS = {
    Topic.DRIVEN: "sign/fear-empty",
    Topic.CAPTAIN: "banner/captain-0",
    Topic.DECOY: "icon/decoy",
    Topic.EMPTY: "sign/fear-empty",
    Topic.BROKEN: "sign/axe",
    Topic.ROUND: "icon/palisade",
    Topic.BREACH: "sign/axe",
}
_NOTHING = (
    "They learned no new place to fear. Raiders remember only what their scouts did not see. Build a tower "
    "just after a wave sets out, and it is an ambush. The next wave may then keep away, "
    "and you can be waiting where it goes."
)


class Learned:
    def __init__(self, match: Match) -> None:
        self._level, self._letters = match.level, match.letters
        self._insights = Reading(match).of_match()
        if advice := breach(match):
            self._insights.insert(0, advice)
        self._pager, self._chosen = Pager(_CARDS), 0
        self._all = [raid.route for raid in match.log.raids]
        self._maps: dict[tuple[int, bool, float], arcade.Texture] = {}
        self._wanted: tuple[tuple[int, bool, float], Sequence[Route], Color] | None = None

    def paint(self, ui: Ui) -> None:
        """One map in a frame."""
        if self._wanted:
            (key, routes, color), self._wanted = self._wanted, None
            picture = maps.land(ui, self._level).copy()
            projection, some = maps.projection_of(self._level, picture.size), -(-len(routes) // _MOST_ROUTES)
            picture.paste(color, mask=maps.route_mask(routes[:: some or 1], projection, picture.size, 0.16))
            self._maps[key] = framed(picture)

    def compose(self, ui: Ui, box: Box) -> None:
        left, right = (
            column._replace(y=box.y + 100, height=maps.FRAME.height) for column in box.columns(2, 14)
        )
        words = Box(box.x, left.bottom + 14, box.width, box.bottom - left.bottom - 14)
        if not self._insights:
            frame = left._replace(x=box.center_x - left.width / 2, y=box.y + 70)
            self._map(ui, frame, "Their routes", self._all, True)
            _say(ui, words, _NOTHING)
            return
        pager = Box(box.right - 130, box.y + 68, 130, 26)
        shown = self._pager.compose(ui, range(len(self._insights)), pager)
        self._chosen = self._chosen if self._chosen in shown else shown[0]
        for index, card in zip(shown, box._replace(height=60).columns(_CARDS, 10), strict=False):
            self._card(ui, card, index)
        insight = self._insights[self._chosen]
        before, after = _captions(insight)
        for frame, title, routes in (left, before, insight.before), (right, after, insight.after):
            self._map(ui, frame, title, routes, frame is right)
            self._mark(ui, frame, insight)
        _say(ui, words, insight.text)

    def _card(self, ui: Ui, card: Box, index: int) -> None:
        insight, pick = self._insights[index], partial(setattr, self, "_chosen", index)
        ui.card(f"Lesson {index + 1}", card, pick, selected=index == self._chosen, accent=theme.VIOLET)
        ui.image(self._sign(insight), Box(card.x + 8, card.y + 10, 36, 40))
        room = card.width - 58
        ui.text(insight.title, card.x + 52, card.y + 21, 14, face=Face.BOLD, max_width=room)
        ui.text(_verdict(insight), card.x + 52, card.y + 42, 13, theme.MUTED, max_width=room)

    def _map(self, ui: Ui, frame: Box, title: str, routes: Sequence[Route], later: bool) -> None:
        color, key = theme.VIOLET if later else theme.ROSE, (self._chosen, later, ui.scale)
        end = ui.text(title, frame.x + 2, frame.y - 18, 18, color, Face.SERIF)
        tally = counted(len(routes), "raid") if routes else "none"
        ui.text(tally, end + 12, frame.y - 17, 13, theme.MUTED)
        if key in self._maps:
            ui.image(self._maps[key], frame)
        else:
            ui.rect(frame, theme.WELL, 10)
            self._wanted = self._wanted or (key, routes, color)

    def _mark(self, ui: Ui, frame: Box, insight: Insight) -> None:
        if insight.plot:
            x, y = maps.point_of(self._level, frame, plot_centre(insight.plot))
            if insight.topic == Topic.BREACH:
                return maps.flag(ui, x, y)
            ui.circle(x, y, 5, theme.TEXT, theme.WELL, 1.5)
            ui.image(self._sign(insight), Box(x - 17, y - 42, 34, 38))
            label = Box.around(x, y + 17, 26, 18)
            ui.rect(label, theme.VIOLET, 9, theme.PANEL)
            ui.text(self._letters.of(insight.plot), *label.center, 12, theme.PANEL, Face.HEAVY, "center")

    def _sign(self, insight: Insight) -> arcade.Texture:
        if insight.topic in _SIGNS or insight.missile is None:
            return sprites.texture(_SIGNS[insight.topic])
        return looks.sign_of_fear(self._level.rules, insight.missile)


def _verdict(insight: Insight) -> str:
    untested = insight.topic == Topic.FEAR and not insight.after
    return "No later raid came that way" if untested else _VERDICTS[insight.topic]


def _captions(insight: Insight) -> tuple[str, str]:
    """Of the left map and the right."""
    if insight.topic == Topic.BREACH:
        return "Those you stopped", "Those who got in"
    if insight.topic == Topic.DRIVEN:
        return "Turned aside, and fell", "Turned aside, and got in"
    if insight.wave == NONE:
        return "The shortest ways", "The ways that they took"
    return f"Before: wave {insight.wave + 1}", "After"


def _say(ui: Ui, box: Box, text: str) -> None:
    ui.rect(box, theme.mix(theme.PANEL, theme.DEEP_VIOLET, 0.26), 8, theme.DEEP_VIOLET)
    ui.icon("spark", box.x + 26, box.y + 27, 20, theme.VIOLET)
    ui.paragraph(text, Box(box.x + 50, box.y + 14, box.width - 70, box.height - 20), 16)
