"""Whole studies in the real window, with made-up answers."""

import re

import numpy as np
from arcade import key

from homeland_defense.replay import replays
from homeland_defense.research.study import participants
from homeland_defense.research.study.design import LEVELS, open_study
from homeland_defense.research.study.observing import traits_of_crossings
from homeland_defense.storage import levels
from homeland_defense.storage.folders import home
from homeland_defense.storage.matches import best_scores
from homeland_defense.storage.ratings import all_ratings
from homeland_defense.ui.menus.title import TitleScreen
from homeland_defense.ui.study.lobby import LobbyScreen
from homeland_defense.ui.study.observer import ObserverScreen
from memas_core.config import Teaching
from memas_core.minefield.task import Armour, Fate
from memas_core.minefield.team import Crossing, observer_crossings
from tests.fingerprints import fingerprint
from tests.study.made_up import people, rating, stored
from tests.study.test_studies import practised

TELLING = re.compile("memas|fittest|alike\\b.*learn|teacher|copying|imitat|learning from", re.IGNORECASE)


class Visitor:
    """A participant who reads every screen, and must never find the opponent on it."""

    def __init__(self, game):
        self.game = game

    def look(self):
        self.game.window.io_thread.report(wait=True)
        assert not TELLING.search(" ".join([self.game.text, *self.game.labels, self.game.window.caption]))

    def click(self, *labels):
        for label in labels:
            self.game.click(label)
            self.look()

    def join(self):
        self.click("Take part", "I agree")
        self.code = re.search(r"[A-Z]{3}-[A-Z]{3}", self.game.text)[0]
        self.click("I have noted it", "Casual", "Continue")

    def come_back(self, name):
        """As after a crash: nothing is left but the data folder."""
        self.game.window.io_thread.report(wait=True)
        self.game.show(LobbyScreen(TitleScreen(), open_study(name)))
        self.click("I have a code")
        self.game.type(self.code.lower())
        self.click("Go on")

    def stay(self, seconds=600):
        """In the match or the crossings that are loading, until they end or the time is up."""
        game = self.game
        game.wait_until(lambda: hasattr(game.screen, "field"))
        screen = game.screen
        for _ in range(seconds):
            for _ in range(4):
                game.send("on_update", 0.25)
            self.look()
            if game.screen is not screen:
                break
        return screen

    def answer(self, routes, comment=""):
        assert "Save rating" not in self.game.labels and "Skip" not in self.game.labels
        self.click(f"routes {routes}", "intelligence 3", "human 2", "Comment")
        self.game.type(comment)
        self.click("Keep comment", "Save rating")


def short_study(tmp_path, task):
    """Of one wave."""
    level = levels.shipped(LEVELS[task])
    minutes = (level.first_wave + level.waves[-1].gap + 1) / 60
    (tmp_path / "short.yaml").write_text(f"task: {task}\nminutes: {minutes}")
    return open_study("short", tmp_path / "short.yaml")


def test_a_siege_study_from_the_notice_to_the_results_with_an_interruption_at_each_turn(game, tmp_path):
    visitor = Visitor(game)
    game.show(LobbyScreen(TitleScreen(), short_study(tmp_path, "siege")))
    visitor.join()
    visitor.click("Start the practice")
    practice = visitor.stay(1)
    assert practice.match.level.tutorial and practice.match.warband.opponent == Teaching.SOLO
    practice.match.advance(10_000)  # past the tutorial's prompts, which the match's own tests follow
    visitor.stay()
    visitor.click("Start")
    visitor.stay(0)
    game.press(key.N)
    left = visitor.stay(5).match
    game.press(key.ESCAPE)
    visitor.click("Save and leave")
    assert (replays.history(), replays.unfinished(), best_scores("meadow")) == ([], [], [])

    visitor.come_back("short")
    visitor.click("Go on")
    assert fingerprint(visitor.stay(0).match) == fingerprint(left)
    game.press(key.SPACE)
    first = visitor.stay().match
    visitor.come_back("short")
    visitor.click("Answer the questions")
    assert "Opponent A" in game.text
    visitor.answer(5, "Sly")
    visitor.click("Start")
    second = visitor.stay().match
    visitor.answer(2)
    visitor.click("Finish")

    assert "Take part" in game.labels
    assert (first.seed, first.level.map, first.waves) == (second.seed, second.level.map, second.waves)
    played = [(match.warband.opponent.word, not match.won) for match in (first, second)]
    found = all_ratings("short")
    assert [(rated.opponent, rated.raiders_won) for rated in found] == played and played[0][0] != played[1][0]
    assert [(r.participant, r.experience, r.routes, r.comment) for r in found] == [
        (visitor.code, "casual", 5, "Sly"),
        (visitor.code, "casual", 2, ""),
    ]
    assert all(0 < rated.success <= 1 and rated.brain == rated.opponent for rated in found)
    assert (replays.history(), replays.unfinished(), best_scores("meadow")) == ([], [], [])
    assert not list((home() / "studies").rglob("*.unfinished"))


