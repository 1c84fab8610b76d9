"""Kills, full disks, read-only folders and shared ones."""

import itertools
import multiprocessing
import os
import random
import shutil
import tempfile
import time
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import pytest

from homeland_defense.errors import GameError
from homeland_defense.play.matches import result_of
from homeland_defense.replay import replays
from homeland_defense.replay.playback import Rerun
from homeland_defense.storage import brain_index
from homeland_defense.storage.brains import load_brain, save_brain, save_new_brain
from homeland_defense.storage.folders import HOME_VARIABLE
from homeland_defense.storage.matches import new_id, stars_by_level, store_match
from homeland_defense.storage.ratings import Rating, rated_ids, rating_of, store_rating
from homeland_defense.storage.settings import SettingsFile
from tests.storage.playing import begin, play_on, small_brain

resource = pytest.importorskip("resource", reason="these tests fork and limit processes, as only POSIX can")
pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")

KILLS = 200


class Data:
    """Five kinds of data. Each can save its nth edition, and tell which edition is stored."""

    KINDS = ("brain", "replay", "progress", "rating", "settings")

    def __init__(self):
        lineup, match, recorder = begin()
        play_on(match, recorder)
        recorder.discard()
        self.result, self.tape = result_of(lineup, match), recorder.tape
        self.replay = self.tape.finished(self.result)
        for kind in self.KINDS:
            self.save(kind, 0)

    def save(self, kind, n):
        if kind == "brain":
            brain = small_brain(n % 2)
            save_brain(brain.grown(brain.warband, matches=n), brain_index.own_folder() / "mine.npz")
        elif kind == "replay":
            header = self.replay.header.model_copy(update={"brain": str(n)})
            self.tape.write(replace(self.replay, header=header), replays.path_of(self.result.id))
        elif kind == "progress":
            store_match(replace(self.result, id=new_id(), level="counted", stars=n))
        elif kind == "rating":
            store_rating(self.result, Rating(routes=1 + n % 5, comment=str(n)))
        else:
            file = SettingsFile()
            file.settings.window_size = (1 + n, 720)
            file.save()

    def stored(self, kind):
        if kind == "brain":
            brain = load_brain(brain_index.own_folder() / "mine.npz")
            assert brain.warband.memes == small_brain(brain.about.matches % 2).warband.memes
            return brain.about.matches
        if kind == "replay":
            (entry,) = replays.history()
            list(Rerun(entry.path).verify())
            return int(entry.header.brain)
        if kind == "progress":
            return stars_by_level()["counted"]
        if kind == "rating":
            rating = rating_of(self.result.id)
            assert rating.routes == 1 + int(rating.comment) % 5
            return int(rating.comment)
        file = SettingsFile()
        assert file.problem is None
        return file.settings.window_size[0] - 1


def start(work, *arguments):
    process = multiprocessing.get_context("fork").Process(target=work, args=arguments, daemon=True)
    process.start()
    return process


def test_a_kill_at_any_moment_leaves_the_old_or_the_new(home):
    data, chance, saving = Data(), random.Random(0), multiprocessing.RawValue("q")
    small_brain(1)

    def save_for_ever(kind, first):
        for n in itertools.count(first):
            saving.value = n
            data.save(kind, n)

    editions = dict.fromkeys(Data.KINDS, 0)
    for kind in Data.KINDS * (KILLS // len(Data.KINDS)):
        saving.value = 0
        process = start(save_for_ever, kind, editions[kind] + 1)
        # Every other kill waits for one save to finish, however slow the disk is.
        awaited = editions[kind] + chance.choice([1, 2])
        while saving.value < awaited:
            assert process.is_alive()
            time.sleep(0.0005)
        time.sleep(chance.random() * 0.005)
        process.kill()
        process.join()
        editions[kind] = data.stored(kind)
        assert editions[kind] in (saving.value - 1, saving.value)
    assert all(editions.values()) and not list(home.rglob("*damaged*"))


@contextmanager
def full_disk(_):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (40, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def read_only(folder):
    paths, user = [folder, *folder.rglob("*")], os.geteuid()
    for path in paths:
        path.chmod(0o555)
    os.seteuid(user or 65534)  # root can write anywhere
    try:
        yield
    finally:
        os.seteuid(user)
        for path in paths:
            path.chmod(0o755)


@pytest.fixture
def open_home(monkeypatch):
    """With spaces and other letters in its name, and where any user can read it."""
    folder = Path(tempfile.mkdtemp(" Мой дом 家"))
    monkeypatch.setenv(HOME_VARIABLE, str(folder))
    yield folder
    shutil.rmtree(folder)


@pytest.mark.parametrize("trouble", [full_disk, read_only])
def test_a_failed_save_says_why_and_leaves_what_was_there(open_home, trouble):
    def files():
        return {path: path.read_bytes() for path in open_home.rglob("*") if path.is_file()}

    data = Data()
    small_brain(1)
    before = files()
    for kind in Data.KINDS:
        with trouble(open_home), pytest.raises((GameError, OSError) if kind == "settings" else GameError):
            data.save(kind, 1)
        assert data.stored(kind) == 0
    assert files() == before


def test_a_match_goes_on_while_it_cannot_be_saved(home):
    home.write_text("a file where the folder should be")
    _, match, recorder = begin()
    play_on(match, recorder, until=100)
    with pytest.raises(GameError, match=r"Cannot save .*Not a directory"):
        recorder.save()
    assert match.tick == 100 and "Cannot save" in recorder.problem


def test_two_games_and_two_trainings_share_a_folder(home):
    data, rounds = Data(), 8

    def game():
        for _ in range(rounds):
            result = replace(data.result, id=new_id())
            data.tape.write(data.tape.finished(result), replays.path_of(result.id))
            store_rating(result, Rating(3))
            replays.prune()
            assert all(entry.header for entry in replays.history())
            assert all(brain.about for brain in brain_index.list_brains())
            data.save("settings", random.randrange(99))

    def training():
        for _ in range(rounds):
            save_new_brain(small_brain())

    processes = [start(work) for work in (game, training, game, training)]
    for process in processes:
        process.join()
    assert [process.exitcode for process in processes] == [0] * 4
    assert replays.count() == len(rated_ids()) == len([*home.glob("brains/*")]) == 1 + 2 * rounds
