"""The commands from start to exit, with their kernels already compiled."""

import json

import numpy as np

from tests.benchmarks.measuring import SEED, Row, command, duration, scratch, versus


def told(finished):
    return f"{duration(finished.seconds)}, {finished.megabytes:.0f} MB"


def training(*options):
    """With what it printed."""
    path = scratch("brain.npz")
    finished = command(
        "train", "--opponent", "memas-e", "--seed", SEED, "--out", path, "--force", "--json", *options
    )
    return finished, json.loads(finished.output)


def experiment(name, runs, jobs):
    return command(
        "experiment", name, "--runs", runs, "--jobs", jobs, "--seed", SEED, "--out", scratch(f"{runs}-{jobs}")
    )


def measure():
    evaluate, games = ("evaluate", "--brain", "memas-e", "--seed", SEED), scratch("games")
    training("--trials", 10)
    command(*evaluate, "--matches", 5, "--record", games)
    training("--trials", 1, "--replays", games)
    training("--trials", 1, "--level", "caravan")
    experiment("advice", 1, 1)

    finished, _ = training()
    yield Row("`train`", told(finished), target="400 MB", met=finished.megabytes < 400)
    yield Row(
        "`train --trials 1`", told(once := training("--trials", 1)[0]), target="1 s", met=once.seconds < 1
    )
    yield Row("`train --level caravan`", told(training("--level", "caravan")[0]))
    yield Row("`train --replays`, five replays", told(training("--replays", games)[0]))
    yield Row("`evaluate`, 50 matches", told(command(*evaluate)))
    yield Row("`evaluate --record`, 50 matches", told(command(*evaluate, "--record", scratch("more games"))))
    replay = min(path for path in games.iterdir() if path.is_file())
    yield Row("`replay --verify`", told(command("replay", replay, "--verify")))
    for words in ("brains list", "brains show memas-e", "levels list", "levels check meadow"):
        yield Row(f"`{words}`", told(command(*words.split())))

    many, few = (np.array([experiment("advice", runs, jobs).seconds for jobs in (1, 2)]) for runs in (150, 2))
    for work, (one, two) in (
        ("`experiment advice --runs 150`, two cores", many),
        ("its runs alone: less the time of `--runs 2`", many - few),
    ):
        yield versus(work, duration(two), f"one core: {duration(one)}", one / two, 1.8)
