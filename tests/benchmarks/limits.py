"""How soon a command refuses a file past the limits, with its memory capped at 1 GB."""

import resource
import subprocess
import sys
import zipfile

from homeland_defense.storage.brains import save_brain
from tests.benchmarks.measuring import Row, duration, scratch
from tests.storage.playing import finished, small_brain
from tests.storage.test_limits import LEVELS, npy

CAP, SECONDS = 2**30, 2


def refusal(work, *arguments):
    """In CPU time, with the start of Python."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(
        [sys.executable, "-m", "homeland_defense", *arguments],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP)),
        capture_output=True,
        text=True,
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    refused = done.returncode == 1 and done.stderr.startswith(("Error: The level", "Error: Cannot read"))
    ours = duration(seconds) if refused else f"not refused: {done.stderr[-200:]!r}"
    return Row(work, ours, "", f"{SECONDS} s", refused and seconds <= SECONDS)


def add_zeros(path, size):
    with (
        zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("more.npy", "w", force_zip64=True) as member,
    ):
        member.write(npy((size,), "u1"))
        for _ in range(size >> 24):
            member.write(bytes(2**24))


def measure():
    for name, (text, _) in LEVELS.items():
        (path := scratch("level.yaml")).write_text(text)
        yield refusal(f"a level: {name}", "levels", "check", path)
    brain = scratch("brain.npz")
    save_brain(small_brain(), brain)
    add_zeros(brain, 2**31)
    yield refusal("a brain that unpacks to 2 GB", "evaluate", "--brain", brain)
    replay = finished()[0]
    add_zeros(replay, 2**31)
    yield refusal("a replay that unpacks to 2 GB", "replay", replay, "--verify")
