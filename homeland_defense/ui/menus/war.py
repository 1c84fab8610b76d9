"""The campaign's screen: the map of the war, and the briefing for the chosen siege."""

from functools import partial

from homeland_defense.content.level import Level
from homeland_defense.content.rules import Difficulty, Mode
from homeland_defense.content.twist import perks
from homeland_defense.play import war
from homeland_defense.play.lineup import MOTTOS, OPPONENTS, STANDINGS, faction_name
from homeland_defense.storage import levels
from homeland_defense.storage.progress import Progress, read_progress
from homeland_defense.ui import sprites
from homeland_defense.ui.field import looks
from homeland_defense.ui.kit import Box, Face, Ui, theme
from homeland_defense.ui.launch.saved_matches import start_or_continue
from homeland_defense.ui.menu_kit.menu import Menu
from homeland_defense.ui.menu_kit.widgets import emblem, star_count
from homeland_defense.ui.menus import war_map
from homeland_defense.ui.shell.screen import Screen
from homeland_defense.ui.words import star_terms
from memas_core.config import Teaching


def _read_levels() -> dict[str, Level]:
    names = *levels.CAMPAIGN, *(name for name, _ in war_map.WAYSIDE.values())
    return {name: levels.shipped(name) for name in names}


class WarScreen(Menu):
    takes_files = True
    receives_results = True
    backdrop = staticmethod(war_map.picture)

    def __init__(self, back_to: Screen, siege: str | None = None, progress: Progress | None = None) -> None:
        """Opened from the map itself, as after a won siege, it takes that map's place."""
        super().__init__(back_to.back_to if isinstance(back_to, WarScreen) else back_to)
        self._levels: dict[str, Level] = {}  # empty until they have been read
        self._novelties: dict[str, list[war.Novelty]] = {}
        self._progress = progress or Progress()
        self._chosen = siege or levels.CAMPAIGN[0]
        self._captains: dict[str, str] = {}

    def on_show_view(self) -> None:
        if not self._levels:
            self.fetch(_read_levels, self._lay_out)
        self.fetch(read_progress, self._advance)
        self._find_captains()

    def _lay_out(self, shipped: dict[str, Level]) -> None:
        self._levels, self.controls.focus = shipped, None
        sieges = [shipped[name] for name in levels.CAMPAIGN]
        self._novelties = {level.name: war.novelties(level, sieges[:n]) for n, level in enumerate(sieges)}

    def _advance(self, progress: Progress) -> None:
        if progress.front != self._progress.front:
            self._chosen = progress.front
        self._progress = progress

    def _find_captains(self) -> None:
        """A mystery's captains would give it away, and Recruits have others than the warband's file."""
        self._captains, settings = {}, self.window.settings
        if settings.opponent != "mystery" and settings.difficulty != Difficulty.RECRUITS.word:
            find = partial(war.captains_of, Teaching.named(settings.opponent), settings.campaign_rival)
            self.fetch(find, partial(setattr, self, "_captains"))

    def compose(self, ui: Ui) -> None:
        self._top_bar(ui, Box(ui.stage.x + 16, ui.stage.y + 12, 930, 56))
        if not self._levels:
            return
        war_map.name_lands(ui)
        progress, icons = self._progress, dict(war_map.WAYSIDE.values())
        for name, place in war_map.places(ui.stage).items():
            level = self._levels[name]
            if name in icons:
                war_map.signpost(ui, level.title, place, self.opener("opponent", level), icons[name])
            else:
                state = progress.stars_on(name), progress.is_open(name), name == self._chosen
                war_map.flag(ui, level.title, place, partial(self._choose_siege, name), *state)
        panel = Box(ui.stage.x, ui.stage.bottom - 136, ui.stage.width, 136)
        ui.panel(panel, 0)
        self._story(ui, Box(panel.x + 10, panel.y + 10, 574, 116))
        self._news(ui, Box(panel.x + 594, panel.y + 10, 350, 116))
        self._enemy(ui, Box(panel.right - 324, panel.y + 12, 312, 112))

    def _top_bar(self, ui: Ui, bar: Box) -> None:
        ui.panel(bar)
        ui.button("Back", Box(bar.x + 8, bar.y + 8, 92, 40), self.back, icon="left", size=15)
        ui.text("The War", bar.x + 116, bar.center_y, 28, face=Face.SERIF)
        star_count(ui, bar.x + 336, bar.center_y, self._progress, levels.CAMPAIGN)
        held = war.held_perks(self.window.settings, self._progress)
        spare = war.spare_stars(held, self._progress)
        affordable = any(perk.stars <= spare for name, perk in perks().items() if name not in held)
        spend, *others = Box(bar.x + 356, bar.y + 8, bar.width - 364, 40).columns(4, 8)
        ui.button("Perks", spend, self.opener("perks"), "primary" if affordable else "plain", icon="star")
        ui.button("Challenge", others[0], self.opener("challenge"), icon="crown")
        ui.button("Escort", others[1], self.opener("levels", None, Mode.ESCORT), icon="shield")
        ui.button("All levels", others[2], self.opener("levels"), icon="menu")

    def _story(self, ui: Ui, box: Box) -> None:
        level, number = self._levels[self._chosen], levels.CAMPAIGN.index(self._chosen)
        is_open = self._progress.is_open(level.name)
        self.gallery.show(ui, level, box._replace(width=176), dimmed=not is_open)
        x, width = box.x + 190, box.width - 190
        end = ui.text(level.title, x, box.y + 16, 24, face=Face.SERIF)
        ui.caption(f"Siege {number + 1} of {len(levels.CAMPAIGN)}", end + 12, box.y + 19)
        ui.paragraph(level.brief, Box(x, box.y + 34, width, 60), 14, theme.mix(theme.MUTED, theme.TEXT, 0.5))
        stars = self._progress.stars_on(level.name)
        if not is_open:
            goal = f"Win {self._levels[levels.CAMPAIGN[number - 1]].title} to open it."
        else:
            goal = "Every star won." if stars == 3 else f"Three stars: {star_terms(level, 3)}."
        ui.icon("star" if is_open else "lock", x + 7, box.y + 104, 14, theme.AMBER)
        ui.text(goal, x + 20, box.y + 105, 13, theme.AMBER, Face.BOLD)

    def _news(self, ui: Ui, box: Box) -> None:
        ui.rect(box, theme.CARD, 8)
        if self._chosen == levels.CAMPAIGN[-1] and self._captains:
            ui.caption("Their captains", box.x + 12, box.y + 14, theme.ROSE)
            faces = [(name, looks.icon_of_word(kind)) for kind, name in self._captains.items()]
        else:
            ui.caption("New here", box.x + 12, box.y + 14, theme.AMBER)
            news = self._novelties[self._chosen]
            if 0 < len(news) <= 2:
                rows = Box(box.x + 8, box.y + 24, box.width - 14, box.height - 28).rows(len(news))
                for novelty, row in zip(news, rows, strict=True):
                    _novelty(ui, novelty, row)
                return
            faces = [(novelty.title, sprites.texture(novelty.picture)) for novelty in news]
        if not faces:
            ui.text("Everything at once.", *box.center, 15, theme.MUTED, align="center")
            return
        for (name, picture), cell in zip(faces, box.inset(4, 0).columns(len(faces)), strict=True):
            ui.image(picture, Box.around(cell.center_x, cell.y + 52, 50, 52))
            ui.paragraph(name, Box(cell.x, cell.y + 80, cell.width, 34), 12, face=Face.BOLD, align="center")

    def _enemy(self, ui: Ui, box: Box) -> None:
        level, is_open = self._levels[self._chosen], self._progress.is_open(self._chosen)
        without_perks = self.window.settings.model_copy(update={"perks": []})  # too slow for every frame
        lineup = war.siege_lineup(level, without_perks, self._progress)
        current = None if lineup.alias else lineup.opponent
        for number, opponent in enumerate(OPPONENTS):
            card = Box(box.x + 48 * number, box.y, 44, 52)
            ui.card(faction_name(opponent), card, partial(self._face, opponent), selected=opponent == current)
            emblem(ui, opponent.word, card.inset(7))
        x = box.x + 102
        end = ui.text(lineup.alias or faction_name(lineup.opponent), x, box.y + 15, 16, face=Face.HEAVY)
        if current is not None:
            ui.text(f"the {STANDINGS[current]} enemy", end + 8, box.y + 16, 13, theme.AMBER)
        warband = "Your rival. It remembers you." if lineup.rival else lineup.difficulty.word.capitalize()
        ui.text(warband, x, box.y + 37, 13, theme.VIOLET)
        options, battle = Box(box.x, box.y + 60, 92, 52), Box(x, box.y + 60, box.right - x, 52)
        ui.button("Options", options, self.opener("opponent", level), size=15, enabled=is_open)
        ui.button(
            "To battle", battle, self._fight, "primary", icon="play", size=21, enabled=is_open, default=True
        )

    def _face(self, opponent: Teaching) -> None:
        self.window.settings.opponent = opponent.word  # type: ignore[assignment]
        self.window.save_settings()
        self.notify(f"{faction_name(opponent)}, the {STANDINGS[opponent]} enemy: {MOTTOS[opponent]}")
        self._find_captains()

    def _choose_siege(self, name: str) -> None:
        if name == self._chosen and self._progress.is_open(name):
            self._fight()
        self._chosen = name

    def _fight(self) -> None:
        start_or_continue(
            self, war.siege_lineup(self._levels[self._chosen], self.window.settings, self._progress)
        )


def _novelty(ui: Ui, novelty: war.Novelty, row: Box) -> None:
    side, alone = min(row.height, 76), row.height > 60
    ui.image(sprites.texture(novelty.picture), Box(row.x, row.center_y - side / 2, side, side).inset(2))
    x, top = row.x + side + 6, row.y + 8 * alone
    ink = theme.ROSE if novelty.hostile else theme.BRIGHT_TEAL
    ui.text(novelty.title, x, top + 7, 16 if alone else 13, ink, Face.HEAVY)
    words = Box(x, top + (19 if alone else 14), row.right - x, 58 if alone else 32)
    ui.paragraph(novelty.blurb, words, 14 if alone else 11.5)
