"""The choice of opponent, of its warband and of the difficulty."""

from contextlib import suppress
from functools import partial

from homeland_defense.errors import GameError
from homeland_defense.sim.level import Level
from homeland_defense.sim.rules import Difficulty
from homeland_defense.storage.barracks import About, ListedBrain
from homeland_defense.storage.matches import MatchResult, best_scores
from homeland_defense.storage.rivals import Rival
from homeland_defense.training.lineup import OPPONENTS, Lineup, opponent_title
from homeland_defense.ui import sprites
from homeland_defense.ui.kit import Action, Box, Choice, Dialog, Face, Screen, Ui, theme
from homeland_defense.ui.screens.briefing import compose_briefing
from homeland_defense.ui.screens.loading import LoadingScreen
from homeland_defense.ui.screens.menu import ARROWHEADS, Menu, counted, tick
from homeland_defense.ui.screens.shelf import Shelf, summary
from memas_core.config import Teaching

MOTTOS = {
    Teaching.MEMAS_E: "Each raider learns from a comrade who does well and is like itself.",
    Teaching.MEMAS_C: "Every raider learns from the one who does best, rider or not.",
}
_DIFFICULTIES = {
    Difficulty.RECRUITS: "Barely trained. They learn on your field.",
    Difficulty.VETERANS: "Fully trained. They read your towers.",
    Difficulty.WARLORDS: "Veterans who rehearse against your towers.",
}
_STANDARD, _RIVAL, _SAVED = _WARBANDS = ("Standard", "Rival", "Saved brain")


