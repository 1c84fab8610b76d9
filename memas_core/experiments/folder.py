"""The output folder: a ledger of finished runs, and files that replace only what an experiment wrote before."""

import hashlib
import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from memas_core.experiments.errors import ExperimentError
from memas_core.experiments.runs import Run
from memas_core.files import write_whole

LEDGER = "runs.sqlite"
VERSION = 1
_OURS = int.from_bytes(b"MeMS")
_SCHEMA = f"""
    BEGIN IMMEDIATE;
    PRAGMA application_id = {_OURS};
    PRAGMA user_version = {VERSION};
    CREATE TABLE IF NOT EXISTS runs (key TEXT PRIMARY KEY, tables BLOB NOT NULL);
    CREATE TABLE IF NOT EXISTS written (name TEXT, digest TEXT, PRIMARY KEY (name, digest));
    CREATE TABLE IF NOT EXISTS summaries (experiment TEXT PRIMARY KEY, summary TEXT NOT NULL);
    COMMIT;
"""


class Folder:
    def __init__(self, path: Path, ledger: sqlite3.Connection) -> None:
        self.path, self._ledger = path, ledger

    def finished(self, key: str) -> Run | None:
        row = self._ledger.execute("SELECT tables FROM runs WHERE key = ?", (key,)).fetchone()
        return None if row is None else json.loads(zlib.decompress(row[0]))

    def keep(self, key: str, run: Run) -> None:
        packed = zlib.compress(json.dumps(run, allow_nan=False).encode())
        self._ledger.execute("INSERT OR REPLACE INTO runs VALUES (?, ?)", (key, packed))

    def summaries_with(self, experiment: str, summary: dict[str, Any]) -> dict[str, Any]:
        """Record an experiment's summary, and return the latest of each that has been run here."""
        keeping_its_place = (
            "INSERT INTO summaries VALUES (?, ?) ON CONFLICT DO UPDATE SET summary = excluded.summary"
        )
        self._ledger.execute(keeping_its_place, (experiment, json.dumps(summary)))
        rows = self._ledger.execute("SELECT experiment, summary FROM summaries ORDER BY rowid")
        return {name: json.loads(text) for name, text in rows}

    def check_free(self, names: Iterable[str]) -> None:
        for name in names:
            path = self.path / name
            if path.exists() and not (path.is_file() and self._wrote(name, path.read_bytes())):
                raise ExperimentError(
                    f"{path} is in the way: no experiment wrote it, or it has been changed since. "
                    "Move it, or choose another folder."
                )

    def write(self, name: str, contents: bytes) -> None:
        self.check_free([name])
        # Noted first, so that no crash can leave a file that the ledger disowns.
        self._ledger.execute("INSERT OR IGNORE INTO written VALUES (?, ?)", (name, _digest(contents)))
        write_whole(self.path / name, contents)

    def _wrote(self, name: str, contents: bytes) -> bool:
        query = "SELECT 1 FROM written WHERE name = ? AND digest = ?"
        return self._ledger.execute(query, (name, _digest(contents))).fetchone() is not None


@contextmanager
def opened(path: Path) -> Iterator[Folder]:
    try:
        path.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path / LEDGER, timeout=60, isolation_level=None)) as ledger:
            stamp = [
                ledger.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
            ]
            if (path / LEDGER).stat().st_size == 0:
                ledger.executescript(_SCHEMA)
            elif stamp != [_OURS, VERSION]:
                raise sqlite3.DatabaseError("it belongs to another program or version")
            # A commit for each of thousands of runs must not wait for the disk.
            ledger.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
            yield Folder(path, ledger)
    except (sqlite3.Error, zlib.error) as error:
        raise ExperimentError(
            f"Cannot use {path / LEDGER}: {error}. Move it, or choose another folder."
        ) from None
    except FileExistsError:
        raise ExperimentError(f"{path} is a file. Results need a folder.") from None
    except OSError as error:
        raise ExperimentError(f"Cannot write to {path}: {error.strerror or error}.") from None


def _digest(contents: bytes) -> str:
    return hashlib.sha256(contents).hexdigest()
