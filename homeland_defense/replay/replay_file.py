"""One replay on disk. Its warband lies in a folder beside it, shared with others, or inside it once exported."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field, model_validator

from homeland_defense.content.rules import TICKS_PER_SECOND, Controller, DifficultyWord, Mode
from homeland_defense.failures import check_format, trying_to
from homeland_defense.storage.brain_index import SUFFIX as BRAIN_SUFFIX
from homeland_defense.storage.brain_index import Text
from homeland_defense.storage.matches import MatchResult
from homeland_defense.storage.ratings import Rating
from memas_core import archive
from memas_core.jit.records import Ints

FORMAT = "homeland-defense replay"
VERSION = 2
SUFFIX = ".replay"
WARBANDS = "warbands"
MOST_ROWS = 1_000_000  # of orders, and of checks
MOST_NUMBER = 2**31 - 1  # in an order

Digest = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]
Arrays = dict[str, NDArray[Any]]

_CARRIED = "warband/"


class Header(BaseModel):
    """All that a list of replays shows. It opens even if the level and the warband no longer do."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    format: str = FORMAT
    version: int = VERSION
    id: str = Field(pattern=r"^[0-9a-f-]{36}$")  # it names the file
    level_name: Text
    level_title: Text
    mode: Text
    seed: int = Field(ge=0, lt=2**63)
    opponent: Text
    brain: Text
    difficulty: DifficultyWord
    rival: bool = False
    alias: Text | None = None
    controller: Controller = Controller.MIND
    plays_on: bool = False
    ticks: int = Field(0, ge=0, le=MOST_NUMBER)
    result: MatchResult | None = None  # None while it is unfinished
    rating: Rating | None = None  # in an exported replay
    fingerprint: Digest | None = None  # of the last outcomes; an autosave has none
    level: dict[str, Any]
    level_file: str | None = None  # of a person's level, only while the match is unfinished and not exported
    warband: Digest  # it names the warband's file
    carried: dict[str, Any] | None = None  # the warband's header, in an exported replay

    @model_validator(mode="before")
    @classmethod
    def _from_version_1(cls, keys: Any) -> Any:
        return (
            {"controller": Controller.RUSH, **keys}
            if isinstance(keys, dict) and keys.get("rushing")
            else keys
        )

    @property
    def hashes_outcomes(self) -> bool:
        """Version 1 hashed raw records, which no later release can match. Its orders and result check it."""
        return self.version > 1

    @property
    def hidden(self) -> bool:
        """A mystery lasts until its match has ended."""
        return self.alias is not None and self.result is None

    @property
    def seconds(self) -> float:
        return self.ticks / TICKS_PER_SECOND


@dataclass(frozen=True)
class Replay:
    header: Header
    orders: Ints  # rows of (tick, order, plot, detail)
    checks: (
        Ints  # rows of (tick, orders given so far, the hash of the outcomes); the last is the replay's end
    )


def warband_path(folder: Path, digest: str) -> Path:
    return folder / WARBANDS / f"{digest}{BRAIN_SUFFIX}"


def write_replay(replay: Replay, path: Path, warband: Arrays | None = None) -> None:
    arrays = {"orders": replay.orders, "checks": replay.checks}
    arrays |= {_CARRIED + name: array for name, array in (warband or {}).items()}
    with trying_to(f"save the replay to {path}"):
        archive.write_archive(path, replay.header.model_dump(mode="json"), arrays)


def read_header(path: Path) -> Header:
    with trying_to(f"read the replay {path}"):
        fields = archive.read_header(path)
        check_format(fields, FORMAT, VERSION)
        return Header.model_validate(fields)


def mode_of_replay(path: Path) -> Mode:
    return Mode.ESCORT if read_header(path).mode == Mode.ESCORT.word else Mode.SIEGE


def read_replay(path: Path) -> Replay:
    header = read_header(path)
    with trying_to(f"read the replay {path}"):
        arrays = archive.read_arrays(path)
        orders, checks = _table(arrays, "orders", 4), _table(arrays, "checks", 3)
        if orders.size and (orders.min() < -1 or orders.max() > MOST_NUMBER):
            raise ValueError("an order is out of range")
        if checks[-1:, :2].tolist() != [[header.ticks, len(orders)]] or np.any(orders[:, 0] > header.ticks):
            raise ValueError("it does not end where it says")
        if any(np.any(np.diff(column, prepend=0) < 0) for column in (orders[:, 0], *checks.T[:2])):
            raise ValueError("its orders or checks are out of order")
    return Replay(header, orders, checks)


def read_warband(path: Path, header: Header) -> tuple[dict[str, Any], Arrays]:
    """The header and the arrays of a replay's starting brain, neither of them checked."""
    with trying_to(f"read the warband of the replay {path}"):
        if header.carried is not None:
            arrays = archive.read_arrays(path).items()
            return header.carried, {n.removeprefix(_CARRIED): a for n, a in arrays if n.startswith(_CARRIED)}
        beside = warband_path(path.parent, header.warband)
        if not beside.exists():
            raise FileNotFoundError(f"{beside} is missing; to move a replay alone, export it")
        return archive.read_header(beside), archive.read_arrays(beside)


def _table(arrays: Arrays, name: str, columns: int) -> Ints:
    table = arrays.get(name)
    if table is None or table.dtype != np.int64 or table.shape[1:] != (columns,):
        raise ValueError(f"its {name} are damaged")
    if len(table) > MOST_ROWS or (table.size and table.min() < -1):
        raise ValueError(f"it has more than {MOST_ROWS:,} {name}, or some are out of range")
    return table
