"""The player's replays: the history, unfinished matches and pruning. Menus use this, so it needs no kernel."""

import re
import time
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from homeland_defense.errors import GameError
from homeland_defense.failures import trying_to
from homeland_defense.replay.replay_file import (
    SUFFIX,
    WARBANDS,
    Header,
    read_header,
    read_replay,
    read_warband,
    warband_path,
    write_replay,
)
from homeland_defense.storage.folders import home
from homeland_defense.storage.ratings import Rating, rated_ids, rating_of
from memas_core.files import delete_file, write_whole

UNFINISHED = ".unfinished"
MOST_BYTES = 100 * 2**20  # of finished replays that are neither kept nor rated, with their warbands
FRESH_SECONDS = 3600  # so new a warband may belong to a replay that another process is about to write

_KEPT = ".kept"


@dataclass(frozen=True)
class Entry:
    path: Path
    header: Header | None  # None if it cannot be read
    error: str = ""
    kept: bool = False


def folder() -> Path:
    return home() / "replays"


def path_of(match_id: str) -> Path:
    return folder() / f"{match_id}{SUFFIX}"


def count() -> int:
    return len(_files(SUFFIX))


def history(skip: int = 0, most: int = 50) -> list[Entry]:
    """Finished matches, newest first. Only the files that are asked for are opened."""
    return [*map(_entry, _files(SUFFIX)[skip : skip + most])]


def unfinished() -> list[Entry]:
    return [*map(_entry, _files(UNFINISHED))]


def exported() -> list[Entry]:
    """The files that lie in the data folder or among its exports, by name."""
    paths = [path for place in (home(), home() / "exports") for path in place.glob(f"[!.]*{SUFFIX}")]
    return [*map(_entry, sorted(paths, key=lambda path: path.name))]


def rating_for(header: Header) -> Rating | None:
    return header.rating or rating_of(header.id)


def describe(header: Header) -> str:
    """A replay's result and rating, which need no playing."""
    minutes, seconds = divmod(int(header.seconds), 60)
    told = f"{header.level_title} against {header.alias or header.opponent}: "
    if (result := header.result) is None:
        return f"{told}unfinished at {minutes}:{seconds:02}."
    losses = "villagers caught" if header.mode == "escort" else "intruders"
    told += f"{'won' if result.won else 'lost'} in {minutes}:{seconds:02}, with {result.intruders} {losses}."
    rating = rating_for(header)
    answers = [f"{key} {n}" for key, n in asdict(rating).items() if isinstance(n, int)] if rating else []
    return f"{told} Rated {', '.join(answers)}." if answers else told


def keep(path: Path, kept: bool = True) -> None:
    by_id, by_name = _markers(path, read_header(path))
    with trying_to(f"write {by_id}"):
        if kept:
            write_whole(by_id, b"")
        else:
            delete_file(by_id)
            delete_file(by_name)


def delete(path: Path) -> None:
    """A copy of a kept replay under another name stays kept."""
    entry = _entry(path)
    with trying_to(f"delete {path}"):
        delete_file(path)
        if entry.kept:
            others = (_markers(other.path, other.header) for other in history(most=count()))
            for marker in set(_markers(path, entry.header)).difference(*others):
                delete_file(marker)


def export(path: Path, to: Path | None = None) -> Path:
    """Write one file that opens anywhere: the replay with its warband and its rating."""
    replay = read_replay(path)
    header = replay.header
    about, arrays = read_warband(path, header)
    if to is None:
        title = "-".join(re.findall(r"\w+", header.level_title.lower()))[:40]
        to = home() / "exports" / f"{title or 'match'}-{header.id[:8]}{SUFFIX}"
    whole = header.model_copy(update={"carried": about, "rating": rating_for(header), "level_file": None})
    write_replay(replace(replay, header=whole), to, arrays)
    return to


def import_file(path: Path) -> Path:
    """Add a replay to the history, and keep it. One that is there already stays as it is."""
    header = read_header(path)
    if header.result is None:
        raise GameError(f"The match in {path} is unfinished, so it has no place in the history.")
    own = path_of(header.id)
    if not own.exists():
        export(path, own)
    elif read_header(own).fingerprint != header.fingerprint:
        raise GameError(f"{path} claims to be the match in {own}, but differs from it.")
    keep(own)
    return own


def prune(most_bytes: int = MOST_BYTES) -> None:
    """Past the limit, delete the oldest down to three quarters of it.

    Whatever is unfinished, kept, rated or unreadable is left alone.
    """
    files, warbands = _files(SUFFIX, UNFINISHED), [*(folder() / WARBANDS).glob("[!.]*")]
    sizes = {path: _stat(path)[1] for path in (*files, *warbands)}
    if sum(sizes.values()) <= most_bytes:
        return
    rated, entries = rated_ids(), [*map(_entry, files)]
    readable = [(entry, entry.header) for entry in entries if entry.header]
    safe = {entry.path for entry, header in readable if entry.kept or header.rating or header.id in rated}
    safe |= {entry.path for entry, header in readable if header.result is None}
    newest = next((path for path in files if path.suffix == SUFFIX), None)
    needed = {warband_path(folder(), header.warband) for entry, header in readable if entry.path in safe}
    room = most_bytes * 3 // 4
    with trying_to("prune the replays"):
        for entry, header in readable:
            if entry.path not in safe:
                warband = warband_path(folder(), header.warband)
                room -= sizes[entry.path] + (0 if warband in needed else sizes.get(warband, 0))
                if room >= 0 or entry.path == newest:
                    needed.add(warband)
                else:
                    delete_file(entry.path)
        # A replay that cannot be read may need any warband that was last used before it was written.
        since = max((_stat(entry.path)[0] for entry in entries if not entry.header), default=0)
        for warband in set(warbands) - needed:
            if since < _stat(warband)[0] < time.time() - FRESH_SECONDS:
                delete_file(warband)


def _files(*suffixes: str) -> list[Path]:
    found = [path for suffix in suffixes for path in folder().glob(f"*{suffix}")]
    return sorted(found, key=lambda path: (_stat(path)[0], path.name), reverse=True)


def _stat(path: Path) -> tuple[float, int]:
    """When it was written, and its size. Another process may just have pruned it."""
    with suppress(OSError):
        status = path.stat()
        return status.st_mtime, status.st_size
    return 0.0, 0


def _markers(path: Path, header: Header | None) -> tuple[Path, Path]:
    """Either file says that a replay is kept. The first goes by its id, and so holds if the replay is renamed."""
    return path.with_name(f"{header.id if header else path.stem}{_KEPT}"), path.with_suffix(_KEPT)


def _entry(path: Path) -> Entry:
    try:
        header, error = read_header(path), ""
    except GameError as unreadable:
        header, error = None, str(unreadable)
    return Entry(path, header, error, any(marker.exists() for marker in _markers(path, header)))
