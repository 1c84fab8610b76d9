"""The observer's screen: one crossing after another, with what there is to see and what became of each tank."""

from collections.abc import Callable, Sequence

from arcade.types import LBWH

from homeland_defense.content.terrain import Terrain
from homeland_defense.ui import sprites
from homeland_defense.ui.field.projection import Projection
from homeland_defense.ui.kit import Action, Box, Face, Ui, theme
from homeland_defense.ui.match import widgets
from homeland_defense.ui.match.layout import COLUMN, MARGIN
from homeland_defense.ui.shell.screen import Screen
from homeland_defense.ui.study.minefield import SPRITES, TERRAIN, MinefieldView
from memas_core.minefield.task import Armour, Fate
from memas_core.minefield.team import Crossing

STEPS_PER_SECOND = 3.5
LOOK_SECONDS, LINGER_SECONDS = 1.2, 1.6  # before the tanks set out, and after the last has stopped
SPEEDS = (1, 2)

_TANKS = {
    Armour.THIN: ("Thin armour", "Any mine destroys it."),
    Armour.THICK: ("Thick armour", "Only a heavy mine does."),
}
_THINGS = (
    ("mine/light", "Light mine", "Harms thin armour only."),
    ("mine/heavy", "Heavy mine", "Destroys any tank."),
    ("flag/0", "The flag", "Every tank’s goal."),
)
_FATES = {
    Fate.ARRIVED: ("Reached the flag", "check", theme.BRIGHT_TEAL),
    Fate.MINED: ("Hit a mine", "close", theme.ROSE),
    Fate.COLLIDED: ("Collided", "warning", theme.AMBER),
    Fate.TIMED_OUT: ("Ran out of time", "clock", theme.MUTED),
}
_SOUNDS = {Fate.ARRIVED: "finished", Fate.MINED: "impact", Fate.COLLIDED: "impact"}


