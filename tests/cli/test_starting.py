"""What a command does before its work begins."""

import os
import subprocess
import sys

TRAIN = ["-m", "homeland_defense", "train", "--opponent", "memas-e", "--trials", "1", "--json"]


def test_a_command_that_has_to_compile_says_so_on_standard_error(tmp_path):
    no_kernels = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    with subprocess.Popen([sys.executable, *TRAIN], env=no_kernels, stderr=subprocess.PIPE) as command:
        first_line = command.stderr.readline()
        command.kill()
    assert first_line.startswith(b"Compiling")


def test_with_its_kernels_compiled_a_command_says_nothing_of_them_and_loads_no_slow_library(run):
    run(" ".join(TRAIN[2:]))
    told = subprocess.run([sys.executable, "-X", "importtime", *TRAIN], capture_output=True, text=True).stderr
    imported = {line.split("|")[-1].strip() for line in told.splitlines()}
    assert "numba" in imported and "trial 1" in told and "Compiling" not in told
    assert not imported & {"scipy.linalg", "matplotlib", "joblib", "arcade"}
