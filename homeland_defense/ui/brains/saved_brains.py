"""The saved brains, kept up to date while a screen shows them."""

from contextlib import suppress

from homeland_defense.play.lineup import faction_title
from homeland_defense.storage import brain_index
from homeland_defense.storage.brain_index import About, ListedBrain
from homeland_defense.ui.kit import Action
from homeland_defense.ui.menu_kit.menu import Menu
from homeland_defense.ui.words import counted

_LOOK_EVERY = 0.5  # seconds


class SavedBrains:
    """`brains` is empty until they have been read."""

    def __init__(self, screen: Menu) -> None:
        self.brains: list[ListedBrain] = []
        self._screen, self._waited = screen, 0.0
        self._files: dict[str, int] | None = None

    def read(self, then: Action = lambda: None) -> None:
        self._screen.fetch(self._read, lambda _: then())

    def _read(self) -> None:
        if (files := _files()) != self._files:
            self._files, self.brains = files, brain_index.list_brains()

    def watch(self, seconds: float) -> None:
        """Notice what another process, such as the `train` command, has saved or removed."""
        self._waited += seconds
        if self._waited >= _LOOK_EVERY:
            self._waited = 0.0
            self.read()

    def find(self, name: str | None) -> ListedBrain | None:
        return next((brain for brain in self.brains if brain.name == name), None)


def summary(about: About) -> str:
    title = f"{faction_title(about.opponent)} {about.mode.word}"
    return f"{title} · {counted(about.trials, 'trial')} · {counted(about.memes, 'meme')}"


def _files() -> dict[str, int]:
    files = {}
    for path in brain_index.own_folder().glob(f"*{brain_index.SUFFIX}"):
        with suppress(OSError):  # it may have gone since it was listed
            files[path.name] = path.stat().st_mtime_ns
    return files
