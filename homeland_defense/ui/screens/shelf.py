"""The saved brains, kept up to date while a screen shows them."""

from contextlib import suppress

from homeland_defense.storage import barracks
from homeland_defense.storage.barracks import About, ListedBrain
from homeland_defense.training.lineup import opponent_title
from homeland_defense.ui.screens.menu import counted

_LOOK_EVERY = 0.5  # seconds


class Shelf:
    def __init__(self) -> None:
        self.read()

    def read(self) -> None:
        self._files, self._waited = _files(), 0.0
        self.brains = barracks.list_brains()

    def watch(self, seconds: float) -> None:
        """Notice what another process, such as the `train` command, has saved or removed."""
        self._waited += seconds
        if self._waited >= _LOOK_EVERY:
            self._waited = 0.0
            if _files() != self._files:
                self.read()

    def find(self, name: str | None) -> ListedBrain | None:
        return next((brain for brain in self.brains if brain.name == name), None)


def summary(about: About) -> str:
    return f"{opponent_title(about.opponent)} · {counted(about.trials, 'trial')} · {counted(about.memes, 'meme')}"


def _files() -> dict[str, int]:
    files = {}
    for path in barracks.own_folder().glob(f"*{barracks.SUFFIX}"):
        with suppress(OSError):  # it may have gone since it was listed
            files[path.name] = path.stat().st_mtime_ns
    return files