class ObserverScreen(Screen):
    """Begins after `watched` crossings, and tells `on_watched` each time that one more is over."""

    keeps_focus = False
    music = "match"

    def __init__(
        self,
        crossings: Sequence[Crossing],
        team: str,
        on_finish: Action,
        on_leave: Action,
        watched: int = 0,
        on_watched: Callable[[int], object] = lambda _: None,
    ) -> None:
        super().__init__()
        self._crossings, self._team = crossings, team
        self._on_finish, self._on_leave, self._on_watched = on_finish, on_leave, on_watched
        self.field = MinefieldView(self.window.ctx)
        self.paused, self._speed = False, 0
        self._begin(min(watched, len(crossings) - 1))

    def back(self) -> None:
        self._on_leave()

    def on_deactivate(self) -> None:
        self.paused = True

    def on_scene_key(self, symbol: int, modifiers: int) -> None:
        if self.window.keys.does(symbol, "pause"):
            self._toggle_pause()
        elif self.window.keys.does(symbol, "speed"):
            self._set_speed(1 - self._speed)

    def on_update(self, delta_time: float) -> None:
        if self.paused or self.dialog:
            return
        seconds = delta_time * SPEEDS[self._speed]
        self._seconds += seconds
        step = max(0.0, self._seconds - LOOK_SECONDS) * STEPS_PER_SECOND
        for fate in set(self.field.advance(seconds, step - self.field.step)) & _SOUNDS.keys():
            self.window.audio.play(_SOUNDS[fate])
        if step >= self.field.last_step + LINGER_SECONDS * STEPS_PER_SECOND:
            if self.watched + 1 == len(self._crossings):
                self._on_finish()
            else:
                self._begin(self.watched + 1)
                self._on_watched(self.watched)

    def draw_scene(self) -> None:
        ui = self.window.ui
        width, height = ui.screen.width, ui.screen.height
        projection = Projection.around(
            TERRAIN == Terrain.PLOT, 2 * MARGIN, 24, width - COLUMN - 5 * MARGIN, height - 116
        )
        self.field.fit(projection, LBWH(0, 0, width, height), ui.pixels)
        self.window.default_camera.use()
        self.field.draw()

    def compose(self, ui: Ui) -> None:
        bar = Box(MARGIN, 8, ui.screen.width - 2 * MARGIN, 48)
        self._top_bar(ui, bar)
        key_panel = Box(bar.right - COLUMN, bar.bottom + 8, COLUMN, 326)
        _legend(ui, key_panel)
        self._tally(ui, Box(key_panel.x, key_panel.bottom + 8, COLUMN, 262))
        if self.paused or self._seconds < LOOK_SECONDS:
            plate = Box(MARGIN, bar.bottom + 8, 196, 56)
            ui.panel(plate)
            title = "Paused" if self.paused else f"Crossing {self.watched + 1}"
            ui.text(title, *plate.center, 26, face=Face.SERIF, align="center")

    def _top_bar(self, ui: Ui, bar: Box) -> None:
        middle, speed, team = bar.center_y, bar.right - 412, bar.right - 262
        ui.panel(bar)
        for x in (bar.x + 196, speed, team):
            ui.rule(x, bar.y + 11, 1, bar.height - 22)
        ui.image(sprites.texture("emblem/game"), Box.around(bar.x + 25, middle, 30, 30))
        ui.text("Minefield", bar.x + 46, middle, 19, face=Face.SERIF)

        track, total = Box(bar.x + 211, middle + 4, speed - bar.x - 226, 11), len(self._crossings)
        ui.caption("Crossing", track.x, track.y - 12)
        ui.text(
            f"{self.watched + 1} / {total}", track.right, track.y - 14, 18, face=Face.HEAVY, align="right"
        )
        ui.bar(
            track, (self.watched + min(1, self.field.step / self.field.last_step)) / total, theme.TEAL, total
        )

        style, icon = ("primary", "play") if self.paused else ("plain", "pause")
        pause = Box(speed + 12, middle - 15, 34, 30)
        ui.button("Pause", pause, self._toggle_pause, style, text="", icon=icon, size=13)  # type: ignore[arg-type]
        labels = [f"{each}x" for each in SPEEDS]
        ui.segmented(Box(speed + 52, middle - 15, 86, 30), labels, self._speed, self._set_speed, 13)

        ui.crest(team + 26, middle, 30, theme.CRIMSON, "flag")
        ui.caption("Watching", team + 48, middle - 12)
        ui.text(self._team, team + 47, middle + 8, 16, face=Face.HEAVY)
        ui.button("Take a break", Box(bar.right - 122, middle - 15, 112, 30), self.back, size=13)

    def _tally(self, ui: Ui, panel: Box) -> None:
        ui.panel(panel)
        widgets.heading(ui, panel, "This crossing", theme.MUTED)
        inner, step = panel.inset(widgets.PAD), self.field.step
        for row, armour in enumerate(_TANKS):
            y = panel.y + 60 + 44 * row
            ui.image(sprites.texture(f"icon/{SPRITES[armour]}"), Box.around(inner.x + 20, y, 40, 34))
            fates = [tank.fate_at(step) for tank in self.field.tanks if tank.armour == armour]
            for place, fate in enumerate(sorted(fates, key=lambda fate: fate or len(Fate))):
                _token(ui, fate, inner.x + 66 + 32 * place, y)
        ui.rule(inner.x, panel.y + 134, inner.width)
        for row, (fate, (title, _, _)) in enumerate(_FATES.items()):
            y, count = panel.y + 156 + 28 * row, sum(tank.fate_at(step) == fate for tank in self.field.tanks)
            _token(ui, fate, inner.x + 11, y, 10)
            ui.text(title, inner.x + 30, y, 14, theme.TEXT if count else theme.MUTED)
            ui.text(str(count), inner.right, y, 16, theme.TEXT if count else theme.MUTED, Face.HEAVY, "right")

    def _begin(self, watched: int) -> None:
        self.watched, self._seconds = watched, 0.0
        self.field.begin(self._crossings[watched])

    def _toggle_pause(self) -> None:
        self.paused = not self.paused

    def _set_speed(self, index: int) -> None:
        self._speed = index


def _legend(ui: Ui, panel: Box) -> None:
    ui.panel(panel)
    widgets.heading(ui, panel, "On the field", theme.MUTED)
    things = [*((f"icon/{SPRITES[armour]}", *words) for armour, words in _TANKS.items()), *_THINGS]
    rows = Box(panel.x + widgets.PAD, panel.y + 38, panel.width - 2 * widgets.PAD, panel.height - 48).rows(
        len(things)
    )
    for (sprite, title, text), row in zip(things, rows, strict=True):
        ui.circle(row.x + 23, row.center_y, 23, widgets.MEADOW, theme.RULE, 2)
        ui.image(sprites.texture(sprite), Box.around(row.x + 23, row.center_y, 34, 34))
        ui.text(title, row.x + 56, row.center_y - 9, 16, face=Face.SERIF)
        ui.text(text, row.x + 56, row.center_y + 11, 12.5, theme.MUTED)


def _token(ui: Ui, fate: Fate, x: float, y: float, radius: float = 13) -> None:
    """A tank that is still driving has an empty one."""
    if fate == Fate.DRIVING:
        ui.circle(x, y, radius, theme.WELL, theme.RULE, 2)
    else:
        _, icon, colour = _FATES[fate]
        ui.circle(x, y, radius, colour)
        ui.icon(icon, x, y, radius * 1.05, theme.PANEL)
