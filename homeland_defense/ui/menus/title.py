"""The first screen."""

from functools import partial

from homeland_defense.content.rules import Mode
from homeland_defense.play.lineup import opponent_title
from homeland_defense.replay import replays
from homeland_defense.storage import levels
from homeland_defense.storage.matches import stars_by_level
from homeland_defense.ui import sprites
from homeland_defense.ui.kit import Action, Box, Face, Ui, theme
from homeland_defense.ui.menu_kit.menu import Menu
from homeland_defense.ui.menus.levels import campaign_stars
from homeland_defense.ui.menus.title_scene import TitleScene
from homeland_defense.ui.shell.screen import Screen
from homeland_defense.ui.words import clock

ENTRIES = ("Barracks", "History", "Bestiary", "Study", "Results", "Settings")
_WIDTH, _GAP = 344, 9


class TitleScreen(Menu):
    takes_files = True

    def __init__(self) -> None:
        super().__init__(None)
        self._scene: TitleScene | None = None
        self._stars: dict[str, int] | None = None
        self._unfinished: replays.Entry | None = None

    def on_show_view(self) -> None:
        self.fetch(stars_by_level, partial(setattr, self, "_stars"))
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
        play, campaign = Box(left, top, _WIDTH, 56), Box(left, top + 66, _WIDTH, 48)
        ui.button("Play the Meadow", play, self._player_of(levels.DEFAULT), "primary", icon="play", size=21)
        ui.button("Campaign", campaign, self.opener("levels"), icon="flag", size=19)
        stars = campaign_stars(self._stars or {})
        ui.text(stars, campaign.right - 14, campaign.center_y, 13, theme.AMBER, Face.HEAVY, "right")
        ui.icon("star", campaign.right - 72, campaign.center_y - 1, 14, theme.AMBER)
        escort, endless = campaign.moved(0, campaign.height + _GAP).columns(2, _GAP)
        ui.button("Escort", escort, self.opener("levels", None, Mode.ESCORT), icon="shield", size=19)
        ui.button("Endless", endless, self._player_of(levels.ENDLESS), icon="endless", size=19)

    def _other_entries(self, ui: Ui, row: Box) -> None:
        actions = {label: self.opener(label.lower()) for label in ENTRIES}
        entries = [*actions.items(), ("Quit", self.window.close)]
        while entries:
            line, entries = entries[:3], entries[3:]
            for (label, action), cell in zip(line, row.columns(len(line), _GAP), strict=True):
                ui.button(label, cell, action, size=15)
            row = row.moved(0, row.height + _GAP)

    def _suggestion(self, ui: Ui, box: Box) -> None:
        """A match to take up again or, for a newcomer, the level that teaches the game."""
        if (entry := self._unfinished) and (header := entry.header):
            against = header.alias or opponent_title(header.opponent)
            caption, line = f"Unfinished, at {clock(header.seconds)}", f"{header.level_title} · {against}"
            label, action = "Continue", self.opener("continue match", entry.path, header.level_title)
        elif self._stars == {}:
            caption, line = "New here?", "Your first siege teaches you."
            label, action = "Learn to play", self._player_of(levels.CAMPAIGN[0])
        else:
            return
        ui.panel(box)
        ui.caption(caption, box.x + 20, box.y + 26, theme.AMBER)
        ui.text(line, box.x + 20, box.y + 51, 17, face=Face.BOLD, max_width=box.width - 170)
        ui.button(label, Box(box.right - 144, box.y + 17, 128, 46), action, "primary")

    def _player_of(self, level: str) -> Action:
        return lambda: self.open("opponent", levels.shipped(level))

    def _offer(self, unfinished: list[replays.Entry]) -> None:
        self._unfinished = next((entry for entry in unfinished if entry.header), None)
        if self._unfinished and self.dialog is None:
            self.controls.focus = "Continue"
