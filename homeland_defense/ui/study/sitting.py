"""A participant's pages, from their code to the last thanks."""

from functools import partial

from homeland_defense.research.study.participants import withdraw
from homeland_defense.research.study.sitting import Sitting, Step
from homeland_defense.storage.ratings import Experience
from homeland_defense.ui.kit import Action, Box, Choice, Dialog, Face, Ui, theme
from homeland_defense.ui.menu_kit.menu import Menu
from homeland_defense.ui.menu_kit.widgets import tick
from homeland_defense.ui.study.page_layout import onward, step_page, step_title
from homeland_defense.ui.study.rounds import Rounds
from homeland_defense.ui.study.tasks import WORDING, picture

_EXPERIENCE: dict[Experience, str] = {
    "novice": "I rarely or never play computer games.",
    "casual": "I play now and then, or used to.",
    "experienced": "I play most weeks.",
}
_TITLES = {Step.CODE: "This is your code", Step.EXPERIENCE: "How much do you play?", Step.DONE: "Thank you"}


class SittingScreen(Menu):
    def __init__(self, lobby: Menu, sitting: Sitting, new: bool = False) -> None:
        super().__init__(lobby)
        self.sitting, self._lobby, self._new = sitting, lobby, new
        self._task, self._code = sitting.study.design.task, sitting.who.code
        self._rounds = Rounds(self, sitting)
        self._experience: Experience | None = None

    def on_show_view(self) -> None:
        self.controls.focus = None

    def back(self) -> None:
        if self.sitting.step == Step.DONE:
            super().back()
        else:
            choices = Choice("Stay", style="primary"), Choice("Take a break", super().back)
            self.ask(
                Dialog("Take a break?", f"To go on later you will need your code, {self._code}.", choices)
            )

    def compose(self, ui: Ui) -> None:
        step, room = (
            Step.CODE if self._new else self.sitting.step,
            self.heading(ui, "Study", self.sitting.study.name),
        )
        foot, page = step_page(ui, room, self._task, step, _TITLES.get(step) or step_title(self._task, step))
        pages = {Step.CODE: self._show_code, Step.EXPERIENCE: self._ask_experience, Step.DONE: self._thank}
        pages.get(step, self._offer_round)(ui, page)
        card = foot._replace(height=92)
        ui.rect(card, theme.WELL, 8)
        ui.caption("Your code", card.center_x, card.y + 24, align="center")
        ui.text(self._code, card.center_x, card.y + 58, 28, theme.AMBER, Face.HEAVY, "center")
        delete = Box(foot.x, foot.bottom - 42, foot.width, 42)
        ui.button("Delete my answers", delete, self._ask_to_delete, "quiet", size=14)

    def _show_code(self, ui: Ui, page: Box) -> None:
        self._big_code(ui, page, "Please write it down. It is the only link between you and your answers.")
        onward(ui, page, "I have noted it", self._leave_code)

    def _thank(self, ui: Ui, page: Box) -> None:
        self._big_code(
            ui, page, "Your answers are saved. Please do not discuss A and B with anyone still to take part."
        )
        onward(ui, page, "Finish", self.back)

    def _big_code(self, ui: Ui, page: Box, words: str) -> None:
        ui.paragraph(words, page._replace(height=60), 19)
        plate = Box.around(page.center_x, page.y + 210, 620, 190)
        ui.rect(plate, theme.WELL, 14, theme.RULE)
        ui.text(self._code, *plate.center, 84, theme.AMBER, Face.HEAVY, "center", spaced=True)
        use = "With it you can come back to this computer at any time, to go on or to delete your answers."
        ui.text(use, page.center_x, plate.bottom + 30, 15, theme.MUTED, align="center")

    def _ask_experience(self, ui: Ui, page: Box) -> None:
        ui.paragraph("Choose what fits you best.", page._replace(height=30), 19)
        cards = Box(page.x, page.y + 54, page.width, 318).rows(len(_EXPERIENCE), 12)
        for rank, ((level, meaning), card) in enumerate(zip(_EXPERIENCE.items(), cards, strict=True), 1):
            chosen = level == self._experience
            ui.card(level.capitalize(), card, partial(self._pick, level), selected=chosen, default=rank == 1)
            ui.stars(card.x + 72, card.center_y, 28, rank)
            ui.text(level.capitalize(), card.x + 146, card.center_y - 14, 24, face=Face.SERIF)
            ui.text(meaning, card.x + 146, card.center_y + 18, 15, theme.MUTED)
            tick(ui, card, chosen)
        if experience := self._experience:
            tell = partial(self.sitting.tell_experience, experience)
            onward(ui, page, "Continue", partial(self.attempt, tell, "Your answer was not saved"))

    def _offer_round(self, ui: Ui, page: Box) -> None:
        sitting, words = self.sitting, WORDING[self._task]
        scene = Box(page.x, page.y + 76, page.width, 316)
        action: Action
        if sitting.step == Step.PRACTICE:
            text, label, action = words.practice, "Start the practice", self._rounds.practise
        elif match := sitting.who.unrated:
            text, label = "This round is over. Three questions about it remain.", "Answer the questions"
            action = partial(self._rounds.ask_about, match)
        else:
            text, label, action = words.round, "Start", self._rounds.meet
        if self._rounds.interrupted and not sitting.who.unrated:
            text, label = "You stopped in the middle of this round. It goes on from there.", "Go on"
        ui.paragraph(text, page._replace(height=60), 19)
        if sitting.step == Step.PRACTICE:
            picture(ui, self._rounds.practice_level, scene)
        else:
            picture(ui, sitting.study.design.level, scene._replace(width=scene.width - 254))
            self._banner(ui, Box(scene.right - 240, scene.y, 240, scene.height))
        onward(ui, page, label, action)

    def _banner(self, ui: Ui, box: Box) -> None:
        ui.rect(box, theme.mix(theme.CARD, theme.CRIMSON, 0.16), 12, fade_to=theme.CARD)
        x, y = box.center_x, box.center_y - 24
        ui.icon("shield", x, y, 170, theme.TEXT)
        ui.icon("shield", x, y, 152, theme.CRIMSON)
        ui.text(self.sitting.step.name, x, y - 10, 84, face=Face.SERIF, align="center")
        ui.text(
            f"{self.sitting.who.rated + 1} of 2", x, box.bottom - 42, 16, theme.MUTED, Face.BOLD, "center"
        )

    def _leave_code(self) -> None:
        self._new = False

    def _pick(self, experience: Experience) -> None:
        self._experience, self.controls.focus = experience, "Continue"

    def _ask_to_delete(self) -> None:
        def delete() -> None:
            withdraw(self.sitting.study.name, self._code)
            self.go(self._lobby)
            self._lobby.notify("Your answers are deleted from this computer.")

        choices = (
            Choice("Keep them", style="primary"),
            Choice("Delete", partial(self.attempt, delete, "Nothing was deleted"), "danger"),
        )
        why = "This cannot be undone. If the organiser has already copied them, give the organiser your code too."
        self.ask(Dialog("Delete your answers?", why, choices))
