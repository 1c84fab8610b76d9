"""The result of a match, and its debrief."""

import math
from functools import cache, partial
from typing import Any

from homeland_defense.content.rules import Mode
from homeland_defense.match.match import Match
from homeland_defense.play.challenge import challenge_line, code_of, score_of
from homeland_defense.replay import replays
from homeland_defense.sim.state.events import Happening
from homeland_defense.storage.levels import CAMPAIGN
from homeland_defense.storage.matches import MatchResult, best_scores
from homeland_defense.ui import sprites
from homeland_defense.ui.debrief.learned import Learned
from homeland_defense.ui.debrief.routes import Routes
from homeland_defense.ui.debrief.teachers import Teachers
from homeland_defense.ui.debrief.timeline import Timeline
from homeland_defense.ui.field import looks
from homeland_defense.ui.field.view import house_damage
from homeland_defense.ui.kit import Action, Box, Face, Ui, text_width, theme
from homeland_defense.ui.menu_kit.menu import Menu
from homeland_defense.ui.menu_kit.widgets import figure
from homeland_defense.ui.shell.screen import Screen
from homeland_defense.ui.words import WORDS, clock, star_terms, warband_title

_FANFARE_SECONDS, _STAR_SECONDS = 0.1, 0.55


class ResultScreen(Menu):
    takes_files = True
    puts_off_collecting = True

    def __init__(self, onward: Screen, match: Match, result: MatchResult, again: Action) -> None:
        super().__init__(onward)
        self._level, self._result, self._again = match.level, result, again
        self._words, self._escort, self._safe = (
            WORDS[match.level.mode],
            match.level.mode == Mode.ESCORT,
            match.safe,
        )
        log, success = match.log, Happening.CAUGHT if self._escort else Happening.ENTERED
        self._successes = {kind: (log.count(kind, success), log.count(kind)) for kind in match.level.kinds}
        self._seconds_left = math.ceil(match.seconds_left)
        self._scope = f"from wave {log.first_wave + 1} on" if log.first_wave else ""
        makers = {
            "What they learned": Learned,
            "Routes": Routes,
            self._words.losses: Timeline,
            "Who taught whom": Teachers,
        }
        # Each is made when it is first shown, so that no frame waits for them all.
        self._pages = {title: cache(partial(maker, match)) for title, maker in makers.items()}
        self._drawn = False  # new lettering is slow, so the outcome has the first frame to itself
        self._next: tuple[str, Action] | None = None
        self._page, self._seconds, self._stars_shown, self._best = 0, 0.0, 0, 0
        self.fetch(partial(best_scores, result.level, 2), self._compare)

    def offer_next(self, title: str, start: Action) -> None:
        """Make going on to another level the main button."""
        self._next, self.controls.focus = (title, start), None

    @property
    def _shown(self) -> Any:
        return list(self._pages.values())[self._page]()

    def _compare(self, scores: list[MatchResult]) -> None:
        self._best = max((score.felled for score in scores if score.id != self._result.id), default=0)

    @property
    def _cheered(self) -> bool:
        return self._result.won or (self._level.endless and self._result.felled > self._best)

    @property
    def music(self) -> str | None:  # type: ignore[override]
        return "menu" if self._seconds > 3 else None

    def on_update(self, delta_time: float) -> None:
        if self._seconds <= _FANFARE_SECONDS < self._seconds + delta_time:
            self.window.audio.play("victory" if self._cheered else "defeat")
        self._seconds += delta_time
        if self._stars_shown < min(self._result.stars, int(self._seconds / _STAR_SECONDS)):
            self._stars_shown += 1
            self.window.audio.play("star")

    def on_draw(self) -> None:
        if (
            not self._drawn
        ):  # the match may have left so little room for pictures that a later frame would start over
            self.window.ui.forget()
        if self._drawn and isinstance(self._shown, Learned | Routes):
            self._shown.paint(self.window.ui)
        super().on_draw()
        self._drawn = True

    def compose(self, ui: Ui) -> None:
        room = ui.stage.inset(28, 24)
        self._outcome(ui, room._replace(width=316))
        panel = Box(room.x + 330, room.y, room.width - 330, room.height)
        ui.panel(panel)
        if not self._drawn:
            return
        inner = panel.inset(22)
        scope = "" if isinstance(self._shown, Timeline) else self._scope
        ui.text("Debrief", inner.x, inner.y + (10 if scope else 19), 26, face=Face.SERIF)
        ui.text(scope, inner.x, inner.y + 34, 13, theme.MUTED)
        tabs = Box(inner.right - 660, inner.y, 660, 40)
        ui.segmented(tabs, list(self._pages), self._page, lambda page: setattr(self, "_page", page), 15)
        self._shown.compose(ui, Box(inner.x, inner.y + 60, inner.width, inner.height - 60))

    def _outcome(self, ui: Ui, panel: Box) -> None:
        result, level, middle = self._result, self._level, panel.center_x
        ui.panel(panel)
        glow = theme.faded(theme.AMBER if self._cheered else theme.CRIMSON, 0.2)
        ui.rect(Box.around(middle, panel.y + 96, 130, 90), glow, 45, blur=70)
        damage = house_damage(level, result.intruders)
        ui.image(sprites.texture(f"house/{damage}"), Box.around(middle + 8, panel.y + 90, 220, 140))
        verdict = "Victory" if result.won else "New best" if self._cheered else self._words.defeat
        ui.text(verdict, middle, panel.y + 190, 38, face=Face.SERIF, align="center")
        versus = f"{level.title} · {warband_title(result.opponent, result.brain, result.difficulty)}"
        ui.text(
            versus,
            middle,
            panel.y + 226,
            14 if len(versus) < 42 else 12,
            theme.MUTED,
            align="center",
            max_width=panel.width - 24,
        )
        if level.endless or code_of(result.level):
            score = score_of(result) if code_of(result.level) else result.felled
            ui.text(f"{score:,}", middle, panel.y + 272, 44, theme.AMBER, Face.HEAVY, "center")
        else:
            ui.stars(middle, panel.y + 270, 50, self._stars_shown)
        ui.text(self._goal(), middle, panel.y + 313, 14, theme.MUTED, align="center")

        inner = panel.inset(22)
        ui.rule(inner.x, panel.y + 336, inner.width)
        figure(ui, self._words.losses, f"{result.intruders} / {level.intruders}", inner.x, panel.y + 360, 112)
        figure(ui, "Felled", f"{result.felled:,}", inner.x + 120, panel.y + 360)
        kept = ("Safe", str(self._safe)) if self._escort else ("Held for", clock(result.seconds))
        figure(ui, *kept, inner.x + 202, panel.y + 360)
        self._kinds(ui, Box(inner.x, panel.y + 414, inner.width, 116))
        onward = Box(inner.x, inner.bottom - 106, inner.width, 52)
        lower = Box(inner.x, inner.bottom - 42, inner.width, 42)
        if result.level in CAMPAIGN and not result.won and not result.blind:
            ui.button("Play again", onward, self._again, "primary", text="Try again", size=19, default=True)
            leave, watch = lower.columns(2, 10)
            ui.button("Continue", leave, self.back, text="Leave", size=15)
        elif self._next:
            title, start = self._next
            ui.button("Next siege", onward, start, "primary", text=f"Next: {title}", size=17, default=True)
            leave, again, watch = lower.columns(3, 6)
            ui.button("Continue", leave, self.back, text="Leave", size=14)
            ui.button("Play again", again, self._again, size=14)
        else:
            ui.button("Continue", onward, self.back, "primary", size=19, default=True)
            again, watch = lower.columns(2, 10)
            ui.button("Play again", again, self._again, icon="undo", size=15)
        replay = partial(replays.path_of, result.id)
        ui.button("Watch", watch, self.opener("watch replay", replay, level.title), icon="play", size=15)

    def _kinds(self, ui: Ui, box: Box) -> None:
        """How often each kind succeeded. Past five kinds there is no room for their names."""
        count = len(self._successes)
        named = count <= 5
        cells = box.grid(max(2, count), 1 if named else 2, 2)
        for (kind, (won, raids)), cell in zip(self._successes.items(), cells, strict=False):
            side = min(44, cell.height)
            left, y = cell.x + side + 8, cell.center_y - side / 5
            ui.image(looks.icon(kind), Box.around(cell.x + side / 2, cell.center_y, side, side))
            tally = f"{won} of {raids} {self._words.success}" if named else f"{won} of {raids}"
            if named:
                room = cell.right - left - text_width(tally, 13) - 6
                ui.text(kind.body.title, left, y, 14, face=Face.BOLD, max_width=room)
            ui.text(tally, cell.right, y, 13, theme.MUTED, align="right")
            bar = Box(left, y + 5 + side / 5, cell.right - left, round(side / 5.5))
            ui.bar(bar, won / max(raids, 1), theme.CRIMSON)

    def _goal(self) -> str:
        stars = self._result.stars
        if challenge := challenge_line(self._result):
            return challenge
        if self._level.endless:
            return f"Your best before this was {self._best:,}" if self._best else "Your first score here"
        if stars == 0 and not self._escort:
            return f"{clock(self._seconds_left)} short of victory"
        if stars == 3:
            return "Every star won"
        return f"Next star: {star_terms(self._level, stars + 1)}"
