"""Setting a study up, and a participant's way through it, with no window."""

import io
import shutil
from dataclasses import replace
from pathlib import Path
from unicodedata import normalize
from zipfile import ZipFile

import pytest

from homeland_defense.errors import GameError
from homeland_defense.play.matches import start_match
from homeland_defense.research.study import participants
from homeland_defense.research.study.design import lasting, open_study
from homeland_defense.research.study.practice import practice_lineup
from homeland_defense.research.study.ratings_csv import export_ratings, import_ratings
from homeland_defense.research.study.sitting import Sitting, Step
from homeland_defense.research.study.studies import all_studies
from homeland_defense.storage import brain_index, levels
from homeland_defense.storage.brains import save_brain
from homeland_defense.storage.matches import MatchResult, best_scores
from homeland_defense.storage.ratings import Rating, all_ratings
from tests.storage.playing import GLADE, level_from, small_brain

SAMPLE = Path(__file__).with_name("samples") / "study-1.yaml"


def practised(study, station=None):
    sitting = Sitting(study, participants.enrol(study.name), station)
    sitting.tell_experience("novice")
    sitting.finish_practice()
    return sitting


def played(sitting):
    lineup = sitting.lineup(sitting.study.design.level)
    return sitting.played(
        MatchResult(lineup.level.name, "", "", "veterans", lineup.seed, False, 100, 9, 9, 99.0, 0)
    )


def again(sitting):
    return Sitting(
        sitting.study, participants.find_participant("pilot", sitting.who.code.lower().replace("-", " "))
    )


def test_a_study_file_of_the_first_version_opens(run):
    assert run(f"study setup {SAMPLE}").status == 0
    (study,) = all_studies()
    design = study.design
    assert (study.name, design.task, design.level.name, design.seed) == ("study-1", "siege", "meadow", 7)
    assert (design.level.seconds, design.difficulty.word) == (pytest.approx(150), "recruits")


