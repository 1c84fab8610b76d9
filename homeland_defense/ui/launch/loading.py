"""The wait for whatever needs kernels, while they compile in another process and then load in this one."""

import math
import random
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from homeland_defense.content.rule_set import shipped_rules
from homeland_defense.content.rules import Mode
from homeland_defense.errors import GameError
from homeland_defense.play.lineup import Lineup, fresh_seed
from homeland_defense.replay.replay_file import mode_of_replay
from homeland_defense.ui import sprites
from homeland_defense.ui.kit import Action, Box, Dialog, Face, Ui, theme
from homeland_defense.ui.menu_kit.menu import Menu
from homeland_defense.ui.shell.screen import Screen
from homeland_defense.ui.words import ambush_terms, weakness

if TYPE_CHECKING:
    from homeland_defense.ui.launch.match_flow import After

_TIPS = (
    *(
        f"{kind.body.title} have most to fear from {weakness(kind, shipped_rules().buildable, Mode.SIEGE)}."
        for kind in shipped_rules().kinds
    ),
    ambush_terms(shipped_rules().weapons),
    "Keep some gold in hand, watch which lane they choose, and build just ahead of them.",
    "Against a named opponent, click any raider to see what it is thinking.",
    "You can build while the game is paused.",
)
_TIP_SECONDS = 6


class WaitingScreen(Menu):
    """`load` runs on the I/O thread, and returns the action that shows what it has loaded.

    It waits for the kernels of the mode that `find_mode` gives, which runs there too, since it may read a file.
    """

    def __init__(
        self,
        back_to: Menu,
        place: str,
        load: Callable[[], Action],
        failure: str,
        find_mode: Callable[[], Mode] = lambda: Mode.SIEGE,
    ) -> None:
        super().__init__(back_to)
        self._place, self._load, self._failure = place, load, failure
        self._seconds, self._first_tip = 0.0, random.randrange(len(_TIPS))
        self._sent = False
        self._onward: Action | None = None
        self._coming: tuple[Screen, list[Action]] | None = None
        self._mode: Mode | None = None
        self.window.io_thread.run(find_mode, partial(setattr, self, "_mode"), self._failed)

    def on_update(self, delta_time: float) -> None:
        self._seconds += delta_time
        if self._coming and self.dialog is None:
            screen, chores = self._coming
            if chores:
                chores.pop(0)()
            else:
                self.go(screen)
        elif self._onward and self.dialog is None:
            self._onward()
        elif not self._sent and self._mode is not None and not self.window.compiling(self._mode):
            self._sent = True
            self.window.io_thread.run(self._load, self._loaded, self._failed)

    def on_hide_view(self) -> None:
        """The first of these screens is never collected (see `gc.freeze`), so it must not keep its match alive."""
        super().on_hide_view()
        self._onward = self._coming = None

    def usher(self, screen: Screen, chores: list[Action]) -> None:
        """One chore a frame. They need the window's thread, so `load` cannot do them."""
        self._coming = screen, chores

    def _loaded(self, onward: Action) -> None:
        self._onward = onward

    def _failed(self, error: GameError) -> None:
        def explain() -> None:
            self.back()
            self.window.alert(Dialog(self._failure, str(error)))

        self._onward = explain

    def compose(self, ui: Ui) -> None:
        self.heading(ui, "")
        panel = Box.around(*ui.stage.center, 720, 400)
        ui.panel(panel, 14)
        middle, moving = panel.center_x, self.window.decoration_time
        ui.caption(self._place, middle, panel.y + 40, align="center")
        ui.text("The warband is gathering", middle, panel.y + 74, 32, face=Face.SERIF, align="center")
        lawn = Box(panel.x + 120, panel.y + 108, panel.width - 240, 128)
        ui.rect(lawn, theme.FOREST, 10, fade_to=theme.MEADOW)
        for place, (kind, rate) in enumerate((("infantry", 8), ("cavalry", 12), ("infantry", 8))):
            name = f"{kind}/walk-7-{int(moving * rate + 2 * place) % sprites.WALK_FRAMES}"
            x = middle + 120 * (place - 1)
            ui.sprite(sprites.texture(name), sprites.anchors()[name], x, panel.y + 210, 0.56)
        track = Box(panel.x + 120, panel.y + 250, panel.width - 240, 8)
        ui.rect(track, theme.WELL, 4)
        sweep = (track.width - 120) * (1 - math.cos(2.2 * moving)) / 2
        ui.rect(Box(track.x + round(sweep), track.y, 120, 8), theme.VIOLET, 4)
        slow = self._mode is not None and self.window.compiling(self._mode) and self._seconds > 2
        status = "Compiling their minds for this computer. Only the first start takes this long."
        ui.text(
            status if slow else "Waking their minds…", middle, panel.y + 282, 14, theme.MUTED, align="center"
        )
        ui.rule(panel.x + 40, panel.y + 310, panel.width - 80)
        tip = _TIPS[(self._first_tip + int(self._seconds / _TIP_SECONDS)) % len(_TIPS)]
        ui.paragraph(tip, Box(panel.x + 110, panel.y + 332, panel.width - 220, 50), 17, align="center")


class LoadingScreen(WaitingScreen):
    """The wait for a new match. `choice` is the screen to which leaving it leads.

    With `after`, the match is the caller's affair: it keeps its seed, has no debrief, and is stored nowhere but
    at `saved_at`, from which it goes on if it was left.
    """

    def __init__(
        self, choice: Menu, lineup: Lineup, after: "After | None" = None, saved_at: Path | None = None
    ) -> None:
        assert (after is None) == (saved_at is None), "a hosted match needs both"
        seed = fresh_seed() if choice.window.seed is None else choice.window.seed

        def load() -> Action:
            from homeland_defense.ui.launch import match_flow  # the first import of a kernel

            if after and saved_at:
                return match_flow.hosted_battle(choice, lineup, after, saved_at)
            return match_flow.new_battle(choice, lineup.for_new_match(seed))

        super().__init__(
            choice, lineup.level.title, load, "The match cannot start", lambda: lineup.level.mode
        )


def continuing(back_to: Menu, unfinished: Path, title: str) -> WaitingScreen:
    def load() -> Action:
        from homeland_defense.ui.launch import match_flow

        return match_flow.continued_battle(back_to, unfinished)

    return WaitingScreen(
        back_to, title, load, "The match cannot be continued", partial(mode_of_replay, unfinished)
    )


def watching(back_to: Menu, replay: Callable[[], Path], title: str) -> WaitingScreen:
    """`replay` is called on the I/O thread, so it may have to fetch the file."""
    replay = cache(replay)

    def load() -> Action:
        from homeland_defense.ui.launch import match_flow

        return match_flow.viewer(back_to, replay())

    return WaitingScreen(
        back_to, title, load, "The replay cannot be watched", lambda: mode_of_replay(replay())
    )
