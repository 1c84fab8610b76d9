"""Everything that a key can do in a match or a replay, and which keys the player has chosen for it.

To add an action, give it a line in `ACTIONS` and call `Stage.bind` with its name. The list of keys in the match's
menu and the settings screen follow from that.
"""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from arcade import key
from pyglet.window.key import symbol_string

from homeland_defense.storage.settings import Settings


class Group(StrEnum):
    ORDERS = "Orders"
    VILLAGERS = "Villagers"
    VIEW = "View and pace"
    REPLAY = "Replays"


class KeyAction(NamedTuple):
    group: Group
    title: str  # actions whose titles agree up to a colon share a line in the match's menu
    defaults: str  # names from `arcade.key`; the first is the one that is shown


TOWER_ACTIONS = [f"tower_{number}" for number in range(1, 10)]
UPGRADE_ACTIONS = ["upgrade_1", "upgrade_2"]

# Settings files hold these names, so renaming one loses the key that a player chose for it.
ACTIONS = {
    "north": KeyAction(Group.ORDERS, "Select a plot: north", "UP"),
    "west": KeyAction(Group.ORDERS, "Select a plot: west", "LEFT"),
    "south": KeyAction(Group.ORDERS, "Select a plot: south", "DOWN"),
    "east": KeyAction(Group.ORDERS, "Select a plot: east", "RIGHT"),
    **{
        name: KeyAction(Group.ORDERS, f"Build or pick up a tower: card {number}", f"{number} NUM_{number}")
        for number, name in enumerate(TOWER_ACTIONS, 1)
    },
    "confirm": KeyAction(Group.ORDERS, "Build there, or send villagers there", "ENTER NUM_ENTER"),
    "upgrade_1": KeyAction(Group.ORDERS, "Upgrade the selected tower: first", "Q"),
    "upgrade_2": KeyAction(Group.ORDERS, "Upgrade the selected tower: second", "W"),
    "target": KeyAction(Group.ORDERS, "Change the tower’s target", "T"),
    "sell": KeyAction(Group.ORDERS, "Sell the tower", "S DELETE"),
    "undo": KeyAction(Group.ORDERS, "Undo an unfinished tower", "Z BACKSPACE"),
    "archers": KeyAction(Group.ORDERS, "Muster the archers, or march them", "C"),
    "call_wave": KeyAction(Group.ORDERS, "Call the next wave early", "N"),
    "choose_party": KeyAction(Group.VILLAGERS, "Choose a party of villagers", "A"),
    "choose_villager": KeyAction(Group.VILLAGERS, "Choose one villager; Shift adds it", "V"),
    "send_home": KeyAction(Group.VILLAGERS, "Send them home", "H"),
    "halt": KeyAction(Group.VILLAGERS, "Halt them", "X"),
    "pause": KeyAction(Group.VIEW, "Pause", "SPACE P PAUSE"),
    "speed": KeyAction(Group.VIEW, "Change speed", "F"),
    "read_mind": KeyAction(Group.VIEW, "Read the next raider’s mind", "M"),
    "danger": KeyAction(Group.VIEW, "Show each kind’s ways, and your cover", "D"),
    "zoom_in": KeyAction(Group.VIEW, "Zoom: in", "PLUS EQUAL NUM_ADD"),
    # French keyboards have ")" where others have the minus sign.
    "zoom_out": KeyAction(Group.VIEW, "Zoom: out", "MINUS NUM_SUBTRACT PARENRIGHT"),
    "pan_up": KeyAction(Group.VIEW, "Move the view: up", "I"),
    "pan_left": KeyAction(Group.VIEW, "Move the view: left", "J"),
    "pan_down": KeyAction(Group.VIEW, "Move the view: down", "K"),
    "pan_right": KeyAction(Group.VIEW, "Move the view: right", "L"),
    "skip_back": KeyAction(Group.REPLAY, "Skip a few seconds: back", "LEFT"),
    "skip_on": KeyAction(Group.REPLAY, "Skip a few seconds: on", "RIGHT"),
    "next_wave": KeyAction(Group.REPLAY, "Go to the next wave", "UP PAGEDOWN"),
    "previous_wave": KeyAction(Group.REPLAY, "Go to the wave before", "DOWN PAGEUP"),
    "to_start": KeyAction(Group.REPLAY, "Go to the start", "HOME"),
    "to_end": KeyAction(Group.REPLAY, "Go to the end", "END"),
    "next_tower": KeyAction(Group.REPLAY, "Look at the next tower", "T"),
}

