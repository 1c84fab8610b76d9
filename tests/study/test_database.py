import multiprocessing
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from homeland_defense.errors import GameError
from homeland_defense.research.study import participants
from homeland_defense.research.study.studies import all_studies
from homeland_defense.storage.database import database_path, insert, writing
from homeland_defense.storage.matches import MatchResult, best_scores, stars_by_level, store_match
from homeland_defense.storage.ratings import Rating, all_ratings, rated_ids, rating_of, store_rating
from tests.study.made_up import people, stored, varied

SAMPLE = Path(__file__).with_name("samples") / "matches-1.sqlite"


def result(**changes):
    return replace(
        MatchResult("meadow", "memas-c", "memas-c", "veterans", 7, True, 40, 150, 11, 300.0, 3), **changes
    )


def tamper(statement):
    with closing(sqlite3.connect(database_path())) as database, database:
        database.execute(statement)


def test_a_database_of_the_first_version_opens(home):
    home.mkdir()
    shutil.copy(SAMPLE, database_path())
    assert stars_by_level() == {"meadow": 3} and best_scores("meadow")[0].felled == 150
    assert set(all_ratings()) == set(varied())
    (study,) = all_studies()
    (who,) = participants.participants_of(study.name)
    assert (study.design.level.title, who.experience, who.unrated.position) == ("Glade", "novice", 1)


def test_reading_creates_nothing(home):
    assert (stars_by_level(), all_ratings(), all_studies()) == ({}, [], []) and not home.exists()


def test_an_open_rating_can_be_changed_and_a_blind_one_cannot():
    opened, blind, skipped = result(), result(id="b", blind=True), result(id="c")
    for answer in (2, 5):
        for match in (opened, blind):
            store_rating(match, Rating(routes=answer, guess="memas-e"))
    store_rating(skipped, Rating())
    assert [rating_of(match.id).routes for match in (opened, blind)] == [5, 2]
    assert rated_ids() == {opened.id, "b"} and len(best_scores("meadow")) == 3
    assert [rated.raiders_won for rated in all_ratings()] == [False, False]


def test_a_newer_database_is_refused_untouched(home):
    store_match(result())
    tamper("PRAGMA user_version = 2")
    before = database_path().read_bytes()
    for use in (all_ratings, lambda: store_match(result(id="b"))):
        with pytest.raises(GameError, match="newer release"):
            use()
    assert [path.read_bytes() for path in home.iterdir()] == [before]


DAMAGE = {
    "not a database": lambda: database_path().write_bytes(b"Dear diary" * 99),
    "cut short": lambda: database_path().write_bytes(database_path().read_bytes()[:6000]),
    "a table gone": lambda: tamper("DROP TABLE withdrawn"),
    "a wild value": lambda: tamper("UPDATE ratings SET routes = 9"),
    "bytes for text": lambda: tamper("UPDATE ratings SET comment = CAST(x'ff' AS TEXT)"),
}


@pytest.mark.parametrize("how", DAMAGE)
def test_a_damaged_database_is_set_aside_and_a_new_one_begins(home, how):
    stored(people())
    DAMAGE[how]()
    before = database_path().read_bytes()
    with pytest.raises(GameError, match="damaged") as refusal:
        all_ratings()
    store_match(result())
    (aside,) = home.glob("*damaged*")
    assert aside.read_bytes() == before and aside.name in str(refusal.value)
    assert stars_by_level() == {"meadow": 3}


def test_a_full_disk_says_so_and_leaves_what_was_there(home):
    stored(varied())
    with pytest.raises(GameError, match="disk is full"), writing() as database:
        database.execute("PRAGMA max_page_count = 20")
        for rated in people([(4, 3)] * 500, study="more"):
            insert(database, "ratings", rated.row())
    assert set(all_ratings()) == set(varied()) and list(home.iterdir()) == [database_path()]


def take_part(_):
    for _ in range(10):
        participants.draw_order(participants.enrol("room"))


def test_several_processes_begin_and_share_one_database():
    with multiprocessing.get_context("spawn").Pool(3) as pool:
        pool.map(take_part, range(3), chunksize=1)
    firsts = [who.first for who in participants.participants_of("room")]
    assert (firsts.count("memas-e"), firsts.count("memas-c")) == (15, 15)
