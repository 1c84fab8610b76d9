"""Files of named arrays with a JSON header: NumPy's .npz, without pickle, and safe to take from a stranger."""

import io
import json
import math
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tokenize import TokenError
from typing import Any

import numpy as np
from numpy.typing import NDArray

from memas_core.files import write_whole

HEADER = "header.json"
MOST_BYTES = 256 * 2**20  # unpacked
MOST_HEADER_BYTES = 2**20
MOST_ARRAYS = 100

_UNIX = 3
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DAMAGE = (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError, OverflowError, UnicodeError)
_BAD_ARRAY = (ValueError, TypeError, IndexError, MemoryError, TokenError, SyntaxError)


def write_archive(path: Path, header: Mapping[str, Any], arrays: Mapping[str, NDArray[Any]]) -> None:
    """The same contents always give the same bytes."""
    if sum(array.nbytes for array in arrays.values()) > MOST_BYTES - 2 * MOST_HEADER_BYTES:
        raise ValueError(f"it would unpack to more than {MOST_BYTES // 2**20} MB")
    contents = io.BytesIO()
    with zipfile.ZipFile(contents, "w") as archive:
        archive.writestr(_member(HEADER), json.dumps(header))
        for name, array in arrays.items():
            saved = io.BytesIO()
            np.save(saved, array, allow_pickle=False)
            archive.writestr(_member(f"{name}.npy"), saved.getvalue())
    write_whole(path, contents.getvalue())


def _member(name: str) -> zipfile.ZipInfo:
    member = zipfile.ZipInfo(name)
    member.compress_type = zipfile.ZIP_DEFLATED
    member.create_system = _UNIX  # or the file would record the system that wrote it
    return member


def read_header(path: Path) -> dict[str, Any]:
    """Raises ValueError with the cause if the file is no such archive."""
    with _opened(path) as archive:
        if archive.getinfo(HEADER).file_size > MOST_HEADER_BYTES:
            raise ValueError("its header is too large")
        with archive.open(HEADER) as member:
            text = member.read(MOST_HEADER_BYTES)
    try:
        header = json.loads(text)
    except (ValueError, RecursionError):
        header = None
    if not isinstance(header, dict):
        raise ValueError("its header is damaged")
    return header


def read_arrays(path: Path) -> dict[str, NDArray[Any]]:
    """Raises ValueError with the cause if the file is no such archive."""
    with _opened(path) as archive:
        members = [member for member in archive.infolist() if member.filename != HEADER]
        return {member.filename.removesuffix(".npy"): _array(archive, member) for member in members}


class _SmallReads(io.BufferedReader):
    """zipfile reads and parses an archive's whole directory at once, however long it claims to be."""

    def read(self, size: int | None = -1) -> bytes:
        if size is not None and size > MOST_HEADER_BYTES:
            raise ValueError(f"it holds more than {MOST_ARRAYS} arrays")
        return super().read(size)


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with _SmallReads(io.FileIO(path)) as file, zipfile.ZipFile(file) as archive:
            members = archive.infolist()
            if len(members) > MOST_ARRAYS or sum(member.file_size for member in members) > MOST_BYTES:
                raise ValueError(f"it holds more than {MOST_ARRAYS} arrays or {MOST_BYTES // 2**20} MB")
            # The other methods unpack without limit.
            if any(member.compress_type not in _METHODS or member.header_offset < 0 for member in members):
                raise zipfile.BadZipFile
            yield archive
    except _DAMAGE as error:
        raise ValueError("it is damaged, or another kind of file") from error


def _array(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> NDArray[Any]:
    with archive.open(member) as file:
        try:
            # NumPy allocates whatever a header claims, so hold the claim against the bytes that are there.
            version = np.lib.format.read_magic(file)
            shape, _, dtype = np.lib.format.read_array_header_1_0(file)
            size = math.prod(shape) * dtype.itemsize
            if version == (1, 0) and dtype.kind in "biuf" and size == member.file_size - file.tell():
                file.seek(0)
                return np.lib.format.read_array(file, allow_pickle=False)
        except _BAD_ARRAY:
            pass
    raise ValueError(f"its array {member.filename[:40]!r} is damaged")
