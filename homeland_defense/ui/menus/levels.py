"""Every level as a card: the sieges or the escorts, then the player's own."""

from functools import partial

from homeland_defense.content.level import Level
from homeland_defense.content.rules import Mode
from homeland_defense.storage import levels
from homeland_defense.storage.brain_index import ListedBrain
from homeland_defense.storage.matches import best_scores
from homeland_defense.storage.progress import Progress, read_progress
from homeland_defense.ui.kit import Action, Box, Dialog, Face, Ui, theme
from homeland_defense.ui.menu_kit.menu import Menu
from homeland_defense.ui.menu_kit.widgets import Pager, mode_tabs, star_count
from homeland_defense.ui.shell.screen import Screen
from homeland_defense.ui.words import counted

_ACROSS, _GAP = 6, 14
_ALWAYS_OPEN = levels.DEFAULT, levels.ENDLESS, levels.PROVING_GROUND
_HEADINGS = {
    Mode.SIEGE: ("All levels", "Each siege opens when the one before it is won."),
    Mode.ESCORT: ("Escort", "Lead the villagers home while the raiders hunt them."),
}


def _best_endless_score() -> int:
    return max((result.felled for result in best_scores(levels.ENDLESS, 1)), default=0)


class LevelsScreen(Menu):
    takes_files = True

    def __init__(self, back_to: Screen, brain: ListedBrain | None = None, mode: Mode = Mode.SIEGE) -> None:
        """A `brain` brings its own mode."""
        super().__init__(back_to)
        self._brain, self._mode = brain, brain.about.mode if brain and brain.about else mode
        self._shipped: dict[str, Level] = {}  # empty until they have been read
        self._own: list[levels.ListedLevel] = []
        self._progress = Progress()
        self._best = 0
        self._pager = Pager(_ACROSS)

    def on_show_view(self) -> None:
        self.fetch(read_progress, partial(setattr, self, "_progress"))
        self.fetch(_best_endless_score, partial(setattr, self, "_best"))
        self.on_activate()
        self.fetch(lambda: {name: levels.shipped(name) for name in levels.SHIPPED}, self._lay_out)

    def on_activate(self) -> None:
        """The player may have been away editing a level."""
        self.fetch(levels.own_levels, partial(setattr, self, "_own"))

    def _lay_out(self, shipped: dict[str, Level]) -> None:
        self._shipped = shipped
        self.controls.focus = None  # so that it falls on the next level to win

    def compose(self, ui: Ui) -> None:
        (title, aside), escort = _HEADINGS[self._mode], self._mode == Mode.ESCORT
        room = self.heading(ui, title, f"Choose where to face {self._brain.name}." if self._brain else aside)
        if not self._shipped:
            return
        names = levels.ESCORTS if escort else levels.CAMPAIGN
        star_count(ui, room.right, room.y - 40, self._progress, names, 21)
        if self._brain is None:
            mode_tabs(ui, room.right - 130, room, self._mode, partial(setattr, self, "_mode"))
        rows = Box(room.x, room.y, room.width, 384).rows(2, _GAP)
        cells = [cell for row in rows for cell in row.columns(len(names) // 2, _GAP)]
        for number, (name, cell) in enumerate(zip(names, cells, strict=True), 1):
            level = self._shipped[name]
            if escort:
                self._escort_card(ui, level, cell)
            else:
                self._level_card(ui, level, cell, level.title, number)

        always_open = [] if escort else [self._shipped[name] for name in _ALWAYS_OPEN]
        cards = [partial(self._level_card, ui, level, label=level.title) for level in always_open]
        own = [listed for listed in self._own if listed.level is None or listed.level.mode == self._mode]
        cards += [partial(self._own_card, ui, listed) for listed in own]
        cards.append(partial(self._how_to_card, ui))
        ui.caption("Your own escorts" if escort else "Always open", room.x + 2, room.y + 408, theme.TEXT)
        shown = self._pager.compose(ui, cards, Box(room.right - 150, room.y + 393, 150, 28))
        for card, cell in zip(
            shown, Box(room.x, room.y + 428, room.width, 185).columns(_ACROSS, _GAP), strict=False
        ):
            card(cell)

    def _level_card(self, ui: Ui, level: Level, box: Box, label: str, number: int = 0) -> None:
        playable, stars = self._progress.is_open(level.name), self._progress.stars_on(level.name)
        up_next = level.name == self._progress.front and not stars
        action = self.opener("opponent", level, self._brain)
        ui.card(label, box, action, enabled=playable, selected=up_next, accent=theme.AMBER, default=up_next)
        picture, line = Box(box.x + 6, box.y + 6, box.width - 12, box.height - 48), box.bottom - 22
        self.gallery.show(ui, level, picture, dimmed=not playable)
        ink = theme.TEXT if playable else theme.MUTED
        ui.text(level.title, box.x + 14, line, 19, ink, Face.SERIF, max_width=box.width - 24)
        if number:
            ui.circle(picture.x + 22, picture.y + 22, 14, theme.AMBER if up_next else theme.PANEL)
            ui.text(
                str(number),
                picture.x + 22,
                picture.y + 22,
                15,
                theme.PANEL if up_next else ink,
                Face.HEAVY,
                "center",
            )
        if not playable:
            ui.icon("lock", *picture.center, 30, theme.MUTED)
            return
        badge = Box(picture.right - 86, picture.bottom - 29, 80, 24)
        ui.rect(badge, theme.faded(theme.PANEL, 0.9), 12)
        if not level.endless:
            ui.stars(badge.center_x, badge.center_y - 1, 18, stars)
        elif level.name == levels.ENDLESS and self._best:
            ui.text(f"best {self._best:,}", *badge.center, 13, theme.AMBER, Face.HEAVY, "center")
        else:
            ui.icon("endless", *badge.center, 24, theme.AMBER)

    def _escort_card(self, ui: Ui, level: Level, box: Box) -> None:
        up_next = level.name == next(
            (name for name in levels.ESCORTS if not self._progress.stars_on(name)), None
        )
        action = self.opener("opponent", level, self._brain)
        ui.card(level.title, box, action, selected=up_next, accent=theme.AMBER, default=up_next)
        picture = Box(box.x + 6, box.y + 6, 290, box.height - 12)
        self.gallery.show(ui, level, picture)
        x, width, foot = picture.right + 18, box.right - picture.right - 34, box.bottom - 24
        ui.text(level.title, x, box.y + 30, 23, face=Face.SERIF, max_width=width)
        ui.paragraph(level.brief, Box(x, box.y + 52, width, 84), 14, theme.MUTED)
        ui.caption(
            "Teaches you" if level.tutorial else counted(level.villagers, "villager"),
            x,
            foot,
            theme.BRIGHT_TEAL,
        )
        ui.stars(box.right - 48, foot - 1, 20, self._progress.stars_on(level.name))

    def _own_card(self, ui: Ui, listed: levels.ListedLevel, box: Box) -> None:
        if listed.level:
            self._level_card(ui, listed.level, box, listed.path.name)
            return
        explain = partial(self.ask, Dialog(listed.path.name, listed.error))
        cause = listed.error.partition("\n")[2] or listed.error
        self._note_card(ui, box, listed.path.name, cause, explain, broken=True)

    def _how_to_card(self, ui: Ui, box: Box) -> None:
        steps = (
            f"Save a YAML file in\n{levels.own_folder()}\nand it appears here.\n\n"
            f"The game's own levels make good starting points. They are in\n{levels.shipped_levels()}"
        )
        text = "A level is one short text file with a map drawn in letters. Yours appear in this row."
        self._note_card(
            ui, box, "Make your own", text, partial(self.ask, Dialog("Make your own level", steps))
        )

    def _note_card(
        self, ui: Ui, box: Box, title: str, text: str, action: Action, broken: bool = False
    ) -> None:
        ui.card(title, box, action)
        x, ink = box.x + 18, theme.ROSE if broken else theme.MUTED
        ui.icon("warning" if broken else "flag", x + 7, box.y + 28, 15, ink)
        ui.caption("Cannot be played" if broken else "Your levels", x + 22, box.y + 28, ink)
        ui.text(title, x, box.y + 60, 20, face=Face.SERIF, max_width=box.width - 36)
        ui.paragraph(text, Box(x, box.y + 80, box.width - 36, box.height - 92), 14, theme.MUTED)
