"""What can go wrong with a file, put into words, and what is then done with the file."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from homeland_defense.errors import GameError
from memas_core.files import move_file


class Damaged(GameError):
    """The file is at fault, and not the disk or the release that reads it."""


class OtherRelease(ValueError):
    """The file may be sound, so it must be left as it is."""


@contextmanager
def trying_to(action: str) -> Iterator[None]:
    """Raises GameError, as "Cannot `action`: why", for an OSError or a ValueError."""
    try:
        yield
    except (OSError, OtherRelease) as error:
        raise GameError(f"Cannot {action}: {getattr(error, 'strerror', None) or error}.") from None
    except ValidationError as error:
        first = error.errors()[0]
        raise Damaged(f"Cannot {action}: {'.'.join(map(str, first['loc']))}: {first['msg']}.") from None
    except ValueError as error:
        raise Damaged(f"Cannot {action}: {error}.") from None


def check_format(header: Mapping[str, Any], name: str, version: int) -> None:
    """Raises ValueError unless the header is that of such a file."""
    if header.get("format") != name:
        raise ValueError(f"it is not a {name.split()[-1]}")
    if isinstance(found := header.get("version"), int) and found > version:
        raise OtherRelease("a newer release of the game made it")
    if found not in range(1, version + 1):
        raise ValueError("it has no version")


def set_aside(path: Path) -> Path:
    """Move a damaged file to where nothing reads or replaces it. Raises OSError."""
    return move_file(path, path.with_stem(f"{path.stem}.damaged-{secrets.token_hex(3)}"))
