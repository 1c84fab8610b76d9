"""A whole data folder as the first release left it, and the files that its owner kept `elsewhere`.

Never make them again. Scripted defenders played the matches, and the ratings are made up. Every ending below is the
one that the first release reached when the match ran on with no further orders.
"""

import shutil
from pathlib import Path

import pytest

from homeland_defense.play.lineup import Lineup
from homeland_defense.play.matches import let_rival_remember, start_match
from homeland_defense.play.recording import resume
from homeland_defense.play.records import stars_on
from homeland_defense.replay import replays
from homeland_defense.replay.playback import Rerun
from homeland_defense.research.study.design import open_study
from homeland_defense.research.study.participants import find_participant, participants_of
from homeland_defense.research.study.ratings_csv import Imported, import_ratings
from homeland_defense.research.study.sitting import Sitting, Step, step_of
from homeland_defense.storage import levels
from homeland_defense.storage.brain_index import find_brain, list_brains
from homeland_defense.storage.brains import load_brain, save_new_brain
from homeland_defense.storage.matches import stars_by_level
from homeland_defense.storage.progress import read_progress
from homeland_defense.storage.ratings import Rating, all_ratings
from homeland_defense.storage.rivals import Rival
from homeland_defense.storage.settings import SettingsFile
from homeland_defense.training.course import Course
from homeland_defense.training.recorded import own_recordings
from memas_core.config import Teaching

SAMPLE = Path(__file__).with_name("samples") / "whole-1"
ELSEWHERE = SAMPLE / "elsewhere"


@pytest.fixture(autouse=True)
def first_release_folder(home):
    shutil.copytree(SAMPLE / "home", home)


def ending_of(match):
    while not match.over:
        match.advance(100)
        match.take_events()
    return match.won, match.intruders, match.tick


def trained_on(brain, level, **against):
    course = Course(brain, level, seed=0, **against)
    list(course.run(2))
    return load_brain(save_new_brain(course.brain()))


def test_the_brains_are_listed():
    own = {
        b.name: (b.about.opponent.word, b.about.raiders, b.about.trials)
        for b in list_brains()
        if not b.shipped
    }
    assert own == {"Bears": ("memas-c", 8, 30), "Wolves": ("memas-e", 8, 30)}


@pytest.mark.parametrize("name", ["glen", "homestead"])
def test_a_brain_plays_and_trains_on_an_own_level_and_on_a_shipped_one(name):
    level, brain = levels.find_level(name), load_brain(find_brain("Wolves"))
    match = start_match(Lineup(level, brain="Wolves", seed=1))
    assert match.warband.memes == brain.about.memes == 253
    assert ending_of(match)[1] > 0
    assert trained_on(brain, level).about.trials == 32


@pytest.mark.parametrize(("name", "opponent"), [("meadow", Teaching.MEMAS_E), ("footpath", Teaching.MEMAS_C)])
def test_a_rival_plays_remembers_and_trains(name, opponent):
    lineup = Lineup(levels.shipped(name), opponent, rival=True, seed=1)
    rival = Rival(opponent, lineup.level.mode)
    before, match = rival.about, start_match(lineup)
    assert before.matches == 1 and match.warband.memes == before.memes > 0
    ending_of(match)
    assert let_rival_remember(lineup, match) and rival.about.matches == 2
    assert trained_on(load_brain(rival.path), lineup.level).about.trials == rival.about.trials + 2


def test_the_replays_play_to_their_results():
    found = {}
    for entry in replays.history():
        rerun = Rerun(entry.path)
        list(rerun.verify())
        found[entry.header.level_name] = rerun.match.won, rerun.match.intruders, entry.kept
    assert found == {
        "homestead": (True, 9, False),
        "footpath": (True, 1, False),
        "own/glen": (True, 6, True),
        "own/tarn": (True, 9, False),
    }


def test_a_brain_trains_against_the_replays():
    recordings = own_recordings()
    assert len(recordings) == 3
    brain = trained_on(load_brain(find_brain("Bears")), levels.shipped("meadow"), recordings=recordings)
    assert (brain.about.trials, brain.about.defender) == (32, "replays")