def test_a_file_as_notepad_saves_it_sets_up_the_same_study(tmp_path):
    typed = SAMPLE.read_text().upper().replace(": ", " :  ").replace("2.5", "2:30").replace("\n", " \r\n")
    (tmp_path / "typed.yaml").write_bytes(typed.encode("utf-8-sig"))
    assert open_study("typed", tmp_path / "typed.yaml").mark == open_study("clean", SAMPLE).mark


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("levle: meadow\nminutes: soon", "line 1: unknown key levle; did you mean level.*\nline 2: minutes"),
        ("version: 2", "newer release"),
        ("level: nowhere", "no level called 'nowhere'"),
        ("level: gone.yaml", "there is no file"),
        ("level: endless", "needs `minutes`"),
        ("minutes: 0.1", "needs at least"),
        ("task: escort\nlevel: meadow", "for the siege task"),
        ("task: observer\nminutes: 3", "the observer task has no minutes"),
        ("brains: {memas-e: memas-c}", "cannot stand for memas-e"),
        ("brains: {memas-e: escort-memas-e}", "trained for escort mode"),
        ("brains: {memas-e: study.yaml}", "Cannot read the brain"),
        ("#" * 70_000, "larger than 64 KB"),
        ("a: &a [*a]", "nested"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_study_file_names_the_cause_and_sets_nothing_up(tmp_path, text, cause):
    (tmp_path / "study.yaml").write_text(text)
    with pytest.raises(GameError, match=cause):
        open_study("pilot", tmp_path / "study.yaml")
    assert all_studies() == []


@pytest.mark.parametrize("name", ["", "../up", "x" * 41])
def test_an_unfit_name(name):
    with pytest.raises(GameError, match="name is 1 to 40"):
        open_study(name)


@pytest.mark.parametrize(("seconds", "waves", "intruders"), [(35, 2, 333), (48, 3, 500), (100, 6, 1000)])
def test_a_match_of_another_length_keeps_the_share_that_must_be_stopped(seconds, waves, intruders):
    level = lasting(level_from(), seconds)
    assert (level.seconds, len(level.schedule), level.intruders) == (seconds, waves, intruders)


def test_an_escort_can_be_shortened_too():
    whole = levels.shipped("caravan")
    half = lasting(whole, whole.seconds * 0.6)
    assert 0 < half.intruders < half.villagers < whole.villagers
    assert half.seconds == pytest.approx(whole.seconds * 0.6) and half.waves[-1].gap >= whole.waves[-1].gap


def test_a_study_keeps_its_level_and_brains_once_someone_has_joined(tmp_path):
    folder = tmp_path / "stick"
    folder.mkdir()
    shutil.copy(brain_index.shipped_path("memas-e"), folder / "bold.npz")
    (folder / "glade.yaml").write_text(GLADE)
    (folder / "pilot.yaml").write_text("level: glade.yaml\nbrains: {memas-e: bold.npz}")
    assert open_study("pilot").design.level.name == "meadow"
    study = open_study("pilot", folder / "pilot.yaml")
    participants.enrol("pilot")
    assert open_study("Pilot", folder / "pilot.yaml").mark == study.mark
    (folder / "glade.yaml").write_text(GLADE.replace("500", "50"))
    with pytest.raises(GameError, match="under another set-up"):
        open_study("pilot", folder / "pilot.yaml")
    shutil.rmtree(folder)
    design = open_study("pilot").design
    assert (design.level.intruders, design.brains["memas-e"].name) == (500, "bold")
    assert design.brains["memas-e"].path.read_bytes() == brain_index.shipped_path("memas-e").read_bytes()


def test_every_two_people_have_opposite_orders_and_chance_says_which():
    study = open_study("pilot", task="observer")
    firsts = []
    for _ in range(30):
        participants.enrol("pilot")  # who leaves at once
        firsts.append({"one": practised(study).opponent, "other": practised(study).opponent})
    assert all(pair["one"] != pair["other"] for pair in firsts)
    assert {pair["one"] for pair in firsts} == {"memas-e", "memas-c"}


def test_numbered_machines_balance_a_room_with_one_person_at_each(home):
    firsts = []
    for station in range(1, 9):
        firsts.append(practised(open_study("pilot", task="observer"), station).opponent)
        shutil.rmtree(home)
    assert firsts == firsts[:2] * 4 and firsts[0] != firsts[1]


@pytest.mark.parametrize("task", ["siege", "escort"])
def test_a_and_b_differ_only_in_the_opponent_and_each_step_survives_an_interruption(task):
    study, lineups = open_study("pilot", task=task), []
    sitting = practised(study)
    for step in (Step.A, Step.B):
        sitting = again(sitting)
        assert (sitting.step, sitting.who.unrated) == (step, None)
        lineups.append(sitting.lineup(study.design.level))
        sitting.hold(played(sitting))
        sitting = again(sitting)
        sitting.rate(sitting.who.unrated, Rating(4, 3, 2, comment=step.name))
    a, b = lineups
    assert again(sitting).step == Step.DONE and (a.title, b.title) == ("Opponent A", "Opponent B")
    assert (
        replace(a, opponent=b.opponent, brain=b.brain, alias=b.alias) == b
        and "memas" not in Path(a.brain).name
    )
    assert [brain_index.read_about(Path(each.brain)).opponent for each in lineups] == [a.opponent, b.opponent]
    found = [
        (r.position, r.opponent, r.comment, r.mode, r.blind, r.raiders_won) for r in all_ratings("pilot")
    ]
    assert found == [(1, a.opponent.word, "A", task, True, True), (2, b.opponent.word, "B", task, True, True)]
    assert a.opponent != b.opponent and best_scores(a.level.name) == []


@pytest.mark.parametrize("task", ["siege", "escort"])
def test_the_practice_is_a_blind_tutorial_against_neither_opponent(task):
    lineup = practice_lineup(task)
    match = start_match(lineup)
    assert (match.level.mode.word, match.level.tutorial, lineup.title) == (task, True, "Practice")
    assert match.warband.opponent.word == "solo"


def test_one_person_in_two_windows_rates_each_opponent_once():
    here = practised(open_study("pilot"))
    there = again(here)
    matches = played(here), played(there)
    here.rate(matches[0], Rating(5, 5, 5))
    there.hold(matches[1])
    assert again(here).who.unrated is None
    there.rate(matches[1], Rating(1, 1, 1))
    assert [rated.routes for rated in all_ratings()] == [5]


def test_someone_deleted_in_mid_match_stays_deleted(run):
    sitting = practised(open_study("pilot"))
    sitting.saved_match.parent.mkdir(parents=True)
    sitting.saved_match.touch()
    listing = run("study list").out
    assert f"{sitting.who.code} A" in " ".join(listing.split()) and "memas" not in listing.lower()
    assert run(f"ratings delete {sitting.who.code} --yes").status == 0
    with pytest.raises(GameError, match="Nobody with the code"):
        sitting.rate(played(sitting), Rating(3, 3, 3))
    assert all_ratings() == participants.participants_of("pilot") == [] and not sitting.saved_match.exists()


def set_up(folder, level=GLADE, level_file="glade.yaml", brain=None):
    folder.mkdir()
    (folder / level_file).write_text(level, encoding="utf-8")
    (folder / "bold.npz").write_bytes(brain or brain_index.shipped_path("memas-e").read_bytes())
    (folder / "study.yaml").write_text(f"level: {level_file}\nbrains: {{memas-e: bold.npz}}")
    return open_study(folder.name, folder / "study.yaml")


def test_the_mark_follows_what_is_played_and_not_how_it_was_typed_or_packed(tmp_path):
    repacked = io.BytesIO()
    with ZipFile(brain_index.shipped_path("memas-e")) as shipped, ZipFile(repacked, "w") as other:
        for member in shipped.infolist():
            contents, member.create_system = shipped.read(member), 0
            other.writestr(member, contents, compresslevel=1)
    mark = set_up(tmp_path / "clean").mark
    assert set_up(tmp_path / "spaced", GLADE.replace("1 ,\n", "1  , \n").replace("H", "h")).mark == mark
    assert set_up(tmp_path / "renamed", level_file="Glade 2.yml").mark == mark
    assert set_up(tmp_path / "repacked", brain=repacked.getvalue()).mark == mark
    assert set_up(tmp_path / "redrawn", GLADE.replace(". . . 2", ". ^ . 2", 1)).mark != mark
    save_brain(small_brain(), tmp_path / "small.npz")
    assert set_up(tmp_path / "retrained", brain=(tmp_path / "small.npz").read_bytes()).mark != mark


def test_a_brain_is_the_same_file_on_windows(tmp_path, monkeypatch):
    save_brain(brain := small_brain(), tmp_path / "linux.npz")
    with monkeypatch.context() as patch:
        patch.setattr("zipfile.sys.platform", "win32")
        save_brain(brain, tmp_path / "windows.npz")
    assert (tmp_path / "windows.npz").read_bytes() == (tmp_path / "linux.npz").read_bytes()


@pytest.mark.parametrize("minutes", ["", "minutes: 2"])
def test_the_same_file_goes_on_with_the_study_after_the_shipped_parts_change(tmp_path, monkeypatch, minutes):
    (file := tmp_path / "pilot.yaml").write_text(f"seed: 1\n{minutes}")
    study = open_study("pilot", file)
    participants.enrol("pilot")
    save_brain(small_brain(), tmp_path / "brains" / "memas-e.npz")
    shutil.copy(brain_index.shipped_path("memas-c"), tmp_path / "brains")
    (tmp_path / "shipped").mkdir()
    (tmp_path / "shipped" / "meadow.yaml").write_text(GLADE)
    monkeypatch.setattr(brain_index, "shipped_assets", lambda: tmp_path)
    monkeypatch.setattr(levels, "shipped_levels", lambda: tmp_path / "shipped")
    assert open_study("pilot", file) == study
    assert open_study("fresh", file).mark != study.mark
    file.write_text("seed: 1\nminutes: 3")
    with pytest.raises(GameError, match="under another set-up"):
        open_study("pilot", file)


@pytest.mark.parametrize("name", ["İzmir", "अध्ययन", "cafe\u0301", "می\u200cروم"])
def test_a_study_can_be_named_in_any_script(name, tmp_path):
    sitting = practised(open_study(name))
    sitting.rate(played(sitting), Rating(3, 3, 3))
    for typed in name, normalize("NFC", name), normalize("NFD", name):
        assert open_study(typed) == sitting.study
        assert [rated.participant for rated in all_ratings(typed)] == [sitting.who.code]
    export_ratings(all_ratings(), tmp_path / "all.csv")
    assert import_ratings([tmp_path / "all.csv"]).known == 1
    assert (
        len(all_studies()) == 1
        and participants.find_participant(sitting.study.name, sitting.who.code).rated == 1
    )
