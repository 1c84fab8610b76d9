import json
from typing import NamedTuple

import pytest

from homeland_defense.cli import main
from tests.storage.playing import GLADE


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Runs a command line in a folder that holds the small level glade.yaml."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "200")
    (tmp_path / "glade.yaml").write_text(GLADE)

    def run(line):
        with pytest.raises(SystemExit) as stopped:
            main(line.split())
        return Outcome(stopped.value.code, *capsys.readouterr())

    return run
