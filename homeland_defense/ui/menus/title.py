"""The first screen."""

from homeland_defense.content.rules import Mode
from homeland_defense.play.lineup import faction_name
from homeland_defense.play.war import siege_lineup
from homeland_defense.replay import replays
from homeland_defense.storage import levels
from homeland_defense.storage.progress import Progress, read_progress
from homeland_defense.ui import sprites
from homeland_defense.ui.kit import Action, Box, Face, Ui, theme
from homeland_defense.ui.launch.saved_matches import start_or_continue
from homeland_defense.ui.menu_kit.menu import Menu
from homeland_defense.ui.menu_kit.widgets import star_count
from homeland_defense.ui.menus.title_scene import TitleScene
from homeland_defense.ui.menus.war import WarScreen
from homeland_defense.ui.shell.screen import Screen
from homeland_defense.ui.words import clock

ENTRIES = ("Barracks", "History", "Bestiary", "Study", "Results", "Settings")
_WIDTH, _GAP = 344, 9


class TitleScreen(Menu):
    takes_files = True

    def __init__(self) -> None:
        super().__init__(None)
        self._scene: TitleScene | None = None
        self._progress: Progress | None = None  # until it has been read
        self._unfinished: replays.Entry | None = None

    def on_show_view(self) -> None:
        self.fetch(read_progress, self._welcome)
        self.fetch(replays.unfinished, self._offer)

    def on_draw(self) -> None:
        Screen.on_draw(self)  # its scene moves, unlike the other menus'

    def draw_scene(self) -> None:
        ui = self.window.ui
        if self._scene is None or self._scene.made_for != (ui.pixels, ui.scale):
            self._scene = TitleScene(self.window, ui)
        self._scene.draw(self.window.decoration_time)

    def compose(self, ui: Ui) -> None:
        left, top = ui.stage.x + 72, ui.stage.y
        ui.rect(Box(-400, -400, left + 800, ui.screen.height + 800), theme.faded(theme.WELL, 0.86), blur=260)
        ui.image(sprites.texture("emblem/game"), Box(left, top + 34, 64, 74))
        for word, y in (("Homeland", 154), ("Defense", 222)):
            ui.text(word, left, top + y + 4, 73, theme.faded(theme.WELL, 0.8), Face.SERIF)
            ui.text(word, left, top + y, 73, face=Face.SERIF)
        ui.icon("spark", left + 8, top + 282, 16, theme.VIOLET)
        motto = "Every raider has a mind, and it is learning."
        ui.text(motto, left + 24, top + 282, 17, theme.VIOLET, Face.BOLD)
        self._ways_to_play(ui, left, top + 322)
        self._other_entries(ui, Box(left, top + 512, _WIDTH, 38))
        self._suggestion(ui, Box(ui.screen.right - 428, ui.screen.bottom - 108, 400, 80))
        x = left
        for key, meaning in (("Arrows", "move"), ("Enter", "choose"), ("Esc", "back")):
            x = ui.text(meaning, ui.keycap(key, x, top + 682) + 7, top + 681, 13, theme.MUTED) + 18

    def _ways_to_play(self, ui: Ui, left: float, top: float) -> None:
        first, second = Box(left, top, _WIDTH, 56), Box(left, top + 66, _WIDTH, 48)
        escort, endless, challenge = second.moved(0, second.height + _GAP).columns(3, _GAP)
        if self._progress and not self._progress.stars_on(*levels.CAMPAIGN):
            ui.button("Learn to play", first, self._learn, "primary", icon="play", size=21)
            campaign, second = second.columns(2, _GAP)
            ui.button("Campaign", campaign, self.opener("war"), icon="flag", size=17)
        else:
            ui.button("Campaign", first, self.opener("war"), "primary", icon="flag", size=21)
            tally = Box(first.right - 88, first.center_y - 13, 78, 26)
            ui.rect(tally, theme.PANEL, 13)
            star_count(ui, tally.right - 9, tally.center_y, self._progress or Progress(), levels.CAMPAIGN, 13)
        ui.button("Play the Meadow", second, self._player_of(levels.DEFAULT), size=17)
        ui.button("Escort", escort, self.opener("levels", None, Mode.ESCORT), icon="shield", size=15)
        ui.button("Endless", endless, self._player_of(levels.ENDLESS), icon="endless", size=15)
        ui.button("Challenge", challenge, self.opener("challenge"), icon="crown", size=15)

    def _other_entries(self, ui: Ui, row: Box) -> None:
        actions = {label: self.opener(label.lower()) for label in ENTRIES}
        entries = [*actions.items(), ("Quit", self.window.close)]
        while entries:
            line, entries = entries[:3], entries[3:]
            for (label, action), cell in zip(line, row.columns(len(line), _GAP), strict=True):
                ui.button(label, cell, action, size=15)
            row = row.moved(0, row.height + _GAP)

    def _suggestion(self, ui: Ui, box: Box) -> None:
        """A match to take up again."""
        if (entry := self._unfinished) and (header := entry.header):
            line = f"{header.level_title} · {header.alias or faction_name(header.opponent)}"
            ui.panel(box)
            ui.caption(f"Unfinished, at {clock(header.seconds)}", box.x + 20, box.y + 26, theme.AMBER)
            ui.text(line, box.x + 20, box.y + 51, 17, face=Face.BOLD, max_width=box.width - 170)
            go_on = self.opener("continue match", entry.path, header.level_title)
            ui.button("Continue", Box(box.right - 144, box.y + 17, 128, 46), go_on, "primary")

    def _welcome(self, progress: Progress) -> None:
        if self._progress is None and self.dialog is None:
            self.controls.focus = None  # so that it falls on the first button, whichever that is now
        self._progress = progress

    def _learn(self) -> None:
        """The lesson is the war's first siege, so it ends on the map."""
        war = WarScreen(self)
        self.go(war)
        start_or_continue(
            war, siege_lineup(levels.shipped(levels.CAMPAIGN[0]), self.window.settings, Progress())
        )

    def _player_of(self, level: str) -> Action:
        return lambda: self.open("opponent", levels.shipped(level))

    def _offer(self, unfinished: list[replays.Entry]) -> None:
        self._unfinished = next((entry for entry in unfinished if entry.header), None)
        if self._unfinished and self.dialog is None:
            self.controls.focus = "Continue"
