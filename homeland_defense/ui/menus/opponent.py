"""The choice of opponent, of its warband and of the difficulty."""

from functools import partial

from homeland_defense.content.level import Level
from homeland_defense.content.rules import Difficulty
from homeland_defense.play.lineup import (
    MOTTOS,
    MYSTERY,
    OPPONENTS,
    STANDINGS,
    Lineup,
    faction_name,
    opponent_title,
)
from homeland_defense.play.records import matches_on, stars_on
from homeland_defense.play.war import siege_lineup, with_perks
from homeland_defense.storage.brain_index import About, ListedBrain
from homeland_defense.storage.levels import CAMPAIGN
from homeland_defense.storage.matches import MatchResult
from homeland_defense.storage.progress import Progress, read_progress
from homeland_defense.storage.rivals import Rival
from homeland_defense.ui.brains.saved_brains import SavedBrains, summary
from homeland_defense.ui.kit import Box, Face, Ui, theme
from homeland_defense.ui.launch.saved_matches import start_or_continue
from homeland_defense.ui.menu_kit.menu import Menu
from homeland_defense.ui.menu_kit.widgets import ARROWHEADS, describe, emblem, tick
from homeland_defense.ui.menus.level_panel import compose_briefing, compose_record
from homeland_defense.ui.menus.rival_card import RivalCard
from homeland_defense.ui.shell.screen import Screen
from memas_core.config import Teaching

_MYSTERY_MOTTO = "One of the two, unnamed. Rate it and guess which, then see the answer."
_DIFFICULTIES = {
    Difficulty.RECRUITS: "Barely trained. They learn on your field.",
    Difficulty.VETERANS: "Fully trained. They read your towers.",
    Difficulty.WARLORDS: "Veterans who rehearse against your towers.",
}
_STANDARD, _RIVAL, _SAVED = _WARBANDS = ("Standard", "Rival", "Saved brain")


