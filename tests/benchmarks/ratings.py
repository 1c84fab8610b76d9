"""The ratings commands on one study of made-up answers, from a class to far more people than any study has."""

import os

import numpy as np

from homeland_defense.research.study.ratings_csv import export_ratings
from homeland_defense.storage.folders import HOME_VARIABLE, home
from tests.benchmarks.measuring import SEED, Row, command, duration, figure
from tests.study.made_up import people

SIZES = (40, 10_000)
LINES = ("import FILE", "export FILE", "report", "report --out FILE")


def measure():
    folder, found = home(), []
    for size in SIZES:
        os.environ[HOME_VARIABLE] = str(folder / str(size))
        answers = np.random.default_rng(SEED).integers(1, 6, (size // 2, 2)).tolist()
        export_ratings(people(answers, comment="A made-up comment of the usual length."), home() / "in.csv")
        files = ([home() / "in.csv"], [home() / "out.csv"], [], [home() / "report.html"])
        found.append(
            [
                command("ratings", *line.removesuffix(" FILE").split(), *file)
                for line, file in zip(LINES, files, strict=True)
            ]
        )
    for line, runs in zip(LINES, zip(*found, strict=True), strict=True):
        work = f"`ratings {line}`, {' and '.join(f'{size:,}' for size in SIZES)} ratings"
        yield Row(work, "; ".join(f"{duration(run.seconds)}, {figure(run.megabytes)} MB" for run in runs))
