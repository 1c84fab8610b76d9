"""The benchmark: `uv run --group peers python -m tests.benchmarks [SECTION...]` prints Markdown tables."""

import multiprocessing
import os
import platform
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from importlib.metadata import version
from typing import Annotated

import typer

from tests.benchmarks.measuring import SEED, rows_of

SECTIONS = {
    "minefield": "The minefield",
    "memes": "Memes, and the Python API",
    "search": "Structured search",
    "siege": "Sieges and escorts",
    "environments": "Gymnasium and PettingZoo",
    "commands": "The commands",
    "replays": "Replays",
    "growth": "Growth",
    "ratings": "Ratings",
    "window": "The window",
    "starting": "Starting",
}
ON_REQUEST = {
    "learning": "Other people's tasks, with the defaults",
    "racing": "CPU time to each task's goal",
    "societies": "Episodes for each of eight agents to reach the goal",
    "warbands": "The library's minds in the siege",
    "departures": "Each departure, undone",
    "recorded": "Training against replays",
    "long_replay": "The heaviest replay",
    "limits": "Files past the limits",
}
VERDICTS = {True: "met", False: "**missed**", None: ""}


def print_table(rows, targets):
    """Leaves out the columns that are empty."""
    cells = [(*row[:4], VERDICTS[row.met]) if targets else (*row[:3], "", "") for row in rows]
    titles = ("work", "ours", "peer", "target", "")
    columns = [(title, "---", *column) for title, *column in zip(titles, *cells, strict=True) if any(column)]
    for line in zip(*columns, strict=True):
        print(f"| {' | '.join(line)} |", flush=True)


def main(
    sections: Annotated[
        list[str] | None,
        typer.Argument(help=f"Of {', '.join(SECTIONS)} (the default is all those), {', '.join(ON_REQUEST)}."),
    ] = None,
    seed: Annotated[int, typer.Option(min=0)] = SEED,
    targets: Annotated[bool, typer.Option(help="Whether to show what each figure should reach.")] = True,
):
    titles, started = SECTIONS | ON_REQUEST, time.perf_counter()
    if unknown := set(sections or ()) - set(titles):
        raise typer.BadParameter(f"there is no section {min(unknown)!r}")
    os.environ |= {"BENCHMARK_SEED": str(seed), "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    print(
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}, "
        f"Numba {version('numba')}, seed {seed}"
    )
    for section in sections or SECTIONS:
        print(f"\n### {titles[section]}\n", flush=True)
        with tempfile.TemporaryDirectory() as home:
            os.environ["HOMELAND_DEFENSE_HOME"] = home
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
                print_table(process.submit(rows_of, section).result(), targets)
    print(f"\nThis took {time.perf_counter() - started:.0f} s.")


if __name__ == "__main__":
    typer.run(main)
