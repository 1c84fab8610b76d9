"""The screen on which the player chooses keys."""

from functools import partial

from arcade import key

from homeland_defense.ui.kit import Box, Choice, Dialog, Face, Ui, theme
from homeland_defense.ui.kit.keys import ACTIONS, Group, can_be_bound
from homeland_defense.ui.menu_kit.menu import Menu
from homeland_defense.ui.shell.screen import Screen

_COLUMNS, _ROW = 3, 35


class KeysScreen(Menu):
    def __init__(self, back_to: Screen) -> None:
        super().__init__(back_to)
        self._changing: str | None = None  # the action whose key the open dialog asks for

    def compose(self, ui: Ui) -> None:
        room = self.heading(ui, "Keys", "Choose an action, then press the key that you want for it.")
        ui.button("Restore the defaults", Box(room.right - 200, room.y - 62, 200, 42), self._reset, size=15)
        ui.panel(room)
        lines: list[Group | str] = []
        for group in Group:
            lines += [group, *(name for name, action in ACTIONS.items() if action.group == group)]
        columns, rows = room.inset(20).columns(_COLUMNS, 24), -(-len(lines) // _COLUMNS)
        height = min(_ROW, columns[0].height / rows)
        for index, line in enumerate(lines):
            column = columns[index // rows]
            box = Box(column.x, column.y + index % rows * height, column.width, height - 4)
            if isinstance(line, Group):
                ui.caption(line, box.x + 4, box.center_y + 4, theme.AMBER)
            else:
                self._action(ui, box, line)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if self.dialog is None or symbol == key.ESCAPE:
            self._changing = None
        if self._changing is None:
            super().on_key_press(symbol, modifiers)
        elif can_be_bound(symbol):
            self._rebind(self._changing, symbol)
        else:
            self.notify("That key cannot be used. Press another, or Esc.")

    def _action(self, ui: Ui, box: Box, action: str) -> None:
        title = ACTIONS[action].title
        ui.card(title, box, partial(self._ask_for_key, action))
        ui.text(title, box.x + 12, box.center_y, 14, max_width=box.width - 80)
        if ui.keys.cap(action):
            ui.key_hint(action, box.right - 8, box.center_y)
        else:
            ui.text("no key", box.right - 10, box.center_y, 13, theme.ROSE, Face.BOLD, "right")

    def _ask_for_key(self, action: str) -> None:
        self._changing = action
        cancel = Choice("Cancel", partial(setattr, self, "_changing", None))
        self.ask(Dialog(ACTIONS[action].title, "Press its new key, or Esc to leave it as it is.", (cancel,)))

    def _rebind(self, action: str, symbol: int) -> None:
        self._changing = None
        self.close_dialog()
        bare = self.window.keys.rebind(action, symbol)
        self.window.save_settings()
        self.notify(" ".join(f"“{ACTIONS[other].title}” has no key now." for other in bare))

    def _reset(self) -> None:
        self.window.keys.reset()
        self.window.save_settings()