def test_the_unfinished_matches_play_to_their_results_and_a_lost_siege_leaves_the_rival_as_it_was():
    found = {}
    for entry in replays.unfinished():
        lineup, match, _ = resume(entry.path)
        found[lineup.level.name] = lineup.brain_name, match.tick, len(match.towers()), ending_of(match)
        assert let_rival_remember(lineup, match)
    assert found == {
        "fords": ("Wolves", 500, 4, (True, 58, 2220)),
        "homestead": ("rival", 500, 1, (False, 18, 794)),
    }
    assert Rival(Teaching.MEMAS_E).about.matches == 1


def test_the_stars_are_there():
    stars = stars_by_level()
    assert stars == {"homestead": 3, "footpath": 3, "own/glen": 3, "own/tarn": 3}
    assert read_progress().is_open("fords")
    assert [listed.level.name for listed in levels.own_levels()] == ["own/glen"]


def test_the_settings_are_there():
    file = SettingsFile()
    assert file.problem is None
    assert (file.settings.music_volume, file.settings.opponent) == (0.25, "mystery")


def test_the_ratings_are_there_and_agree_with_their_export():
    assert {(r.design, r.participant, r.position, r.routes, r.comment) for r in all_ratings()} == {
        (None, None, None, 4, "A sample, très bien"),
        ("vc05815ab", "BFM-RXL", 1, 5, ""),
        ("vc05815ab", "BFM-RXL", 2, 2, ""),
        ("vc05815ab", "ZVV-BFR", 1, 3, ""),
    }
    assert import_ratings([ELSEWHERE / "ratings.csv"]) == Imported(known=4)


def test_a_half_done_study_goes_on_under_its_mark():
    study = open_study("pilot")
    steps = {who.code: step_of(who) for who in participants_of("pilot")}
    assert steps == {"BFM-RXL": Step.DONE, "ZVV-BFR": Step.B, "HXB-FKW": Step.A}

    in_mid_match = Sitting(study, find_participant("pilot", "ZVV-BFR"))
    _, match, _ = resume(in_mid_match.saved_match)
    assert match.tick == 250 and ending_of(match) == (True, 12, 530)

    yet_to_answer = Sitting(study, find_participant("pilot", "HXB-FKW"))
    yet_to_answer.rate(yet_to_answer.who.unrated, Rating(1, 2, 3))
    assert [rated.design for rated in all_ratings("pilot")] == [study.mark] * 4 == ["vc05815ab"] * 4


def test_a_study_of_a_shipped_level_goes_on_with_the_level_and_brains_that_it_stored():
    study = open_study("meadow-study")
    sitting = Sitting(study, find_participant(study.name, "TMC-BDF"))
    assert study.mark == "vf238fb35"
    assert ending_of(start_match(sitting.lineup(study.design.level))) == (False, 9, 274)


@pytest.mark.parametrize(("name", "mark"), [("pilot", "vc05815ab"), ("meadow-study", "vf238fb35")])
def test_a_half_done_study_also_goes_on_from_its_file(name, mark):
    assert open_study(name, ELSEWHERE / f"{name}.yaml").mark == mark


def test_stars_won_on_a_file_outside_the_folder_stay_with_it_and_go_to_no_namesake(tmp_path):
    tarn = (ELSEWHERE / "tarn.yaml").read_text()
    for name in "tarn", "glen":
        (tmp_path / f"{name}.yaml").write_text(tarn.replace("Tarn", "Another"))
        assert stars_on(levels.read_level(tmp_path / f"{name}.yaml")) == 0
    assert stars_on(levels.read_level(ELSEWHERE / "tarn.yaml")) == 3
    shutil.rmtree(replays.folder())
    assert stars_on(levels.read_level(ELSEWHERE / "tarn.yaml")) == stars_on(levels.find_level("glen")) == 3
    assert stars_on(levels.read_level(tmp_path / "glen.yaml")) == 0
