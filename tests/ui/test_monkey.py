"""Random clicks, keys and resizes on every screen. FULL_CHECK=1 sends 100,000 of them, in place of a thousand."""

import itertools
import multiprocessing
import os
import random
from collections import Counter
from operator import methodcaller

import arcade
from arcade import key

from homeland_defense.storage import levels
from homeland_defense.ui.launch.loading import WaitingScreen
from homeland_defense.ui.menus.title import TitleScreen
from homeland_defense.ui.shell.screen import Screen
from tests.storage.playing import GLADE, LANE

FULL = bool(os.environ.get("FULL_CHECK"))
EVENTS, SPREE = (100_000, 500) if FULL else (1_000, 40)
KEYS = [
    *(getattr(key, letter) for letter in "ADFHMNPQSTVWXZ"),
    *range(key.KEY_0, key.KEY_6),
    *[key.LEFT, key.RIGHT, key.UP, key.DOWN, key.TAB, key.ENTER, key.KEY_1, key.KEY_2] * 2,
    *(key.ESCAPE, key.SPACE, key.BACKSPACE, key.DELETE, key.HOME, key.END, key.PAGEUP, key.F1),
]
BUTTONS = [arcade.MOUSE_BUTTON_LEFT] * 6 + [arcade.MOUSE_BUTTON_RIGHT, arcade.MOUSE_BUTTON_MIDDLE]
TEXTS = ["a", "Room 4", " ", "../..", "é家😀", "\r", "%s{}", "W" * 60]

_rooms = itertools.count()


def name_it(game):
    game.type(f"Class {next(_rooms)}")


def see_the_tanks(game):
    game.wait_until(lambda: hasattr(game.screen, "field"))


# Each way from the title is of labels to click, and functions of the driver.
BEGIN, END = methodcaller("enter_match"), methodcaller("play_out")
SIEGE, ESCORT = ["Campaign", "All levels", "glade.yaml"], ["Escort", "lane.yaml"]
PRACTICE = ["Take part", "I agree", "I have noted it", "Casual", "Continue", "Start the practice"]
WAYS = [
    [*SIEGE, "MeMAS-E", "To battle", BEGIN],
    [*ESCORT, "MeMAS-C", "Rival", "To battle", BEGIN],
    [*SIEGE, "MeMAS-C", "To battle", END],
    [*ESCORT, "MeMAS-E", "To battle", END, "Watch", BEGIN],
    [*SIEGE, "Mystery", "To battle", END],
    [*ESCORT, "Mystery", "To battle", END, "Skip"],
    ["Learn to play", BEGIN],
    ["Barracks", "What it fears"],
    ["Campaign", "Perks"],
    ["Challenge"],
    ["Escort", "Footpath", "To battle", BEGIN],
    [*SIEGE, "To battle"],
    ["Barracks", "Train against my matches"],
    ["Study", "Siege", name_it, "Begin"],
    ["Study", "Escort", name_it, "Begin", *PRACTICE[:1]],
    ["Study", "Siege", name_it, "Begin", *PRACTICE[:2]],
    ["Study", "Observer", name_it, "Begin", *PRACTICE, see_the_tanks],
    *(
        [label]
        for label in (
            "Endless",
            "Campaign",
            "Barracks",
            "History",
            "Bestiary",
            "Study",
            "Results",
            "Settings",
        )
    ),
    [],
]


class Monkey:
    def __init__(self, game):
        self.game, self.chance, self.events = game, random.Random(8), Counter()

    def spree(self, events):
        acts = {
            self.press_control: 20,
            self.click: 25,
            self.drag: 5,
            self.press_key: 45,
            self.type: 3,
            self.lose_focus: 0.5,
            self.resize: 0.15,
        }
        for act in self.chance.choices(list(acts), list(acts.values()), k=events):
            self.events[type(self.game.screen)] += 1
            act()
            self.game.send("on_update", self.chance.choice((0, 1 / 60, 0.1, 0.25)))
            if self.chance.random() < 0.01:
                self.game.draw()

    def point(self):
        return [self.chance.randint(-10, side + 10) for side in self.game.window.get_size()]

    def press_control(self):
        """Leaving is made rarer, so that it goes deep."""
        controls = self.game.screen.refresh().all
        odds = [0.1 if control.label in ("Back", "Start training") else 1 for control in controls]
        if controls:
            box = self.chance.choices(controls, odds)[0].box
            self.game.click_at(
                *self.game.window.ui.to_window(box.x + box.width * self.chance.random(), box.center_y)
            )

    def click(self):
        self.game.click_at(*self.point(), self.chance.choice(BUTTONS))

    def drag(self):
        button, modifiers = self.chance.choice(BUTTONS), self.chance.choice((0, key.MOD_SHIFT))
        self.game.send("on_mouse_press", *self.point(), button, modifiers)
        self.game.send("on_mouse_drag", *self.point(), 0, 0, button, modifiers)
        if self.chance.random() < 0.2:
            self.press_key()
        self.game.send("on_mouse_release", *self.point(), button, modifiers)

    def press_key(self):
        self.game.press(self.chance.choice(KEYS), modifiers=self.chance.choice((0, 0, 0, key.MOD_SHIFT)))

    def type(self):
        self.game.type(self.chance.choice(TEXTS), erase=self.chance.randrange(3))

    def lose_focus(self):
        for event in self.chance.choice(
            (("on_deactivate", "on_activate"), ("on_hide", "on_show"), ("on_close",))
        ):
            self.game.send(event)

    def resize(self):
        self.game.resize(self.chance.randint(640, 1700), self.chance.randint(360, 1000))


def screens(base=Screen):
    """Every class of screen that the game shows."""
    kinds = [kind for kind in base.__subclasses__() if kind.__module__.startswith("homeland_defense")]
    return {leaf for kind in kinds for leaf in screens(kind)} or {base}


def test_no_screen_raises_whatever_is_done_to_it(game, monkeypatch):
    monkeypatch.setattr(game.window, "close", lambda: None)
    monkeypatch.setattr(
        game.window, "set_fullscreen", lambda _: None
    )  # it would take over the tester's desktop
    monkeypatch.setattr(game.window, "seed", 4)
    levels.own_folder().mkdir(parents=True)
    for name, text in (("glade", GLADE), ("lane", LANE)):
        (levels.own_folder() / f"{name}.yaml").write_text(text)
    monkey, before = Monkey(game), set(multiprocessing.active_children())
    for spree in range(EVENTS // SPREE):
        game.window.alerts.clear()
        game.show(TitleScreen())
        for step in WAYS[spree % len(WAYS)]:
            if callable(step):
                step(game)
            else:
                game.click(step)
                if "Start a new one" in game.labels:
                    game.click("Start a new one")
        monkey.spree(SPREE)
        for job in set(multiprocessing.active_children()) - before:
            job.terminate()
    print(*(f"{kind.__name__} {count}" for kind, count in monkey.events.most_common()), sep=", ")
    assert screens() - screens(WaitingScreen) <= monkey.events.keys()
    assert screens(WaitingScreen) & monkey.events.keys()
