import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("train", "--opponent"),
        ("train --opponent memas-x", "memas-x"),
        ("train --opponent solo --trials 0", "--trials"),
        ("train --opponent solo --seed -1", "--seed"),
        ("train --opponent solo --level nowhere", "no level called 'nowhere'"),
        ("train --opponent solo --level missing.yaml", "missing.yaml"),
        ("train --opponent solo --out .", "folder"),
        ("train --opponent solo --out glade.yaml/brain.npz", "glade.yaml"),
        (f"train --opponent solo --out {'n' * 300}", "too long"),
        ("train --opponent solo --replays .", "no replays"),
        ("train --opponent solo --replays glade.yaml", "not a folder"),
        ("train --opponent solo --replays . --defender ring", "--replays"),
        ("train --opponent memas-c --resume memas-e", "cannot stand for"),
        ("train --resume memas-e --raiders 8", "--raiders"),
        ("train --resume rush", "no brain called"),
        ("evaluate", "--brain"),
        ("evaluate --brain nobody", "no brain called 'nobody'"),
        (f"evaluate --brain {'n' * 300}", "no brain called"),
        (f"evaluate --brain rush --level {'n' * 300}", "no level called"),
        ("evaluate --brain glade.yaml", "another kind of file"),
        ("evaluate --brain rush --defender moat", "moat"),
        ("evaluate --brain rush --matches 1 --record glade.yaml", "glade.yaml"),
        ("brains show gone.npz", "gone.npz"),
        ("levels check junk.bin", "junk.bin"),
        ("replay gone.replay", "gone.replay"),
        ("replay . --verify", "Cannot read the replay"),
        ("replay junk.bin --verify", "damaged"),
        ("play --level nowhere", "no level called"),
        ("--brain junk.bin", "junk.bin"),
    ],
)
def test_a_mistake_is_named_briefly(run, home, line, cause):
    Path("junk.bin").write_bytes(bytes(range(256)))
    status, out, err = run(line)
    assert status in (1, 2) and out == ""
    assert cause in err and len(err.splitlines()) < 7
    assert not home.exists()


def test_help_imports_neither_numba_nor_arcade():
    code = (
        "import atexit, sys; from homeland_defense.cli import main;"
        "atexit.register(lambda: print({'numba', 'arcade', 'numpy'} & sys.modules.keys())); main(['--help'])"
    )
    out = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "evaluate" in out and out.endswith("set()\n")
