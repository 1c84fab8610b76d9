"""Ten times as many raiders or trials, and a larger map. The cost of a step should stay level."""

import json
import resource

from tests.benchmarks.commands import training
from tests.benchmarks.measuring import Row, duration, megabytes, scratch, timed


def open_level(size):
    """The meadow, with so many plots along each side."""
    rows = [[","] + ["1"] * (size - 2) + [","], *(["4", *"." * (size - 2), "2"] for _ in range(size - 2))]
    rows.append([",", *"3" * (size - 2), ","])
    rows[size // 2][size // 2] = "H"
    path, drawing = scratch(f"open-{size}.yaml"), "\n".join(map(" ".join, rows))
    path.write_text(json.dumps({"title": "Open", "map": drawing, "waves": [{"raiders": 20, "repeat": 11}]}))
    return path


def endless(minutes):
    # Imported only now, so that the commands above start from a small process.
    from homeland_defense.storage import levels
    from homeland_defense.training.opponents import fit_brain
    from tests.benchmarks.siege import watched

    level = levels.shipped(levels.ENDLESS)
    warband = fit_brain("memas-e", level).warband
    watched(warband, level, 30)
    seconds, match = timed(lambda: watched(warband, level, 60 * minutes))
    steps, peak = match.state.world.state.steps, megabytes(resource.getrusage(resource.RUSAGE_SELF))
    told = f"{duration(seconds)}, {duration(seconds / steps)} a step, {peak:.0f} MB"
    return Row(f"{minutes} minutes of endless play, with its events", told)


def measure():
    training("--trials", 10)
    for work, options in (
        ("100 raiders, 60 trials, 11×11", ("--trials", 60)),
        ("1,000 raiders", ("--trials", 60, "--raiders", 1000)),
        ("600 trials", ("--trials", 600)),
        ("a 21×21 map", ("--trials", 60, "--level", open_level(21))),
    ):
        finished, facts = training(*options)
        each = duration(facts["seconds"] / facts["agent_steps"])
        told = f"{duration(facts['seconds'])}, {each} a step, {finished.megabytes:.0f} MB, {facts['memes']:,} memes"
        yield Row(f"`train`: {work}", told)
    yield from map(endless, (6, 60))