# The keys that an action may have, by name, with what their caps say. The interface keeps Esc, Tab and F11.
_CAPS = {
    **{letter: letter for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"},
    **{f"F{number}": f"F{number}" for number in (*range(1, 11), 12)},
    **{f"NUM_{digit}": f"Num {digit}" for digit in range(10)},
    **{symbol_string(ord(sign)): sign for sign in "!\"#$%&'()*+,-./:;<=>?@[\\]^_`"},
    **{name: name.capitalize() for name in ("SPACE", "ENTER", "HOME", "END", "PAUSE")},
    **{"UP": "↑", "LEFT": "←", "DOWN": "↓", "RIGHT": "→", "PAGEUP": "PgUp", "PAGEDOWN": "PgDn"},
    **{"BACKSPACE": "Bksp", "DELETE": "Del", "INSERT": "Ins", "NUM_ENTER": "Num Enter"},
    **{"NUM_ADD": "Num +", "NUM_SUBTRACT": "Num -", "NUM_MULTIPLY": "Num *", "NUM_DIVIDE": "Num /"},
}
_NAMES = {getattr(key, f"KEY_{name}" if name.isdigit() else name): name for name in _CAPS}


def can_be_bound(symbol: int) -> bool:
    return symbol in _NAMES


def _meet(one: str, other: str) -> bool:
    """Whether one screen has both actions. A replay takes no orders, so it can use their keys."""
    groups = {ACTIONS[one].group, ACTIONS[other].group}
    return Group.REPLAY not in groups or groups <= {Group.REPLAY, Group.VIEW}


class KeyMap:
    """The defaults, but for the choices in `settings.keys`. A chosen key is taken from any action in its way."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._resolve()

    def does(self, symbol: int, action: str) -> bool:
        return _NAMES.get(symbol) in self._keys[action]

    def cap(self, action: str) -> str:
        """What the action's key says, or "" if it has none."""
        return _CAPS[self._keys[action][0]] if self._keys[action] else ""

    def worded(self, text: str) -> str:
        """With each action that is named in brackets, as in "press [pause]", replaced by its key."""
        return re.sub(r"\[(\w+)]", lambda found: self.cap(found[1]) or "(no key)", text)

    def listed(self, actions: Iterable[str]) -> dict[str, list[str]]:
        """The lines of a list of keys: what is done, and the caps of the keys that do it."""
        lines: dict[str, list[str]] = {}
        for action in sorted(actions, key=list(ACTIONS).index):
            if cap := self.cap(action):
                lines.setdefault(ACTIONS[action].title.partition(":")[0], []).append(cap)
        return lines

    def rebind(self, action: str, symbol: int) -> list[str]:
        """Returns the actions that this leaves with no key."""
        name, before = _NAMES[symbol], self._keys
        kept = {
            other: chosen
            for other, chosen in self._settings.keys.items()
            if not (chosen == name and other in ACTIONS and _meet(action, other))
        }
        self._settings.keys = kept | {action: name}
        self._resolve()
        return [other for other in ACTIONS if before[other] and not self._keys[other]]

    def reset(self) -> None:
        self._settings.keys = {}
        self._resolve()

    def _resolve(self) -> None:
        written = {action: name.upper() for action, name in self._settings.keys.items()}
        chosen = {action: name for action, name in written.items() if action in ACTIONS and name in _CAPS}
        self._keys: dict[str, list[str]] = {}
        for action, (_, _, defaults) in ACTIONS.items():
            taken = {name for other, name in chosen.items() if _meet(action, other)}
            free = [name for name in defaults.split() if name not in taken]
            self._keys[action] = [chosen[action]] if action in chosen else free
