"""What a rival remembers, with the switches that freeze and reset it."""

from functools import partial

from homeland_defense.errors import GameError
from homeland_defense.play.lineup import faction_name
from homeland_defense.storage.rivals import Rival
from homeland_defense.ui.kit import Action, Box, Choice, Dialog, Ui
from homeland_defense.ui.menu_kit.menu import Menu
from homeland_defense.ui.menu_kit.widgets import describe
from homeland_defense.ui.words import counted


class RivalCard:
    def __init__(self, screen: Menu, rival: Rival, in_campaign: bool = False) -> None:
        self._screen, self._rival, self._in_campaign = screen, rival, in_campaign
        self._frozen, self._saved, self._status = False, False, ""

    def read(self) -> None:
        """On the I/O thread, so that it comes after the save of the match just left."""
        self._screen.fetch(self._read, lambda _: None)

    def compose(self, ui: Ui, box: Box) -> None:
        name = f"{faction_name(self._rival.opponent)} rival"
        describe(ui, box._replace(width=box.width - 400), f"Your {name}", self._status)
        page, about = (
            self._screen.opener("rival", self._rival),
            Box(box.right - 398, box.center_y - 20, 102, 40),
        )
        ui.button("Its page", about, page, size=15, enabled=self._saved)
        ui.toggle("Frozen", Box(box.right - 284, box.center_y - 20, 160, 40), self._frozen, self._freeze)
        choices = Choice("Keep it"), Choice("Reset it", partial(self._change, self._rival.reset), "danger")
        warning = Dialog(f"Reset your {name}?", "All that it has learned from you is lost for good.", choices)
        reset = Box(box.right - 108, box.center_y - 20, 92, 40)
        ui.button("Reset", reset, partial(self._screen.ask, warning), size=15, enabled=self._saved)

    def _read(self) -> None:
        rival = self._rival
        self._frozen, self._saved = rival.frozen, rival.path.exists()
        try:
            about = rival.about
        except GameError:
            if rival.path.exists():
                self._status = "Its file cannot be read. Reset it to start again."
                return
            self._read()
            raise  # it has been set aside, and the message says where
        past = (
            f"It remembers {counted(about.matches, 'match', 'matches')}"
            if about
            else "It has yet to meet you"
        )
        future = (
            "While frozen, it forgets each new match"
            if self._frozen
            else "It learns from each siege that you win"
            if self._in_campaign
            else "It keeps what each match teaches it"
        )
        self._status = f"{past}. {future}."

    def _freeze(self, frozen: bool) -> None:
        self._change(partial(self._rival.freeze, frozen))

    def _change(self, change: Action) -> None:
        self._screen.in_background(change, lambda _: self.read(), "The rival is unchanged")