def test_an_escort_study_asks_about_the_villagers(game, tmp_path):
    visitor, sitting = Visitor(game), practised(short_study(tmp_path, "escort"))
    visitor.code = sitting.who.code
    visitor.come_back("short")
    visitor.click("Start")
    assert visitor.stay().match.level.villagers
    assert "attack the villagers" in game.text
    visitor.answer(4)
    assert [(rated.mode, rated.opponent) for rated in all_ratings()] == [("escort", sitting.opponent)]


def test_an_observer_watches_all_ten_crossings_even_across_a_break(game):
    visitor = Visitor(game)
    game.show(TitleScreen())
    for label in ("Study", "Observer"):
        game.click(label)
    game.type("Room 4")
    visitor.click("Begin")
    visitor.join()
    visitor.click("Start the practice")
    visitor.stay()
    visitor.click("Start")
    watched = visitor.stay(40).watched
    visitor.click("Take a break")
    visitor.come_back("room 4")
    visitor.click("Go on")
    assert visitor.stay(0).watched == watched > 0
    visitor.click("2x")
    assert visitor.stay().watched == 9 and "diverse" in game.text
    visitor.answer(4)
    visitor.click("Start")
    assert visitor.stay(0).watched == 0
    (rated,) = all_ratings()
    traits = traits_of_crossings(observer_crossings(Teaching.named(rated.opponent), rated.seed))
    assert (rated.mode, rated.success, rated.blunders, rated.raiders_won) == (
        "observer",
        traits.success,
        traits.blunders,
        None,
    )


def test_every_fate_is_shown_even_that_of_a_tank_rammed_before_it_moved(game):
    routes = [[(0, 0), (1, 1)], [(1, 1)], [(5, 5), (6, 5)], [(9, 8), (9, 9)], [(31, 31)] * 3]
    fates = [Fate.COLLIDED, Fate.COLLIDED, Fate.MINED, Fate.ARRIVED, Fate.TIMED_OUT]
    crossing = Crossing(
        np.array([(6, 5)]), np.array([(3, 3)]), (9, 9), [Armour.THIN] * 5, [*map(np.array, routes)], fates
    )
    assert traits_of_crossings([crossing])[::2] == (0.2, 0.2)
    game.show(ObserverScreen([crossing], "Team A", lambda: None, lambda: None))
    before = game.picture()
    assert "Collided 0" in game.text
    game.advance(2.2)
    assert (
        "Reached the flag 1 Hit a mine 1 Collided 2 Ran out of time 1" in game.text
        and game.picture() != before
    )


def test_declining_stores_nothing_and_a_participant_can_delete_their_answers(game):
    visitor = Visitor(game)
    game.show(LobbyScreen(TitleScreen(), open_study("pilot", task="observer")))
    visitor.click("Take part", "No, thank you")
    assert participants.participants_of("pilot") == []
    visitor.join()
    visitor.click("Delete my answers", "Delete")
    visitor.come_back("pilot")
    assert "Nobody with the code" in game.text and participants.participants_of("pilot") == []


def open_results(game):
    game.show(TitleScreen())
    game.click("Results")
    game.window.io_thread.report(wait=True)


def test_the_results_screen(game):
    open_results(game)
    assert "No ratings yet" in game.text
    stored([*people(comment="Sly"), rating("open", routes=2, opponent="solo")])
    open_results(game)
    for page, words in {
        "Overview": "4.17 12 answers · variance 0.52 3.71 to 4.62",
        "Figures": "4.20 (0.66)",
        "Tests": "0.023 +0.88 MeMAS-E is rated higher",
        "Measured": "Variety of routes 52.1%",
        "Comments": "Sly",
        "Section 2": "No verdict",
    }.items():
        game.click(page)
        assert words in game.text
    game.click("Export as CSV")
    game.wait_until(lambda: "Saved" in game.text)
    (exported,) = (home() / "exports").iterdir()
    assert len(exported.read_text("utf-8").splitlines()) == 26
