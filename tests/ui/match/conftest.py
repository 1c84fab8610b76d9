"""A match in the real window, on a level of the tests' own so that balancing cannot disturb them."""

from functools import partial

import pytest
from arcade import key

from homeland_defense.content.level import Level
from homeland_defense.play.lineup import Lineup
from homeland_defense.play.matches import start_match
from homeland_defense.ui.match.screen import MatchScreen
from memas_core.config import Teaching

PADDOCK = {
    "title": "Paddock",
    "intruders": 200,
    "gold": {"start": 900},
    "first_wave": 20,
    "waves": [{"raiders": 20, "repeat": 4, "gap": 26}],
    "map": """
        , 1 1 1 1 1 1 1 ,
        , . . . . . . . ,
        , . . . . . . . ,
        , . . , , , . . ,
        , . . , H , . . ,
        , . . , , , . . ,
        , . . . . . . . ,
        , . . . . . . ~ ,
        , , , , , , , , ,
    """,
}

# Three gaps in a ridge, of which the middle one is the shortest way.
RIDGE = {
    "towers": ["arrow", "stone", "palisade", "decoy", "trap", "archers"],
    "gold": {"start": 5000},
    "waves": [{"raiders": 20, "cavalry": 100, "repeat": 5, "gap": 60}],
    "map": """
        , , , , , 1 , , , , ,
        , , , , , , , , , , ,
        , , , , , , , , , , ,
        ^ . ^ ^ ^ . ^ ^ ^ . ^
        . . . . . . . . . . .
        , , , , , , , , , , ,
        , , , , , , , , , , ,
        , , , , , H , , , , ,
        , , , , , , , , , , ,
    """,
}


class Siege:
    """Adds pointing at the field to the window's driver. `outcomes` lists the callbacks that were called."""

    def __init__(self, game, level, opponent, blind, seed=5):
        self.game, self.outcomes = game, []
        self.match = start_match(Lineup(level, opponent, seed=seed))
        words = ("finish", "quit", "restart", "abandon")
        finish, leave, restart, abandon = (partial(self.outcomes.append, word) for word in words)
        self.screen = MatchScreen(self.match, "The foe", finish, leave, restart, blind, abandon)
        game.show(self.screen)

    @property
    def towers(self):
        return {tower.plot: tower for tower in self.match.towers()}

    def point(self, x, y, z=0.0):
        layout = self.screen.layout
        across, up = layout.projection.to_screen(x, y, z)
        return self.game.window.ui.to_window(across, layout.screen.height - up)

    def over(self, plot):
        return self.point(plot[1] + 0.5, plot[0] + 0.5)

    def click_plot(self, plot):
        self.game.click_at(*self.over(plot))

    def build(self, card, *plots):
        for plot in plots:
            self.game.click(card)
            self.click_plot(plot)

    def place(self, word, *plots):
        """By the key of its card."""
        card = [weapon.word for weapon in self.match.level.offered].index(word)
        for plot in plots:
            self.game.press(key.KEY_1 + card)
            self.click_plot(plot)
            self.screen.session.armed = None

    def click_raider(self, raider):
        self.game.click_at(*self.point(*self.screen.field.raiders.place(raider), 0.28))

    def wait(self, seconds):
        self.game.advance(seconds, step=0.1)

    def follow_lesson(self):
        """Do just what the tutorial asks until the match is over. Returns the titles of the steps shown."""
        game, tutorial, seen = self.game, self.screen.tutorial, []
        for _ in range(3000):
            step = tutorial.step
            if step and step.title not in seen:
                assert step.title in game.text
                seen.append(step.title)
            if step and step.weapon is not None and tutorial.holding:
                self.build(step.weapon.arms.title, tutorial.plot)
            elif step and step.sells and tutorial.holding:
                self.click_plot(tutorial.plot)
                game.press(key.S)
            elif step and step.control:
                game.click(step.control)
            elif step and step.done is None:
                game.press(key.ENTER)
            game.send("on_update", 0.1)
            if self.match.over:
                return seen
        pytest.fail(f"the lesson is stuck: {game.text}")

    def wait_for(self, condition, seconds=130):
        for _ in range(seconds * 10):
            if condition():
                return
            self.game.send("on_update", 0.1)
        pytest.fail(f"never happened; the screen says: {self.game.text}")


@pytest.fixture
def begin(game):
    def begin(level=None, opponent=Teaching.MEMAS_E, blind=False, **changes):
        return Siege(game, level or Level.model_validate(PADDOCK | changes), opponent, blind)

    return begin


@pytest.fixture
def ridge(begin):
    return partial(begin, **RIDGE)


@pytest.fixture
def siege(begin):
    return begin()
