import csv
import json
import os
import socket
import sqlite3
import statistics
from contextlib import closing
from dataclasses import replace

import pytest
from distributed import LocalCluster
from joblib import delayed

from memas_core.config import Config
from memas_core.experiments import runner, workers
from memas_core.experiments.basics import ADVICE, MINEFIELD
from memas_core.experiments.errors import ExperimentError
from memas_core.experiments.folder import LEDGER
from memas_core.experiments.runner import Options, run_experiments
from memas_core.experiments.runs import perform, run_key
from memas_core.minefield.task import ONE_TANK, Fate
from memas_core.minefield.team import Team

UNDRAWN = replace(MINEFIELD, figures={})
SMALL = Options(runs=3, trials=120, seed=7, jobs=1)
RUNS = SMALL.runs * len(MINEFIELD.conditions)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.name != LEDGER}


def runs_reused(out, options=SMALL, experiment=UNDRAWN):
    done = []
    run_experiments([experiment], out, options, lambda _name, count, _total: done.append(count))
    return done[0]


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    out = tmp_path_factory.mktemp("expected")
    run_experiments([UNDRAWN], out, SMALL)
    return contents(out)


def local_cluster(workers):
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=2,
        processes=False,
        host="127.0.0.1",
        protocol="tcp",
        dashboard_address="127.0.0.1:0",
    )


def test_each_row_can_be_made_again_from_its_seed_and_the_summary_is_their_mean(expected):
    rows = csv.DictReader(expected["minefield-runs.csv"].decode().splitlines())
    single = [row for row in rows if (row["preset"], row["tanks"]) == ("default", "1")]
    again = [
        (Team(ONE_TANK, Config(), int(row["seed"])).train(120)[-20:] == Fate.ARRIVED).mean() for row in single
    ]
    assert len({row["seed"] for row in single}) == SMALL.runs
    assert [float(row["success"]) for row in single] == again
    assert json.loads(expected["summary.json"])["success"]["single"] == pytest.approx(statistics.mean(again))


def test_the_paper_preset_has_fewer_runs_only_by_default(tmp_path, monkeypatch):
    monkeypatch.setattr(runner, "MOST_PAPER_RUNS", 2)
    for runs, paper_runs in (None, 2), (3, 3):
        summary = run_experiments([replace(UNDRAWN, runs=3)], tmp_path, replace(SMALL, runs=runs))[
            "minefield"
        ]
        assert (summary["runs"], summary["paper_runs"]) == (3, paper_runs)


def test_results_do_not_depend_on_the_number_of_processes(tmp_path, expected):
    run_experiments([UNDRAWN], tmp_path, replace(SMALL, jobs=2))
    assert contents(tmp_path) == expected


def test_a_dask_cluster_does_the_same_runs(tmp_path, expected):
    with local_cluster(1) as cluster:
        run_experiments([UNDRAWN], tmp_path, replace(SMALL, scheduler=cluster.scheduler_address))
        assert cluster.workers[0].state.executed_count > 0
    assert contents(tmp_path) == expected


def test_a_cluster_without_workers_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 1)
    with local_cluster(0) as cluster, pytest.raises(ExperimentError, match="no worker"):
        run_experiments([UNDRAWN], tmp_path, replace(SMALL, scheduler=cluster.scheduler_address))


def test_a_scheduler_that_does_not_answer_is_named_and_nothing_is_written(tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        with pytest.raises(ExperimentError, match=f"Cannot reach.*{address}"):
            run_experiments([UNDRAWN], tmp_path / "out", replace(SMALL, scheduler=address))
    assert not (tmp_path / "out").exists()


def test_a_worker_that_dies_is_reported():
    with workers.processes(2), pytest.raises(ExperimentError, match="workers failed"):
        list(workers.as_finished([delayed(os._exit)(1)]))


def test_a_worker_with_other_code_refuses_to_run():
    with pytest.raises(ExperimentError, match="another version"):
        perform("key", "other code", MINEFIELD.conditions[0], 1, 1)


def test_an_interrupted_experiment_resumes_where_it_stopped(tmp_path, expected):
    def interrupt(_name, done, _total):
        if done == 7:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run_experiments([UNDRAWN], tmp_path, SMALL, interrupt)
    assert runs_reused(tmp_path) == 7
    assert contents(tmp_path) == expected


def test_a_run_is_reused_only_if_it_is_the_same_run(tmp_path):
    assert runs_reused(tmp_path) == 0
    assert runs_reused(tmp_path, replace(SMALL, runs=4)) == RUNS
    assert runs_reused(tmp_path, replace(SMALL, seed=8)) == 0
    assert runs_reused(tmp_path, replace(SMALL, trials=121)) == 0
    assert runs_reused(tmp_path, experiment=replace(ADVICE, figures={})) == 2 * SMALL.runs  # those of MeMAS-C
    assert list(json.loads((tmp_path / "summary.json").read_text())["experiments"]) == ["minefield", "advice"]


def test_a_change_of_parameter_makes_another_run():
    usual = MINEFIELD.conditions[0]
    assert run_key(usual, 1, 1) != run_key(replace(usual, config=usual.config.but(td_rate=0.123)), 1, 1)


@pytest.mark.parametrize("name", ["report.md", "minefield-runs.csv"])
@pytest.mark.parametrize("edited", [False, True], ids=["foreign", "edited"])
def test_a_users_file_is_never_overwritten(tmp_path, name, edited):
    if edited:
        runs_reused(tmp_path)
    (tmp_path / name).write_text("my notes")
    before = contents(tmp_path)
    with pytest.raises(ExperimentError, match=f"{name} is in the way"):
        runs_reused(tmp_path, replace(SMALL, seed=8))
    assert contents(tmp_path) == before


@pytest.mark.parametrize("kind", ["newer", "not a database"])
def test_a_ledger_that_cannot_be_read_is_left_untouched(tmp_path, kind):
    if kind == "newer":
        runs_reused(tmp_path)
        with closing(sqlite3.connect(tmp_path / LEDGER)) as ledger:
            ledger.execute("PRAGMA user_version = 99")
    else:
        (tmp_path / LEDGER).write_text("my notes")
    before = (tmp_path / LEDGER).read_bytes()
    with pytest.raises(ExperimentError, match=f"Cannot use .*{LEDGER}"):
        runs_reused(tmp_path)
    assert (tmp_path / LEDGER).read_bytes() == before
