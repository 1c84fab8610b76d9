"""The base of every screen outside a match: its backdrop, its way back, and its use of the disk."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import ClassVar, TypeVar

from homeland_defense.errors import GameError
from homeland_defense.ui.kit import Action, Box, Choice, Dialog, Face, Ui, theme
from homeland_defense.ui.menu_kit.level_pictures import Backdrop, Gallery, dusk, sheet_for
from homeland_defense.ui.shell.screen import Screen

Item = TypeVar("Item")


class Menu(Screen):
    gallery = Gallery()
    takes_files = False  # whether a replay that is dropped here may interrupt it
    receives_results = False  # whether a match begun here leads back here, and not to the screen before
    backdrop: Backdrop = staticmethod(dusk)
    _reported: ClassVar[set[str]] = set()

    def __init__(self, back_to: Screen | None) -> None:
        super().__init__()
        self.back_to = back_to

    def back(self) -> None:
        if self.back_to:
            self.go(self.back_to)

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        if not self.takes_files or self.dialog:
            super().on_file_drop(x, y, paths)
        elif paths:
            self.open("import replay", Path(paths[0]))

    def on_draw(self) -> None:
        self.gallery.paint_next()
        self.refresh()
        ui = self.window.ui
        sheet_for(self.window, ui.pixels, ui.scale, self.backdrop).draw(ui)

    def heading(self, ui: Ui, title: str, aside: str = "") -> Box:
        """The title and the way back. Returns the room beneath them."""
        left, top = ui.stage.x + 40, ui.stage.y + 26
        ui.button("Back", Box(left, top, 104, 42), self.back, icon="left", size=15)
        end = ui.text(title, left + 126, top + 21, 34, face=Face.SERIF)
        ui.text(aside, end + 20, top + 26, 15, theme.mix(theme.MUTED, theme.TEXT, 0.5))
        return Box(left, top + 62, 1200, 604)

    def attempt(self, action: Action, failure: str) -> bool:
        """Change something on disk. If that fails, say why and offer another try."""
        try:
            action()
        except GameError as error:
            self.ask(_retry(failure, error, partial(self.attempt, action, failure)))
            return False
        return True

    def in_background(
        self,
        work: Callable[[], Item],
        then: Callable[[Item], object] = lambda _: None,
        failure: str = "That did not work",
    ) -> None:
        """Like `attempt`, with no frame waiting for it. A failure shows on whichever screen is then open."""

        def failed(error: GameError) -> None:
            self.window.alert(_retry(failure, error, partial(self.in_background, work, then, failure)))

        self.window.io_thread.run(work, then, failed)

    def fetch(self, read: Callable[[], Item], then: Callable[[Item], object]) -> None:
        """Read something that the screen can do without. The same trouble is reported only once."""

        def failed(error: GameError) -> None:
            if str(error) not in self._reported:
                self._reported.add(str(error))
                self.window.alert(Dialog("Trouble with your saved data", str(error)))

        self.window.io_thread.run(read, then, failed)


def _retry(failure: str, error: GameError, again: Action) -> Dialog:
    return Dialog(failure, str(error), (Choice("Close"), Choice("Try again", again, "primary")))
