"""The saved brains: inspect, field, rename, delete and train them."""

from functools import partial
from pathlib import Path

from homeland_defense.play.lineup import faction_name, opponent_title
from homeland_defense.storage import brain_index
from homeland_defense.storage.brain_index import About, ListedBrain
from homeland_defense.storage.folders import OWN
from homeland_defense.ui.brains.learning_curve import compose_curve, labelled
from homeland_defense.ui.brains.raider_list import RaiderList
from homeland_defense.ui.brains.saved_brains import SavedBrains, summary
from homeland_defense.ui.kit import Box, Choice, Dialog, Face, Ui, theme
from homeland_defense.ui.menu_kit.menu import Menu
from homeland_defense.ui.menu_kit.widgets import Pager, emblem, figure
from homeland_defense.ui.shell.screen import Screen


class BarracksScreen(Menu):
    takes_files = True

    def __init__(self, back_to: Screen) -> None:
        super().__init__(back_to)
        self._brains, self._pager = SavedBrains(self), Pager(6)
        self._chosen: Path | None = None
        self._page, self._raiders = 0, RaiderList()

    def on_show_view(self) -> None:
        if not self._brains.brains:
            self.show_brain(brain_index.SHIPPED[0])

    def on_update(self, delta_time: float) -> None:
        self._brains.watch(delta_time)
        if self._page and self._brain.about and not self.window.compiling(self._brain.about.mode):
            self._raiders.follow(self._brain)

    @property
    def _brain(self) -> ListedBrain:
        brains = self._brains.brains
        return next((brain for brain in brains if brain.path == self._chosen), brains[0])

    def show_brain(self, name: str) -> None:
        def turn_to_it() -> None:
            if brain := self._brains.find(name):
                self._chosen = brain.path
                self._pager.turn_to(self._brains.brains.index(brain))
                if self.dialog is None:
                    self.controls.focus = None  # so that it falls on that brain

        self._brains.read(turn_to_it)

    def compose(self, ui: Ui) -> None:
        room = self.heading(
            ui,
            "Barracks",
            "A brain is a saved warband: its raiders and their memes, the small lessons that they have learned.",
        )
        if not self._brains.brains:
            return
        chosen = self._brain
        self._list(ui, room._replace(width=400), chosen)
        self._detail(ui, Box(room.x + 416, room.y, room.width - 416, room.height), chosen)

    def _list(self, ui: Ui, panel: Box, chosen: ListedBrain) -> None:
        ui.panel(panel)
        inner = panel.inset(16)
        ui.caption(f"Brains: {len(self._brains.brains)}", inner.x + 4, inner.y + 13)
        shown = self._pager.compose(ui, self._brains.brains, Box(inner.right - 150, inner.y - 2, 150, 28))
        for row, brain in enumerate(shown):
            card = Box(inner.x, inner.y + 36 + 68 * row, inner.width, 60)
            label = brain.name if brain.shipped else brain.path.name
            pick = partial(setattr, self, "_chosen", brain.path)
            ui.card(label, card, pick, selected=brain is chosen, default=brain is chosen)
            _emblem(ui, brain, Box(card.x + 12, card.y + 10, 36, 40))
            ui.text(brain.name, card.x + 60, card.y + 21, 17, face=Face.BOLD, max_width=card.width - 140)
            line, ink = (summary(brain.about), theme.MUTED) if brain.about else ("Cannot be read", theme.ROSE)
            ui.text(line, card.x + 60, card.y + 42, 13, ink, max_width=card.width - 70)
            if brain.shipped:
                ui.caption("shipped", card.right - 12, card.y + 20, align="right")
        new, own = Box(inner.x, inner.bottom - 110, inner.width, 110).rows(2, 10)
        ui.button("Train a new brain", new, self.opener("training", self.show_brain), icon="spark", size=17)
        against_me = self.opener("training", self.show_brain, None, True)
        ui.button("Train against my matches", own, against_me, icon="keep", size=17)

    def _detail(self, ui: Ui, panel: Box, brain: ListedBrain) -> None:
        ui.panel(panel)
        inner = panel.inset(26, 16)
        _emblem(ui, brain, Box(inner.x, inner.y + 8, 54, 62))
        ui.text(brain.name, inner.x + 70, inner.y + 27, 28, face=Face.SERIF, max_width=inner.width - 330)
        if about := brain.about:
            ui.text(_history(about), inner.x + 70, inner.y + 57, 14, theme.MUTED, max_width=inner.width - 70)
            facts = {
                opponent_title(about.opponent): faction_name(about.opponent),
                "Raiders": f"{about.raiders:,}",
                "Trials": f"{about.trials:,}",
                "Memes": f"{about.memes:,}",
                "Memes a raider": f"{about.memes // about.raiders:,}",
            }
            for (caption, value), cell in zip(facts.items(), inner.columns(len(facts)), strict=True):
                figure(ui, caption, value, cell.x, inner.y + 102, cell.width - 8)
            ui.rule(inner.x, inner.y + 152, inner.width)
            tabs = Box(inner.right - 240, inner.y + 2, 240, 36)
            ui.segmented(tabs, ("Learning", "Raiders"), self._page, partial(setattr, self, "_page"))
            page = Box(inner.x, inner.y + 172, inner.width, 330)
            if not self._page:
                compose_curve(ui, page, labelled(about), about.trials, about.mode)
            else:
                self._raiders.compose(ui, page)
        else:
            ui.paragraph(brain.error, Box(inner.x, inner.y + 96, inner.width, 300), 16, theme.ROSE)
        field, further, fears, rename, delete = Box(inner.x, inner.bottom - 50, inner.width, 50).columns(
            5, 10
        )
        readable, own = about is not None, not brain.shipped
        ui.button("Field it", field, self.opener("levels", brain), "primary", icon="play", enabled=readable)
        ui.button("Train further", further, self.opener("training", self.show_brain, brain), enabled=readable)
        ui.button("What it fears", fears, self.opener("dossier", brain.path, brain.name), enabled=readable)
        ui.button("Rename", rename, partial(self._ask_name, brain.name, brain.name), enabled=own)
        ui.button("Delete", delete, partial(self._ask_to_delete, brain.name), enabled=own)

    def _ask_name(self, name: str, typed: str, message: str = "Type its new name.") -> None:
        def rename() -> None:
            new_name = (dialog.entry or "").strip()
            self.window.io_thread.run(
                partial(brain_index.rename_brain, name, new_name),
                lambda _: self.show_brain(new_name),
                lambda error: self._ask_name(name, new_name, str(error)),
            )

        choices = Choice("Save name", rename, "primary"), Choice("Cancel")
        self.ask(dialog := Dialog(f"Rename {name}", message, choices, typed))

    def _ask_to_delete(self, name: str) -> None:
        def delete() -> None:
            self.in_background(partial(brain_index.delete_brain, name), failure="It was not deleted")
            self._brains.read()

        choices = (Choice("Keep it"), Choice("Delete it", delete, "danger"))
        self.ask(Dialog(f"Delete {name}?", "Its file is removed, and cannot be brought back.", choices))


def _history(about: About) -> str:
    named = {"all": "every scripted defender", "replays": "recorded play"}
    against = named.get(about.defender, f"the scripted defender {about.defender}")
    return f"Last trained on {about.level.removeprefix(OWN)}, against {against}, with seed {about.seed}."


def _emblem(ui: Ui, brain: ListedBrain, box: Box) -> None:
    if brain.about:
        emblem(ui, brain.about.opponent.word, box)
    else:
        ui.crest(*box.center, box.height, theme.RULE, "warning")
