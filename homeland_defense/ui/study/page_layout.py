"""What every page of a participant's way shares: the steps down its left side, and the page beside them."""

from homeland_defense.research.study.sitting import Step, alias_of
from homeland_defense.ui.kit import Action, Box, Face, Ui, theme

_TITLES = {
    Step.NOTICE: "What is stored",
    Step.CODE: "Your code",
    Step.EXPERIENCE: "Your experience",
    Step.PRACTICE: "Practice",
    Step.DONE: "Done",
}
_RAIL, _GAP = 280, 14


def step_title(task: str, step: Step) -> str:
    return _TITLES.get(step) or alias_of(task, step)


def step_page(ui: Ui, room: Box, task: str, now: Step, title: str) -> tuple[Box, Box]:
    """Returns the room under the steps, and the page's room under its title."""
    rail = room._replace(width=_RAIL)
    ui.panel(rail)
    x = rail.x + 40
    for step in Step:
        y, passed = rail.y + 44 + 52 * step, step < now or now == Step.DONE
        if step < Step.DONE:
            ui.rect(Box(x - 1, y, 2, 52), theme.TEAL if step < now else theme.RULE)
        if passed:
            ui.circle(x, y, 14, theme.TEAL)
            ui.icon("check", x, y, 13, theme.TEXT)
        else:
            current = step == now
            ui.circle(x, y, 14, theme.AMBER if current else theme.PANEL, None if current else theme.RULE, 2)
            ui.text(str(step + 1), x, y, 14, theme.PANEL if current else theme.MUTED, Face.HEAVY, "center")
        ink, face = (theme.TEXT, Face.HEAVY) if step == now else (theme.MUTED, Face.BOLD)
        ui.text(step_title(task, step), x + 28, y, 16, ink, face)
    page = Box(rail.right + _GAP, room.y, room.width - _RAIL - _GAP, room.height)
    ui.panel(page)
    inner = page.inset(44, 34)
    ui.text(title, inner.x, inner.y + 22, 36, face=Face.SERIF)
    return Box(rail.x + 22, rail.bottom - 168, _RAIL - 44, 146), Box(
        inner.x, inner.y + 64, inner.width, inner.height - 64
    )


def onward(ui: Ui, page: Box, label: str, action: Action) -> Box:
    box = Box(page.right - 300, page.bottom - 56, 300, 56)
    ui.button(label, box, action, "primary", size=19, default=True)
    return box