class OpponentScreen(Menu):
    def __init__(self, back_to: Screen, level: Level, brain: ListedBrain | None = None) -> None:
        super().__init__(back_to)
        self.level = level
        settings = self.window.settings
        self._opponent = Teaching.named(settings.opponent)
        self._difficulty = Difficulty.named(settings.difficulty)
        self._warband, self._brain = _STANDARD, ""
        if brain and brain.about and brain.shipped:
            self._opponent = brain.about.opponent
        elif brain:
            self._warband, self._brain = _SAVED, brain.name
        self._shelf = Shelf()
        self._scores: list[MatchResult] = []

    def on_show_view(self) -> None:
        self._stars = self.stars_won().get(self.level.name, 0)
        with suppress(GameError):  # reading the stars has just reported it
            self._scores = best_scores(self.level.name)
        self._shelf.read()
        self._read_rival()

    def on_update(self, delta_time: float) -> None:
        self._shelf.watch(delta_time)

    def compose(self, ui: Ui) -> None:
        room = self.heading(ui, "Choose your opponent")
        compose_briefing(ui, room._replace(width=410), self.level, self.gallery, self._stars, self._scores)
        panel = Box(room.x + 426, room.y, room.width - 426, room.height)
        ui.panel(panel)
        inner = panel.inset(24)
        self._opponents(ui, Box(inner.x, inner.y + 22, inner.width, 116))
        self._difficulties(ui, Box(inner.x, inner.y + 186, inner.width, 96))
        self._warbands(ui, Box(inner.x, inner.y + 330, inner.width, 150))
        ready = self._warband != _SAVED or self._saved() is not None
        battle = Box(inner.right - 260, inner.bottom - 56, 260, 56)
        ui.button(
            "To battle", battle, self._begin, "primary", icon="play", size=21, enabled=ready, default=True
        )
        fairness = "Every warband has the same speed, armour and numbers. They differ only in what they know."
        ui.paragraph(fairness, Box(inner.x, battle.y + 9, 400, 44), 14, theme.MUTED)

    def _opponents(self, ui: Ui, row: Box) -> None:
        ui.caption("Opponent", row.x, row.y - 17)
        saved = self._saved()
        current = saved[1].opponent if saved else self._opponent
        for opponent, card in zip(OPPONENTS, row.columns(len(OPPONENTS), 14), strict=True):
            title = opponent_title(opponent)
            ui.card(title, card, partial(self._pick_opponent, opponent), selected=opponent == current)
            ui.image(sprites.texture(f"emblem/{opponent.word}"), Box(card.x + 16, card.y + 20, 66, 76))
            ui.text(title, card.x + 98, card.y + 32, 24, face=Face.HEAVY)
            ui.paragraph(
                MOTTOS[opponent], Box(card.x + 98, card.y + 54, card.width - 110, 62), 15, theme.VIOLET
            )
            tick(ui, card, opponent == current)

    def _difficulties(self, ui: Ui, row: Box) -> None:
        ui.caption("Difficulty", row.x, row.y - 17)
        if self._warband == _RIVAL:
            ui.rect(row, theme.WELL, 8)
            ui.text(
                "A rival starts as recruits, and is as seasoned as you have made it.",
                *row.center,
                15,
                theme.MUTED,
                align="center",
            )
            return
        for (difficulty, line), card in zip(_DIFFICULTIES.items(), row.columns(3, 14), strict=True):
            title, chosen = difficulty.word.capitalize(), difficulty == self._difficulty
            ui.card(title, card, partial(setattr, self, "_difficulty", difficulty), selected=chosen)
            end = ui.text(title, card.x + 16, card.y + 25, 20, face=Face.SERIF)
            for rank in range(difficulty + 1):
                ui.icon("up", end + 16, card.y + 25 + 6 * rank - 3 * difficulty, 14, theme.ROSE)
            ui.paragraph(line, Box(card.x + 16, card.y + 44, card.width - 50, 42), 14, theme.MUTED)
            tick(ui, card, chosen)

    def _warbands(self, ui: Ui, box: Box) -> None:
        ui.caption("Warband", box.x, box.y - 17)
        ui.segmented(
            box._replace(height=40), _WARBANDS, _WARBANDS.index(self._warband), self._pick_warband, 15
        )
        detail = Box(box.x, box.y + 50, box.width, 96)
        ui.rect(detail, theme.CARD, 8)
        if self._warband == _RIVAL:
            self._rival_detail(ui, detail)
        elif self._warband == _STANDARD:
            title = f"The {opponent_title(self._opponent)} warband"
            _describe(
                ui,
                detail,
                title,
                "It learns during the match and forgets afterwards, so every siege starts afresh.",
            )
        elif saved := self._saved():
            _describe(ui, detail._replace(width=detail.width - 110), saved[0], summary(saved[1]))
            for label, way in (("Previous brain", -1), ("Next brain", 1)):
                button = Box(detail.right - 90 + 26 * way, detail.center_y - 22, 44, 44)
                step = partial(self._step_brain, way)
                ui.button(label, button, step, text="", icon=ARROWHEADS[way], enabled=len(self._own()) > 1)
        else:
            _describe(
                ui, detail, "No saved brains yet", "Train one in the Barracks, or with the train command."
            )

    def _rival_detail(self, ui: Ui, box: Box) -> None:
        title = f"Your {opponent_title(self._opponent)} rival"
        _describe(ui, box._replace(width=box.width - 290), title, self._rival_status)
        ui.toggle("Frozen", Box(box.right - 284, box.center_y - 20, 160, 40), self._frozen, self._freeze)
        forget = Choice("Reset it", self._reset_rival, "danger")
        warning = Dialog(
            f"Reset your {title[5:]}?",
            "All that it has learned from you is lost for good.",
            (Choice("Keep it"), forget),
        )
        reset = Box(box.right - 108, box.center_y - 20, 92, 40)
        ui.button("Reset", reset, partial(self.ask, warning), size=15, enabled=self._rival_saved)

    def _own(self) -> dict[str, About]:
        return {brain.name: brain.about for brain in self._shelf.brains if brain.about and not brain.shipped}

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

    def _pick_opponent(self, opponent: Teaching) -> None:
        self._opponent = opponent
        if (saved := self._saved()) and saved[1].opponent != opponent:
            self._warband = _STANDARD
        self._read_rival()

    def _pick_warband(self, index: int) -> None:
        self._warband = _WARBANDS[index]

    def _read_rival(self) -> None:
        rival = Rival(self._opponent)
        self._frozen, self._rival_saved = rival.frozen, rival.path.exists()
        try:
            about = rival.about
        except GameError:
            self._rival_status = "Its file cannot be read. Reset it to start again."
            return
        past = (
            f"It remembers {counted(about.matches, 'match', 'matches')}"
            if about
            else "It has yet to meet you"
        )
        future = (
            "While frozen, it forgets each new match."
            if self._frozen
            else "It keeps what each match teaches it."
        )
        self._rival_status = f"{past}. {future}"

    def _freeze(self, frozen: bool) -> None:
        self._change_rival(partial(Rival(self._opponent).freeze, frozen))

    def _reset_rival(self) -> None:
        self._change_rival(Rival(self._opponent).reset)

    def _change_rival(self, change: Action) -> None:
        def change_and_read() -> None:
            change()
            self._read_rival()

        self.attempt(change_and_read, "The rival is unchanged")

    def _begin(self) -> None:
        settings, saved, rival = self.window.settings, self._saved(), self._warband == _RIVAL
        settings.opponent, settings.difficulty = self._opponent.word, self._difficulty.word  # type: ignore[assignment]
        self.window.save_settings()
        opponent, brain = (saved[1].opponent, saved[0]) if saved else (self._opponent, None)
        difficulty = Difficulty.VETERANS if rival else self._difficulty
        self.go(LoadingScreen(self, Lineup(self.level, opponent, brain, rival, difficulty)))


def _describe(ui: Ui, box: Box, title: str, line: str) -> None:
    ui.text(title, box.x + 18, box.y + 27, 20, face=Face.SERIF, max_width=box.width - 36)
    ui.paragraph(line, Box(box.x + 18, box.y + 45, box.width - 36, 42), 15, theme.MUTED)
