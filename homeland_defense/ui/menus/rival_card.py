"""What a rival remembers, with the switches that freeze and reset it."""

from functools import partial

from homeland_defense.errors import GameError
from homeland_defense.play.lineup import opponent_title
from homeland_defense.replay import replays
from homeland_defense.storage.rivals import Rival
from homeland_defense.ui.kit import Action, Box, Choice, Dialog, Ui
from homeland_defense.ui.menu_kit.menu import Menu
from homeland_defense.ui.menu_kit.widgets import describe
from homeland_defense.ui.words import counted


class RivalCard:
    def __init__(self, screen: Menu, rival: Rival) -> None:
        self._screen, self._rival = screen, rival
        self._frozen, self._saved, self._status = False, False, ""
        self._unfinished: replays.Entry | None = None

    def read(self) -> None:
        """On the I/O thread, so that it comes after the save of the match just left."""
        self._screen.fetch(self._read, lambda _: None)

    def compose(self, ui: Ui, box: Box) -> None:
        name = f"{opponent_title(self._rival.opponent)} rival"
        describe(ui, box._replace(width=box.width - 290), f"Your {name}", self._status)
        ui.toggle("Frozen", Box(box.right - 284, box.center_y - 20, 160, 40), self._frozen, self._freeze)
        choices = Choice("Keep it"), Choice("Reset it", partial(self._change, self._rival.reset), "danger")
        warning = Dialog(f"Reset your {name}?", "All that it has learned from you is lost for good.", choices)
        reset = Box(box.right - 108, box.center_y - 20, 92, 40)
        ui.button("Reset", reset, partial(self._screen.ask, warning), size=15, enabled=self._saved)

    def before_starting(self, start: Action) -> None:
        """A rival can remember only one of two matches that begin from the same memory."""
        if (entry := self._unfinished) is None or entry.header is None or self._frozen:
            start()
            return
        title = entry.header.level_title
        choices = (
            Choice("Continue it", self._screen.opener("continue match", entry.path, title), "primary"),
            Choice("Start a new one", start),
        )
        warning = (
            f"You left a match against it on {title}. If it fights a new one first, it will forget that one."
        )
        self._screen.ask(Dialog("Your rival is in mid-match", warning, choices))

    def _is_in(self, entry: replays.Entry) -> bool:
        header, rival = entry.header, self._rival
        return bool(
            header
            and header.rival
            and (header.opponent, header.mode) == (rival.opponent.word, rival.mode.word)
        )

    def _read(self) -> None:
        rival = self._rival
        self._unfinished = next(filter(self._is_in, replays.unfinished()), None)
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
            else "It keeps what each match teaches it"
        )
        self._status = f"{past}. {future}."

    def _freeze(self, frozen: bool) -> None:
        self._change(partial(self._rival.freeze, frozen))

    def _change(self, change: Action) -> None:
        self._screen.in_background(change, lambda _: self.read(), "The rival is unchanged")
