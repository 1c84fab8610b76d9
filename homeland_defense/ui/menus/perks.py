"""Spending the campaign's stars on perks."""

from functools import partial

from homeland_defense.content.twist import Twist, perks
from homeland_defense.play.war import first_siege_for, held_perks, spare_stars
from homeland_defense.storage.levels import CAMPAIGN
from homeland_defense.storage.progress import Progress, read_progress
from homeland_defense.ui import sprites
from homeland_defense.ui.kit import Box, Face, Ui, theme
from homeland_defense.ui.menu_kit.menu import Menu
from homeland_defense.ui.menu_kit.widgets import tick
from homeland_defense.ui.shell.screen import Screen
from homeland_defense.ui.words import counted


class PerksScreen(Menu):
    def __init__(self, back_to: Screen) -> None:
        super().__init__(back_to)
        self._progress = Progress()
        self._first_sieges = {name: first_siege_for(perk) for name, perk in perks().items()}

    def on_show_view(self) -> None:
        self.fetch(read_progress, partial(setattr, self, "_progress"))

    def compose(self, ui: Ui) -> None:
        room = self.heading(ui, "Perks", "They count in the campaign only. Change them as often as you like.")
        held = held_perks(self.window.settings, self._progress)
        spare = spare_stars(held, self._progress)
        end = ui.text(f"{spare} to spend", room.right - 240, room.y - 40, 21, theme.AMBER, Face.HEAVY)
        ui.icon("star", room.right - 258, room.y - 41, 24, theme.AMBER)
        reset = Box(max(end + 8, room.right - 104), room.y - 62, 104, 42)
        ui.button("Reset", reset, partial(self._hold, []), icon="undo", size=15, enabled=bool(held))
        for (name, perk), card in zip(perks().items(), room.grid(len(perks()), 4, 14), strict=True):
            taken = name in held
            change = partial(
                self._hold, [other for other in held if other != name] if taken else [*held, name]
            )
            within_reach = taken or perk.stars <= spare
            ui.card(perk.title, card, change, selected=taken, enabled=within_reach)
            _describe(ui, card, perk, taken, within_reach)
            if not self._progress.is_open(siege := self._first_sieges[name]):
                words = f"No use before siege {CAMPAIGN.index(siege) + 1}"
                ui.text(words, card.x + 12, card.y + 14, 12.5, theme.ROSE, Face.BOLD)

    def _hold(self, names: list[str]) -> None:
        self.window.settings.perks = names
        self.window.save_settings()


def _describe(ui: Ui, card: Box, perk: Twist, taken: bool, within_reach: bool) -> None:
    middle, ink = card.center_x, theme.TEXT if within_reach else theme.MUTED
    if taken:
        ui.rect(Box.around(middle, card.y + 74, 96, 96), theme.faded(theme.AMBER, 0.6), 48, blur=30)
    tint = theme.WHITE if within_reach else theme.MUTED
    ui.image(sprites.texture(perk.picture), Box.around(middle, card.y + 74, 104, 104), tint)
    ui.text(perk.title, middle, card.y + 152, 23, ink, Face.SERIF, "center")
    ui.paragraph(
        perk.blurb, Box(card.x + 20, card.y + 174, card.width - 40, 66), 15, theme.MUTED, align="center"
    )
    if taken:
        ui.text(
            "Yours. Click to give it back.",
            middle,
            card.bottom - 28,
            14,
            theme.BRIGHT_TEAL,
            Face.BOLD,
            "center",
        )
    else:
        ui.icon("star" if within_reach else "lock", middle - 34, card.bottom - 29, 18, theme.AMBER)
        ui.text(counted(perk.stars, "star"), middle - 18, card.bottom - 28, 17, theme.AMBER, Face.HEAVY)
    tick(ui, card, taken)
