"""Making a challenge, or taking one up by its code."""

from dataclasses import replace
from functools import partial
from typing import Any

from arcade import key

from homeland_defense.content.rules import Difficulty
from homeland_defense.content.twist import modifiers
from homeland_defense.errors import GameError
from homeland_defense.play.challenge import LEVELS, SCORING, Challenge, score_of
from homeland_defense.play.lineup import OPPONENTS, faction_name
from homeland_defense.storage.matches import matches_of
from homeland_defense.ui import sprites
from homeland_defense.ui.kit import Box, Choice, Dialog, Face, Ui, theme
from homeland_defense.ui.launch.saved_matches import start_or_continue
from homeland_defense.ui.menu_kit.menu import Menu
from homeland_defense.ui.menu_kit.widgets import ARROWHEADS, tick
from homeland_defense.ui.menus.level_panel import compose_briefing
from homeland_defense.ui.shell.screen import Screen


class ChallengeScreen(Menu):
    receives_results = True

    def __init__(self, back_to: Screen, challenge: Challenge | None = None) -> None:
        super().__init__(back_to)
        self._take_up(challenge or Challenge.drawn())

    def on_show_view(self) -> None:
        self._read_scores()

    def _take_up(self, challenge: Challenge) -> None:
        self.challenge, self._lineup = challenge, challenge.lineup()
        self._best: int | None = None
        self._read_scores()

    def _change(self, **changes: Any) -> None:
        self._take_up(replace(self.challenge, **changes))

    def _read_scores(self) -> None:
        stored_as = self.challenge.key
        self.fetch(
            lambda: max(map(score_of, matches_of(stored_as)), default=None), partial(setattr, self, "_best")
        )

    def compose(self, ui: Ui) -> None:
        room = self.heading(
            ui, "Challenge", "Everyone who has the code fights the very same siege, without perks."
        )
        briefing = room._replace(width=410)
        lower = compose_briefing(ui, briefing, self._lineup.level, self.gallery)
        ui.caption("Your best with this code", lower.x, lower.y)
        best = "Not played yet" if self._best is None else f"{self._best:,}"
        ui.text(best, lower.x, lower.y + 32, 28, theme.AMBER, Face.HEAVY)
        ui.paragraph(SCORING, Box(lower.x, lower.y + 62, lower.width, 60), 14, theme.MUTED)
        for label, way in (("Previous level", -1), ("Next level", 1)):
            level = LEVELS[(LEVELS.index(self.challenge.level) + way) % len(LEVELS)]
            arrow = Box.around(briefing.center_x + 166 * way, briefing.y + 120, 42, 52)
            ui.button(label, arrow, partial(self._change, level=level), text="", icon=ARROWHEADS[way])
        panel = Box(room.x + 426, room.y, room.width - 426, room.height)
        ui.panel(panel)
        inner = panel.inset(24)
        self._code(ui, inner._replace(height=84))
        self._enemy(ui, Box(inner.x, inner.y + 122, inner.width, 42))
        self._modifiers(ui, Box(inner.x, inner.y + 202, inner.width, 282))
        another, battle = (
            Box(inner.x, inner.bottom - 56, 210, 56),
            Box(inner.right - 260, inner.bottom - 56, 260, 56),
        )
        ui.button("Draw another", another, lambda: self._take_up(Challenge.drawn()), icon="undo")
        start = partial(start_or_continue, self, self._lineup)
        ui.button("To battle", battle, start, "primary", icon="play", size=21, default=True)

    def _code(self, ui: Ui, box: Box) -> None:
        ui.rect(box, theme.WELL, 8)
        ui.caption("Code", box.x + 20, box.y + 19)
        ui.text(self.challenge.code, box.x + 20, box.y + 52, 38, theme.AMBER, Face.HEAVY)
        actions = {"Copy": self._copy, "Paste": self._paste, "Type a code": self._ask_for_code}
        row = Box(box.right - 372, box.y + 20, 356, 44)
        for (label, action), cell in zip(actions.items(), row.columns(len(actions), 8), strict=True):
            ui.button(label, cell, action, size=15)

    def _enemy(self, ui: Ui, row: Box) -> None:
        factions, ranks = row._replace(width=400), Box(row.x + 414, row.y, row.width - 414, row.height)
        ui.caption("Opponent", factions.x, row.y - 16)
        ui.segmented(
            factions,
            [*map(faction_name, OPPONENTS)],
            OPPONENTS.index(self.challenge.opponent),
            lambda index: self._change(opponent=OPPONENTS[index]),
        )
        ui.caption("Difficulty", ranks.x, row.y - 16)
        ui.segmented(
            ranks,
            [difficulty.word.capitalize() for difficulty in Difficulty],
            self.challenge.difficulty,
            lambda index: self._change(difficulty=Difficulty(index)),
        )

    def _modifiers(self, ui: Ui, box: Box) -> None:
        ui.caption("Modifiers", box.x, box.y - 16)
        chosen = self.challenge.modifiers
        for (name, twist), card in zip(modifiers().items(), box.grid(len(modifiers()), 2, 10), strict=True):
            ui.card(
                twist.title, card, partial(self._change, modifiers=chosen ^ {name}), selected=name in chosen
            )
            ui.image(sprites.texture(twist.picture), Box.around(card.x + 34, card.center_y, 44, 44))
            ui.text(twist.title, card.x + 68, card.y + 21, 18, face=Face.SERIF)
            ui.text(twist.blurb, card.x + 68, card.y + 44, 14, theme.MUTED)
            tick(ui, card, name in chosen)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol == key.V and modifiers & (key.MOD_CTRL | key.MOD_COMMAND):
            self._paste()
        else:
            super().on_key_press(symbol, modifiers)

    def _copy(self) -> None:
        self.window.set_clipboard_text(self.challenge.code)
        self.notify("The code is on the clipboard.")

    def _paste(self) -> None:
        self.close_dialog()
        self._enter(self.window.get_clipboard_text())

    def _ask_for_code(self, typed: str = "", message: str = "Letter case and spaces do not matter.") -> None:
        def use() -> None:
            self._enter(dialog.entry or "")

        dialog = Dialog("Type a code", message, (Choice("Use it", use, "primary"), Choice("Cancel")), "")
        dialog.type(" ".join(typed.split()))
        self.ask(dialog)

    def _enter(self, typed: str) -> None:
        try:
            self._take_up(Challenge.from_code(typed))
            self.controls.focus = "To battle"
        except GameError as error:
            self._ask_for_code(typed, str(error))