class OpponentScreen(Menu):
    takes_files = True

    def __init__(self, back_to: Screen, level: Level, brain: ListedBrain | None = None) -> None:
        super().__init__(back_to)
        self.level = level
        settings = self.window.settings
        # None is the mystery opponent.
        self._opponent = next((known for known in OPPONENTS if known.word == settings.opponent), None)
        self._difficulty = Difficulty.named(settings.difficulty)
        self._in_campaign = level.name in CAMPAIGN and brain is None
        rival = self._in_campaign and siege_lineup(level, settings, Progress()).rival
        self._warband, self._brain = _RIVAL if rival else _STANDARD, ""
        if brain and brain.about and brain.shipped:
            self._opponent = brain.about.opponent
        elif brain:
            self._warband, self._brain, self._opponent = _SAVED, brain.name, OPPONENTS[0]
        self._rivals = {
            opponent: RivalCard(self, Rival(opponent, level.mode), level.name in CAMPAIGN)
            for opponent in OPPONENTS
        }
        self._brains = SavedBrains(self)
        self._scores: list[MatchResult] = []
        self._stars, self._progress = 0, Progress()

    def on_show_view(self) -> None:
        self.fetch(partial(stars_on, self.level), partial(setattr, self, "_stars"))
        self.fetch(lambda: matches_on(self.level)[:5], partial(setattr, self, "_scores"))
        self.fetch(read_progress, partial(setattr, self, "_progress"))
        self._brains.read()
        for rival in self._rivals.values():
            rival.read()

    def on_update(self, delta_time: float) -> None:
        self._brains.watch(delta_time)

    def compose(self, ui: Ui) -> None:
        room = self.heading(ui, "Choose your opponent")
        lower = compose_briefing(ui, room._replace(width=410), self.level, self.gallery)
        compose_record(ui, lower, self.level, self._stars, self._scores)
        panel = Box(room.x + 426, room.y, room.width - 426, room.height)
        ui.panel(panel)
        inner = panel.inset(24)
        self._opponents(ui, Box(inner.x, inner.y + 22, inner.width, 132))
        self._difficulties(ui, Box(inner.x, inner.y + 198, inner.width, 96))
        self._warbands(ui, Box(inner.x, inner.y + 338, inner.width, 150))
        ready = self._warband != _SAVED or self._saved() is not None
        battle = Box(inner.right - 260, inner.bottom - 56, 260, 56)
        ui.button(
            "To battle", battle, self._begin, "primary", icon="play", size=21, enabled=ready, default=True
        )
        fairness = (
            "Every warband has the same speed, armour and numbers. They differ only in what they have learned, "
            "such as “avoid arrows”, and in whom they copy."
        )
        ui.paragraph(fairness, Box(inner.x, battle.y, 450, 60), 14, theme.MUTED)

    def _opponents(self, ui: Ui, row: Box) -> None:
        ui.caption("Opponent", row.x, row.y - 17)
        saved = self._saved()
        current = saved[1].opponent if saved else self._opponent
        for opponent, card in zip((*OPPONENTS, None), row.columns(len(OPPONENTS) + 1, 14), strict=True):
            title = MYSTERY if opponent is None else opponent_title(opponent)
            ui.card(title, card, partial(self._pick_opponent, opponent), selected=opponent == current)
            emblem(ui, None if opponent is None else opponent.word, Box(card.x + 14, card.y + 10, 40, 46))
            name = title if opponent is None else faction_name(opponent)
            ui.text(name, card.x + 64, card.y + 26, 21, face=Face.SERIF)
            ui.text(
                "Which is it?" if opponent is None else f"{title}: {STANDINGS[opponent]}",
                card.x + 64,
                card.y + 47,
                13,
                theme.MUTED,
                Face.BOLD,
                max_width=card.width - 70,
            )
            motto = _MYSTERY_MOTTO if opponent is None else MOTTOS[opponent]
            ui.paragraph(motto, Box(card.x + 16, card.y + 62, card.width - 26, 60), 14, theme.VIOLET)
            tick(ui, card, opponent == current)

    def _difficulties(self, ui: Ui, row: Box) -> None:
        ui.caption("Difficulty", row.x, row.y - 17)
        for (difficulty, line), card in zip(_DIFFICULTIES.items(), row.columns(3, 14), strict=True):
            title, chosen = difficulty.word.capitalize(), difficulty == self._difficulty
            ui.card(title, card, partial(self._pick_difficulty, difficulty), selected=chosen)
            end = ui.text(title, card.x + 16, card.y + 25, 20, face=Face.SERIF)
            for rank in range(difficulty + 1):
                ui.icon("up", end + 16, card.y + 25 + 6 * rank - 3 * difficulty, 14, theme.ROSE)
            ui.paragraph(line, Box(card.x + 16, card.y + 44, card.width - 50, 42), 14, theme.MUTED)
            tick(ui, card, chosen)

    def _warbands(self, ui: Ui, box: Box) -> None:
        ui.caption("Warband", box.x, box.y - 17)
        tabs, named = box._replace(height=40), self._opponent is not None
        ui.segmented(tabs, _WARBANDS, _WARBANDS.index(self._warband), self._pick_warband, 15, enabled=named)
        detail = Box(box.x, box.y + 50, box.width, 88)
        ui.rect(detail, theme.CARD, 8)
        if self._opponent is None:
            hidden = "Their minds stay hidden during the match, so you judge them by what they do."
            describe(ui, detail, "One of the two standard warbands", hidden)
        elif self._warband == _RIVAL:
            self._rivals[self._opponent].compose(ui, detail)
        elif self._warband == _STANDARD:
            forgets = "It learns during the match and forgets afterwards, so every match starts afresh."
            describe(ui, detail, f"The warband of the {faction_name(self._opponent)}", forgets)
        elif saved := self._saved():
            describe(ui, detail._replace(width=detail.width - 110), saved[0], summary(saved[1]))
            for label, way in (("Previous brain", -1), ("Next brain", 1)):
                button = Box(detail.right - 90 + 26 * way, detail.center_y - 22, 44, 44)
                step = partial(self._step_brain, way)
                ui.button(label, button, step, text="", icon=ARROWHEADS[way], enabled=len(self._own()) > 1)
        else:
            describe(
                ui,
                detail,
                f"No saved {self.level.mode.word} brains yet",
                "Train one in the Barracks, or with the train command.",
            )

    def _own(self) -> dict[str, About]:
        own = (brain for brain in self._brains.brains if not brain.shipped)
        return {
            brain.name: brain.about for brain in own if brain.about and brain.about.mode == self.level.mode
        }

    def _saved(self) -> tuple[str, About] | None:
        """The saved brain to be fielded, if one is."""
        own = self._own()
        if self._warband != _SAVED or not own:
            return None
        name = self._brain if self._brain in own else next(iter(own))
        return name, own[name]

    def _step_brain(self, way: int) -> None:
        if saved := self._saved():
            names = list(self._own())
            self._brain = names[(names.index(saved[0]) + way) % len(names)]

    def _pick_opponent(self, opponent: Teaching | None) -> None:
        self._opponent = opponent
        if opponent is None or ((saved := self._saved()) and saved[1].opponent != opponent):
            self._warband = _STANDARD

    def _pick_warband(self, index: int) -> None:
        """A rival begins as Veterans, so it and Recruits rule each other out."""
        self._warband = _WARBANDS[index]
        if self._warband == _RIVAL:
            self._difficulty = max(self._difficulty, Difficulty.VETERANS)

    def _pick_difficulty(self, difficulty: Difficulty) -> None:
        self._difficulty = difficulty
        if difficulty == Difficulty.RECRUITS and self._warband == _RIVAL:
            self._warband = _STANDARD

    def _begin(self) -> None:
        settings, saved, rival = self.window.settings, self._saved(), self._warband == _RIVAL
        word = MYSTERY.lower() if self._opponent is None else self._opponent.word
        settings.opponent, settings.difficulty = word, self._difficulty.word  # type: ignore[assignment]
        if self._in_campaign and not saved and self._opponent is not None:
            settings.campaign_rival = rival
        self.window.save_settings()
        level, difficulty = with_perks(self.level, settings, self._progress), self._difficulty
        if saved:
            lineup = Lineup(level, saved[1].opponent, saved[0], difficulty=difficulty)
        elif self._opponent is None:
            lineup = Lineup(level, difficulty=difficulty, alias=MYSTERY)
        else:
            lineup = Lineup(level, self._opponent, rival=rival, difficulty=difficulty)
        start_or_continue(self, lineup)
